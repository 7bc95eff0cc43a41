"""A turn's record as a JSON document, and back. Keys that older turns lack have defaults."""

from __future__ import annotations

from typing import Any

from askfirst.asking.delivery import Standing, Terminal
from askfirst.investigation.history import Fallback, Record
from askfirst.investigation.state import Change
from askfirst.investigation.turn import (
    Answer,
    GoalState,
    Mark,
    Progress,
    Question,
    SetAside,
    Statement,
    Turn,
)
from askfirst.problem.codec import dump_value, load_value


def dump_record(record: Record) -> dict[str, Any]:
    """The record as JSON data. The turn is kept exactly as it was shown."""
    change, fallback = record.change, record.fallback
    return {
        "action": record.action,
        "given": dump_value(list(change.given.items())),
        "set_aside": list(change.set_aside),
        "withdrawn": list(change.withdrawn),
        "misfit": change.misfit,
        "quoted": dict(change.quoted),
        "focus": record.focus,
        "proposed": dump_value(record.proposed),
        "turn": record.turn.to_dict(),
        "snapshot": record.snapshot,
        "fallback": fallback
        and {
            "terminal": fallback.standing.terminal.value,
            "proposal": fallback.standing.proposal,
            "reason": fallback.reason,
            "goals": fallback.goals and [goal.to_dict() for goal in fallback.goals],
            "unknown": None if fallback.unknown is None else list(fallback.unknown),
        },
    }


def load_record(document: dict[str, Any]) -> Record:
    """The record that `dump_record` was given."""
    change = Change(
        dict(load_value(document["given"])),
        tuple(document["set_aside"]),
        tuple(document["withdrawn"]),
        document["misfit"],
        document.get("quoted", {}),
    )
    stored = document["fallback"]
    fallback = stored and Fallback(
        Standing(Terminal(stored["terminal"]), stored["proposal"]),
        stored["reason"],
        stored["goals"] and _goals(stored["goals"]),
        None if stored.get("unknown") is None else tuple(stored["unknown"]),
    )
    turn = _turn(document["turn"])
    proposed = load_value(document.get("proposed"))
    return Record(
        document["action"],
        change,
        turn,
        document["snapshot"],
        fallback,
        document["focus"],
        proposed,
    )


def _turn(data: dict[str, Any]) -> Turn:
    question = data["question"]
    fields = {
        **_with_tuples(data, "reasons", "next_steps", "explanation", "assumptions"),
        "terminal": Terminal(data["terminal"]),
        "answers": tuple(Answer(**answer) for answer in data["answers"]),
        "goals": _goals(data["goals"]),
        "question": question and Question(**_with_tuples(question, "choices", "labels", "bands")),
        "conflict": tuple(Statement(**statement) for statement in data["conflict"]),
        "marks": tuple(Mark(**mark) for mark in data["marks"]),
        "set_aside": tuple(SetAside(**_with_tuples(e, "bands")) for e in data.get("set_aside", ())),
        "progress": Progress(**progress) if (progress := data.get("progress")) else None,
        "language": data.get("language", "en"),
        "reading": None,  # It follows from the Problem, and is added when the turn is served.
    }
    del fields["finished"]
    return Turn(**fields)


def _goals(goals: list[dict[str, Any]]) -> tuple[GoalState, ...]:
    return tuple(GoalState(**_with_tuples(goal, "needs", "possible")) for goal in goals)


def _with_tuples(data: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {**data, **{key: tuple(data[key]) for key in keys if data.get(key) is not None}}
