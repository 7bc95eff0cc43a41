"""Decision tables in CSV files and XLSX workbooks, as people keep them.

A path comes in and a Book goes out, by way of the same DecisionModel as a DMN file. A cell has
the one meaning that its column allows, or else it is an InputError that names the cell.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from askfirst.errors import InputError
from askfirst.language import in_english
from askfirst.readers.book import Book
from askfirst.readers.feel.model import compile_model
from askfirst.readers.sheets import open_sheets
from askfirst.readers.tables.selection import MAX_CELLS, read_tables
from askfirst.readers.tables.workbook import Workbook

__all__ = ["read_table"]

MAX_WORKBOOK_BYTES = 50_000_000
"""Room for as many cells as a table may have."""


@in_english
def read_table(path: str | Path, *, goal: str | Sequence[str] | None = None) -> Book:
    """Read a file's tables. By default its goals are the results that no other sheet uses."""
    if Path(path).suffix.lower() == ".xlsx":
        _refuse_large_workbook(Path(path))
    with open_sheets(path) as sheets:
        tables = read_tables(sheets)
    return compile_model(Workbook(tables).model(), goal)


def _refuse_large_workbook(path: Path) -> None:
    from askfirst.readers.sheets import workbook  # It loads openpyxl.

    if workbook.unpacked_bytes(path) > MAX_WORKBOOK_BYTES:
        limit = f"it unpacks to over {MAX_WORKBOOK_BYTES // 10**6} MB"
    elif workbook.filled_cells(path) > MAX_CELLS:
        limit = f"it has over {MAX_CELLS:,} cells"
    else:
        return
    raise InputError(f"this workbook is too large for a decision table: {limit}", str(path))
