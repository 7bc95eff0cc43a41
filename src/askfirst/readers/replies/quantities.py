"""The shape of one amount: a number with its currency and unit, or a large unit and a small one."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import lru_cache

from askfirst.forgetting import personal
from askfirst.problem import Number
from askfirst.problem.values import exact
from askfirst.readers.literals import (
    DecimalMark,
    factor,
    in_declared_unit,
    is_known_unit,
    read_number,
    units_named,
)
from askfirst.readers.literals.number_words import SCALES
from askfirst.readers.replies.words import is_too_long

COUNTED_IN = re.compile(r"\b(?:how many|in) ([a-z]+)|\((?:in )?([^()]+)\)")
"""Where a question or a label may name its unit."""

_CURRENCY = re.compile(r"us\$|[$£€¥₹]|(?:gbp|usd|eur|cad|aud|nzd|chf|jpy|inr)(?![a-z])")
_PREFIXED = re.compile(rf"(-?) ?({_CURRENCY.pattern}) ?(.*)")
_NUMBER_ENDS = re.compile(r"(?<=\S)(?= |$)|(?<=\d)(?=[^\d\s.,])|(?<=\dk)(?=[/£€$])")
_ONE_UNIT = re.compile(r"an? (?!quarter|second)([a-z]+)( and a half)?")
_HALF_AFTER = re.compile(r"(.+) ([a-z]+) and a half")
_MARKS = re.compile(r"(\d+) ?' ?(?:(\d\d?(?:\.\d+)?|\d\d? 1/2) ?(?:\"|'')?)?")
_TWO_PARTS = re.compile(r"(?=((?:(?<=\d)| )([a-z]+)\.?(?: ,)?(?: and)?(?: |(?=\d))))")
_SMALLER = {"ft": "inch", "stone": "lb", "lb": "oz", "hour": "minute", "m": "cm", "GBP": "pence"}
"""The unit of a bare second number, as in "11 stone 4"."""


def split_quantity(
    said: str, reserved: frozenset[str] = frozenset(), decimal: DecimalMark | None = None
) -> tuple[Number, str] | None:
    """The longest number that tidy text starts with, and its unit. `reserved` words are units."""
    currency = ""
    if prefixed := _PREFIXED.fullmatch(said):
        currency, said = prefixed[2], prefixed[1] + re.sub(r"(?<=\d) ?m$", " million", prefixed[3])
    if (one := _ONE_UNIT.fullmatch(said)) and is_known_unit(one[1]):
        return (Fraction(3, 2) if one[2] else 1), one[1]
    if (half := _HALF_AFTER.fullmatch(said)) and is_known_unit(half[2]):
        said = f"{half[1]} and a half {half[2]}"
    for end in reversed([match.start() for match in _NUMBER_ENDS.finditer(said)]):
        figure, rest = said[:end], said[end:].strip()
        if not (reserved and reserved & _stems(figure)):
            number = read_number(figure, decimal=decimal)
            if number is not None:
                part = 0 < number < 1 and figure[0].isalpha()
                rest = re.sub("^(?:of )?an? " if part else "^of an? ", "", rest)
                return number, f"{currency} {rest}".strip()
    return None


def sum_of_parts(said: str, unit: str) -> Number | None:
    """An amount given in a large unit and a small one: "2 hours 30 minutes", "11 stone 4"."""
    if is_too_long(said):
        return None
    if marks := _MARKS.fullmatch(said):
        said = f"{marks[1]} ft {marks[2] or 0} in"
    said = re.sub(r"(?<=\d) ?(?:\"|'')$", " in", said)
    for joint in _TWO_PARTS.finditer(said):
        larger = split_quantity(said[: joint.end(2)])
        smaller = split_quantity(said[joint.end(1) :])
        if not (larger and larger[1] and smaller and larger[0].denominator == 1):
            continue
        big = in_declared_unit(1, larger[1], unit)
        words = smaller[1] or _smaller_unit(larger[1], unit, said[joint.end(1) :])
        if words == "m" and factor(larger[1], "hour"):
            words = "minute"
        small = in_declared_unit(1, words, unit) if words else None
        if big and small and min(larger[0], smaller[0]) >= 0 and small * max(smaller[0], 1) < big:
            return exact(larger[0] * big + smaller[0] * small)
    return None


def _smaller_unit(larger: str, unit: str, figure: str) -> str | None:
    if not isinstance(read_number(figure), int) and "." not in figure and " 1/2" not in figure:
        return None
    named = [each.name for each in units_named(larger) if in_declared_unit(1, each.name, unit)]
    smaller = _SMALLER.get(named[0]) if named else None
    # "1 metre 8" could be 1.8 or 1.08.
    return None if smaller in ("cm", "pence") and (read_number(figure) or 0) < 10 else smaller


@personal
@lru_cache(maxsize=256)
def reserved_by(unit: str, context: str = "") -> frozenset[str]:
    """Number words that here name the unit: "2 dozen" is 2 when dozens are what is counted."""
    unit = unit.lower()
    named = " ".join([unit, *("".join(found) for found in COUNTED_IN.findall(context))])
    words = _stems(named)
    reserved = set(SCALES) if words & SCALES.keys() else set()
    if unit.startswith("k"):
        reserved.add("k")
    if words & {"quarter", "cent", "coin"}:
        reserved.add("quarter")
    return frozenset(reserved | (words & {"third", "fourth", "fifth", "eighth", "tenth"}))


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall("[a-z]+", text)}
