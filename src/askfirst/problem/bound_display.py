"""A Bound as people read it. Each text is also a reply that means just that bound."""

from __future__ import annotations

from datetime import date

from askfirst.problem.bounds import Bound
from askfirst.problem.display import show_quantity


def show_bound(bound: Bound, unit: str | None) -> str:
    """A bound in words, such as "under £1,500/month" or "14 to 59 years"."""
    low, high = (show_quantity(end, unit) for end in (bound.low, bound.high))
    if bound.only is not None:
        return low
    dated = isinstance(bound.low, date) or isinstance(bound.high, date)
    over, under = ("after", "before") if dated else ("over", "under")
    if bound.high is None:
        if bound.low_strict:
            return f"{over} {low}"
        return f"on or after {low}" if dated else f"{low} or more"
    if bound.low is None:
        if bound.high_strict:
            return f"{under} {high}"
        return f"on or before {high}" if dated else f"{high} or less"
    low = low if dated else _without_shared_unit(low, high)
    if not bound.low_strict:
        return f"{low} to {under} {high}" if bound.high_strict else f"{low} to {high}"
    return f"{over} {low} and {under if bound.high_strict else 'up to'} {high}"


def _without_shared_unit(low: str, high: str) -> str:
    """The first of two quantities without the words that both end in."""
    for at, character in enumerate(low):
        if character in " /" and low[at + 1 : at + 2].isalpha() and high.endswith(low[at:]):
            return low[:at]
    return low
