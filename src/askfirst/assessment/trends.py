"""Understanding trajectory and uncertainty trend (v0.2): what the recent steps changed."""

from __future__ import annotations

from typing import Any

from askfirst.assessment.measures import Measures
from askfirst.assessment.signals import CANNOT_DETERMINE, Sentences, Table, count

_ONE_TURN = "A trend needs 2 turns, and there is only 1."


def trajectory(m: Measures, _: Sentences) -> Table:
    yield CANNOT_DETERMINE, not m.steps, [_ONE_TURN]
    known, links = _moved("Known nodes", m.known_change, m), _moved("Links", m.link_change, m)
    more_links, grew = m.link_change > 0 and links, m.summary_change or 0
    longer = grew > 0 and _moved("The summary's length", grew, m)
    yield "growing", m.known_change > 0, [known, more_links, longer]
    resolved = _moved("Resolved nodes", m.resolved_change, m)
    losses = [m.known_change < 0 and known, m.resolved_change < 0 and resolved]
    yield "regressing", any(losses), losses
    gains = [more_links, m.resolved_change > 0 and resolved]
    yield "consolidating", any(gains), [known, *gains]
    yield "flat", m.link_change == 0, [known, links, resolved]
    why = f"Links fell by {-m.link_change}, but no node was lost or gained."
    yield CANNOT_DETERMINE, True, [why]


def trajectory_evidence(m: Measures) -> dict[str, Any]:
    return {
        "stepCount": m.steps,
        "knownNodeChange": m.known_change if m.steps else None,
        "linkChange": m.link_change if m.steps else None,
        "resolvedNodeChange": m.resolved_change if m.steps else None,
        "summaryLengthChange": m.summary_change if m.steps else None,
    }


def uncertainty(m: Measures, _: Sentences) -> Table:
    yield CANNOT_DETERMINE, not m.steps, [_ONE_TURN]
    counts, steps = m.active_by_turn, count(m.steps, "step")
    active = _moved("Active unknowns", m.active - counts[0], m)
    yield "steady", len(set(counts)) == 1, [active]
    closed = m.lately_resolved and f"{count(m.lately_resolved, 'node')} resolved over {steps}."
    yield "falling", counts[0] > m.active <= counts[-2], [active, closed]
    opened = m.lately_opened and f"{count(m.lately_opened, 'unknown')} opened over {steps}."
    yield "rising", counts[0] < m.active >= counts[-2], [active, opened]
    why = f"Active unknowns went both ways: {', '.join(map(str, counts))}."
    yield CANNOT_DETERMINE, True, [why]


def uncertainty_evidence(m: Measures) -> dict[str, Any]:
    return {"activeUnknownCounts": m.active_by_turn, "resolvedByPattern": dict(m.trail.resolved_by)}


def _moved(what: str, amount: int, m: Measures) -> str:
    """How a count moved over the recent steps."""
    moved = f"{'rose' if amount > 0 else 'fell'} by {abs(amount)}" if amount else "did not change"
    return f"{what} {moved} over {count(m.steps, 'step')}."
