"""Tables with a rule in each column, or in each cell of a matrix, turned to have one a row."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from askfirst.readers.sheets import Cell, Row, address
from askfirst.readers.sheets.cells import Look, trimmed
from askfirst.readers.tables.grid import Grid, filled, is_name, key, texts_of, tidy
from askfirst.readers.tables.headers import marked_results, role_of
from askfirst.readers.tables.settings import is_setting, policy_named

MAX_TURNED_ROWS = 200
"""A table with a rule in each column has a row for each fact and result."""

_TWO_WAYS = re.compile(r"(.+?) ?(?:\\|↓ ?[/\\|]?) ?(.+?) ?→?")
_RULE = re.compile(r"(?:rule|r|case) ?#?\d+", re.IGNORECASE)

_Spot = tuple[Row, int]


def turned(grid: Grid, rows: Sequence[Row]) -> list[Row] | None:
    """The rows of a table that is laid out in one of these ways, or None."""
    wide = (at for at, row in enumerate(rows) if len(filled(row)) > 1 and not is_setting(row))
    start = next(wide, None)
    if start is None:
        return None
    above, body = list(rows[:start]), rows[start:]
    table = _from_matrix(grid, above, body) or _from_columns(grid, body)
    return [*above, *table] if table else None


def is_turned(rows: Sequence[Row]) -> bool:
    """Whether these rows are such a table, as the DMN standard draws it."""
    return any(_merged_corner(rows[at:]) for at in (0, 1)) or _numbers_rules(rows[-1])


def _row(grid: Grid, number: int, spots: Sequence[_Spot], cells: Sequence[Cell] = ()) -> Row:
    """A new row of cells from all over the sheet. Its number is below zero, so no real row's."""
    looks = {}
    for index, (row, at) in enumerate(spots):
        grid.origins[-number, index] = row.number, at
        look = row.look(at)
        looks[index] = Look(look.struck, look.double_top, look.double_bottom)
    return Row(-number, trimmed(cells or [row.at(at) for row, at in spots]), looks=looks)


def _numbers_rules(row: Row) -> bool:
    """Whether a row is a hit policy or a word such as Rule, and then the rules' numbers."""
    texts = texts_of(row)
    labels = texts if _RULE.fullmatch(texts[0]) else texts[1:]
    if len(labels) > 1 and all(map(_RULE.fullmatch, labels)):
        return True
    corner = key(texts[0]) in ("rule", "rules", "conditions") or (
        len(texts[0]) <= 2 and policy_named(texts[0])
    )
    return bool(corner) and labels == [str(number) for number in range(1, max(len(labels), 2) + 1)]


def _from_columns(grid: Grid, body: Sequence[Row]) -> list[Row] | None:
    if not 1 < len(body) <= MAX_TURNED_ROWS:
        return None
    left = min(min(filled(row)) for row in body)
    ruled = any(row.look(left).double_bottom or row.look(left).double_top for row in body)
    numbers = next((row for row in (body[0], body[-1]) if _numbers_rules(row)), None)
    if numbers is body[-1] and not (ruled or all(is_name(tidy(r.at(left))) for r in body[:-1])):
        numbers = None
    lines = [row for row in body if row is not numbers]
    marked = [row for row in lines if marked_results(row, loosely=False).keys() == {left}]
    if not (numbers or (marked and marked == lines[-len(marked) :] != lines)):
        return None
    if numbers is body[-1] and not ruled and not marked and len(filled(numbers)) < 4:
        return None  # It may be the last rule of an ordinary table: C, 1, 2.
    spots, names, role = [], [], None
    for row in lines:
        title = tidy(row.at(left))
        if len(filled(row)) == 1 and role_of(title):
            role = role_of(title)
            continue
        spots.append(row)
        plain = role == "result" and not marked
        names.append(f"Result: {title}" if plain else row.at(left))
    if numbers:
        corner = tidy(numbers.at(left))
        spots, names = [numbers, *spots], [corner if policy_named(corner) else "Rule", *names]
    rows = [_row(grid, 1, [(row, left) for row in spots], names)]
    for at in range(left + 1, max(len(row.cells) for row in spots)):
        rows.append(_row(grid, at + 2, [(row, at) for row in spots]))
        grid.rule_names[-at - 2] = f"column {address(at, 1)[:-1]}"
    return [row for row in rows if row.cells]


def _merged_corner(body: Sequence[Row]) -> tuple[int, int] | None:
    """The height and width of a first cell that is merged both across and down."""
    if len(body) < 3:
        return None
    left = min(filled(body[0]))
    corner = body[0].at(left)
    if left + 1 not in body[0].copied or not {left, left + 1} <= body[1].copied:
        return None
    height = sum(row.at(left) == corner for row in body)
    return height, sum(cell == corner for cell in body[0].cells)


def _from_matrix(grid: Grid, above: Sequence[Row], body: Sequence[Row]) -> list[Row] | None:
    top, left = body[0], min(filled(body[0]))
    corner = tidy(top.at(left))
    if size := _merged_corner(body):
        tops, lines, sides = body[1 : size[0]], body[size[0] :], range(left + 1, left + size[1])
        down = tidy(lines[0].at(left)).split(",") if lines else []
        across, result = tidy(top.at(left + size[1])).split(","), corner
        if (len(down), len(across)) != (len(sides), len(tops)) or not lines:
            return None
    elif len(corner) < 200 and (found := _TWO_WAYS.fullmatch(corner)):
        tops, lines, sides = [top], body[1:], range(left, left + 1)
        titles = [filled(row).get(left, "") for row in above if not is_setting(row)]
        down, across = [found[1]], [found[2]]
        result = next((title for title in reversed(titles) if is_name(title)), grid.title)
        result = re.sub(r"(?i)^result ?: ?", "", result)
    else:
        return None
    names = [*(name.strip() for name in (*down, *across)), f"Result: {result}"]
    rows = [_row(grid, 1, [(top, left)] * len(names), names)]
    for line in lines:
        if len(filled(line)) == 1:  # A remark, or a mistake: either is dealt with as in any table.
            rows.append(replace(line, cells=tuple(filled(line).values())))
            continue
        for at in range(sides[-1] + 1, max(len(tops[-1].cells), len(line.cells))):
            if any(row.at(at) is None for row in tops):
                raise grid.place(tops[-1], at).error("this column of the matrix has no heading")
            spots = [*((line, side) for side in sides), *((row, at) for row in tops), (line, at)]
            rows.append(_row(grid, len(rows) + 1, spots))
            grid.rule_names[-len(rows)] = f"cell {address(at, line.number)}"
    return rows
