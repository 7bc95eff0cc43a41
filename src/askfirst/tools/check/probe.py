"""Questions about one rulebook, and a note of each that could not be decided."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property

from askfirst.problem import Constraint, Expr, Problem, Ref, Source, Value
from askfirst.problem.display import show
from askfirst.problem.expressions import children, walk
from askfirst.readers.book import Finding
from askfirst.reasoning import GaveUp
from askfirst.reasoning.finding import Copy, Finder, Graph, Question, small_case
from askfirst.reasoning.world import World
from askfirst.tools.check.paths import conditions
from askfirst.tools.examples import pattern_of

MOST_UNDECIDED = 20
"""How many undecided questions get a finding each. One more finding names the rest."""
_MOST_FACTS_SHOWN = 12


class Probe:
    """Asks whether conditions can hold."""

    def __init__(self, problem: Problem, today: date) -> None:
        self.problem = problem
        self.today = today
        self._graph = Graph()
        self.node = Copy(self._graph, problem.definitions)
        self._undecided: dict[tuple[str, Source | None], str] = {}

    @cached_property
    def finder(self) -> Finder:
        """The search, which most tables never need."""
        roots = [self.node(Ref(name)) for name in self.problem.definitions]
        required = [self.node(each.expr) for each in self.problem.constraints]
        return Finder(self._graph, self.problem.variables.values(), required, roots, self.today)

    def find(
        self, condition: Expr, constraints: Sequence[Constraint] | None = None
    ) -> World | GaveUp | None:
        """A case in which a condition holds, or None; under these requirements, if given."""
        question = Question(self.node(condition))
        if constraints is None:
            return self.finder.find(question)
        return self.finder.under(question, [self.node(each.expr) for each in constraints])

    def facts(self, condition: Expr, world: World, *also: Expr) -> dict[str, Value]:
        """The fewest and plainest facts that make a condition hold, and settle these too."""
        question = Question(self.node(condition))
        return small_case(self.finder, question, world, [question.holds, *map(self.node, also)])

    def is_yes_or_no(self, expr: Expr) -> bool:
        """Whether an expression is true or false, where it has a value."""
        return self.finder.term(self.node(expr)).shape.sort == "boolean"

    def undecided(self, whether: str, source: Source | None, where: Expr | str) -> None:
        """Note a question that was too hard, about a part of some rule or about a name."""
        name = where if isinstance(where, str) else self._owners.get(where, "")
        self._undecided.setdefault((whether, source), name and f"`{pattern_of(name)}`")

    def undecided_findings(self) -> Iterator[Finding]:
        """What could not be decided, each at its place."""
        notes = list(self._undecided.items())
        for (whether, source), name in notes[:MOST_UNDECIDED]:
            message = f"{name}{name and ': '}could not decide whether {whether}"
            yield Finding("unchecked", message, source)
        if rest := notes[MOST_UNDECIDED:]:
            names = ", ".join(dict.fromkeys(name or "`require`" for _, name in rest))
            message = f"could not decide {len(rest)} more questions, about {names}"
            yield Finding("unchecked", message, rest[0][0][1])

    @cached_property
    def _owners(self) -> dict[Expr, str]:
        rules = reversed(list(self.problem.definitions.values()))
        return {expr: rule.name for rule in rules for expr in walk(rule.expr)}

    def reachable(self, *roots: Expr) -> Iterator[Expr]:
        """Every part that these expressions rest on, through the rules that they name."""
        return walk(*roots, parts=self.parts)

    def parts(self, expr: Expr) -> tuple[Expr, ...]:
        """What is directly inside an expression or, for the name of a rule, the rule."""
        if isinstance(expr, Ref) and expr.name in self.problem.definitions:
            return (self.problem.definitions[expr.name].expr,)
        return children(expr)

    def names_in(self, *roots: Expr) -> set[str]:
        """The facts and rules that these expressions rest on."""
        return {expr.name for expr in self.reachable(*roots) if isinstance(expr, Ref)}

    @cached_property
    def nearby(self) -> dict[Expr, Expr]:
        """The condition under which each part is reached, within the rules that it is in."""
        problem = self.problem
        roots = [rule.expr for rule in problem.definitions.values()]
        roots += (fact.when for fact in problem.variables.values() if fact.when)
        roots += (goal.expr for goal in problem.goals)
        roots += (constraint.expr for constraint in problem.constraints)
        return dict(conditions(roots, children))

    @cached_property
    def paths(self) -> dict[Expr, Expr]:
        """The condition under which each part is reached from the `entries`."""
        return dict(conditions([*self.entries.values()], self.parts))

    @cached_property
    def entries(self) -> dict[str, Expr]:
        """The goals and, since it may yet be made one, each rule that nothing uses."""
        problem = self.problem
        rules = [rule.expr for rule in problem.definitions.values()]
        used = self.names_in(*rules, *(each.expr for each in problem.constraints))
        goals = {goal.name: goal.expr for goal in problem.goals}
        # An included file's name is only another name for its result.
        served = self.names_in(*goals.values())
        spare = (
            name
            for name, rule in problem.definitions.items()
            if name not in used and name not in goals and name.isidentifier()
            if not (isinstance(rule.expr, Ref) and rule.expr.name in served)
        )
        return goals | {name: Ref(name) for name in spare}


def case(facts: Mapping[str, Value]) -> str:
    """Facts as the end of a sentence: " when age = 17, rents = no"."""
    shown = [f"{name} = {show(value)}" for name, value in facts.items()]
    more = ", …" if len(shown) > _MOST_FACTS_SHOWN else ""
    return f" when {', '.join(shown[:_MOST_FACTS_SHOWN])}{more}" if shown else ""
