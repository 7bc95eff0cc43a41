"""Terms, and what is known of each before its variables are."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import date
from operator import attrgetter
from typing import Any, NamedTuple

from askfirst.problem import Number, Undefined, Value, Variable
from askfirst.problem.values import is_number
from askfirst.reasoning.domains import NUMERIC, is_whole, listed, position, span

COMPARISONS = frozenset({"lt", "le", "gt", "ge", "eq"})


class Shape(NamedTuple):
    """What a term's values can be. Its sort is "none" if they are all null or undefined."""

    sort: str
    nullable: bool = False
    risky: bool = False
    """It may be undefined."""
    low: Number | None = None
    high: Number | None = None
    whole: bool = False


BOOLEAN = Shape("boolean")


class Term:
    """A constant, a variable, or an operator over terms.

    The args of `first` and `table` are each row's test and result, and then the default.
    """

    __slots__ = ("args", "chance", "depth", "op", "shape", "support", "value")

    def __init__(self, op: str, args: tuple[Term, ...], shape: Shape, value: Any = None) -> None:
        self.op = op
        self.args = args
        self.shape = shape
        self.value = value
        """A constant's value, a variable's Variable, or a table's Table and remaining rows."""
        self.chance: float | None = None
        """The planner's note of how likely it is to be true."""
        support = depth = 0
        for arg in args:
            support |= arg.support
            if arg.depth > depth:
                depth = arg.depth
        self.support: int = support
        """A bit for each variable in it; none in a constant."""
        self.depth: int = depth + 1


TRUE = Term("const", (), BOOLEAN, True)
FALSE = Term("const", (), BOOLEAN, False)


def constant(value: Value) -> Term:
    """A known value."""
    if type(value) is bool:
        return TRUE if value else FALSE
    return Term("const", (), _shape_of(value), value)


def variable(declared: Variable, index: int) -> Term:
    """An unknown, with the bit that stands for it."""
    options = listed(declared)
    if declared.many or declared.type == "any":
        shape = Shape("any")
    elif options or declared.open:
        shape = join([*map(_shape_of, options), *[Shape("text")] * declared.open])
    elif declared.type in (*NUMERIC, "date"):
        sort = "date" if declared.type == "date" else "number"
        shape = Shape(sort, False, False, *span(declared), is_whole(declared))
    else:
        shape = Shape("text")
    term = Term("var", (), shape._replace(nullable=True) if declared.nullable else shape, declared)
    term.support = 1 << index
    return term


def _shape_of(value: Value) -> Shape:
    if is_number(value) or type(value) is date:
        point = position(value)
        sort = "date" if isinstance(value, date) else "number"
        return Shape(sort, False, False, point, point, type(point) is int)
    if value is None or isinstance(value, Undefined):
        return Shape("none", value is None, value is not None)
    return BOOLEAN if type(value) is bool else Shape("text" if isinstance(value, str) else "any")


def join(shapes: Iterable[Shape]) -> Shape:
    """The shape of a term that is one of several."""
    distinct = set(shapes)
    if len(distinct) == 1:
        return distinct.pop()
    nullable, risky = any(s.nullable for s in distinct), any(s.risky for s in distinct)
    real = [shape for shape in distinct if shape.sort != "none"]
    sorts = {shape.sort for shape in real}
    if len(sorts) != 1:
        return Shape("any" if sorts else "none", nullable, risky)
    lows = [shape.low for shape in real if shape.low is not None]
    highs = [shape.high for shape in real if shape.high is not None]
    low = min(lows) if len(lows) == len(real) else None
    high = max(highs) if len(highs) == len(real) else None
    return Shape(sorts.pop(), nullable, risky, low, high, all(shape.whole for shape in real))


def subject(term: Term) -> Term | None:
    """The variable that a term tests against a constant, if that is all it does."""
    if term.op in COMPARISONS or term.op == "in":
        left, right = term.args
        if left.op == "var" and not right.support:
            return left if term.op != "in" or isinstance(right.value, tuple) else None
        if term.op == "in" and right.op == "var" and not left.support and right.value.many:
            return right
    return None


def nodes(roots: Iterable[Term]) -> list[Term]:
    """The terms under these that are not constants, each after those inside it."""
    seen = dict.fromkeys(roots)
    found = list(seen)
    for term in found:
        for arg in term.args:
            if arg not in seen and arg.support:
                seen[arg] = None
                found.append(arg)
    return sorted(filter(attrgetter("support"), found), key=attrgetter("depth"))


def support_of(terms: Iterable[Term]) -> int:
    """The variables that are in any of these."""
    support = 0
    for term in terms:
        support |= term.support
    return support


def bits(mask: int) -> Iterator[int]:
    """The indexes of a mask's bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
