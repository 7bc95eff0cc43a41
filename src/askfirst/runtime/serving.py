"""The one function that decides what is served, on every read, by the reader's own setting."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from askfirst.asking.families import Registry
from askfirst.asking.gate import ask_serving_enabled
from askfirst.investigation.case import Case
from askfirst.investigation.graph import Snapshot
from askfirst.investigation.history import History
from askfirst.investigation.messages import outlook
from askfirst.investigation.turn import Reading, Turn

HOW_TO_ASK = (
    "Asking is off. Turn it on with --ask, ASKFIRST_ASK_SERVING_ENABLED=true or "
    "RuntimeConfig(ask_serving_enabled=True)."
)


class Served(NamedTuple):
    """What a user or a client may see of one turn."""

    turn: Turn
    snapshot: Snapshot
    withheld: bool = False


def serve(case: Case, history: History, number: int, config: object, registry: Registry) -> Served:
    """The turn as it was made or, if its question may not be served, its standing disposition."""
    record = history.records[number - 1]
    turn, snapshot, fallback = record.turn, record.snapshot, record.fallback
    if case.is_story:
        model = case.problem.model
        turn = replace(turn, reading=Reading("model" if model else "grammar", model))
    if fallback is None:
        if turn.lacking and not ask_serving_enabled(config) and any(g.needs for g in turn.goals):
            turn = replace(turn, message=f"{turn.message}\n{HOW_TO_ASK}")
        return Served(turn, snapshot)
    if ask_serving_enabled(config) and not registry.carves_out(turn.family):
        return Served(turn, snapshot)
    advice = "" if ask_serving_enabled(config) else f"\n{HOW_TO_ASK}"
    standing = replace(
        turn,
        terminal=fallback.standing.terminal,
        message=fallback.reason + advice,
        goals=fallback.goals or outlook(case, turn.goals, history.state_at(number).known),
        question=None,
        notice=None,
        progress=None,
        proposal=fallback.standing.proposal,
    )
    unworded = {**snapshot["selectedQuestion"], "question": None, "reason": None}
    return Served(standing, {**snapshot, "selectedQuestion": unworded}, withheld=True)
