"""The Gregorian calendar in linear arithmetic. A date is its ordinal."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from askfirst.reasoning.smt.script import FALSE, Script
from askfirst.reasoning.smt.symbols import Kind

_UNITS = ("years", "months", "days")
CALENDAR_SIGNATURES = {
    **{f"calendar.{unit}_between": ((Kind.DATE, Kind.DATE), Kind.NUMBER) for unit in _UNITS},
    **{f"calendar.add_{unit}": ((Kind.DATE, Kind.NUMBER), Kind.DATE) for unit in _UNITS},
    **{
        f"calendar.{part}": ((Kind.DATE,), Kind.NUMBER)
        for part in ("year", "month", "day", "weekday")
    },
}


class Dates:
    """Encodes `problem.calendar`, through each date's month, counted from January of year 0."""

    def __init__(self, script: Script) -> None:
        self.script = script

    def apply(self, name: str, points: Sequence[str]) -> tuple[str, str]:
        """The result, and the condition on which it is undefined."""
        script, call = self.script, self.script.call
        name = name.removeprefix("calendar.")
        start, last = script.floor(points[0]), script.floor(points[-1])
        if name.startswith("add_"):
            return self._shifted(name, start, last), script.no(script.equal(last, points[-1]))
        if name.endswith("_between"):
            return self._between(name, start, last), FALSE
        if name == "weekday":
            return call("+", call("mod", call("+", start, "6"), "7"), "1"), FALSE
        month, day = self._split(start)
        year, number = call("div", month, "12"), call("+", call("mod", month, "12"), "1")
        return {"year": year, "month": number, "day": call("+", day, "1")}[name], FALSE

    def _shifted(self, name: str, start: str, count: str) -> str:
        call = self.script.call
        if name == "add_days":
            return call("+", start, count)
        month, day = self._split(start)
        month = call("+", month, call("*", "12", count) if name == "add_years" else count)
        same_day = call("+", self._first_of(month), day)
        last_day = call("-", self._first_of(call("+", month, "1")), "1")
        return self.script.pick(call("<", last_day, same_day), last_day, same_day)

    def _between(self, name: str, start: str, end: str) -> str:
        script, call = self.script, self.script.call
        if name == "days_between":
            return call("-", end, start)

        def forwards(early: str, late: str) -> str:
            (month, day), (late_month, late_day) = self._split(early), self._split(late)
            months = call("-", late_month, month, script.pick(call("<", late_day, day), "1", "0"))
            return months if name == "months_between" else call("div", months, "12")

        backwards = call("-", forwards(end, start))
        return script.pick(call("<", end, start), backwards, forwards(start, end))

    def _split(self, point: str) -> tuple[str, str]:
        """A date's month, and the days since that month began."""
        script, call = self.script, self.script.call
        if point.isdigit() and 1 <= int(point) <= date.max.toordinal():
            day = date.fromordinal(int(point))
            return str(12 * day.year + day.month - 1), str(day.day - 1)
        # 400 years have 4,800 months and 146,097 days, and no month strays a month from that pace.
        guess = call("div", call("*", "4800", call("+", point, "380")), "146097")
        early = call("<", point, self._first_of(guess))
        month = script.pick(early, call("-", guess, "1"), guess)
        return month, call("-", point, self._first_of(month))

    def _first_of(self, month: str) -> str:
        """The first day of a month. Counting years from March puts the leap day last."""
        call = self.script.call
        from_march = call("-", month, "2")
        year, within = call("div", from_march, "12"), call("mod", from_march, "12")
        leaps = call("+", call("div", year, "4"), call("div", year, "400"))
        days = call("div", call("+", call("*", "153", within), "2"), "5")
        total = call("+", call("*", "365", year), leaps, days)
        return call("-", total, call("div", year, "100"), "305")
