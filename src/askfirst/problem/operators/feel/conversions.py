"""From one kind of value to another: text, numbers, paths, and facts fitted to their types."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from fractions import Fraction

from askfirst.problem.operators.feel import temporal
from askfirst.problem.operators.feel.numbers import to_decimal
from askfirst.problem.operators.feel.signatures import define, kind_of, total
from askfirst.problem.values import MAX_DIGITS, Months, Record, Undefined, Value, exact, is_number

EXAMPLES: dict[str, str] = {
    "boolean": "true or false",
    "number": "a number",
    "string": "text",
    "date": "a date, such as 2030-01-31",
    "time": "a time, such as 09:30:00",
    "datetime": "a date and time, such as 2030-01-31T09:30:00",
    "days": "a duration in days and time, such as P2DT12H",
    "months": "a duration in years and months, such as P1Y6M",
    "duration": "a duration, such as P2DT12H or P1Y6M",
    "list": "a list, such as [1, 2] or red, green",
    "context": 'a structure, such as {"size": 2}',
}
"""How to write a value of each kind."""


@total("string(from: any) -> string")
def to_text(value: Value) -> str | None:
    """A value as FEEL writes it."""
    return value if value is None or isinstance(value, str) else _literal(value)


def _literal(value: Value) -> str:
    if is_number(value):
        return f"{to_decimal(value):f}"
    match value:
        case datetime() if zone := temporal.zone_name(value):
            return f"{value.replace(tzinfo=None).isoformat()}@{zone}"
        case date() | time():
            return value.isoformat().replace("+00:00", "Z")
        case Months(count):
            parts = _units(abs(count) // 12, "Y") + _units(abs(count) % 12, "M")
            return f"{'-' * (count < 0)}P{parts or '0M'}"
        case timedelta():
            minutes, second = divmod(temporal.seconds(abs(value)), 60)
            clock = (
                _units(minutes // 60 % 24, "H") + _units(minutes % 60, "M") + _units(second, "S")
            )
            parts = _units(abs(value).days, "D") + (clock and f"T{clock}")
            return f"{'-' * (value.days < 0)}P{parts or 'T0S'}"
        case tuple():
            return f"[{', '.join(map(_literal, value))}]"
        case Record(items):
            return f"{{{', '.join(f'{key}: {_literal(item)}' for key, item in items)}}}"
    return json.dumps(value, ensure_ascii=False)


def _units(count: Value, letter: str) -> str:
    return f"{_literal(count)}{letter}" if count else ""


@total("number(from: any, grouping separator?: any, decimal separator?: any) -> number")
def _to_number(text: Value, grouping: Value = None, point: Value = None) -> Value:
    if not isinstance(text, str):
        return text if is_number(text) else None
    if grouping not in (None, " ", ",", ".") or point not in (None, ",", "."):
        return None
    if grouping and grouping == point:
        return None
    digits = text.replace(str(grouping or ""), "").replace(str(point or "."), ".")
    plain = len(digits) <= MAX_DIGITS and re.fullmatch(r"-?(\d+|\d*\.\d+)", digits)
    return exact(Fraction(digits)) if plain else None


@total("path(value: any, name: string) -> any", public=False)
def _path(value: Value, name: str) -> Value:
    if isinstance(value, Record):
        return value.get(name)
    if isinstance(value, tuple):
        return tuple(_path(item, name) for item in value)
    part = temporal.PROPERTIES.get(kind_of(value), {}).get(name)
    return part(value) if part else None


@total("instance of(value: any, kind: string) -> boolean", public=False)
def _instance_of(value: Value, kind: str) -> Value:
    return value is not None if kind == "any" else kind_of(value) == kind


_FROM_TEXT: dict[str, Callable[[str], Value]] = {
    "boolean": lambda text: {"true": True, "yes": True, "false": False, "no": False}.get(text),
    "number": _to_number,
    "date": temporal.to_date,
    "time": lambda text: temporal.to_time(re.sub(r"^(?=\d:)", "0", text)),
    "datetime": lambda text: temporal.to_datetime(text.replace(" ", "T", 1)),
    "days": temporal.to_duration,
    "months": temporal.to_duration,
    "duration": temporal.to_duration,
}


@define(
    "parsed(result: any, function: string, a: any, b?: any, c?: any, d?: any) -> any", public=False
)
def _parsed(result: Value, function: str, *given: Value) -> Value:
    """The result of a conversion, which may be null only if what it was given is."""
    needed = given[:1] if function == "number" else given[:3]
    if result is not None or any(each is None for each in needed):
        return result
    return Undefined(f"{function}() cannot read {', '.join(map(_literal, given))}")


define("refuse(reason: string) -> any", public=False)(Undefined)


@define(
    "cast(value: any, kind: string, name: string) -> any",
    public=False,
    fails=lambda _, kind, __: kind != "string",
)
def _cast(value: Value, kind: str, name: str) -> Value:
    """A value as Camunda converts it for a column of this kind."""
    return to_text(value) if kind == "string" else conform(value, kind, name)


# Total, because a value that does not fit its declared type is not one that the fact can have.
@total("conform(value: any, shape: any, name: string) -> any", public=False)
def conform(value: Value, shape: Value, name: str) -> Value:
    """A fact as its type has it. A shape is a kind, a list of one shape, or a Record of shapes."""
    try:
        return _shaped(value, shape, name)
    except ValueError as misfit:
        return Undefined(str(misfit))


def _shaped(value: Value, shape: Value, name: str) -> Value:
    if value is None or shape == "any":
        return value
    if isinstance(shape, tuple):
        if isinstance(value, str):
            value = _typed_list(value, numerals=shape[0] == "any")
        items = value if isinstance(value, tuple) else (value,)
        return tuple(_shaped(item, shape[0], f"each item of {name}") for item in items)
    if isinstance(shape, Record) and isinstance(value, Record):
        return _shaped_record(value, shape, name)
    kind = "context" if isinstance(shape, Record) else shape
    converted = _converted(value, str(kind))
    if kind_of(converted) not in (("days", "months") if kind == "duration" else (kind,)):
        raise ValueError(f"{name} must be {EXAMPLES[str(kind)]}, and {_literal(value)} is not")
    return converted


def _typed_list(text: str, *, numerals: bool) -> Value:
    words = filter(None, (word.strip() for word in text.strip("[]").split(",")))
    numbers = ((word, _to_number(word) if numerals else None) for word in words)
    return tuple(word if number is None else number for word, number in numbers)


def _shaped_record(value: Record, shape: Record, name: str) -> Record:
    given = dict(value.items)
    for key, part in shape.items:
        if key in given:
            given[key] = _shaped(given[key], part, f"{key} in {name}")
    return Record(tuple(given.items()))


def _converted(value: Value, kind: str) -> Value:
    if kind == "datetime" and isinstance(value, date) and not isinstance(value, datetime):
        return temporal.to_datetime(value)
    if not isinstance(value, str) or kind not in _FROM_TEXT:
        return value
    try:
        return _FROM_TEXT[kind](value.strip())
    except (ValueError, ArithmeticError):
        return None
