"""Builds terms, folding whatever is already decided."""

from __future__ import annotations

import math
from collections.abc import Sequence

from askfirst.problem import Row, Table, Undefined, Value
from askfirst.problem.evaluate import combine
from askfirst.problem.intervals import orders
from askfirst.problem.operators import COMPARISONS, MIRRORED, find_operator, operator_named
from askfirst.problem.shapes import BOOLEAN, Shape, join
from askfirst.problem.values import exact, identity, is_number
from askfirst.reasoning.circuit.terms import FALSE, TRUE, Term, constant
from askfirst.reasoning.circuit.thresholds import unwrapped

MAX_SPREAD = 65
"""A test of a table's result is moved into its rows only if it has no more args than this."""
MAX_UNWRAPPED = 8
"""How many operators a comparison is moved inside."""


def rebuild(term: Term, args: Sequence[Term]) -> Term:
    """The same operator over other arguments."""
    if term.op in ("and", "or"):
        return connective(term.op, args)
    if term.op == "first":
        return first(args)
    if term.op == "table":
        source, rows = term.value
        return table(source, rows, args)
    return apply(term.op, args)


def connective(op: str, args: Sequence[Term]) -> Term:
    """`and` or `or`. An operand decides it only if none before it may be undefined."""
    decisive, neutral = (TRUE, FALSE) if op == "or" else (FALSE, TRUE)
    kept = []
    risky = nullable = False
    for arg in args:
        if arg is neutral:
            continue
        if arg is decisive and not risky:
            return decisive
        kept.append(arg)
        shape = arg.shape
        if shape is not BOOLEAN:
            risky |= shape.risky
            nullable |= shape.nullable or shape.sort != "boolean"
        if arg is decisive or (risky and isinstance(arg.value, Undefined)):
            break
    if len(kept) <= 1 and (not kept or kept[0].shape.sort == "boolean"):
        return kept[0] if kept else neutral
    term = Term(
        op, tuple(kept), Shape("boolean", nullable, risky) if nullable or risky else BOOLEAN
    )
    return term if term.support else kept[-1] if risky else constant(None)


def first(args: Sequence[Term]) -> Term:
    """The result of the first row whose test is true, or else the default."""
    kept: list[Term] = []
    default = args[-1]
    for test, then in zip(args[::2], args[1::2], strict=False):
        if test.support:
            kept += (test, then)
        elif test is TRUE or test.shape.risky:
            default = then if test is TRUE else test
            break
    if kept and default.shape.risky and (rows := _exhaustive(kept, default)):
        *kept, _, default = rows
    while kept and not kept[-2].shape.risky and _same(kept[-1], default):
        del kept[-2:]
    if not kept:
        return default
    if len(kept) == 2 and kept[0].shape == BOOLEAN and {kept[1], default} == {TRUE, FALSE}:
        return kept[0] if default is FALSE else apply("not", kept[:1])
    shape = join(then.shape for then in (*kept[1::2], default))
    if any(test.shape.risky for test in kept[::2]):
        shape = shape._replace(risky=True)
    return Term("first", (*kept, default), shape)


def _exhaustive(rows: Sequence[Term], default: Term) -> list[Term] | None:
    """The rows, with those of nested defaults, up to where they have named each value of a key.

    This is how a look-up by a whole number in a known range is seen to have a value.
    """
    if rows[0].op != "eq":
        return None
    key = rows[0].args[0]
    sort, nullable, risky, low, high, whole = key.shape
    if sort != "number" or nullable or risky or not whole or low is None or high is None:
        return None
    if high - low > MAX_SPREAD:
        return None
    unnamed = set(range(math.ceil(low), math.floor(high) + 1))
    found: list[Term] = []
    while True:
        for test, then in zip(rows[::2], rows[1::2], strict=False):
            if test.op != "eq" or test.args[0] is not key or not is_number(test.args[1].value):
                return None
            found += (test, then)
            unnamed.discard(test.args[1].value)
            if not unnamed:
                return found
        if default.op != "first":
            return None
        *rows, default = default.args


def _same(one: Term, other: Term) -> bool:
    if one.support or other.support:
        return one is other
    return identity(one.value) == identity(other.value)


