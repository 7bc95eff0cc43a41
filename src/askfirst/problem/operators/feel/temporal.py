"""FEEL's dates, times and durations, and the arithmetic that mixes them with numbers."""

from __future__ import annotations

import re
from calendar import monthrange
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction
from functools import partial
from typing import Any

from askfirst.problem.moments import (
    DAY,
    Moment,
    Temporal,
    clock_parts,
    midnight,
    moment_of,
    native,
    zone_of,
)
from askfirst.problem.operators import CORE
from askfirst.problem.operators.core import TOO_LARGE
from askfirst.problem.operators.feel.signatures import (
    Kind,
    define,
    internal,
    kind_of,
    kinds_of,
    only,
    total,
)
from askfirst.problem.operators.record import Infix, Operand
from askfirst.problem.values import MAX_DIGITS, Months, Number, Undefined, Value, exact, is_number

_LAST_YEAR = 999_999_999
_WIDEST_OFFSET = 18 * 3600

_DAY = r"(-?(?:\d{4}|[1-9]\d{4,8}))-(\d\d)-(\d\d)"
_CLOCK = r"(\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?(Z|z|[+-]\d\d:[0-5]\d(?::[0-5]\d)?|@[\w/+-]+)?"
_DAYS = r"(-?)P(?=.)(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+\.?\d*)S)?)?"
_MONTHS = r"(-?)P(?=.)(?:(\d+)Y)?(?:(\d+)M)?"
_DATED = ("date", "datetime")
_TIMED = ("time", "datetime")
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_MIXED_ZONES = Undefined("a time with a time zone cannot be compared with a time without one")
_UNDATED_ZONES = Undefined("times in different zones cannot be compared without a date")
_UTC_DATE = Undefined("a date counts from midnight UTC, so a time without a time zone cannot be "
    "compared with it: use date() or date and time() on one of them")  # fmt: skip


def _as(value: Value, *kinds: str) -> Moment:
    """A value of one of these kinds as a Moment. ValueError, and so null, for any other."""
    if not isinstance(value, Temporal) or kind_of(value) not in kinds:
        raise ValueError(value)
    return moment_of(value)


def _spelt(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.ASCII) if len(text) <= MAX_DIGITS else None


def _day(year: Number, month: Number, day: Number) -> Moment:
    if abs(int(year)) > _LAST_YEAR or any(part.denominator != 1 for part in (year, month, day)):
        raise ValueError(year)
    return Moment("date", midnight(int(year), int(month), int(day)))


def _clock(hour: Number, minute: Number, second: Number, offset: Number | None = None) -> Moment:
    if hour not in range(24) or minute not in range(60) or not 0 <= second < 60:
        raise ValueError(hour)
    if offset is not None and (abs(int(offset)) > _WIDEST_OFFSET or offset.denominator != 1):
        raise ValueError(offset)
    seconds = 3600 * hour + 60 * minute + second
    return Moment("time", seconds, None if offset is None else int(offset))


def _written_clock(hour: str, minute: str, second: str | None, zone: str | None) -> Moment:
    """A time from the groups of _CLOCK. 24:00:00 is a whole day after midnight."""
    offset = None
    if zone and zone[0] != "@":
        parts = zip(zone[1:].split(":"), (3600, 60, 1), strict=False)
        offset = sum(int(zone[0] + part) * size for part, size in parts if part)
    parts_of_day = int(hour), int(minute), exact(Fraction(second or 0))
    if parts_of_day == (24, 0, 0):
        clock = replace(_clock(0, 0, 0, offset), seconds=DAY)
    else:
        clock = _clock(*parts_of_day, offset)
    return _in_zone(clock, zone[1:]) if zone and zone[0] == "@" else clock


def _in_zone(clock: Moment, name: str) -> Moment:
    """A time of day in a named zone. It has an offset only if the zone has never had another."""
    clock = replace(clock, zone=name)
    try:
        offset = time(tzinfo=zone_of(clock)).utcoffset()
    except (KeyError, OSError):
        raise ValueError(name) from None
    return replace(clock, offset=None if offset is None else int(offset.total_seconds()))


