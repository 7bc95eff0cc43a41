"""XLSX workbooks, streamed, with each cell's value as it was last saved."""

from __future__ import annotations

import re
import warnings
import zipfile
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime, time
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils import range_boundaries

from askfirst.errors import InputError
from askfirst.problem.values import exact
from askfirst.readers.sheets.cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    Broken,
    Cell,
    Percentage,
    Row,
    Sheet,
    trimmed,
)

MAX_UNPACKED_BYTES = 500_000_000
MAX_TEXT_BYTES = 100_000_000
"""The limit for the parts that are not streamed, of which the table of text is the largest."""
MAX_MERGED_CELLS = 1_000_000
MAX_ROW_BYTES = 10_000_000
"""openpyxl holds a whole row in memory, at some fifty times its size."""

_OLE_SIGNATURE = bytes.fromhex("d0cf11e0a1b11ae1")
_MERGE = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=[\"']([A-Z]+\d+:[A-Z]+\d+)[\"']")
_ROW = re.compile(rb"<(?:\w+:)?row[\s>]")
_BLOCK_BYTES = 2**20
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s/>]")
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
_UNSAVED = Broken("a formula with no saved value (open the workbook, and save it again)")


@contextmanager
def read_workbook(path: Path) -> Iterator[list[Sheet]]:
    """The workbook's worksheets, which can be read until the block ends."""
    with ExitStack() as files:
        unpacked_bytes(path)
        with reporting(path):
            _refuse_long_rows(path)
            values = files.enter_context(_opened(path, saved_values=True))
        grids = [(grid, _Grid(path, grid)) for grid in values.worksheets]
        yield [
            Sheet(
                str(path), grid.title, read.rows, read.length, hidden=grid.sheet_state != "visible"
            )
            for grid, read in grids
        ]


@contextmanager
def _opened(path: Path, *, saved_values: bool) -> Iterator[Any]:
    with path.open("rb") as file:
        book = openpyxl.load_workbook(
            file, read_only=True, data_only=saved_values, keep_links=False
        )
        with closing(book):
            yield book


@contextmanager
def reporting(path: Path) -> Iterator[None]:
    """Turn whatever reading this workbook raises into an InputError that names it."""
    warnings.filterwarnings("ignore", module=r"openpyxl\.")
    try:
        yield
    except InputError:
        raise
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise InputError(f"cannot be read: {error.strerror}", str(path)) from None
    except Exception as error:  # openpyxl lets out whatever a damaged part makes it raise.
        raise InputError("this workbook is damaged, or is not an .xlsx file", str(path)) from error


def unpacked_bytes(path: Path) -> int:
    """A workbook's size without its pictures; InputError if it is locked, or past a limit."""
    with reporting(path), path.open("rb") as file:
        if file.read(len(_OLE_SIGNATURE)) == _OLE_SIGNATURE:
            raise InputError(
                "this workbook is encrypted, or in the old .xls format; "
                "save it as .xlsx without a password",
                str(path),
            )
    with reporting(path), zipfile.ZipFile(path) as package:
        parts = [part for part in package.infolist() if "/media/" not in part.filename]
    held = [part for part in parts if "/worksheets/" not in part.filename]
    for some, limit in ((parts, MAX_UNPACKED_BYTES), (held, MAX_TEXT_BYTES)):
        if sum(part.file_size for part in some) > limit:
            too_large = f"this workbook is too large: it unpacks to over {limit // 10**6} MB"
            raise InputError(too_large, str(path))
    return sum(part.file_size for part in parts)


def filled_cells(path: Path) -> int:
    """About how many cells have anything in them, counted far faster than they can be read."""
    with reporting(path):
        return sum(block.count(b"</c>") for block in _sheet_blocks(path))


def _refuse_long_rows(path: Path) -> None:
    unbroken = 0
    for block in _sheet_blocks(path, over=MAX_ROW_BYTES):
        unbroken = 0 if _ROW.search(block) else unbroken + len(block)
        if unbroken > MAX_ROW_BYTES:
            limit = f"a row of it unpacks to over {MAX_ROW_BYTES // 10**6} MB"
            raise InputError(f"this workbook is too large: {limit}", str(path))


