"""What a user can do, and what each does to the state."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any, Literal

from askfirst.behaviour import Outcome
from askfirst.errors import InputError
from askfirst.investigation.answers import names_an_item, removal
from askfirst.investigation.case import Case
from askfirst.investigation.history import History
from askfirst.investigation.replying import Aside, Exchange
from askfirst.investigation.state import Change, State
from askfirst.investigation.undoing import undoing
from askfirst.problem import CLOCK
from askfirst.problem.model import clock_facts
from askfirst.readers.facts import fact_named, read_facts
from askfirst.readers.replies import Prompt, Unsure, read_reply
from askfirst.readonly import readonly


@readonly
class Request:
    """What the user asked to do, as they gave it."""

    kind: Literal["start", "reply", "skip", "revise", "tell", "back", "language", "note"]
    slot: str | None = None
    value: object = None
    facts: Mapping[str, object] | None = None


@readonly
class Move:
    """A request, understood."""

    request: Request
    change: Change
    outcome: Outcome | None
    complaint: str | None = None
    """Why a reply did not fit."""
    aside: Aside | None = None
    """Given if the reply is neither an answer nor a miss, so that the same question stands."""
    nodes: Mapping[str, dict[str, Any]] | None = None
    """An open case's nodes, once the move is made."""
    returns_to: str | None = None
    """For `back`, the slot to ask for next, if it still matters."""


def opening(case: Case, facts: Mapping[str, object] | None, today: date) -> Move:
    """The first move: the facts brought along, and the date that is today from now on."""
    given = dict(_told(case, State(), facts, today).given) if facts is not None else {}
    given |= clock_facts(case.problem, today)
    return Move(Request("start", facts=facts), Change(given), None)


def understand(case: Case, history: History, request: Request, today: date) -> Move:
    """Any later move."""
    state = history.state
    if request.kind == "language":
        return Move(request, Change(), None)
    if request.kind == "back":
        change, slot = undoing(case, history)
        return Move(request, change, "fact_given", returns_to=slot)
    if request.kind == "tell":
        if request.facts is None:
            raise InputError("facts=None: there is nothing to tell.")
        return Move(request, _told(case, state, request.facts, today), "fact_given")
    if request.kind == "revise":
        if (
            request.value is None
            and isinstance(item := request.slot, str)
            and names_an_item(case, item)
        ):
            return Move(request, _afresh(case, state, removal(case, state, item)), "fact_given")
        return _revision(case, state, request, today)
    question = history.records[-1].turn.question
    if question is None:
        raise InputError("No question is waiting. Use `revise` or `tell` to change the facts.")
    if request.kind == "skip":
        return Move(request, Change(set_aside=(question.slot,)), "skipped")
    exchange = Exchange
    if case.problem.schema is not None:
        from askfirst.investigation.call_moves import CallExchange as exchange
    return Move(request, *exchange(case, history, question, today).effect(request.value))


def _revision(case: Case, state: State, request: Request, today: date) -> Move:
    slot = request.slot
    if not isinstance(slot, str):
        raise InputError(f"slot={slot!r} must be the name of a fact.")
    variable = case.problem.variables.get(fact_named(case.problem, slot) or "")
    typed = isinstance(request.value, str) and request.value.strip()
    if (
        variable
        and typed
        and isinstance(read_reply(Prompt(variable, "", today, case.problem), request.value), Unsure)
    ):
        return Move(request, Change({}, (variable.name,), (variable.name,)), "skipped")
    return Move(request, _told(case, state, {slot: request.value}, today, whole=True), "fact_given")


def _told(
    case: Case, state: State, facts: Mapping[str, object], today: date, *, whole: bool = False
) -> Change:
    """The facts given; one named without a value is unknown again."""
    problem = case.problem
    if problem.schema is not None:
        from askfirst.investigation.call_moves import Telling

        return Telling(case, state, today).of(facts, whole=whole)
    given = read_facts(problem, facts, today=today)
    if not given.keys().isdisjoint(CLOCK):
        raise InputError("Today's date is fixed at the start, with `today`.")
    named = (fact_named(problem, str(written)) or "" for written in facts)
    unknown = (name for name in named if name in problem.variables and name not in given)
    withdrawn = tuple(name for name in unknown if name not in CLOCK)
    return _afresh(case, state, Change(given, withdrawn=withdrawn))


def _afresh(case: Case, state: State, change: Change) -> Change:
    """The change, with "does anyone…?" unknown again where a list has become another size."""
    resized = {
        name
        for name in (*change.given, *change.withdrawn)
        if name in state.facts and change.given.get(name) != state.facts[name]
    }
    variables = case.problem.variables
    asked = (name for name in state.facts if resized and name not in change.given)
    stale = [n for n in asked if n in variables and not resized.isdisjoint(variables[n].anyone_of)]
    return replace(change, withdrawn=(*change.withdrawn, *stale))
