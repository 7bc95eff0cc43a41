"""Terms, and what is known of each before its variables are."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from operator import attrgetter
from typing import Any, TypeVar

from askfirst.problem import Value, Variable
from askfirst.problem.domains import variable_shape
from askfirst.problem.operators import COMPARISONS
from askfirst.problem.shapes import BOOLEAN, Shape, shape_of

_Item = TypeVar("_Item")


class Term:
    """A constant, a variable, or an operator over terms.

    The args of `first` and `table` are each row's test and result, and then the default.
    """

    __slots__ = ("args", "chance", "depth", "exits", "op", "shape", "shares", "support", "value")

    def __init__(self, op: str, args: tuple[Term, ...], shape: Shape, value: Any = None) -> None:
        self.op = op
        self.args = args
        self.shape = shape
        self.value = value
        """A constant's value, a variable's Variable, or a table's Table and remaining rows."""
        self.chance: float | None = None
        """The planner's note of how likely it is to be true."""
        self.shares: tuple[dict[Term, float], ...] = ()
        """The planner's note of how much it depends on each of its parts."""
        self.exits: dict[bool | None, dict[int, float]] | None = None
        """The planner's note of the few facts that can give it each outcome."""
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
    return Term("const", (), shape_of(value), value)


def variable(declared: Variable, index: int) -> Term:
    """An unknown, with the bit that stands for it."""
    term = Term("var", (), variable_shape(declared), declared)
    term.support = 1 << index
    return term


def subject(term: Term) -> Term | None:
    """The variable that a term tests against a constant, if that is all it does."""
    if term.op in COMPARISONS or term.op == "in":
        left, right = term.args
        if left.op == "var" and not right.support:
            return left if term.op != "in" or isinstance(right.value, tuple) else None
        if term.op == "in" and right.op == "var" and not left.support and right.value.many:
            return right
    return None


def nodes(roots: Iterable[Term], holding: int = -1) -> list[Term]:
    """The terms under these that hold any of some variables, each after those inside it."""
    seen = {root: None for root in roots if root.support & holding}
    found = list(seen)
    for term in found:
        for arg in term.args:
            if arg not in seen and arg.support & holding:
                seen[arg] = None
                found.append(arg)
    return sorted(found, key=attrgetter("depth"))


def tests_in(roots: Iterable[Term], holding: int = -1) -> dict[Term, list[Term]]:
    """For each of some variables, the terms under these that test it against a constant."""
    found: dict[Term, list[Term]] = {}
    for term in nodes(roots, holding):
        if (variable := subject(term)) is not None:
            found.setdefault(variable, []).append(term)
    return found


def conjuncts(term: Term) -> Iterator[Term]:
    """The terms that must all be true for this one to be."""
    waiting = [term]
    for each in waiting:
        if each.op == "and":
            waiting += each.args
        else:
            yield each


def support_of(terms: Iterable[Term]) -> int:
    """The variables that are in any of these."""
    support = 0
    for term in terms:
        support |= term.support
    return support


def picked(items: Sequence[_Item], mask: int) -> list[_Item]:
    """The items whose bits are set in a mask."""
    if mask.bit_count() * 16 < mask.bit_length():
        return [items[index] for index in bits(mask)]
    return list(compress(items, bin(mask)[:1:-1].encode().replace(b"0", b"\0")))


def bits(mask: int) -> Iterator[int]:
    """The indexes of a mask's bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
