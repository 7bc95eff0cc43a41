"""FEEL's functions of numbers. They are exact, but for roots, logarithms and long powers."""

from __future__ import annotations

import math
import statistics
from collections.abc import Callable
from decimal import Context, Decimal, Overflow
from fractions import Fraction

from askfirst.problem.operators.core import CORE, TOO_LARGE
from askfirst.problem.operators.feel.signatures import internal, total
from askfirst.problem.operators.record import Infix
from askfirst.problem.values import Number, Undefined, Value, exact, is_number

DIGITS = 34
"""The significant digits of FEEL's numbers, to which a result with no exact form is rounded."""
MAX_SCALE = 1000
"""The most decimal places to round to, and the largest power of ten in a rounded result."""
LEAST_POWER = -3000
"""The least power of ten in a rounded result. Below -6176, FEEL itself has only zero."""
_TOO_SMALL = Undefined("a number is too small to work with exactly")


def _context() -> Context:
    return Context(prec=DIGITS, Emax=MAX_SCALE, Emin=-6143)


def to_decimal(number: Number) -> Decimal:
    """A number to FEEL's precision."""
    return Context(prec=DIGITS).divide(Decimal(number.numerator), Decimal(number.denominator))


def _rounded(function: Callable[..., Decimal], *args: Number) -> Value:
    try:
        result = function(*map(to_decimal, args))
    except Overflow:
        return TOO_LARGE
    return _TOO_SMALL if result and result.adjusted() < LEAST_POWER else exact(Fraction(result))


@internal("power(base: number, exponent: number) -> number", written=Infix("^", 3))
def _power(base: Number, exponent: Number) -> Value:
    result = CORE["pow"].apply(base, exponent)
    if is_number(result) and max(abs(result.numerator), result.denominator) < 10 ** (2 * DIGITS):
        return result
    return _rounded(_context().power, base, exponent)


@total("sqrt(number: number) -> number")
def _sqrt(number: Number) -> Value:
    return _power(number, Fraction(1, 2))


def _rounding(to_whole: Callable[[Fraction], int]) -> Callable[..., Value]:
    def apply(number: Number, scale: Number = 0) -> Value:
        if not -6111 <= scale <= 6176:  # The scales that FEEL's numbers have.
            return None
        if scale > 0 and pow(10, int(scale), number.denominator) == 0:
            return number
        if abs(int(scale)) > MAX_SCALE:
            return TOO_LARGE
        unit = Fraction(10) ** int(scale)
        return to_whole(number * unit) / unit

    return apply


def _by_size(to_whole: Callable[[Fraction], int]) -> Callable[..., Value]:
    return _rounding(lambda number: to_whole(number) if number >= 0 else -to_whole(-number))


_HALF = Fraction(1, 2)
for _name, _function in {
    "decimal": _rounding(round),
    "floor": _rounding(math.floor),
    "ceiling": _rounding(math.ceil),
    "round up": _by_size(math.ceil),
    "round down": _by_size(math.floor),
    "round half up": _by_size(lambda size: math.floor(size + _HALF)),
    "round half down": _by_size(lambda size: math.ceil(size - _HALF)),
}.items():
    total(f"{_name}(n: number, scale?: number) -> number")(_function)

total("modulo(dividend: number, divisor: number) -> number")(lambda a, b: a % b)
total("log(number: number) -> number")(lambda number: _rounded(_context().ln, number))
total("exp(number: number) -> number")(lambda number: _rounded(_context().exp, number))
total("odd(number: number) -> boolean")(lambda number: number % 2 == 1)
total("even(number: number) -> boolean")(lambda number: number % 2 == 0)


def _statistic(function: Callable[[list[Fraction]], Value]) -> Callable[..., Value]:
    def apply(items: tuple[Value, ...]) -> Value:
        numbers = [Fraction(item) for item in items if is_number(item)]
        return function(numbers) if items and len(numbers) == len(items) else None

    return apply


def _product(numbers: list[Fraction]) -> Value:
    product: Value = 1
    for number in numbers:
        product = CORE["mul"].apply(product, number)
        if not is_number(product):
            break
    return product


for _name, _function in {
    "sum": _statistic(lambda numbers: CORE["add"].apply(*numbers)),
    "product": _statistic(_product),
    "mean": _statistic(statistics.mean),
    "median": _statistic(statistics.median),
    "stddev": _statistic(lambda numbers: _sqrt(statistics.variance(numbers))),
}.items():
    total(f"{_name}(list: list...) -> number")(_function)


@total("mode(list: list...) -> list")
def _mode(items: tuple[Value, ...]) -> Value:
    numbers = [item for item in items if is_number(item)]
    return tuple(sorted(statistics.multimode(numbers))) if len(numbers) == len(items) else None
