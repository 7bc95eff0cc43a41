"""Solutions as the steps that a person would write."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from askfirst.problem import Const, Constraint, Expr, Goal, Op, Ref, Value, op
from askfirst.reasoning.algebra.linear import mentions, reduce
from askfirst.reasoning.algebra.readings import Solution, cited
from askfirst.reasoning.algebra.system import Deduction, System
from askfirst.reasoning.outcomes import Proof, Step
from askfirst.reasoning.premises import Premises


def written_out(premises: Premises, solved: Mapping[Goal, Sequence[Solution]]) -> Proof:
    """The steps of each goal's first reading, and the premises of all its readings."""
    steps: dict[str, Step] = {}
    names: set[str] = set()
    used: set[Constraint] = set()
    for goal, solutions in solved.items():
        for step in _steps(premises, goal, solutions[0]):
            steps.setdefault(step.name, step)
        names.update(mentions(goal.expr))
        for deduction in (each for solution in solutions for each in solution.deductions):
            names.update(cited(deduction))
            used.update(clause.constraint for _, clause in deduction.sources)
    facts = tuple(
        name for name in premises.problem.variables if name in names and name in premises.facts
    )
    return Proof(tuple(steps.values()), facts, tuple(c for c in premises.constraints if c in used))


def _steps(premises: Premises, goal: Goal, solution: Solution) -> list[Step]:
    value, deductions, target, system = solution
    steps = deduced(premises, system, deductions)
    if target is not goal.expr:
        steps[-1] = replace(steps[-1], name=goal.name)
    elif not isinstance(target, Ref):
        earlier = {*premises.facts, *(step.name for step in steps)}
        uses = tuple(dict.fromkeys(name for name in mentions(target) if name in earlier))
        working = _substituted(target, system.values)
        steps.append(Step(goal.name, value, uses, (), working if type(working) is Op else None))
    return steps


def deduced(premises: Premises, system: System, deductions: Sequence[Deduction]) -> list[Step]:
    """A step for each of a system's deductions."""
    known = {name: system.values[name] for name in system.given}
    earlier = set(premises.facts)
    steps = []
    for deduction in deductions:
        sources = {clause.constraint for _, clause in deduction.sources}
        constraints = tuple(each for each in premises.constraints if each in sources)
        uses = tuple(dict.fromkeys(name for name in cited(deduction) if name in earlier))
        working = _working(deduction, known)
        steps.append(Step(deduction.name, deduction.value, uses, constraints, working))
        known[deduction.name] = deduction.value
        earlier.add(deduction.name)
    return steps


def _working(deduction: Deduction, known: Mapping[str, Value]) -> Expr | None:
    """The arithmetic that one equation calls for, when its unknown stands in one place."""
    equation = deduction.sources[0][1].expr
    if len(deduction.sources) > 1 or not isinstance(equation, Op):
        return None
    side, result = (_substituted(arg, known) for arg in equation.args)
    if mentions(side) + mentions(result) != [deduction.name]:
        return None
    if mentions(result):
        side, result = result, side
    while isinstance(side, Op):
        inner = next(arg for arg in side.args if mentions(arg))
        result = _undone(side, inner, result)
        side = inner
    return result if isinstance(result, Op) and reduce(result, {}) == deduction.value else None


def _undone(outer: Op, inner: Expr, result: Expr) -> Expr:
    """What `inner` must be for `outer` to come to `result`."""
    others = [arg for arg in outer.args if arg is not inner]
    if not others:
        return op("neg", result) if outer.name == "neg" else result
    rest = others[0] if len(others) == 1 else op(outer.name, *others)
    if outer.name in ("add", "mul"):
        return op("sub" if outer.name == "add" else "div", result, rest)
    if outer.args[0] is inner:
        return op("add" if outer.name == "sub" else "mul", result, rest)
    return op(outer.name, rest, result)


def _substituted(expr: Expr, known: Mapping[str, Value]) -> Expr:
    """The expression with its known names replaced, its branches taken, and no idle terms."""
    if isinstance(expr, Ref) and expr.name in known:
        return Const(known[expr.name])
    if not isinstance(expr, Op):
        return expr
    if expr.name == "if" and type(test := reduce(expr.args[0], known)) is bool:
        return _substituted(expr.args[1 if test else 2], known)
    args = tuple(_substituted(arg, known) for arg in expr.args)
    return args[0] if len(args) == 1 and expr.name in ("add", "mul") else Op(expr.name, args)
