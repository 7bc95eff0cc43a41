"""The whole assessment, in the shape of each version."""

from __future__ import annotations

import reprlib
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from askfirst.assessment import conversation
from askfirst.assessment.core import CONVERSATION_HEALTH, PHASE, PROGRESS
from askfirst.assessment.digests import Snapshot, digest
from askfirst.assessment.measures import Measures
from askfirst.assessment.quality import EVIDENCE_QUALITY
from askfirst.assessment.readiness import BEHAVIOUR_READINESS
from askfirst.assessment.rules import CONFIDENCES, classify
from askfirst.assessment.trail import Trail
from askfirst.assessment.trends import UNCERTAINTY_TREND, UNDERSTANDING_TRAJECTORY
from askfirst.assessment.validation import expect
from askfirst.errors import InputError

MAX_HISTORY = 10_000
"""The most earlier snapshots that one call takes."""

_V0_1 = {"phase": PHASE, "progress": PROGRESS, "conversationHealth": CONVERSATION_HEALTH}
_V0_2 = _V0_1 | {
    "progress": conversation.PROGRESS,
    "conversationHealth": conversation.CONVERSATION_HEALTH,
    "evidenceQuality": EVIDENCE_QUALITY,
    "understandingTrajectory": UNDERSTANDING_TRAJECTORY,
    "uncertaintyTrend": UNCERTAINTY_TREND,
    "behaviourReadiness": BEHAVIOUR_READINESS,
}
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
    measures = Measures(trail)
    report: dict[str, Any] = {
        "version": version,
        "assessedAt": (now or datetime.now(UTC)).isoformat(),
        "confidence": None,
    }
    confidences = set()
    for key, table in _VERSIONS[version].items():
        report[key] = dimension = classify(table, measures)
        confidences.add(dimension["confidence"])
    report["confidence"] = next(filter(confidences.__contains__, CONFIDENCES))
    return report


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
