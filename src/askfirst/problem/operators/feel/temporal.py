"""FEEL's dates, times and durations, and the arithmetic that mixes them with numbers."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta, timezone
from fractions import Fraction
from typing import Any

from askfirst.problem.operators import CORE
from askfirst.problem.operators.feel.signatures import Kind, define, kind_of, total
from askfirst.problem.operators.record import Infix, Operand
from askfirst.problem.shapes import Shape
from askfirst.problem.values import Months, Number, Undefined, Value, exact, is_number

_DAY = r"\d{4}-\d\d-\d\d"
_CLOCK = r"\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:\d\d)?"
_DAYS = re.compile(r"(-?)P(?=.)(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+\.?\d*)S)?)?")
_MONTHS = re.compile(r"(-?)P(?=.)(?:(\d+)Y)?(?:(\d+)M)?")
_MICROSECOND = timedelta(microseconds=1)
_ANY_DAY = date(2000, 1, 2)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_MIXED_ZONES = Undefined("a time with a time zone cannot be compared with a time without one")


def seconds(span: timedelta) -> Number:
    """The exact length of a duration."""
    return exact(Fraction(span // _MICROSECOND, 10**6))


def _span(length: Number) -> timedelta:
    return round(length * 10**6) * _MICROSECOND


def _moment(value: date) -> datetime:
    return value if isinstance(value, datetime) else datetime.combine(value, time())


@total("date and time(from: any) -> datetime")
def to_datetime(value: Value) -> datetime | None:
    """A date and time from its text, or a date's midnight."""
    if isinstance(value, date):
        return _moment(value)
    if not isinstance(value, str):
        return None
    written = re.fullmatch(rf"({_DAY}(?:T{_CLOCK})?)(?:@([\w/+-]+))?", value)
    if not written:
        return None
    if "T24:00:00" in value:
        moment = datetime.fromisoformat(written[1].replace("T24", "T00")) + timedelta(days=1)
    else:
        moment = datetime.fromisoformat(written[1])
    if not written[2]:
        return moment
    from zoneinfo import ZoneInfo

    try:
        return None if moment.tzinfo else _real(moment.replace(tzinfo=ZoneInfo(written[2])))
    except (KeyError, OSError):
        return None


def zone_name(moment: datetime) -> str | None:
    """Its zone, such as Europe/Paris, if it has more than an offset."""
    return getattr(moment.tzinfo, "key", None)


def _at_offset(moment: datetime) -> datetime:
    """The same moment at a fixed offset, where Python's arithmetic counts elapsed time."""
    offset = moment.utcoffset()
    return moment if offset is None else moment.replace(tzinfo=timezone(offset))


def _real(moment: datetime) -> datetime:
    """The same moment as its zone's clocks show it: an hour on, if they skip this time."""
    return _at_offset(moment).astimezone(moment.tzinfo) if zone_name(moment) else moment


@total("date(from: any) -> date")
def to_date(value: Value) -> date | None:
    """A date from its text, or the day of a date and time."""
    if isinstance(value, str):
        return date.fromisoformat(value) if re.fullmatch(_DAY, value) else None
    return _moment(value).date() if isinstance(value, date) else None


@define("time(from: any) -> time")
def to_time(value: Value) -> time | Undefined | None:
    """A time from its text, or the time of a date and time."""
    if isinstance(value, str):
        if re.fullmatch(rf"{_CLOCK}@.+", value):
            return Undefined(f"the time {value} has a named zone, whose offset needs a date")
        clock = value.removeprefix("T").replace("24:00:00", "00:00:00")
        return time.fromisoformat(clock) if re.fullmatch(_CLOCK, clock) else None
    if isinstance(value, date):
        return _at_offset(value).timetz() if isinstance(value, datetime) else time(tzinfo=UTC)
    return value if isinstance(value, time) else None


@define("duration(from: any) -> any")
def to_duration(value: Value) -> timedelta | Months | Undefined | None:
    """A duration from its ISO 8601 text: either years and months, or days and time."""
    if not isinstance(value, str):
        return value if isinstance(value, timedelta | Months) else None
    sign = -1 if value.startswith("-") else 1
    if found := _MONTHS.fullmatch(value):
        return Months(sign * (12 * int(found[2] or 0) + int(found[3] or 0)))
    if found := _DAYS.fullmatch(value):
        parts = zip(found.groups("0")[1:], (86400, 3600, 60, 1), strict=True)
        return _span(sign * sum(Fraction(part) * size for part, size in parts))
    if re.fullmatch(r"-?P\d+[YMW].*", value):
        return Undefined(f"the duration {value} is neither years and months nor days and time")
    return None


@total("date(year: number, month: number, day: number) -> date")
def _date_of(year: Number, month: Number, day: Number) -> Value:
    return date(int(year), int(month), int(day))


@total("time(hour: number, minute: number, second: number, offset?: any) -> time")
def _time_of(hour: Number, minute: Number, second: Number, offset: Value = None) -> Value:
    if not isinstance(offset, timedelta | None):
        return None
    zone = None if offset is None else timezone(offset)
    return time(int(hour), int(minute), int(second), int(second % 1 * 10**6), zone)


@total("date and time(date: any, time: time) -> datetime")
def _datetime_of(day: Value, clock: time) -> Value:
    return datetime.combine(day, clock) if isinstance(day, date) else None


@total("years and months duration(from: any, to: any) -> months")
def _months_between(start: Value, end: Value) -> Value:
    if not (isinstance(start, date) and isinstance(end, date)):
        return None
    first, last = sorted(_moment(day).date() for day in (start, end))
    count = 12 * (last.year - first.year) + last.month - first.month - (last.day < first.day)
    return Months(count if first == _moment(start).date() else -count)


