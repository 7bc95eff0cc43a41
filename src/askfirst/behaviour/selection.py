"""The rules that pick a behaviour: the first that holds, and that readiness allows, wins."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

from askfirst.assessment.readiness import BehaviourName, preconditions
from askfirst.errors import InputError

Outcome: TypeAlias = Literal[
    "fact_given", "reply_rejected", "skipped", "conflict", "exhausted", "goal_settled", "answered"
]
_OUTCOMES = get_args(Outcome)


@dataclass(frozen=True, slots=True)
class Behaviour:
    """What to do next, and why."""

    name: BehaviourName
    reason: str


def _rules(
    outcome: object, progress: str, health: str, asking: bool, can_ask: bool
) -> Iterator[tuple[BehaviourName, bool, str]]:
    """Each behaviour, whether this is a time for it, and why."""
    yield "resolve_conflict", True, "Statements clash."
    yield "conclude", outcome in ("goal_settled", "answered"), "The facts settle every goal."
    unshown = "The goal is said to be settled, but the graph does not show every unknown resolved."
    yield "conclude_partly", outcome == "goal_settled", unshown
    yield "conclude_partly", outcome == "exhausted", "Nothing relevant is left to ask."
    yield "conclude", not asking, "No unknown is left open."
    yield "summarise", not can_ask, "No unknown is open to ask about."
    yield "give_context", not can_ask, "Nothing is known, and nothing is open."
    yield "move_on", outcome == "skipped", "The user does not know, so try another route."
    rejected, looping = outcome == "reply_rejected", progress == "looping"
    yield "move_on", rejected and looping, "Rephrasing did not help, so try another route."
    yield "rephrase", rejected, "The reply did not fit the question."
    why = "An unknown has been asked about three times or more, so leave it and try another route."
    yield "move_on", looping, why
    spiralling, stuck = progress == "spiralling", progress == "stalled" or health == "repetitive"
    yield "narrow", health == "too_broad", "Much is open and little is resolved."
    yield "narrow", spiralling, "Unknowns are opening faster than they are resolved."
    yield "summarise", health == "user_overloaded", "More is open than a user can hold."
    yield "summarise", stuck, "The last turns resolved nothing, so take stock."
    why = "The last turns got nowhere, so say why the question matters."
    yield "give_context", stuck or spiralling, why
    why = "Too little has been established for the user to see why the question matters."
    yield "give_context", health in ("user_under_informed", "too_narrow", "user_overloaded"), why
    yield "ask", True, "Nothing calls for a change of tack."


_NOT_ANSWERED = (
    ' The outcome "answered" means that the whole case is solved, and the graph does not show that.'
    ' For a reply from the user, pass "fact_given".'
)


def select_behaviour(assessment: Mapping[str, Any], outcome: str | None = None) -> Behaviour:
    """Choose a behaviour from what `assess` returned and, if there is one, the turn's outcome.

    The outcomes are "fact_given" (the user gave a usable reply), "reply_rejected", "skipped",
    "conflict", "exhausted" (nothing relevant is left to ask) and "goal_settled". "answered" means
    that the goal is settled too, and is believed only if no unknown is open.
    """
    name = outcome.lower().replace(" ", "_") if isinstance(outcome, str) else outcome
    if name is not None and name not in _OUTCOMES:
        raise InputError(f"outcome={outcome!r} is not one of {', '.join(_OUTCOMES)}.")
    try:
        progress, health = assessment["progress"]["value"], assessment["conversationHealth"]
        asking, health = health.get("evidence", {}).get("hasActiveQuestion"), health["value"]
        if "behaviourReadiness" in assessment:
            allowed = assessment["behaviourReadiness"]["evidence"]["preconditionsMet"]
        else:
            allowed, progress, health = _from_v0_1(assessment, name, progress, health)
    except (KeyError, TypeError, AttributeError):
        raise _malformed() from None
    if name == "conflict":  # The caller knows of a clash that the graph need not show.
        allowed = ("resolve_conflict",)
    for behaviour, holds, reason in _rules(name, progress, health, asking, "ask" in allowed):
        if holds and behaviour in allowed:
            is_doubted = name == "answered" and behaviour not in ("conclude", "resolve_conflict")
            return Behaviour(behaviour, reason + _NOT_ANSWERED if is_doubted else reason)
    raise _malformed()


def _from_v0_1(
    assessment: Mapping[str, Any], outcome: object, progress: str, health: str
) -> tuple[Collection[str], str, str]:
    """Readiness, progress and health, as nearly as the evidence of v0.1 gives them.

    Its `stalled` and `repetitive` say nothing of the recent turns, and its `looping` never ends.
    """
    phase, turns = assessment["phase"], assessment["progress"].get("evidence", {})
    counts = phase.get("evidence", {})
    active = counts.get("activeUnknownCount", 0 if phase["value"] == "concluding" else 2)
    known, resolved = counts.get("observationDensity", 1) or 0, counts.get("resolvedNodeCount", 1)
    advanced = turns.get("recentResolutionsLastTurn")
    if turns.get("repeatedNodeIds") or progress == "looping":
        progress = "steady" if advanced and outcome == "fact_given" else "looping"
    elif progress == "stalled" and (advanced or turns.get("turnCount", 1) < 3):
        progress = "steady"
    if health == "repetitive" and advanced:
        health = "healthy"
    return preconditions(active, known, resolved, 0, True)[0], progress, health


def _malformed() -> InputError:
    return InputError(
        "The assessment must be what `assess` returns: "
        "it needs phase, progress and conversationHealth, each with a value."
    )
