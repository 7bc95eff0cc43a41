"""Where the table is in a sheet: its header, its columns and its rules."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from askfirst.errors import InputError
from askfirst.readers.book import Finding
from askfirst.readers.sheets import Row, Sheet
from askfirst.readers.tables.grid import Grid, filled, key, tidy
from askfirst.readers.tables.settings import (
    is_setting,
    policy_named,
    read_setting,
    set_policy,
    states_policy,
)

MAX_RULES = 50_000
MAX_CELLS = 600_000
"""In all the sheets of one file."""

_RESULT = re.compile(r"result ?[:：] ?(.*)", re.IGNORECASE)
_NOTE = re.compile(r"(?:note|comment|annotation)s? ?:.*|# ?(?:note|comment)s?", re.IGNORECASE)
_REMARKS = re.compile(r"(?:note|comment|annotation|remark|description)s?", re.IGNORECASE)
_NUMBERING = ("#", "no", "no.", "nr", "rule", "rule no", "rule #", "")
_NO_TABLE = "it needs a header row, with the facts and then `Result: name`, and a rule under it"


def find_grids(sheets: Sequence[Sheet]) -> tuple[list[Grid], list[Finding]]:
    """The tables of a file, and a note of each sheet that was passed over."""
    budget, found = MAX_CELLS, []
    for sheet in sheets:
        rows = []
        for row in sheet.rows():
            budget -= len(row.cells)
            if any(map(tidy, row.cells)):
                rows.append(row)
            if budget < 0 or len(rows) > MAX_RULES:
                limits = f"{MAX_RULES:,} rows, and a file {MAX_CELLS:,} cells"
                raise InputError(f"a table may have at most {limits}", sheet.file, row.number)
        if (at := _header(rows)) is not None:
            found.append(Grid(sheet, rows[:at], rows[at], rows[at + 1 :]))
    visible = [grid for grid in found if not grid.sheet.hidden]
    kept = [grid for grid in visible if _results(grid.header)] or list(visible)
    while linked := [grid for grid in found if grid not in kept and _is_linked(grid, kept)]:
        kept += linked
    if not kept:
        raise InputError(f"no decision table was found: {_NO_TABLE}", sheets[0].file)
    notes = [
        Finding(
            "sheet_not_read",
            f'the sheet "{grid.sheet.name}" is not read: no header starts with `Result:`',
            grid.place(grid.header, 0).source(),
        )
        for grid in visible
        if grid not in kept
    ]
    return [_arranged(grid) for grid in found if grid in kept], notes


def _is_linked(grid: Grid, others: Sequence[Grid]) -> bool:
    """Whether a sheet that is hidden or unmarked feeds one of the others, or is fed by it."""
    facts, results = _names(grid.header)
    if grid.sheet.hidden:
        facts = set()
    neighbours = (_names(other.header) for other in others)
    return any(results & used or facts & given for used, given in neighbours)


def _names(header: Row) -> tuple[set[str], set[str]]:
    results = _results(header) or {len(header.cells) - 1: tidy(header.cells[-1])}
    facts = {key(tidy(cell)) for at, cell in enumerate(header.cells) if at not in results}
    return facts, set(map(key, results.values()))


def _results(row: Row) -> dict[int, str]:
    texts = ((at, cell) for at, cell in enumerate(row.cells) if isinstance(cell, str))
    matches = {at: _RESULT.match(tidy(text)) for at, text in texts if ":" in text or "：" in text}
    return {at: found[1] or "Result" for at, found in matches.items() if found}


def _header(rows: Sequence[Row]) -> int | None:
    """The first row with a `Result:`, or else the first row of names as wide as the rules."""
    tall = rows[:-1]
    marked = (at for at, row in enumerate(tall) if _results(row) and len(filled(row)) > 1)
    if (at := next(marked, None)) is not None:
        return at
    widths = Counter(len(row.cells) for row in rows if not is_setting(row) and len(filled(row)) > 1)
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    for at, row in enumerate(tall):
        if len(row.cells) >= usual and len(filled(row)) > 1 and not is_setting(row):
            return at
    return None


def _arranged(grid: Grid) -> Grid:
    """The grid with its columns and settings, and with only rules left under its header."""
    header, below = grid.header, grid.rules
    grid.rules, grid.outputs = [], _results(header)
    grid.marked = bool(grid.outputs)
    titles = [key(text) for text in filled(header).values()]
    for row in below:
        texts = list(filled(row).values())
        if states_policy(" ".join(texts)):
            set_policy(grid, grid.place(row, 0), " ".join(texts))
        elif list(map(key, texts)) == titles or (len(texts) == 1 and texts[0].startswith("# ")):
            continue
        elif not grid.rules and not "".join(texts).strip("-–—=:"):
            continue  # A line ruled under the header: as a first rule, it would hide all others.
        elif grid.marked and _results(row) and len(texts) > 1:
            raise grid.place(row, 0).error("a second table starts here: give it a sheet of its own")
        else:
            grid.rules.append(row)
    if not grid.rules:
        raise grid.place(header, 0).error(f"the table has no rule: {_NO_TABLE}")
    _find_columns(grid)
    for row in grid.above:
        read_setting(grid, row)
    return grid


def _find_columns(grid: Grid) -> None:
    last_result = max(grid.outputs, default=len(grid.header.cells))
    for index in range(max(len(row.cells) for row in (grid.header, *grid.rules))):
        top = grid.place(grid.header, index)
        title = unicodedata.normalize("NFC", tidy(top.cell))
        if index in grid.outputs or _NOTE.fullmatch(title):
            continue
        if index > last_result and _REMARKS.fullmatch(title):
            continue
        below = [place for row in grid.rules if (place := grid.place(row, index)).cell is not None]
        counts = [tidy(each.cell).rstrip(".") for each in below]
        numbering = counts == [str(number) for number in range(1, len(grid.rules) + 1)]
        # Beside real names, `U` or `Rule` over 1, 2, 3 is a margin; beside `B`, it is a fact.
        margin = (numbering or not below) and _has_named_facts(grid, beside=index)
        labels = title == "#" and all(re.fullmatch(r"\w+(?:[.-]\w+)*", each) for each in counts)
        corner = margin and not grid.inputs and len(title) <= 2 and policy_named(title)
        if corner or states_policy(title):
            set_policy(grid, top, title)
        elif key(title) == "hit policy" and below:
            set_policy(grid, below[0], counts[0])
        elif key(title) in _NUMBERING and (margin or labels or not (title or below)):
            continue
        elif not title.strip("#"):
            raise below[0].error("its column has no header; head it `Note:` if it is a remark")
        else:
            grid.inputs[index] = title
    if not grid.marked and grid.inputs:
        grid.outputs = dict([grid.inputs.popitem()])
    _check_columns(grid)


def _has_named_facts(grid: Grid, *, beside: int) -> bool:
    results = grid.outputs or [len(grid.header.cells) - 1]
    names = [text for at, text in filled(grid.header).items() if at not in (beside, *results)]
    return any(len(name) > 1 for name in names)


def _check_columns(grid: Grid) -> None:
    if not grid.inputs:
        raise grid.place(grid.header, 0).error(f"the table has no column of facts: {_NO_TABLE}")
    seen = set()
    for index, title in (grid.inputs | grid.outputs).items():
        place = grid.place(grid.header, index)
        if title == "-" or title[0] in "<>≤≥" or not (grid.marked or re.search(r"[^\W\d]", title)):
            raise place.error(f'"{title}" is not the name of a column: {_NO_TABLE}')
        if index in grid.outputs and key(title) in seen:
            raise place.error(f'two results are called "{title}"')
        if index in grid.outputs:
            seen.add(key(title))
