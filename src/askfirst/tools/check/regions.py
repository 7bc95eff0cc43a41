"""A table's rows as boxes in a grid, so that its overlaps and gaps are found without a solver.

Each axis is something that the cells test, cut at their constants into stretches that no cell can
tell apart. Sets of stretches, and sets of rows, are the bits of an integer.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, count
from operator import xor
from typing import Any

from askfirst.problem import Const, Expr, Op, Problem, Ref, Table, Value, Variable
from askfirst.problem.domains import DOMAINS, domain, listed, other_text, span
from askfirst.problem.expressions import names
from askfirst.problem.operators import COMPARISONS
from askfirst.problem.shapes import position, shape_of
from askfirst.reasoning.cells import cut
from askfirst.reasoning.circuit.terms import bits

MAX_SEARCH_STEPS = 5_000_000
"""The work that may go into the gaps and hidden rows of one table."""

_ORDERS = ("lt", "le", "gt", "ge")


class TooHard(Exception):
    """The search reached its limit."""


class _Axis:
    """One subject: a value from each of its stretches, and the rows that accept each."""

    def __init__(self, subject: Expr, values: list[Any], fact: Variable | None = None) -> None:
        self.subject = subject
        self.fact = fact
        self.values = values
        self.everything = (1 << len(self.values)) - 1
        self._place = {value: at for at, value in enumerate(self.values)}
        self._null = self._bit(None)
        self._ordered = [value for value in self.values if value is not None]
        self.rows_at: list[int] = []
        self.stretches = cache(lambda mask: tuple(bits(mask)))
        self._spans: dict[int, tuple[int, int]] = {}

    def _bit(self, value: Value) -> int:
        return 1 << self._place[value] if value in self._place else 0

    def verdicts(self, test: Expr) -> tuple[int, int]:
        """The stretches where a test is true, and those where it is false."""
        if test is self.subject:
            return self._bit(True), self._bit(False)
        assert isinstance(test, Op)
        if test.name == "not":
            return self.verdicts(test.args[0])[::-1]
        if test.name in ("and", "or"):
            each, some = self.everything, 0
            for part in test.args:
                true, false = self.verdicts(part)[:: 1 if test.name == "and" else -1]
                each, some = each & true, some | false
            return (each, some) if test.name == "and" else (some, each)
        if test.name not in _ORDERS:
            true = sum({self._bit(value) for value in _compared(test)})
            return true, self.everything & ~true
        place = bisect_right if test.name in ("le", "gt") else bisect_left
        below = (1 << place(self._ordered, _compared(test)[0])) - 1
        above = self.everything & ~below & ~self._null
        return (below, above) if test.name in ("lt", "le") else (above, below)

    def place(self, accepted: Sequence[int]) -> None:
        """Record the stretches that each row accepts."""
        changes = [0] * (len(self.values) + 1)
        for row, mask in enumerate(accepted):
            for edge in bits(mask ^ (mask << 1)):
                changes[edge] ^= 1 << row
        self.rows_at = list(accumulate(changes[:-1], xor))

    def rows_over(self, mask: int) -> tuple[int, int]:
        """The rows that accept some of these stretches, and those that accept them all."""
        if mask not in self._spans:
            some, each = 0, -1
            for rows in map(self.rows_at.__getitem__, self.stretches(mask)):
                some, each = some | rows, each & rows
            self._spans[mask] = some, each
        return self._spans[mask]


class Regions:
    """The boxes of a table's rows.

    What is found impossible here is impossible. What is found possible is so only if `exact`:
    otherwise the axes are not free of each other, and the reasoner must confirm it.
    """

    def __init__(self, table: Table, problem: Problem) -> None:
        rows = [_cells(row.when) for row in table.rows]
        subjects = {cell: _subject(cell) for cells in rows for cell in cells}
        grouped: dict[Expr, list[Expr]] = defaultdict(list)
        for cell, subject in subjects.items():
            grouped[subject].append(cell)
        self._axes: list[_Axis] = []
        for subject, cells in grouped.items():
            fact = problem.variables.get(subject.name) if isinstance(subject, Ref) else None
            if (values := _samples(cells, subject, fact)) is not None:
                self._axes.append(_Axis(subject, values, fact))
            else:
                subjects |= {cell: cell for cell in cells}
                self._axes += (_Axis(cell, [True, False, None]) for cell in cells)
        facts = {axis.fact.name for axis in self._axes if axis.fact and not axis.fact.when}
        bound = names(*(constraint.expr for constraint in problem.constraints))
        self.exact = len(facts) == len(self._axes) and facts.isdisjoint(bound)
        self.everywhere = [axis.everything for axis in self._axes]
        self.boxes = [list(self.everywhere) for _ in rows]
        numbers = {axis.subject: at for at, axis in enumerate(self._axes)}
        accepted = {c: self._axes[numbers[s]].verdicts(c)[0] for c, s in subjects.items()}
        for box, row in zip(self.boxes, rows, strict=True):
            for cell in row:
                box[numbers[subjects[cell]]] &= accepted[cell]
        for at, axis in enumerate(self._axes):
            axis.place([box[at] for box in self.boxes])
        self.all_rows = (1 << len(rows)) - 1
        self._steps = 0

    def rows_meeting(self, box: Sequence[int]) -> int:
        """The rows that share a point with a box."""
        rows = self.all_rows
        for axis, mask in zip(self._axes, box, strict=True):
            rows &= axis.rows_over(mask)[0]
        return rows

    def rivals(self, row: int) -> int:
        """The earlier rows that share a point with a row."""
        return self.rows_meeting(self.boxes[row]) & ((1 << row) - 1)

    def example(self, box: Sequence[int]) -> dict[str, Value]:
        """A point of a box, by the facts that the box restricts."""
        return {
            axis.fact.name: axis.values[next(bits(mask))]
            for axis, mask in zip(self._axes, box, strict=True)
            if axis.fact and mask != axis.everything
        }

    def uncovered(self, box: Sequence[int], rows: int) -> Iterator[list[int]]:
        """Boxes within a box that none of these rows reach into."""
        covering = [self.all_rows]
        for axis, mask in zip(reversed(self._axes), reversed(box), strict=True):
            covering.insert(0, covering[0] & axis.rows_over(mask)[1])
        seen = set()
        pending: list[tuple[list[int], int]] = [([], rows)] if all(box) else []
        while pending:
            chosen, left = pending.pop()
            depth = len(chosen)
            if not left:
                yield [*chosen, *box[depth:]]
            elif not left & covering[depth] and (depth, left) not in seen:
                seen.add((depth, left))
                parts = self._split(self._axes[depth], box[depth], left)
                fewest_last = sorted(parts, key=int.bit_count)[::-1]
                pending += (([*chosen, parts[rest]], rest) for rest in fewest_last)

    def _split(self, axis: _Axis, mask: int, rows: int) -> dict[int, int]:
        """The stretches, grouped by which of these rows accept them."""
        self._steps += mask.bit_count()
        if self._steps > MAX_SEARCH_STEPS:
            raise TooHard
        parts: dict[int, int] = defaultdict(int)
        for at in axis.stretches(mask):
            parts[axis.rows_at[at] & rows] |= 1 << at
        return parts


def _cells(when: Expr) -> Sequence[Expr]:
    if isinstance(when, Op) and when.name == "and":
        return [cell for part in when.args for cell in _cells(part)]
    return [] if isinstance(when, Const) and when.value is True else [when]


def _compared(test: Expr) -> Sequence[Any]:
    """The constants that a test compares its first operand with, if it is such a test."""
    match test:
        case Op("in", (_, Const(tuple(values)))):
            return values
        case Op(name, (_, Const(value))) if name in COMPARISONS:
            return [value]
    return []


def _comparisons(cell: Expr) -> Iterator[Expr]:
    if isinstance(cell, Op) and cell.name in ("and", "or", "not"):
        for part in cell.args:
            yield from _comparisons(part)
    else:
        yield cell


def _subject(cell: Expr) -> Expr:
    """The one thing that a cell compares with constants, or else the cell itself."""
    tests = list(_comparisons(cell))
    found = {test.args[0] if isinstance(test, Op) and _compared(test) else test for test in tests}
    return found.pop() if len(found) == 1 else cell


def _samples(cells: Sequence[Expr], subject: Expr, fact: Variable | None) -> list[Any] | None:
    """A value from each stretch, in order, and null last if the subject may be null.

    None unless the constants are of one kind, which is the subject's, and can be cut at.
    """
    tests = [test for cell in cells for test in _comparisons(cell)]
    named = (value for test in tests if test is not subject for value in _compared(test))
    constants = [value for value in named if value is not None]
    orders = [test for test in tests if isinstance(test, Op) and test.name in _ORDERS]
    kinds = {shape_of(value).sort for value in constants}
    kinds.update(["boolean"] if subject in cells or subject in tests else [])
    kinds.update(["list" if fact.many else domain(fact).sort] if fact else [])
    null = [None] if fact is None or fact.nullable else []
    if kinds in ({"number"}, {"date"}) and not any(None in _compared(test) for test in orders):
        line = domain(fact) if fact else DOMAINS["date" if "date" in kinds else "number"]
        cuts = cut(map(position, constants), span(fact) if fact else line.limits, whole=line.whole)
        return [*(line.at(cell.point) for cell in cuts), *null]
    if orders or kinds not in ({"boolean"}, {"text"}):
        return None
    options = listed(fact) if fact else (True, False) if "boolean" in kinds else ()
    if options and not (fact and fact.open):
        return [*options, *null]
    # An open choice takes words that it does not list, such as those of another version's rows.
    unnamed = next(text for text in map(other_text, count()) if text not in constants)
    return [*dict.fromkeys([*options, *constants, unnamed]), *null]
