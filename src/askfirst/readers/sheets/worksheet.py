"""The rows of one worksheet, as it shows them.

openpyxl's streaming rows leave out merged cells, hidden rows, struck-out text and whether a value
came from a formula, so this drives the parser that is behind them.
"""

from __future__ import annotations

import re
from collections.abc import Generator, Iterator
from datetime import datetime, time
from decimal import Decimal
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils import range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from askfirst.errors import InputError
from askfirst.problem.values import exact
from askfirst.readers.sheets.cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    PLAIN,
    Broken,
    Cell,
    Look,
    Row,
    trimmed,
)
from askfirst.readers.sheets.formats import shown, shown_day

MAX_MERGED_CELLS = 1_000_000

_MERGE = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=[\"']([A-Z]+\d+:[A-Z]+\d+)[\"']")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_UNSAVED = Broken("a formula with no saved value (open the workbook, and save it again)")


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        cell["formula"] = element.find(FORMULA_TAG) is not None
        return cell


def _run_text(run: Any) -> str:
    """A raised figure is a footnote's mark or a power, and never one more digit."""
    raised = hasattr(run, "font") and run.font.vertAlign == "superscript"
    return str(run).translate(_RAISED) if raised else str(run)


class Worksheet:
    """`stale` says that the workbook was saved by a program that does not work out formulas."""

    def __init__(self, file: str, grid: Any, *, stale: bool) -> None:
        self._file = file
        self._grid = grid
        self._stale = stale
        self._style = cache(self._read_style)

    def rows(self) -> Generator[Row, None, None]:
        """Each row from the top, in which a merged cell repeats its first."""
        merges = self._merges
        origins = {origin for copies in merges.values() for origin in copies.values()}
        firsts: dict[tuple[int, int], tuple[Cell, bool]] = {}
        for number, saved, hidden in self._saved_rows():
            width = max((cell["column"] for cell in saved), default=0)
            copies = merges.get(number, {})
            cells: list[Cell] = [None] * max(width, max(copies, default=-1) + 1)
            looks = {}
            for cell in saved:
                index = cell["column"] - 1
                cells[index], look = self._read(cell)
                if look != PLAIN:
                    looks[index] = look
                if (number, index) in origins:
                    firsts[number, index] = cells[index], look.struck
            for index, origin in copies.items():
                cells[index], struck = firsts.get(origin, (None, False))
                looks[index] = looks.get(index, PLAIN)._replace(struck=struck)
            yield Row(number, trimmed(cells), frozenset(copies), looks=looks or None, hidden=hidden)

    def _saved_rows(self) -> Iterator[tuple[int, list[Any], bool]]:
        """Each row's number, its cells and whether it is hidden. A file leaves out empty rows."""
        book, done = self._grid.parent, 0
        with self._grid._get_source() as source:
            parser: Any = _Parser(
                source,
                self._grid._shared_strings,
                data_only=True,
                epoch=book.epoch,
                date_formats=book._date_formats,
                timedelta_formats=book._timedelta_formats,
                rich_text=True,
            )
            for number, cells in parser.parse():
                if not done < number <= MAX_ROWS:
                    limit = f"a sheet may have at most {MAX_ROWS:,} rows, in order"
                    raise InputError(limit, self._file)
                yield from ((empty, [], False) for empty in range(done + 1, number))
                hidden = parser.row_dimensions.pop(str(number), {}).get("hidden")
                yield number, cells, hidden in ("1", "true")
                done = number
        while (done := done + 1) in self._merges:
            yield done, [], False

    def _read(self, cell: Any) -> tuple[Cell, Look]:
        value, kind = cell["value"], cell["data_type"]
        look, number_format, format_id = self._style(cell["style_id"] or 0)
        if cell["formula"] and self._never_worked_out(value, kind):
            return _UNSAVED, look
        if isinstance(value, CellRichText):
            runs = [
                (_run_text(run), run.font.strike if hasattr(run, "font") else look.struck)
                for run in value
            ]
            standing = "".join(text for text, struck in runs if not struck)
            if standing.strip():
                return standing, look._replace(struck=False)
            return str(value), look._replace(struck=True)
        if kind == "e" and value:
            return Broken(f"the error {value}", str(value)), look
        if isinstance(value, datetime) and value.time() == time():
            return shown_day(value, number_format), look
        if type(value) is float:
            # A spreadsheet shows and compares 15 digits, so that 0.1 + 0.2 is 0.3 there too.
            value = exact(Fraction(Decimal(f"{value:.15g}")))
        if type(value) in (int, Fraction) and number_format != "General":
            return shown(value, number_format, format_id), look
        return value, look

    def _never_worked_out(self, value: object, kind: str) -> bool:
        if value is None:  # A formula whose saved value is empty text is marked as text.
            return self._stale or kind not in ("s", "str")
        # Such programs save a zero in its place, which a date format turns into midnight.
        return self._stale and kind != "b" and (not value or value in ("0", time()))

    def _read_style(self, style_id: int) -> tuple[Look, str, int]:
        cell: Any = ReadOnlyCell(self._grid, 1, 1, None, style_id=style_id)
        try:
            sides = (getattr(cell.border, side) for side in ("left", "right", "top", "bottom"))
            left, right, top, bottom = (bool(side) and side.style == "double" for side in sides)
            colour = getattr(getattr(cell.fill, "fgColor", None), "rgb", None)
            fill = colour[-6:].lower() if isinstance(colour, str) and cell.fill.fill_type else ""
            look = Look(bool(cell.font.strike), left, right, top, bottom, fill)
            return look, cell.number_format or "General", cell.style_array.numFmtId
        except IndexError:  # Some programs write no styles at all.
            return PLAIN, "General", 0

    @cached_property
    def _merges(self) -> dict[int, dict[int, tuple[int, int]]]:
        """By row and index, the cell that each merged one repeats."""
        ranges: set[bytes] = set()
        text = b""
        with self._grid._get_source() as source:
            for block in iter(partial(source.read, 2**20), b""):
                text = text[-100:] + block
                if b"mergeCell" in text:
                    ranges.update(found[1] for found in _MERGE.finditer(text))
        merges: dict[int, dict[int, tuple[int, int]]] = {}
        size = 0
        for name in ranges:
            left, top, right, bottom = (edge or 1 for edge in range_boundaries(name.decode()))
            right = min(right, MAX_COLUMNS)
            size += max(right - left + 1, 1) * max(bottom - top + 1, 1)
            if size > MAX_MERGED_CELLS:
                limit = f"a sheet may have at most {MAX_MERGED_CELLS:,} merged cells"
                raise InputError(limit, self._file)
            for row in range(top, bottom + 1):
                indexes = range(left if row == top else left - 1, right)
                merges.setdefault(row, {}).update(dict.fromkeys(indexes, (top, left - 1)))
        return merges
