"""Decision tables in CSV files and XLSX workbooks, as people keep them.

A path comes in and a Book goes out, by way of the same DecisionModel as a DMN file. A cell has
the one meaning that its column allows, or else it is an InputError that names the cell.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from askfirst.readers.book import Book
from askfirst.readers.feel.model import compile_model
from askfirst.readers.sheets import open_sheets
from askfirst.readers.tables.layout import find_grids
from askfirst.readers.tables.workbook import read_grids

__all__ = ["read_table"]


def read_table(path: str | Path, *, goal: str | Sequence[str] | None = None) -> Book:
    """Read a file's tables. By default its goals are the results that no other sheet uses."""
    with open_sheets(path) as sheets:
        grids, notes = find_grids(sheets)
    return compile_model(read_grids(grids, notes), goal)
