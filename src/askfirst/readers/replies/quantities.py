"""A number with the words around it, turned exactly into a fact's own unit."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from askfirst.problem import Number, Variable
from askfirst.problem.values import exact, is_number
from askfirst.readers.literals import (
    EITHER_MARK,
    NoFit,
    in_declared_unit,
    is_known_unit,
    parse_unit,
    quoted,
    read_number,
    singular,
)
from askfirst.readers.literals.number_words import SCALES

MAX_WORDS = 30
MAX_AMOUNT_CHARACTERS = 250
"""A reply or a key that is longer than either of these is not searched for an amount."""

_CURRENCY = re.compile(r"us\$|[$£€¥₹]|(?:gbp|usd|eur|cad|aud|nzd|chf|jpy|inr)(?![a-z])")
_MONEY = re.compile(
    r"[$£€¥₹]|\b(?:gbp|usd|eur|cad|aud|nzd|chf|jpy|inr|dollar|pound|euro|cent|pence)s?\b"
)
_PREFIXED = re.compile(rf"(-?) ?({_CURRENCY.pattern}) ?(.*)")
_NUMBER_ENDS = re.compile(r"(?<=\S)(?= |$)|(?<=\d)(?=[^\d\s.,])|(?<=\dk)(?=/)")
_SECOND_PART = re.compile(r"(.*\d ?[a-z]+)\.?,? ?(?:and )?(\d[\d. /]*[a-z]+)")
_FEET_AND_INCHES = re.compile(r"(\d+) ?(?:'|ft|foot|feet) ?(\d\d?(?:\.\d+)?) ?(?:\"|'')?")
_RATE = re.compile(
    r"\b(?:per|each|every) [a-z]+|\b(?:an? (?:hour|day|week|month|year))\b"
    r"|\b(?:hourly|daily|weekly|fortnightly|monthly|quarterly|yearly|annual(?:ly)?)\b"
)
_EACH = re.compile(r" ?\b(?:each|apiece)$")
_WHOLE = re.compile(r"\b(?:total|in all|altogether|together|combined)\b")
_COUNTED_IN = re.compile(r"\b(?:how many|in) ([a-z]+)|\(([^()]+)\)")
_ONE_UNIT = re.compile(r"(?:an?|one|(\d+)) (?!quarter|second)([a-z]+)( and a half)?")
_YEARS_OLD = re.compile(r"(?<=[a-z]) old$")
_ALIKE_PERIODS = ({"second", "minute", "hour"}, {"day"}, {"week", "fortnight"})
_JOINING = frozenset({"and", "or", "&", "plus"})
_NOTHING = ("none", "nothing", "nil", "none at all", "not any")


def is_too_long(said: str) -> bool:
    """Whether the text is past the limits for one amount."""
    return len(said) > MAX_AMOUNT_CHARACTERS or said.count(" ") >= MAX_WORDS


def read_quantity(variable: Variable, said: str, question: str) -> Number | None:
    """The amount that tidy text gives, or None if it is not one amount and nothing else."""
    if said in _NOTHING:
        return 0
    if is_too_long(said):
        return None
    context = f"{variable.label.lower().replace('_', ' ')} {question}"
    if (one := _ONE_UNIT.fullmatch(said)) and is_known_unit(one[2]):
        said = f"{one[1] or 1}{' 1/2' if one[3] else ''} {one[2]}"
    _refuse_doubtful_point(variable, said)
    if variable.unit and (total := sum_of_parts(said, variable.unit)) is not None:
        return total
    split = split_quantity(said, reserved_by(variable.unit or "", context))
    if split is None:
        return None
    number, words = split
    if not words:
        if variable.unit == "fraction" and not -1 <= number <= 1:
            raise NoFit(f"{quoted(said)} could be a percentage or a multiple. Write it with %.")
        return number
    amount = _converted(variable, number, words, context)
    if amount is None and is_known_unit(words):
        wanted = f"in {variable.unit}" if variable.unit else "as a plain number"
        raise NoFit(f"{quoted(said)} cannot be converted exactly. Give it {wanted}.")
    return amount


def split_quantity(said: str, reserved: frozenset[str] = frozenset()) -> tuple[Number, str] | None:
    """The longest number that tidy text starts with, and its unit. `reserved` words are units."""
    currency = ""
    if prefixed := _PREFIXED.fullmatch(said):
        currency, said = prefixed[2], prefixed[1] + prefixed[3]
    if said.startswith("no ") and said[3:].isalpha():
        return 0, said[3:]
    for end in reversed([match.start() for match in _NUMBER_ENDS.finditer(said)]):
        figure, rest = said[:end], said[end:].strip()
        if not (reserved and reserved & _stems(figure)):
            number = read_number(figure)
            if number is not None:
                part = 0 < number < 1 and figure[0].isalpha()
                rest = re.sub("^(?:of )?an? " if part else "^of an? ", "", rest)
                return number, f"{currency} {rest}".strip()
    return None


def sum_of_parts(said: str, unit: str) -> Number | None:
    """An amount given in a large unit and a small one, such as 2 hours 30 minutes."""
    if is_too_long(said):
        return None
    if height := _FEET_AND_INCHES.fullmatch(said):
        said = f"{height[1]} ft {height[2]} in"
    both = _SECOND_PART.fullmatch(said)
    larger, smaller = map(split_quantity, both.groups()) if both else (None, None)
    if not (larger and larger[1] and smaller and smaller[1]):
        return None
    big, small = in_declared_unit(1, larger[1], unit), in_declared_unit(1, smaller[1], unit)
    if not (big and small and larger[0] >= 0 and small * max(smaller[0], 1) < big):
        return None
    return exact(larger[0] * big + smaller[0] * small)


def _refuse_doubtful_point(variable: Variable, said: str) -> None:
    """Nobody counts 12.000 people or pays €1.250 and means a decimal point by it."""
    found = EITHER_MARK.search(said)
    if not found or "." not in found[0]:
        return
    money = _MONEY.findall(f"{said} {(variable.unit or '').lower()}")
    euros = any(word.startswith(("eur", "€")) for word in money)
    if euros or (found[0].endswith("0") and (money or variable.type != "number")):
        raise NoFit(
            f"The point in {quoted(said)} could mark thousands or decimals. "
            f"Write {found[0].replace('.', '')} or {found[0]}0."
        )


@lru_cache(maxsize=256)
def reserved_by(unit: str, context: str = "") -> frozenset[str]:
    """Number words that here name the unit: "2 dozen" is 2 when dozens are what is counted."""
    unit = unit.lower()
    named = " ".join([unit, *("".join(found) for found in _COUNTED_IN.findall(context))])
    words = _stems(named)
    reserved = set(SCALES) if words & SCALES.keys() else set()
    if unit.startswith("k"):
        reserved.add("k")
    if words & {"quarter", "cent", "coin"}:
        reserved.add("quarter")
    return frozenset(reserved | (words & {"third", "fourth", "fifth", "eighth", "tenth"}))


def _converted(variable: Variable, number: Number, words: str, context: str) -> Number | None:
    if _EACH.search(words) and re.search(r"\b(?:each|per|every|one)\b", context):
        words = _EACH.sub("", words)
        if not words:
            return number
    size = _size(variable, _YEARS_OLD.sub("", words), context)
    return None if size is None else exact(number * size)


@lru_cache(maxsize=256)
def _size(variable: Variable, words: str, context: str) -> Number | None:
    """How many of the fact's units there are in one of what the words name."""
    if words in ("%", "percent", "per cent") and _is_share(variable):
        return Fraction(1, 100)
    for unit in _units(variable, words, context):
        if (size := in_declared_unit(1, words, unit)) is not None and _scales(words, unit):
            return size
    return 1 if _echoes(variable, words, context) else None


