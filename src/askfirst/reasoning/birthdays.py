"""A threshold on an age, or on a date moved by a fixed time, as the day on which it is crossed."""

from __future__ import annotations

from bisect import bisect_left
from datetime import date
from functools import lru_cache

from askfirst.problem import Number, Value
from askfirst.problem.operators import operator_named
from askfirst.problem.values import is_number
from askfirst.reasoning.domains import CALENDAR, position
from askfirst.reasoning.replay import SHIFTS

MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le", "eq": "eq"}
_SPANS = {"calendar.years_between", "calendar.months_between", "calendar.days_between"}


def crossing(
    op: str, args: tuple[Value, ...], relation: str, limit: Value
) -> tuple[str, date] | None:
    """`op(*args) relation limit`, as "lt" or "ge" and a day, for the one date that is None."""
    if op in SHIFTS:
        steps = args[0] is None and type(args[1]) is int and type(limit) is date
    else:
        dated = args.count(None) == 1 and all(arg is None or type(arg) is date for arg in args)
        steps = dated and (op in _SPANS or op == "calendar.year") and is_number(limit)
    if not steps or relation == "eq":
        return None
    if op in _SPANS and args[0] is None:
        relation = MIRRORED[relation]
    first = _first_day(op, args, limit, relation in ("le", "gt"))
    return None if first is None else ("lt" if relation in ("lt", "le") else "ge", first)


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
