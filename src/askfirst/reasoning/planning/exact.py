"""The interview of least expected cost, by dynamic programming over truth tables.

A state is one integer: planes of the grid laid end to end, for the consistent cases, the bits that
tell each goal's values apart, and each `when`. A reply copies its cell's slice over the whole axis,
so different replies that leave the same problem reach the same state, which is solved once.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from askfirst.problem import Value
from askfirst.reasoning.circuit.terms import Term, picked
from askfirst.reasoning.planning.grid import MAX_VARIABLES, Grid
from askfirst.reasoning.planning.prior import RARE, Prior
from askfirst.reasoning.planning.remaining import Remaining

MAX_TWO_WAY = 10
"""Up to this many facts with two cells each are always planned exactly."""
MAX_STATES = 6000
"""Otherwise the limit on the ways in which the facts might be partly known."""
TIE = 1 - 1e-7


class _Question(NamedTuple):
    axis: int
    cost: float
    first: int
    """The bits of the first cell, in every plane."""
    spread: int
    """The factor that copies them over the other cells."""
    replies: tuple[tuple[int, float], ...]
    """The shift that brings each cell to the first, and its chance."""
    when: int
    """Where its `when` plane starts: 0 if it is always allowed, and -1 if never."""


class _Solved(NamedTuple):
    cost: float
    """The expected cost from here, times the chance of being here."""
    open: int
    """A field for each goal, with its lowest bit set while the goal is open."""
    relevant: int
    """In each goal's field, a bit for each axis that is relevant to it."""
    best: int
    """The axis to ask about, or -1 if asking can settle nothing."""


