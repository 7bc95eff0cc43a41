"""Calendar operators. Months and years are counted on the calendar, never as so many days.

A month is complete when its day of the month comes round, so someone born on 29 February is a
year older on 1 March. Adding months keeps the day, or takes the last day of a shorter month.
"""

from __future__ import annotations

from bisect import bisect_right
from calendar import monthrange
from collections.abc import Callable, Iterable
from datetime import date, datetime, time, timedelta
from fractions import Fraction

from askfirst.problem.operators.record import Operand, Operator, always, exactly, never
from askfirst.problem.shapes import Shape, Sort
from askfirst.problem.values import Number, Undefined, Value, exact, is_number

NOT_WHOLE = Undefined("a date can move only by a whole number of days, months or years")
NO_SUCH_DATE = Undefined("the date is not on the calendar")
_TYPES: dict[Sort, type] = {"date": date, "number": int, "list": tuple}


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


def _business_days_between(start: date, end: date, holidays: tuple[Value, ...]) -> int:
    """Those after `start`, up to and with `end`; negative if `end` comes first."""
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


def _of_dates(
    function: Callable[..., Value], takes: tuple[Sort, ...], gives: Sort, written: str, *trend: int
) -> Operator:
    """An operator of dates, whole numbers and lists of holidays. Only a number can make it fail."""
    types = [_TYPES[sort] for sort in takes]

    def apply(*args: Value) -> Value:
        if [*map(type, args)] != types:
            if [int if is_number(arg) else type(arg) for arg in args] != types:
                return None
            args = tuple(exact(arg) if is_number(arg) else arg for arg in args)
            if Fraction in map(type, args):
                return NOT_WHOLE if date in types else NO_SUCH_DATE
        try:
            return function(*args)
        except (OverflowError, ValueError):
            return NO_SUCH_DATE

    fails = never if int not in types else _not_whole if date in types else always
    accepts = exactly(*takes)
    return Operator(apply, gives, accepts, fails=fails, whole=always, trend=trend, written=written)


def _not_whole(_: Operand, count: Operand, *__: Operand) -> bool:
    return not (count.whole if isinstance(count, Shape) else type(count) is int)


def _span(function: Callable[..., int], written: str, *more: Sort) -> Operator:
    return _of_dates(function, ("date", "date", *more), "number", written, -1, 1, *[0] * len(more))


def _shift(function: Callable[..., date], written: str, *more: Sort) -> Operator:
    return _of_dates(function, ("date", "number", *more), "date", written, 1, 0, *[0] * len(more))


OPERATORS: dict[str, Operator] = {
    "years_between": _span(years_between, "the whole years from {} to {}"),
    "months_between": _span(months_between, "the whole months from {} to {}"),
    "days_between": _span(lambda start, end: (end - start).days, "the days from {} to {}"),
    "add_days": _shift(lambda start, count: start + timedelta(days=count), "{} plus {} days"),
    "add_months": _shift(add_months, "{} plus {} months"),
    "add_years": _shift(lambda start, count: add_months(start, 12 * count), "{} plus {} years"),
    "business_days_between": _span(
        _business_days_between, "the business days from {} to {}", "list"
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
    "year": _of_dates(lambda day: day.year, ("date",), "number", "the year of {}", 1),
    "month": _of_dates(lambda day: day.month, ("date",), "number", "the month of {}"),
    "day": _of_dates(lambda day: day.day, ("date",), "number", "the day of {}"),
    "weekday": _of_dates(date.isoweekday, ("date",), "number", "the weekday of {}"),
    "date": _of_dates(date, ("number",) * 3, "date", "the date of year {}, month {}, day {}"),
}
