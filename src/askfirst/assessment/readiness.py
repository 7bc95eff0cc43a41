"""Behaviour readiness (v0.2): which behaviours the graph could support. It picks none."""

from __future__ import annotations

from itertools import filterfalse
from typing import Any, Literal, TypeAlias, get_args

from askfirst.assessment.measures import Measures
from askfirst.assessment.signals import CANNOT_DETERMINE, Sentences, Table, count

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
BEHAVIOURS: tuple[BehaviourName, ...] = get_args(BehaviourName)


def preconditions(
    active: int, known: int, resolved: int, contradicted: int, asked: bool
) -> tuple[list[BehaviourName], list[BehaviourName]]:
    """The behaviours that are possible, and the rest. `asked`: some turn had a question."""
    holds = {
        "ask": active,
        "give_context": active or not (known or resolved),
        "rephrase": active and asked,
        "move_on": active > 1 or (active and asked),
        "summarise": known or resolved,
        "narrow": active > 1,
        "resolve_conflict": contradicted,
        "conclude": resolved and not (active or contradicted),
        "conclude_partly": not contradicted,
    }
    return [*filter(holds.get, BEHAVIOURS)], [*filterfalse(holds.get, BEHAVIOURS)]


def readiness(m: Measures, say: Sentences) -> Table:
    unsaid = "The snapshot does not say whether a question is waiting."
    yield CANNOT_DETERMINE, m.question is None, [unsaid]
    clashing = m.now.contradicted
    clash = clashing and f"The graph has {count(clashing, 'contradicted node')}."
    can_advance = m.question if m.active else m.resolved and not m.question
    yield "ready", clash or can_advance, [say.active, say.question, clash]
    yield "partly_ready", m.known or m.resolved, [say.active, say.question, say.known]
    yield "not_ready", True, [say.active, say.question, say.known]


def readiness_evidence(m: Measures) -> dict[str, Any]:
    met, unmet = preconditions(m.active, m.known, m.resolved, m.now.contradicted, m.trail.has_asked)
    return {"preconditionsMet": met, "preconditionsUnmet": unmet, "hasActiveQuestion": m.question}
