"""The functions of dates, times and business days."""

from __future__ import annotations

import ast
from datetime import date

from askfirst.problem import TODAY, Const, Op, Ref, op
from askfirst.readers.literals import parse_unit
from askfirst.readers.rulebook import fields, lookups
from askfirst.readers.rulebook.context import Context, Function
from askfirst.readers.rulebook.fields import Kind
from askfirst.readers.rulebook.meanings import FALSE, TRUE, Term, all_of, constant
from askfirst.readers.rulebook.measures import Measure

_FORMS = {"date": "2026-04-06", "time": "14:30", "datetime": "2026-04-06 14:30"}
_FIXED_HOLIDAYS = "the holidays must be one fixed list of dates"
_PARTS: dict[Kind, tuple[Kind, ...]] = {
    "date": ("number", "number", "number"),
    "datetime": ("date", "time"),
}


def _today(at: Context, _: str, node: ast.Call) -> Term:
    at.shared.uses_today = True
    return Term(Ref(TODAY), "date")


def _maker(kind: Kind, *others: str) -> Function:
    """A date, a time or both: from text, from its parts, or as a part of a date and time."""
    usage = " or ".join([f'{kind}("{_FORMS[kind]}")', *others])

    def make(at: Context, _: str, node: ast.Call) -> Term:
        if len(node.args) > 1:
            parts = (at.term(*each).expr for each in zip(node.args, _PARTS[kind], strict=True))
            source = at.formula.source(node) if kind == "date" else None
            return Term(Op(f"calendar.{kind}", tuple(parts), source), kind)
        term = at.compile(node.args[0])
        if isinstance(term, Term) and term.kind == "datetime" != kind:
            return Term(op(f"calendar.{kind}_of", term.expr), kind)
        try:
            value = fields.iso(str(at.expect(term, node.args[0], "text").fixed), kind)
        except ValueError as error:
            raise at.fault("value", str(error), node.args[0]) from None
        if value is None:
            order = " as year-month-day" * (kind == "date")
            message = f'write a {kind}{order}: {kind}("{_FORMS[kind]}")'
            raise at.fault("value", message, node.args[0])
        return constant(value, kind)

    return Function(usage, (1, len(_PARTS.get(kind, "1"))), make)


def _calendar(usage: str, kinds: tuple[Kind, ...], unit: str | None = None) -> Function:
    """A function that counts in `unit`: what it gives or, if it moves a date, what it takes."""
    measure = None if unit is None else Measure(parse_unit(unit), unit, implied=True)

    def compile_call(at: Context, name: str, node: ast.Call) -> Term:
        first = at.term(node.args[0], *(("time", "datetime") if kinds[0] == "time" else kinds[:1]))
        rest = (first.kind if kind == kinds[0] else kind for kind in kinds[1:])
        terms = [first, *(at.term(*each) for each in zip(node.args[1:], rest, strict=False))]
        holidays = [_holidays(at, node)] if "business" in name else []
        expr = Op(f"calendar.{name}", (*(term.expr for term in terms), *holidays))
        if kinds[-1] != "number":
            return Term(expr, "number", measure)
        at.measure([(Term(expr, "number", measure), node), (terms[1], node.args[1])])
        return Term(expr, first.kind)

    return Function(usage, range(len(kinds), len(kinds) + 1 + ("holidays" in usage)), compile_call)


def _holidays(at: Context, node: ast.Call, place: int = 2) -> Const:
    days: set[date] = set()
    for written in node.args[place:]:
        series = lookups.listed(at, at.compile(written), written)
        for member in series.members:
            term = at.expect(member.meaning, written, "date")
            if member.present is not TRUE or not isinstance(term.fixed, date):
                raise at.fault("type", _FIXED_HOLIDAYS, written)
            days.add(term.fixed)
        if series.fault is not FALSE:
            raise at.fault("type", _FIXED_HOLIDAYS, written)
        at.spend(len(days), written)
    return Const(tuple(sorted(days)))


def _is_business_day(at: Context, _: str, node: ast.Call) -> Term:
    day, holidays = at.term(node.args[0], "date").expr, _holidays(at, node, 1)
    tests = [Op("le", (op("calendar.weekday", day), Const(5)), role="weekday")]
    tests += [op("not", Op("in", (day, holidays), role="holiday"))] if holidays.value else []
    return Term(all_of(tests), "boolean")


_SPANS: dict[str, tuple[Kind, Kind]] = {
    **dict.fromkeys(("days", "months", "years"), ("date", "date")),
    **dict.fromkeys(("hours", "minutes"), ("time", "datetime")),
}
"""What each unit is counted between, and what it can be added to."""

DATE_FUNCTIONS: dict[str, Function] = {
    "today": Function("today()", (0,), _today),
    "date": _maker("date", "date(year, month, day)", "date(datetime)"),
    "time": _maker("time", "time(datetime)"),
    "datetime": _maker("datetime", "datetime(date, time)"),
    **{
        f"{span}_between": _calendar(f"{span}_between(start, end)", (kind, kind), span)
        for span, (kind, _) in _SPANS.items()
    },
    **{
        f"add_{span}": _calendar(f"add_{span}({kind}, n)", (kind, "number"), span)
        for span, (_, kind) in _SPANS.items()
    },
    **{name: _calendar(f"{name}(date)", ("date",)) for name in ("year", "month", "day", "weekday")},
    **{name: _calendar(f"{name}(time)", ("time",)) for name in ("hour", "minute")},
    "business_days_between": _calendar(
        "business_days_between(start, end, holidays)", ("date", "date"), "days"
    ),
    "add_business_days": _calendar(
        "add_business_days(date, n, holidays)", ("date", "number"), "days"
    ),
    "is_business_day": Function("is_business_day(date, holidays)", (1, 2), _is_business_day),
}
