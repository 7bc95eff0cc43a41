"""Single values in cells: numbers, dates, times, yes and no, and words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import time, timedelta
from fractions import Fraction

from askfirst.problem import Value
from askfirst.problem.operators.feel import Kind, kind_of, temporal
from askfirst.problem.values import exact, is_number
from askfirst.readers.feel.syntax import Node, literal
from askfirst.readers.literals import (
    EITHER_MARK,
    DecimalMark,
    NoFit,
    day_first,
    decimal_marks,
    factor,
    is_date,
    is_known_unit,
    read_date,
    read_number,
    singular,
    units_named,
)
from askfirst.readers.sheets import Broken, Cell, Formatted
from askfirst.readers.sheets.cells import without_midnight
from askfirst.readers.sheets.formats import has_lost_digits
from askfirst.readers.tables.grid import TRUTHS, Grid, Place, key, tidy
from askfirst.readers.tables.trees import refusal, rewrite

_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,7}[!?])")
_QUOTED = re.compile(r"[\"“„«](.*)[\"”“»]|['‘]([^']*)['’]")
_AMOUNT = re.compile(
    r"(?P<sign>[-+−–]?) ?(?P<before>[$€£¥₹]?) ?(?P<digits>[-−]?[\d.,][\d.,' ]*?(?:[eE][-+]\d+)?)"
    r" ?(?P<after>[$€£¥₹%]?)"
)
_IN_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d\d0(?![\d.%])|€ ?[1-9]\d{0,2}\.\d{3}\b")
"""Nobody pads a decimal as 1.250 without showing so elsewhere."""
_PLURAL = re.compile(r"\d\+? ([A-Za-z]{3,}s)\b")
_COUNTS_NOTHING = re.compile(
    r"(?:dozen|hundred|thousand|lakh|crore|\w+illion)s?|\w+wards|less|plus|minus|tops|thereabouts"
)
_RATIO = re.compile(r"\b(?:ratio|mix|scale|dilution|odds)\b")
_SCALES = {"k": 3, "thousand": 3, "m": 6, "million": 6, "bn": 9, "billion": 9}
"""Powers of ten."""
_HALF_DAY = re.compile(r"(1[0-2]|0?[1-9])(?:[:.]([0-5]\d))? ?([ap])\.?m\.?", re.IGNORECASE)
_SPAN = re.compile(r"(\d{1,6}):([0-5]\d)(?::([0-5]\d))?")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d\S*")
_CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d)?")
_CODES = (
    "AED ARS BDT BGN BHD BRL CLP CNY COP CZK DKK EGP GHS HKD HUF IDR ILS ISK JOD KES KRW KWD LKR "
    "MAD MXN MYR NGN NOK NPR OMR PEN PHP PKR PLN QAR RMB RON RSD RUB SAR SEK SGD THB TRY TWD TZS "
    "UAH UGX VND XAF XOF ZAR"
)
_SIGNS = "₠-₫₭-₸₺-₿฿৳៛֏"
_BEFORE = rf"[A-Z]{{1,3}}\$|[{_SIGNS}]|R|Rs\.?|RM|Rp\.?|[Kk]r\.?|S?Fr\.|[KTU][Ss]h"
_OTHER_MONEY = re.compile(
    rf"{_BEFORE}|Fr|zł|Kč|Ft|lei|лв\.?|руб\.?|грн\.?|円|元|원|TL|{_CODES.replace(' ', '|')}"
)
_QUANTITY = re.compile(
    rf"(?P<code>(?:[A-Z]{{3}}|{_BEFORE}) ?)?"
    r"(?P<amount>[-+−–]?[$€£¥₹]? ?[-−]?[\d.,' ]*\d)"
    r"(?P<scale>[kK]\b| (?:thousand|million|billion)\b|bn\b)?"
    rf"(?P<unit> ?/? ?(?:[°¢{_SIGNS}]|[^\W\d])[\w°/ .]*)?"
)


def is_money(unit: str) -> bool:
    """Whether a unit is a currency, as against a coin or a measure."""
    measures = [named.measure for named in units_named(unit) if named.size == 1]
    return measures == ["money"] or bool(_OTHER_MONEY.fullmatch(unit))


@dataclass(slots=True, eq=False)
class Atom:
    """A value as its cell suggests it. The column has the last word, and sets `node.value`."""

    node: Node
    text: str
    place: Place
    sign: str = ""
    """The unit that it was written with: a percent or currency sign, or a word."""
    worded: bool = False
    """It is a number with letters, such as 5 kg or 10k, which may also be just a name."""
    loose: bool = False
    """It is the end of a range in everyday words."""
    ordered: bool = False
    """It is the end of a range or of a comparison, or a time to take the min or max of."""
    quoted: bool = False
    relation: str = "="
    """How a test compares with it."""
    lower: Atom | None = None
    """The other end, if it is the upper end of a range."""
    scale: int = 1
    """What its figures were multiplied by: 1000 for 10k."""

    @property
    def kind(self) -> Kind:
        """The kind of its value."""
        return kind_of(self.node.value)

    def refuse(self, fault: str) -> None:
        """Make it a refusal for the cases that reach it."""
        rewrite(self.node, refusal(f"“{self.text}” in {self.place.name} {fault}"))


@dataclass(frozen=True, slots=True)
class Notation:
    """How a sheet writes numbers and dates, as far as its own cells show."""

    decimal: DecimalMark | None
    """None where a number such as 1.250 could be read either way."""
    day_first: bool | None
    title: str = ""
    """The name of the column that is being read."""
    counted: frozenset[str] = frozenset()
    """What its cells count, in the singular: night, if one of them is "2 nights"."""

    def down(self, grid: Grid, index: int) -> Notation:
        """The notation of one column, whose own dates count before those of the others."""
        texts = _texts(grid, [index])
        own = day_first(texts)
        plurals = (found[1] for text in texts if (found := _PLURAL.search(text)))
        counted = frozenset(singular(key(word)) for word in plurals)
        title = key(grid.columns[index])
        return Notation(self.decimal, self.day_first if own is None else own, title, counted)

    @classmethod
    def of(cls, grid: Grid) -> Notation:
        """What the unambiguous cells of a table show."""
        tests, results = _texts(grid, grid.inputs), _texts(grid, grid.outputs)
        amounts = [text for text in results if _AMOUNT.fullmatch(text)]
        if grid.sheet.separator != ",":
            amounts += [text for text in results if _QUANTITY.fullmatch(text[:60])]
        if grid.sheet.separator == ";":
            amounts += [text for text in tests if re.search(r"\d ?[-–+a-z]|[a-z] \d", text)]
        amounts += [text for text in tests if re.search(r"[<>≤≥%€]|\.\.", text)]
        comma = "," in decimal_marks(amounts)
        point = "." in decimal_marks([*amounts, *filter(_AMOUNT.fullmatch, tests)])
        decimal: DecimalMark | None = "," if comma else "."
        grouped = any(map(_IN_THOUSANDS.search, tests | results))
        if comma == point and (comma or grouped or grid.sheet.separator == ";"):
            decimal = None
        return cls(decimal, day_first(tests | results))

    def atom(self, cell: Cell, place: Place) -> Atom:
        """The value of a whole cell, or of a piece of its text."""
        if isinstance(cell, Broken):
            raise place.error(f"it has no value: {cell.reason}")
        text = tidy(cell)
        if _ERROR.fullmatch(text):
            raise place.error(f"it has no value: the error {text}")
        if isinstance(place.cell, Formatted) and self.decimal != ".":
            return replace(self, decimal=".").atom(cell, place)
        if not isinstance(cell, str | Formatted):
            return Atom(literal(without_midnight(cell)), text, place)
        try:
            return self._written(unicodedata.normalize("NFC", text), place)
        except NoFit as doubt:
            raise place.error(str(doubt)) from None
        except (ValueError, OverflowError):
            raise place.error(f'"{text}" is not a real date or time') from None

    def _written(self, text: str, place: Place) -> Atom:
        if quoted := _QUOTED.fullmatch(text):
            inner = (quoted[1] or quoted[2] or "").replace('\\"', '"').strip()
            return Atom(literal(inner), inner, place, quoted=True)
        if has_lost_digits(text):
            raise NoFit(
                f'"{text}" is a long number that a spreadsheet has rounded: write it in full'
            )
        if re.fullmatch(r"\d[\d.,]*[.,]\d\d-", text):  # As accounting programs write a debit.
            return self._written(f"-{text[:-1]}", place)
        if is_date(text):
            return Atom(literal(read_date(text, day_first=self.day_first)), text, place)
        if (amount := _AMOUNT.fullmatch(text)) and (number := self._number(amount)) is not None:
            return Atom(literal(number), text, place, amount["after"] or amount["before"])
        if quantity := self._quantity(text, place):
            return quantity
        value: Value = TRUTHS.get(text.lower(), text)
        if text.lower() == "null":
            value = None
        elif _RATIO.search(self.title) and _CLOCK.fullmatch(text):
            value = text
        elif _MOMENT.fullmatch(text):
            value = temporal.to_datetime(text.replace(" ", "T")) or text
        elif clock := _HALF_DAY.fullmatch(text):
            value = time(int(clock[1]) % 12 + 12 * (clock[3] in "pP"), int(clock[2] or 0))
        elif (span := _SPAN.fullmatch(text)) and int(span[1]) > 23:
            value = timedelta(hours=int(span[1]), minutes=int(span[2]), seconds=int(span[3] or 0))
        elif _CLOCK.fullmatch(text):
            value = time.fromisoformat(text if text[2] == ":" else f"0{text}")
        return Atom(literal(value), text, place)

    def _quantity(self, text: str, place: Place) -> Atom | None:
        """A number with a unit or a multiple in letters: 5 kg, EUR 20, £10k, 3 children."""
        found = _QUANTITY.fullmatch(text) if len(text) < 60 else None
        amount = found and _AMOUNT.fullmatch(found["amount"])
        if not found or not amount or _HALF_DAY.fullmatch(text):
            return None
        scale, words = (found["scale"] or "").strip().lower(), (found["unit"] or "").strip()
        if amount["before"] and words in ("m", "M"):
            scale, words = "m", ""
        unit = " ".join(filter(None, (amount["before"], (found["code"] or "").strip(), words)))
        counted = (
            unit.isalpha()
            and len(unit) > 3
            and not _COUNTS_NOTHING.fullmatch(key(unit))
            and (unit[-1] == "s" or singular(key(unit)) in self.title or key(unit) in self.counted)
        )
        known = not unit or is_known_unit(unit) or counted or is_money(unit)
        # R1 is a name, and R 1 is a rand.
        if not known or text.endswith("1st") or (unit == "R" and not re.search("[ .,]", text)):
            return None
        number = self._number(amount)
        if not is_number(number):
            return None
        if factor(unit, "%") == 1:
            return Atom(literal(exact(Fraction(number, 100))), text, place, "%")
        times = 10 ** _SCALES.get(scale, 0)
        return Atom(literal(exact(number * times)), text, place, unit, worded=True, scale=times)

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
