"""Understanding trajectory and uncertainty trend (v0.2): what the recent steps changed."""

from __future__ import annotations

from askfirst.assessment.measures import Measures
from askfirst.assessment.rules import CANNOT_DETERMINE, Dimension, Rule, otherwise
from askfirst.assessment.signals import change, count, one_turn, only_if

_NO_HISTORY = Rule(CANNOT_DETERMINE, lambda m: not m.steps, (one_turn,))


def _known(m: Measures) -> str:
    return change("Known nodes", m.known_change, m)


def _links(m: Measures) -> str:
    return change("Links", m.link_change, m)


def _resolved(m: Measures) -> str:
    return change("Resolved nodes", m.resolved_change, m)


def _longer_summary(m: Measures) -> str | None:
    grew = m.summary_change or 0
    return change("The summary's length", grew, m) if grew > 0 else None


def _active(m: Measures) -> str:
    return change("Active unknowns", m.active - m.active_by_turn[0], m)


def _opened(m: Measures) -> str:
    return f"{count(m.lately_opened, 'unknown')} opened over {count(m.steps, 'step')}."


def _closed(m: Measures) -> str:
    return f"{count(m.lately_resolved, 'node')} resolved over {count(m.steps, 'step')}."


_more_links = only_if(lambda m: m.link_change > 0, _links)

UNDERSTANDING_TRAJECTORY = Dimension(
    rules=(
        _NO_HISTORY,
        Rule("growing", lambda m: m.known_change > 0, (_known, _more_links, _longer_summary)),
        Rule(
            "regressing",
            lambda m: m.known_change < 0 or m.resolved_change < 0,
            (
                only_if(lambda m: m.known_change < 0, _known),
                only_if(lambda m: m.resolved_change < 0, _resolved),
            ),
        ),
        Rule(
            "consolidating",
            lambda m: m.link_change > 0 or m.resolved_change > 0,
            (_known, _more_links, only_if(lambda m: m.resolved_change > 0, _resolved)),
        ),
        Rule("flat", lambda m: m.link_change == 0, (_known, _links, _resolved)),
        otherwise(
            CANNOT_DETERMINE,
            lambda m: f"Links fell by {-m.link_change}, but no node was lost or gained.",
        ),
    ),
    evidence=lambda m: {
        "stepCount": m.steps,
        "knownNodeChange": m.known_change if m.steps else None,
        "linkChange": m.link_change if m.steps else None,
        "resolvedNodeChange": m.resolved_change if m.steps else None,
        "summaryLengthChange": m.summary_change if m.steps else None,
    },
)

UNCERTAINTY_TREND = Dimension(
    rules=(
        _NO_HISTORY,
        Rule("steady", lambda m: len(set(m.active_by_turn)) == 1, (_active,)),
        Rule(
            "falling",
            lambda m: m.active_by_turn[0] > m.active <= m.active_by_turn[-2],
            (_active, only_if(lambda m: m.lately_resolved, _closed)),
        ),
        Rule(
            "rising",
            lambda m: m.active_by_turn[0] < m.active >= m.active_by_turn[-2],
            (_active, only_if(lambda m: m.lately_opened, _opened)),
        ),
        otherwise(
            CANNOT_DETERMINE,
            lambda m: f"Active unknowns went both ways: {', '.join(map(str, m.active_by_turn))}.",
        ),
    ),
    evidence=lambda m: {
        "activeUnknownCounts": m.active_by_turn,
        "resolvedByPattern": dict(m.trail.resolved_by),
    },
)
