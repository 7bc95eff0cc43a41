"""A case with unknowns, decided by trying values for them in the compiled rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import Literal, NamedTuple

from askfirst.problem import Expr, Value
from askfirst.problem.values import identity
from askfirst.reasoning.decide.compiler import Program
from askfirst.reasoning.decide.functions import TROUBLE, Function, Memo, UnknownColumn
from askfirst.reasoning.decide.trials import Trials, trials_of, values_near
from askfirst.reasoning.premises import Facts
from askfirst.reasoning.reasoner import Reasoner

MAX_TRIED_VARIABLES = 16
"""With more unknowns than this, the Reasoner is quicker than trials."""
BACKGROUNDS = 4
"""How many settings of the other unknowns each one is tried against."""


class Outcome(NamedTuple):
    """Where the goals stand in one case."""

    settled: Mapping[str, Value]
    """The goals that have the same value, perhaps Undefined, whatever the unknowns are."""
    memo: Memo | None = None
    """What evaluation worked out, if that alone settled every goal."""
    needs: tuple[str, ...] = ()
    """The askable facts that are relevant to an open goal, in declared order."""
    one_would_do: bool | None = False
    """Whether any reply for one fact would settle every goal; None if that was not looked into."""
    stop: Literal["conflict", "effort", "unverified"] | None = None


class Functions:
    """The functions of a Problem's goals, constraints and conditions for asking."""

    def __init__(self, reasoner: Reasoner, *, nullable: bool) -> None:
        self.problem = problem = reasoner.problem
        self._reasoner = reasoner
        self._nullable = nullable
        self._roots = [*(g.expr for g in problem.goals), *(c.expr for c in problem.constraints)]
        self.program = program = Program(problem, self._roots, nullable=nullable)
        self.goals = {goal.name: program.function(goal.expr) for goal in problem.goals}
        self.constraints = [program.function(each.expr) for each in problem.constraints]

    def folds_to(self, facts: Facts, values: Mapping[str, Value]) -> bool:
        """Whether simplifying the rules, with the unknowns' ranges, gives goals these values."""
        if self._nullable:
            return False
        circuit = self._reasoner.compiled().circuit
        given = circuit.given(facts)
        terms = ((g.name, given(term)) for g, term in circuit.goals.items() if g.name in values)
        return all(not t.support and identity(t.value) == identity(values[n]) for n, t in terms)

    @cached_property
    def trials(self) -> dict[str, Trials]:
        return trials_of(self.problem, self.program, self._roots)

    @cached_property
    def whens(self) -> dict[str, Function]:
        variables = self.problem.variables.values()
        whens: dict[str, Expr] = {each.name: each.when for each in variables if each.when}
        program = Program(self.problem, list(whens.values()), nullable=self._nullable)
        return {name: program.function(when) for name, when in whens.items()}