class Plan:
    """The best question in every state that replies can lead to, worked out as it is needed."""

    def __init__(self, grid: Grid, remaining: Remaining) -> None:
        goals, constraint, whens, _, hidden, _ = remaining
        self.grid = grid
        self._width = len(grid.axes)
        self._valid = grid.holds(constraint)
        self._planes = [self._valid]
        self._goal_planes = [
            (start, 1 << number * self._width)
            for number, goal in enumerate(goals)
            for start in map(self._add_plane, telling_apart(list(grid.column(goal).values())))
        ]
        starts = {variable: self._add_plane(grid.holds(when)) for variable, when in whens.items()}
        size = grid.size * len(self._planes)
        self.start = sum(plane << index * grid.size for index, plane in enumerate(self._planes))
        self._questions = [
            _Question(
                index,
                float(axis.variable.value.cost),
                axis.cases(size),
                sum(1 << cell * axis.stride for cell in range(len(axis.cells))),
                tuple(
                    (n * axis.stride, max(cell.chance, RARE)) for n, cell in enumerate(axis.cells)
                ),
                -1 if axis.variable.support & hidden else starts.get(axis.variable, 0),
            )
            for index, axis in enumerate(grid.axes)
        ]
        self._supports = [axis.variable.support for axis in grid.axes]
        self._numbers = {axis.variable.value.name: n for n, axis in enumerate(grid.axes)}
        self._askable = [question for question in self._questions if question.when >= 0]
        free = self._valid == grid.everywhere and not any(each.when for each in self._questions)
        self._prunes = free and len(self._goal_planes) > 1
        """Whether to look for a question that every case needs, which a single plane seldom has."""
        self._every_goal = sum(1 << number * self._width for number in range(len(goals)))
        self._solved: dict[int, _Solved] = {0: _Solved(0, -1, 0, -1)}
        self._weights = {0: 0.0, grid.everywhere: 1.0}

    @classmethod
    def of(cls, remaining: Remaining, prior: Prior) -> Plan | None:
        """The plan for some goals, if it can be solved in the time of a turn."""
        is_wide = remaining.support.bit_count() > MAX_VARIABLES
        if is_wide or (grid := Grid.of(remaining.roots, prior)) is None:
            return None
        sizes = [len(a.cells) for a in grid.axes if not a.variable.support & remaining.hidden]
        few = max(sizes, default=0) <= 2 or math.prod(size + 1 for size in sizes) <= MAX_STATES
        return cls(grid, remaining) if few else None

    def _add_plane(self, cases: int) -> int:
        self._planes.append(cases & self._valid)
        return (len(self._planes) - 1) * self.grid.size

    def after(self, facts: Mapping[str, Value]) -> int | None:
        """The state once these facts are known; None if one of them falls in no cell."""
        state = self.start
        for name in self._numbers.keys() & facts.keys():
            question = self._questions[self._numbers[name]]
            cell = self.grid.axes[question.axis].locate(facts[name])
            if cell is None:
                return None
            state = (state >> question.replies[cell][0] & question.first) * question.spread
        return state

    def is_open(self, state: int, goal: int) -> bool:
        """Whether a goal, by its number, has more than one value."""
        return bool(self._open(state) >> goal * self._width & 1)

    def relevant(self, state: int, goal: int) -> int:
        """The support of the variables that are relevant to a goal."""
        field = self._of(state).relevant >> goal * self._width & (1 << self._width) - 1
        return sum(picked(self._supports, field))

    def best(self, state: int) -> Term | None:
        """The variable to ask for; None if no replies can settle a goal."""
        index = self._of(state).best
        return None if index < 0 else self.grid.axes[index].variable

    def _of(self, state: int) -> _Solved:
        return self._solved.get(state) or self._solve(state, self._askable)

    def _open(self, state: int) -> int:
        everywhere = self.grid.everywhere
        valid, found = state & everywhere, 0
        for start, bit in self._goal_planes:
            plane = state >> start & everywhere
            if plane and plane != valid:
                found |= bit
        return found

    def _solve(self, state: int, questions: Sequence[_Question]) -> _Solved:
        solved = self._solved
        open_goals = self._open(state)
        telling, splits = [], []
        for question in questions if open_goals else ():
            _, _, first, _, replies, _ = question
            parts = [state >> shift & first for shift, _ in replies]
            if parts.count(parts[0]) < len(parts):
                telling.append(question)
                splits.append(parts)
        valid = state & self.grid.everywhere
        weight = self._weight(valid)
        relevant, offers = 0, []
        if self._prunes:
            relevant, worth_trying = self._dependence(telling, splits)
            del splits[worth_trying:]
        for (index, cost, _, spread, replies, when), parts in zip(telling, splits, strict=False):
            total, hopeful = cost * weight, False
            for part, (_, chance) in zip(parts, replies, strict=True):
                part *= spread
                later, still_open, deeper, best = solved.get(part) or self._solve(part, telling)
                settled = open_goals & ~still_open
                total += chance * later
                relevant |= deeper | settled << index
                if settled or best >= 0:
                    hopeful = True
            if hopeful and (not when or state >> when & self.grid.everywhere == valid):
                offers.append((index, total))
        best, least = -1, 0.0
        for index, total in [o for o in offers if relevant >> o[0] & self._every_goal] or offers:
            if best < 0 or total < least * TIE:
                best, least = index, total
        result = solved[state] = _Solved(least, open_goals, relevant, best)
        return result

    def _dependence(self, telling: list[_Question], splits: list[list[int]]) -> tuple[int, int]:
        """The relevant axes, when every case is valid, and how many questions are worth trying.

        A question that every case needs is as good a start as any, so none after it can win.
        """
        everywhere, relevant, count = self.grid.everywhere, 0, len(telling)
        for number, (question, parts) in enumerate(zip(telling, splits, strict=True)):
            changed = needed = 0
            for part in parts[1:]:
                changed |= part ^ parts[0]
            for start, bit in self._goal_planes:
                if cases := changed >> start & everywhere:
                    needed |= cases
                    relevant |= bit << question.axis
            if needed == question.first & everywhere:
                count = min(count, number + 1)
        return relevant, count

    def _weight(self, cases: int) -> float:
        """The chance of some cases, taking the variables to be independent."""
        weight = self._weights.get(cases)
        if weight is None:
            for _, _, first, spread, replies, _ in self._questions:
                parts = [(cases >> shift & first) * spread for shift, _ in replies]
                if parts.count(cases) < len(parts):
                    break
            pairs = zip(parts, replies, strict=True)
            weight = sum(chance * self._weight(part) for part, (_, chance) in pairs)
            self._weights[cases] = weight
        return weight


def telling_apart(parts: Sequence[int]) -> list[int]:
    """The fewest planes in which no two parts look the same."""
    return [
        sum(part for number, part in enumerate(parts) if number >> bit & 1)
        for bit in range((len(parts) - 1).bit_length())
    ]
