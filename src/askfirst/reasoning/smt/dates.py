"""The Gregorian calendar in linear arithmetic. A date is its ordinal."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from askfirst.problem import Number, Value
from askfirst.problem.operators.calendar import weekdays_up_to
from askfirst.problem.shapes import position
from askfirst.reasoning.birthdays import crossing
from askfirst.reasoning.replay import Open, Result
from askfirst.reasoning.smt.script import FALSE, Script, numeral
from askfirst.reasoning.smt.symbols import Kind

RELATIONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "="}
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
    """Encodes the calendar operators, through each date's month, counted from January of year 0."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self._steps: dict[str, tuple[str, tuple[Value, ...], str]] = {}

    def note(self, result: str, name: str, points: Sequence[str], known: Sequence[Result]) -> None:
        """Remember a result that depends on one unknown date, for `compared`."""
        unknown = [
            point for point, value in zip(points, known, strict=True) if isinstance(value, Open)
        ]
        if len(unknown) == 1 and None not in known:
            args = tuple(None if isinstance(value, Open) else value for value in known)
            self._steps[result] = (name, args, unknown[0])

    def compared(self, relation: str, point: str, limit: Number | date, depth: int = 3) -> str:
        """A comparison with a constant. Z3 is far quicker with a birthday than with an age."""
        script = self.script
        if point in self._steps:
            name, args, day = self._steps[point]
            if relation == "eq":
                return script.all(self.compared(side, point, limit) for side in ("le", "ge"))
            if found := crossing(name, args, relation, limit):
                return self.compared(found[0], day, found[1])
        elif self._steps and depth and point in script.picks:
            test, *sides = script.picks[point]
            then, otherwise = (self.compared(relation, side, limit, depth - 1) for side in sides)
            return script.both(script.implies(test, then), script.any((test, otherwise)))
        return script.call(RELATIONS[relation], point, numeral(position(limit)))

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

    def business(self, name: str, points: Sequence[str], off: Sequence[int]) -> tuple[str, str]:
        """As `apply`, for business days. `off` has the ordinals of the holidays, in order."""
        script, call, pick = self.script, self.script.call, self.script.pick

        def up_to(day: str) -> str:
            rest = call("mod", day, "7")
            whole = call(
                "+", call("*", "5", call("div", day, "7")), pick(call("<", rest, "5"), rest, "5")
            )
            return call(
                "-", whole, script.total(pick(call("<", day, str(n)), "0", "1") for n in off)
            )

        start, last = map(script.floor, points[:2])
        if name.endswith("_between"):
            return call("-", up_to(last), up_to(start)), FALSE
        back = pick(call("<", last, "0"), "1", "0")
        place = call("+", up_to(call("-", start, back)), last, back)
        passed = (call("<=", str(weekdays_up_to(n) - at), place) for at, n in enumerate(off))
        place = call("-", call("+", place, script.total(pick(p, "1", "0") for p in passed)), "1")
        day = call("+", call("*", "7", call("div", place, "5")), call("mod", place, "5"), "1")
        return pick(script.equal(last, "0"), start, day), script.no(script.equal(last, points[1]))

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
