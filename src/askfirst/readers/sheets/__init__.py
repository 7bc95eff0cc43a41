"""CSV files and XLSX workbooks as streams of rows.

In: a path. Out: sheets, whose cells are text or exact values. A file that cannot be read is an
InputError that names it, whether that shows on opening it or part of the way through.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from askfirst.errors import InputError
from askfirst.readers.sheets.cells import Broken, Cell, Formatted, Row, Sheet, address, cell_text
from askfirst.readers.sheets.delimited import read_delimited

__all__ = [
    "SUFFIXES",
    "Broken",
    "Cell",
    "Formatted",
    "Row",
    "Sheet",
    "address",
    "cell_text",
    "open_sheets",
]

SUFFIXES = (".csv", ".tsv", ".xlsx")


@contextmanager
def open_sheets(path: str | PathLike[str]) -> Iterator[list[Sheet]]:
    """The sheets of a file, which can be read until the block ends."""
    path = Path(path)
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"a sheet must be saved as one of {', '.join(SUFFIXES)}", str(path))
    if path.suffix.lower() == ".xlsx":
        from askfirst.readers.sheets.workbook import read_workbook

        with read_workbook(path) as sheets:
            yield sheets
    else:
        yield [read_delimited(path)]
