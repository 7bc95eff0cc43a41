"""A Bound: what is known of a number or a date whose value is not.

It is no Value, so the type checker keeps it out of every evaluator.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import TypeAlias

from askfirst.problem.domains import domain, span
from askfirst.problem.expressions import Const, Expr, Op, Ref, op
from askfirst.problem.model import Variable
from askfirst.problem.shapes import position
from askfirst.problem.values import Number, Value

End: TypeAlias = Number | date


@dataclass(frozen=True, slots=True)
class Bound:
    """The values between two ends, in the fact's own unit. An end that is None is not limited."""

    low: End | None = None
    high: End | None = None
    low_strict: bool = False
    """`low` itself is left out."""
    high_strict: bool = False

    def __contains__(self, value: End) -> bool:
        return not (self & Bound(value, value)).is_empty

    def __and__(self, other: Bound) -> Bound:
        """The values that are in both."""
        lower, upper = max(self, other, key=_start), min(self, other, key=_stop)
        return Bound(lower.low, upper.high, lower.low_strict, upper.high_strict)

    @property
    def is_empty(self) -> bool:
        """Whether nothing lies between the ends. For whole numbers, ask this of `within`."""
        return _start(self) > _stop(self)

    @property
    def only(self) -> End | None:
        """Its value, if it has just one."""
        return self.low if _start(self) == _stop(self) else None

    @property
    def opposite(self) -> Bound | None:
        """All the other values, if they are on one side."""
        if self.low is None:
            return Bound(self.high, None, not self.high_strict)
        return Bound(None, self.low, False, not self.low_strict) if self.high is None else None

    def within(self, variable: Variable) -> Bound:
        """The part that a variable can take. For whole numbers and dates no end is strict."""
        kind, (least, most) = domain(variable), span(variable)
        (low, above), (high, below) = _start(self), _stop(self)
        if kind.whole:
            if self.low is not None:
                low = math.floor(low) + 1 if above else math.ceil(low)
            if self.high is not None:
                high = math.ceil(high) - 1 if below else math.floor(high)
            above = below = 0
        low, above = max((low, above), (-math.inf if least is None else least, 0))
        high, below = min((high, below), (math.inf if most is None else most, 0))
        if low > high:
            return NOTHING
        ends = (None if isinstance(end, float) else kind.at(end) for end in (low, high))
        return Bound(next(ends), next(ends), bool(above), bool(below))

    def condition(self, name: str) -> Expr:
        """That a variable is within it."""
        ends = (
            ("gt" if self.low_strict else "ge", self.low),
            ("lt" if self.high_strict else "le", self.high),
        )
        tests = tuple(op(test, Ref(name), Const(end)) for test, end in ends if end is not None)
        return tests[0] if len(tests) == 1 else Op("and", tests)


NOTHING = Bound(1, 0)

Known: TypeAlias = Mapping[str, "Value | Bound"]
"""All that the user has said of each fact: its value, or a bound on it."""


def split_known(known: Known) -> tuple[dict[str, Value], dict[str, Bound]]:
    """The facts whose values are known, and those that are only bounded."""
    exact = {name: each for name, each in known.items() if not isinstance(each, Bound)}
    if len(exact) == len(known):
        return exact, {}
    return exact, {name: each for name, each in known.items() if isinstance(each, Bound)}


def _start(bound: Bound) -> tuple[Number | float, int]:
    """Where it begins: a position, and 1 if that is just above it."""
    return (-math.inf, 0) if bound.low is None else (position(bound.low), int(bound.low_strict))


def _stop(bound: Bound) -> tuple[Number | float, int]:
    return (math.inf, 0) if bound.high is None else (position(bound.high), -bound.high_strict)
