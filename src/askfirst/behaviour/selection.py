"""The rules that pick a behaviour: the first that holds wins."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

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
    "goal_settled", "answered", "conflict", "exhausted", "reply_rejected", "skipped", "fact_given"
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
    phase: str
    progress: str
    health: str
    repeating: bool
    advanced: bool


_RULES: tuple[tuple[Callable[[_Situation], bool], BehaviourName, str], ...] = (
    (lambda s: s.outcome == "conflict", "resolve_conflict", "Statements clash."),
    (
        lambda s: s.outcome in ("answered", "goal_settled"),
        "conclude",
        "The facts settle every goal.",
    ),
    (lambda s: s.outcome == "exhausted", "conclude_partly", "Nothing relevant is left to ask."),
    (lambda s: s.outcome == "skipped", "move_on", "The user does not know, so try another route."),
    (
        lambda s: s.outcome == "reply_rejected" and s.repeating,
        "move_on",
        "Rephrasing did not help, so try another route.",
    ),
    (lambda s: s.outcome == "reply_rejected", "rephrase", "The reply did not fit the question."),
    (lambda s: s.phase == "concluding", "conclude", "No unknown is left open."),
    (
        lambda s: s.progress == "looping" and s.outcome != "fact_given",
        "move_on",
        "The same unknown has been asked about three times, so try another route.",
    ),
    (lambda s: s.health == "too_broad", "narrow", "Much is open and little is resolved."),
    (
        lambda s: s.progress == "spiralling",
        "narrow",
        "Unknowns are opening faster than they are resolved.",
    ),
    (lambda s: s.health == "user_overloaded", "summarise", "More is open than a user can hold."),
    (
        lambda s: s.health == "repetitive" and not s.advanced,
        "summarise",
        "The questions are alike, and the last turn resolved nothing.",
    ),
    (
        lambda s: s.health in ("user_under_informed", "too_narrow"),
        "give_context",
        "Too little has been established for the user to see why the question matters.",
    ),
    (lambda _: True, "ask", "Nothing calls for a change of tack."),
)
_BEHAVIOURS = [(holds, Behaviour(name, reason)) for holds, name, reason in _RULES]


def select_behaviour(assessment: Mapping[str, Any], outcome: str | None = None) -> Behaviour:
    """Choose a behaviour from what `assess` returned and, if there is one, the turn's outcome.

    The outcomes are "answered", "conflict", "exhausted" (nothing relevant is left to ask),
    "reply_rejected", "skipped" and "fact_given".
    """
    situation = _situation(assessment, outcome)
    for holds, behaviour in _BEHAVIOURS:
        if holds(situation):
            return behaviour
    raise AssertionError("the last rule always holds")


def _situation(assessment: Mapping[str, Any], outcome: object) -> _Situation:
    name = outcome.lower().replace(" ", "_") if isinstance(outcome, str) else outcome
    if name is not None and name not in _OUTCOMES:
        raise InputError(f"outcome={outcome!r} is not one of {', '.join(_OUTCOMES)}.")
    try:
        evidence = assessment["progress"].get("evidence", {})
        return _Situation(
            outcome=name if isinstance(name, str) else None,
            phase=assessment["phase"]["value"],
            progress=assessment["progress"]["value"],
            health=assessment["conversationHealth"]["value"],
            repeating=bool(evidence.get("repeatedNodeIds")),
            advanced=bool(evidence.get("recentResolutionsLastTurn")),
        )
    except (KeyError, TypeError, AttributeError):
        raise InputError(
            "The assessment must be what `assess` returns: "
            "it needs phase, progress and conversationHealth, each with a value."
        ) from None
