"""Where an interview has got to: what it is about just now, and how far along it is."""

from __future__ import annotations

from askfirst.investigation.moves import Move
from askfirst.investigation.state import State
from askfirst.investigation.turn import Progress
from askfirst.reasoning import Findings, Place


def place_after(before: State, move: Move, state: State) -> Place:
    """The subject to go on with, and the question that stays if it still matters."""
    kind, change, waiting = move.request.kind, move.change, before.waiting
    if kind == "language":
        return Place(waiting, waiting)
    if kind in ("tell", "revise") and waiting:
        revises = any(slot in before.dealt_with for slot in (*change.given, *change.withdrawn))
        return Place(waiting, waiting if revises or kind == "revise" else None)
    last = next((slot for slot in reversed(state.dealt_with) if slot in state.opened), None)
    if kind == "back":
        return Place(last, change.withdrawn[0])
    return Place(last, waiting if move.outcome == "reply_rejected" else None)


def progress(state: State, found: Findings | None = None) -> Progress:
    """Each fact counts once, however often its question is put or narrowed."""
    asked = set(state.opened).intersection(state.dealt_with)
    if found is None:
        return Progress(len(asked), len(asked))
    before = len(asked - {found.next_slot})
    return Progress(before, max(len(asked.union(state.bounds)) + found.ahead, before + 1))
