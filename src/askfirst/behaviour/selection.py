"""The rules that pick a behaviour: the first that holds, and that readiness allows, wins."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

from askfirst.assessment.readiness import preconditions
from askfirst.errors import InputError
from askfirst.readonly import readonly

BehaviourName: TypeAlias = Literal[
    "ask",
    "give_context",
    "rephrase",
    "move_on",
    "summarise",
    "narrow",
    "resolve_conflict",
    "conclude",
    "conclude_partly",
]
Outcome: TypeAlias = Literal[
    "fact_given", "reply_rejected", "skipped", "conflict", "exhausted", "goal_settled", "answered"
]
_OUTCOMES = get_args(Outcome)


@dataclass(frozen=True, slots=True)
class Behaviour:
    """What to do next, and why."""

    name: BehaviourName
    reason: str


@readonly
class _Situation:
    outcome: str | None
    progress: str
    health: str
    asking: bool
    possible: Collection[str]


def _is_stuck(s: _Situation) -> bool:
    return s.progress == "stalled" or s.health == "repetitive"


_RULES: tuple[tuple[Callable[[_Situation], bool], BehaviourName, str], ...] = (
    (lambda _: True, "resolve_conflict", "Statements clash."),
    (
        lambda s: s.outcome in ("goal_settled", "answered"),
        "conclude",
        "The facts settle every goal.",
    ),
    (
        lambda s: s.outcome == "goal_settled",
        "conclude_partly",
        "The goal is said to be settled, but the graph does not show every unknown resolved.",
    ),
    (lambda s: s.outcome == "exhausted", "conclude_partly", "Nothing relevant is left to ask."),
    (lambda s: not s.asking, "conclude", "No unknown is left open."),
    (lambda s: "ask" not in s.possible, "summarise", "No unknown is open to ask about."),
    (lambda s: "ask" not in s.possible, "give_context", "Nothing is known, and nothing is open."),
    (lambda s: s.outcome == "skipped", "move_on", "The user does not know, so try another route."),
    (
        lambda s: s.outcome == "reply_rejected" and s.progress == "looping",
        "move_on",
        "Rephrasing did not help, so try another route.",
    ),
    (lambda s: s.outcome == "reply_rejected", "rephrase", "The reply did not fit the question."),
    (
        lambda s: s.progress == "looping",
        "move_on",
        "An unknown has been asked about three times or more, so leave it and try another route.",
    ),
    (lambda s: s.health == "too_broad", "narrow", "Much is open and little is resolved."),
    (
        lambda s: s.progress == "spiralling",
        "narrow",
        "Unknowns are opening faster than they are resolved.",
    ),
    (lambda s: s.health == "user_overloaded", "summarise", "More is open than a user can hold."),
    (_is_stuck, "summarise", "The last turns resolved nothing, so take stock."),
    (
        lambda s: _is_stuck(s) or s.progress == "spiralling",
        "give_context",
        "The last turns got nowhere, so say why the question matters.",
    ),
    (
        lambda s: s.health in ("user_under_informed", "too_narrow", "user_overloaded"),
        "give_context",
        "Too little has been established for the user to see why the question matters.",
    ),
    (lambda _: True, "ask", "Nothing calls for a change of tack."),
)
_BEHAVIOURS = [(name, holds, Behaviour(name, reason)) for holds, name, reason in _RULES]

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
    situation = _situation(assessment, outcome)
    allowed = situation.possible
    for name, holds, behaviour in _BEHAVIOURS:
        if name in allowed and holds(situation):
            if situation.outcome == "answered" and name not in ("conclude", "resolve_conflict"):
                return Behaviour(behaviour.name, behaviour.reason + _NOT_ANSWERED)
            return behaviour
    raise _malformed()


def _situation(assessment: Mapping[str, Any], outcome: object) -> _Situation:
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
    return _Situation(name if isinstance(name, str) else None, progress, health, asking, allowed)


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
