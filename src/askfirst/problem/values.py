"""The values of facts and expressions. Numbers are exact: an int if whole, else a Fraction."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from typing import TypeAlias, TypeGuard

from askfirst.problem.moments import Moment, Temporal, moment_of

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

    def __str__(self) -> str:
        years, months = divmod(abs(self.count), 12)
        parts = f"{years}Y" * bool(years) + f"{months}M" * bool(months or not years)
        return f"{'-' * (self.count < 0)}P{parts}"


@dataclass(frozen=True, slots=True)
class Record:
    """Named values, in order: a structure, or the outputs of a table's row."""

    items: tuple[tuple[str, Value], ...]

    def get(self, name: str) -> Value:
        """The value called `name`, or null."""
        return next((value for key, value in self.items if key == name), None)


@dataclass(frozen=True, slots=True)
class Range:
    """The values between two ends, such as [1..5), or those that pass a comparison, such as < 5."""

    form: str
    """Its two brackets, or the sign of its comparison."""
    start: Value = None
    end: Value = None

    @property
    def start_included(self) -> bool:
        """Whether its start is in it."""
        return self.form in ("[]", "[)", ">=", "=")

    @property
    def end_included(self) -> bool:
        """Whether its end is in it."""
        return self.form in ("[]", "(]", "<=", "=")


@dataclass(frozen=True, slots=True)
class Closure:
    """A function as a value. `operators.feel.loops` makes and calls it."""

    parameters: Record
    """The shape of each, by name."""
    result: Value
    program: Value
    outside: tuple[Value, ...]
    """The values that its body takes from where it was written."""


Number: TypeAlias = int | Fraction
# None is FEEL's null: a value like any other, which only DMN models and tables produce.
Value: TypeAlias = (
    "bool | Number | str | date | datetime | time | timedelta | Months | Moment | Record"
    " | Range | Closure | tuple[Value, ...] | Undefined | None"
)


def is_number(value: object) -> TypeGuard[int | Fraction]:
    """Whether this is an exact number. Booleans are not numbers."""
    return type(value) is int or type(value) is Fraction


def exact(number: Number) -> Number:
    """The normal form of a number."""
    return number.numerator if number.denominator == 1 else number


def identity(value: Value) -> Hashable:
    """A key that is equal for two values only if they are the same.

    Python has True == 1, and noon in London equal to one o'clock in Paris.
    """
    if type(value) in _OWN_KEYS:
        return value
    return (bool, value) if type(value) is bool else _key(value, identity, moment_of)


def likeness(value: Value) -> Hashable:
    """A key that is equal for values that FEEL holds equal, as times in the same second are."""
    if type(value) in _OWN_KEYS:
        return value
    return (bool, value) if type(value) is bool else _key(value, likeness, _second)


_OWN_KEYS = frozenset({int, str, Fraction, date, type(None)})


def _key(
    value: Value, key: Callable[[Value], Hashable], timed: Callable[[Temporal], Hashable]
) -> Hashable:
    if isinstance(value, tuple):
        return (tuple, *map(key, value))
    if isinstance(value, Record):
        return (Record, frozenset((name, key(item)) for name, item in value.items))
    if isinstance(value, Range):
        return (Range, value.form, key(value.start), key(value.end))
    if isinstance(value, Closure):
        return (Closure, value.parameters, value.program, identity(value.outside))
    return timed(value) if isinstance(value, datetime | time | Moment) else value


def _second(value: Temporal) -> Hashable:
    moment = moment_of(value)
    return moment if moment.kind == "days" else (moment.kind, moment.timeline, moment.instant // 1)
