"""XLSX workbooks, streamed, with each cell's value as it was last saved."""

from __future__ import annotations

import re
import warnings
import zipfile
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.comments.comment_sheet import CommentSheet
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils import coordinate_to_tuple
from openpyxl.xml.constants import COMMENTS_NS
from openpyxl.xml.functions import fromstring

from askfirst.errors import InputError
from askfirst.readers.sheets.cells import Row, Sheet, within_width
from askfirst.readers.sheets.worksheet import Worksheet

MAX_UNPACKED_BYTES = 500_000_000
MAX_TEXT_BYTES = 100_000_000
"""The limit for the parts that are not streamed, of which the table of text is the largest."""
MAX_ROW_BYTES = 10_000_000
"""openpyxl holds a whole row in memory, at some fifty times its size."""

_OLE_SIGNATURE = bytes.fromhex("d0cf11e0a1b11ae1")
_RECALCULATE = re.compile(rb"fullCalcOnLoad=[\"'](?:1|true)")
_ROW = re.compile(rb"<(?:\w+:)?row[\s>]")
_BLOCK_BYTES = 2**20


@contextmanager
def read_workbook(path: Path) -> Iterator[list[Sheet]]:
    """The workbook's worksheets, which can be read until the block ends."""
    with ExitStack() as files:
        unpacked_bytes(path)
        with reporting(path):
            _refuse_long_rows(path)
            file = files.enter_context(path.open("rb"))
            book: Any = openpyxl.load_workbook(
                file, read_only=True, data_only=True, keep_links=False, rich_text=True
            )
            files.callback(book.close)
            # openpyxl reports this flag as set wherever it is absent.
            parts = (name for name in book._archive.namelist() if name.endswith("workbook.xml"))
            stale = any(_RECALCULATE.search(book._archive.read(name)) for name in parts)
        yield [_sheet(path, grid, stale) for grid in book.worksheets]


def _sheet(path: Path, grid: Any, stale: bool) -> Sheet:
    return Sheet(
        str(path),
        grid.title,
        partial(_rows, path, Worksheet(str(path), grid, stale=stale)),
        lambda: grid.max_row,
        hidden=grid.sheet_state != "visible",
        epoch=grid.parent.epoch.date(),
        comments=cache(partial(_comments, path, grid)),
    )


def _comments(path: Path, grid: Any) -> dict[tuple[int, int], str]:
    package, comments = grid.parent._archive, {}
    links = get_rels_path(grid._worksheet_path)  # type: ignore[no-untyped-call]
    with reporting(path):
        parts = (
            get_dependents(package, links).find(COMMENTS_NS) if links in package.namelist() else ()
        )
        for part in parts:
            sheet: Any = CommentSheet.from_tree(fromstring(package.read(part.target)))
            for ref, comment in sheet.comments:
                row, column = coordinate_to_tuple(ref.partition(":")[0])
                comments[row, column - 1] = comment.text
    return comments


def _rows(path: Path, worksheet: Worksheet) -> Generator[Row, None, None]:
    with reporting(path):
        yield from (within_width(row, path) for row in worksheet.rows())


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
