"""The numbers of a text, each with the unit that it is written in."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction

from askfirst.problem import Number
from askfirst.readers.literals import FoundNumber, NoFit, factor, find_numbers, units_named

_CURRENCIES = {"dollar": "dollars", "GBP": "GBP", "EUR": "EUR", "USD": "dollars"}
_SIGNS = {"dollars": "$", "pounds": "£", "euros": "€", "cents": "¢", "percent": "%"}
_UNIT_AFTER = re.compile(r"[ -]?(?:more |fewer |less )?([a-z]{2,})\b", re.IGNORECASE)
_NOT_UNITS = ("in", "st", "second", "quarter", "quarters")


@dataclass(frozen=True, slots=True)
class Figure:
    """A number in a text."""

    value: Number
    start: int
    end: int
    unit: str | None
    parts: tuple[Number, ...]
    """The smaller numbers that it is made of: 3 and 4 for "3/4", or 2 for "two dozen"."""


def figures(text: str) -> list[Figure]:
    """Every number; none if one of them is too long to read."""
    try:
        return [_figure(each, text) for each in find_numbers(text)]
    except NoFit:
        return []


def ratio(unit: str, other: str) -> Fraction | None:
    """How many of `other` make one `unit`, if both are units of measure that convert."""
    return factor(unit, other) if units_named(unit) and units_named(other) else None


def is_measure(word: str) -> bool:
    """Whether a word is a unit in which parts make sense, as miles are and dimes are not."""
    return word.lower() not in _NOT_UNITS and any(
        unit.measure != "money" or unit.size == 1 or unit.name in ("cent", "pence")
        for unit in units_named(word)
        if len(word) > 1
    )


def currency(unit: str | None) -> str | None:
    """The name by which a unit is shown with its sign, if it is a whole unit of some money."""
    named = units_named(unit or "")
    return _CURRENCIES.get(named[0].name) if len(named) == 1 else None


def unit_word(unit: str, text: str) -> str | None:
    """A unit that a model gave, if it is a few plain words that the text uses too."""
    folded = text.casefold()
    if _SIGNS.get(unit, "\0") in text:
        return "GBP" if unit == "pounds" else unit
    if unit == "dollars" and not re.search(r"[£€¥₹]|pound|pence|euro|rupee|yen", folded):
        return unit
    if not re.fullmatch(r"[a-z]+(?:[ -][a-z]+){0,2}", unit):
        return None
    said = {each for word in re.findall(r"[a-z]+", folded) for each in units_named(word)}
    is_said = all(
        word[:-2] in folded or not said.isdisjoint(units_named(word)) for word in unit.split()
    )
    return unit if is_said else None


def _figure(found: FoundNumber, text: str) -> Figure:
    after = _UNIT_AFTER.match(text, found.end)
    word = after[1] if after and after[1] not in _NOT_UNITS and units_named(after[1]) else None
    words = text[found.start : found.end]
    parts: list[Number] = []
    if found.form == "fraction":
        whole, part = divmod(Fraction(found.value), 1)
        parts += (whole or part, part, part.numerator, part.denominator, found.value.numerator)
        parts += map(int, re.findall(r"\d+", words))
    for scale, size in (("dozen", 12), ("thousand", 1000), ("million", 10**6)):
        if scale in words.lower():
            parts += (Fraction(found.value, size), size)
    return Figure(found.value, found.start, found.end, found.sign or word, tuple(parts))
