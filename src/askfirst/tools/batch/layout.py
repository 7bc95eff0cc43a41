"""Where results go in an output sheet, whatever its format."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from askfirst.readers.sheets import Broken, Cell, cell_text
from askfirst.tools.batch.cases import Entry
from askfirst.tools.batch.results import Result

Output: TypeAlias = Callable[[Entry, Result | None], object]
"""Takes every entry of the input in turn, with its result if it is a case."""


def added_cells(entry: Entry, result: Result | None, headings: Sequence[str]) -> Sequence[Cell]:
    """What goes beside a row: its results or, beside the header, names that it does not have."""
    if entry.row.number != entry.table.header.number:
        return result.cells if result else ()
    taken = {cell_text(cell).strip().casefold() for cell in entry.row.cells}
    names = []
    for name in headings:
        while name.casefold() in taken:
            name += " (askfirst)"
        taken.add(name.casefold())
        names.append(name)
    return names


def widened(entry: Entry, added: Sequence[Cell]) -> Sequence[Cell]:
    """The row with more cells after the header's last column. Any beyond that move along."""
    cells = [cell.shown if isinstance(cell, Broken) else cell for cell in entry.row.cells]
    if entry.case is None:  # A merged title is written once.
        cells = [None if index in entry.row.copied else cell for index, cell in enumerate(cells)]
    width = entry.table.width
    padding = [None] * (width - len(cells))
    return (*cells[:width], *padding, *added, *cells[width:]) if added else cells
