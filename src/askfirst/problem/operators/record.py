"""The record that holds all that is known of an operator, and ways to fill its fields."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from askfirst.problem.shapes import BOOLEAN, Shape, Sort, Span
from askfirst.problem.values import Number, Value

MAX_BOUND_BITS = 400
"""A longer bound is dropped, so that chains of products stay cheap."""

ALL = 2**31

Operand: TypeAlias = "Value | Shape"
"""An argument's value if that is known, and otherwise its Shape."""


class Linear(NamedTuple):
    """A result as a weight for each unknown argument, in order, plus a constant."""

    weights: Sequence[Number]
    constant: Number = 0


class Infix(NamedTuple):
    """A sign between the arguments. A higher `level` binds more tightly."""

    sign: str
    level: int
    associative: bool = False


class Extreme(NamedTuple):
    """How taking the least or the greatest is said, with `{}` for the arguments or the limit."""

    of_numbers: str
    of_dates: str
    bites: str
    """A value that is past a limit, and that limit."""
    spares: str
    """That a limit made no difference."""


def always(*_: object) -> bool:
    """True, whatever the arguments."""
    return True


def never(*_: object) -> bool:
    """False, whatever the arguments."""
    return False


def all_whole(*shapes: Shape) -> bool:
    """Whether every argument is a whole number."""
    return all(shape.whole for shape in shapes)


def alike(*allowed: Sort) -> Callable[..., bool]:
    """Accepts any number of arguments that all have the same one of these sorts."""
    return lambda *sorts: len(set(sorts)) == 1 and sorts[0] in allowed


def exactly(*wanted: Sort) -> Callable[..., bool]:
    """Accepts one argument of each of these sorts, in order; "any" takes every sort."""
    return lambda *sorts: (
        len(sorts) == len(wanted)
        and all(want in ("any", sort) for want, sort in zip(wanted, sorts, strict=True))
    )


@dataclass(frozen=True, slots=True)
class Operator:
    """A function of values. A field that is left out claims nothing, so is always safe."""

    apply: Callable[..., Value]
    """It is never given Undefined. Null, or a value of the wrong sort, gives null, as in FEEL."""
    sort: Sort | Literal["same"] = "any"
    """The sort of a result that is not null or undefined; "same" is that of the arguments."""
    accepts: Callable[..., bool] = never
    """Given the arguments' sorts: whether the result is null only if an argument is."""
    takes_null: tuple[int, ...] = ()
    """The arguments that may be null without making the result so."""
    fails: Callable[..., bool] = always
    """Given each Operand: whether the result may be undefined, short of a limit of size."""
    bounds: Callable[..., Span] | None = None
    """Given the spans of accepted arguments: the span of the result."""
    whole: Callable[..., bool] = never
    """Given the shapes of accepted arguments: whether the result is whole."""
    linear: Callable[..., Linear | None] | None = None
    """Given each number, or None for an unknown: the result, if it is linear in the unknowns."""
    trend: tuple[int, ...] = ()
    """For each argument, 1 if a later date there never lowers the result; -1, never raises it."""
    signs: frozenset[int] | None = None
    """For a comparison, the signs of `left - right` for which it holds."""
    python: str | None = None
    """Python that gives the result of accepted arguments that are not null, or else raises.

    It is an infix sign, or a format of `{0}`, `{1}` or `{args}`. Numbers may be of any rational
    type, and a result has no more bits than its arguments together, plus one for each.
    """
    written: Infix | str | tuple[str, ...] | None = None
    """How it is written at school: a sign, or a phrase with `{}` for each argument or `{args}` for
    all. Several phrases are for one argument, for two, and so on."""
    said: Extreme | None = None
    """How an explanation puts it in words, where that is not as it is written."""
    in_unit: int = 0
    """How many of its first arguments are in the unit of its result; ALL for every one."""

    def result(self, shapes: Sequence[Shape], operands: Sequence[Operand]) -> Shape:
        """The shape of the result, for arguments that have these shapes."""
        risky = any(shape.risky for shape in shapes) or self.fails(*operands)
        if not self.accepts(*[shape.sort for shape in shapes]):
            return Shape("any" if self.sort == "same" else self.sort, True, risky)
        sort = shapes[0].sort if self.sort == "same" else self.sort
        nullable = any(s.nullable and at not in self.takes_null for at, s in enumerate(shapes))
        if sort == "boolean":
            return Shape(sort, nullable, risky) if nullable or risky else BOOLEAN
        low, high = self.bounds(*[(s.low, s.high) for s in shapes]) if self.bounds else (None, None)
        return Shape(sort, nullable, risky, _short(low), _short(high), self.whole(*shapes))


def _short(bound: Number | None) -> Number | None:
    if bound is None or (bound.numerator * bound.denominator).bit_length() > MAX_BOUND_BITS:
        return None
    return bound
