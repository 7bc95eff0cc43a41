"""The three dimensions of v0.1: phase, progress and conversation health."""

from __future__ import annotations

from askfirst.assessment import signals as say
from askfirst.assessment.rules import CANNOT_DETERMINE, Dimension, Rule, otherwise
from askfirst.assessment.signals import count, only_if

_advanced = only_if(lambda m: m.just_resolved, say.last_turn)
_stood_still = only_if(lambda m: m.steps and not m.just_resolved, say.last_turn)


def _depth(known: int) -> str:
    return "shallow" if known < 3 else "moderate" if known <= 5 else "deep"


PHASE = Dimension(
    rules=(
        Rule(
            "concluding",
            lambda m: m.known >= 3 and m.active == 0 and m.resolved >= 2 and m.question is False,
            (say.known, say.active, say.resolved, say.question),
        ),
        Rule(
            "synthesising",
            lambda m: m.known >= 3 and m.active <= 1 and m.ratio > 0.5,
            (say.known, say.active, say.resolved),
        ),
        Rule("focusing", lambda m: m.known >= 3 and m.active == 1, (say.known, say.active)),
        Rule(
            "exploring",
            lambda m: m.observations >= 2 and m.ratio < 0.4,
            (say.observations, say.resolved),
        ),
        Rule(
            "orienting",
            lambda m: m.observations < 2 or m.total < 3,
            (
                only_if(lambda m: m.observations < 2, say.observations),
                only_if(lambda m: m.total < 3, say.nodes),
            ),
        ),
        Rule(
            "deepening",
            lambda m: m.known >= 3 and m.active > 1 and m.resolved >= 3,
            (say.known, say.active, say.resolved),
        ),
        otherwise(
            CANNOT_DETERMINE,
            lambda m: (
                f"No phase fits {count(m.total, 'node')} with {m.known} known, "
                f"{m.resolved} resolved and {m.active} open."
            ),
        ),
    ),
    evidence=lambda m: {
        "resolvedNodeCount": m.resolved,
        "activeUnknownCount": m.active,
        "unknownResolutionRatio": m.ratio if m.total else None,
        "observationDensity": m.known if m.total else None,
        "evidenceDepth": _depth(m.known) if m.total else None,
    },
)

PROGRESS = Dimension(
    rules=(
        Rule(CANNOT_DETERMINE, lambda m: m.resolved == 0, (say.resolved,)),
        Rule("looping", lambda m: m.repeated, (say.repeated, _stood_still)),
        Rule(
            "spiralling",
            lambda m: m.steps >= 2 and m.lately_opened > m.lately_resolved,
            (say.outpaced,),
        ),
        Rule("accelerating", lambda m: m.ratio > 0.6, (say.resolved, _advanced)),
        Rule("steady", lambda m: m.ratio > 0.2, (say.resolved, _advanced)),
        Rule("stalled", lambda m: m.ratio < 0.2, (say.resolved, _stood_still)),
        otherwise(
            CANNOT_DETERMINE,
            lambda m: f"{m.resolved} of {m.total} nodes resolved is neither stalled nor steady.",
        ),
    ),
    evidence=lambda m: {
        "turnCount": m.trail.turns,
        "recentResolutionsLastTurn": m.just_resolved,
        "newUnknownsPerTurn": m.lately_opened / m.steps if m.steps else None,
        "repeatedNodeIds": m.repeated,
    },
)

CONVERSATION_HEALTH = Dimension(
    rules=(
        Rule(
            "repetitive",
            lambda m: m.questions >= 3 and 2 * m.commonest > m.questions,
            (say.same_pattern,),
        ),
        Rule("too_broad", lambda m: m.active > 3 and m.resolved < 2, (say.active, say.resolved)),
        Rule(
            "too_narrow",
            lambda m: m.now.unlinked_pair,
            (say.observations, say.active, say.unlinked),
        ),
        Rule("user_overloaded", lambda m: m.active > 4, (say.active,)),
        Rule(
            "user_under_informed",
            lambda m: m.observations < 2 and m.question,
            (say.observations, say.question),
        ),
        Rule(
            "healthy",
            lambda m: m.active > 0 and m.question and 0 < m.ratio < 0.9,
            (say.active, say.question, say.resolved),
        ),
        otherwise(
            CANNOT_DETERMINE,
            lambda m: (
                f"With {m.resolved} of {count(m.total, 'node')} resolved and "
                f"{count(m.active, 'active unknown')}, there is too little to judge."
                if m.question
                else "There is no question to judge the conversation by."
            ),
        ),
    ),
    evidence=lambda m: {
        "questionTypeDistribution": dict(m.trail.patterns) or None,
        "activeUnknownCount": m.active,
        "resolvedNodeRatio": m.ratio if m.total else None,
        "hasActiveQuestion": m.question,
        "summaryLength": m.now.summary_length,
    },
)
