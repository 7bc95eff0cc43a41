"""The grammar of a number in words: "two hundred and six", "2 and a half million", "two thirds"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from askfirst.problem import Number
from askfirst.problem.values import exact

Word: TypeAlias = str | Number
"""A lower-case word, or the value of a number that was written in digits."""

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""

CARDINALS = (
    {word: value for value, word in enumerate(_SMALL.split())}
    | {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
    | {"nought": 0, "fourty": 40}
)
ORDINALS = {word: place for place, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
_POWERS = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
SCALES = _POWERS | {"dozen": 12, "hundred": 100, "k": 1000, "grand": 1000, "bn": 10**9}
PARTS = {"half": 2, "quarter": 4, "hundredth": 100} | {w: n for w, n in ORDINALS.items() if n > 2}
_PLURAL_PARTS = {f"{word}s": size for word, size in PARTS.items()} | {"halves": 2}
_ONE = ("a", "an")


class Spelt(NamedTuple):
    """A number, and the place of the first word after it."""

    value: Number
    end: int


def numbers_at(words: Sequence[Word], at: int) -> list[Spelt]:
    """Every number that starts at this word, the longest first."""
    found = list(_numbers([*words[at : at + 40], "", "", ""]))
    return [
        Spelt(exact(value), at + end) for value, end in sorted(found, key=lambda each: -each.end)
    ]


def _numbers(words: list[Word]) -> Iterator[Spelt]:
    for whole in _wholes(words, 0):
        yield whole
        last = words[whole.end - 1]
        if last not in SCALES:
            yield from _scaled(words, whole)
            for longer in (_mixed(words, whole), _pointed(words, whole)):
                if longer:
                    yield longer
                    yield from _scaled(words, longer)
        elif last == "hundred" and words[whole.end] in ("k", "grand"):
            yield from _scaled(words, whole)
    if words[0] == "point" and (decimal := _pointed(words, Spelt(0, 0))):
        yield decimal
    if words[0] in _ONE and words[1] in ("dozen", "grand"):
        yield from _scaled(words, Spelt(1, 1))
    if words[0] == "dozen":
        yield Spelt(12, 1)
    if part := _fraction(words, 0):
        yield part
        end = part.end + (words[part.end] == "of")
        yield from _scaled(words, Spelt(part.value, end + (words[end] in _ONE)))


def _scaled(words: list[Word], count: Spelt) -> Iterator[Spelt]:
    word = words[count.end]
    scale = SCALES.get(word.removesuffix("s")) if isinstance(word, str) else None
    if scale:
        yield Spelt(count.value * scale, count.end + 1)
        # After any larger scale, "and a half" could be half of one or half of the scale.
        if scale == 12 and words[count.end + 1 : count.end + 4] == ["and", "a", "half"]:
            yield Spelt(count.value * 12 + 6, count.end + 4)


def _mixed(words: list[Word], whole: Spelt) -> Spelt | None:
    if words[whole.end] != "and" or whole.value.denominator != 1:
        return None
    part = _fraction(words, whole.end + 1)
    if part is None or part.value >= 1:
        return None
    return Spelt(whole.value + part.value, part.end)


def _pointed(words: list[Word], whole: Spelt) -> Spelt | None:
    if words[whole.end] != "point" or whole.value.denominator != 1:
        return None
    end, digits = whole.end + 1, ""
    while (digit := _cardinal(words[end])) is not None and digit < 10:
        end, digits = end + 1, f"{digits}{digit}"
    return Spelt(whole.value + Fraction(f"0.{digits}"), end) if digits else None


def _fraction(words: list[Word], at: int) -> Spelt | None:
    first = words[at]
    if first == "half":
        return Spelt(Fraction(1, 2), at + 1)
    if isinstance(first, Fraction) and first < 1:
        return Spelt(first, at + 1)
    top = Spelt(1, at + 1) if first in _ONE else _below_hundred(words, at)
    if isinstance(first, int):
        top = Spelt(first, at + 1)
    if top is None:
        return None
    bottom = (PARTS if top.value == 1 else _PLURAL_PARTS).get(str(words[top.end]))
    # "3 quarters" and "six quarters" count coins or seasons.
    if not bottom or (bottom == 4 and at == 0 and (top.value > 3 or isinstance(first, int))):
        return None
    return Spelt(Fraction(top.value, bottom), top.end + 1)


def _wholes(words: list[Word], at: int, below: int = 10**15) -> Iterator[Spelt]:
    """Each number here that is made of groups, such as "two million" and "six thousand"."""
    groups = list(_below_thousand(words, at))
    if words[at] in _ONE and at == 0 and words[1] in _POWERS:
        groups = [Spelt(1, 1)]
    else:
        # In "a thousand and two thousand", the two starts a number of its own.
        yield from (g for g in groups if at == 0 or _POWERS.get(str(words[g.end]), 0) < below)
    for group in groups:
        scale = _POWERS.get(str(words[group.end]), below)
        if scale < below and (at == 0 or group.value * scale < below):
            value, end = group.value * scale, group.end + 1
            yield Spelt(value, end)
            for rest in _wholes(words, end + (words[end] == "and"), scale):
                if 0 < rest.value < scale and isinstance(group.value, int):
                    yield Spelt(value + rest.value, rest.end)


def _below_thousand(words: list[Word], at: int) -> Iterator[Spelt]:
    first = words[at]
    count = _below_hundred(words, at)
    if not isinstance(first, str) and at == 0:
        count = Spelt(first, 1)
    if count and (at == 0 or words[count.end] != "hundred"):
        yield count
    if first in _ONE and at == 0:
        count = Spelt(1, 1)
    if count and words[count.end] == "hundred" and count.value < 100:
        value, end = count.value * 100, count.end + 1
        yield Spelt(value, end)
        rest = _below_hundred(words, end + (words[end] == "and"))
        if rest and rest.value and words[rest.end] != "hundred":
            yield Spelt(value + rest.value, rest.end)


def _below_hundred(words: list[Word], at: int) -> Spelt | None:
    value = _cardinal(words[at])
    if value is None:
        return None
    if value >= 20 and (ones := _cardinal(words[at + 1])) and ones < 10:
        return Spelt(value + ones, at + 2)
    return Spelt(value, at + 1)


def _cardinal(word: Word) -> int | None:
    return CARDINALS.get(word) if isinstance(word, str) else None
