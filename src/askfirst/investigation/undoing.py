"""Going back: the change that withdraws an answer or undoes a removal."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from askfirst.errors import InputError
from askfirst.investigation.answers import names_an_item
from askfirst.investigation.case import Case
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


def undoing(case: Case, history: History) -> Undoing:
    """Withdraw the latest answer or skip, unless an item was removed after it."""
    state, removals = history.state, _removals(case, history)
    if removals and _are_alike(state, removals[-1][1]):
        before = removals[-1][0]
        return Undoing(_restoring(state, before), before.waiting)
    if not state.dealt_with:
        raise InputError(tr("There is no earlier answer to go back to."))
    return Undoing(Change(withdrawn=state.dealt_with[-1:]), state.dealt_with[-1])


def is_a_removal(case: Case, action: Mapping[str, Any]) -> bool:
    """Whether a stored action took an item out of a list."""
    is_withdrawal = action["kind"] == "revise" and action["value"] is None
    return is_withdrawal and names_an_item(case, action["slot"])


def _removals(case: Case, history: History) -> list[tuple[State, State]]:
    """The states before and after each removal that has not been undone, oldest first."""
    if not any(is_a_removal(case, record.action) for record in history.records):
        return []
    removals: list[tuple[State, State]] = []
    state = State()
    for record in history.records:
        before, state = state, state.after(record.change).asking(record.asked)
        if is_a_removal(case, record.action):
            removals.append((before, state))
        elif record.action["kind"] == "back" and removals and _are_alike(state, removals[-1][0]):
            removals.pop()
    return removals


def _are_alike(one: State, other: State) -> bool:
    return (one.known, one.skipped) == (other.known, other.skipped)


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
