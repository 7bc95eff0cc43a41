"""Terms evaluated in every case at once: each case is one bit of an integer."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from askfirst.problem import Value
from askfirst.problem.shapes import BOOLEAN
from askfirst.problem.values import identity
from askfirst.reasoning.circuit.simplify import rebuild
from askfirst.reasoning.circuit.terms import FALSE, TRUE, Term, constant, nodes, subject, support_of
from askfirst.reasoning.planning.prior import MAX_LISTED, Prior, Reply, is_exact, outcome

MAX_VARIABLES = 12
MAX_CASES = 4096
MAX_WORK = 20_000
"""How many operators may be applied to fill one grid."""

Column: TypeAlias = dict[Term, int]
"""The cases in which a term has each of its values, as constants."""


class _TooMuchWork(Exception):
    pass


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
        found = (
            n for n, cell in enumerate(self.cells) if _signature(cell.value, self.tests) == key
        )
        return next(found, None)

    def cases(self, size: int) -> int:
        """The cases of the first cell, in a grid of this size."""
        period = self.stride * len(self.cells)
        return ((1 << self.stride) - 1) * (((1 << size) - 1) // ((1 << period) - 1))


def _signature(value: Value, tests: Sequence[Term] | None) -> Hashable:
    return identity(value) if tests is None else tuple(outcome(test, value).value for test in tests)


class Grid:
    """Every combination of the cells of some terms' variables."""

    def __init__(self, axes: Sequence[Axis], terms: Sequence[Term]) -> None:
        self.axes = axes
        self.size = math.prod(len(axis.cells) for axis in axes)
        self.everywhere = (1 << self.size) - 1
        self._constants: dict[Hashable, Term] = {}
        self._columns: dict[Term, Column] = {}
        self._work = 0
        for axis in axes:
            first = axis.cases(self.size)
            self._columns[axis.variable] = {
                self._shared(constant(cell.value)): first << index * axis.stride
                for index, cell in enumerate(axis.cells)
            }
        for term in terms:
            if term.args:
                self._columns[term] = self._evaluate(term)

    @classmethod
    def of(cls, roots: Sequence[Term], prior: Prior) -> Grid | None:
        """The grid of these terms, unless it would be too large or could miss a case."""
        if support_of(roots).bit_count() > MAX_VARIABLES:
            return None
        terms = nodes(roots)
        axes = _axes(roots, terms, prior)
        try:
            return None if axes is None else cls(axes, terms)
        except _TooMuchWork:
            return None

    def column(self, term: Term) -> Column:
        """The cases in which a term has each value."""
        return self._columns[term] if term.support else {self._shared(term): self.everywhere}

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
        groups: list[tuple[int, tuple[Term, ...]]] = [(self.everywhere, ())]
        for arg in term.args:
            parts = self.column(arg).items()
            self._work += len(groups) * len(parts)
            if self._work > MAX_WORK:
                raise _TooMuchWork
            groups = [
                (both, (*args, value))
                for cases, args in groups
                for value, part in parts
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


def _axes(roots: Sequence[Term], terms: Sequence[Term], prior: Prior) -> list[Axis] | None:
    tests: dict[Term, list[Term]] = {term: [] for term in terms if term.op == "var"}
    used_whole = set(roots)
    for term in terms:
        if (variable := subject(term)) is not None:
            tests[variable].append(term)
        else:
            used_whole.update(term.args)
    if any(len(each) > MAX_LISTED for each in tests.values()):
        return None
    axes, stride = [], 1
    for variable in sorted(tests, key=lambda variable: variable.support):
        cut = (
            None
            if variable in used_whole or not is_exact(variable, tests[variable])
            else tests[variable]
        )
        cells = (
            prior.every_value(variable) if cut is None else _merged(prior.cells(variable, cut), cut)
        )
        if not cells or stride * len(cells) > MAX_CASES:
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
