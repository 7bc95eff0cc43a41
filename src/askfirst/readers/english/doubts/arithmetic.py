"""What a reading comes to, worked out quickly. It only raises doubts: the reasoner answers."""

from __future__ import annotations

from fractions import Fraction
from math import prod

from askfirst.problem import Const, Expr, Op, Ref
from askfirst.readers.english.doubts.reading import Reading

Number = int | Fraction


def work_out(reading: Reading, known: dict[str, Number]) -> Number | None:
    """The goal's value, if it follows one equation at a time. `known` overrides the story."""
    equations = [
        c.expr.args
        for c in reading.sheet.constraints
        if isinstance(c.expr, Op) and c.expr.name == "eq"
    ]
    settled = -1
    while settled < len(known) and reading.goal.name not in known:
        settled = len(known)
        pending = []
        for sides in equations:
            left, right = _value(sides[0], known), _value(sides[1], known)
            if left is None and right is not None:
                _solve(sides[0], right, known)
            elif left is not None and right is None:
                _solve(sides[1], left, known)
            if left is None or right is None:
                pending.append(sides)
        equations = pending
    return known.get(reading.goal.name)


def _value(expr: Expr, known: dict[str, Number]) -> Number | None:
    if isinstance(expr, Ref):
        return known.get(expr.name)
    if isinstance(expr, Const):
        return expr.value if isinstance(expr.value, int | Fraction) else None
    if not isinstance(expr, Op):
        return None
    values = [value for arg in expr.args if (value := _value(arg, known)) is not None]
    if len(values) < len(expr.args):
        return None
    match expr.name:
        case "add":
            return sum(values)
        case "mul":
            return prod(values)
        case "sub":
            return values[0] - values[1]
        case "div" if values[1]:
            return Fraction(values[0], values[1])
    return None


def _solve(expr: Expr, target: Number, known: dict[str, Number]) -> None:
    """If the expression has one unknown, note the value that makes it come to the target."""
    if isinstance(expr, Ref):
        known[expr.name] = target
    elif isinstance(expr, Op):
        values = [_value(arg, known) for arg in expr.args]
        rest = [value for value in values if value is not None]
        if len(rest) != len(values) - 1:
            return
        at = values.index(None)
        if expr.name == "add":
            _solve(expr.args[at], target - sum(rest), known)
        elif expr.name == "sub":
            _solve(expr.args[at], rest[0] - target if at else rest[0] + target, known)
        elif expr.name == "mul" and all(rest):
            _solve(expr.args[at], Fraction(target, prod(rest)), known)
        elif expr.name == "div" and at == 0:
            _solve(expr.args[at], target * rest[0], known)
