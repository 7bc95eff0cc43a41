"""Calendar operators. Months and years are counted on the calendar, never as so many days.

A month is complete when its day of the month comes round, so someone born on 29 February is a
year older on 1 March. Adding months keeps the day, or takes the last day of a shorter month.
"""

from __future__ import annotations

from bisect import bisect_right
from calendar import monthrange
from collections.abc import Callable, Iterable
from datetime import date, datetime, time, timedelta

from askfirst.problem.operators.record import Operand, Operator, alike, always, exactly, never
from askfirst.problem.shapes import Shape, Sort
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


def weekdays_up_to(ordinal: int) -> int:
    """Mondays to Fridays since the calendar began, on a Monday."""
    return 5 * (ordinal // 7) + min(ordinal % 7, 5)


def days_off(holidays: Iterable[Value]) -> list[int]:
    """The ordinals of the holidays that fall on weekdays, in order."""
    return sorted({day.toordinal() for day in holidays if type(day) is date and day.weekday() < 5})


def _business_days_up_to(ordinal: int, off: list[int]) -> int:
    return weekdays_up_to(ordinal) - bisect_right(off, ordinal)


def _business_days_between(start: Value, end: Value, holidays: Value) -> Value:
    """Those after `start`, up to and with `end`; negative if `end` comes first."""
    if type(start) is not date or type(end) is not date or not isinstance(holidays, tuple):
        return None
    off = days_off(holidays)
    return _business_days_up_to(end.toordinal(), off) - _business_days_up_to(start.toordinal(), off)


def _add_business_days(start: date, count: int, holidays: tuple[Value, ...]) -> date:
    """The `count`th business day after `start`, or before it; with 0, `start` itself."""
    off, back = days_off(holidays), count < 0
    place = _business_days_up_to(start.toordinal() - back, off) + count + back
    for ordinal in off:
        place += weekdays_up_to(ordinal) <= place
    weeks, days = divmod(place - 1, 5)
    return date.fromordinal(7 * weeks + days + 1) if count else start


def _of_times(function: Callable[..., Value], written: str, sort: Sort = "any") -> Operator:
    """Reasoning knows no sort for times, so this claims nothing until they are given."""

    def apply(*args: Value) -> Value:
        try:
            return function(*args)
        except (TypeError, AttributeError):
            return None
        except OverflowError:
            return NO_SUCH_DATE

    fails = always if "plus" in written else never
    return Operator(apply, sort, fails=fails, written=written)


def _elapsed(unit: timedelta) -> Callable[..., int]:
    def between(*ends: datetime | time) -> int:
        start, end = (datetime.combine(date.min, e) if isinstance(e, time) else e for e in ends)
        return (end - start) // unit if end >= start else -((start - end) // unit)

    return between


def _later(seconds: int) -> Callable[..., Value]:
    def add(start: datetime, count: Number) -> Value:
        if type(start) is not datetime or not is_number(count):
            return None
        if (count * seconds).denominator != 1:
            return Undefined("a time can move only by whole seconds")
        return start + timedelta(seconds=int(count * seconds))

    return add


def _of_dates(function: Callable[..., Value], written: str, *trend: int) -> Operator:
    def apply(*args: Value) -> Value:
        return function(*args) if all(type(arg) is date for arg in args) else None

    return Operator(
        apply, "number", alike("date"), fails=never, whole=always, trend=trend, written=written
    )


def _shift(function: Callable[..., date], written: str, *more: Sort) -> Operator:
    def apply(start: Value, count: Value, *rest: Value) -> Value:
        if (
            type(start) is not date
            or not is_number(count)
            or any(type(r) is not tuple for r in rest)
        ):
            return None
        if count.denominator != 1:
            return NOT_WHOLE
        try:
            return function(start, count.numerator, *rest)
        except (OverflowError, ValueError):
            return NO_SUCH_DATE

    accepts, trend = exactly("date", "number", *more), (1, 0, *[0] * len(more))
    return Operator(
        apply, "date", accepts, fails=_not_whole, whole=always, trend=trend, written=written
    )


def _not_whole(_: Operand, count: Operand, *__: Operand) -> bool:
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
    "business_days_between": Operator(
        _business_days_between,
        "number",
        exactly("date", "date", "list"),
        fails=never,
        whole=always,
        trend=(-1, 1, 0),
        written="the business days from {} to {}",
    ),
    "add_business_days": _shift(_add_business_days, "{} plus {} business days", "list"),
    "hours_between": _of_times(
        _elapsed(timedelta(hours=1)), "the whole hours from {} to {}", "number"
    ),
    "minutes_between": _of_times(
        _elapsed(timedelta(minutes=1)), "the whole minutes from {} to {}", "number"
    ),
    "add_hours": _of_times(_later(3600), "{} plus {} hours"),
    "add_minutes": _of_times(_later(60), "{} plus {} minutes"),
    "hour": _of_times(lambda moment: moment.hour, "the hour of {}", "number"),
    "minute": _of_times(lambda moment: moment.minute, "the minute of {}", "number"),
    "date_of": _of_times(datetime.date, "the date of {}", "date"),
    "time_of": _of_times(datetime.time, "the time of {}"),
    "datetime": _of_times(datetime.combine, "{} at {}"),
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
