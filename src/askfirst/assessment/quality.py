"""Evidence quality (v0.2): how well what is known is backed."""

from __future__ import annotations

from typing import Any

from askfirst.assessment.measures import Measures
from askfirst.assessment.signals import CANNOT_DETERMINE, Sentences, Table, count


def quality(m: Measures, _: Sentences) -> Table:
    support, known = m.now.support, count(m.known, "known node")
    backed = f"Good evidence backs {support.backed} of {known}."
    doubted = f"Doubt hangs over {support.doubted} of {count(support.weighed, 'node')}."
    yield "weak", 2 * support.doubted > support.weighed, [doubted]
    is_sure = not (support.doubted or support.hedged) and support.backed >= 2
    yield "strong", is_sure and 4 * support.backed >= 3 * m.known, [backed, doubted]
    hedged = f"Medium confidence alone supports {count(support.hedged, 'known node')}."
    yield "mixed", 2 * support.rated >= m.known >= 2, [backed, doubted, support.hedged and hedged]
    too_few = f"It takes 2 known nodes to judge, and the graph has {m.known}."
    yield CANNOT_DETERMINE, m.known < 2, [too_few]
    unrated = f"A confidence or a second source is given for only {support.rated} of {known}."
    yield CANNOT_DETERMINE, True, [unrated]


def quality_evidence(m: Measures) -> dict[str, Any]:
    support = m.now.support
    return {
        "knownNodeCount": m.known,
        "ratedNodeCount": support.rated,
        "backedNodeCount": support.backed,
        "doubtedNodeCount": support.doubted,
        "distinctEvidenceCount": support.sources,
    }
