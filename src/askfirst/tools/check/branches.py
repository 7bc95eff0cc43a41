"""Branches that can never be taken, and undefined values that can be reached."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from askfirst.problem import Const, Expr, Op, Ref, Source, Undefined, op
from askfirst.problem.expressions import children
from askfirst.problem.operators import find_operator
from askfirst.problem.operators.core import zero_divisor
from askfirst.readers.book import Finding
from askfirst.tools.check.probe import Probe, case

_ALWAYS, _ZERO = Const(True), Const(0)
_Hazard = tuple[str, str, Expr]
"""A code, what goes wrong, and the condition under which an operation has no value."""


def unreachable_findings(probe: Probe) -> Iterator[Finding]:
    """Each `if` whose test always comes out the same way, within its own rule."""
    problem = probe.problem
    roots = [rule.expr for rule in problem.definitions.values()]
    roots += (fact.when for fact in problem.variables.values() if fact.when)
    roots += (goal.expr for goal in problem.goals)
    roots += (constraint.expr for constraint in problem.constraints)
    branches: dict[Source, list[tuple[Expr, Expr]]] = defaultdict(list)
    for expr, reached in _conditions(roots, children):
        if isinstance(expr, Op) and expr.name == "if" and expr.source and not _hazard(expr):
            branches[expr.source].append((reached, expr.args[0]))
    for source, copies in branches.items():
        # A rule of a list has a copy for each item; a branch is live if any copy can take it.
        holds = any(probe.witness(_both(at, test)) is not None for at, test in copies)
        fails = any(probe.witness(_both(at, op("not", test))) is not None for at, test in copies)
        if fails and not holds:
            message = "this condition is never true here, so its branch can never be reached"
            yield Finding("unreachable", message, source)
        elif holds and not fails:
            message = "this condition is always true here, so its `else` can never be reached"
            yield Finding("unreachable", message, source)


def undefined_findings(probe: Probe) -> Iterator[Finding]:
    """Each place where a case can run into no value, given the guards on every way there."""
    problem = probe.problem
    # A rule that nothing uses may still be made the goal, so it is a way in as well.
    rules = [rule.expr for rule in problem.definitions.values()]
    required = (constraint.expr for constraint in problem.constraints)
    used = {expr.name for expr in probe.reachable(*rules, *required) if isinstance(expr, Ref)}
    roots = [goal.expr for goal in problem.goals]
    roots += (
        rule.expr
        for name, rule in problem.definitions.items()
        if name not in used and name.isidentifier()
    )
    reported: set[Source | None] = set()
    for expr, reached, (code, what, condition) in _hazards(roots, probe):
        if expr.source in reported:
            continue
        if isinstance(facts := probe.witness(_both(reached, condition)), dict):
            reported.add(expr.source)
            yield Finding(code, f"{what}{case(facts)}; that case gets no answer", expr.source)


def required_divisor_findings(probe: Probe) -> Iterator[Finding]:
    """Each divisor in a requirement that can be zero, which the requirement then rules out."""
    constraints = probe.problem.constraints
    reported: set[Source | None] = set()
    for expr, reached, (code, what, condition) in _hazards([c.expr for c in constraints], probe):
        if code != "zero_divisor" or expr.source in reported or not probe.afford(1):
            continue
        others = tuple(each for each in constraints if expr not in probe.reachable(each.expr))
        if isinstance(facts := probe.witness(_both(reached, condition), others), dict):
            reported.add(expr.source)
            message = f"{what}{case(facts)}; a requirement makes that case a contradiction"
            yield Finding(code, message, expr.source)


def _hazards(roots: Sequence[Expr], probe: Probe) -> Iterator[tuple[Op, Expr, _Hazard]]:
    """Each operation that can have no value, the condition for reaching it, and its hazard."""
    for expr, reached in _conditions(roots, probe.parts):
        if isinstance(expr, Op) and (hazard := _hazard(expr)):
            yield expr, reached, hazard


def _hazard(expr: Op) -> _Hazard | None:
    if expr.source is None:
        return None
    last = expr.args[-1]
    divides = (operator := find_operator(expr.name)) and operator.fails is zero_divisor
    if divides and not (isinstance(last, Const) and last.value != 0):
        return "zero_divisor", "this divisor is zero", op("eq", last, _ZERO)
    if expr.name == "pow" and not (isinstance(last, Const) and _at_least_zero(last)):
        condition = op("and", op("eq", expr.args[0], _ZERO), op("lt", last, _ZERO))
        return "zero_divisor", "this divides by zero, as a negative power of it", condition
    if expr.name == "if" and isinstance(last, Const) and isinstance(last.value, Undefined):
        return "undefined", f"{last.value.reason}; this is reached", op("not", expr.args[0])
    return None


def _at_least_zero(constant: Const) -> bool:
    return isinstance(constant.value, int) and constant.value >= 0


def _conditions(
    roots: Sequence[Expr], parts: Callable[[Expr], tuple[Expr, ...]]
) -> Iterator[tuple[Expr, Expr]]:
    """Each part with the condition under which evaluating one of the roots comes to it."""
    users: Counter[Expr] = Counter()
    distinct = list(dict.fromkeys(roots))
    waiting, seen = list(distinct), set(distinct)
    while waiting:
        for part in parts(waiting.pop()):
            users[part] += 1
            if part not in seen:
                seen.add(part)
                waiting.append(part)
    ways: dict[Expr, list[Expr]] = defaultdict(list, {root: [_ALWAYS] for root in distinct})
    ready = [root for root in reversed(distinct) if not users[root]]
    while ready:
        expr = ready.pop()
        reached = _either(ways.pop(expr))
        yield expr, reached
        inside = parts(expr)
        for part, way in reversed(list(zip(inside, _guards(expr, reached), strict=False))):
            ways[part].append(way)
            users[part] -= 1
            if not users[part]:
                ready.append(part)


def _guards(expr: Expr, reached: Expr) -> Iterator[Expr]:
    """The condition under which each of an expression's parts in turn is evaluated."""
    if not isinstance(expr, Op):
        yield reached
    elif expr.name == "if":
        yield from (reached, _both(reached, expr.args[0]), _both(reached, op("not", expr.args[0])))
    else:
        for operand in expr.args:
            yield reached
            if expr.name in ("and", "or"):
                reached = _both(reached, operand if expr.name == "and" else op("not", operand))


def _both(first: Expr, second: Expr) -> Expr:
    return second if first is _ALWAYS else op("and", first, second)


def _either(ways: Iterable[Expr]) -> Expr:
    distinct = tuple(dict.fromkeys(ways))
    if _ALWAYS in distinct:
        return _ALWAYS
    return distinct[0] if len(distinct) == 1 else Op("or", distinct)
