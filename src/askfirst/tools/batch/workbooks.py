"""XLSX output: a copy of the input with its formatting or, for a long one, a stream of values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from fractions import Fraction
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from askfirst.errors import InputError
from askfirst.readers.sheets import Cell, Formatted
from askfirst.readers.sheets.cells import MAX_ROWS
from askfirst.readers.sheets.workbook import reporting, unpacked_bytes
from askfirst.tools.batch.cases import Entry, Table
from askfirst.tools.batch.layout import Output, added_cells, widened
from askfirst.tools.batch.results import Result

MAX_FORMATTED_BYTES = 4_000_000
"""A workbook that unpacks to more than this, some 10,000 rows, is not held in memory to copy."""
ANSWER_WIDTH, REASON_WIDTH, VERDICT_WIDTH = 14, 70, 20

_GREEN, _RED, _AMBER = (PatternFill("solid", fgColor=rgb) for rgb in ("D9EAD3", "F4CCCC", "FFF2CC"))
_FILLS = {
    "key right": _GREEN,
    "key right (rounded)": _GREEN,
    "key wrong": _RED,
    "impossible": _RED,
    "fact missing": _AMBER,
}


@contextmanager
def open_workbook(path: Path, source: Path, headings: Sequence[str]) -> Iterator[Output]:
    """An output that is saved when the block ends."""
    is_workbook = source.suffix.lower() == ".xlsx"
    small = is_workbook and unpacked_bytes(source) <= MAX_FORMATTED_BYTES
    output = _Copy(source, headings) if small else _Stream(headings)
    try:
        yield output.write
        output.book.save(path)
    finally:
        if output.book.write_only:
            for sheet in output.book.worksheets:
                if not sheet.closed:
                    sheet.close()


class _Copy:
    """The input itself, with new columns after the last that is used."""

    def __init__(self, source: Path, headings: Sequence[str]) -> None:
        with reporting(source):
            self.book: Any = openpyxl.load_workbook(source, rich_text=True)
        self._headings = headings
        self._first_columns: dict[Table, int] = {}

    def write(self, entry: Entry, result: Result | None) -> None:
        table, number = entry.table, entry.row.number
        sheet = self.book[table.sheet]
        if table not in self._first_columns:
            used = (cell.column for cell in sheet._cells.values() if cell.value is not None)
            merged = (
                area.max_col
                for area in sheet.merged_cells.ranges
                if area.max_row >= table.header.number
            )
            self._first_columns[table] = max((*used, *merged)) + 1
            _set_widths(sheet, self._first_columns[table], self._headings)
        added = added_cells(entry, result, self._headings)
        for column, value in enumerate(added, self._first_columns[table]):
            cell = _put(sheet.cell(number, column), value)
            if result is None:
                cell._style = copy(sheet.cell(number, len(table.header.cells))._style)
            else:
                cell.alignment = Alignment(wrap_text=True, vertical="top")
        if result and result.verdict in _FILLS:
            cell.fill = _FILLS[result.verdict]


class _Stream:
    """A new workbook with the values of the input."""

    def __init__(self, headings: Sequence[str]) -> None:
        self.book: Any = openpyxl.Workbook(write_only=True)
        self._headings = headings
        self._sheets: dict[Table, Any] = {}

    def write(self, entry: Entry, result: Result | None) -> None:
        table = entry.table
        if entry.row.number >= MAX_ROWS:
            raise InputError(f"a worksheet holds {MAX_ROWS:,} rows; write .csv or .jsonl instead")
        if (sheet := self._sheets.get(table)) is None:
            sheet = self._sheets[table] = self.book.create_sheet(table.sheet or "Results")
            _set_widths(sheet, table.width + 1, self._headings)
        added = added_cells(entry, result, self._headings)
        cells = [_put(WriteOnlyCell(sheet), value) for value in widened(entry, added)]
        if added and result is None:
            for cell in cells:
                cell.font = Font(bold=True)
        sheet.append(cells)


def _set_widths(sheet: Any, first: int, headings: Sequence[str]) -> None:
    widths = [max(ANSWER_WIDTH, len(name) + 2) for name in headings[:-2]]
    for column, width in enumerate([*widths, REASON_WIDTH, VERDICT_WIDTH], first):
        sheet.column_dimensions[get_column_letter(column)].width = width


def _put(cell: Any, value: Cell) -> Any:
    """Fill a cell. Text stays text, whatever it starts with."""
    if isinstance(value, Formatted):
        cell.number_format, value = value.number_format, value.value
    if isinstance(value, str):
        storable = (
            value.encode(errors="replace").decode().replace("\uffff", "").replace("\ufffe", "")
        )
        cell.value = ILLEGAL_CHARACTERS_RE.sub("\ufffd", storable)
        cell.data_type = "s"
        if value.startswith(("=", "+", "-", "@")):
            cell.quotePrefix = True
    else:
        cell.value = float(value) if isinstance(value, Fraction) else value
    return cell