def _combined(day: Moment, clock: Moment) -> Temporal:
    """A day at a time. A time that its zone's clocks skip is an hour on; one they repeat, first."""
    moment = replace(clock, kind="datetime", seconds=day.seconds // DAY * DAY + clock.seconds)
    if moment.zone:
        local = _nearby(moment).replace(tzinfo=zone_of(moment))
        moment = replace(moment, offset=moment_of(local).offset)
    return _after(moment, 0)


def _nearby(moment: Moment) -> datetime:
    return datetime.combine(moment.calendar[1], time()) + timedelta(0, int(moment.seconds % DAY))


def _after(moment: Moment, elapsed: Number) -> Temporal:
    """So many seconds later, as the clocks of its zone then show it."""
    seconds, offset = moment.seconds + elapsed, moment.offset
    if moment.kind == "datetime" and moment.zone:
        utc = Moment("datetime", moment.instant + elapsed)
        offset = moment_of(_nearby(utc).replace(tzinfo=UTC).astimezone(zone_of(moment))).offset
        seconds = utc.seconds + (offset or 0)
    if moment.kind in ("time", "date"):
        seconds = seconds % DAY if moment.kind == "time" else seconds // DAY * DAY
    later = Moment(moment.kind, exact(seconds), offset, moment.zone)
    if abs(later.calendar[0]) > _LAST_YEAR:
        raise ValueError(later)
    return native(later)


def _span(length: Number) -> Value:
    """A duration. One that has no exact decimal is rounded to the nanosecond."""
    if pow(10, MAX_DIGITS, length.denominator):
        length = round(Fraction(length), 9)
    return native(Moment("days", exact(length))) if abs(int(length)) < 10**MAX_DIGITS else TOO_LARGE


@total("date(from: any) -> date")
def to_date(value: Value) -> Value:
    """A date from its text, or the day of a date and time."""
    if isinstance(value, str):
        found = _spelt(_DAY, value)
        return native(_day(*map(int, found.groups()))) if found else None
    return _after(Moment("date", _as(value, *_DATED).seconds), 0)


@total("date and time(from: any) -> datetime")
def to_datetime(value: Value) -> Value:
    """A date and time from its text, or a date's midnight."""
    if not isinstance(value, str):
        dated = kind_of(value) in _DATED
        return native(replace(_as(value, *_DATED), kind="datetime")) if dated else None
    if not (found := _spelt(f"{_DAY}(?:T{_CLOCK})?", value)):
        return None
    clock = _written_clock(*found.groups()[3:]) if found[4] else _clock(0, 0, 0)
    return _combined(_day(*map(int, found.groups()[:3])), clock)


@total("time(from: any) -> time")
def to_time(value: Value) -> Value:
    """A time from its text, or the time of a date and time."""
    if isinstance(value, str):
        found = _spelt(f"T?{_CLOCK}", value)
        return _after(_written_clock(*found.groups()), 0) if found else None
    clock = replace(_as(value, "date", *_TIMED), kind="time")
    if kind_of(value) == "date":
        return time(tzinfo=UTC)
    return _after(_in_zone(clock, clock.zone) if clock.zone else clock, 0)


@define("duration(from: any) -> any")
def to_duration(value: Value) -> Value:
    """A duration from its ISO 8601 text: either years and months, or days and time."""
    if not isinstance(value, str):
        return value if kind_of(value) in ("days", "months") else None
    sign = -1 if value.startswith("-") else 1
    if found := _spelt(_MONTHS, value):
        return Months(sign * (12 * int(found[2] or 0) + int(found[3] or 0)))
    if found := _spelt(_DAYS, value):
        parts = zip(found.groups("0")[1:], (DAY, 3600, 60, 1), strict=True)
        return _span(sign * sum(Fraction(part) * size for part, size in parts))
    if re.fullmatch(r"-?P\d+[YMW].*", value):
        return Undefined(f"the duration {value} is neither years and months nor days and time")
    return None


def from_text(text: str) -> Value:
    """What `@"text"` stands for, or null."""
    for read in (to_date, to_datetime, to_time, to_duration):
        try:
            value = read(text)
        except (ValueError, ArithmeticError):
            return None
        if value is not None and not isinstance(value, Undefined):
            return value
    return None


total("date(year: number, month: number, day: number) -> date")(lambda *ymd: native(_day(*ymd)))


@total("time(hour: number, minute: number, second: number, offset?: any) -> time")
def _time_of(hour: Number, minute: Number, second: Number, offset: Value = None) -> Value:
    shift = None if offset is None else _as(offset, "days").seconds
    return native(_clock(hour, minute, second, shift))


@total("date and time(date: any, time: time) -> datetime")
def _datetime_of(day: Value, clock: Value) -> Value:
    return _combined(_as(day, *_DATED), _as(clock, "time"))


def _month(moment: Moment) -> tuple[int, int]:
    """The months since year 0, and the day of the month."""
    year, day = moment.calendar
    return 12 * year + day.month - 1, day.day


@total("years and months duration(from: any, to: any) -> months")
def _months_between(start: Value, end: Value) -> Value:
    ends = [_month(_as(each, *_DATED)) for each in (start, end)]
    first, last = sorted(ends)
    count = last[0] - first[0] - (last[1] < first[1])
    return Months(count if first == ends[0] else -count)


def _add_months(start: Moment, count: int) -> Temporal:
    months, day = _month(start)
    year, month = divmod(months + count, 12)
    later = _day(year, month + 1, min(day, monthrange(2000 + year % 400, month + 1)[1]))
    if start.kind == "date":
        return native(later)
    return _combined(later, replace(start, seconds=start.seconds % DAY))


def _of_day(function: Callable[[date], Value]) -> Callable[[Value], Value]:
    return lambda value: function(_as(value, *_DATED).calendar[1])


total("day of week(date: any) -> string")(_of_day(lambda day: _WEEKDAYS[day.weekday()]))
total("month of year(date: any) -> string")(_of_day(lambda day: _MONTH_NAMES[day.month - 1]))
total("day of year(date: any) -> number")(_of_day(lambda day: day.timetuple().tm_yday))
total("week of year(date: any) -> number")(_of_day(lambda day: day.isocalendar().week))


def _part(at: int) -> Callable[[Any], Value]:
    """The days, hours, minutes or seconds of a time or, with its sign, of a duration."""

    def part(value: Temporal) -> Value:
        moment = moment_of(value)
        sign = -1 if moment.kind == "days" and moment.seconds < 0 else 1
        return sign * clock_parts(sign * moment.seconds)[at]

    return part


def _offset(value: Temporal) -> Value:
    offset = moment_of(value).offset
    return None if offset is None else timedelta(seconds=offset)


def _zone_name(value: Temporal) -> Value:
    """The name of its zone or, if it has only an offset, that as it is written."""
    moment = moment_of(value)
    return moment.zone or str(Moment("time", 0, moment.offset)).removeprefix("00:00:00") or None


_DAY_PARTS: dict[str, Callable[[Any], Value]] = {
    "year": lambda day: moment_of(day).calendar[0],
    "month": _of_day(lambda day: day.month),
    "day": _of_day(lambda day: day.day),
    "weekday": _of_day(date.isoweekday),
}
_CLOCK_PARTS: dict[str, Callable[[Any], Value]] = {
    **{name: _part(at) for at, name in enumerate(("hour", "minute", "second"), 1)},
    "time offset": _offset,
    "timezone": _zone_name,
}
PROPERTIES: dict[Kind, dict[str, Callable[[Any], Value]]] = {
    "date": _DAY_PARTS,
    "time": _CLOCK_PARTS,
    "datetime": _DAY_PARTS | _CLOCK_PARTS,
    "months": {
        "years": lambda span: int(Fraction(span.count, 12)),
        "months": lambda span: span.count - 12 * int(Fraction(span.count, 12)),
    },
    "days": {name: _part(at) for at, name in enumerate(("days", "hours", "minutes", "seconds"))},
}


@internal("negate(value: any) -> any")
def _negate(value: Value) -> Value:
    return _multiply(value, -1)


@total("abs(n: any) -> any")
def _abs(value: Value) -> Value:
    return CORE["max"].apply(only(value), _negate(only(value)))


@internal("add(left: any, right: any) -> any", written=Infix("+", 1, associative=True))
def _add(left: Any, right: Any) -> Value:
    if kind_of(right) in ("date", *_TIMED):
        left, right = right, left
    match kind_of(left), kind_of(right):
        case "string", "string":
            return f"{left}{right}"
        case "months", "months":
            return Months(left.count + right.count)
        case "days", "days":
            return _span(moment_of(left).seconds + moment_of(right).seconds)
        case "date" | "datetime", "months":
            return _add_months(moment_of(left), right.count)
        case "date" | "datetime" | "time", "days":
            return _after(moment_of(left), moment_of(right).seconds)
    return CORE["add"].apply(left, right)


def _may_mix_zones(*sides: Operand) -> bool:
    """Whether two values may be times, of which only one has an offset."""
    return kinds_of(*sides) <= {"any", *_TIMED}


_timed = partial(define, public=False, fails=_may_mix_zones)


def _instants(left: Value, right: Value) -> tuple[Number, Number] | Undefined:
    """Two moments on one timeline. A date is its midnight: local beside a local time, else UTC."""
    kinds = ("time",) if kind_of(left) == "time" else _DATED
    one, other = _as(left, *kinds), _as(right, *kinds)
    if one.timeline == other.timeline or "date" in (one.kind, other.kind):
        return one.instant, other.instant
    return _UNDATED_ZONES if one.timeline and other.timeline else _MIXED_ZONES


@_timed("subtract(left: any, right: any) -> any", written=Infix("−", 1))
def _subtract(left: Any, right: Any) -> Value:
    if kind_of(right) not in ("date", *_TIMED):
        return _add(left, _negate(right))
    gap = lead(left, right)
    return _span(gap) if is_number(gap) else gap


def _may_lack_zone(*sides: Operand) -> bool:
    kinds = kinds_of(*sides)
    return kinds != {"date"} and kinds <= {"any", "date", *_TIMED}


@_timed("minus(left: any, right: any) -> any", written=Infix("−", 1), fails=_may_lack_zone)
def _minus(left: Any, right: Any) -> Value:
    """`subtract` as the standard has it, where a date is never a local midnight."""
    mixed = {kind_of(left), kind_of(right)} == {*_DATED}
    if mixed and not any(moment_of(each).timeline for each in (left, right)):
        return _UTC_DATE
    return _subtract(left, right)


@internal("multiply(left: any, right: any) -> any", written=Infix("×", 2, associative=True))
def _multiply(left: Any, right: Any) -> Value:
    if is_number(left):
        left, right = right, left
    if isinstance(left, Months) and is_number(right):
        count = int(left.count * right)
        return Months(count) if abs(count) < 10**MAX_DIGITS else TOO_LARGE
    if kind_of(left) == "days" and is_number(right):
        return _span(moment_of(left).seconds * right)
    return CORE["mul"].apply(left, right)


@internal("divide(left: any, right: any) -> any", written=Infix("÷", 2))
def _divide(left: Any, right: Any) -> Value:
    if isinstance(left, Months) and isinstance(right, Months):
        return Fraction(left.count, right.count)
    if kind_of(left) == kind_of(right) == "days":
        return Fraction(moment_of(left).seconds, moment_of(right).seconds)
    return _multiply(left, Fraction(1, right)) if is_number(right) else None


@_timed("lead(left: any, right: any) -> number")
def lead(left: Value, right: Value) -> Number | Undefined:
    """By how many seconds one moment is after another."""
    pair = _instants(left, right)
    return pair if isinstance(pair, Undefined) else pair[0] - pair[1]


@_timed("equal(left: any, right: any) -> boolean", written=Infix("=", 0, associative=True))
def equal(left: Value, right: Value) -> Value:
    """`=` where a side may hold a time. FEEL holds times in the same second equal."""
    kinds = {kind_of(left), kind_of(right)}
    if kinds != {"time"} and not kinds <= {*_DATED}:
        return CORE["eq"].apply(left, right)
    pair = _instants(left, right)
    return pair if isinstance(pair, Undefined) else pair[0] // 1 == pair[1] // 1