def _scales(words: str, unit: str) -> bool:
    """Whether a rate carries over to the other period: few are paid 24 hours a day."""
    periods = {name for each in (words, unit) for name, n in parse_unit(each).terms if n < 0}
    return sum(bool(periods & alike) for alike in _ALIKE_PERIODS) < 2


def _is_share(variable: Variable) -> bool:
    bounded = is_number(variable.max) and 0 < variable.max <= 1
    return variable.unit == "fraction" or (variable.unit is None and bounded)


def _units(variable: Variable, words: str, context: str) -> Iterator[str]:
    """The fact's unit, and then that unit with the rate that its label or question gives."""
    unit = variable.unit or _implied_unit(variable, words, context)
    yield unit
    rates = set(_RATE.findall(context))
    if "/" not in unit and not _RATE.search(unit) and not _WHOLE.search(context):
        rated = [f"{unit} {rate}" for rate in rates]
        if rated and all(in_declared_unit(1, other, rated[0]) == 1 for other in rated):
            yield rated[0]


def _implied_unit(variable: Variable, words: str, context: str) -> str:
    """The unit of a fact that declares none, as far as its label and question show it."""
    for found in _COUNTED_IN.findall(context):
        if is_known_unit(named := "".join(found)):
            return named
    if re.search(r"%|\bper ?cent", context):
        return "%"
    if re.search(r"\bage\b|\bhow old\b", context):
        return "years"
    if money := _MONEY.search(context):
        return money[0]
    offered = _MONEY.match(words)
    countable = variable.type == "list" or "how many" in context
    if offered and not countable and not offered[0].startswith(("cent", "pence", "pound")):
        return offered[0]
    return ""


def _echoes(variable: Variable, words: str, context: str) -> bool:
    """Whether the words only repeat what is being counted, as in "5 red apples"."""
    counted = re.search(
        r"\b(?:how many|number of) (.*?)(?: (?:do|does|did|is|are|was|were|has|have|had)\b|\?|$)",
        context,
    )
    names = [variable.unit or "", counted[1] if counted else ""]
    if variable.type == "list":
        names.append(variable.label.lower())
    return not (variable.unit and is_known_unit(words)) and any(
        _is_short_for(words.split(), name.split()) for name in names
    )


def _is_short_for(said: list[str], name: list[str]) -> bool:
    """As "boxes" is for "boxes of eggs", and "hens" is not for "hens and cows" or "hen houses"."""
    start, rest = name[: len(said)], name[len(said) :]
    if not said or list(map(singular, start)) != list(map(singular, said)):
        return False
    if not rest:
        return True
    if singular(start[-1]) != start[-1]:
        return rest[0] not in _JOINING
    return said == start and _JOINING.isdisjoint(rest)


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall("[a-z]+", text)}
