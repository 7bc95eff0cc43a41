"""What is known of a value before it is: its sort, its range, and what may go wrong."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from typing import Literal, NamedTuple, TypeAlias

from askfirst.problem.values import Number, Undefined, Value, is_number

Sort: TypeAlias = Literal["boolean", "number", "date", "text", "list", "any", "none"]
Span: TypeAlias = tuple[Number | None, Number | None]
"""The least and the greatest position; None where there is no bound."""


class Shape(NamedTuple):
    """What some values can be. The sort is "none" if they are all null or undefined.

    `low` and `high` bound a number, a date's ordinal or a list's length.
    """

    sort: Sort
    nullable: bool = False
    risky: bool = False
    """It may be undefined."""
    low: Number | None = None
    high: Number | None = None
    whole: bool = False


BOOLEAN = Shape("boolean")
TEXT = Shape("text")
ANY = Shape("any", nullable=True)
"""Any defined value."""


def position(value: Number | date) -> Number:
    """Where a number or a date lies on its line."""
    return value.toordinal() if isinstance(value, date) else value


def shape_of(value: Value) -> Shape:
    """The shape that has just this value in it."""
    if is_number(value):
        return Shape("number", False, False, value, value, type(value) is int)
    if type(value) is date:
        return Shape("date", False, False, value.toordinal(), value.toordinal(), True)
    if value is None or isinstance(value, Undefined):
        return Shape("none", value is None, value is not None)
    if isinstance(value, tuple):
        return Shape("list", False, False, len(value), len(value))
    return BOOLEAN if type(value) is bool else TEXT if isinstance(value, str) else Shape("any")


def join(shapes: Iterable[Shape]) -> Shape:
    """The shape of a value that is one of several."""
    distinct = set(shapes)
    if len(distinct) == 1:
        return distinct.pop()
    nullable, risky = any(s.nullable for s in distinct), any(s.risky for s in distinct)
    real = [shape for shape in distinct if shape.sort != "none"]
    sorts = {shape.sort for shape in real}
    if len(sorts) != 1:
        return Shape("any" if sorts else "none", nullable, risky)
    lows = [shape.low for shape in real if shape.low is not None]
    highs = [shape.high for shape in real if shape.high is not None]
    low = min(lows) if len(lows) == len(real) else None
    high = max(highs) if len(highs) == len(real) else None
    return Shape(sorts.pop(), nullable, risky, low, high, all(shape.whole for shape in real))
