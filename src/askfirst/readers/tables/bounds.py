"""Columns whose header says how to compare: `Min age` and `Max age`, or `Weight up to`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cmp_to_key
from itertools import pairwise
from typing import Any

from askfirst.errors import InputError
from askfirst.problem.operators.feel import kind_of
from askfirst.readers.literals import factor
from askfirst.readers.sheets import Cell, Row
from askfirst.readers.sheets.headings import split_heading
from askfirst.readers.tables.atoms import Notation
from askfirst.readers.tables.grid import Grid, filled, key, said, tidy

_WORDS = {
    ">=": r"from|min(?:imum)?\.?|at least|lower(?: limit| bound)?|>=|≥",
    ">": r"over|above|more than|greater than|>",
    "<=": r"up to|to|max(?:imum)?\.?|at most|not over|upper(?: limit| bound)?|<=|≤",
    "<": r"under|below|less than|<",
}
_HEADERS = {
    sign: re.compile(rf"({words})(?: (.+))?|(.+?) \(?({words})\)?", re.IGNORECASE)
    for sign, words in _WORDS.items()
}
_NO_LIMIT = re.compile(
    r"\+|∞|inf(?:inity)?|no (?:limit|max\w*|min\w*)|none|n/a|unlimited|max|(?:and|or) \w+"
)
_ONLY_IN_A_PAIR = ("to", "lower", "upper")


@dataclass(frozen=True, slots=True)
class _Bound:
    index: int
    sign: str
    word: str
    name: str
    unit: str | None
    values: dict[int, Any]
    """By the number of each rule that has one."""


def join_bounds(grid: Grid) -> None:
    """Turn each such column, or pair of them, into one column of tests of the fact itself."""
    bounds = [bound for at in grid.inputs if (bound := _bound(grid, at))]
    singles = []
    while bounds:
        low = bounds.pop(0)
        high = bounds[0] if bounds else None
        if high and (low.sign[0], high.sign[0]) == (">", "<") and _of_one_fact(low, high):
            _join(grid, low, bounds.pop(0))
        elif low.name and low.word not in _ONLY_IN_A_PAIR and not _may_be_minutes(grid, low):
            singles.append(low)
    for bound in singles:
        _as_tests(grid, bound.name, bound)
    if singles and not grid.policy_stated:
        _strictest_first(grid, singles)


def _bound(grid: Grid, index: int) -> _Bound | None:
    """The column as a bound, if its header says so and its cells are plain numbers or dates."""
    title, unit = split_heading(grid.inputs[index].replace("_", " "))
    matches = ((sign, header.fullmatch(title)) for sign, header in _HEADERS.items())
    sign, found = next((each for each in matches if each[1]), ("", None))
    if not found:
        return None
    notation, values = Notation.of(grid).down(grid, index), {}
    for row in grid.rules:
        text = said(row.at(index))
        if sign[0] == "<" and re.fullmatch("(?:and|or) (?:under|below|less|fewer|younger)", text):
            raise grid.place(row, index).error("put the upper limit here, and no lower one")
        if text and not _NO_LIMIT.fullmatch(text):
            try:
                atom = notation.atom(row.at(index), grid.place(row, index))
            except InputError:
                return None
            if atom.kind not in ("number", "date", "time"):
                return None
            values[row.number] = atom.node.value
    if len(set(map(kind_of, values.values()))) != 1:
        return None
    if "=" not in sign and set(values.values()) <= {0, 1}:
        return None  # Under "Over 18" or "Under warranty", these are no and yes.
    word = key(found[1] or found[4])
    return _Bound(index, sign, word, found[2] or found[3] or "", unit, values)


def _of_one_fact(low: _Bound, high: _Bound) -> bool:
    return not (low.name and high.name) or key(low.name) == key(high.name)


def _may_be_minutes(grid: Grid, bound: _Bound) -> bool:
    return key(grid.inputs[bound.index]).endswith(" min")


def _join(grid: Grid, low: _Bound, high: _Bound) -> None:
    if low.word == "from" and _are_journeys(grid, low, high):
        return
    over = (filled(row).get(low.index, "") for row in grid.above[-1:] if len(row.cells) > 1)
    name = low.name or high.name or next(over, "")
    if not name:
        raise grid.error(
            low.index, f'say what "{grid.inputs[low.index]}" is a limit of, as in "Age {low.word}"'
        )
    if low.unit and high.unit and factor(low.unit, high.unit) != 1:
        raise grid.error(high.index, f"it is in {high.unit}, but its lower limit is in {low.unit}")
    _as_tests(grid, name, low, high)
    del grid.inputs[high.index]


def _are_journeys(grid: Grid, start: _Bound, end: _Bound) -> bool:
    """From zone 1 to zone 2 is a journey. Bands are told from journeys by not overlapping."""
    both = start.values.keys() & end.values.keys()
    for positions in grid.groups(start.index, end.index):
        numbers = both.intersection(grid.rules[at].number for at in positions)
        spans = sorted({(start.values[each], end.values[each]) for each in numbers})
        overlap = any(b[0] < a[1] or a[0] == b[0] for a, b in pairwise(spans))
        if overlap or any(low > high for low, high in spans):
            return True
    return False


def _as_tests(grid: Grid, name: str, *bounds: _Bound) -> None:
    """Put the tests of one bound, or of a pair, in the first's column, under the fact's name."""
    cells: dict[int, Cell] = {}
    for row in grid.rules:
        ends = {b.sign: tidy(row.at(b.index)) for b in bounds if row.number in b.values}
        tests = " and ".join(map(" ".join, ends.items())) or "-"
        cells[row.number] = " to ".join(ends.values()) if ends.keys() == {">=", "<="} else tests
    index, unit = bounds[0].index, bounds[0].unit or bounds[-1].unit
    grid.rewrite(index, cells)
    old, new = key(grid.inputs[index]), f"{name} ({unit})" if unit else name
    grid.inputs[index] = new
    for what, column in list(grid.settings):
        if column == old:
            grid.settings[what, key(new)] = grid.settings.pop((what, column))


def _strictest_first(grid: Grid, bounds: list[_Bound]) -> None:
    """Each threshold holds only as far as the next, in whatever order they are listed."""

    def hides(first: Row, second: Row, bound: _Bound) -> bool:
        one, other = bound.values.get(first.number), bound.values.get(second.number)
        if one is None or other is None:
            return one is None
        return bool(one <= other if bound.sign[0] == ">" else one >= other)

    def looser(first: Row, second: Row) -> bool:
        return all(hides(first, second, bound) for bound in bounds)

    def order(one: Row, other: Row) -> int:
        return looser(one, other) - looser(other, one)

    for group in grid.groups(*(bound.index for bound in bounds)):
        places = [at for at in group if any(grid.rules[at].number in b.values for b in bounds)]
        rows = sorted((grid.rules[at] for at in places), key=cmp_to_key(order))
        if all(looser(later, row) for row, later in pairwise(rows)):
            for at, row in zip(places, rows, strict=True):
                grid.rules[at] = row
