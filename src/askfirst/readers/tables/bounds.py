"""Columns whose header says how to compare: `Min age` and `Max age`, or `Weight up to`."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from askfirst.errors import InputError
from askfirst.problem.operators.feel import kind_of
from askfirst.readers.literals import factor
from askfirst.readers.sheets import Row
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
        cells = {row.number: _test(bound, row) or "-" for row in grid.rules}
        grid.rewrite(bound.index, dict(cells))
        _rename(grid, bound.index, bound.name, bound.unit)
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
        if (text := said(row.at(index))) and not _NO_LIMIT.fullmatch(text):
            try:
                atom = notation.atom(row.at(index), grid.place(row, index))
            except InputError:
                return None
            if atom.kind not in ("number", "date", "time"):
                return None
            values[row.number] = atom.node.value
    if len(set(map(kind_of, values.values()))) != 1:
        return None
    word = key(found[1] or found[4])
    return _Bound(index, sign, word, found[2] or found[3] or "", unit, values)


def _of_one_fact(low: _Bound, high: _Bound) -> bool:
    return not (low.name and high.name) or key(low.name) == key(high.name)


def _may_be_minutes(grid: Grid, bound: _Bound) -> bool:
    return key(grid.inputs[bound.index]).endswith(" min")


def _test(bound: _Bound, row: Row) -> str | None:
    return f"{bound.sign} {tidy(row.at(bound.index))}" if row.number in bound.values else None


def _join(grid: Grid, low: _Bound, high: _Bound) -> None:
    spans: dict[tuple[str, ...], set[tuple[Any, Any]]] = defaultdict(set)
    for row in grid.rules:
        if row.number in low.values and row.number in high.values:
            span = low.values[row.number], high.values[row.number]
            spans[grid.context(row, low.index, high.index)].add(span)
    # From zone 1 to zone 2 is a journey. Bands are told from journeys by not overlapping.
    pairs = (pair for each in spans.values() for pair in pairwise(sorted(each)))
    backwards = any(start > end for each in spans.values() for start, end in each)
    if low.word == "from" and (backwards or any(b[0] < a[1] or a[0] == b[0] for a, b in pairs)):
        return
    over = (filled(row).get(low.index, "") for row in grid.above[-1:] if len(row.cells) > 1)
    name = low.name or high.name or next(over, "")
    if not name:
        raise grid.error(
            low.index, f'say what "{grid.inputs[low.index]}" is a limit of, as in "Age {low.word}"'
        )
    if low.unit and high.unit and factor(low.unit, high.unit) != 1:
        raise grid.error(high.index, f"it is in {high.unit}, but its lower limit is in {low.unit}")
    cells = {}
    for row in grid.rules:
        tests = [test for bound in (low, high) if (test := _test(bound, row))]
        if len(tests) == 2 and (low.sign, high.sign) == (">=", "<="):
            tests = [" to ".join(test[3:] for test in tests)]
        cells[row.number] = " and ".join(tests) or "-"
    grid.rewrite(low.index, dict(cells))
    _rename(grid, low.index, name, low.unit or high.unit)
    del grid.inputs[high.index]


def _rename(grid: Grid, index: int, name: str, unit: str | None) -> None:
    old, new = key(grid.inputs[index]), f"{name} ({unit})" if unit else name
    grid.inputs[index] = new
    for what, column in list(grid.settings):
        if column == old:
            grid.settings[what, key(new)] = grid.settings.pop((what, column))


def _strictest_first(grid: Grid, bounds: list[_Bound]) -> None:
    """Thresholds that are listed from the loosest each hold only as far as the next."""
    groups: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for at, row in enumerate(grid.rules):
        if any(row.number in bound.values for bound in bounds):
            groups[grid.context(row, *(bound.index for bound in bounds))].append(at)

    def hides(first: Row, second: Row, bound: _Bound) -> bool:
        one, other = bound.values.get(first.number), bound.values.get(second.number)
        if one is None or other is None:
            return one is None
        return bool(one <= other if bound.sign[0] == ">" else one >= other)

    for places in groups.values():
        rows = [grid.rules[at] for at in places]
        if all(hides(*pair, bound) for pair in pairwise(rows) for bound in bounds):
            for at, row in zip(places, reversed(rows), strict=True):
                grid.rules[at] = row
