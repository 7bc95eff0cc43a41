"""The one function that decides what is served, on every read, by the reader's own setting."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from askfirst.asking.families import Registry
from askfirst.asking.gate import ask_serving_enabled
from askfirst.investigation.case import Case
from askfirst.investigation.graph import Snapshot
from askfirst.investigation.history import History, Record
from askfirst.investigation.messages import outlook
from askfirst.investigation.open_cases.turns import unworded
from askfirst.investigation.secrets import without_secrets
from askfirst.investigation.turn import Reading, Turn

HOW_TO_ASK = (
    "Asking is off. Turn it on with --ask, ASKFIRST_ASK_SERVING_ENABLED=true or "
    "RuntimeConfig(ask_serving_enabled=True)."
)


class Served(NamedTuple):
    """What a user or a client may see of one turn."""

    turn: Turn
    snapshot: Snapshot
    action: dict[str, Any]
    withheld: bool = False


def withholds(record: Record, config: object, registry: Registry) -> bool:
    """Whether the turn has a question that may not be served."""
    shut = not ask_serving_enabled(config) or registry.carves_out(record.turn.family)
    return shut and record.fallback is not None


def with_outlook(case: Case, history: History) -> History:
    """Work out what the latest turn's goals could be, so that no read has to."""
    *earlier, latest = history.records
    goals = outlook(case, latest.turn.goals, history.state.known)
    fallback = latest.fallback and replace(latest.fallback, goals=goals)
    return replace(history, records=(*earlier, replace(latest, fallback=fallback)))


def serve(case: Case, history: History, number: int, config: object, registry: Registry) -> Served:
    """The turn as it was made or, if its question may not be served, its standing disposition."""
    record = history.records[number - 1]
    turn, snapshot, fallback = record.turn, record.snapshot, record.fallback
    action = without_secrets(case, record.action)
    if case.problem.origin == "open" and not ask_serving_enabled(config):
        turn, snapshot, action = unworded(case.problem.title, record)
    if case.is_story:
        model = case.problem.model
        turn = replace(turn, reading=Reading("model" if model else "grammar", model))
    if fallback is None:
        if turn.lacking and not ask_serving_enabled(config) and any(g.needs for g in turn.goals):
            turn = replace(turn, message=f"{turn.message}\n{HOW_TO_ASK}")
        return Served(turn, snapshot, action)
    if not withholds(record, config, registry):
        return Served(turn, snapshot, action)
    advice = "" if ask_serving_enabled(config) else f"\n{HOW_TO_ASK}"
    standing = replace(
        turn,
        terminal=fallback.standing.terminal,
        message=fallback.reason + advice,
        goals=fallback.goals or case.lacking.goals(turn.goals, fallback.unknown or ()),
        question=None,
        notice=None,
        progress=None,
        proposal=fallback.standing.proposal,
    )
    selected = {**snapshot["selectedQuestion"], "question": None, "reason": None}
    return Served(standing, {**snapshot, "selectedQuestion": selected}, action, withheld=True)
