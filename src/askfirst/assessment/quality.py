"""Evidence quality (v0.2): how well what is known is backed."""

from __future__ import annotations

from typing import Any

from askfirst.assessment.measures import Measures
from askfirst.assessment.rules import CANNOT_DETERMINE, Dimension, Rule, otherwise
from askfirst.assessment.signals import count


def _backed(m: Measures) -> str:
    return f"Good evidence backs {m.now.support.backed} of {count(m.known, 'known node')}."


def _doubted(m: Measures) -> str:
    support = m.now.support
    return f"Doubt hangs over {support.doubted} of {count(support.weighed, 'node')}."


def _hedged(m: Measures) -> str | None:
    hedged = m.now.support.hedged
    return f"Medium confidence alone supports {count(hedged, 'known node')}." if hedged else None


def _is_mixed(m: Measures) -> bool:
    return 2 * m.now.support.rated >= m.known >= 2


def _is_weak(m: Measures) -> bool:
    return 2 * m.now.support.doubted > m.now.support.weighed


def _is_strong(m: Measures) -> bool:
    support = m.now.support
    is_sure = not (support.doubted or support.hedged)
    return is_sure and support.backed >= 2 and 4 * support.backed >= 3 * m.known


def _evidence(m: Measures) -> dict[str, Any]:
    support = m.now.support
    return {
        "knownNodeCount": m.known,
        "ratedNodeCount": support.rated,
        "backedNodeCount": support.backed,
        "doubtedNodeCount": support.doubted,
        "distinctEvidenceCount": support.sources,
    }


EVIDENCE_QUALITY = Dimension(
    rules=(
        Rule("weak", _is_weak, (_doubted,)),
        Rule("strong", _is_strong, (_backed, _doubted)),
        Rule("mixed", _is_mixed, (_backed, _doubted, _hedged)),
        otherwise(
            CANNOT_DETERMINE,
            lambda m: (
                f"A confidence or a second source is given for only {m.now.support.rated} of "
                f"{count(m.known, 'known node')}."
                if m.known >= 2
                else f"It takes 2 known nodes to judge, and the graph has {m.known}."
            ),
        ),
    ),
    evidence=_evidence,
)
