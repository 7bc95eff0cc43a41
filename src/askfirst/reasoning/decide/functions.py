"""What a compiled function takes, and how it leaves a case to slower means."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from askfirst.problem import Undefined, Value
from askfirst.problem.steps import Meter

SMALL_BITS = 160
"""Compiled arithmetic takes numbers up to this size, so that none it makes can be too large."""

TROUBLE = (ArithmeticError, RecursionError)
"""What a function raises when it cannot give a value, though it reached no unknown."""

Memo: TypeAlias = dict[Any, Any]
"""For one case: each definition's value by name, each table's fired rows, and shared parts."""
Function: TypeAlias = Callable[[Mapping[str, Value], Memo], Any]


class Unusual(ArithmeticError):
    """The case meets something that is left to replay, such as an undefined value."""


class UnknownColumn(KeyError):
    """A row may fire, depending on a column that is unknown. `near` has that row's constants."""

    def __init__(self, near: list[Value]) -> None:
        self.near = near


def plain(value: Any) -> Any:
    """The value as the rest of askfirst holds it, and not as one of GMP's numbers."""
    if type(value).__name__ not in ("mpq", "mpz"):
        return value
    top, bottom = int(value.numerator), int(value.denominator)
    return top if bottom == 1 else Fraction(top, bottom)


def metered(memo: Memo, loop: Callable[..., Value], *args: Value) -> Value:
    """The value of a loop, whose steps count with those of the case's other loops."""
    return defined(memo.setdefault(Meter, Meter()).run(loop, *args))


def defined(value: Value) -> Value:
    """The value, unless it is undefined."""
    if type(value) is Undefined:
        raise Unusual
    return value
