"""Numbers inside compiled rules: GMP's rationals, which are exact and far quicker than Fraction."""

from __future__ import annotations

from typing import Any

from gmpy2 import mpq

from askfirst.reasoning.decide.functions import SMALL_BITS, Unusual

rational: Any = mpq
_LIMIT = 1 << SMALL_BITS


def small(number: Any) -> Any:
    """The number, ready for arithmetic."""
    if type(number) is int:
        if -_LIMIT < number < _LIMIT:
            return number
    elif -_LIMIT < (top := number.numerator) < _LIMIT and (bottom := number.denominator) < _LIMIT:
        return rational(top, bottom)
    raise Unusual
