"""Checks an answer that algebra found, by evaluating its equations. It does no elimination."""

from __future__ import annotations

from collections.abc import Sequence

from askfirst.problem import Const, Expr, Number, Op, Ref
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.expressions import children
from askfirst.problem.values import is_number
from askfirst.reasoning.algebra.system import Deduction, sides
from askfirst.reasoning.world import World


def forces(world: World, given: set[str], deductions: Sequence[Deduction], goal: Expr) -> bool:
    """Whether all worlds that satisfy the constraints, as this one does, agree with it on a goal.

    Each deduction adds up equations that are linear in what is not yet forced. If the sum moves
    with one unknown alone, no world can have another value for it.
    """
    forced = set(given)
    evaluation = Evaluation(world, {})
    for name, _, sources in deductions:
        equations: list[tuple[Number, Expr, Expr]] = []
        moving: set[str] = set()
        for weight, (expr, constraint, _) in sources:
            if not (isinstance(expr, Op) and expr.name == "eq"):
                return False
            if not _requires(constraint.expr, expr, forced, evaluation):
                return False
            left, right = sides(expr)
            if max(_degree(left, forced, moving), _degree(right, forced, moving)) > 1:
                return False
            equations.append((weight, left, right))
        if name not in moving or not all(
            _moves(equations, world, each) is (each == name) for each in moving
        ):
            return False
        forced.add(name)
    return _degree(goal, forced, set()) == 0


def _requires(whole: Expr, part: Expr, forced: set[str], evaluation: Evaluation) -> bool:
    """Whether `whole` can be true only if `part` is."""
    if whole is part or not isinstance(whole, Op) or whole.name not in ("and", "or", "if"):
        return whole is part
    options = whole.args
    if whole.name != "and":
        tests = whole.args[:1] if whole.name == "if" else whole.args[:-1]
        if any(_degree(test, forced, set()) for test in tests):
            return False
        passed = any(evaluation(test) is True for test in tests)
        options = whole.args[-1:] if not passed else whole.args[1:2] if whole.name == "if" else ()
    return any(_requires(option, part, forced, evaluation) for option in options)


def _degree(expr: Expr, forced: set[str], moving: set[str]) -> int:
    """0 if it is fixed, 1 if it is linear in the unknowns, which are added to `moving`, or more."""
    if isinstance(expr, Const) or (isinstance(expr, Ref) and expr.name in forced):
        return 0
    if isinstance(expr, Ref):
        moving.add(expr.name)
        return 1
    degrees = [_degree(child, forced, moving) for child in children(expr)]
    name = expr.name if isinstance(expr, Op) else None
    if name == "mul":
        return sum(degrees)
    if name in ("add", "sub", "neg") or (name == "div" and not degrees[1]):
        return max(degrees, default=0)
    return max(degrees) if name == "if" and not degrees[0] else 2 * any(degrees)


def _moves(equations: Sequence[tuple[Number, Expr, Expr]], world: World, name: str) -> bool | None:
    """Whether the sum leaves zero when one unknown goes up by one; None if it is no number."""
    value = world[name]
    if not is_number(value):
        return None
    evaluation = Evaluation(world.but(name, value + 1), {})
    total: Number = 0
    for weight, left, right in equations:
        one, other = evaluation(left), evaluation(right)
        if not (is_number(one) and is_number(other)):
            return None
        total += weight * (one - other)
    return total != 0
