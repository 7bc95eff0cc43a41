"""Going back: the change that undoes the latest move, worked out from the records alone."""

from __future__ import annotations

from typing import NamedTuple

from askfirst.errors import InputError
from askfirst.investigation.history import History
from askfirst.investigation.state import Change, State
from askfirst.language import tr
from askfirst.problem import Bound
from askfirst.problem.values import identity


class Undoing(NamedTuple):
    """How to go back."""

    change: Change
    returns_to: str | None
    """The slot that is asked for next, if it still matters."""


def undoing(history: History) -> Undoing:
    """Undo the latest move that still stands; with none, withdraw the last fact brought along."""
    state = history.state
    if earlier := _before_each_move(history):
        return Undoing(_restoring(state, earlier[-1]), earlier[-1].waiting)
    if not state.dealt_with:
        raise InputError(tr("There is no earlier answer to go back to."))
    return Undoing(Change(withdrawn=state.dealt_with[-1:]), state.dealt_with[-1])


def _before_each_move(history: History) -> list[State]:
    """The state before each move that touched a fact and has not been undone, oldest first."""
    earlier: list[State] = []
    state = State()
    for record in history.records:
        before, change, kind = state, record.change, record.action["kind"]
        state = before.after(change).asking(record.asked)
        if kind == "back":
            # A stored `back` may have withdrawn just one fact, and so left its move standing.
            if earlier and (state.known, state.skipped) == (earlier[-1].known, earlier[-1].skipped):
                earlier.pop()
        elif kind != "start" and (change.given or change.set_aside or change.withdrawn):
            earlier.append(before)
    return earlier


def _restoring(now: State, then: State) -> Change:
    """All from the first answer that differs is withdrawn and said again, to keep its order."""
    known, known_now = then.known, now.known

    def said(state: State, slot: str) -> object:
        values = known if state is then else known_now
        value = values.get(slot)
        key = value if isinstance(value, Bound) else identity(value)
        return slot, slot in values, key, slot in state.skipped, state.quoted.get(slot)

    pairs = zip(now.dealt_with, then.dealt_with, strict=False)
    alike = [said(now, one) == said(then, other) for one, other in pairs]
    kept = [*alike, False].index(False)
    again = then.dealt_with[kept:]
    return Change(
        {slot: known[slot] for slot in again if slot in known},
        tuple(slot for slot in again if slot in then.skipped),
        tuple(dict.fromkeys((*again, *now.dealt_with[kept:]))),
        quoted={slot: then.quoted[slot] for slot in again if slot in then.quoted},
    )
