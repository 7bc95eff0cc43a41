"""A Bound as people read it. Each text is also a reply that means just that bound."""

from __future__ import annotations

from datetime import date

from askfirst.language import tr
from askfirst.problem.bounds import Bound
from askfirst.problem.display import show_quantity


def show_bound(bound: Bound, unit: str | None) -> str:
    """A bound in words, such as "under £1,500/month" or "14 to 59 years"."""
    low, high = (show_quantity(end, unit) for end in (bound.low, bound.high))
    if bound.only is not None:
        return low
    if isinstance(bound.low, date) or isinstance(bound.high, date):
        return _of_dates(bound, low, high)
    if bound.high is None:
        return tr("over {low}", low=low) if bound.low_strict else tr("{low} or more", low=low)
    if bound.low is None:
        return (
            tr("under {high}", high=high) if bound.high_strict else tr("{high} or less", high=high)
        )
    low = _without_shared_unit(low, high)
    if bound.low_strict and bound.high_strict:
        return tr("over {low} and under {high}", low=low, high=high)
    if bound.low_strict:
        return tr("over {low} and up to {high}", low=low, high=high)
    if bound.high_strict:
        return tr("{low} to under {high}", low=low, high=high)
    return tr("{low} to {high}", low=low, high=high)


def _of_dates(bound: Bound, first: str, last: str) -> str:
    if bound.high is None:
        return (
            tr("after {day}", day=first) if bound.low_strict else tr("on or after {day}", day=first)
        )
    if bound.low is None:
        return (
            tr("before {day}", day=last)
            if bound.high_strict
            else tr("on or before {day}", day=last)
        )
    if bound.low_strict and bound.high_strict:
        return tr("after {first} and before {last}", first=first, last=last)
    if bound.low_strict:
        return tr("after {first} and up to {last}", first=first, last=last)
    if bound.high_strict:
        return tr("{first} to before {last}", first=first, last=last)
    return tr("{first} to {last}", first=first, last=last)


def _without_shared_unit(low: str, high: str) -> str:
    """The first of two quantities without the words that both end in."""
    for at, character in enumerate(low):
        if character in " /" and low[at + 1 : at + 2].isalpha() and high.endswith(low[at:]):
            return low[:at]
    return low
