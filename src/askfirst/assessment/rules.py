"""The form of a dimension's table, and the one way to read it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from operator import countOf
from typing import Any, TypeAlias

from askfirst.assessment.measures import Measures

Signal: TypeAlias = Callable[[Measures], str | None]
"""States one independent fact, or None if the fact does not hold."""

CANNOT_DETERMINE = "cannot_determine"
CONFIDENCES = ("low", "medium", "high")


@dataclass(frozen=True, slots=True)
class Rule:
    """One row: a value, when it holds, and the facts that support it."""

    value: str
    holds: Callable[[Measures], object]
    signals: tuple[Signal, ...]


@dataclass(frozen=True, slots=True)
class Dimension:
    """A table whose first row that holds wins, and the evidence to show beside the value."""

    rules: tuple[Rule, ...]
    """The last row always holds."""
    evidence: Callable[[Measures], dict[str, Any]]


def otherwise(value: str, *signals: Signal) -> Rule:
    """The last row of a table."""
    return Rule(value, lambda _: True, signals)


_EMPTY = otherwise(CANNOT_DETERMINE, lambda _: "The graph has 0 nodes with any content.")


def classify(dimension: Dimension, measures: Measures) -> dict[str, Any]:
    """One dimension of an assessment."""
    for rule in dimension.rules if measures.total else (_EMPTY,):
        if rule.holds(measures):
            break
    said = []
    for signal in rule.signals:
        if text := signal(measures):
            said.append(text)
    evidence = dimension.evidence(measures)
    nulls = countOf(evidence.values(), None)
    if rule.value == CANNOT_DETERMINE or nulls > 1:
        confidence = "low"
    else:
        confidence = "high" if len(said) > 1 and not nulls else "medium"
    return {"value": rule.value, "confidence": confidence, "signals": said, "evidence": evidence}
