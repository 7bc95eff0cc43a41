"""Interval arithmetic: each function bounds a result, given the spans of its arguments."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from askfirst.problem.shapes import Span
from askfirst.problem.values import Number

UNBOUNDED: Span = (None, None)


def total(*spans: Span) -> Span:
    """The span of a sum."""
    return reduce(_plus, spans)


def product(*spans: Span) -> Span:
    """The span of a product."""
    return reduce(_times, spans)


def negation(span: Span) -> Span:
    """The span of a number with its sign changed."""
    low, high = span
    return None if high is None else -high, None if low is None else -low


def difference(left: Span, right: Span) -> Span:
    """The span of one number less another."""
    return _plus(left, negation(right))


def quotient(top: Span, bottom: Span) -> Span:
    """The span of a quotient, which is bounded only if the divisor is surely positive."""
    low, high = bottom
    if low is None or low <= 0:
        return UNBOUNDED
    return _times(top, (Fraction(1, high) if high else 0, Fraction(1, low)))


def remainder(_: Span, divisor: Span) -> Span:
    """The span of a remainder, which is bounded only if the divisor is surely positive."""
    low, high = divisor
    return (0, high) if low is not None and low > 0 else UNBOUNDED


def magnitude(span: Span) -> Span:
    """The span of an absolute value."""
    low, high = span
    nearest = max(0, low or 0, -(high or 0))
    return nearest, None if low is None or high is None else max(-low, high)


def through(rising: Callable[[Number], Number]) -> Callable[[Span], Span]:
    """How to bound a function whose result never falls as its argument rises."""

    def bounds(span: Span) -> Span:
        low, high = span
        return None if low is None else rising(low), None if high is None else rising(high)

    return bounds


def rounded(span: Span, places: Span = (0, 0)) -> Span:
    """The span of a number rounded to some decimal places."""
    if places[0] is None or places[0] < 0:
        return UNBOUNDED
    return through(math.floor)(span)[0], through(math.ceil)(span)[1]


def least(*spans: Span) -> Span:
    """The span of the least of several."""
    lows = [low for low, _ in spans if low is not None]
    high = min((high for _, high in spans if high is not None), default=None)
    return min(lows) if len(lows) == len(spans) else None, high


def greatest(*spans: Span) -> Span:
    """The span of the greatest of several."""
    return negation(least(*map(negation, spans)))


def _plus(one: Span, other: Span) -> Span:
    low, high = (None if a is None or b is None else a + b for a, b in zip(one, other, strict=True))
    return low, high


def _times(one: Span, other: Span) -> Span:
    corners: list[Number] = []
    endless: set[bool] = set()
    for upper, a in enumerate(one):
        for other_upper, b in enumerate(other):
            if a == 0 or b == 0:
                corners.append(0)
            elif a is not None and b is not None:
                corners.append(a * b)
            else:
                endless.add(
                    bool(upper if a is None else a > 0) == bool(other_upper if b is None else b > 0)
                )
    low = None if False in endless else min(corners, default=None)
    return low, None if True in endless else max(corners, default=None)


def orders(left: Span, right: Span) -> set[int]:
    """The signs that one value less another can have: some of -1, 0 and 1."""
    (low, high), (other_low, other_high) = left, right
    signs = {-1, 0, 1}
    if high is not None and other_low is not None and high <= other_low:
        signs -= {1} if high == other_low else {0, 1}
    if low is not None and other_high is not None and low >= other_high:
        signs -= {-1} if low == other_high else {-1, 0}
    return signs
