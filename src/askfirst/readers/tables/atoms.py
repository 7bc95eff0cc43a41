"""Single values in cells: numbers, dates, times, yes and no, and words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, time
from fractions import Fraction

from askfirst.problem import Value
from askfirst.problem.operators.feel import Kind, kind_of, temporal
from askfirst.problem.values import exact
from askfirst.readers.feel.syntax import Node, literal
from askfirst.readers.literals import (
    EITHER_MARK,
    DecimalMark,
    NoFit,
    day_first,
    decimal_marks,
    is_date,
    read_date,
    read_number,
)
from askfirst.readers.sheets import Broken, Cell, Percentage
from askfirst.readers.tables.grid import Grid, Place, tidy

_TRUTHS = {
    **dict.fromkeys(("yes", "true", "y", "wahr", "vrai", "waar", "verdadero"), True),
    **dict.fromkeys(("no", "false", "n", "falsch", "faux", "onwaar", "falso"), False),
}
_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,7}[!?])")
_QUOTED = re.compile(r"[\"“„](.*)[\"”“]|['‘]([^']*)['’]")
_AMOUNT = re.compile(
    r"(?P<sign>[-+−–]?) ?(?P<before>[$€£¥₹]?) ?(?P<digits>[-−]?[\d.,][\d.,' ]*?(?:[eE][-+]\d+)?)"
    r" ?(?P<after>[$€£¥₹%]?)"
)
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d\S*")
_CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d)?")


@dataclass(slots=True, eq=False)
class Atom:
    """A value as its cell suggests it. The column has the last word, and sets `node.value`."""

    node: Node
    text: str
    place: Place
    sign: str = ""
    """The percent or currency sign that it was written with."""
    ordered: bool = False
    """It is the end of a range or of a comparison."""

    @property
    def kind(self) -> Kind:
        """The kind of its value."""
        return kind_of(self.node.value)


@dataclass(frozen=True, slots=True)
class Notation:
    """How a sheet writes numbers and dates, as far as its own cells show."""

    decimal: DecimalMark | None
    """None where a number such as 1.250 could be read either way."""
    day_first: bool | None

    @classmethod
    def of(cls, grid: Grid) -> Notation:
        """What the unambiguous cells of a table show."""
        tests, results = _texts(grid, grid.inputs), _texts(grid, grid.outputs)
        amounts = [text for text in results if _AMOUNT.fullmatch(text)]
        amounts += [text for text in tests if re.search(r"[<>≤≥%€]|\.\.", text)]
        comma = "," in decimal_marks(amounts)
        point = "." in decimal_marks([*amounts, *filter(_AMOUNT.fullmatch, tests)])
        decimal: DecimalMark | None = "," if comma else "."
        if comma == point and (comma or grid.sheet.separator == ";"):
            decimal = None
        return cls(decimal, day_first(tests | results))

    def atom(self, cell: Cell, place: Place) -> Atom:
        """The value of a whole cell, or of a piece of its text."""
        if isinstance(cell, Broken):
            raise place.error(f"it has no value: {cell.reason}")
        text = tidy(cell)
        if _ERROR.fullmatch(text):
            raise place.error(f"it has no value: the error {text}")
        if isinstance(cell, Percentage):
            return Atom(literal(cell.value), text, place, "%")
        if not isinstance(cell, str):
            midnight = isinstance(cell, datetime) and cell.time() == time()
            return Atom(literal(temporal.to_date(cell) if midnight else cell), text, place)
        try:
            return self._written(unicodedata.normalize("NFC", text), place)
        except NoFit as doubt:
            raise place.error(str(doubt)) from None
        except (ValueError, OverflowError):
            raise place.error(f'"{text}" is not a real date or time') from None

    def _written(self, text: str, place: Place) -> Atom:
        if quoted := _QUOTED.fullmatch(text):
            inner = (quoted[1] or quoted[2] or "").replace('\\"', '"').strip()
            return Atom(literal(inner), inner, place)
        if is_date(text):
            return Atom(literal(read_date(text, day_first=self.day_first)), text, place)
        if (amount := _AMOUNT.fullmatch(text)) and (number := self._number(amount)) is not None:
            return Atom(literal(number), text, place, amount["after"] or amount["before"])
        value: Value = _TRUTHS.get(text.lower(), text)
        if text.lower() == "null":
            value = None
        elif _MOMENT.fullmatch(text):
            value = temporal.to_datetime(text.replace(" ", "T")) or text
        elif _CLOCK.fullmatch(text):
            value = time.fromisoformat(text if text[2] == ":" else f"0{text}")
        return Atom(literal(value), text, place)

    def _number(self, amount: re.Match[str]) -> Value:
        digits = amount["digits"]
        if self.decimal is None and EITHER_MARK.search(digits):
            raise NoFit(
                f'"{digits}" could have a decimal mark or a thousands mark: '
                "leave out the thousands mark, or add a 0 to the decimals"
            )
        number = read_number(amount["sign"] + digits, decimal=self.decimal)
        if number is None:
            number = read_number(amount["sign"] + digits)
        if number is None or amount["after"] != "%":
            return number
        return exact(Fraction(number, 100))


def _texts(grid: Grid, columns: Iterable[int]) -> set[str]:
    cells = {row.cells[at] for at in columns for row in grid.rules if at < len(row.cells)}
    return {tidy(cell) for cell in cells if isinstance(cell, str)}
