"""The one function that decides what is served, on every read, by the reader's own setting."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from askfirst.asking.families import Registry
from askfirst.asking.gate import ask_serving_enabled
from askfirst.investigation.case import Case
from askfirst.investigation.graph import Snapshot
from askfirst.investigation.history import History, Record
from askfirst.investigation.messages import outlook
from askfirst.investigation.open_cases.turns import unworded
from askfirst.investigation.secrets import without_secrets
from askfirst.investigation.state import State
from askfirst.investigation.turn import Reading, Turn, copied

if TYPE_CHECKING:
    from askfirst.investigation.calls import CallReasoner

HOW_TO_ASK = (
    "Asking is off. Turn it on with --ask, ASKFIRST_ASK_SERVING_ENABLED=true or "
    "RuntimeConfig(ask_serving_enabled=True)."
)


class Served(NamedTuple):
    """What a user or a client may see of one turn."""

    number: int
    turn: Turn
    snapshot: Snapshot
    action: dict[str, Any]

    def entry(self) -> dict[str, Any]:
        """The turn as the transcript has it."""
        action, turn = copied(self.action), self.turn.to_dict()
        return {"turn_number": self.number, "action": action, "turn": turn}


def withholds(record: Record, config: object, registry: Registry) -> bool:
    """Whether the turn has a question that may not be served."""
    shut = not ask_serving_enabled(config) or registry.carves_out(record.turn.family)
    return shut and record.fallback is not None


def with_fallback(case: Case, history: History, *, withheld: bool) -> History:
    """Keep with the latest question what a read with the gate shut needs, so that none reasons."""
    (*earlier, latest), state = history.records, history.state
    if latest.fallback is None or not case.goals:
        return history
    if withheld:
        fallback = replace(latest.fallback, goals=outlook(case, latest.turn.goals, state.known))
    else:
        live = None if case.is_story else case.reasoner.live(state.known)
        fallback = replace(latest.fallback, unknown=case.lacking.unknown(state.facts, live))
    return replace(history, records=(*earlier, replace(latest, fallback=fallback)))


def with_goals(case: Case, record: Record, before: State) -> Record:
    """A stored question with goals to show in its place. If none were proven, they say so."""
    fallback, goals = record.fallback, list(record.turn.goals)
    if fallback is None or fallback.goals or not goals:
        return record
    lacking, unknown = case.lacking, fallback.unknown
    if unknown is None:
        unknown = lacking.unknown(before.after(record.change).facts)
    for at, goal in enumerate(goals):
        if goal.status == "open" and goal.needs is None:
            if (tied := lacking.tied_to.get(goal.name)) is not None:
                needs = [slot for slot in unknown if slot in tied]
            else:  # It is a tool call's arguments.
                known = before.after(record.change).known
                needs = [*cast("CallReasoner", case.reasoner).needed(known), *unknown]
            goals[at] = replace(goal, needs=tuple(dict.fromkeys(needs)), unproven=True)
    return replace(record, fallback=replace(fallback, goals=tuple(goals)))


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
    is_open = ask_serving_enabled(config)
    if fallback is None or not withholds(record, config, registry):
        if not is_open and turn.lacking and any(goal.needs for goal in turn.goals):
            turn = replace(turn, message=f"{turn.message}\n{HOW_TO_ASK}")
        return Served(number, turn, snapshot, action)
    standing = replace(
        turn,
        terminal=fallback.standing.terminal,
        message=fallback.reason if is_open else f"{fallback.reason}\n{HOW_TO_ASK}",
        goals=fallback.goals or turn.goals,
        question=None,
        notice=None,
        progress=None,
        proposal=fallback.standing.proposal,
    )
    selected = {**snapshot["selectedQuestion"], "question": None, "reason": None}
    return Served(number, standing, {**snapshot, "selectedQuestion": selected}, action)