class Search:
    """Trials for a case whose evaluation reaches an unknown.

    Two consistent worlds that differ in one variable and in a goal show that the goal is open and
    that the variable is relevant. A goal is settled if it is alike in every trial, and either the
    trials are complete or simplifying the rules gives the same value.
    """

    def __init__(self, rules: Functions, facts: Facts, memo: Memo) -> None:
        self._rules = rules
        self._facts = facts
        self._settled: dict[str, Value] = {}
        self._doubtful: dict[str, Function] = {}
        self._near: list[Value] = []
        self._memo = memo
        self._open: set[str] = set()
        self._skipped = False

    def outcome(self) -> Outcome | None:
        """The outcome, if the trials leave no doubt of it."""
        try:
            if self._in_conflict():
                return Outcome({}, stop="conflict")
            self._sort_goals()
            unknown, waiting = self._unknowns()
        except TROUBLE:
            return None
        variables = self._rules.problem.variables
        if not 0 < len(unknown) <= MAX_TRIED_VARIABLES:
            return None
        if not all(variables[name].askable and values for name, values in unknown.items()):
            return None
        if len(unknown) == 1 and not waiting:
            return self._of_one(*unknown.popitem())
        if any(variables[name].type == "list" for name in unknown):
            return None
        backgrounds = _backgrounds(self._facts, unknown)
        if not self._doubtful:
            consistent = any(self._results(world) is not None for world in backgrounds)
            return Outcome(self._settled) if consistent else None
        for name, values in unknown.items():
            if not any(self._vary(world, name, values)[1] for world in backgrounds):
                return None
        if len(unknown) == 1 or self._open < self._doubtful.keys():
            return None
        return Outcome(self._settled, None, tuple(unknown))

    def _in_conflict(self) -> bool:
        for holds in self._rules.constraints:
            with suppress(KeyError):
                if holds(self._facts, self._memo) is not True:
                    return True
        return False

    def _sort_goals(self) -> None:
        for name, value in self._rules.goals.items():
            try:
                self._settled[name] = value(self._facts, self._memo)
            except KeyError as unknown:
                self._doubtful[name] = value
                self._near += unknown.near if isinstance(unknown, UnknownColumn) else ()

    def _unknowns(self) -> tuple[dict[str, Sequence[Value]], bool]:
        """The values to try for each unknown that is not ruled out; whether a `when` is open."""
        rules, facts = self._rules, self._facts
        memo: Memo = {}
        unknown, waiting, whens = {}, False, rules.whens
        for name, (values, complete) in rules.trials.items():
            if name not in facts:
                try:
                    if name in whens and whens[name](facts, memo) is not True:
                        continue
                except KeyError:
                    waiting = True
                if self._near and not complete and values:
                    values = [*values_near(rules.problem.variables[name], self._near), *values]
                unknown[name] = values
        return unknown, waiting

    def _of_one(self, name: str, values: Sequence[Value]) -> Outcome | None:
        complete = self._rules.trials[name].complete
        first, _ = self._vary(
            self._facts, name, values if complete else self._and_near(name, values)
        )
        complete &= not self._skipped
        if first is None:
            return Outcome({}, stop="conflict") if complete else None
        alike = {goal: first[goal] for goal in self._doubtful if goal not in self._open}
        if alike and not (complete or self._rules.folds_to(self._facts, alike)):
            return None
        found = self._settled | alike
        settled = {goal: found[goal] for goal in self._rules.goals if goal in found}
        return Outcome(settled, None, (name,), True) if self._open else Outcome(settled)

    def _and_near(self, name: str, values: Sequence[Value]) -> Iterator[Value]:
        """A requirement often ties one fact to another, as a return to a departure."""
        yield from values
        if self._rules.constraints:
            yield from values_near(self._rules.problem.variables[name], self._facts.values())

    def _vary(
        self, world: Facts, name: str, values: Iterable[Value]
    ) -> tuple[dict[str, Value] | None, bool]:
        """The doubtful goals in the first consistent trial, and whether any changes after it."""
        trial, first, changed = dict(world), None, False
        for trial[name] in values:
            if (results := self._results(trial)) is None:
                continue
            if first is None:
                first = results
            for goal, value in results.items():
                if value is not first[goal] and identity(value) != identity(first[goal]):
                    self._open.add(goal)
                    changed = True
            if (changed or not results) and len(self._open) == len(results):
                break
        return first, changed

    def _results(self, world: Facts) -> dict[str, Value] | None:
        memo = self._memo.copy()
        with suppress(KeyError, *TROUBLE):
            if not all(holds(world, memo) is True for holds in self._rules.constraints):
                return None
            return {name: value(world, memo) for name, value in self._doubtful.items()}
        self._skipped = True
        return None


def _backgrounds(facts: Facts, unknown: Mapping[str, Sequence[Value]]) -> list[Facts]:
    """Worlds with every unknown at its first trial, at its second, and at random ones."""
    random = Random(0)
    return [
        {
            **facts,
            **{
                name: values[number % len(values)] if number < 2 else random.choice(values)
                for name, values in unknown.items()
            },
        }
        for number in range(BACKGROUNDS)
    ]
