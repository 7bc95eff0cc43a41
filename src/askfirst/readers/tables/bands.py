"""Values that a column of ranges leaves in doubt, which get a refusal rather than a row.

Ranges in everyday words are loose about their ends: two may share an end, overlap, or leave a
sliver between them. Bare numbers may each be the start of a band.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from askfirst.problem.display import show
from askfirst.problem.values import is_number
from askfirst.readers.feel.syntax import Node, literal
from askfirst.readers.sheets import Cell
from askfirst.readers.tables.grid import Grid, key
from askfirst.readers.tables.trees import among, interval, negation, passing, refusal, refuse_when

_MOST_BANDS = 40
"""Past this many, bare numbers are codes, and a range is compared only with the next."""
_RANGES = (["unary"], ["from"], ["after"])
_OF_LIMITS = re.compile(
    r"\b(?:thresholds?|limits?|ceiling|floor of|cut[ -]?off|break(?:point)?s?|brackets?|within"
    r"|effective|since|until|before|after|ab|bis|jusqu|partir|desde|hasta|fino|vanaf|tot)\b|[<>≤≥+]"
)
_OF_CODES = re.compile(r"\b(?:code|id|no|number|ref|status|port|zip|sku)\b")


class _End(NamedTuple):
    value: Any
    included: bool
    loose: bool
    test: Node


_Ends = tuple[list[_End], list[_End]]
"""The lower ends, and the upper."""


def guard_loose_ends(cells: Sequence[Node], loose: set[Node], label: str) -> None:
    """Make a column's tests refuse the values that its `loose` ends leave in doubt."""
    lows, highs = _ends(cells, loose)
    starts = sorted(lows, key=lambda end: (end.value, not end.included))
    for high in highs:
        at = bisect_left(starts, high.value, key=lambda end: end.value)
        low = next((end for end in starts[at : at + 2] if end.test is not high.test), None)
        if low is None or not (low.loose or high.loose):
            continue
        if low.value == high.value and low.included == high.included:
            doubt = among([low.value])
            where = f"{show(low.value)} is in {'two' if low.included else 'neither'} of the ranges"
        elif is_number(low.value) and 0 < low.value - high.value <= 1:
            ends = literal(high.value), literal(low.value)
            doubt = passing(interval(*ends, with_low=not high.included, with_high=not low.included))
            where = f"the ranges leave a gap between {show(high.value)} and {show(low.value)}"
        else:
            continue
        refuse_when(high.test, doubt, f"in the column “{label}”, {where}")


def guard_overlaps(
    grid: Grid, index: int, tests: Sequence[Node | None], loose: set[Node], label: str
) -> None:
    """With no hit policy stated, make ranges in words refuse the values that are in two of them.

    A range may come before a wider one that holds it, as an exception or as the next band.
    """
    doubts: dict[Node, dict[Node, Node]] = defaultdict(dict)
    for positions in grid.groups(index):
        results: dict[Node, tuple[Cell, ...]] = {}
        for at in positions:
            if (cell := tests[at]) and [test.kind for test in cell.children] in _RANGES:
                results.setdefault(cell, tuple(map(grid.rules[at].at, grid.outputs)))
        ends = {cell: _ends([cell], loose) for cell in results}
        for first, second in combinations(ends, 2) if len(ends) <= _MOST_BANDS else pairwise(ends):
            if results[first] != results[second] and _crosses(ends[first], ends[second]):
                doubts[first][second] = replace(second.children[0])
    reason = (
        f"in the column “{label}”, the value is in two of the ranges: "
        "part them, or add a row such as `Hit policy: first`"
    )
    for cell, others in doubts.items():
        shared = Node("and", [passing(replace(cell.children[0])), passing(*others.values())])
        cell.children.insert(0, Node("if", [shared, refusal(reason), literal(False)]))


def _crosses(first: _Ends, second: _Ends) -> bool:
    """Whether two ranges share more than an end, and the first reaches outside the second."""
    lows, highs = first[0] + second[0], first[1] + second[1]
    if not (any(first) and any(second) and any(end.loose for end in lows + highs)):
        return False
    if any(low.value >= high.value for low in lows for high in highs):
        return False
    below = any(
        not first[0] or first[0][0].value < low.value for low in second[0] if low.value != 0
    )
    return below or any(not first[1] or first[1][0].value > high.value for high in second[1])


def guard_thresholds(
    grid: Grid, index: int, tests: Sequence[Node | None], label: str
) -> str | None:
    """Make a column such as 0, 100, 500 refuse any other value, since each may start a band.

    A rule for anything else, or a default, shows that the numbers stand only for themselves.
    Returns the reason for refusing, if there is one.
    """
    cells, title = list(dict.fromkeys(tests)), key(grid.inputs[index])
    leaves = [cell.children[0] for cell in cells if cell and len(cell.children) == 1]
    values = [leaf.value for leaf in leaves if leaf.kind == "literal" and leaf.value is not None]
    if len(cells) > _MOST_BANDS or len(values) < max(2, sum(map(bool, cells))):
        return None
    stepped = not is_number(values[0]) or max(values) - min(values) >= len(values)
    in_order = len(values) > 2 and values in (sorted(values), sorted(values, reverse=True))
    has_rest = None in cells or any(what == "default" for what, _ in grid.settings)
    exact = has_rest or not (stepped and in_order) or _OF_CODES.search(title)
    if exact and not _OF_LIMITS.search(title):
        return None
    reason = (
        f"the values of “{label}” could be exact, or the ends of bands: write = or >= before each"
    )
    for leaf in leaves:
        refuse_when(leaf, negation(among(values)), reason)
    return reason


def _ends(cells: Iterable[Node], loose: set[Node]) -> _Ends:
    """The ends of the ranges, comparisons and values in some cells."""
    lows: list[_End] = []
    highs: list[_End] = []
    for test in (test for cell in cells if cell.kind == "tests" for test in cell.children):
        parts = test.children
        if test.kind in ("from", "after"):
            ends = [
                (">", parts[0], test.kind == "from"),
                ("<", parts[1], parts[2].kind == "closed"),
            ]
        elif test.kind == "unary":
            ends = [(parts[0].value[0], parts[1], "=" in parts[0].value)]
        else:
            ends = [(">", test, True)]
        for side, end, included in ends:
            if end.kind == "literal" and end.value is not None and side in "<>":
                (lows if side == ">" else highs).append(
                    _End(end.value, included, end in loose, test)
                )
    return lows, highs
