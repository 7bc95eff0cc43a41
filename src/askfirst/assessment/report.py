"""The whole assessment, in the shape of each version."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from operator import countOf
from typing import Any, TypeAlias

from askfirst.assessment import core, quality, readiness, trends
from askfirst.assessment.digests import Snapshot, digest
from askfirst.assessment.measures import Measures
from askfirst.assessment.signals import CANNOT_DETERMINE, Sentences, Table
from askfirst.assessment.trail import Trail
from askfirst.assessment.validation import expect
from askfirst.errors import InputError

MAX_HISTORY = 10_000
"""The most earlier snapshots that one call takes."""

_Dimension: TypeAlias = tuple[
    Callable[[Measures, Sentences], Table], Callable[[Measures], dict[str, Any]]
]
"""A table, and the evidence to show beside its value."""

_V0_1: dict[str, _Dimension] = {
    "phase": (core.phase, core.phase_evidence),
    "progress": (core.progress, core.progress_evidence),
    "conversationHealth": (core.health, core.health_evidence),
}
_V0_2: dict[str, _Dimension] = {
    **_V0_1,
    "progress": (core.recent_progress, core.progress_evidence),
    "conversationHealth": (partial(core.health, recent=True), core.health_evidence),
    "evidenceQuality": (quality.quality, quality.quality_evidence),
    "understandingTrajectory": (trends.trajectory, trends.trajectory_evidence),
    "uncertaintyTrend": (trends.uncertainty, trends.uncertainty_evidence),
    "behaviourReadiness": (readiness.readiness, readiness.readiness_evidence),
}
_EMPTY = [(CANNOT_DETERMINE, True, ["The graph has 0 nodes with any content."])]
_VERSIONS = {"v0.1": _V0_1, "v0.2": _V0_2}
_NESTED = (
    ("progress", "repeatedNodeIds"),
    ("conversationHealth", "questionTypeDistribution"),
    ("uncertaintyTrend", "activeUnknownCounts"),
    ("uncertaintyTrend", "resolvedByPattern"),
    ("behaviourReadiness", "preconditionsMet"),
    ("behaviourReadiness", "preconditionsUnmet"),
)
"""The evidence that can be a list or a dict."""


def assess(
    snapshot: Snapshot,
    history: Sequence[Snapshot] = (),
    *,
    version: str = "v0.1",
    now: datetime | None = None,
) -> dict[str, Any]:
    """Say how an investigation is going, from its snapshot and the earlier ones, oldest first.

    `version` is "v0.1" or "v0.2". `now` fixes `assessedAt`; without it the clock is read.
    A snapshot with a wrong type or a repeated id raises InputError, which names the field.
    """
    present = digest(snapshot)
    expect(history, "a list", "history")
    if len(history) > MAX_HISTORY:
        raise InputError(f"history has {len(history):,} snapshots; the limit is {MAX_HISTORY:,}.")
    trail = Trail()
    for index, earlier in enumerate(history):
        trail = trail.after(digest(earlier, name=f"history[{index}]"))
    return assess_trail(trail.after(present), version=version, now=now)


def assess_trail(trail: Trail, *, version: str, now: datetime | None = None) -> dict[str, Any]:
    """`assess`, for the latest turn of a trail."""
    if not isinstance(version, str) or version not in _VERSIONS:
        raise InputError(f"version={reprlib.repr(version)} is not one of {', '.join(_VERSIONS)}.")
    if now is not None and not isinstance(now, datetime):
        raise InputError(f"now={reprlib.repr(now)} is not a datetime.")
    measures, dimensions = Measures(trail), {}
    say = Sentences(measures)
    for key, (table, evidence) in _VERSIONS[version].items():
        rows = table(measures, say) if measures.total else _EMPTY
        dimensions[key] = _classified(rows, evidence(measures))
    confidences = {dimension["confidence"] for dimension in dimensions.values()}
    return {
        "version": version,
        "assessedAt": (now or datetime.now(UTC)).isoformat(),
        "confidence": next(filter(confidences.__contains__, ("low", "medium", "high"))),
        **dimensions,
    }


def _classified(rows: Table, evidence: dict[str, Any]) -> dict[str, Any]:
    for value, holds, signals in rows:  # noqa: B007 (the last row always holds)
        if holds:
            break
    said, nulls = [*filter(None, signals)], countOf(evidence.values(), None)
    if value == CANNOT_DETERMINE or nulls > 1:
        confidence = "low"
    else:
        confidence = "high" if len(said) > 1 and not nulls else "medium"
    return {"value": value, "confidence": confidence, "signals": said, "evidence": evidence}


def copy_of_report(report: dict[str, Any]) -> dict[str, Any]:
    """A deep copy of a v0.2 assessment. Knowing its shape is quicker than any general copy."""
    copy = report.copy()
    for key in _V0_2:
        copy[key] = dimension = report[key].copy()
        dimension["signals"] = dimension["signals"].copy()
        dimension["evidence"] = dimension["evidence"].copy()
    for key, name in _NESTED:
        evidence = copy[key]["evidence"]
        if evidence[name] is not None:
            evidence[name] = evidence[name].copy()
    return copy
