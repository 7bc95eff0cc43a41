"""Values as people read them, and as JSON. Nothing is rounded without saying so."""

from __future__ import annotations

import re
import sys
from datetime import date, time, timedelta
from fractions import Fraction
from typing import Any

from askfirst.problem.values import Months, Number, Record, Undefined, Value, is_number

_MOST_PLACES = 20
_LARGEST_READABLE = 10**6
_CURRENCY_SIGNS = {"dollars": "$", "dollar": "$", "$": "$", "USD": "$", "GBP": "£", "EUR": "€"}
_IRREGULAR_SINGULARS = {
    "children": "child",
    "feet": "foot",
    "geese": "goose",
    "men": "man",
    "mice": "mouse",
    "people": "person",
    "teeth": "tooth",
    "women": "woman",
}
_PLAIN_PLURAL = re.compile(r"[a-z]+(?:[^aeiousv]|[^ihsxzov]e|ge)s")


def show(value: Value) -> str:
    """A value in words or figures, exactly."""
    if value is None:
        return "no value"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if is_number(value):
        return _decimal(value) or str(value)
    if isinstance(value, tuple):
        return ", ".join(map(_nested, value)) or "none"
    if isinstance(value, Record):
        return ", ".join(f"{name} = {_nested(item)}" for name, item in value.items)
    if isinstance(value, Undefined):
        return "undefined"
    return str(to_json(value))


def show_quantity(value: Value, unit: str | None) -> str:
    """A value with its unit; one that has no exact decimal is given roughly, too or instead."""
    if isinstance(value, bool) or not isinstance(value, int | Fraction):
        return show(value)
    unit = unit_shown(unit)
    if _decimal(value) is not None:
        return _with_unit(value, unit)
    if value.denominator > _LARGEST_READABLE and abs(Fraction(value)) * _LARGEST_READABLE > 1:
        return f"about {_with_unit(round(Fraction(value), 6), unit)}"
    rough = _decimal(round(Fraction(value), 4 if -1 < value < 1 else 2))
    return f"{_with_unit(value, unit)} (about {rough})"


def unit_shown(unit: str | None) -> str | None:
    """The unit as people see it. "fraction", a percentage held as 0.2, is for readers alone."""
    return None if unit == "fraction" else unit


def to_json(value: Value) -> Any:
    """A value as JSON data. A number that is not whole becomes the nearest float."""
    if isinstance(value, Fraction):
        return round(value) if value.denominator == 1 or _huge(value) else float(value)
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    if isinstance(value, Record):
        return {name: to_json(item) for name, item in value.items}
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, Months):
        years, months = divmod(abs(value.count), 12)
        return "-" * (value.count < 0) + "P" + (_parts(Y=years, M=months) or "0M")
    if isinstance(value, timedelta):
        return _duration(value)
    return None if isinstance(value, Undefined) else value


def _huge(number: Fraction) -> bool:
    return abs(number) > sys.float_info.max


def _nested(value: Value) -> str:
    return f"({show(value)})" if isinstance(value, tuple | Record) else show(value)


def _decimal(number: Number, *, money: bool = False) -> str | None:
    """The number as an exact decimal, if it has a short one. Only money groups four digits."""
    for places in range(2 if money and number.denominator > 1 else 0, _MOST_PLACES + 1):
        if 10**places % number.denominator == 0:
            digits = abs(number.numerator) * 10**places // number.denominator
            whole, part = divmod(digits, 10**places)
            text = f"{whole:,}" if money or whole >= 10_000 else str(whole)
            return "-" * (number < 0) + text + (f".{part:0{places}}" if places else "")
    return None


def _with_unit(number: Number, unit: str | None) -> str:
    if not unit:
        return show(number)
    if unit in ("%", "percent"):
        return f"{show(number)}%"
    currency, slash, period = unit.partition("/")
    amount = _decimal(abs(Fraction(number)), money=True)
    if currency in _CURRENCY_SIGNS and amount:
        return "-" * (number < 0) + _CURRENCY_SIGNS[currency] + amount + slash + period
    return f"{show(number)} {_singular(unit) if number == 1 else unit}".rstrip()


def _singular(unit: str) -> str:
    """The unit for exactly one, or nothing where its spelling alone does not tell."""
    head, joint, rest = re.split(r"( of | per |/|$)", unit, maxsplit=1)
    before, space, noun = head.rpartition(" ")
    if noun in _IRREGULAR_SINGULARS:
        noun = _IRREGULAR_SINGULARS[noun]
    elif _PLAIN_PLURAL.fullmatch(noun) or noun.endswith("ays"):
        noun = noun[:-1]
    elif noun.endswith(("xes", "ches", "shes", "sses")):
        noun = noun[:-2]
    elif noun.endswith("s") and len(noun) > 3:
        return ""
    return before + space + noun + joint + rest


def _parts(**amounts: Number) -> str:
    return "".join(f"{show(n).replace(',', '')}{letter}" for letter, n in amounts.items() if n)


def _duration(span: timedelta) -> str:
    size = abs(span)
    minutes, seconds = divmod(size.seconds, 60)
    hours, minutes = divmod(minutes, 60)
    clock = _parts(H=hours, M=minutes, S=seconds + Fraction(size.microseconds, 10**6))
    text = _parts(D=size.days) + (clock and f"T{clock}")
    return "-" * (span < timedelta()) + "P" + (text or "T0S")
