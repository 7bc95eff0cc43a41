"""One number, in digits or in words, read exactly."""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from typing import Literal, TypeAlias

from askfirst.problem import Number
from askfirst.problem.values import MAX_DIGITS, exact
from askfirst.readers.replies.outcomes import NoFit, quoted

DecimalMark: TypeAlias = Literal[".", ","]

SCALES = {
    "dozen": 12,
    "hundred": 100,
    "k": 1000,
    "grand": 1000,
    "thousand": 1000,
    "million": 10**6,
    "bn": 10**9,
    "billion": 10**9,
}
EITHER_MARK = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,]|[eE][+\d-])")
"""A number such as 1.250, which is a thousand times as much in one country as in the next."""

_PARTS = {
    "half": 2,
    "halve": 2,
    "third": 3,
    "quarter": 4,
    "fourth": 4,
    "fifth": 5,
    "sixth": 6,
    "seventh": 7,
    "eighth": 8,
    "ninth": 9,
    "tenth": 10,
}
_TOO_LONG = f"A number may have at most {MAX_DIGITS} digits."
_BOUND = 10**MAX_DIGITS
_VULGAR = re.compile("[¼-¾⅐-⅞]")
# Not all of NFKC, which would turn 5² into 52.
_COMPATIBLE = re.compile("[¼-¾⅐-⅞\uff01-\uff5e]")
_SIGNS = str.maketrans("−–⁄’‘“”\u00a0\u202f\u2009", "--/''\"\"   ")
_NEGATIVE = re.compile(r"- ?|minus |negative ")
_NOT_CARDINAL = re.compile(r"s$| and$|\bo\b")
_FRACTION = re.compile(r"(?:(\d+)(?: and | |-))?(\d+) ?/ ?(\d+)")
_SCIENTIFIC = re.compile(r"(?:\d+\.?\d*|\.\d+)e[+-]?(\d{1,9})")
_SCALED = re.compile(rf"(.*?[^a-z]) ?({'|'.join(SCALES)})s?")
_DECIMALS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}(?P<gap>[{gaps}])\d{{3}}(?:(?P=gap)\d{{3}})*{lakhs})"
        rf"(?:[{mark}](?P<places>\d+))?"
    )
    for mark, gaps, lakhs in [(".", ", '_", r"|[1-9]\d?(?:,\d\d)+,\d{3}"), (",", ". '", "")]
}


def tidy(text: str) -> str:
    """Lower case with single spaces, and with plain signs, quotes and fractions."""
    if not text.isascii():
        text = _VULGAR.sub(r" \g<0>", text)
        text = _COMPATIBLE.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
        text = unicodedata.normalize("NFC", text.translate(_SIGNS))
    return " ".join(text.lower().split())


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
    if not any(map(str.isdigit, text)):
        return _spelt(text.replace("-", " ")) if text else None
    if scaled := _SCALED.fullmatch(text):
        count = _digits(scaled[1].strip(), decimal)
        return None if count is None else count * SCALES[scaled[2]]
    whole, joined, part = text.partition(" and ")
    if joined and whole.isdecimal() and (rest := _spelt_fraction(part)):
        return int(whole) + rest
    return _digits(text, decimal)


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


def _spelt(text: str) -> Number | None:
    if text in ("half a", "half an"):
        return Fraction(1, 2)
    if (part := _spelt_fraction(text)) is not None:
        return part
    if text == "a dozen and a half":
        return 18
    if (whole := _cardinal(text)) is not None:
        return whole
    if scaled := _SCALED.fullmatch(text):
        return _multiple(scaled[1].strip(), SCALES[scaled[2]])
    first, joined, rest = text.rpartition(" and ")
    if joined and (part := _spelt_fraction(rest)) and (whole := _cardinal(first)) is not None:
        # "A million and a half" adds half a million, not a half.
        return None if first.split()[-1] in SCALES else whole + part
    first, joined, rest = text.partition(" point ")
    if joined and (whole := _cardinal(first)) is not None:
        digits = [str(_cardinal(word)) for word in rest.split()]
        if all(len(digit) == 1 for digit in digits):
            return Fraction(f"{whole}.{''.join(digits)}")
    return None


def _multiple(count: str, scale: int) -> Number | None:
    if any(word in SCALES for word in count.split()):
        return None
    times = 1 if count == "a" else _spelt(count.replace(" of a", ""))
    return None if times is None else times * scale


def _spelt_fraction(text: str) -> Fraction | None:
    count, _, part = text.rpartition(" ")
    bottom = _PARTS.get(part.removesuffix("s"))
    if bottom is None:
        return None
    if not part.endswith("s"):
        return Fraction(1, bottom) if count in ("a", "an", "one") or text == "half" else None
    top = _cardinal(count)
    return Fraction(top, bottom) if top and top < bottom else None


def _cardinal(text: str) -> int | None:
    from text_to_num import text2num

    if not (text.isascii() and text.replace(" ", "").isalpha()) or _NOT_CARDINAL.search(text):
        return None
    if text.startswith(("a hundred", "a thousand", "a million", "a billion")):
        text = "one" + text[1:]
    try:
        return int(text2num(text, "en"))
    except ValueError:
        return None
