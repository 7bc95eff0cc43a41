"""One case decided: by the compiled rules, then by trials, and only then by the Reasoner."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import Literal, NamedTuple

from askfirst.problem import Expr, Problem, Table, Value
from askfirst.problem.expressions import outermost_table
from askfirst.problem.shapes import Shape
from askfirst.problem.values import identity
from askfirst.reasoning.decide.compiler import Program
from askfirst.reasoning.decide.functions import Function, Memo, UnknownColumn, plain
from askfirst.reasoning.decide.trials import Trials, trials_of, values_near
from askfirst.reasoning.outcomes import Conflict, GaveUp
from askfirst.reasoning.premises import Facts
from askfirst.reasoning.reasoner import Reasoner
from askfirst.reasoning.replay import Open, Replay

MAX_TRIED_VARIABLES = 16
"""With more unknowns than this, the Reasoner is quicker than trials."""
BACKGROUNDS = 4
"""How many settings of the other unknowns each one is tried against."""
MAX_REMEMBERED = 4096
"""How many of the Reasoner's outcomes are kept, for cases that come again."""

_TROUBLE = (ArithmeticError, RecursionError)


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


class Decider:
    """Compiles a Problem's rules once. It is safe to share between threads."""

    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner = reasoner
        self._problem = problem = reasoner.problem
        self._rules = _Rules(problem, nullable=False)
        self._takes_null = problem.origin == "dmn"
        self._remembered: dict[Hashable, Outcome] = {}

    @cached_property
    def _rules_with_null(self) -> _Rules:
        return _Rules(self._problem, nullable=True)

    def shapes(self) -> dict[str, Shape]:
        """What each goal's values can be."""
        return {goal.name: self._rules.program.shape(goal.expr) for goal in self._problem.goals}

    def tables(self) -> dict[str, Table]:
        """The table of each definition that has one outermost: a memo has its rows that fired."""
        found = {}
        for name, definition in self._problem.definitions.items():
            if table := outermost_table(definition.expr):
                found[name] = table
        return found

    def recall(self, memo: Memo, names: Iterable[str]) -> dict[str, Value]:
        """The values of those of some definitions that a case's evaluation reached."""
        return {name: plain(memo[name]) for name in names if name in memo}

    def decide(self, facts: Facts) -> Outcome:
        """The outcome of facts that keep to their variables' types and ranges."""
        rules = (
            self._rules_with_null if self._takes_null and None in facts.values() else self._rules
        )
        memo: Memo = {}
        try:
            for holds in rules.constraints:
                if holds(facts, memo) is not True:
                    return Outcome({}, stop="conflict")
            return Outcome({name: value(facts, memo) for name, value in rules.goals.items()}, memo)
        except KeyError:
            found = _Search(rules, facts, memo).outcome()
        except _TROUBLE:
            found = self._replayed(facts)
        return found or self._reasoned(facts)

    def one_would_do(self, facts: Facts) -> bool:
        """Whether any reply for one fact would settle every open goal."""
        return self._reasoner.sufficient_slot(facts) is not None

    def _replayed(self, facts: Facts) -> Outcome | None:
        replay = Replay(facts, self._problem.definitions)
        if not all(replay(each.expr) is True for each in self._problem.constraints):
            return None
        results = {goal.name: replay(goal.expr) for goal in self._problem.goals}
        settled = {name: each for name, each in results.items() if not isinstance(each, Open)}
        return Outcome(settled) if len(settled) == len(results) else None

    def _reasoned(self, facts: Facts) -> Outcome:
        key = frozenset((name, identity(value)) for name, value in facts.items())
        if (outcome := self._remembered.get(key)) is None:
            found = self._reasoner.examine(facts)
            if isinstance(found, Conflict | GaveUp):
                outcome = Outcome({}, stop=found.cause if isinstance(found, GaveUp) else "conflict")
            elif len(found.settled) == len(self._problem.goals):
                outcome = Outcome(found.settled)
            else:
                needs = self._reasoner.needs(facts)
                outcome = Outcome(found.settled, None, needs, None if found.next_slot else False)
            if len(self._remembered) >= MAX_REMEMBERED:
                self._remembered.clear()
            self._remembered[key] = outcome
        return outcome


class _Rules:
    """The functions of a Problem's goals, constraints and conditions for asking."""

    def __init__(self, problem: Problem, *, nullable: bool) -> None:
        self.problem = problem
        self._nullable = nullable
        self._roots = [*(g.expr for g in problem.goals), *(c.expr for c in problem.constraints)]
        self.program = program = Program(problem, self._roots, nullable=nullable)
        self.goals = {goal.name: program.function(goal.expr) for goal in problem.goals}
        self.constraints = [program.function(each.expr) for each in problem.constraints]

    @cached_property
    def trials(self) -> dict[str, Trials]:
        return trials_of(self.problem, self.program, self._roots)

    @cached_property
    def gates(self) -> dict[str, Function]:
        variables = self.problem.variables.values()
        whens: dict[str, Expr] = {each.name: each.when for each in variables if each.when}
        program = Program(self.problem, list(whens.values()), nullable=self._nullable)
        return {name: program.function(when) for name, when in whens.items()}


class _Search:
    """Trials for a case whose evaluation reaches an unknown.

    Two consistent worlds that differ in one variable and in a goal show that the goal is open and
    that the variable is relevant. A goal is settled if it is alike in a complete set of trials.
    """

    def __init__(self, rules: _Rules, facts: Facts, memo: Memo) -> None:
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
            self._sort_goals()
            unknown, waiting = self._unknowns()
        except _TROUBLE:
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
        unknown, waiting, gates = {}, False, rules.gates
        for name, (values, complete) in rules.trials.items():
            if name not in facts:
                try:
                    if name in gates and gates[name](facts, memo) is not True:
                        continue
                except KeyError:
                    waiting = True
                if self._near and not complete and values:
                    values = [*values_near(rules.problem.variables[name], self._near), *values]
                unknown[name] = values
        return unknown, waiting

    def _of_one(self, name: str, values: Sequence[Value]) -> Outcome | None:
        first, _ = self._vary(self._facts, name, values)
        if first is None:
            return None
        alike = {goal: first[goal] for goal in self._doubtful if goal not in self._open}
        if alike and (self._skipped or not self._rules.trials[name].complete):
            return None
        found = self._settled | alike
        settled = {goal: found[goal] for goal in self._rules.goals if goal in found}
        return Outcome(settled, None, (name,), True) if self._open else Outcome(settled)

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
        with suppress(KeyError, *_TROUBLE):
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
