"""Calendar operators. Months and years are counted on the calendar, never as so many days.

A month is complete when its day of the month comes round, so someone born on 29 February is a
year older on 1 March. Adding months keeps the day, or takes the last day of a shorter month.
"""

from __future__ import annotations

from calendar import monthrange
from collections.abc import Callable
from datetime import date, timedelta

from askfirst.problem.operators.record import Operand, Operator, alike, always, exactly, never
from askfirst.problem.shapes import Shape
from askfirst.problem.values import Number, Undefined, Value, is_number

NOT_WHOLE = Undefined("a date can move only by a whole number of days, months or years")
NO_SUCH_DATE = Undefined("the date is not on the calendar")


def months_between(start: date, end: date) -> int:
    """Complete months from `start` to `end`; negative if `end` comes first."""
    if end < start:
        return -months_between(end, start)
    return 12 * (end.year - start.year) + end.month - start.month - (end.day < start.day)


def years_between(start: date, end: date) -> int:
    """Complete years from `start` to `end`; negative if `end` comes first."""
    return -years_between(end, start) if end < start else months_between(start, end) // 12


def add_months(start: date, count: int) -> date:
    """The same day `count` months on, or the last day of that month if it is shorter."""
    year, month = divmod(12 * start.year + start.month - 1 + count, 12)
    first = date(year, month + 1, 1)
    return first.replace(day=min(start.day, monthrange(first.year, first.month)[1]))


def _of_dates(function: Callable[..., Value], written: str, *trend: int) -> Operator:
    def apply(*args: Value) -> Value:
        return function(*args) if all(type(arg) is date for arg in args) else None

    return Operator(
        apply, "number", alike("date"), fails=never, whole=always, trend=trend, written=written
    )


def _shift(function: Callable[[date, int], date], written: str) -> Operator:
    def apply(start: Value, count: Value) -> Value:
        if type(start) is not date or not is_number(count):
            return None
        if count.denominator != 1:
            return NOT_WHOLE
        try:
            return function(start, count.numerator)
        except (OverflowError, ValueError):
            return NO_SUCH_DATE

    accepts = exactly("date", "number")
    return Operator(
        apply, "date", accepts, fails=_not_whole, whole=always, trend=(1, 0), written=written
    )


def _not_whole(_: Operand, count: Operand) -> bool:
    return not (count.whole if isinstance(count, Shape) else type(count) is int)


def _date(*parts: Number) -> Value:
    if not all(map(is_number, parts)):
        return None
    if any(part.denominator != 1 for part in parts):
        return NO_SUCH_DATE
    try:
        return date(*(part.numerator for part in parts))
    except (OverflowError, ValueError):
        return NO_SUCH_DATE


OPERATORS: dict[str, Operator] = {
    "years_between": _of_dates(years_between, "the whole years from {} to {}", -1, 1),
    "months_between": _of_dates(months_between, "the whole months from {} to {}", -1, 1),
    "days_between": _of_dates(
        lambda start, end: (end - start).days, "the days from {} to {}", -1, 1
    ),
    "add_days": _shift(lambda start, count: start + timedelta(days=count), "{} plus {} days"),
    "add_months": _shift(add_months, "{} plus {} months"),
    "add_years": _shift(lambda start, count: add_months(start, 12 * count), "{} plus {} years"),
    "year": _of_dates(lambda day: day.year, "the year of {}", 1),
    "month": _of_dates(lambda day: day.month, "the month of {}"),
    "day": _of_dates(lambda day: day.day, "the day of {}"),
    "weekday": _of_dates(date.isoweekday, "the weekday of {}"),
    "date": Operator(
        _date,
        "date",
        alike("number"),
        whole=always,
        written="the date of year {}, month {}, day {}",
    ),
}
