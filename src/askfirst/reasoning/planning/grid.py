"""Terms evaluated in every case at once: each case is one bit of an integer."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias

from askfirst.problem import Value
from askfirst.problem.shapes import BOOLEAN
from askfirst.problem.values import identity
from askfirst.reasoning.circuit.simplify import rebuild
from askfirst.reasoning.circuit.terms import (
    FALSE,
    TRUE,
    Term,
    constant,
    nodes,
    subject,
    support_of,
    tests_in,
)
from askfirst.reasoning.planning.prior import MAX_LISTED, Prior, Reply, is_exact, outcome

MAX_VARIABLES = 12
MAX_CASES = 4096
MAX_WORK = 20_000
"""How many operators may be applied to fill one grid."""

Column: TypeAlias = dict[Term, int]
"""The cases in which a term has each of its values, as constants."""


class TooMuchWork(Exception):
    """A limit of the planner was reached, so another means must choose the question."""


@dataclass(frozen=True, slots=True)
class Axis:
    """A variable, whose cells follow one another at `stride` cases."""

    variable: Term
    cells: Sequence[Reply]
    tests: Sequence[Term] | None
    """The tests that cut the cells; None if each value is a cell."""
    stride: int

    def locate(self, value: Value) -> int | None:
        """The cell that a value falls in."""
        key = _signature(value, self.tests)
        for number, cell in enumerate(self.cells):
            if cell.value is value or _signature(cell.value, self.tests) == key:
                return number
        return None

    def cases(self, size: int) -> int:
        """The cases of the first cell, in a grid of this size."""
        period = self.stride * len(self.cells)
        return ((1 << self.stride) - 1) * (((1 << size) - 1) // ((1 << period) - 1))


def _signature(value: Value, tests: Sequence[Term] | None) -> Hashable:
    return identity(value) if tests is None else tuple(outcome(test, value).value for test in tests)


class Columns:
    """Terms evaluated in `size` cases, given the cases of each cell of each variable."""

    def __init__(self, size: int, cells: Iterable[tuple[Axis, Sequence[int]]]) -> None:
        self.size = size
        self.everywhere = (1 << size) - 1
        self._constants: dict[Hashable, Term] = {}
        self._work = 0
        self._columns: dict[Term, Column] = {
            axis.variable: {
                self._shared(constant(cell.value)): cases
                for cell, cases in zip(axis.cells, parts, strict=True)
                if cases
            }
            for axis, parts in cells
        }

    def column(self, term: Term) -> Column:
        """The cases in which a term has each value."""
        if not term.support:
            return {self._shared(term): self.everywhere}
        if term not in self._columns:
            for each in nodes([term]):
                if each not in self._columns:
                    self._columns[each] = self._evaluate(each)
        return self._columns[term]

    def holds(self, term: Term) -> int:
        """The cases in which a term is true."""
        return self.column(term).get(TRUE, 0)

    def _shared(self, term: Term) -> Term:
        return self._constants.setdefault(identity(term.value), term)

    def _evaluate(self, term: Term) -> Column:
        if term.op in ("and", "or") and term.shape is BOOLEAN:
            neutral, decisive = (TRUE, FALSE) if term.op == "and" else (FALSE, TRUE)
            cases = self.everywhere
            for arg in term.args:
                cases &= self._columns[arg].get(neutral, 0)
            return {neutral: cases, decisive: self.everywhere ^ cases}
        if term.op == "first":
            return self._first(term)
        columns = [*map(self.column, term.args)]
        if term.op == "add" and term.shape[:3] == ("number", False, False):
            # Two at a time, since a long sum has far fewer totals than ways to reach them.
            return reduce(lambda total, column: self._applied(term, [total, column]), columns)
        return self._applied(term, columns)

    def _applied(self, term: Term, columns: Sequence[Column]) -> Column:
        groups: list[tuple[int, tuple[Term, ...]]] = [(self.everywhere, ())]
        for parts in columns:
            self._work += len(groups) * len(parts)
            if self._work > MAX_WORK:
                raise TooMuchWork
            groups = [
                (both, (*args, value))
                for cases, args in groups
                for value, part in parts.items()
                if (both := cases & part)
            ]
        column: Column = {}
        for cases, args in groups:
            value = self._shared(rebuild(term, args))
            column[value] = column.get(value, 0) | cases
        return column

    def _first(self, term: Term) -> Column:
        column: Column = {}
        reached = self.everywhere
        for test, then in zip(
            (*term.args[:-1:2], TRUE), (*term.args[1::2], term.args[-1]), strict=True
        ):
            for result, cases in self.column(test).items():
                if result is TRUE or result.shape.risky:
                    for value, part in self.column(then if result is TRUE else result).items():
                        column[value] = column.get(value, 0) | part & cases & reached
                    reached &= ~cases
        return column


class Grid(Columns):
    """Every combination of the cells of some terms' variables."""

    def __init__(self, axes: Sequence[Axis]) -> None:
        self.axes = axes
        size = math.prod(len(axis.cells) for axis in axes)
        firsts = ((axis, axis.cases(size), range(len(axis.cells))) for axis in axes)
        super().__init__(
            size, ((a, [first << n * a.stride for n in ns]) for a, first, ns in firsts)
        )

    @classmethod
    def of(cls, roots: Sequence[Term], prior: Prior) -> Grid | None:
        """The grid of these terms, unless it would be too large or could miss a case."""
        if support_of(roots).bit_count() > MAX_VARIABLES:
            return None
        if (axes := axes_of(roots, prior, MAX_CASES)) is None:
            return None
        grid = cls(axes)
        try:
            for root in roots:
                grid.column(root)
        except TooMuchWork:
            return None
        return grid


def axes_of(roots: Sequence[Term], prior: Prior, most: float = math.inf) -> list[Axis] | None:
    """An axis for each variable, unless their cells could miss a case or make over `most`."""
    terms, tests = nodes(roots), tests_in(roots)
    used_whole = {*roots, *(arg for term in terms if not subject(term) for arg in term.args)}
    if any(len(each) > MAX_LISTED for each in tests.values()):
        return None
    axes, stride = [], 1
    for variable in sorted((t for t in terms if not t.args), key=lambda each: each.support):
        cut = None if variable in used_whole else tests[variable]
        if cut and is_exact(variable, cut):
            cells: list[Reply] | None = _merged(prior.cells(variable, cut), cut)
        else:
            cells, cut = prior.every_value(variable), None
        if not cells or stride * len(cells) > most:
            return None
        axes.append(Axis(variable, cells, cut, stride))
        stride *= len(cells)
    return axes


def _merged(cells: Sequence[Reply], tests: Sequence[Term]) -> list[Reply]:
    merged: dict[Hashable, Reply] = {}
    for value, chance in cells:
        key = _signature(value, tests)
        first, total = merged.get(key, (value, 0))
        merged[key] = Reply(first, total + chance)
    return list(merged.values())
