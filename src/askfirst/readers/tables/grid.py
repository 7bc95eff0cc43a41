"""One sheet's table, found but not yet understood."""

from __future__ import annotations

import html
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from askfirst.errors import InputError
from askfirst.problem import Source
from askfirst.readers.feel.decisions import Policy
from askfirst.readers.sheets import Cell, Row, Sheet, address, cell_text

DASHES = ("", "-", "–", "—", "−", "--")
ANYTHING = (*DASHES, "---", "*", "any", "(any)", "anything", "any value")
TRUTHS = {
    **dict.fromkeys(("yes", "true", "y", "wahr", "vrai", "waar", "verdadero"), True),
    **dict.fromkeys(("no", "false", "n", "falsch", "faux", "onwaar", "falso"), False),
}

_ENTITY = re.compile(r"&(?:[lg][te]|ne|amp|quot|nbsp|pound|euro|[nm]dash|#\d{2,5});")
_RIVALS_KEPT = 4
_NAME = re.compile(r"(?:# ?|[%$€£] )?[^\W\d][^<>≤≥=\"]*")
_FULL_WIDTH = {0xFF00 + at: 0x20 + at for at in range(1, 0x5F)}


def tidy(cell: Cell) -> str:
    """A cell's text without stray spaces, and with full-width figures as plain ones."""
    text = cell_text(cell)
    if "&" in text:  # A table that was copied from a web page.
        text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
    if not text.isascii():
        text = text.replace("\u200b", "").replace("\ufeff", "")
        text = text if any(map(str.isalpha, text)) else text.translate(_FULL_WIDTH)
    return " ".join(text.split())


def key(text: str) -> str:
    """What two spellings of one name or word have in common."""
    return " ".join(text.replace("’", "'").casefold().split())


def said(cell: Cell) -> str:
    """The key of a cell's text, or "" if the cell matches anything."""
    text = key(tidy(cell))
    return "" if text in ANYTHING else text


def is_name(text: str) -> bool:
    """Whether a text could be the name of a column, rather than a test or a value."""
    return bool(_NAME.fullmatch(text)) and key(text) not in (*ANYTHING, *TRUTHS)


def filled(row: Row) -> dict[int, str]:
    """The texts of a row, but for those that a merged cell repeats along it."""
    return {
        at: tidy(cell)
        for at, cell in enumerate(row.cells)
        if cell is not None and not (at and at in row.copied and cell == row.cells[at - 1])
    }


def texts_of(row: Row) -> list[str]:
    """Those texts, without their indexes."""
    return list(filled(row).values())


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

    @property
    def name(self) -> str:
        """What messages call it."""
        return f"cell {self.address}" + (self.sheet.name and f' of sheet "{self.sheet.name}"')

    def source(self, text: str | None = None) -> Source:
        """The cell, or a part of it, as the source of something."""
        return Source(
            tidy(self.cell) if text is None else text, file=self.sheet.file, line=self.row
        )

    def error(self, message: str) -> InputError:
        """An error that names the cell."""
        return InputError(f"{self.name}: {message}", self.sheet.file, self.row)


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
    """Something shows which columns are results, so it is certainly meant as a table."""
    bordered: bool = False
    """It is drawn as the DMN standard draws one, with a double line before its results."""
    policy: Policy = "first"
    policy_stated: bool = False
    settings: dict[tuple[str, str], Place] = field(default_factory=dict)
    """By what is set (allowed, default, ask, help, label, type or unit) and the column's key."""
    name: str = ""
    """Its own title, where it shares its sheet with other tables."""
    roles: dict[int, str] = field(default_factory=dict)
    """What a row of Condition and Action says that each column is: fact, result or remark."""
    margin: int | None = None
    """The column of the rules' numbers or names."""
    gaps: frozenset[int] = frozenset()
    """The numbers of the rows that follow an empty one."""
    origins: dict[tuple[int, int], tuple[int, int]] = field(default_factory=dict)
    """In a table that was turned to have a rule a row: where each cell is in the sheet."""
    rule_names: dict[int, str] = field(default_factory=dict)
    written: dict[int, Row] = field(default_factory=dict)
    """The rules as they stand in the sheet, where `rules` has their shorthand spelt out."""
    doubts: dict[int, str] = field(default_factory=dict)
    """Why a rule's result cannot be given, by the rule's number."""

    _said: Callable[[Cell], str] = field(default_factory=lambda: lru_cache(None, typed=True)(said))

    @property
    def columns(self) -> dict[int, str]:
        """The headings of its facts, and then of its results."""
        return self.inputs | self.outputs

    @property
    def title(self) -> str:
        """The sheet's name, or the file's where the sheet was never given one."""
        name = self.name or self.sheet.name
        unnamed = not name or name.rstrip(" 0123456789").lower() == "sheet"
        return Path(self.sheet.file).stem if unnamed else name

    def place(self, row: Row, index: int) -> Place:
        """One cell of a row."""
        number, at = self.origins.get((row.number, index), (row.number, index))
        return Place(self.sheet, number, at, row.at(index))

    def error(self, index: int, message: str) -> InputError:
        """An error that names a cell of the header."""
        return self.place(self.header, index).error(message)

    def rule_name(self, row: Row) -> str:
        """What explanations call a rule."""
        return self.rule_names.get(row.number) or f"row {row.number}"

    def texts(self, index: int) -> dict[Cell, str]:
        """The text of each distinct cell in a column."""
        return {cell: tidy(cell) for cell in {row.at(index): None for row in self.rules}}

    def setting(self, what: str, title: str) -> Place | None:
        """The cell that sets something for a column."""
        return self.settings.get((what, key(title)))

    def stated(self, what: str, title: str) -> str:
        """The text of that cell, if there is one."""
        place = self.setting(what, title)
        return tidy(place.cell) if place else ""

    def rewrite(self, index: int, cells: Mapping[int, Cell]) -> None:
        """Put other cells in a column, by the numbers of their rules."""
        for at, row in enumerate(self.rules if cells else ()):
            if row.number in cells:
                self.written.setdefault(row.number, row)
                padded = [*row.cells, *[None] * (index + 1 - len(row.cells))]
                padded[index] = cells[row.number]
                self.rules[at] = replace(row, cells=tuple(padded))

    def respell(self, index: int, spellings: Mapping[Cell, Cell]) -> None:
        """Replace each of these cells wherever it is in a column."""
        rows = (row for row in self.rules if row.at(index) in spellings) if spellings else ()
        self.rewrite(index, {row.number: spellings[row.at(index)] for row in rows})

    def context(self, row: Row, *beside: int) -> tuple[str, ...]:
        """A rule's tests in the other columns, with "" for each that matches anything."""
        return tuple([self._said(row.at(at)) for at in self.inputs if at not in beside])

    def groups(self, *beside: int) -> list[list[int]]:
        """The positions of the rules, in groups whose tests in the other columns are the same."""
        groups: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for at, row in enumerate(self.rules):
            groups[self.context(row, *beside)].append(at)
        return list(groups.values())

    def rivals(self, index: int) -> dict[str, set[str]]:
        """For each cell of a column, some that it would hide from view if it matched anything."""
        rivals: dict[str, set[str]] = defaultdict(set)
        later: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for row in reversed(self.rules) if self.policy == "first" else ():
            text, context = key(tidy(row.at(index))), self.context(row, index)
            rivals[text] |= later[context if any(context) else ()] - {text}
            for group in (later[context], later[()]):
                if len(group) < _RIVALS_KEPT:
                    group.add("" if text in ANYTHING else text)
        return rivals
