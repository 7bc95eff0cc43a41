"""Dates, times and durations as exact seconds, whether or not Python's own types can hold them."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from fractions import Fraction
from typing import Any, Literal, TypeAlias

DAY = 86_400
_PLACES = 100
"""The most decimal places of a second that are written."""

_CYCLE = 146_097
"""The days in 400 years, after which the calendar repeats."""
_MICROSECOND = timedelta(microseconds=1)

Seconds: TypeAlias = int | Fraction


@dataclass(frozen=True, slots=True)
class Moment:
    """A date, a time, both, or a duration in days.

    As a value it is one that `native` cannot convert: a year outside 1 to 9999, a fraction of a
    microsecond, a time of day in a named zone, or an hour that the clocks are showing again.
    """

    kind: Literal["date", "time", "datetime", "days"]
    seconds: Seconds
    """On its own clock, since midnight or since the start of year 1; or a duration's length."""
    offset: int | None = None
    zone: str | None = None

    @property
    def instant(self) -> Seconds:
        """Its place among the moments that have the same `timeline`."""
        return self.seconds - (self.offset or 0)

    @property
    def timeline(self) -> str | None:
        """UTC if its offset is known; otherwise its zone, which is None for a local time."""
        return self.zone if self.offset is None else "UTC"

    @property
    def calendar(self) -> tuple[int, date]:
        """Its year, and the same day in a year that Python holds and that has the same calendar."""
        days = int(self.seconds // DAY)
        cycles = min(0, days // _CYCLE - 1) or max(0, days // _CYCLE - 23)
        day = date.fromordinal(days - cycles * _CYCLE + 1)
        return day.year + 400 * cycles, day

    def __lt__(self, other: Any) -> bool:
        return self.instant < moment_of(other).instant

    def __le__(self, other: Any) -> bool:
        return self.instant <= moment_of(other).instant

    def __gt__(self, other: Any) -> bool:
        return self.instant > moment_of(other).instant

    def __ge__(self, other: Any) -> bool:
        return self.instant >= moment_of(other).instant

    def __str__(self) -> str:
        """As FEEL writes it."""
        if self.kind == "days":
            days, hours, minutes, seconds = clock_parts(max(self.seconds, -self.seconds))
            clock = _units(hours, "H") + _units(minutes, "M") + _units(seconds, "S")
            parts = _units(days, "D") + (clock and f"T{clock}")
            return f"{'-' * (self.seconds < 0)}P{parts or 'T0S'}"
        year, day = self.calendar
        text = f"{'-' * (year < 0)}{abs(year):04}-{day.month:02}-{day.day:02}"
        if self.kind == "date":
            return text
        text = f"{text}T" * (self.kind == "datetime") + _clock(self.seconds)
        if self.zone or not self.offset:
            return f"{text}@{self.zone}" if self.zone else text + "Z" * (self.offset == 0)
        return text + "+-"[self.offset < 0] + _clock(abs(self.offset)).removesuffix(":00")


Temporal: TypeAlias = date | time | timedelta | Moment


def midnight(year: int, month: int, day: int) -> int:
    """The seconds from the start of year 1 to a day in any year. ValueError if there is none."""
    cycles, rest = divmod(year - 1, 400)
    return (cycles * _CYCLE + date(rest + 1, month, day).toordinal() - 1) * DAY


def clock_parts(seconds: Seconds) -> tuple[int, int, int, Seconds]:
    """As days, hours, minutes and seconds."""
    minutes = int(seconds // 60)
    return minutes // 1440, minutes // 60 % 24, minutes % 60, seconds % 60


def moment_of(value: Temporal) -> Moment:
    """Any date, time or duration in days, as a Moment."""
    if isinstance(value, Moment):
        return value
    if isinstance(value, timedelta):
        return Moment("days", _with_micro(value.days * DAY + value.seconds, value.microseconds))
    start = (value.toordinal() - 1) * DAY if isinstance(value, date) else 0
    if not isinstance(value, datetime | time):
        return Moment("date", start)
    whole, offset = start + 3600 * value.hour + 60 * value.minute + value.second, value.utcoffset()
    return Moment(
        "time" if isinstance(value, time) else "datetime",
        _with_micro(whole, value.microsecond),
        None if offset is None else int(offset.total_seconds()),
        getattr(value.tzinfo, "key", None),
    )


def native(moment: Moment) -> Temporal:
    """The same value as one of Python's, if there is one."""
    micro = moment.seconds * 10**6
    if micro.denominator == 1 and not (moment.kind == "time" and moment.zone):
        with suppress(OverflowError):
            span = micro.numerator * _MICROSECOND
            if moment.kind == "days":
                return span
            value = (datetime.min + span).replace(tzinfo=zone_of(moment))
            if not moment.zone or value.utcoffset() == timedelta(seconds=moment.offset or 0):
                clock = value.timetz() if moment.kind == "time" else value
                return value.date() if moment.kind == "date" else clock
    return moment


def zone_of(moment: Moment) -> tzinfo | None:
    """Its zone or its offset. KeyError, ValueError or OSError if no zone has its name."""
    if moment.zone:
        from zoneinfo import ZoneInfo

        return ZoneInfo(moment.zone)
    return None if moment.offset is None else timezone(timedelta(seconds=moment.offset))


def _with_micro(whole: int, micro: int) -> Seconds:
    return whole + Fraction(micro, 10**6) if micro else whole


def _clock(seconds: Seconds) -> str:
    _, hour, minute, second = clock_parts(seconds)
    return f"{hour:02}:{minute:02}:{'0' * (second < 10)}{_decimal(second)}"


def _units(count: Seconds, letter: str) -> str:
    return f"{_decimal(count)}{letter}" if count else ""


def _decimal(count: Seconds) -> str:
    places = f"{int(count % 1 * 10**_PLACES):0{_PLACES}}".rstrip("0")
    return f"{int(count)}{places and '.'}{places}"
