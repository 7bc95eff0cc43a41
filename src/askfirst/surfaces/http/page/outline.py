"""A situation graph as an outline: each goal, and under it all that it rests on.

However large the graph, nothing overlaps and no lines cross. A node that feeds several others is
drawn once, nearest to a goal, and names the rest.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

DEEPEST = 7
"""What lies deeper begins an outline of its own."""


@dataclass(eq=False)
class Branch:
    """A node, what feeds it, and the labels of the other nodes that it feeds."""

    label: str
    tone: str
    """`asked`, `open`, `given`, `result`, `clash`, `assumed` or `rule`."""
    parts: list[Branch] = field(default_factory=list)
    also: list[str] = field(default_factory=list)


def outline(snapshot: Mapping[str, Any]) -> list[Branch]:
    """The graph's roots. A question and its answer are one branch, as are a goal and its result."""
    graph = snapshot["situationGraph"]
    nodes = {node["id"]: node for node in graph["nodes"]}
    same: dict[str, str] = {}
    for id in nodes:
        kind, _, name = id.partition(":")
        for other in {"given": ["fact"], "result": ["goal"], "rule": ["goal"]}.get(kind, ()):
            if f"{other}:{name}" in nodes:
                same[id] = f"{other}:{name}"
    branches: dict[str, Branch] = {}
    users: dict[str, dict[str, None]] = {}
    for id, node in nodes.items():
        key, asked = same.get(id, id), id == graph.get("activeUnknownNodeId")
        if key not in branches or node["kind"] in ("observation", "conclusion") or id == key:
            earlier = branches.get(key)
            if not (earlier and earlier.tone in ("given", "result", "clash", "asked")):
                branches[key] = Branch(node["label"], "asked" if asked else _tone(node))
        users.setdefault(key, {}).update({same.get(n, n): None for n in node.get("affects", ())})
        for needed in node.get("dependsOn", ()):
            users.setdefault(same.get(needed, needed), {})[key] = None
    feeders: dict[str, list[str]] = {key: [] for key in branches}
    for key in branches:
        users[key] = {user: None for user in users[key] if user != key and user in branches}
        for user in users[key]:
            feeders[user].append(key)
    return _placed(branches, users, feeders)


def _placed(
    branches: dict[str, Branch], users: dict[str, dict[str, None]], feeders: dict[str, list[str]]
) -> list[Branch]:
    roots: list[Branch] = []
    depths: dict[str, int] = {}
    goals = [key for key in branches if key.startswith("goal:") or not users[key]]
    for starts in (goals, *([key] for key in branches)):  # The rest are in cycles.
        queue: list[tuple[str, str | None]] = [(key, None) for key in starts]
        for key, under in queue:
            if key in depths:
                continue
            depths[key] = 0 if under is None else (depths[under] + 1) % DEEPEST
            under = under if depths[key] else None
            (roots if under is None else branches[under].parts).append(branches[key])
            branches[key].also = [branches[user].label for user in users[key] if user != under]
            queue += [(feeder, key) for feeder in feeders[key]]
    return roots


def _tone(node: Mapping[str, Any]) -> str:
    if node.get("status") == "contradicted":
        return "clash"
    if node.get("status") == "provisional":
        return "open" if node["kind"] == "conclusion" else "assumed"
    tones = {"observation": "given", "conclusion": "result", "assumption": "assumed"}
    return tones.get(node["kind"], "open" if node["kind"] == "unknown" else "rule")