def table(source: Table, rows: Sequence[Row], args: Sequence[Term]) -> Term:
    """A table in which every row that fires counts."""
    kept: list[Term] = []
    left = []
    for row, test, then in zip(rows, args[::2], args[1::2], strict=False):
        if test.support or test is TRUE:
            kept += (test, then)
            left.append(row)
        elif test.shape.risky:
            return test
    if not kept:
        return args[-1]
    if not any(arg.support for arg in kept):
        return constant(combine(source, left, [then.value for then in kept[1::2]]))
    risky = any(arg.shape.risky for arg in (*kept, args[-1]))
    if source.policy not in ("unique", "any"):
        shape = Shape("any", True, risky)
    elif len(left) == 1 or (
        source.policy == "any" and all(_same(t, kept[1]) for t in kept[1::2]) and not risky
    ):
        return first([*kept, args[-1]])
    else:
        shape = join(then.shape for then in (*kept[1::2], args[-1]))._replace(risky=True)
    return Term("table", (*kept, args[-1]), shape, (source, tuple(left)))


def apply(op: str, args: Sequence[Term]) -> Term:
    """An operator that is undefined if any argument is."""
    unknown = []
    for arg in args:
        if arg.support:
            unknown.append(arg)
        elif arg.shape.risky:
            return arg
    if not unknown:
        if op in COMPARISONS and is_number(a := args[0].value) and is_number(b := args[1].value):
            return TRUE if (-1 if a < b else int(a != b)) in COMPARISONS[op] else FALSE
        return constant(operator_named(op).apply(*[arg.value for arg in args]))
    if op == "not" and args[0].shape is BOOLEAN:
        return args[0].args[0] if args[0].op == "not" else Term(op, (args[0],), BOOLEAN)
    if op in COMPARISONS:
        return _compare(op, *args)
    if op == "mul" and all(a.shape[:3] == ("number", False, False) for a in args):
        for arg in args:
            if arg.value == 0:
                return arg
    if op in ("in", "len", "field") and len(unknown) == 1 and _is_shallow(unknown[0]):
        return _spread(op, args, unknown[0])
    return _applied(op, args)


def differs(term: Term, value: Value) -> Term:
    """A test that is true only where a term does not have this value."""
    return apply("not", [apply("eq", [term, constant(value)])])


def _applied(op: str, args: Sequence[Term]) -> Term:
    operands = [arg.shape if arg.support else arg.value for arg in args]
    shape = operator_named(op).result([arg.shape for arg in args], operands)
    if shape[:3] == ("number", False, False) and shape.low is not None and shape.low == shape.high:
        return constant(exact(shape.low))
    return Term(op, tuple(args), shape)


def _compare(op: str, left: Term, right: Term) -> Term:
    if not left.support:
        op, left, right = MIRRORED[op], right, left
    for _ in range(MAX_UNWRAPPED):
        if right.support or not left.args:
            break
        inner = find_operator(left.op)
        if op == "eq" and inner and inner.trend and left.shape[:3] == right.shape[:3]:
            return connective("and", [_compare(side, left, right) for side in ("ge", "le")])
        if (inside := unwrapped(op, left, right.value)) is None:
            break
        op, left, right = inside[0], inside[1], constant(inside[2])
    decided = _by_ranges(op, left.shape, right.shape)
    if decided is not None:
        return TRUE if decided else FALSE
    if not right.support and _is_shallow(left):
        return _spread(op, (left, right), left)
    if op == "eq" and left.shape == BOOLEAN and right in (TRUE, FALSE):
        return left if right is TRUE else apply("not", (left,))
    return _applied(op, (left, right))


def _by_ranges(op: str, left: Shape, right: Shape) -> bool | None:
    """The result of a comparison, if the ranges of its sides leave no doubt."""
    if left.sort not in ("number", "date") or {left[:3], right[:3]} != {(left.sort, False, False)}:
        return None
    signs = orders((left.low, left.high), (right.low, right.high))
    return True if signs <= COMPARISONS[op] else None if signs & COMPARISONS[op] else False


def _is_shallow(term: Term) -> bool:
    """Whether it picks among a few constants and variables."""
    if term.op != "first" or len(term.args) > MAX_SPREAD:
        return False
    return not any(then.args for then in (*term.args[1::2], term.args[-1]))


def _spread(op: str, args: Sequence[Term], picker: Term) -> Term:
    """The operator applied in each branch, so that a guarded fact is tested on its own."""
    parts = list(picker.args)
    for index in (*range(1, len(parts), 2), len(parts) - 1):
        parts[index] = apply(op, [parts[index] if arg is picker else arg for arg in args])
    return first(parts)
