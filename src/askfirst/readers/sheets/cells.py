"""Sheets, rows and cells, whatever file they came from."""

from __future__ import annotations

import re
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

from askfirst.errors import InputError
from askfirst.problem import Number
from askfirst.problem.display import show

MAX_COLUMNS = 2_000
MAX_ROWS = 1_048_576
"""As many as a worksheet has. A CSV file may have any number."""
_SERIALS = range(10_000, 80_000)
"""From 1927 to 2119. A smaller number is more likely a year or a count, and a larger, ddmmyy."""


@dataclass(frozen=True, slots=True)
class Formatted:
    """A value to which its format gives another meaning: £12, 20%, 5 kg, >= 18, 007 or 2030-03."""

    value: Number | date
    text: str
    """What is shown, with every decimal place, a decimal point and no thousands mark."""
    number_format: str

    @property
    def sign(self) -> str:
        """What is shown beside the figures, such as £ or kg."""
        return re.sub(r"[\d\s.,-]+", "", self.text)


@dataclass(frozen=True, slots=True)
class Broken:
    """A cell that has no value to read: an error, or a formula that was never worked out."""

    reason: str
    shown: str = ""
    """What the sheet has in the cell, such as #DIV/0!."""


Cell: TypeAlias = str | bool | Number | Formatted | date | time | timedelta | Broken | None
_Cell = TypeVar("_Cell", bound=Cell)


class Look(NamedTuple):
    """What a cell's style says about its meaning."""

    struck: bool = False
    double_left: bool = False
    double_right: bool = False
    double_top: bool = False
    double_bottom: bool = False
    fill: str = ""
    """Its colour, as rrggbb."""


PLAIN = Look()


@dataclass(frozen=True, slots=True)
class Row:
    """A row without its trailing empty cells. In CSV, its number is the line that it starts on."""

    number: int
    cells: tuple[Cell, ...]
    copied: frozenset[int] = frozenset()
    """The indexes of the cells that repeat the first cell of a merged range."""
    written: int = 0
    """In CSV, how many cells the row had, the empty ones at its end included."""
    looks: Mapping[int, Look] | None = None
    """By index, for the cells that are not PLAIN."""
    hidden: bool = False

    def at(self, index: int | None) -> Cell:
        """One cell, which is empty if the row ends before it."""
        return self.cells[index] if index is not None and index < len(self.cells) else None

    def look(self, index: int) -> Look:
        """The style of one cell."""
        return self.looks.get(index, PLAIN) if self.looks else PLAIN


@dataclass(frozen=True, slots=True)
class Sheet:
    """One grid. Each call of `rows` streams it from the top, empty rows included."""

    file: str
    name: str
    rows: Callable[[], Generator[Row, None, None]]
    length: Callable[[], int | None]
    """About how many rows it has, where that is quick to learn."""
    separator: str | None = None
    hidden: bool = False
    epoch: date = date(1899, 12, 30)
    """The day from which it counts dates."""
    comments: Callable[[], Mapping[tuple[int, int], str]] = dict
    """The text of each comment, by its cell's row number and index."""

    def day(self, serial: object) -> date | None:
        """The date of a serial number, such as 45000, whose cell has lost its date format."""
        digits = str(serial) if isinstance(serial, int | str) else ""
        known = len(digits) == 5 and digits.isdecimal() and int(digits) in _SERIALS
        return self.epoch + timedelta(days=int(digits)) if known else None


def trimmed(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    """The cells up to the last that holds something, with None for each that is blank."""
    kept = [None if isinstance(cell, str) and not cell.strip() else cell for cell in cells]
    while kept and kept[-1] is None:
        kept.pop()
    return tuple(kept)


def within_width(row: Row, path: Path) -> Row:
    """The row, or InputError if it has too many columns."""
    if len(row.cells) > MAX_COLUMNS:
        raise InputError(f"a row may have at most {MAX_COLUMNS:,} columns", str(path), row.number)
    return row


def without_midnight(cell: _Cell) -> _Cell | date:
    """A date and time at midnight as its date. Many programs save every date with a time."""
    return cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell


def since_midnight(clock: time | timedelta) -> timedelta:
    """A length of time, which a spreadsheet cannot tell from a time of day if it is under a day."""
    return datetime.combine(date.min, clock) - datetime.min if isinstance(clock, time) else clock


def cell_text(cell: Cell) -> str:
    """A cell as someone would type it."""
    if cell is None or isinstance(cell, str):
        return cell or ""
    if isinstance(cell, Broken):
        return cell.reason
    if isinstance(cell, Formatted):
        return cell.text
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, date | time | timedelta):
        return str(without_midnight(cell))
    return show(cell).replace(",", "")


def address(index: int, row: int) -> str:
    """A cell's name, such as B7, from its index in the row and the row's number."""
    letters = ""
    while index >= 0:
        index, letter = divmod(index, 26)
        letters, index = chr(ord("A") + letter) + letters, index - 1
    return f"{letters}{row}"
