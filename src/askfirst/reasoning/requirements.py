"""Telling a requirement that has no value from one that is broken."""

from __future__ import annotations

from askfirst.problem import Known, Problem, Undefined
from askfirst.problem.bounds import split_known
from askfirst.reasoning.replay import Replay


def undefined_requirement(problem: Problem, known: Known) -> tuple[str, str] | None:
    """The text of a rulebook's requirement that the facts leave with no value, and the reason.

    There is none if the facts also break one, since that may be what guards the rest.
    """
    if problem.origin != "rulebook":
        return None
    replay, found = Replay(split_known(known)[0], problem.definitions), None
    for each in problem.constraints:
        value = replay(each.expr)
        if value is False:
            return None
        if isinstance(value, Undefined):
            found = found or (each.text, value.reason)
    return found
