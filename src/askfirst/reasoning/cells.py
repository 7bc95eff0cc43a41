"""Cells: the pieces into which thresholds cut a line, so that no test tells two points apart."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from askfirst.problem import Number
from askfirst.problem.shapes import Span
from askfirst.problem.values import exact


class Cell(NamedTuple):
    """A threshold, or what lies between two. Its width is `stop - start`; a whole number's is 1."""

    point: Number
    """A position in it: the least whole one, if it has any."""
    start: Number
    stop: Number

    @property
    def middle(self) -> Number:
        """A position about half way through it."""
        return max(self.point, (self.start + self.stop) // 2)


def cut(
    thresholds: Iterable[Number], span: Span = (None, None), *, whole: bool = False
) -> list[Cell]:
    """The cells of a span, lowest first. Where it has no end, one point stands for the rest."""
    low, high = span
    marks = {
        mark
        for mark in (*thresholds, *span)
        if mark is not None and (low is None or mark >= low) and (high is None or mark <= high)
    } or {1}
    if whole:
        marks = {end(mark) for mark in marks for end in (math.floor, math.ceil)}
    ordered = sorted(marks)
    cells = [Cell(ordered[0], ordered[0], ordered[0] + whole)]
    for start, stop in pairwise(ordered):
        first = math.floor(start) + 1
        if first < stop or not whole:
            point = first if first < stop else exact(Fraction(start + stop, 2))
            cells.append(Cell(point, start + whole, stop))
        cells.append(Cell(stop, stop, stop + whole))
    below, above = math.ceil(ordered[0]) - 1, math.floor(ordered[-1]) + 1
    return [
        *[Cell(below, below, below + whole)] * (low is None),
        *cells,
        *[Cell(above, above, above + whole)] * (high is None),
    ]


class Ruler:
    """Finds a position among `cut(thresholds)`, by bisection over whole numbers."""

    def __init__(self, thresholds: Iterable[Number]) -> None:
        marks = set(thresholds) or {1}
        self._scale = math.lcm(*(mark.denominator for mark in marks))
        self._marks = sorted(mark.numerator * self._scale // mark.denominator for mark in marks)

    def __len__(self) -> int:
        return 2 * len(self._marks) + 1

    def locate(self, point: Number) -> int:
        """The index of the cell that a position is in."""
        scaled, rest = divmod(point.numerator * self._scale, point.denominator)
        passed = bisect_right(self._marks, scaled)
        return 2 * passed - (not rest and self._marks[passed - 1] == scaled)
