"""The operators of arithmetic, comparison and structure, which every reader uses."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from typing import Any, cast

from askfirst.problem import intervals
from askfirst.problem.moments import Moment, moment_of
from askfirst.problem.operators.record import (
    ALL,
    Extreme,
    Infix,
    Linear,
    Operand,
    Operator,
    alike,
    all_whole,
    always,
    exactly,
    never,
)
from askfirst.problem.shapes import Shape, Span
from askfirst.problem.values import (
    Months,
    Number,
    Record,
    Undefined,
    Value,
    exact,
    likeness,
)

MAX_BITS = 13_000
"""The size past which a product or power is undefined: about 3,900 digits."""
MAX_PLACES = 1000
"""The most decimal places to round to."""
TOO_LARGE = Undefined("a number is too large to work with exactly")
DIVISION_BY_ZERO = Undefined("division by zero")

_ORDERED = (int, str, date, datetime, time, timedelta, Months)
_MOMENTS = {"date": date, "time": time, "datetime": datetime, "days": timedelta}


def _numeric(function: Callable[..., Number | Undefined], **known: Any) -> Operator:
    """An operator from numbers to a number."""

    def apply(*args: Value) -> Value:
        for arg in args:
            if type(arg) is not int and type(arg) is not Fraction:
                return None
        result = function(*args)
        if type(result) is int and result.bit_length() <= MAX_BITS:
            return result
        if isinstance(result, Undefined):
            return result
        return TOO_LARGE if _bits(result) > MAX_BITS else exact(result)

    return Operator(apply, "number", alike("number"), **known)


def _bits(number: Number) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _weighted(*weights: int) -> Callable[..., Linear]:
    """A sum of the arguments by these weights or, if none is given, by 1 each."""

    def linear(*args: Number | None) -> Linear:
        pairs = list(zip(weights or [1] * len(args), args, strict=True))
        constant = sum(weight * arg for weight, arg in pairs if arg is not None)
        return Linear([weight for weight, arg in pairs if arg is None], constant)

    return linear


def _scaled(*factors: Number | None) -> Linear | None:
    known = [factor for factor in factors if factor is not None]
    return Linear([math.prod(known)]) if len(known) == len(factors) - 1 else None


def _divided(_: Number | None, divisor: Number | None) -> Linear | None:
    return Linear([exact(Fraction(1, divisor))]) if divisor else None


def zero_divisor(_: Operand, divisor: Operand) -> bool:
    """Whether a divisor may be zero."""
    if isinstance(divisor, Shape):
        return (divisor.low or 0) <= 0 <= (divisor.high or 0)
    return divisor == 0


def _power(base: Number, exponent: Number) -> Number | Undefined:
    if base == 0 and exponent < 0:
        return DIVISION_BY_ZERO
    if (_bits(base) - 1) * abs(exponent.numerator) > MAX_BITS:
        return TOO_LARGE
    degree = exponent.denominator
    if degree > 1:
        top, bottom = _root(base.numerator, degree), _root(base.denominator, degree)
        if top is None or bottom is None:
            return Undefined("the root is not an exact number")
        base = Fraction(top, bottom)
    return Fraction(base) ** exponent.numerator


def _root(number: int, degree: int) -> int | None:
    if number in (0, 1):
        return number
    if number < 0 or degree > number.bit_length():
        return None
    root = 1 << -(-number.bit_length() // degree)
    while (smaller := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = smaller
    return root if root**degree == number else None


def _round(number: Number, places: Number = 0) -> Number | Undefined:
    """To the nearest, with halves away from zero."""
    if _bad_places(number, places):
        return Undefined(
            f"the number of places to round to must be whole, and at most {MAX_PLACES:,}"
        )
    up, down = 10 ** max(int(places), 0), 10 ** max(-int(places), 0)
    top, bottom = abs(number.numerator) * up, number.denominator * down
    size = (2 * top + bottom) // (2 * bottom) * down * (-1 if number.numerator < 0 else 1)
    return size if up == 1 else Fraction(size, up)


def _rounded_span(span: Span, places: Span = (0, 0)) -> Span:
    digits = places[0]
    if digits is None or digits != places[1] or _bad_places(0, digits):
        return intervals.rounded(span, places)
    return intervals.through(lambda end: exact(cast(Number, _round(end, digits))))(span)


def _bad_places(_: Operand, places: Operand = 0) -> bool:
    return not (type(places) is int and abs(places) <= MAX_PLACES)


def _of_whole_numbers(function: Callable[..., int]) -> Operator:
    def checked(*args: Number) -> Number | Undefined:
        if all(type(arg) is int for arg in args):
            return function(*args)
        return Undefined("only whole numbers have common factors and multiples")

    return _numeric(checked, whole=always)


def _kind(value: Value) -> type:
    if type(value) is Moment:
        return _MOMENTS[value.kind]
    return int if type(value) is Fraction else type(value)


def _equal(left: Value, right: Value) -> Value:
    if left is None or right is None:
        return left is right
    return likeness(left) == likeness(right) if _kind(left) is _kind(right) else None


def _ordered(function: Callable[..., Any], **known: Any) -> Operator:
    """An operator of values that can be put in order, and are all of one kind."""

    def apply(*args: Any) -> Any:
        kind = _kind(args[0])
        if kind not in _ORDERED:
            return None
        for arg in args:
            if type(arg) is not kind and _kind(arg) is not kind:
                return None
        if kind in (datetime, time) and len({moment_of(arg).timeline for arg in args}) > 1:
            return None
        return function(*args)

    return Operator(apply, accepts=alike("number", "date", "text"), fails=never, **known)


def _comparison(function: Callable[..., bool], python: str, sign: str) -> Operator:
    signs = frozenset(order for order in (-1, 0, 1) if function(order, 0))
    written = Infix(sign, 0, associative=True)
    return _ordered(function, sort="boolean", signs=signs, python=python, written=written)


def _extreme(function: Callable[..., Any], bounds: Callable[..., Any], *said: str) -> Operator:
    python = function.__name__ + "(({args},))"
    return _ordered(
        lambda *args: function(args),
        sort="same",
        bounds=bounds,
        whole=all_whole,
        python=python,
        said=Extreme(*said),
        in_unit=ALL,
    )


def _member(item: Value, items: Value) -> Value:
    if not isinstance(items, tuple):
        return None
    return item in items if type(item) is str else likeness(item) in map(likeness, items)


CORE: dict[str, Operator] = {
    "add": _numeric(
        lambda *terms: sum(terms[1:], terms[0]) if terms else 0,
        fails=never,
        bounds=intervals.total,
        whole=all_whole,
        linear=_weighted(),
        python="+",
        written=Infix("+", 1, associative=True),
        in_unit=ALL,
    ),
    "sub": _numeric(
        operator.sub,
        fails=never,
        bounds=intervals.difference,
        whole=all_whole,
        linear=_weighted(1, -1),
        python="-",
        written=Infix("−", 1),
        in_unit=ALL,
    ),
    "mul": _numeric(
        lambda *factors: math.prod(factors),
        fails=never,
        bounds=intervals.product,
        whole=all_whole,
        linear=_scaled,
        python="*",
        written=Infix("×", 2, associative=True),
    ),
    "div": _numeric(
        lambda a, b: Fraction(a, b) if b else DIVISION_BY_ZERO,
        fails=zero_divisor,
        bounds=intervals.quotient,
        linear=_divided,
        python="rational({0}) / {1}",
        written=Infix("÷", 2),
    ),
    "mod": _numeric(
        lambda a, b: a % b if b else DIVISION_BY_ZERO,
        fails=zero_divisor,
        bounds=intervals.remainder,
        whole=all_whole,
        python="%",
        written="the remainder of {} ÷ {}",
    ),
    "pow": _numeric(
        _power,
        fails=lambda _, exponent: not (type(exponent) is int and exponent >= 0),
        written=Infix("^", 3),
    ),
    "neg": _numeric(
        operator.neg,
        fails=never,
        bounds=intervals.negation,
        whole=all_whole,
        linear=_weighted(-1),
        python="-{0}",
        written="−{}",
        in_unit=1,
    ),
    "abs": _numeric(
        abs,
        fails=never,
        bounds=intervals.magnitude,
        whole=all_whole,
        python="abs({0})",
        written="|{}|",
        in_unit=1,
    ),
    "floor": _numeric(
        math.floor,
        fails=never,
        bounds=intervals.through(math.floor),
        whole=always,
        python="{0} // 1",
        written="{}, rounded down",
        in_unit=1,
    ),
    "ceil": _numeric(
        math.ceil,
        fails=never,
        bounds=intervals.through(math.ceil),
        whole=always,
        python="-(-{0} // 1)",
        written="{}, rounded up",
        in_unit=1,
    ),
    "round": _numeric(
        _round,
        fails=_bad_places,
        bounds=_rounded_span,
        whole=lambda *args: len(args) == 1,
        written=("{}, rounded", "{}, rounded to {} places"),
        in_unit=1,
    ),
    "gcd": _of_whole_numbers(math.gcd),
    "lcm": _of_whole_numbers(math.lcm),
    "min": _extreme(
        min,
        intervals.least,
        "the lowest of {}",
        "the earliest of {}",
        "{}, capped at {}",
        "the limit of {} is not exceeded",
    ),
    "max": _extreme(
        max,
        intervals.greatest,
        "the highest of {}",
        "the latest of {}",
        "{}, raised to the floor of {}",
        "the minimum of {} is met",
    ),
    "eq": Operator(
        _equal,
        "boolean",
        alike("number", "date", "text", "boolean"),
        takes_null=(0, 1),
        fails=never,
        signs=frozenset({0}),
        python="==",
        written=Infix("=", 0, associative=True),
    ),
    "lt": _comparison(operator.lt, "<", "<"),
    "le": _comparison(operator.le, "<=", "≤"),
    "gt": _comparison(operator.gt, ">", ">"),
    "ge": _comparison(operator.ge, ">=", "≥"),
    "not": Operator(
        lambda value: not value if type(value) is bool else None,
        "boolean",
        alike("boolean"),
        fails=never,
        python="not {0}",
    ),
    "in": Operator(_member, "boolean", exactly("any", "list"), takes_null=(0,), fails=never),
    "len": Operator(
        lambda items: len(items) if isinstance(items, tuple) else None,
        "number",
        exactly("list"),
        fails=never,
        bounds=lambda lengths: lengths,
        whole=always,
        python="len({0})",
        written="the number of {}",
    ),
    "list": Operator(lambda *items: items, "list", fails=never),
    "record": Operator(
        lambda keys, *items: Record(tuple(zip(keys, items, strict=True))), fails=never
    ),
    "field": Operator(lambda of, key: of.get(key) if isinstance(of, Record) else None, fails=never),
}

COMPARISONS = {name: each.signs for name, each in CORE.items() if each.signs is not None}
"""The signs of `left - right` for which each comparison holds."""
MIRRORED = {
    name: other
    for name, signs in COMPARISONS.items()
    for other, mirrored in COMPARISONS.items()
    if mirrored == {-sign for sign in signs}
}
"""The comparison that means the same when its sides are swapped."""
