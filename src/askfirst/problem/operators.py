"""What each operator gives for known values.

An operator is never handed Undefined, which passes straight through. Given null or a value of the
wrong kind it gives null, as FEEL does; typed readers never let that happen.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import Any, Literal, TypeAlias

from askfirst.problem.values import (
    Months,
    Number,
    Record,
    Undefined,
    Value,
    exact,
    identity,
    is_number,
)

Sort: TypeAlias = Literal["boolean", "number", "date", "text", "any"]

MAX_BITS = 13_000
"""The size past which a product or power is undefined: about 3,900 digits."""
TOO_LARGE = Undefined("a number is too large to work with exactly")
DIVISION_BY_ZERO = Undefined("division by zero")


@dataclass(frozen=True, slots=True)
class Operator:
    """A function of values, and the sort of what it gives when that is not null or undefined."""

    apply: Callable[..., Value]
    sort: Sort


def numeric(function: Callable[..., Number | Undefined]) -> Operator:
    """An operator from numbers to a number."""

    def apply(*args: Value) -> Value:
        if not all(map(is_number, args)):
            return None
        result = function(*args)
        if isinstance(result, Undefined):
            return result
        return TOO_LARGE if _bits(result) > MAX_BITS else exact(result)

    return Operator(apply, "number")


def _bits(number: Number) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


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
    if places.denominator != 1 or abs(places.numerator) > 1000:
        return Undefined("the number of places to round to must be whole, and at most 1,000")
    scale = Fraction(10) ** places.numerator
    size = math.floor(abs(number * scale) + Fraction(1, 2)) / scale
    return size if number >= 0 else -size


def _whole(function: Callable[..., int]) -> Operator:
    return numeric(
        lambda *args: (
            function(*args)
            if all(type(arg) is int for arg in args)
            else Undefined("only whole numbers have common factors and multiples")
        )
    )


def _kind(value: Value) -> type:
    return int if type(value) is Fraction else type(value)


def _equal(left: Value, right: Value) -> Value:
    if left is None or right is None:
        return left is right
    return identity(left) == identity(right) if _kind(left) is _kind(right) else None


_ORDERED = (int, str, date, datetime, time, timedelta, Months)


def _order(function: Callable[..., Any], sort: Sort) -> Operator:
    def apply(*args: Value) -> Any:
        kind = _kind(args[0])
        if kind not in _ORDERED or any(_kind(arg) is not kind for arg in args):
            return None
        if len({arg.tzinfo is None for arg in args if isinstance(arg, datetime | time)}) > 1:
            return None
        return function(*args)

    return Operator(apply, sort)


def _member(item: Value, items: Value) -> Value:
    return identity(item) in map(identity, items) if isinstance(items, tuple) else None


CORE: dict[str, Operator] = {
    "add": numeric(lambda *terms: sum(terms)),
    "sub": numeric(operator.sub),
    "mul": numeric(lambda *factors: math.prod(factors)),
    "div": numeric(lambda a, b: Fraction(a, b) if b else DIVISION_BY_ZERO),
    "mod": numeric(lambda a, b: a % b if b else DIVISION_BY_ZERO),
    "pow": numeric(_power),
    "neg": numeric(operator.neg),
    "abs": numeric(abs),
    "floor": numeric(math.floor),
    "ceil": numeric(math.ceil),
    "round": numeric(_round),
    "gcd": _whole(math.gcd),
    "lcm": _whole(math.lcm),
    "min": _order(lambda *args: min(args), "any"),
    "max": _order(lambda *args: max(args), "any"),
    "eq": Operator(_equal, "boolean"),
    "lt": _order(operator.lt, "boolean"),
    "le": _order(operator.le, "boolean"),
    "gt": _order(operator.gt, "boolean"),
    "ge": _order(operator.ge, "boolean"),
    "not": Operator(lambda value: not value if type(value) is bool else None, "boolean"),
    "in": Operator(_member, "boolean"),
    "len": Operator(lambda items: len(items) if isinstance(items, tuple) else None, "number"),
    "list": Operator(lambda *items: items, "any"),
    "record": Operator(lambda keys, *items: Record(tuple(zip(keys, items, strict=True))), "any"),
    "field": Operator(lambda of, key: of.get(key) if isinstance(of, Record) else None, "any"),
}


@cache
def operator_named(name: str) -> Operator:
    """A core operator or, for `calendar.x` and `feel.x`, the one in that module's OPERATORS."""
    library, _, member = name.partition(".")
    if library not in ("calendar", "feel"):
        return CORE[name]
    found: Operator = import_module(f"askfirst.problem.{library}").OPERATORS[member]
    return found
