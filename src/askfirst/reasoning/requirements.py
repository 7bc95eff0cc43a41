"""Telling a requirement that has no value from one that is broken."""

from __future__ import annotations

from askfirst.problem import Known, Op, Problem, Undefined
from askfirst.problem.bounds import split_known
from askfirst.problem.operators.core import DIVISION_BY_ZERO
from askfirst.reasoning.replay import Replay


def undefined_requirement(problem: Problem, known: Known) -> tuple[str, str] | None:
    """The text of a rulebook's requirement that the facts leave with no value, and the reason.

    There is none if the facts also break one, since that may be what guards the rest.
    """
    if problem.origin != "rulebook":
        return None
    facts, found = split_known(known)[0], None
    plain, replay = Replay(facts, problem.definitions), Replay(facts, problem.definitions)
    for each in problem.constraints:
        # A rulebook has no null, so dividing by zero fails even if what is divided is unknown.
        for expr, _ in plain.open_nodes(each.expr):
            if isinstance(expr, Op) and expr.name in ("div", "mod") and plain(expr.args[1]) == 0:
                replay.known[expr] = DIVISION_BY_ZERO
        value = replay(each.expr)
        if value is False:
            return None
        if isinstance(value, Undefined):
            found = found or (each.text, value.reason)
    return found
