"""Comparisons moved inside what surrounds their unknown: `12 * pay < 600` is `pay < 50`."""

from __future__ import annotations

import math
from bisect import bisect_left
from datetime import date
from fractions import Fraction
from functools import lru_cache

from askfirst.problem import Number, Value
from askfirst.problem.operators import operator_named
from askfirst.problem.values import exact, is_number
from askfirst.reasoning.circuit.terms import Term
from askfirst.reasoning.domains import CALENDAR, position
from askfirst.reasoning.replay import SHIFTS

MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le", "eq": "eq"}
_SPANS = {"calendar.years_between", "calendar.months_between", "calendar.days_between"}


def unwrapped(op: str, term: Term, limit: Value) -> tuple[str, Term, Value] | None:
    """The same comparison of the one unknown argument of `term`, if there is such a comparison."""
    inner = [arg for arg in term.args if arg.support]
    if len(inner) != 1:
        return None
    if inner[0].shape.sort == "date":
        return _date_threshold(op, term, inner[0], limit)
    others = [arg.value for arg in term.args if not arg.support]
    if inner[0].shape.sort != "number" or not is_number(limit) or not all(map(is_number, others)):
        return None
    leads = term.args[0] is inner[0]
    slope: Number = 0
    offset: Number = 0
    if term.op == "add":
        slope, offset = 1, sum(others)
    elif term.op in ("sub", "neg"):
        slope = 1 if leads and others else -1
        offset = -slope * sum(others)
    elif term.op == "mul":
        slope = math.prod(others)
    elif term.op == "div" and leads and others[0]:
        slope = Fraction(1, others[0])
    if not slope:
        return None
    return op if slope > 0 else MIRRORED[op], inner[0], exact(Fraction(limit - offset, slope))


def is_calendar_step(term: Term) -> bool:
    """Whether a term only rises, or only falls, as its one unknown date goes by."""
    unknown = [arg.shape.sort for arg in term.args if arg.support]
    if term.op in SHIFTS:
        return unknown == ["date"] and type(term.args[1].value) is int
    dated = all(arg.shape.sort == "date" for arg in term.args)
    return unknown == ["date"] and dated and (term.op in _SPANS or term.op == "calendar.year")


def _date_threshold(
    op: str, term: Term, inner: Term, limit: Value
) -> tuple[str, Term, Value] | None:
    if op == "eq" or not is_calendar_step(term):
        return None
    if not (type(limit) is date if term.op in SHIFTS else is_number(limit)):
        return None
    if term.op in _SPANS and term.args[0] is inner:
        op = MIRRORED[op]
    args = tuple(None if arg.support else arg.value for arg in term.args)
    first = _first_day(term.op, args, limit, op in ("le", "gt"))
    return None if first is None else ("lt" if op in ("lt", "le") else "ge", inner, first)


@lru_cache(maxsize=4096)
def _first_day(op: str, args: tuple[Value, ...], limit: Number | date, past: bool) -> date | None:
    """The first day on which the operator has reached the limit or, if `past`, gone beyond it."""
    sign = -1 if op in _SPANS and args[0] is None else 1

    def reached(ordinal: int) -> bool:
        day = date.fromordinal(ordinal)
        result = operator_named(op).apply(*(day if arg is None else arg for arg in args))
        if not (is_number(result) or isinstance(result, date)):
            return is_number(args[-1]) and args[-1] > 0
        gap = sign * (position(result) - position(limit))
        return gap > 0 if past else gap >= 0

    days = range(CALENDAR[0], CALENDAR[1] + 1)
    index = bisect_left(days, True, key=reached)
    return date.fromordinal(days[index]) if index < len(days) else None
