"""A case's nodes: what notes do to them, and which unknown most else hangs on."""

from __future__ import annotations

import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count, filterfalse
from typing import TypeAlias

from askfirst.assessment.digests import level
from askfirst.errors import InputError
from askfirst.investigation.open_cases.notes import MAX_NODES, Node, Notes

Notebook: TypeAlias = Mapping[str, Node]
"""The nodes by id, oldest first. A node is replaced, never changed."""

TOPIC = "topic"
"""The unknown that a case opens with. It gives way to the first notes."""
FOUND = "found:"
"""With an unknown's id, the id of the observation that resolved it."""

MAX_CHARACTERS = 250_000
"""The most text in all of a case's nodes, with the ids that they name."""

_LINKS = ("dependsOn", "affects")


def opened(topic: str) -> Notebook:
    """The nodes of a case before any note."""
    return {TOPIC: {**_blank(TOPIC, "unknown"), "label": topic, "opening": True}}


def is_open(node: Node) -> bool:
    """Whether it is an unknown that has not been resolved."""
    return bool(node["kind"] == "unknown" and node["status"] != "resolved")


def is_supposed(node: Node) -> bool:
    """Whether an observation is only supposed, rather than stated."""
    return node["status"] == "provisional" or level(node.get("confidence")) == "low"


def noted(before: Notebook, notes: Notes, used: Iterable[str] = ()) -> Notebook:
    """The nodes once the notes are taken. A node without an id is given none of the `used`."""
    nodes, resolved = dict(before), dict(notes["resolved"])
    observations = notes["observations"]
    if (
        TOPIC in nodes
        and nodes[TOPIC].get("opening")
        and any(each for key, each in notes.items() if key != "aside")
    ):
        del nodes[TOPIC]
        if all(each.get("id") != TOPIC for each in notes["unknowns"]) and TOPIC in resolved:
            observations = [resolved.pop(TOPIC), *observations]
    if withdrawn := {_existing(nodes, id, "withdrawn")["id"] for id in notes["withdrawn"]}:
        nodes = _without(nodes, withdrawn)
    named = Counter(each["id"] for each in (*observations, *notes["unknowns"]) if "id" in each)
    if twice := next((id for id, uses in named.items() if uses > 1), None):
        raise InputError(f"The notes use the id {reprlib.repr(twice)} twice.")
    taken = {*before, *named, *used}
    for kind, given in (("observation", observations), ("unknown", notes["unknowns"])):
        fresh = filterfalse(taken.__contains__, map(f"{kind[0]}{{}}".format, count(1)))
        for each in given:
            _put(nodes, each.get("id") or next(fresh), kind, each)
    for id, found in resolved.items():
        _resolve(nodes, _existing(nodes, id, "resolved"), found)
    for id in notes["contradicted"]:
        _contradict(nodes, _existing(nodes, id, "contradicted"))
    if len(nodes) > MAX_NODES:
        raise InputError(f"A case may have {MAX_NODES:,} observations and unknowns.")
    if sum(map(_size, nodes.values())) > MAX_CHARACTERS:
        raise InputError(f"A case's notes may have {MAX_CHARACTERS:,} characters in all.")
    return {id: _linked(nodes, node) for id, node in nodes.items()}


def set_aside(nodes: Notebook, id: str) -> Notebook:
    """The nodes with this unknown left open, and not to be asked about again."""
    return {**nodes, id: {**nodes[id], "setAside": True}}


def next_unknown(nodes: Notebook, candidates: Iterable[str]) -> tuple[str | None, list[str]]:
    """The first candidate on which most else hangs, directly or not; and what hangs on it."""
    hanging: dict[str, set[str]] = {id: set(node["affects"]) for id, node in nodes.items()}
    for id, node in nodes.items():
        for needed in node["dependsOn"]:
            hanging[needed].add(id)
    settled = {id for id, node in nodes.items() if node["status"] == "resolved"}
    reach: dict[str, set[str]] = {}
    beaten: set[str] = set()  # What hangs on one candidate has no more hanging on itself.
    for id in filterfalse(beaten.__contains__, candidates):
        reached, edge = {id}, {id}
        while edge := set().union(*map(hanging.__getitem__, edge)) - reached - settled:
            reached.update(edge, *(reach[each] for each in edge if each in reach))
        reach[id] = reached
        beaten |= reached
    best = max(reach, key=lambda id: len(reach[id]), default=None)
    return best, [id for id in nodes if best and id != best and id in reach[best]]


