"""A threshold on an age, or on a date moved by a fixed time, as the day on which it is crossed."""

from __future__ import annotations

from bisect import bisect_left
from datetime import date
from functools import lru_cache

from askfirst.forgetting import personal
from askfirst.problem import Number, Value
from askfirst.problem.domains import CALENDAR
from askfirst.problem.operators import MIRRORED, operator_named
from askfirst.problem.shapes import Shape, position, shape_of
from askfirst.problem.values import is_number

_DAY = Shape("date", whole=True)


def crossing(
    op: str, args: tuple[Value, ...], relation: str, limit: Value
) -> tuple[str, date] | None:
    """`op(*args) relation limit`, as "lt" or "ge" and a day, for the one date that is None."""
    operator = operator_named(op)
    if not operator.trend or relation == "eq" or args.count(None) != 1:
        return None
    trend = operator.trend[args.index(None)]
    shapes = [_DAY if arg is None else shape_of(arg) for arg in args]
    result = operator.result(shapes, [_DAY if arg is None else arg for arg in args])
    if not trend or result[:3] != shape_of(limit)[:3]:
        return None
    if trend < 0:
        relation = MIRRORED[relation]
    first = _first_day(op, args, limit, relation in ("le", "gt"))
    return None if first is None else ("lt" if relation in ("lt", "le") else "ge", first)


@personal
@lru_cache(maxsize=4096)
def _first_day(op: str, args: tuple[Value, ...], limit: Number | date, past: bool) -> date | None:
    """The first day on which the operator has reached the limit or, if `past`, gone beyond it."""
    sign = operator_named(op).trend[args.index(None)]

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
