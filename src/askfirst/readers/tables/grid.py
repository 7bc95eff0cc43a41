"""One sheet's table, found but not yet understood."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from askfirst.errors import InputError
from askfirst.problem import Source
from askfirst.readers.feel.decisions import Policy
from askfirst.readers.sheets import Cell, Row, Sheet, address, cell_text

_FULL_WIDTH = {0xFF00 + at: 0x20 + at for at in range(1, 0x5F)}


def tidy(cell: Cell) -> str:
    """A cell's text without stray spaces, and with full-width figures as plain ones."""
    text = cell_text(cell)
    if not text.isascii():
        text = text.replace("\u200b", "").replace("\ufeff", "")
        text = text if any(map(str.isalpha, text)) else text.translate(_FULL_WIDTH)
    return " ".join(text.split())


def key(text: str) -> str:
    """What two spellings of one name or word have in common."""
    return " ".join(text.replace("’", "'").casefold().split())


def filled(row: Row) -> dict[int, str]:
    """The texts of a row, but for those that a merged cell repeats along it."""
    return {
        at: tidy(cell)
        for at, cell in enumerate(row.cells)
        if cell is not None and not (at and at in row.copied and cell == row.cells[at - 1])
    }


@dataclass(frozen=True, slots=True)
class Place:
    """A cell, and where it is."""

    sheet: Sheet
    row: int
    index: int
    cell: Cell

    @property
    def address(self) -> str:
        """Its name, such as B7."""
        return address(self.index, self.row)

    def source(self, text: str | None = None) -> Source:
        """The cell, or a part of it, as the source of something."""
        return Source(
            tidy(self.cell) if text is None else text, file=self.sheet.file, line=self.row
        )

    def error(self, message: str) -> InputError:
        """An error that names the cell."""
        sheet = self.sheet.name and f' of sheet "{self.sheet.name}"'
        return InputError(f"cell {self.address}{sheet}: {message}", self.sheet.file, self.row)


@dataclass(slots=True, eq=False)
class Grid:
    """A table's columns, by their index in each row, with its rules and its settings."""

    sheet: Sheet
    above: list[Row]
    header: Row
    rules: list[Row]
    inputs: dict[int, str] = field(default_factory=dict)
    outputs: dict[int, str] = field(default_factory=dict)
    marked: bool = False
    """Its outputs are marked `Result:`, so it is certainly meant as a table."""
    policy: Policy = "first"
    settings: dict[tuple[str, str], Place] = field(default_factory=dict)
    """By what is set (allowed, default, ask or help) and the key of the column's name."""

    @property
    def title(self) -> str:
        """The sheet's name, or the file's where the sheet was never given one."""
        name = self.sheet.name
        unnamed = not name or name.rstrip(" 0123456789").lower() == "sheet"
        return Path(self.sheet.file).stem if unnamed else name

    def place(self, row: Row, index: int) -> Place:
        """One cell of a row."""
        cell = row.cells[index] if index < len(row.cells) else None
        return Place(self.sheet, row.number, index, cell)
