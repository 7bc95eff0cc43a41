"""Answer keys as people write them, checked against proven answers.

A key is "wrong" only when nothing that it could mean agrees with the answers, and "right" only when
what it plainly means does. Between the two it is "unclear".
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from typing import Literal, TypeAlias

from askfirst.errors import InputError
from askfirst.language import in_english
from askfirst.problem import Number, Value
from askfirst.problem.display import show, unit_shown
from askfirst.problem.values import identity, is_number
from askfirst.readers.literals import (
    EITHER_MARK,
    NoFit,
    in_declared_unit,
    is_known_unit,
    quoted,
    read_date,
    tidy,
)
from askfirst.readers.replies.data import as_value
from askfirst.readers.replies.quantities import (
    reserved_by,
    split_quantity,
    sum_of_parts,
)
from askfirst.readers.replies.words import is_too_long

KeyVerdict: TypeAlias = Literal["right", "rounded", "wrong", "unclear"]

MAX_PARTS = 6
"""The most values in a key that are tried in every order."""

_BEST_FIRST: tuple[KeyVerdict, ...] = ("right", "rounded", "unclear", "wrong")
_SEPARATOR = re.compile(r" ?; ?|, (?:and )?| and (?!an? |one (?:half|third|quarter))| & ")
_LEAD_IN = re.compile(
    r"^(?:\(?[a-f]\) |[a-z ]+[=:] ?|[\d .+*/x×÷()$-]*= ?|about |approx\w*\.? |[~≈] ?)"
)
_REMAINDER = re.compile(
    r"(\d{1,99}),? ?(?:r|rem|remainder|with (?:a )?remainder(?: of)?)\.? ?(\d{1,99})"
)
_WHOLE_NUMBER = re.compile(r"(?<![\d.,])\d{1,30}(?:,\d{3}){0,9}(?![.,]?\d)")
_DECIMALS = re.compile(
    r"(?:\.(\d+)|,(\d\d?|(?<=\b0,)\d+))(?![\d.,]|e[+\d-]| ?(?:k|thousand|[mb]illion|dozen)\b)"
)
_FLOAT_ERROR = Fraction(1, 10**14)
_PERCENT = ("%", "percent", "per cent")
_CHANGES_MEANING = re.compile(r"\b(?:or|not|to|than|least|most|half|times|and)\b|[^a-z$£€¥₹/ '-]")


@dataclass(frozen=True, slots=True)
class _Amount:
    """One number of a key, with its unit and the decimal places that it was written to."""

    number: Number
    words: str
    places: int


@in_english
def check_key(
    raw: object, answers: Sequence[Value], units: Sequence[str | None], *, text: str = ""
) -> KeyVerdict:
    """How a key stands to the answers to the problem `text`. InputError if it is no key at all."""
    try:
        key = as_value(raw)
    except NoFit as fault:
        raise InputError(f"key: {fault}") from None
    if key is None or key == () or (isinstance(key, str) and not any(map(str.isalnum, key))):
        raise InputError(f"key={quoted(str(raw))} has no answer in it")
    if not answers:
        return "unclear"
    pairs = list(zip(answers, map(unit_shown, units or [None] * len(answers)), strict=True))
    if isinstance(key, str):
        said = tidy(key).rstrip(".!")
        if remainder := _REMAINDER.fullmatch(said):
            return _with_remainder(int(remainder[1]), int(remainder[2]), answers, text)
        if len(pairs) == 1 and (whole := _one(said, *pairs[0])) != "unclear":
            return whole
        return _several(_parts(said, len(pairs)), pairs)
    if isinstance(key, tuple) and not isinstance(answers[0], tuple):
        return _several(key, pairs)
    return _several([key], pairs)


def _parts(said: str, wanted: int) -> list[str]:
    parts = _SEPARATOR.split(said.strip("[]") if said.startswith("[") else said)
    if len(parts) == 1 and wanted > 1:
        parts = re.split(r",|(?<=\d) (?=\$?\d)", said.strip("()"))
    return [part.strip() for part in parts]


def _several(parts: Sequence[Value], pairs: list[tuple[Value, str | None]]) -> KeyVerdict:
    def in_order(order: Sequence[Value]) -> KeyVerdict:
        verdicts = (_one(part, *pair) for part, pair in zip(order, pairs, strict=True))
        return max(verdicts, key=_BEST_FIRST.index)

    if len(parts) != len(pairs):
        # Too few or too many values: that is wrong only if none of them is an answer.
        each = {_one(part, *pair) for part in parts[:MAX_PARTS] for pair in pairs}
        return (
            "wrong"
            if each == {"wrong"} and 1 < len(pairs) <= MAX_PARTS >= len(parts)
            else "unclear"
        )
    verdict = in_order(parts)
    if verdict in ("right", "rounded") or len(parts) == 1:
        return verdict
    if len(parts) > MAX_PARTS:
        return "unclear"
    best = min(map(in_order, permutations(parts)), key=_BEST_FIRST.index)
    # In another order, the values are right only if their own words say which is which.
    named = len({unit for _, unit in pairs}) == len(pairs) and all(
        isinstance(part, str) and _names_one(part, pairs) for part in parts
    )
    return best if named or best == "wrong" else "unclear"


def _names_one(part: str, pairs: list[tuple[Value, str | None]]) -> bool:
    amount = _amount(part)
    if amount is None or not amount.words:
        return False
    return sum(in_declared_unit(1, amount.words, unit or "") is not None for _, unit in pairs) == 1


def has_remainder(key: object) -> bool:
    """Whether a key is written as 7 R2 is."""
    return isinstance(key, str) and bool(_REMAINDER.fullmatch(tidy(key).rstrip(".!")))


def _with_remainder(whole: int, left: int, answers: Sequence[Value], text: str) -> KeyVerdict:
    """7 R2 is the pair 7 and 2, or the result of a division that only the problem can confirm."""
    numbers = [Fraction(answer) for answer in answers if is_number(answer)]
    if len(numbers) != len(answers) or len(numbers) > 2:
        return "unclear"
    if len(numbers) == 2:
        if sorted(numbers) != sorted([whole, left]):
            return "wrong"
        return "right" if numbers[0] == whole else "unclear"
    answer = numbers[0]
    if left == 0:
        return "right" if answer == whole else "wrong"
    stated = {int(number.replace(",", "")) for number in _WHOLE_NUMBER.findall(text)}
    if answer.denominator > 1:
        divisor = left / (answer - whole)
        if divisor.denominator > 1 or divisor <= left:
            return "wrong"
        return "right" if divisor in stated else "unclear"
    if answer not in (whole, whole + 1, left):
        return "wrong"
    divides = any(divisor > left and whole * divisor + left in stated for divisor in stated)
    return "right" if divides and answer == whole else "unclear"


def _one(key: Value, answer: Value, unit: str | None) -> KeyVerdict:
    if is_number(answer):
        return _numeric(key, answer, unit or "")
    if not isinstance(key, str) or isinstance(answer, tuple):
        if type(key) is not type(answer):
            return "unclear"
        if identity(key) == identity(answer):
            return "right"
        return "unclear" if isinstance(answer, tuple) else "wrong"
    if tidy(key) == tidy(show(answer)).rstrip(".!"):
        return "right"
    if isinstance(answer, bool):
        from askfirst.readers.replies.yes_no import read_boolean  # It is slow to load.

        return _one(read_boolean(key), answer, unit)
    try:
        return _one(read_date(key), answer, unit) if not isinstance(answer, str) else "unclear"
    except NoFit:
        return "unclear"


def _numeric(key: Value, answer: Number, unit: str) -> KeyVerdict:
    if is_number(key):
        amount: _Amount | None = _Amount(key, "", _places(key))
    elif isinstance(key, str):
        key = _LEAD_IN.sub("", tidy(key))
        if (total := _total(key, unit)) is not None:
            return "right" if total == answer else "wrong"
        amount = _amount(key, unit)
    else:
        return "unclear"
    if amount is None:
        return "unclear"
    size, plain = _size(amount.words, unit)
    verdict = _compared(amount, answer / size)
    if verdict != "wrong":
        return verdict if plain else "unclear"
    others = [answer * scale for scale in _other_scales(key, amount.words, unit)]
    if _may_convert(amount.words, unit, plain=plain) or any(
        _compared(amount, other) != "wrong" for other in others
    ):
        return "unclear"
    return "wrong"


def _may_convert(words: str, unit: str, *, plain: bool) -> bool:
    """Whether the key could be the same amount in a unit that cannot be compared with ours."""
    if not unit:
        return is_known_unit(words) and words not in (*_PERCENT, "$", "£", "€")
    return not plain and (is_known_unit(words) or is_known_unit(unit))


def _total(said: str, unit: str) -> Number | None:
    try:
        return sum_of_parts(said, unit) if unit else None
    except NoFit:
        return None


def _amount(said: str, unit: str = "") -> _Amount | None:
    try:
        split = None if is_too_long(said) else split_quantity(said, reserved_by(unit))
    except NoFit:
        return None
    if split is None:
        return None
    words = split[1].strip("()") if split[1].startswith("(") else split[1]
    if words not in _PERCENT and not is_known_unit(words) and _CHANGES_MEANING.search(words):
        return None
    decimals = _DECIMALS.search(said) if "/" not in said.removesuffix(words) else None
    return _Amount(split[0], words, len(decimals[1] or decimals[2]) if decimals else 0)


def _size(words: str, unit: str) -> tuple[Fraction, bool]:
    """How many of the answer's units one of the key's is, and whether that is certain."""
    if not words:
        return Fraction(1), True
    if size := in_declared_unit(1, words, unit):
        return Fraction(size), True
    if words in _PERCENT:
        return Fraction(1, 100), not unit
    if not unit:
        return Fraction(1), True
    # "5 red apples", "5 more apples" and "$5 each" all agree with the answer's own unit.
    named = any(in_declared_unit(1, word, unit) == 1 for word in words.split())
    return Fraction(1), named or words in ("more", "fewer", "left", "each", "in all")


def _other_scales(key: Value, words: str, unit: str) -> list[Number]:
    """Factors by which a key that looks wrong may have been meant to differ from the answer."""
    scales: list[Number] = []
    if isinstance(key, str) and EITHER_MARK.search(key):
        scales += [1000, Fraction(1, 1000)]
    if words in _PERCENT and not unit:
        scales.append(1)
    for kin, scale in (("%", 100), ("cent", 100), ("pence", 100), ("minute", 60)):
        if not words and in_declared_unit(1, kin, unit):
            scales += [scale, Fraction(1, scale)]
    return scales


def _compared(amount: _Amount, answer: Number) -> KeyVerdict:
    if amount.number == answer:
        return "right"
    step = Fraction(1, 10**amount.places)
    gap = abs(Fraction(amount.number - answer))
    if amount.places and gap < abs(Fraction(answer)) * _FLOAT_ERROR:
        return "rounded"
    if amount.number % step or gap >= step:
        return "wrong"
    if amount.places and gap <= step / 2:
        return "rounded"
    # Cut short rather than rounded, or rounded to a whole number: perhaps meant, perhaps a slip.
    cut_short = amount.number == math.trunc(answer / step) * step
    return "unclear" if cut_short or not amount.places else "wrong"


def _places(number: Number) -> int:
    return next((n for n in range(25) if (number * 10**n).denominator == 1), 0)