def _sheet_blocks(path: Path, *, over: int = 0) -> Iterator[bytes]:
    """The XML of the worksheets that have over so many bytes, a block at a time."""
    with zipfile.ZipFile(path) as package:
        for part in package.infolist():
            if "/worksheets/" in part.filename and part.file_size > over:
                with package.open(part) as source:
                    yield from iter(partial(source.read, _BLOCK_BYTES), b"")


class _Grid:
    """One worksheet. In streaming, openpyxl reports neither merged cells nor unsaved formulas."""

    def __init__(self, path: Path, grid: Any) -> None:
        self._path = path
        self._grid = grid
        self._claimed_rows: int | None = grid.max_row
        # Some programs save a size that is too small, and others the largest possible.
        grid.reset_dimensions()

    def length(self) -> int | None:
        return self._claimed_rows

    def rows(self) -> Generator[Row, None, None]:
        with reporting(self._path), closing(self._formula_columns()) as formulas:
            merges, has_formulas = self._survey
            firsts: dict[tuple[int, int], Cell] = {}
            origins = {origin for copies in merges.values() for origin in copies.values()}
            saved = self._grid.iter_rows()
            for number in range(1, MAX_ROWS + 2):
                row = next(saved, None)
                if row is None and number not in merges:
                    return
                unsaved = next(formulas, ()) if has_formulas else ()
                cells = [_value(cell, index in unsaved) for index, cell in enumerate(row or ())]
                copies = merges.get(number, {})
                if origins:
                    here = (((number, index), cell) for index, cell in enumerate(cells))
                    firsts.update(pair for pair in here if pair[0] in origins)
                    cells += [None] * (max(copies, default=-1) + 1 - len(cells))
                    for index, origin in copies.items():
                        cells[index] = firsts.get(origin)
                kept = trimmed(cells)
                if len(kept) > MAX_COLUMNS:
                    limit = f"a row may have at most {MAX_COLUMNS:,} columns"
                    raise InputError(limit, str(self._path), number)
                yield Row(number, kept, frozenset(copies))
            raise InputError(f"a sheet may have at most {MAX_ROWS:,} rows", str(self._path))

    def _formula_columns(self) -> Generator[set[int], None, None]:
        with _opened(self._path, saved_values=False) as book:
            grid = book[self._grid.title]
            grid.reset_dimensions()
            for row in grid.iter_rows():
                yield {index for index, cell in enumerate(row) if cell.data_type == "f"}

    @cached_property
    def _survey(self) -> tuple[dict[int, dict[int, tuple[int, int]]], bool]:
        """By row and index, the cell that each merged one repeats; and if any has a formula."""
        ranges: set[bytes] = set()
        has_formulas, text = False, b""
        with self._grid._get_source() as source:
            while block := source.read(_BLOCK_BYTES):
                text = text[-100:] + block
                if b"mergeCell" in text:
                    ranges.update(found[1] for found in _MERGE.finditer(text))
                has_formulas = has_formulas or bool(_FORMULA.search(text))
        merges: dict[int, dict[int, tuple[int, int]]] = {}
        size = 0
        for name in ranges:
            left, top, right, bottom = (edge or 1 for edge in range_boundaries(name.decode()))
            right = min(right, MAX_COLUMNS)
            size += max(right - left + 1, 1) * max(bottom - top + 1, 1)
            if size > MAX_MERGED_CELLS:
                limit = f"a sheet may have at most {MAX_MERGED_CELLS:,} merged cells"
                raise InputError(limit, str(self._path))
            for row in range(top, bottom + 1):
                indexes = range(left if row == top else left - 1, right)
                merges.setdefault(row, {}).update(dict.fromkeys(indexes, (top, left - 1)))
        return merges, has_formulas


def _value(cell: Any, is_formula: bool) -> Cell:
    value: Cell | float = cell.value
    if cell is EMPTY_CELL or value is None:
        # A formula whose saved value is empty text is marked as text.
        return _UNSAVED if is_formula and cell.data_type not in ("s", "str") else None
    if cell.data_type == "e":
        return Broken(f"the error {value}", str(value))
    if isinstance(value, datetime):
        return value.date() if value.time() == time() else value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    # A spreadsheet shows and compares 15 digits, so that 0.1 + 0.2 is 0.3 there too.
    number = value if isinstance(value, int) else exact(Fraction(Decimal(f"{value:.15g}")))
    style = cell.number_format or ""
    return Percentage(number) if "%" in style and "%" in _LITERAL.sub("", style) else number
