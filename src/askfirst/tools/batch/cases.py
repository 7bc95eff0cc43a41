"""What is read from a batch file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from askfirst.readers.sheets import Row


@dataclass(slots=True)
class Case:
    """One thing to solve, or the fault that keeps a row from being one."""

    line: int
    id: object = None
    text: str | None = None
    facts: Mapping[str, object] | None = None
    key: object = None
    keyed: bool = False
    """Whether a key was expected, even if there is none."""
    fault: str | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    """A sheet of cases, with what is needed to write it out again."""

    file: str
    header: Row
    sheet: str = ""
    separator: str = ","
    decimal_comma: bool = False

    @property
    def width(self) -> int:
        """How many columns it has, with any that have no name."""
        return max(self.header.written, len(self.header.cells))

    @property
    def place(self) -> str:
        """The file, and the sheet in it."""
        return f"{self.file}[{self.sheet}]" if self.sheet else self.file


@dataclass(slots=True)
class Entry:
    """A row of the input. Titles, the header and empty rows have no case."""

    table: Table
    row: Row
    case: Case | None = None
    share: float | None = None
