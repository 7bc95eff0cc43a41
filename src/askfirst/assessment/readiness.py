"""Behaviour readiness (v0.2): which behaviours the graph could support. It picks none."""

from __future__ import annotations

from functools import lru_cache
from itertools import compress
from operator import not_
from typing import Any

from askfirst.assessment import signals as say
from askfirst.assessment.measures import Measures
from askfirst.assessment.rules import CANNOT_DETERMINE, Dimension, Rule, otherwise

BEHAVIOURS = (
    *("ask", "give_context", "rephrase", "move_on", "summarise", "narrow"),
    *("resolve_conflict", "conclude", "conclude_partly"),
)


@lru_cache(maxsize=1024)
def preconditions(
    active: int, known: int, resolved: int, contradicted: int, asked: bool
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The behaviours that are possible, and the rest. `asked`: some turn had a question."""
    holds = (
        active,  # ask
        active or not (known or resolved),  # give_context
        active and asked,  # rephrase
        active > 1 or (active and asked),  # move_on
        known or resolved,  # summarise
        active > 1,  # narrow
        contradicted,  # resolve_conflict
        resolved and not (active or contradicted),  # conclude
        not contradicted,  # conclude_partly
    )
    return tuple(compress(BEHAVIOURS, holds)), tuple(compress(BEHAVIOURS, map(not_, holds)))


def _can_advance(m: Measures) -> object:
    return m.now.contradicted or (m.question if m.active else m.resolved and not m.question)


def _contradicted(m: Measures) -> str | None:
    nodes = m.now.contradicted
    return f"The graph has {say.count(nodes, 'contradicted node')}." if nodes else None


def _evidence(m: Measures) -> dict[str, Any]:
    met, unmet = preconditions(m.active, m.known, m.resolved, m.now.contradicted, m.trail.has_asked)
    return {
        "preconditionsMet": [*met],
        "preconditionsUnmet": [*unmet],
        "hasActiveQuestion": m.question,
    }


BEHAVIOUR_READINESS = Dimension(
    rules=(
        Rule(
            CANNOT_DETERMINE,
            lambda m: m.question is None,
            (lambda _: "The snapshot does not say whether a question is waiting.",),
        ),
        Rule("ready", _can_advance, (say.active, say.question, _contradicted)),
        Rule(
            "partly_ready", lambda m: m.known or m.resolved, (say.active, say.question, say.known)
        ),
        otherwise("not_ready", say.active, say.question, say.known),
    ),
    evidence=_evidence,
)
