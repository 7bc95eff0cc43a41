"""A Problem with its reasoner, and the look-ups that every turn makes in it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, cast

from askfirst.errors import InputError
from askfirst.investigation.lacking import Lacking
from askfirst.language import language_tag, speaking, tr, with_name
from askfirst.problem import (
    OTHER,
    TODAY,
    Bound,
    Choice,
    Const,
    Constraint,
    Definition,
    Expr,
    Goal,
    Op,
    Problem,
    Record,
    Ref,
    Table,
    Value,
    Variable,
)
from askfirst.problem.bound_display import show_bound
from askfirst.problem.display import (
    MOST_PLACES,
    about,
    has_decimal,
    show,
    show_quantity,
    show_rounded,
)
from askfirst.problem.expressions import names, walk
from askfirst.problem.operators import COMPARISONS
from askfirst.problem.phrases import (
    capitalised,
    contracted,
    is_statement,
    labelled,
    mid_sentence,
    unasked,
)
from askfirst.problem.values import identity, is_number
from askfirst.problem.worded import reworded
from askfirst.reasoning import Reasoner

if TYPE_CHECKING:
    from askfirst.investigation.calls import CallReasoner
    from askfirst.reasoning.decide import Decider

MAX_LANGUAGES = 16
"""How many translations of one Problem are kept ready."""

HIDDEN = "••••"
"""What is shown for the value of a secret fact."""

_NUMBERED = re.compile(r"\w+ \d+")
"""How the label of an item's name tells the item from the others: "child 2"."""


