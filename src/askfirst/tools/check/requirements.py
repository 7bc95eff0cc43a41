"""Requirements that cannot hold, and those that do a rule's work."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import PurePath

from askfirst.problem import Constraint, Expr, op
from askfirst.problem.display import show
from askfirst.readers.book import Finding
from askfirst.reasoning import GaveUp
from askfirst.reasoning.world import World
from askfirst.tools.check.paths import ALWAYS
from askfirst.tools.check.probe import Probe


def impossible_findings(probe: Probe) -> list[Finding]:
    """A smallest set of requirements that no case meets, if there is one."""
    if (found := probe.find(ALWAYS)) is not None:
        if isinstance(found, GaveUp):
            probe.undecided(
                "the requirements can all hold", probe.problem.constraints[0].source, ""
            )
        return []
    *others, last = _to_blame(probe, ALWAYS)
    message = "this requirement can never hold" + _together_with(others, last)
    return [Finding("impossible", message + ", so every case is a contradiction", last.source)]


def settled_findings(probe: Probe) -> Iterator[Finding]:
    """Each yes/no goal that could go either way, but for the requirements."""
    problem = probe.problem
    for goal in problem.goals if problem.constraints else ():
        # A goal made only of `ask: false` facts is there for the requirements to settle.
        facts = probe.finder.support(node := probe.node(goal.expr))
        is_tied = probe.is_yes_or_no(goal.expr) and probe.finder.linked(node)
        if not is_tied or not any(fact.value.askable for fact in facts):
            continue
        for outcome in (True, False):
            other = goal.expr if outcome is False else op("not", goal.expr)
            if isinstance(found := probe.find(other), GaveUp):
                probe.undecided(f"it can be {show(not outcome)}", goal.source, goal.name)
            elif found is None and isinstance(probe.find(other, ()), World):
                *others, last = _to_blame(probe, other)
                message = (
                    f"this requirement{_together_with(others, last)} settles `{goal.name}` as "
                    f"{show(outcome)} for everyone, and a case that breaks it is a contradiction; "
                    "a condition of eligibility belongs in `rules`"
                )
                yield Finding("requirement_settles_goal", message, last.source)


def _to_blame(probe: Probe, condition: Expr) -> tuple[Constraint, ...]:
    """Requirements, none of them spare, under which a condition cannot hold."""
    kept = probe.problem.constraints
    for constraint in reversed(kept):
        rest = tuple(each for each in kept if each is not constraint)
        if rest and probe.find(condition, rest) is None:
            kept = rest
    return kept


def _together_with(others: list[Constraint], last: Constraint) -> str:
    here = last.source and last.source.file
    places = (each.source for each in others if each.source)
    lines = [
        *{
            f"{at.line}" + f" of {PurePath(at.file or '').name}" * (at.file != here): None
            for at in places
        }
    ]
    if len(lines) > 1:
        return f" together with those on lines {', '.join(lines)}"
    return f" together with the one on line {lines[0]}" if lines else ""
