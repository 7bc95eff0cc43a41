"""A turn's record as a JSON document, and back. Keys that older turns lack have defaults."""

from __future__ import annotations

from typing import Any, TypeVar

from askfirst.asking.delivery import Standing, Terminal
from askfirst.investigation import turn as parts
from askfirst.investigation.history import Fallback, Record
from askfirst.investigation.state import Change
from askfirst.problem.codec import dump_value, load_value

_Part = TypeVar("_Part")
_PARTS = {
    "answers": parts.Answer,
    "goals": parts.GoalState,
    "conflict": parts.Statement,
    "marks": parts.Mark,
    "set_aside": parts.SetAside,
}
"""What the lists of a turn hold, if it is not text."""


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
            "unknown": fallback.unknown,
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
        stored["goals"] and tuple(_made(parts.GoalState, goal) for goal in stored["goals"]),
        stored.get("unknown"),
    )
    turn, proposed = _turn(document["turn"]), load_value(document.get("proposed"))
    return Record(
        document["action"],
        change,
        turn,
        document["snapshot"],
        fallback,
        document["focus"],
        proposed,
    )


def _turn(data: dict[str, Any]) -> parts.Turn:
    question, progress = data["question"], data.get("progress")
    fields = {
        **data,
        **{key: [_made(kind, each) for each in data.get(key, ())] for key, kind in _PARTS.items()},
        "terminal": Terminal(data["terminal"]),
        "question": question and _made(parts.Question, question),
        "progress": progress and parts.Progress(**progress),
        "language": data.get("language", "en"),
        "reading": None,  # It follows from the Problem, and is added when the turn is served.
    }
    del fields["finished"]
    return _made(parts.Turn, fields)


def _made(kind: type[_Part], data: dict[str, Any]) -> _Part:
    """The lists become tuples, but for a `value`, which is JSON data."""
    lists = {
        key: tuple(each) for key, each in data.items() if type(each) is list and key != "value"
    }
    return kind(**data | lists)
