"""The cases that the requirements allow, listed, where they are far fewer than a grid's.

Variables are added one at a time, and the cases that already break a requirement are dropped. As
in a grid, each case is one bit of an integer.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import and_, itemgetter, or_

from askfirst.problem.shapes import BOOLEAN
from askfirst.reasoning.circuit.restriction import MAX_RECURSION
from askfirst.reasoning.circuit.terms import Term, bits, conjuncts, support_of
from askfirst.reasoning.planning.grid import Axis, Columns, TooMuchWork, axes_of
from askfirst.reasoning.planning.prior import Prior
from askfirst.reasoning.planning.remaining import Remaining

MAX_LINKED = 200
"""The most variables whose cases are listed."""
MAX_FREE = 6
"""How many of them may be in no requirement."""
MAX_LISTED_CASES = 1 << 17
MAX_SPARSE = 1 << 12
"""Past this many bits, the gaps that dropped cases leave are closed."""


class Cases:
    """`cells` has, for each variable, the cases in which it is in each cell of its axis."""

    def __init__(self, axes: Sequence[Axis]) -> None:
        self.axes = {axis.variable: axis for axis in axes}
        self.cells: dict[Term, list[int]] = {}
        self.valid = 1
        self._size = 1

    @classmethod
    def of(cls, remaining: Remaining, prior: Prior) -> Cases | None:
        """The consistent cases of some goals, if requirements tie most of their facts together.

        It raises TooMuchWork if they are too many.
        """
        linked, free = remaining.tied.bit_count(), (remaining.support & ~remaining.tied).bit_count()
        if not free < linked <= MAX_LINKED or free > MAX_FREE:
            return None
        axes = axes_of(remaining.roots, prior)
        if axes is None:
            return None
        cases, parts = cls(axes), [*conjuncts(remaining.constraint)]
        for variable, tests in _schedule(cases.axes, parts):
            cases._add(variable, tests)
        cases._close_gaps()
        return cases if cases.valid else None

    def columns(self) -> Columns:
        """What evaluates terms in these cases."""
        return self._columns(self.cells, self._size)

    def _columns(self, cells: Mapping[Term, Sequence[int]], size: int) -> Columns:
        return Columns(size, ((self.axes[each], cases) for each, cases in cells.items()))

    def _add(self, variable: Term, tests: Sequence[Term]) -> None:
        """Copy the cases once for each cell of a variable, and keep those that may pass."""
        if self._size > MAX_SPARSE and 4 * self.valid.bit_count() < self._size:
            self._close_gaps()
        size, count = self._size, len(self.axes[variable].cells)
        if size * count > MAX_LISTED_CASES:
            raise TooMuchWork
        starts, everywhere = range(0, size * count, size), (1 << size) - 1

        def copied(cells: Sequence[int]) -> list[int]:
            return [sum(cases << start for start in starts) for cases in cells]

        used = support_of(tests)
        cells = {each: copied(own) for each, own in self.cells.items() if each.support & used}
        cells[variable] = [everywhere << start for start in starts]
        columns, known = self._columns(cells, size * count), support_of(cells)
        (valid,) = copied([self.valid])
        for test in tests:
            valid &= _may_be(test, True, columns, known, {})
        parts = [valid >> start & everywhere for start in starts]
        if sum(part.bit_count() for part in parts) == (either := reduce(or_, parts)).bit_count():
            # The variables before it fix its value, so no case needs a copy.
            self.valid, self.cells[variable] = either, parts
        else:
            self.cells = {each: cells.get(each) or copied(own) for each, own in self.cells.items()}
            self.valid, self.cells[variable], self._size = valid, cells[variable], size * count

    def _close_gaps(self) -> None:
        width = f"0{self._size}b"
        kept = [n for n, bit in enumerate(format(self.valid, width)) if bit == "1"]
        if 0 < len(kept) < self._size:
            pick = itemgetter(*kept)
            for cells in self.cells.values():
                cells[:] = (int("".join(pick(format(cases, width))), 2) for cases in cells)
            self._size = len(kept)
            self.valid = (1 << len(kept)) - 1


def _schedule(
    variables: Iterable[Term], parts: Sequence[Term]
) -> Iterator[tuple[Term, list[Term]]]:
    """Each variable with its requirements, in an order that completes requirements early."""
    left = {each.support.bit_length() - 1: each for each in variables}
    uses = Counter(index for part in parts for index in bits(part.support))
    waiting, unknown = list(parts), support_of(left.values())
    while left:
        waiting = [part for part in waiting if part.support & unknown]
        nearest = min((part.support & unknown for part in waiting), key=int.bit_count, default=0)
        variable = left.pop(max(bits(nearest or unknown), key=uses.__getitem__))
        unknown ^= variable.support
        yield variable, [part for part in waiting if part.support & variable.support]


def _may_be(
    term: Term, truth: bool, columns: Columns, known: int, done: dict[tuple[Term, bool], int]
) -> int:
    """The cases in which a term may yet be true, or false, with only some variables known."""
    if not term.support & ~known and (truth or term.shape is BOOLEAN):
        return columns.holds(term) ^ (0 if truth else columns.everywhere)
    logical = term.op in ("and", "or", "not") and term.shape is BOOLEAN
    if not logical or not term.support & known or term.depth > MAX_RECURSION:
        return columns.everywhere
    if (term, truth) not in done:
        wanted = truth != (term.op == "not")
        parts = [_may_be(arg, wanted, columns, known, done) for arg in term.args]
        done[term, truth] = reduce(or_ if truth == (term.op == "or") else and_, parts)
    return done[term, truth]
