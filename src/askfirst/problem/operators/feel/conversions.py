"""From one kind of value to another: text, numbers, paths, and facts fitted to their types."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from fractions import Fraction

from askfirst.problem.moments import Temporal, moment_of, native
from askfirst.problem.operators.feel import ranges, temporal, types
from askfirst.problem.operators.feel.numbers import to_decimal
from askfirst.problem.operators.feel.signatures import (
    define,
    internal,
    kind_of,
    total,
)
from askfirst.problem.values import (
    MAX_DIGITS,
    Closure,
    Months,
    Range,
    Record,
    Undefined,
    Value,
    exact,
    is_number,
)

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
    "range": "a range, such as [1..10]",
    "function": "a function",
}
"""How to write a value of each kind."""
_ITEM = re.compile(r"""(?:"[^"]*"|'[^']*')(?= *(?:[,\n]|$))|(?P<bare>[^,\s][^,\n]*)""")
_UNCLEAR_ITEM = re.compile(r"""[][{};]|^["'“‘]|\b(and|or) |^(none|nothing)\.?$""", re.IGNORECASE)
_UNCLEAR_COMMA = re.compile(r"\d,\d{3}\b|^(?=.*\d,\d)(?=.*, )")
"""A comma that may be inside a number: 1,500, or `1,5, 2`."""


@total("string(from: any) -> string")
def to_text(value: Value) -> str | None:
    """A value as FEEL writes it."""
    return value if value is None or isinstance(value, str) else _literal(value)


def _literal(value: Value) -> str:
    if is_number(value):
        return f"{to_decimal(value):f}"
    if isinstance(value, Temporal | Months):
        return str(value if isinstance(value, Months) else moment_of(value))
    match value:
        case Range(form, start, end) if form[0] in "[(":
            return f"{form[0]}{_literal(start)}..{_literal(end)}{form[1]}"
        case Range(form, start, end):
            return f"{form} {_literal(end if start is None else start)}"
        case Closure(parameters):
            return f"function({', '.join(name for name, _ in parameters.items)})"
        case tuple():
            return f"[{', '.join(map(_literal, value))}]"
        case Record(items):
            return f"{{{', '.join(f'{key}: {_literal(item)}' for key, item in items)}}}"
    return json.dumps(value, ensure_ascii=False)


@total("number(from: any, grouping separator?: any, decimal separator?: any) -> number")
def _to_number(text: Value, grouping: Value = None, point: Value = None) -> Value:
    if not isinstance(text, str):
        return text if is_number(text) and grouping is point is None else None
    if grouping not in (None, " ", ",", ".") or point not in (None, ",", "."):
        return None
    if grouping and grouping == point:
        return None
    digits = text.replace(str(grouping or ""), "").replace(str(point or "."), ".")
    plain = len(digits) <= MAX_DIGITS and re.fullmatch(r"-?(\d+|\d*\.\d+)", digits)
    return exact(Fraction(digits)) if plain else None


PROPERTIES = temporal.PROPERTIES | {"range": ranges.PROPERTIES}
"""What a path such as `.year` gives for each kind."""


@internal("path(value: any, name: string) -> any")
def _path(value: Value, name: str) -> Value:
    if isinstance(value, Record):
        return value.get(name)
    if isinstance(value, tuple):
        return tuple(_path(item, name) for item in value)
    part = PROPERTIES.get(kind_of(value), {}).get(name)
    return part(value) if part else None


_FROM_TEXT: dict[str, Callable[[str], Value]] = {
    "boolean": lambda text: {"true": True, "yes": True, "false": False, "no": False}.get(text),
    "number": _to_number,
    "date": temporal.to_date,
    "time": lambda text: temporal.to_time(re.sub(r"^(?=\d:)", "0", text)),
    "datetime": lambda text: temporal.to_datetime(text.replace(" ", "T", 1)),
    "days": temporal.to_duration,
    "months": temporal.to_duration,
    "duration": temporal.to_duration,
    "range": ranges.to_range,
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
@internal("conform(value: any, shape: any, name: string) -> any")
def conform(value: Value, shape: Value, name: str, *, strict: bool = False) -> Value:
    """A fact as its type has it. If `strict`, as when it is given, it must have one reading."""
    try:
        return _shaped(value, shape, name, strict)
    except ValueError as misfit:
        return Undefined(str(misfit))


def _shaped(value: Value, shape: Value, name: str, strict: bool) -> Value:
    shape = types.unfolded(shape)
    if value is None or shape in ("any", "null"):
        return value
    if isinstance(shape, tuple) and len(shape) > 1:
        shape = shape[0]
    if isinstance(shape, tuple) and (isinstance(value, tuple) or not types.nests_endlessly(shape)):
        if isinstance(value, str):
            value = _typed_list(value, shape[0], strict)
        items = value if isinstance(value, tuple) else (value,)
        return tuple(_shaped(item, shape[0], f"each item of {name}", strict) for item in items)
    if isinstance(shape, Record) and isinstance(value, Record):
        given, declared = dict(value.items), dict(shape.items)
        if strict and declared.keys() - given and (unknown := given.keys() - declared):
            raise ValueError(f"{name} has no field `{min(unknown)}`: it has {', '.join(declared)}")
        for key, part in shape.items:
            given[key] = _shaped(given.get(key), part, f"{key} in {name}", strict)
        return Record(tuple(given.items()))
    kind = shape if isinstance(shape, str) else kind_of(shape)
    converted = _converted(value, kind)
    if kind_of(converted) not in (("days", "months") if kind == "duration" else (kind,)):
        raise ValueError(f"{name} must be {EXAMPLES[kind]}, and {_literal(value)} is not")
    return converted


def _typed_list(text: str, item: Value, strict: bool) -> Value:
    """The items between commas or on lines of their own. Quotes keep an item as it is."""
    inside = text.strip()
    inside = inside[1:-1] if inside[:1] + inside[-1:] == "[]" else inside
    found = list(_ITEM.finditer(inside))
    bare = [each["bare"].strip() for each in found if each["bare"]]
    if strict and (
        any(map(_UNCLEAR_ITEM.search, bare))
        or (item in ("number", "any") and _UNCLEAR_COMMA.search(_ITEM.sub(r"\g<bare>", inside)))
    ):
        example = "[1500, 2.5]" if item == "number" else '["red", "black and white"]'
        raise ValueError(f"its items are not clear: write a list such as {example}, or [] for none")

    def read(each: re.Match[str]) -> Value:
        word = each[0].strip()
        number = _to_number(word) if item == "any" else None
        return word[1:-1] if not each["bare"] else word if number is None else number

    return tuple(map(read, found))


def _converted(value: Value, kind: str) -> Value:
    if (kind, kind_of(value)) == ("datetime", "date"):
        return temporal.to_datetime(value)
    if isinstance(value, Temporal):
        return native(moment_of(value))
    if not isinstance(value, str) or kind not in _FROM_TEXT:
        return value
    try:
        return _FROM_TEXT[kind](value.strip())
    except (ValueError, ArithmeticError):
        return None
