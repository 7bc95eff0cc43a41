"""A program's own values, and JSON text, as exact Values."""

from __future__ import annotations

import json
from collections.abc import Mapping
from datetime import date, time, timedelta
from decimal import Decimal
from fractions import Fraction

from askfirst.problem import Months, Record, Value
from askfirst.readers.literals import NoFit, exactly, quoted

MAX_DEPTH = 20
MAX_ITEMS = 10_000
MAX_CHARACTERS = 10_000


def as_value(raw: object, depth: int = 0) -> Value:
    """The same data with exact numbers, tuples for lists and Records for mappings."""
    if isinstance(raw, str):
        return checked_text(raw)
    if raw is None or isinstance(raw, bool | date | time | timedelta | Months | Record):
        return raw
    if isinstance(raw, int | float | Fraction | Decimal):
        return exactly(raw)
    if not isinstance(raw, Mapping | list | tuple | set | frozenset):
        raise NoFit(f"A value of type {type(raw).__name__} cannot be used.")
    if depth >= MAX_DEPTH or len(raw) > MAX_ITEMS:
        raise NoFit(f"A value may nest {MAX_DEPTH} deep, and hold {MAX_ITEMS:,} items in a list.")
    if isinstance(raw, Mapping):
        items = ((checked_text(str(key)), as_value(item, depth + 1)) for key, item in raw.items())
        return Record(tuple(items))
    return tuple(as_value(item, depth + 1) for item in raw)


def checked_text(text: str) -> str:
    """Text that is short enough to read, and can be stored and shown."""
    if len(text) > MAX_CHARACTERS:
        raise NoFit(f"A value may have at most {MAX_CHARACTERS:,} characters.")
    if not text.isprintable() and any(c == "\0" or "\ud800" <= c <= "\udfff" for c in text):
        raise NoFit("That has bytes in it that are not text.")
    return text


def from_json(text: str) -> Value:
    """A list or a structure that was typed, or put in a cell, as JSON."""
    try:
        data = json.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError):
        raise NoFit(f"{quoted(text)} is not valid JSON.") from None
    return as_value(data)
