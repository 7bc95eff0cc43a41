"""Behaviour readiness (v0.2): which behaviours the graph could support. It picks none."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from askfirst.assessment import signals as say
from askfirst.assessment.measures import Measures
from askfirst.assessment.rules import CANNOT_DETERMINE, Dimension, Rule, otherwise

_PRECONDITIONS: dict[str, Callable[[Measures], object]] = {
    "ask": lambda m: m.question and m.active,
    "give_context": lambda m: m.now.pattern and m.active,
    "rephrase": lambda m: m.asked_again,
    "move_on": lambda m: m.question and m.active > 1,
    "summarise": lambda m: m.known >= 2,
    "narrow": lambda m: m.active > 2,
    "resolve_conflict": lambda m: m.now.contradicted,
    "conclude": lambda m: _at_rest(m) and not m.active and m.resolved,
    "conclude_partly": lambda m: _at_rest(m) and m.active and m.known,
}
BEHAVIOURS = tuple(_PRECONDITIONS)


def _at_rest(m: Measures) -> bool:
    return m.question is False and not m.now.contradicted


def _possible(m: Measures) -> list[str]:
    return [name for name, holds in _PRECONDITIONS.items() if holds(m)]


def _can_advance(m: Measures) -> bool:
    return any(_PRECONDITIONS[name](m) for name in ("ask", "resolve_conflict", "conclude"))


def _contradicted(m: Measures) -> str | None:
    nodes = m.now.contradicted
    return f"The graph has {say.count(nodes, 'contradicted node')}." if nodes else None


def _evidence(m: Measures) -> dict[str, Any]:
    possible = _possible(m)
    return {
        "preconditionsMet": possible,
        "preconditionsUnmet": [name for name in BEHAVIOURS if name not in possible],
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
        Rule("partly_ready", _possible, (say.active, say.question, say.known)),
        otherwise("not_ready", say.active, say.question, say.known),
    ),
    evidence=_evidence,
)
