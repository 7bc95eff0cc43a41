"""The shape of an operator's result, with interval arithmetic for its range."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from askfirst.problem import Number
from askfirst.problem.operators import operator_named
from askfirst.reasoning.circuit.terms import BOOLEAN, COMPARISONS, Shape, Term, join
from askfirst.reasoning.domains import Span
from askfirst.reasoning.replay import SHIFTS, Open, can_fail

MAX_BOUND_BITS = 400
"""A longer bound is dropped, so that chains of products stay cheap."""

_ARITHMETIC = {"add", "sub", "mul", "neg", "abs", "mod", "div", "floor", "ceil", "round", "pow"}
_KEEP_WHOLE = {"add", "sub", "mul", "neg", "abs", "mod"}


def shape_of(op: str, args: Sequence[Term]) -> Shape:
    """What can be said of an operator's result when not all of its arguments are known."""
    shapes = [arg.shape for arg in args]
    sorts = {shape.sort for shape in shapes}
    nullable = any(shape.nullable for shape in shapes)
    risky = any(shape.risky for shape in shapes) or _can_fail(op, args)
    if op in COMPARISONS or op == "not":
        allowed = {"boolean"} if op == "not" else {"number", "date", "text"}
        fits = len(sorts) == 1 and (sorts <= allowed or (op == "eq" and sorts == {"boolean"}))
        return _boolean(not fits or (nullable and op != "eq"), risky)
    if op == "in":
        whole = args[1]
        is_list = whole.value.many if whole.op == "var" else isinstance(whole.value, tuple)
        return _boolean(whole.shape.nullable or whole.op == "table" or not is_list, risky)
    if op in ("min", "max"):
        return _extreme(op, shapes)._replace(risky=risky)
    if op in _ARITHMETIC and sorts == {"number"}:
        whole_result = op in ("floor", "ceil") or (
            op in _KEEP_WHOLE and all(s.whole for s in shapes)
        )
        low, high = (_short(bound) for bound in _span(op, [(s.low, s.high) for s in shapes]))
        return Shape("number", nullable, risky, low, high, whole_result)
    if op.startswith("calendar.") and op != "calendar.date":
        wanted = ["date", "number"] if op in SHIFTS else ["date"] * len(args)
        nullable = nullable or [shape.sort for shape in shapes] != wanted
        return Shape(operator_named(op).sort, nullable, risky, whole=True)
    if op == "len" and args[0].op == "var" and args[0].value.many:
        return Shape("number", nullable, risky, 0, len(args[0].value.choices), True)
    return Shape(operator_named(op).sort, True, risky)


def _boolean(nullable: bool, risky: bool) -> Shape:
    return Shape("boolean", nullable, risky) if nullable or risky else BOOLEAN


def _can_fail(op: str, args: Sequence[Term]) -> bool:
    last = args[-1].shape
    if op in ("div", "mod") and ((last.low or 0) > 0 or (last.high or 0) < 0):
        return False
    if op in SHIFTS and last.whole:
        return False
    return can_fail(op, [Open.DEFINED if arg.support else arg.value for arg in args])


def _short(bound: Number | None) -> Number | None:
    if bound is None or (bound.numerator * bound.denominator).bit_length() > MAX_BOUND_BITS:
        return None
    return bound


def _extreme(op: str, shapes: Sequence[Shape]) -> Shape:
    shape = join(shapes)
    if shape.sort not in ("number", "date"):
        return Shape("any", True)
    if op == "min":
        return shape._replace(
            high=min((s.high for s in shapes if s.high is not None), default=None)
        )
    return shape._replace(low=max((s.low for s in shapes if s.low is not None), default=None))


def _span(op: str, spans: Sequence[Span]) -> Span:
    (low, high), (last_low, last_high) = spans[0], spans[-1]
    if op in ("add", "mul"):
        return reduce(_plus if op == "add" else _times, spans)
    if op in ("sub", "neg"):
        return _plus(spans[0] if op == "sub" else (0, 0), _times(spans[-1], (-1, -1)))
    if op == "div" and last_low and last_low > 0:
        return _times(spans[0], (Fraction(1, last_high) if last_high else 0, Fraction(1, last_low)))
    if op == "mod" and last_low and last_low > 0:
        return 0, last_high
    if op == "abs":
        return 0, None if low is None or high is None else max(-low, high)
    if op in ("floor", "ceil") or (op == "round" and (len(spans) == 1 or (last_low or 0) > 0)):
        down, up = (
            math.ceil if op == "ceil" else math.floor,
            math.floor if op == "floor" else math.ceil,
        )
        return None if low is None else down(low), None if high is None else up(high)
    return None, None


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


def decide(op: str, left: Shape, right: Shape) -> bool | None:
    """The result of a comparison, if the ranges of its sides leave no doubt."""
    if left.sort != right.sort or left.nullable or right.nullable or left.risky or right.risky:
        return None
    if op in ("gt", "ge"):
        op, left, right = "lt" if op == "gt" else "le", right, left
    below = left.high is not None and right.low is not None and left.high <= right.low
    above = left.low is not None and right.high is not None and left.low >= right.high
    strictly_below, strictly_above = (
        below and left.high != right.low,
        above and left.low != right.high,
    )
    if op == "eq":
        return False if strictly_below or strictly_above else None
    if op == "lt":
        return True if strictly_below else False if above else None
    return True if below else False if strictly_above else None
