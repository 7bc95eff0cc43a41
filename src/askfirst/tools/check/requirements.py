"""Requirements that cannot hold, and those that do a rule's work."""

from __future__ import annotations

from collections.abc import Iterator

from askfirst.problem import Const, Constraint, Expr, op
from askfirst.problem.display import show
from askfirst.readers.book import Finding
from askfirst.tools.check.probe import Probe


def impossible_findings(probe: Probe) -> list[Finding]:
    """A smallest set of requirements that no case meets, if there is one."""
    always = Const(True)
    if not probe.problem.constraints or probe.witness(always) is not None:
        return []
    *others, last = _to_blame(probe, always)
    message = "this requirement can never hold" + _together_with(others)
    return [Finding("impossible", message + ", so every case is a contradiction", last.source)]


def settled_findings(probe: Probe) -> Iterator[Finding]:
    """Each yes/no goal that could go either way, but for the requirements."""
    problem = probe.problem
    for goal in problem.goals if problem.constraints else ():
        # A goal made only of `ask: false` facts is there for the requirements to settle.
        if not any(problem.variables[name].askable for name in probe.variables_in(goal.expr)):
            continue
        for outcome in (True, False):
            other = goal.expr if outcome is False else op("not", goal.expr)
            if probe.witness(other) is None and isinstance(probe.witness(other, ()), dict):
                *others, last = _to_blame(probe, other)
                message = (
                    f"this requirement{_together_with(others)} settles `{goal.name}` as "
                    f"{show(outcome)} for everyone, and a case that breaks it is a contradiction; "
                    "a condition of eligibility belongs in `rules`"
                )
                yield Finding("requirement_settles_goal", message, last.source)


def _to_blame(probe: Probe, condition: Expr) -> tuple[Constraint, ...]:
    """Requirements, none of them spare, under which a condition cannot hold."""
    kept = probe.problem.constraints
    for constraint in reversed(kept):
        rest = tuple(each for each in kept if each is not constraint)
        if rest and probe.witness(condition, rest) is None:
            kept = rest
    return kept


def _together_with(others: list[Constraint]) -> str:
    lines = list(dict.fromkeys(str(each.source.line) for each in others if each.source))
    if len(lines) > 1:
        return f" together with those on lines {', '.join(lines)}"
    return f" together with the one on line {lines[0]}" if lines else ""