class Case:
    """Shared by every investigation of one Problem, on any thread."""

    def __init__(
        self, problem: Problem, language: str | None = None, of: Case | None = None
    ) -> None:
        self.source = problem
        """The Problem with its wording in every language, as it is stored."""
        self.language = language or problem.languages[0]
        if problem.origin in ("rulebook", "schema"):
            with speaking(self.language):
                problem = reworded(problem)
        if self.language != problem.languages[0]:
            with speaking(self.language):
                variables = {name: _with_other(each) for name, each in problem.variables.items()}
            problem = replace(problem, variables=variables, languages=(self.language,))
        reasoner = Reasoner
        if problem.schema is not None:
            from askfirst.investigation.calls import CallReasoner, with_slots

            problem, reasoner = with_slots(problem), CallReasoner
        self.problem = problem
        self.is_story = problem.origin == "text"
        self.goals: Mapping[str, Goal] = {goal.name: goal for goal in problem.goals}
        self.reasoner: Reasoner = of.reasoner if of else reasoner(problem)
        self.original: Case = of or self
        """The Case in its author's own language."""
        self._in_language = lru_cache(MAX_LANGUAGES)(self._translated)

    def in_language(self, language: object) -> Case:
        """The same rules and reasoner, worded in this language. A word problem stays English."""
        if language is None or language == self.language:
            return self
        tag, original = language_tag(language), self.original
        return original if self.is_story or tag == original.language else original._in_language(tag)

    def _translated(self, language: str) -> Case:
        return Case(self.source, language, self)

    def worded(self, constraint: Constraint) -> str:
        """What one of the reasoner's constraints says, in this language."""
        return self._constraint_texts.get(constraint, constraint.text)

    @cached_property
    def _constraint_texts(self) -> Mapping[Constraint, str]:
        pairs = zip(self.original.problem.constraints, self.problem.constraints, strict=True)
        return {own: translated.text for own, translated in pairs}

    def prepare(self) -> None:
        """Do now the work that grows with the rules, rather than in a user's first turn."""
        self.reasoner.prepare()
        _ = self.used_by, self.only_names

    @cached_property
    def decider(self) -> Decider:
        """The rules compiled for deciding many cases."""
        from askfirst.reasoning.decide import Decider

        if self.problem.schema is not None:
            raise InputError("A tool's schema takes one call at a time: use `solve` or `start`.")
        return Decider(self.reasoner)

    @cached_property
    def lacking(self) -> Lacking:
        """Which facts are tied to which goals; for a tool call, those of its policy."""
        return Lacking(self.reasoner.problem)

    @cached_property
    def used_by(self) -> Mapping[str, list[str]]:
        """For each name on which a goal rests, the definitions that refer to it directly."""
        users: dict[str, list[str]] = {name: [] for name in self.goals_using}
        for name, definition in reversed(list(self.problem.definitions.items())):
            if name in users:
                for used in names(definition.expr):
                    users.setdefault(used, []).insert(0, name)
        return users

    @cached_property
    def goals_using(self) -> Mapping[str, list[str]]:
        """For each name, the goals that refer to it directly."""
        goals: dict[str, list[str]] = {}
        for goal in self.problem.goals:
            for name in names(goal.expr):
                goals.setdefault(name, []).append(goal.name)
        return goals

    @cached_property
    def said(self) -> list[tuple[int, Constraint, list[str]]]:
        """Each thing said or assumed: its first constraint, that one's index, and all its names."""
        groups: dict[tuple[str, str], tuple[int, Constraint, list[str]]] = {}
        for index, constraint in enumerate(self.problem.constraints):
            key = (constraint.kind, constraint.text)
            groups.setdefault(key, (index, constraint, []))[2].extend(names(constraint.expr))
        return [*groups.values()]

    @cached_property
    def may_have_secrets(self) -> bool:
        """Whether any fact is secret or, in a schema, might be."""
        marked = re.search('"(writeOnly|password)"', self.problem.schema or "")
        return bool(marked) or any(each.secret for each in self.problem.variables.values())

    @cached_property
    def resting_on_secrets(self) -> frozenset[str]:
        """The rules and goals that are worked out from a secret fact, however indirectly."""
        variables, found = self.problem.variables, set[str]()
        if self.may_have_secrets:
            for name in (*self.problem.definitions, *self.goals):
                used = names(self._derived(name).expr)
                if any(n in found or (n in variables and variables[n].secret) for n in used):
                    found.add(name)
        return frozenset(found)

    def is_hidden(self, name: str) -> bool:
        """Whether this is a secret fact, or a rule that rests on one and is not itself a result."""
        if variable := self.problem.variables.get(name):
            return variable.secret
        return name in self.resting_on_secrets and name not in self.goals

    @cached_property
    def only_names(self) -> frozenset[str]:
        """The facts that are asked for only so that other questions can use a name."""
        naming = {variable.named_by for variable in self.problem.variables.values()}
        return frozenset(name for name in naming if name and name not in self.used_by)

    def sole_rule(self, slot: str, live: frozenset[str]) -> str | None:
        """The label of the one open rule that uses the slot, if it would tell the user anything."""
        rules = [name for name in self.used_by.get(slot, ()) if name in live]
        if len(rules) != 1:
            return None
        label, expr = self.label(rules[0], {}), self.problem.definitions[rules[0]].expr
        is_test = isinstance(expr, Op) and expr.name in ("and", "or", "not", "in", *COMPARISONS)
        return None if is_test and not is_statement(label) else label

    def label(self, name: str, facts: Mapping[str, Value]) -> str:
        """What the user knows a variable, definition or goal as. It never reads as a question."""
        if name == TODAY:
            return tr("today")
        variable = self.problem.variables.get(name)
        if variable is None:
            return unasked(self._derived(name).label)
        label = unasked(variable.label)
        return with_name(label, self.called(name, facts)) if "{name}" in label else label

    def mid_label(self, name: str, facts: Mapping[str, Value]) -> str:
        """A label for the middle of a sentence. A person's name keeps its capital."""
        label, variable = self.label(name, facts), self.problem.variables.get(name)
        return label if variable and variable.label.startswith("{name}") else mid_sentence(label)

    def called(self, name: str, facts: Mapping[str, Value]) -> str:
        """What fills `{name}` for a variable: its item's name or, without one, "child 2"."""
        naming = self.problem.variables.get(self.problem.variables[name].named_by or "")
        numbered = naming and _NUMBERED.search(naming.label)
        return self.item_name(name, facts) or (numbered[0] if numbered else tr("this one"))

    def _derived(self, name: str) -> Definition | Goal:
        return self.problem.definitions.get(name) or self.goals[name]

    def item_name(self, name: str, facts: Mapping[str, Value]) -> str | None:
        """What the user called the list item that this variable is about."""
        given = facts.get(naming := self.problem.variables[name].named_by or "")
        return given if isinstance(given, str) and not self.is_hidden(naming) else None

    def shown(self, name: str, value: Value | Bound, *, finer: int = 0) -> str:
        """A value with its unit, or by its label. `finer` is as for `show_rounded`."""
        if self.is_hidden(name):
            return HIDDEN
        if isinstance(value, Bound):
            return show_bound(value, self.problem.variables[name].unit)
        variable = self.problem.variables.get(name)
        if variable is None or (value is None and name in self.goals):
            return self.result(self._derived(name), value, finer=finer)
        labels = {identity(choice.value): choice.label for choice in variable.choices}
        if labels and isinstance(value, tuple):
            return show(tuple(labels.get(identity(item), item) for item in value))
        if not self.is_story and is_number(value) and not has_decimal(value):
            return labels.get(value) or show_rounded(value, variable.unit, finer=finer)
        return labels.get(identity(value)) or show_quantity(value, variable.unit)

    def unit(self, name: str) -> str | None:
        """The unit of a variable, definition or goal."""
        return (self.problem.variables.get(name) or self._derived(name)).unit

    def result(self, of: Definition | Goal, value: Value, *, finer: int = 0) -> str:
        """What a rule or a goal came to: rounded, unless the author wrote that very figure."""
        if self.problem.schema is not None and of is self.problem.goals[0]:
            return cast("CallReasoner", self.reasoner).shown(value, HIDDEN)
        if value is None and self.problem.origin == "rulebook":
            return tr("not applicable")
        rule = self.problem.definitions.get(of.name)
        labels = {each.value: each.label for each in rule.labels} if rule else {}
        if isinstance(value, str) and rule:
            return labels.get(value, value)
        if isinstance(value, tuple) and labels:
            value = tuple(labels.get(item, item) for item in value)
        is_long = isinstance(value, Fraction) and 100 % value.denominator
        if self.is_story or not (is_long or isinstance(value, tuple | Record)):
            return show_quantity(value, of.unit)
        items = value if isinstance(value, tuple) else (value,)
        shown = (show_rounded(item, of.unit, of.field_units, finer=finer) for item in items)
        if any(about("").strip() in text for text in shown):
            written = [each for each in self.outcomes(of.expr) if not isinstance(each, Expr)]
            finer = MOST_PLACES if all(item in written for item in items) else finer
        return show_rounded(value, of.unit, of.field_units, finer=finer)

    def outcomes(self, expr: Expr) -> list[Value | Expr]:
        """What an expression's branches end in: a value for a constant, or else an expression."""
        ends = (end for end in walk(expr, parts=self._branches) if not self._branches(end))
        return [end.value if isinstance(end, Const) else end for end in ends]

    def _branches(self, expr: Expr) -> Sequence[Expr]:
        if isinstance(expr, Ref) and expr.name in self.problem.definitions:
            return [self.problem.definitions[expr.name].expr]
        if isinstance(expr, Table):
            return [*(row.then for row in expr.rows), expr.default]
        return expr.args[1:] if isinstance(expr, Op) and expr.name == "if" else ()

    @cached_property
    def presence(self) -> frozenset[Expr]:
        """The tests of whether a list has an item."""
        variables = self.problem.variables
        return frozenset(
            test
            for test in walk(*(each.when for each in variables.values() if each.when))
            if isinstance(test, Op) and test.name == "gt" and isinstance(test.args[1], Const)
            if any(
                isinstance(end, Ref)
                and end.name in variables
                and variables[end.name].type == "list"
                for end in self.outcomes(test.args[0])
            )
        )

    def statement(self, name: str, value: Value | Bound, facts: Mapping[str, Value]) -> str:
        """A name and its value, as "Age: 70 years"."""
        return labelled(capitalised(self.label(name, facts)), self.shown(name, value))


def _with_other(variable: Variable) -> Variable:
    """A table's variable with its choice for all other values translated."""
    other = Choice(OTHER, tr("something else"))
    choices = tuple(other if each.label == OTHER else each for each in variable.choices)
    return variable if choices == variable.choices else replace(variable, choices=choices)


def listed(items: list[str], word: str = "and", *, most: int = 12) -> str:
    """Items joined as in a sentence, cut short if there are many."""
    if len(items) > most:
        items = [*items[: most - 1], tr("{count} more", count=len(items) - most + 1)]
    if len(items) < 2:
        return "".join(items)
    some, last = ", ".join(items[:-1]), items[-1]
    if word == "or":
        return tr("{some} or {last}", some=some, last=last)
    return some + contracted(tr("{some} and {last}", some="", last=last))
