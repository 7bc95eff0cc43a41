"""`anyone`: one question, "does anyone…?", that stands before a yes or no of each item."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from askfirst.problem import Constraint, Expr, Problem, Ref, op
from askfirst.problem.expressions import walk
from askfirst.problem.items import items_in
from askfirst.problem.model import inside
from askfirst.readers.rulebook import fields
from askfirst.readers.rulebook.context import STEPS_IN_A_PART, Shared
from askfirst.readers.rulebook.document import Node
from askfirst.readers.rulebook.faults import Fault, suggestion
from askfirst.readers.rulebook.meanings import Scope, Screen, Term, any_of


def screen_named(node: Node, scope: Scope, shared: Shared) -> Screen:
    """The fact that an item's `anyone` names, which stands beside the item's list."""
    name, outer = fields.scalar(node, "`anyone`").text, scope.parent
    if outer is None:
        raise Fault("format", "`anyone` is only for a fact of a list's items", node.source)
    if outer.prefix + name not in shared.screens:
        known = outer.section.facts_of("boolean")
        if name not in known:
            message = f"`anyone` must name a boolean fact beside the list{suggestion(name, known)}"
            raise Fault("unknown_name", message, node.source)
        meaning = shared.named(outer, name)
        found = meaning and shared.used(meaning, lambda: node.source)
        assert isinstance(found, Term)
        lists = (fact.items for fact in outer.section.facts().values() if fact.items)
        facts = (fact for items in lists for fact in items.facts().values())
        named = [getattr(fact.settings.get("anyone"), "text", None) for fact in facts]
        shared.spend((len(known) + len(named)) // STEPS_IN_A_PART, lambda: node.source)
        shared.screens[outer.prefix + name] = Screen(found.expr, [], named.count(name) > 1)
    return shared.screens[outer.prefix + name]


def agreements(shared: Shared) -> Iterator[Constraint]:
    """That the one answer is yes exactly when some item's is."""
    for name, (test, items, _) in shared.screens.items():
        agree = op("eq", test, any_of(item.holds for item in items))
        yield Constraint(agree, "implied", f"{name} agrees with what is said of each")


def stands_for(shared: Shared, terms: Sequence[tuple[Expr, Term]]) -> Expr | None:
    """The one fact that `any` of these is, if they are all of its items, unfiltered."""
    for test, items, is_shared in shared.screens.values():
        if is_shared or not terms or len(items) != len(terms):
            continue
        if all(
            item.present is present and item.value is term.expr
            for item, (present, term) in zip(items, terms, strict=True)
        ):
            return test
    return None


def without_idle_questions(problem: Problem, shared: Shared) -> Problem:
    """The Problem in which nobody is asked who, unless some rule needs to know."""
    items = [item for screen in shared.screens.values() for item in screen.items]
    if not items:
        return problem

    def parts(expr: Expr) -> Sequence[Expr]:
        variable = problem.variables.get(expr.name) if isinstance(expr, Ref) else None
        return [variable.when] if variable and variable.when else inside(problem.definitions, expr)

    roots = [goal.expr for goal in problem.goals]
    roots += (each.expr for each in problem.constraints if each.kind != "implied")
    used = {each.name for each in walk(*roots, parts=parts) if isinstance(each, Ref)}
    idle = (problem.variables[item.name] for item in items if item.name not in used)
    unasked = {variable.name: replace(variable, askable=False) for variable in idle}
    variables = {**problem.variables, **unasked}
    for name, screen in shared.screens.items():
        lists = dict.fromkeys(items_in(item.name)[-1].list for item in screen.items)
        variables[name] = replace(variables[name], anyone_of=tuple(lists))
    return replace(problem, variables=variables)