def _blank(id: str, kind: str) -> Node:
    status = "unknown" if kind == "unknown" else "known"
    lists = ("evidenceIds", *_LINKS)
    return {"id": id, "kind": kind, "label": "", "status": status, **{key: [] for key in lists}}


def _size(node: Node) -> int:
    texts = (node["id"], node["label"], node.get("description", ""), node.get("quote", ""))
    return sum(map(len, (*texts, *node["evidenceIds"], *node["dependsOn"], *node["affects"])))


def _existing(nodes: Notebook, id: str, path: str) -> Node:
    if id not in nodes:
        raise InputError(
            f"{path} names {reprlib.repr(id)}, but no observation or unknown has that id."
        )
    return nodes[id]


def _put(nodes: dict[str, Node], id: str, kind: str, given: Node) -> None:
    """Add a node, or update it. An observation in other words keeps only its links."""
    old = nodes.get(id) or _blank(id, kind)
    if old["kind"] != kind:
        raise InputError(f"{reprlib.repr(id)} is already the id of an {old['kind']}.")
    restated = "label" in given and old["status"] == "contradicted"
    if kind == "observation" and (restated or given.get("label", old["label"]) != old["label"]):
        old = {**_blank(id, kind), **{key: old[key] for key in _LINKS}}
    node = nodes[id] = {**old, **given, "id": id}
    if not node["label"]:
        raise InputError(f"The {kind} {reprlib.repr(id)} needs a label that says what it is.")
    if given.get("status") == "unknown":
        node.pop("setAside", None)


def _resolve(nodes: dict[str, Node], node: Node, found: Node) -> None:
    id = node["id"]
    if node["kind"] == "unknown":
        nodes[id] = {**node, "status": "resolved"}
        nodes[id].pop("setAside", None)
        affects = [*dict.fromkeys([id, *found.get("affects", ())])]
        _put(nodes, FOUND + id, "observation", {**found, "affects": affects})
    elif node["status"] == "contradicted":
        _put(nodes, id, "observation", found)
    else:
        raise InputError(f"resolved names {reprlib.repr(id)}, which is not an unknown.")


def _contradict(nodes: dict[str, Node], node: Node) -> None:
    """To contradict an unknown is to contradict what was found for it."""
    if node["kind"] == "unknown":
        if FOUND + node["id"] not in nodes:
            raise InputError(f"Nothing was found for {reprlib.repr(node['id'])} to contradict.")
        node = nodes[FOUND + node["id"]]
    nodes[node["id"]] = {**node, "status": "contradicted"}


def _without(nodes: Notebook, ids: set[str]) -> dict[str, Node]:
    """The other nodes. An unknown takes its finding along, and losing a finding reopens it."""
    gone, left = ids | {FOUND + id for id in ids}, {}
    for id, node in nodes.items():
        if id not in gone:
            links = {name: [each for each in node[name] if each not in gone] for name in _LINKS}
            reopens = FOUND + id in ids and node["kind"] == "unknown"
            left[id] = {**node, **links, "status": "unknown" if reopens else node["status"]}
    return left


def _linked(nodes: Notebook, node: Node) -> Node:
    """The node, if its links lead somewhere. One to the topic says nothing, and is dropped."""
    for name in _LINKS:
        for id in node[name]:
            if id not in nodes:
                if id != TOPIC:
                    _existing(nodes, id, f"The {name} of {reprlib.repr(node['id'])}")
                node = {**node, name: [each for each in node[name] if each != TOPIC]}
    return node
