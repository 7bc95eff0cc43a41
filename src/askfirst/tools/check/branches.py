"""Branches that can never be taken, and undefined values that can be reached."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from askfirst.problem import TODAY, Const, Expr, Op, Ref, Source, Undefined, op
from askfirst.problem.operators import find_operator
from askfirst.problem.operators.core import zero_divisor
from askfirst.readers.book import Finding
from askfirst.reasoning import GaveUp
from askfirst.reasoning.world import World
from askfirst.tools.check.paths import both, conditions, is_not
from askfirst.tools.check.probe import Probe, case

_ZERO = Const(0)
_Hazard = tuple[str, str, Expr]
"""A code, what goes wrong, and the condition under which an operation has no value."""


def unreachable_findings(probe: Probe) -> Iterator[Finding]:
    """Each `if` whose test always comes out the same way, within its own rule."""
    branches: dict[Source, list[tuple[Expr, Op]]] = defaultdict(list)
    for expr, reached in probe.nearby.items():
        if isinstance(expr, Op) and (source := written_if(expr)):
            branches[source].append((reached, expr))
    for source, copies in branches.items():
        # A rule of a list has a copy for each item; a branch is live if any copy can take it.
        holds = _can_hold(probe, [both(at, each.args[0]) for at, each in copies])
        fails = _can_hold(probe, [both(at, is_not(each.args[0])) for at, each in copies])
        if holds is None or fails is None:
            probe.undecided("this condition can go both ways", source, copies[0][1])
        elif fails and not holds:
            message = "this condition is never true here, so its branch can never be reached"
            yield Finding("unreachable", message, source)
        elif holds and not fails:
            message = "this condition is always true here, so its `else` can never be reached"
            yield Finding("unreachable", message, source)


def written_if(expr: Expr) -> Source | None:
    """Where the author wrote this, if it is an `if` of theirs."""
    if isinstance(expr, Op) and expr.name == "if" and not expr.role and not hazard(expr):
        return expr.source
    return None


def _can_hold(probe: Probe, ways: Sequence[Expr]) -> bool | None:
    for way in ways:
        if (found := probe.find(way)) is not None:
            return None if isinstance(found, GaveUp) else True
    return False


def undefined_findings(probe: Probe) -> Iterator[Finding]:
    """Each place where a case can run into no value, given the guards on every way there."""
    done: set[Source | None] = set()
    for expr, reached, (code, what, condition) in _hazards(probe.paths.items()):
        if [term.value.name for term in probe.finder.support(probe.node(condition))] == [TODAY]:
            # Rates that begin on some day have no value before it, and that day is past.
            condition = op("and", condition, op("ge", Ref(TODAY), Const(probe.today)))
        # The guards in its own rule are mostly enough, and are far fewer.
        if (
            expr.source in done
            or probe.find(both(probe.nearby.get(expr, reached), condition)) is None
        ):
            continue
        if (found := probe.find(condition := both(reached, condition))) is not None:
            done.add(expr.source)
            if isinstance(found, GaveUp):
                probe.undecided("this always has a value", expr.source, expr)
            else:
                message = f"{what}{case(probe.facts(condition, found))}; that case gets no answer"
                yield Finding(code, message, expr.source)


def required_divisor_findings(probe: Probe) -> Iterator[Finding]:
    """Each divisor in a requirement that can be zero, which the requirement then rules out."""
    constraints = probe.problem.constraints
    done: set[Source | None] = set()
    paths = conditions([each.expr for each in constraints], probe.parts)
    for expr, reached, (code, what, condition) in _hazards(paths):
        if code != "zero_divisor" or expr.source in done:
            continue
        others = [each for each in constraints if expr not in probe.reachable(each.expr)]
        if (found := probe.find(condition := both(reached, condition), others)) is not None:
            done.add(expr.source)
            if isinstance(found, World):
                facts = case(probe.facts(condition, found))
                message = f"{what}{facts}; it is in a requirement, so that case gets no answer"
                yield Finding(code, message, expr.source)
            else:
                probe.undecided("this divisor can be zero", expr.source, expr)


def _hazards(paths: Iterable[tuple[Expr, Expr]]) -> Iterator[tuple[Op, Expr, _Hazard]]:
    """Each operation that can have no value, the condition for reaching it, and its hazard."""
    for expr, reached in paths:
        if isinstance(expr, Op) and (found := hazard(expr)):
            yield expr, reached, found


def hazard(expr: Op) -> _Hazard | None:
    """How an operation that the author wrote can have no value, if it can."""
    if expr.source is None or not expr.args:
        return None
    last = expr.args[-1]
    divides = (operator := find_operator(expr.name)) and operator.fails is zero_divisor
    if divides and not (isinstance(last, Const) and last.value != 0):
        return "zero_divisor", "this divisor is zero", op("eq", last, _ZERO)
    if expr.name == "pow":
        condition = op("and", op("lt", last, _ZERO), op("eq", expr.args[0], _ZERO))
        return "zero_divisor", "this divides by zero, as a negative power of it", condition
    if expr.name == "if" and isinstance(last, Const) and isinstance(last.value, Undefined):
        return "undefined", f"{last.value.reason}; this is reached", is_not(expr.args[0])
    return None
