"""Whether changed facts alter the goals, within one search's effort."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from enum import Enum

from askfirst.problem import Goal, Undefined, Value
from askfirst.problem.bounds import Known
from askfirst.problem.values import identity
from askfirst.reasoning.reasoner import Reasoner

MAX_SOLVES = 400
"""How many sets of facts one search may solve, apart from those that it returns."""
MAX_WORK = 1_000_000
"""How many nodes one search may evaluate."""
BACKSTOP_SECONDS = 10
"""What one set of facts costs to solve is not counted, so a search also ends by the clock."""


class Verdict(Enum):
    """What some changed facts do."""

    SAME = "the goals keep their values"
    ALTERED = "a goal has another value, and none is left open"
    REOPENED = "a goal is no longer settled"
    INVALID = "they conflict, or leave a goal undefined"


class OutOfEffort(Exception):
    """A limit was reached."""


class Trials:
    """Judges facts against those that the user gave."""

    def __init__(
        self, reasoner: Reasoner, known: Known, settled: Mapping[str, Value], goals: Sequence[Goal]
    ) -> None:
        """Only a change in one of `goals` counts, but all that are `settled` must stay so."""
        self.reasoner = reasoner
        self.problem = reasoner.problem
        self.known = known
        self.settled = settled
        self.goals = goals
        self._solves = 0
        self._work = 0
        self._deadline = time.monotonic() + BACKSTOP_SECONDS

    def spend(self, work: int) -> None:
        """Count some evaluation."""
        self._work += work
        if self._work > MAX_WORK or time.monotonic() > self._deadline:
            raise OutOfEffort

    def is_same(self, goal: Goal, value: Value) -> bool:
        """Whether a goal has this value already."""
        return identity(value) == identity(self.settled[goal.name])

    def count_solve(self) -> None:
        """Count one use of the Reasoner."""
        self._solves += 1
        self.spend(len(self.problem.variables) + len(self.problem.definitions))
        if self._solves > MAX_SOLVES:
            raise OutOfEffort

    def solve(self, changed: Known) -> Verdict:
        """The verdict on the user's facts with some changed."""
        self.count_solve()
        return self.verdict(self.reasoner.settled({**self.known, **changed}))

    def verdict(self, settled: object) -> Verdict:
        """The verdict on what the Reasoner found."""
        if not isinstance(settled, dict) or any(isinstance(v, Undefined) for v in settled.values()):
            return Verdict.INVALID
        if all(g.name in settled and self.is_same(g, settled[g.name]) for g in self.goals):
            return Verdict.SAME
        return Verdict.ALTERED if settled.keys() >= self.settled.keys() else Verdict.REOPENED
