"""Phase, progress and conversation health. In v0.2 they say only what the recent turns bear out."""

from __future__ import annotations

from operator import lt
from typing import Any

from askfirst.assessment.measures import Measures
from askfirst.assessment.signals import CANNOT_DETERMINE, Sentences, Table, count
from askfirst.assessment.trail import LOOP_TURNS, RECENT_STEPS


def phase(m: Measures, say: Sentences) -> Table:
    """The same in both versions."""
    enough, counts = m.known >= 3, [say.known, say.active, say.resolved]
    is_over = m.active == 0 and m.resolved >= 2 and m.question is False
    yield "concluding", enough and is_over, [*counts, say.question]
    yield "synthesising", enough and m.active <= 1 and m.ratio > 0.5, counts
    yield "focusing", enough and m.active == 1, [say.known, say.active]
    yield "exploring", m.observations >= 2 and m.ratio < 0.4, [say.observations, say.resolved]
    nodes, few, small = count(m.total, "node"), m.observations < 2, m.total < 3
    yield "orienting", few or small, [few and say.observations, small and f"The graph has {nodes}."]
    yield "deepening", enough and m.active > 1 and m.resolved >= 3, counts
    why = f"No phase fits {nodes} with {m.known} known, {m.resolved} resolved and {m.active} open."
    yield CANNOT_DETERMINE, True, [why]


def phase_evidence(m: Measures) -> dict[str, Any]:
    depth = "shallow" if m.known < 3 else "moderate" if m.known <= 5 else "deep"
    return {
        "resolvedNodeCount": m.resolved,
        "activeUnknownCount": m.active,
        "unknownResolutionRatio": m.ratio if m.total else None,
        "observationDensity": m.known if m.total else None,
        "evidenceDepth": depth if m.total else None,
    }


def progress(m: Measures, say: Sentences) -> Table:
    """v0.1, which goes mostly by the share of nodes resolved."""
    advanced = [say.resolved, m.just_resolved and say.last_turn]
    stood_still = m.steps and not m.just_resolved and say.last_turn
    yield CANNOT_DETERMINE, m.resolved == 0, [say.resolved]
    yield "looping", m.repeated, [_repeated(m), stood_still]
    yield "spiralling", m.steps >= 2 and m.lately_opened > m.lately_resolved, [_outpaced(m)]
    yield "accelerating", m.ratio > 0.6, advanced
    yield "steady", m.ratio > 0.2, advanced
    yield "stalled", m.ratio < 0.2, [say.resolved, stood_still]
    why = f"{m.resolved} of {m.total} nodes resolved is neither stalled nor steady."
    yield CANNOT_DETERMINE, True, [why]


def recent_progress(m: Measures, say: Sentences) -> Table:
    """v0.2."""
    if m.repeated:
        stood_still = m.steps and not m.just_resolved and say.last_turn
        yield "looping", m.trail.loops.keys() & m.repeated, [_repeated(m), stood_still]
    yield "spiralling", _is_spiralling(m), [_outpaced(m)]
    if m.steps == RECENT_STEPS and all(map(lt, m.active_by_turn, m.active_by_turn[1:])):
        counts = ", ".join(map(str, m.active_by_turn))
        yield "spiralling", True, [f"Active unknowns rose in every step: {counts}."]
    yield "stalled", _is_stalled(m), [say.idle, say.active]
    yield CANNOT_DETERMINE, m.resolved == 0, [say.resolved]
    advanced = [say.resolved, m.just_resolved and say.last_turn]
    yield "accelerating", m.ratio > 0.6, advanced
    yield "steady", m.ratio > 0.2 or (m.ratio < 0.2 and m.lately_resolved), advanced
    yield CANNOT_DETERMINE, True, [say.resolved]


def _is_spiralling(m: Measures) -> bool:
    """One step that opens a lot is no spiral if the steps beside it resolved something."""
    if m.steps < 2 or m.lately_opened <= m.lately_closed:
        return False
    others = [step.closed for step in m.trail.steps if step.opened <= step.closed]
    return len(others) + 1 < m.steps or bool(m.resolved and not any(others))


def _is_stalled(m: Measures) -> bool:
    """Two idle steps are a stall if they added nothing either; three are in any case."""
    idle = m.trail.idle
    if idle < 2 or not m.active:
        return False
    return idle > 2 or m.known <= m.trail.steps[-2].before.known


def _repeated(m: Measures) -> str:
    which = count(len(m.repeated), "node")
    return f"Asking in {LOOP_TURNS} or more turns has not resolved {which}."


def _outpaced(m: Measures) -> str:
    opened = count(m.lately_opened, "unknown")
    return f"The last {m.steps} steps opened {opened} and resolved {m.lately_resolved}."


def progress_evidence(m: Measures) -> dict[str, Any]:
    return {
        "turnCount": m.trail.turns,
        "recentResolutionsLastTurn": m.just_resolved,
        "newUnknownsPerTurn": m.lately_opened / m.steps if m.steps else None,
        "repeatedNodeIds": m.repeated,
    }


def health(m: Measures, say: Sentences, *, recent: bool = False) -> Table:
    """In v0.2, which is `recent`, one pattern is repetitive only if it has stopped working."""
    questions = sum(m.trail.patterns.values())
    if questions >= 3 and 2 * (commonest := max(m.trail.patterns.values())) > questions:
        same = f"{commonest} of {questions} questions share one reasoning pattern."
        is_stuck = m.trail.idle >= 2 and m.active
        yield "repetitive", is_stuck or not recent, [same, recent and say.idle]
    yield "too_broad", m.active > 3 and m.resolved < 2, [say.active, say.resolved]
    unlinked = "0 links join the observation and the unknown."
    yield "too_narrow", m.now.unlinked_pair, [say.observations, say.active, unlinked]
    yield "user_overloaded", m.active > 4, [say.active]
    yield "user_under_informed", m.observations < 2 and m.question, [say.observations, say.question]
    is_under_way = m.active > 0 and m.question and 0 < m.ratio < 0.9
    yield "healthy", is_under_way, [say.active, say.question, say.resolved]
    yield CANNOT_DETERMINE, not m.question, ["There is no question to judge the conversation by."]
    nodes, active = count(m.total, "node"), count(m.active, "active unknown")
    why = f"With {m.resolved} of {nodes} resolved and {active}, there is too little to judge."
    yield CANNOT_DETERMINE, True, [why]


def health_evidence(m: Measures) -> dict[str, Any]:
    return {
        "questionTypeDistribution": dict(m.trail.patterns) or None,
        "activeUnknownCount": m.active,
        "resolvedNodeRatio": m.ratio if m.total else None,
        "hasActiveQuestion": m.question,
        "summaryLength": m.now.summary_length,
    }
