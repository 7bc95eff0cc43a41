"""One number, in digits or in words, read exactly."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Literal, TypeAlias

from askfirst.problem import Number
from askfirst.problem.values import MAX_DIGITS, exact
from askfirst.readers.literals.number_words import Word, numbers_at
from askfirst.readers.literals.text import NoFit, quoted, tidy

DecimalMark: TypeAlias = Literal[".", ","]

EITHER_MARK = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,]|[eE][+\d-])")
"""A number such as 1.250, which is a thousand times as much in one country as in the next."""

_TOO_LONG = f"A number may have at most {MAX_DIGITS} digits."
_BOUND = 10**MAX_DIGITS
_NEGATIVE = re.compile(r"- ?|minus |negative ")
_FRACTION = re.compile(r"(?:(\d+)(?: and | |-))?(\d+) ?/ ?(\d+)")
_SCIENTIFIC = re.compile(r"(?:\d+\.?\d*|\.\d+)e[+-]?(\d{1,9})")
_FIGURE_AND_WORDS = re.compile(r"(.*\d)? ?([a-z]+(?:[ -][a-z]+)*)")
_DECIMALS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}(?P<gap>[{gaps}])\d{{3}}(?:(?P=gap)\d{{3}})*{lakhs})"
        rf"(?:[{mark}](?P<places>\d+))?"
    )
    for mark, gaps, lakhs in [(".", ", '_", r"|[1-9]\d?(?:,\d\d)+,\d{3}"), (",", ". '", "")]
}
_SHOWS_MARK: dict[DecimalMark, re.Pattern[str]] = {
    ",": re.compile(r"(?<![\d,])(?:0,\d|\d+,(?:\d\d?|\d{4,})(?![\d,]))|\d\.\d{3},\d"),
    ".": re.compile(r"(?<!\d)(?<!\d\.)(?:0\.\d|\d+\.(?:\d\d?|\d{4,})(?!\.?\d))|\d,\d{3}\.\d"),
}


def decimal_marks(texts: Iterable[str]) -> set[DecimalMark]:
    """The marks that some number in these texts uses for decimals beyond doubt, as 1,5 does."""
    joined = "\n".join(texts)
    return {mark for mark, pattern in _SHOWS_MARK.items() if pattern.search(joined)}


def exactly(number: int | float | Fraction | Decimal) -> Number:
    """A program's number as an exact one. A float stands for its shortest spelling."""
    if isinstance(number, float):
        number = Decimal(float.__repr__(number))
    if isinstance(number, Decimal):
        if not number.is_finite():
            raise NoFit(f"{number} is not a number that can be worked with.")
        if abs(number.adjusted()) > MAX_DIGITS:
            raise NoFit(_TOO_LONG)
    value = number if type(number) is int else Fraction(number)
    if abs(value.numerator) >= _BOUND or value.denominator > _BOUND:
        raise NoFit(_TOO_LONG)
    return exact(value)


def read_number(text: str, *, decimal: DecimalMark | None = None) -> Number | None:
    """The number that the whole text spells, or None; NoFit if it could be either of two.

    Unless `decimal` says otherwise, 1,250 and 1.250 are read as English writes them.
    """
    text = tidy(text)
    if len(text) > MAX_DIGITS and sum(map(str.isdigit, text)) > MAX_DIGITS:
        raise NoFit(_TOO_LONG)
    if len(text) > 4 * MAX_DIGITS:
        return None
    if text.isdecimal():
        return int(text)
    sign = _NEGATIVE.match(text)
    size = _unsigned(text[sign.end() :] if sign else text.removeprefix("+"), decimal)
    return None if size is None else exactly(-size if sign else size)


def _unsigned(text: str, decimal: DecimalMark | None) -> Number | None:
    spelt = _FIGURE_AND_WORDS.fullmatch(text)
    if spelt is None:
        return _digits(text, decimal)
    words: list[Word] = [*re.split("[ -]", spelt[2])]
    if spelt[1]:
        if (figure := _digits(spelt[1], decimal)) is None:
            return None
        words.insert(0, exact(figure))
    return next((value for value, end in numbers_at(words, 0) if end == len(words)), None)


def _digits(text: str, decimal: DecimalMark | None) -> Number | None:
    if fraction := _FRACTION.fullmatch(text):
        whole, top, bottom = (int(part or 0) for part in fraction.groups())
        if bottom == 0 or (fraction[1] and top >= bottom):
            return None
        return whole + Fraction(top, bottom)
    if scientific := _SCIENTIFIC.fullmatch(text):
        return exactly(Decimal(scientific[0]))
    for mark in (decimal,) if decimal else (".", ","):
        if text and (found := _DECIMALS[mark].fullmatch(text)):
            places = found["places"] or ""
            if not decimal and mark == "," and _could_be_thousands(found[1], places):
                raise NoFit(
                    f"The comma in {quoted(text)} could mark thousands or decimals. "
                    "Write it without a comma."
                )
            digits = int(re.sub(r"\D", "", found[1]) + places)
            return Fraction(digits, 10 ** len(places)) if places else digits
    return None


def _could_be_thousands(whole: str, places: str) -> bool:
    return whole.isdecimal() and whole != "0" and len(places) >= 3
