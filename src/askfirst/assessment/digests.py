"""One snapshot, boiled down to the ids and counts that the rules read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import chain, compress
from typing import Any, NamedTuple, TypeAlias

from askfirst.assessment.validation import validate

Snapshot: TypeAlias = Mapping[str, Any]
Node: TypeAlias = Mapping[str, Any]

_LEVELS = {"high": "high", "medium": "medium", "low": "low"}


class Support(NamedTuple):
    """How well the known nodes are backed."""

    rated: int
    """Those with a confidence, or with two or more sources."""
    backed: int
    """Those not in doubt with two sources, or high confidence and (if observed) one source."""
    doubted: int
    """Those in doubt, by low confidence or as provisional, and the other provisional nodes."""
    hedged: int
    """Those not in doubt that have medium confidence, and no second source."""
    weighed: int
    """The known nodes and the other provisional ones but conclusions, which are no evidence."""
    sources: int
    links: int
    """How often a known node names another node."""


class NodeDigest(NamedTuple):
    """What one node adds to a Digest. It depends on no other, so it lasts as long as the node."""

    id: str
    resolved: bool
    contradicted: bool
    unknown: bool
    observation: bool
    known: bool
    weighed: bool
    rated: bool
    backed: bool
    doubted: bool
    hedged: bool
    sources: Sequence[str]
    names: tuple[str, ...]
    """The other ids and the sources that it names, each once."""


_NO_NODES = ((),) * len(NodeDigest._fields)


class Digest(NamedTuple):
    """What the assessment needs of one turn. Empty nodes are in none of it."""

    nodes: frozenset[str]
    resolved: frozenset[str]
    unknowns: frozenset[str]
    active: frozenset[str]
    observations: int
    known: int
    contradicted: int
    support: Support
    unlinked_pair: bool
    """There is one observation and one active unknown, and neither names the other."""
    has_question: bool | None
    target: str | None
    """The node that the question is about."""
    pattern: str | None
    """The reasoning pattern of the question; None when there is no question."""
    summary_length: int | None


def digest(snapshot: Snapshot, *, trusted: bool = False, name: str = "snapshot") -> Digest:
    """Read a snapshot, which errors call `name`. A `trusted` one is not validated."""
    if not trusted:
        validate(snapshot, name)
    nodes = snapshot["situationGraph"]["nodes"]
    return combined([digest_node(node) for node in nodes if not _is_empty(node)], snapshot)


def digest_node(node: Node) -> NodeDigest:
    """Read one node that is not empty."""
    id, kind, status = node["id"], node["kind"], node.get("status")
    unknown, observation = kind == "unknown", kind == "observation"
    known = observation or not (unknown or status == "provisional")
    weighed = known or not (unknown or kind == "conclusion")
    sources = node.get("evidenceIds") or ()
    names = {*sources, *(node.get("dependsOn") or ()), *(node.get("affects") or ())}
    names.discard(id)
    rated, backed, doubted, hedged = False, False, weighed, False
    if known:
        rating = level(node.get("confidence"))
        corroborated = len(sources) > 1 and len(set(sources)) > 1
        rated = corroborated or rating is not None
        doubted = rating == "low" or status == "provisional"
        trusted = rating == "high" and not (observation and not sources)
        backed = not doubted and (corroborated or trusted)
        hedged = rating == "medium" and not (doubted or corroborated)
    fields = (
        id,
        status == "resolved",
        status == "contradicted",
        unknown,
        observation,
        known,
        weighed,
        rated,
        backed,
        doubted,
        hedged,
        sources if known else (),
        tuple(names),
    )
    return tuple.__new__(NodeDigest, fields)  # Twice as quick as its constructor.


def combined(nodes: Sequence[NodeDigest], snapshot: Snapshot) -> Digest:
    """The digest of a snapshot, given those of its nodes."""
    columns = zip(*nodes, strict=True) if nodes else _NO_NODES
    ids, resolved, contradicted, unknown, observed, known, *rest = columns
    weighed, rated, backed, doubted, hedged, sources, names = rest
    every, unknowns = frozenset(ids), frozenset(compress(ids, unknown))
    listed = snapshot["situationGraph"].get("resolvedNodeIds") or ()
    closed = every.intersection(chain(listed, compress(ids, resolved)))
    active, observations = unknowns - closed, observed.count(True)
    unlinked = False
    if observations == len(active) == 1:
        one, other = nodes[observed.index(True)], nodes[ids.index(min(active))]
        unlinked = one.id not in other.names and other.id not in one.names
    support = Support(
        rated.count(True),
        backed.count(True),
        doubted.count(True),
        hedged.count(True),
        weighed.count(True),
        len(set(chain.from_iterable(sources))),
        sum(map(every.__contains__, chain.from_iterable(compress(names, known)))),
    )
    question = snapshot.get("selectedQuestion")
    asking = question is not None
    summary = (snapshot.get("narrative") or {}).get("summary")
    pattern = (snapshot.get("diagnostics") or {}).get("reasoningPattern")
    return Digest(
        every,
        closed,
        unknowns,
        active,
        observations,
        known.count(True),
        contradicted.count(True),
        support,
        unlinked,
        asking if "selectedQuestion" in snapshot else None,
        question.get("nodeId") if question else None,
        (pattern or None) if asking else None,
        None if summary is None else len(summary),
    )


def _is_empty(node: Node) -> bool:
    label = node.get("label")
    if label and not label.isspace():
        return False
    description = node.get("description")
    if description is None:
        return label is not None
    return not description.strip()


def level(confidence: str | float | None) -> str | None:
    """A node's confidence, given as a word or from 0 to 1. Any other scale says nothing."""
    if isinstance(confidence, str):
        return _LEVELS.get(confidence.lower())
    if confidence is None or not 0 <= confidence <= 1:
        return None
    return "high" if confidence >= 0.8 else "medium" if confidence >= 0.5 else "low"
