"""The next question among listed cases, by playing the rest of the interview out.

Each of the most telling questions is followed to the end, always by the most telling one that is
left, and the one with the least expected cost wins. Every turn looks ahead afresh.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from askfirst.reasoning.circuit.terms import Term
from askfirst.reasoning.planning.cases import Cases
from askfirst.reasoning.planning.exact import TIE, telling_apart
from askfirst.reasoning.planning.grid import TooMuchWork
from askfirst.reasoning.planning.prior import RARE, Prior
from askfirst.reasoning.planning.remaining import Remaining

MAX_TRIED = 8
"""How many first questions are played out."""
MAX_EFFORT = 30_000
"""How many times one turn may weigh a few cases; many cases count for more."""
MAX_SAMPLED = 16
"""How many cases are tried, to show that a fact is relevant."""
STEPS = 16
"""Chances are rounded to this many steps for each doubling, so that cases fall into few groups."""


class _Question(NamedTuple):
    variable: Term
    cost: float
    replies: Sequence[int]
    when: int
    """The cases in which it may be asked."""


class _Target(NamedTuple):
    """A goal."""

    planes: Sequence[int]
    """Sets of cases that between them tell its values apart."""
    hopeful: int
    """The cases in which asking everything settles it."""

    def is_settled(self, cases: int) -> bool:
        return all(cases & plane in (0, cases) for plane in self.planes)


class Lookahead:
    """Plans for the goals of one Remaining."""

    def __init__(self, cases: Cases, remaining: Remaining) -> None:
        columns, self._all = cases.columns(), cases.valid
        self._questions = [
            _Question(
                variable,
                float(variable.value.cost) or RARE,
                [reply for reply in cases.cells[variable] if reply],
                columns.holds(remaining.whens[variable]) if variable in remaining.whens else -1,
            )
            for variable in cases.axes
            if not variable.support & remaining.hidden
        ]
        self._outcomes = [self._all]
        """The cases, split by the values of all the goals."""
        self._targets = []
        for goal in remaining.goals:
            values = [each for each in columns.column(goal).values() if each]
            hopeful = self._hopeful(values) if remaining.hidden else self._all
            self._targets.append(_Target(telling_apart(values), hopeful))
            self._outcomes = [both for a in self._outcomes for b in values if (both := a & b)]
        self._groups = _by_chance(cases)

    @classmethod
    def of(cls, remaining: Remaining, prior: Prior) -> Lookahead | None:
        """The planner, if the cases can be listed and the goals evaluated in them."""
        try:
            cases = Cases.of(remaining, prior)
            return cls(cases, remaining) if cases else None
        except TooMuchWork:
            return None

    @property
    def is_hopeless(self) -> bool:
        """Whether no replies can settle any open goal."""
        return self._is_over(self._all)

    def is_open(self, goal: int) -> bool:
        """Whether a goal, by its number, has more than one value."""
        return bool(self._targets[goal].planes)

    @cached_property
    def ranked(self) -> list[Term]:
        """The facts that may be asked for and would tell something, best first."""
        if self.is_hopeless:
            return []
        search = _Search(self._groups, self._is_over, self._all.bit_length())
        questions, outcomes, ranked = search.narrowed(self._all, self._questions, self._outcomes)
        best, least = None, math.inf
        with suppress(TooMuchWork):
            search.budget = MAX_EFFORT
            for question in ranked[:MAX_TRIED] if len(ranked) > 1 else ():
                cost = search.cost_after(question, self._all, questions, outcomes)
                if cost < least * TIE:
                    best, least = question, cost
        ranked.sort(key=lambda question: question is not best)
        return [question.variable for question in ranked]

    def decided_by(self, variable: Term) -> int | None:
        """The number of a goal that a fact is shown to be relevant to.

        It is, if other facts leave the goal open in some case and this one then settles it.
        """
        (own,) = (each for each in self._questions if each.variable is variable)
        others = [each for each in self._questions if each is not own]
        for number, target in enumerate(self._targets):
            for turn, case in enumerate(_some_of(target.hopeful) if target.planes else ()):
                left, start = self._all, turn * len(others) // MAX_SAMPLED
                for question in others[start:] + others[:start]:
                    if not target.is_settled(fewer := left & _reply(question, case)):
                        left = fewer
                if target.is_settled(left & _reply(own, case)):
                    return number
        return None

    def _is_over(self, cases: int) -> bool:
        return all(not cases & each.hopeful or each.is_settled(cases) for each in self._targets)

    def _hopeful(self, values: Sequence[int]) -> int:
        """The cases that no case with the same replies and another value matches."""
        width = f"0{self._all.bit_length()}b"

        def by_case(planes: Sequence[int]) -> Iterator[tuple[str, ...]]:
            return zip(*(format(plane, width) for plane in (self._all, *planes)), strict=True)

        planes = [plane for each in self._questions for plane in telling_apart(each.replies)]
        replies = [*map("".join, by_case(planes))]
        seen = Counter(
            key for key, _ in {*zip(replies, by_case(telling_apart(values)), strict=True)}
        )
        return int("".join("1" if seen[key] == 1 else "0" for key in replies), 2)


class _Search:
    """Expected costs under the rule of always asking what tells most for its cost."""

    def __init__(
        self, groups: Sequence[tuple[float, int]], is_over: Callable[[int], bool], size: int
    ) -> None:
        self.budget = math.inf
        self._groups = groups
        self._is_over = is_over
        self._effort = len(groups) * (1 + size / 2048)
        self._costs: dict[int, float] = {}

    def narrowed(
        self, cases: int, questions: Sequence[_Question], outcomes: Sequence[int]
    ) -> tuple[list[_Question], list[int], list[_Question]]:
        """The questions and outcomes that still split some cases, and the questions ranked."""
        # An outcome of one case is never split, and so takes nothing from what a reply tells.
        outcomes = [each for outcome in outcomes if (each := outcome & cases) & each - 1]
        telling, scored = [], []
        for question in questions:
            if question.replies[0] & cases == cases or not (told := self._spread(question, cases)):
                continue
            telling.append(question)
            if question.when & cases == cases:
                gain = told - sum([self._spread(question, outcome) for outcome in outcomes])
                scored.append((-round(gain / question.cost, 9), question))
        if self.budget < 0:
            raise TooMuchWork
        return telling, outcomes, [question for _, question in sorted(scored, key=itemgetter(0))]

    def cost_after(
        self,
        question: _Question,
        cases: int,
        questions: Sequence[_Question],
        outcomes: Sequence[int],
    ) -> float:
        """The cost of a question and all that follow it, times the chance of these cases."""
        total = question.cost * self._weight(cases)
        for reply in question.replies:
            if (left := cases & reply) not in self._costs:
                self._costs[left] = 0
                if left & left - 1 and not self._is_over(left):
                    telling, split, ranked = self.narrowed(left, questions, outcomes)
                    if ranked:
                        self._costs[left] = self.cost_after(ranked[0], left, telling, split)
            total += self._costs[left]
        return total

    def _spread(self, question: _Question, cases: int) -> float:
        """The entropy of the reply among some cases, times their chance."""
        total = mixed = 0.0
        for reply in question.replies:
            if part := cases & reply:
                if part == cases:
                    self.budget -= self._effort / len(self._groups)
                    return 0
                total += (weight := self._weight(part))
                mixed += weight * math.log(weight)
        return max(total * math.log(total) - mixed, RARE)

    def _weight(self, cases: int) -> float:
        self.budget -= self._effort
        if len(self._groups) == 1:
            return cases.bit_count()
        return sum([chance * (cases & group).bit_count() for chance, group in self._groups])


def _by_chance(cases: Cases) -> list[tuple[float, int]]:
    """The cases in groups that are about equally likely, each with that relative chance."""
    groups = {0: cases.valid}
    for variable, axis in cases.axes.items():
        steps = [round(STEPS * math.log2(max(cell.chance, RARE))) for cell in axis.cells]
        if len(set(steps)) > 1:
            before, groups = groups, {}
            for step, reply in zip(steps, cases.cells[variable], strict=True):
                for level, group in before.items():
                    if both := group & reply:
                        groups[level + step] = groups.get(level + step, 0) | both
    top = max(groups)
    return [(max(2 ** ((level - top) / STEPS), RARE), group) for level, group in groups.items()]


def _some_of(cases: int) -> Iterator[int]:
    """Single cases, spread through a set of them."""
    stride = cases.bit_length() // MAX_SAMPLED + 1
    while cases:
        yield (first := cases & -cases)
        cases &= -(first << stride)


def _reply(question: _Question, case: int) -> int:
    return next(reply for reply in question.replies if reply & case)
