"""The values of facts and expressions. Numbers are exact: an int if whole, else a Fraction."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from typing import TypeAlias, TypeGuard

MAX_DIGITS = 100
"""The longest number that a user may write."""

OTHER = "something else"
"""The choice that stands for every value that a table's cells do not name."""


@dataclass(frozen=True, slots=True)
class Undefined:
    """No value at all, as from dividing by zero. It is an outcome, and never an answer."""

    reason: str = field(compare=False)


@dataclass(frozen=True, slots=True, order=True)
class Months:
    """A duration in calendar months, which no number of days equals."""

    count: int


@dataclass(frozen=True, slots=True)
class Record:
    """Named values, in order: a structure, or the outputs of a table's row."""

    items: tuple[tuple[str, Value], ...]

    def get(self, name: str) -> Value:
        """The value called `name`, or null."""
        return next((value for key, value in self.items if key == name), None)


Number: TypeAlias = int | Fraction
# None is FEEL's null: a value like any other, which only DMN models and tables produce.
Value: TypeAlias = (
    "bool | Number | str | date | datetime | time | timedelta | Months | Record"
    " | tuple[Value, ...] | Undefined | None"
)


def is_number(value: object) -> TypeGuard[int | Fraction]:
    """Whether this is an exact number. Booleans are not numbers."""
    return type(value) is int or type(value) is Fraction


def exact(number: Number) -> Number:
    """The normal form of a number."""
    return number.numerator if number.denominator == 1 else number


def identity(value: Value) -> Hashable:
    """A key that is equal for two values only if they are the same; Python has True == 1."""
    if type(value) is bool:
        return (bool, value)
    if isinstance(value, tuple):
        return (tuple, *map(identity, value))
    if isinstance(value, Record):
        return (Record, frozenset((name, identity(item)) for name, item in value.items))
    return value
