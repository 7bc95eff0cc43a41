"""The Bound that a relation, "lt", "le", "gt" or "ge", makes of one end, in any language."""

from __future__ import annotations

import math
from calendar import monthrange
from dataclasses import replace
from datetime import date

from askfirst.problem import Bound, Variable
from askfirst.problem.bounds import End
from askfirst.problem.domains import domain
from askfirst.problem.values import is_number


def limited(relation: str, first: End, last: End) -> Bound:
    """What stands in a relation to everything from `first` to `last`."""
    if relation in ("lt", "le"):
        return Bound(high=first if relation == "lt" else last, high_strict=relation == "lt")
    return Bound(last if relation == "gt" else first, low_strict=relation == "gt")


def widened(variable: Variable, bound: Bound) -> Bound:
    """A bound whose low end was converted. Over 18 months old, or over 24, may be 1 or 2 years."""
    if not domain(variable).whole or not is_number(bound.low):
        return bound
    return replace(bound, low=math.floor(bound.low), low_strict=False)


def whole_period(year: int, month: int | None) -> tuple[date, date]:
    """The first and the last day of a month or, without one, of a year."""
    return date(year, month or 1, 1), date(year, month or 12, monthrange(year, month or 12)[1])
