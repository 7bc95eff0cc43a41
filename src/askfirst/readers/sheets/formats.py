"""What a number format adds to the meaning of a number: a sign of money, a unit, leading zeros."""

from __future__ import annotations

import re
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from askfirst.problem import Number
from askfirst.problem.values import exact
from askfirst.readers.sheets.cells import Formatted, cell_text

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|General|[eE][+-]|.', re.IGNORECASE | re.DOTALL)
_DIGITS = re.compile(r"[0#?.,/@]|general|e[+-]", re.IGNORECASE)
_COMPARES = re.compile(
    r"[<>≤≥]|%\+|\b(?:over|under|above|below|than|least|most|more|less|to)\b", re.I
)
_ROUNDED = re.compile(r"\d[.,]\d{2,5}E\+(?:1[1-9]|[2-9]\d)")
_LOCAL_CURRENCY = frozenset({5, 6, 7, 8, 42, 44})
"""Built-in formats, which show the currency of whoever opens the file."""


class _Format(NamedTuple):
    before: str = ""
    after: str = ""
    percent: bool = False
    width: int = 0


def shown(number: Number, number_format: str, format_id: int) -> Number | Formatted | str:
    """A number with whatever its format says of it. Rounding and scaling say nothing."""
    if word := _word_for(number, number_format):
        return word
    before, after, percent, width = _parsed(number_format)
    digits = cell_text(exact(number * 100) if percent else number)
    padded = digits.zfill(width) if type(number) is int and number >= 0 else digits
    if format_id in _LOCAL_CURRENCY or not (before or after or padded != digits):
        return number
    if number < 0 and before[-1:] in tuple("$€£¥₹"):
        before, padded = f"{before[:-1]}-{before[-1]}", padded[1:]
    return Formatted(number, f"{before}{padded}{after}", number_format)


def shown_day(midnight: datetime, number_format: str) -> date | Formatted:
    """A date, with its time if that is shown. "March 2030" is kept as the first of March."""
    letters = {token for token in _TOKEN.findall(number_format.lower()) if len(token) == 1}
    if midnight.day == 1 and {"m", "y"} <= letters and "d" not in letters:
        return Formatted(midnight.date(), f"{midnight:%Y-%m}", number_format)
    return midnight if "h" in letters else midnight.date()


def has_lost_digits(text: str) -> bool:
    """Whether this is a long number, such as a barcode, as a spreadsheet rounds it in CSV."""
    return bool(_ROUNDED.fullmatch(text))


def _word_for(number: Number, number_format: str) -> str | None:
    """The word that a format such as `"Yes";;"No"` shows in the place of a number."""
    if not number_format.startswith('"') or ";" not in number_format:
        return None
    positive, *others = number_format.split(";")
    zero = others[1] if len(others) > 1 else positive
    section = positive if number > 0 else others[0] if number else zero
    return section[1:-1] if re.fullmatch(r'"[^\W\d]+"', section) else None


@lru_cache(maxsize=1024)
def _parsed(number_format: str) -> _Format:
    """The first section of a format. The others only restyle negative numbers, zero and text."""
    tokens = _TOKEN.findall(number_format)
    tokens = tokens[: tokens.index(";")] if ";" in tokens else tokens
    places = [at for at, token in enumerate(tokens) if _DIGITS.fullmatch(token)]
    if not places:
        return _Format()
    before, after = (
        "".join(map(_literal, part)) for part in (tokens[: places[0]], tokens[places[-1] + 1 :])
    )
    digits = "".join(tokens[places[0] : places[-1] + 1])
    if digits.endswith(","):  # It is shown in thousands, and the letter after it says so.
        after = re.sub(r"^ ?(?:k|m|mn|bn?)\b", "", after, flags=re.IGNORECASE)
    width = len(digits) if set(digits) == {"0"} else 0
    if "%" in tokens:  # Of any words around a percentage, only a comparison changes its meaning.
        before, after = (side if _COMPARES.search(side) else "" for side in (before, after))
        return _Format(before, after.rstrip() or "%", percent=True)
    return _Format(before.lstrip("+ "), after.rstrip(), width=width)


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*":
        return ""
    return token.strip('"').removeprefix("\\")