def _of_day(function: Callable[[date], Value]) -> Callable[[Value], Value]:
    return lambda value: function(value) if isinstance(value, date) else None


total("day of week(date: any) -> string")(_of_day(lambda day: _WEEKDAYS[day.weekday()]))
total("month of year(date: any) -> string")(_of_day(lambda day: _MONTH_NAMES[day.month - 1]))
total("day of year(date: any) -> number")(_of_day(lambda day: day.timetuple().tm_yday))
total("week of year(date: any) -> number")(_of_day(lambda day: day.isocalendar().week))

_DAY_PARTS: dict[str, Callable[[Any], Value]] = {
    "year": lambda day: day.year,
    "month": lambda day: day.month,
    "day": lambda day: day.day,
    "weekday": lambda day: day.isoweekday(),
}
_CLOCK_PARTS: dict[str, Callable[[Any], Value]] = {
    "hour": lambda clock: clock.hour,
    "minute": lambda clock: clock.minute,
    "second": lambda clock: exact(clock.second + Fraction(clock.microsecond, 10**6)),
    "time offset": lambda clock: clock.utcoffset(),
}


def _part(total: Number, size: int, cycle: int | None = None) -> int:
    """The whole units in a total that larger units do not take up, with the total's sign."""
    count = abs(int(total)) // size
    return (count % cycle if cycle else count) * (-1 if total < 0 else 1)


PROPERTIES: dict[Kind, dict[str, Callable[[Any], Value]]] = {
    "date": _DAY_PARTS,
    "time": _CLOCK_PARTS,
    "datetime": _DAY_PARTS | _CLOCK_PARTS,
    "months": {
        "years": lambda span: _part(span.count, 12),
        "months": lambda span: _part(span.count, 1, 12),
    },
    "days": {
        "days": lambda span: _part(seconds(span), 86400),
        "hours": lambda span: _part(seconds(span), 3600, 24),
        "minutes": lambda span: _part(seconds(span), 60, 60),
        "seconds": lambda span: _part(seconds(span), 1, 60),
    },
}
"""What a path such as `.year` gives for each kind."""


@total("negate(value: any) -> any", public=False)
def _negate(value: Value) -> Value:
    return _multiply(value, -1)


@total("abs(n: any) -> any")
def _abs(value: Value) -> Value:
    if isinstance(value, Months):
        return Months(abs(value.count))
    return abs(value) if isinstance(value, timedelta) else CORE["abs"].apply(value)


@total("add(left: any, right: any) -> any", public=False, written=Infix("+", 1, associative=True))
def _add(left: Value, right: Value) -> Value:
    if isinstance(right, date | time):
        left, right = right, left
    match left, right:
        case str(), str():
            return f"{left}{right}"
        case Months(first), Months(second):
            return Months(first + second)
        case date() as day, Months(count):
            from dateutil.relativedelta import relativedelta

            later = day + relativedelta(months=count)
            return _real(later) if isinstance(later, datetime) else later
        case datetime() as start, timedelta() as span if zone_name(start):
            return (_at_offset(start) + span).astimezone(start.tzinfo)
        case (date() | timedelta()) as start, timedelta() as span:
            return start + span
        case time() as clock, timedelta() as span:
            return (datetime.combine(_ANY_DAY, clock) + span % timedelta(days=1)).timetz()
    return CORE["add"].apply(left, right)


def _may_mix_zones(*sides: Operand) -> bool:
    return all(
        side.sort == "any" if isinstance(side, Shape) else isinstance(side, datetime | time)
        for side in sides
    )


@define(
    "subtract(left: any, right: any) -> any",
    public=False,
    written=Infix("−", 1),
    fails=_may_mix_zones,
)
def _subtract(left: Value, right: Value) -> Value:
    if isinstance(left, time) and isinstance(right, time):
        left, right = datetime.combine(_ANY_DAY, left), datetime.combine(_ANY_DAY, right)
    if not (isinstance(left, date) and isinstance(right, date)):
        return _add(left, _negate(right))
    end, start = _at_offset(_moment(left)), _at_offset(_moment(right))
    if kind_of(left) != kind_of(right) and (end.tzinfo or start.tzinfo):
        end, start = (moment.replace(tzinfo=moment.tzinfo or UTC) for moment in (end, start))
    return end - start if (end.tzinfo is None) == (start.tzinfo is None) else _MIXED_ZONES


@total(
    "multiply(left: any, right: any) -> any", public=False, written=Infix("×", 2, associative=True)
)
def _multiply(left: Value, right: Value) -> Value:
    if is_number(left):
        left, right = right, left
    if isinstance(left, Months) and is_number(right):
        count = int(left.count * right)
        return Months(count) if abs(count) < 10**12 else None
    if isinstance(left, timedelta) and is_number(right):
        return _span(seconds(left) * right)
    return CORE["mul"].apply(left, right)


@total("divide(left: any, right: any) -> any", public=False, written=Infix("÷", 2))
def _divide(left: Value, right: Value) -> Value:
    if isinstance(left, Months) and isinstance(right, Months):
        return Fraction(left.count, right.count)
    if isinstance(left, timedelta) and isinstance(right, timedelta):
        return Fraction(seconds(left), seconds(right))
    return _multiply(left, Fraction(1, right)) if is_number(right) else None


@define("lead(left: any, right: any) -> number", public=False, fails=_may_mix_zones)
def _lead(left: Value, right: Value) -> Value:
    """By how many seconds one moment is after another; a date counts as its midnight."""
    gap = _subtract(left, right) if isinstance(right, date | time) else None
    return seconds(gap) if isinstance(gap, timedelta) else gap
