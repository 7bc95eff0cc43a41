"""The condition under which evaluation comes to each part of some expressions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from askfirst.problem import Const, Expr, Op, Ref, Table, op
from askfirst.problem.expressions import children, walk

ALWAYS, _NEVER = Const(True), Const(False)


def conditions(
    roots: Sequence[Expr], parts: Callable[[Expr], Sequence[Expr]]
) -> Iterator[tuple[Expr, Expr]]:
    """Each part with the condition under which evaluating one of the roots comes to it."""
    ways: dict[Expr, dict[Expr, None]] = defaultdict(dict, {root: {ALWAYS: None} for root in roots})
    # Backwards, so that each part comes after all that hold it, and in the order of reading.
    for expr in reversed([*walk(*reversed(roots), parts=lambda each: parts(each)[::-1])]):
        found = [*ways.pop(expr)]
        reached = ALWAYS if ALWAYS in found else op("or", *found) if found[1:] else found[0]
        yield expr, reached
        for part, way in zip(parts(expr), guards(expr, reached), strict=False):
            ways[part][way] = None


def guards(expr: Expr, reached: Expr = ALWAYS) -> Iterator[Expr]:
    """The condition under which each of an expression's parts in turn is evaluated."""
    if isinstance(expr, Table) or (isinstance(expr, Op) and expr.name == "if"):
        unmatched, stops = reached, isinstance(expr, Op) or expr.policy == "first"
        for test in children(expr)[:-1:2]:
            tried = unmatched if stops else reached
            yield from (tried, both(tried, test))
            unmatched = both(unmatched, is_not(test))
        yield unmatched
    elif isinstance(expr, Op):
        for operand in expr.args:
            yield reached
            if expr.name in ("and", "or"):
                reached = both(reached, is_not(operand, ALWAYS if expr.name == "or" else _NEVER))
    elif isinstance(expr, Ref):
        yield reached


def both(first: Expr, second: Expr) -> Expr:
    """That two conditions hold, the first guarding the second."""
    return second if first is ALWAYS else op("and", first, second)


def is_not(test: Expr, truth: Expr = ALWAYS) -> Expr:
    """That a test does not have this truth. Unlike `not`, this holds if the test is null."""
    return op("not", op("eq", test, truth))
