"""One snapshot, boiled down to the ids and counts that the rules read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from askfirst.assessment.validation import validate

Snapshot: TypeAlias = Mapping[str, Any]
Node: TypeAlias = Mapping[str, Any]

_LINKS = ("dependsOn", "affects", "evidenceIds")
_LEVELS = {"high": "high", "medium": "medium", "low": "low"}


class Support(NamedTuple):
    """How well the known nodes are backed."""

    rated: int
    """Those with a confidence, or with two or more sources."""
    backed: int
    """Those not in doubt with two sources, or high confidence and (if observed) one source."""
    doubted: int
    """Those in doubt, by low confidence or as provisional, and the other provisional nodes."""
    weighed: int
    """The known nodes and the other provisional ones."""
    sources: int
    links: int
    """How often a known node names another node."""


@dataclass(frozen=True, slots=True)
class Digest:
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
    graph = snapshot["situationGraph"]
    ids, unknowns, resolved = set(), {}, set(graph.get("resolvedNodeIds") or ())
    observations, known = [], []
    tentative = contradicted = 0
    for node in graph["nodes"]:
        if _is_empty(node):
            continue
        node_id, kind, status = node["id"], node["kind"], node.get("status")
        ids.add(node_id)
        if status == "resolved":
            resolved.add(node_id)
        elif status == "contradicted":
            contradicted += 1
        if kind == "unknown":
            unknowns[node_id] = node
        elif kind == "observation":
            observations.append(node)
            known.append(node)
        elif status == "provisional":
            tentative += 1
        else:
            known.append(node)

    active = unknowns.keys() - resolved
    pair = len(observations) == len(active) == 1
    question = snapshot.get("selectedQuestion")
    asking = question is not None
    summary = _field(snapshot, "narrative", "summary")
    return Digest(
        nodes=frozenset(ids),
        resolved=frozenset(resolved & ids),
        unknowns=frozenset(unknowns),
        active=frozenset(active),
        observations=len(observations),
        known=len(known),
        contradicted=contradicted,
        support=_support(known, tentative, ids),
        unlinked_pair=pair and not _linked(observations[0], unknowns[min(active)]),
        has_question=asking if "selectedQuestion" in snapshot else None,
        target=_field(snapshot, "selectedQuestion", "nodeId"),
        pattern=(_field(snapshot, "diagnostics", "reasoningPattern") or None) if asking else None,
        summary_length=None if summary is None else len(summary),
    )


def _field(snapshot: Snapshot, part: str, key: str) -> str | None:
    section: Mapping[str, str] = snapshot.get(part) or {}
    return section.get(key)


def _is_empty(node: Node) -> bool:
    label = node.get("label")
    if label and not label.isspace():
        return False
    description = node.get("description")
    if description is None:
        return label is not None
    return not description.strip()


def _linked(one: Node, other: Node) -> bool:
    return any(
        one["id"] in (other.get(key) or ()) or other["id"] in (one.get(key) or ()) for key in _LINKS
    )


def _support(known: list[Node], tentative: int, ids: set[str]) -> Support:
    rated = backed = links = 0
    doubted = tentative
    all_sources: set[str] = set()
    for node in known:
        sources = node.get("evidenceIds") or ()
        all_sources.update(sources)
        named = ids.intersection(
            (*sources, *(node.get("dependsOn") or ()), *(node.get("affects") or ()))
        )
        links += len(named) - (node["id"] in named)
        level = _level(node.get("confidence"))
        corroborated = len(sources) > 1 and len(set(sources)) > 1
        if level or corroborated:
            rated += 1
        if level == "low" or node.get("status") == "provisional":
            doubted += 1
        elif corroborated or (level == "high" and (sources or node["kind"] != "observation")):
            backed += 1
    return Support(rated, backed, doubted, len(known) + tentative, len(all_sources), links)


def _level(confidence: str | float | None) -> str | None:
    """A node's confidence, given as a word or from 0 to 1. Any other scale says nothing."""
    if isinstance(confidence, str):
        return _LEVELS.get(confidence.lower())
    if confidence is None or not 0 <= confidence <= 1:
        return None
    return "high" if confidence >= 0.8 else "medium" if confidence >= 0.5 else "low"
