"""What a reading comes to, worked out quickly. It only raises doubts: the reasoner answers."""

from __future__ import annotations

from fractions import Fraction
from math import ceil, floor, prod

from askfirst.problem import Const, Expr, Op, Ref
from askfirst.readers.english.world.sheet import Sheet

Number = int | Fraction


def work_out(sheet: Sheet, goal: Ref, instead: dict[str, Number] | None = None) -> Number | None:
    """The goal's value, if it follows one equation at a time. `instead` overrides stated values."""
    known = dict(instead or {})
    exprs = (constraint.expr for constraint in sheet.constraints)
    equations = [expr.args for expr in exprs if isinstance(expr, Op) and expr.name == "eq"]
    settled = -1
    while settled < len(known) and goal.name not in known:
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
    return known.get(goal.name)


def _value(expr: Expr, known: dict[str, Number]) -> Number | None:
    """What the expression comes to, if all of it is known."""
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
        case "floor":
            return floor(values[0])
        case "ceil":
            return ceil(values[0])
    return None


def _solve(expr: Expr, target: Number, known: dict[str, Number]) -> None:
    """If the expression has one unknown, note the value that makes it come to the target."""
    if isinstance(expr, Ref):
        known[expr.name] = target
    elif isinstance(expr, Op):
        values = [_value(arg, known) for arg in expr.args]
        rest = [value for value in values if value is not None]
        if len(rest) == len(values) - 1:
            at = values.index(None)
            if (operand := _operand(expr.name, at, rest, target)) is not None:
                _solve(expr.args[at], operand, known)


def _operand(operator: str, at: int, rest: list[Number], target: Number) -> Number | None:
    """What the operand at this place must be, given the rest, for the result to be the target."""
    match operator:
        case "add":
            return target - sum(rest)
        case "sub":
            return rest[0] - target if at else rest[0] + target
        case "mul" if all(rest):
            return Fraction(target, prod(rest))
        case "div" if at == 0:
            return target * rest[0]
    return None
