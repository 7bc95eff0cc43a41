"""Progress and conversation health in v0.2, which says only what the recent turns bear out."""

from __future__ import annotations

from dataclasses import replace
from operator import lt

from askfirst.assessment import core
from askfirst.assessment import signals as say
from askfirst.assessment.measures import Measures
from askfirst.assessment.rules import CANNOT_DETERMINE, Rule, otherwise
from askfirst.assessment.trail import RECENT_STEPS


def _is_spiralling(m: Measures) -> bool:
    """One step that opens a lot is no spiral if the steps beside it resolved something."""
    if m.steps < 2 or m.lately_opened <= m.lately_closed:
        return False
    others = [step.closed for step in m.trail.steps if step.opened <= step.closed]
    return len(others) + 1 < m.steps or bool(m.resolved and not any(others))


def _is_mounting(m: Measures) -> bool:
    """Whether every recent step left more unknowns active, whatever else it resolved."""
    counts = m.active_by_turn
    return m.steps == RECENT_STEPS and all(map(lt, counts, counts[1:]))


def _mounted(m: Measures) -> str:
    return f"Active unknowns rose in every step: {', '.join(map(str, m.active_by_turn))}."


def _is_stalled(m: Measures) -> bool:
    """Two idle steps are a stall if they added nothing either; three are in any case."""
    idle = m.trail.idle
    if idle < 2 or not m.active:
        return False
    return idle > 2 or m.known <= m.trail.steps[-2].before.known


def _idle(m: Measures) -> str:
    return f"The last {m.trail.idle} steps resolved 0 nodes."


_progress = {rule.value: rule for rule in reversed(core.PROGRESS.rules)}
_repetitive, *_other_health = core.CONVERSATION_HEALTH.rules

PROGRESS = replace(
    core.PROGRESS,
    rules=(
        replace(
            _progress["looping"], holds=lambda m: m.repeated and m.trail.loops.keys() & m.repeated
        ),
        replace(_progress["spiralling"], holds=_is_spiralling),
        Rule("spiralling", _is_mounting, (_mounted,)),
        Rule("stalled", _is_stalled, (_idle, say.active)),
        _progress[CANNOT_DETERMINE],
        _progress["accelerating"],
        replace(
            _progress["steady"],
            holds=lambda m: m.ratio > 0.2 or (m.ratio < 0.2 and m.lately_resolved),
        ),
        otherwise(CANNOT_DETERMINE, say.resolved),
    ),
)

CONVERSATION_HEALTH = replace(
    core.CONVERSATION_HEALTH,
    rules=(
        Rule(
            "repetitive",
            lambda m: m.trail.idle >= 2 and m.active and _repetitive.holds(m),
            (say.same_pattern, _idle),
        ),
        *_other_health,
    ),
)
