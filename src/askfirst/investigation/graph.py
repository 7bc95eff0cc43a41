"""The situation graph of one turn, as a snapshot in the assessment contract's shape."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from askfirst.investigation.case import Case
from askfirst.investigation.messages import goal_statement
from askfirst.investigation.narrative import narrate
from askfirst.investigation.state import State
from askfirst.investigation.turn import Statement
from askfirst.problem import TODAY, Bound, Constraint, Undefined, Value
from askfirst.problem.model import ConstraintKind
from askfirst.problem.phrases import capitalised
from askfirst.problem.values import identity
from askfirst.reasoning import Proof

Node: TypeAlias = dict[str, Any]
Snapshot: TypeAlias = dict[str, Any]

_CONSTRAINT_KINDS = {
    "stated": "observation",
    "implied": "relationship",
    "requirement": "relationship",
    "convention": "assumption",
}


@dataclass(frozen=True, slots=True)
class Situation:
    """What a graph is drawn from."""

    state: State
    settled: Mapping[str, Value] = field(default_factory=dict)
    live: frozenset[str] | None = None
    """The names on which an open goal may still depend; None if that cannot be told."""
    proof: Proof | None = None
    conflict: tuple[Statement, ...] = ()


def fact_id(slot: str) -> str:
    """The id of the node that stands for a slot."""
    return f"fact:{slot}"


class Graph:
    """Draws the snapshots of one investigation. They share the nodes that did not change."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._drawn: dict[Hashable, Node] = {}

    def snapshot(self, situation: Situation, pattern: str | None = None) -> Snapshot:
        """The graph, its narrative, and the waiting slot as a question yet to be worded."""
        nodes = [
            *self._constraints(situation),
            *self._facts(situation),
            *self._rules(situation.state),
            *self._goals(situation),
        ]
        if situation.conflict:
            nodes = _contradicted(nodes, situation.conflict)
        waiting = situation.state.waiting
        target = None if waiting is None else fact_id(waiting)
        narrative = narrate(nodes)
        return {
            "situationGraph": {
                "nodes": nodes,
                "resolvedNodeIds": [node["id"] for node in nodes if node["status"] == "resolved"],
                "activeUnknownNodeId": target,
            },
            "selectedQuestion": target and {"nodeId": target, "question": None, "reason": None},
            "diagnostics": {
                "reasoningPattern": pattern,
                "nodeCount": len(nodes),
                "edgeCount": sum([len(node["affects"]) + len(node["dependsOn"]) for node in nodes]),
            },
            "facilitatorView": {
                "_meta": {
                    "isTerminal": target is None,
                    "hasUnresolvedUnknowns": bool(narrative["open"]),
                    "totalObservations": len(narrative["known"]),
                    "unresolvedUnknownsCount": len(narrative["open"]),
                }
            },
            "narrative": narrative,
        }

    def _constraints(self, situation: Situation) -> Iterator[Node]:
        """One node for each thing said or assumed, however many constraints it became."""
        case, live, proof = self._case, situation.live, situation.proof
        groups: dict[tuple[ConstraintKind, str], tuple[int, Constraint, list[str]]] = {}
        for index, constraint in enumerate(case.problem.constraints):
            key = (constraint.kind, constraint.text)
            groups.setdefault(key, (index, constraint, []))[2].extend(case.constraint_names[index])
        relied_on = proof and {(c.kind, c.text) for c in proof.constraints}
        goals = [f"goal:{name}" for name in case.goals]
        for key, (index, constraint, names) in groups.items():
            kind = _CONSTRAINT_KINDS[constraint.kind]
            matters = live is None or not live.isdisjoint(names)
            bears = matters or bool(relied_on and key in relied_on)
            if kind == "observation":
                status, source = "known" if matters else "resolved", constraint.source
                span = f"text:{source.start}-{source.end}" if source else "text"
                affects = goals if bears else []
                yield _node(f"said:{index}", kind, constraint.text, status, affects, [span])
            elif bears:
                status = "provisional" if kind == "assumption" else "known"
                yield _node(f"{kind}:{index}", kind, constraint.text, status, goals)

    def _facts(self, situation: Situation) -> Iterator[Node]:
        case, state, live, drawn = self._case, situation.state, situation.live, self._drawn
        facts, opened = state.facts, set(state.opened)
        for slot in state.opened:
            wanted = slot not in facts and (slot == state.waiting or live is None or slot in live)
            key: Hashable = ("fact", slot, wanted, case.item_name(slot, facts))
            if key not in drawn:
                label, status = case.label(slot, facts), "unknown" if wanted else "resolved"
                drawn[key] = _node(fact_id(slot), "unknown", label, status, self._users(slot))
            yield drawn[key]
        for slot, value in state.known.items():
            matters, asked = live is None or slot in live, slot in opened
            same = value if isinstance(value, Bound) else identity(value)
            key = ("given", slot, same, matters, asked, case.item_name(slot, facts))
            if key not in drawn:
                drawn[key] = _node(
                    f"given:{slot}",
                    "observation",
                    case.statement(slot, value, facts),
                    "known" if matters else "resolved",
                    [fact_id(slot)] if asked else self._users(slot),
                    ["setting:today" if slot == TODAY else f"user:{slot}"],
                )
            yield drawn[key]

    def _rules(self, state: State) -> Iterator[Node]:
        """The rules in play: those through which a fact given or asked for reaches a goal."""
        used_by, drawn = self._case.used_by, self._drawn
        reached = [*state.opened, *state.facts, *state.bounds]
        seen = set(reached)
        for name in reached:
            for rule in used_by.get(name, ()):
                if rule not in seen:
                    seen.add(rule)
                    reached.append(rule)
                    if rule not in drawn:
                        label, users = self._case.label(rule, {}), self._users(rule)
                        drawn[rule] = _node(f"rule:{rule}", "relationship", label, "known", users)
                    yield drawn[rule]

    def _goals(self, situation: Situation) -> Iterator[Node]:
        for name, goal in self._case.goals.items():
            label = goal.label.rstrip("?")
            if name not in situation.settled:
                yield _node(f"goal:{name}", "unknown", label, "unknown", [])
                continue
            value = situation.settled[name]
            yield _node(f"goal:{name}", "unknown", label, "resolved", [])
            if not isinstance(value, Undefined):
                label = goal_statement(self._case, goal, value)
                node = _node(f"result:{name}", "conclusion", label, "resolved", [])
                yield {**node, "dependsOn": [f"goal:{name}"]}

    def _users(self, name: str) -> list[str]:
        case = self._case
        rules = [f"rule:{rule}" for rule in case.used_by.get(name, ())]
        goals = case.goals_using.get(name, () if rules else case.goals)
        return rules + [f"goal:{goal}" for goal in goals]


def _contradicted(nodes: list[Node], conflict: tuple[Statement, ...]) -> list[Node]:
    clashing = {capitalised(statement.text.strip()) for statement in conflict}
    return [
        {**node, "status": "contradicted", "confidence": "low"}
        if node["kind"] == "observation" and node["label"] in clashing
        else node
        for node in nodes
    ]


def _node(
    id: str,
    kind: str,
    label: str,
    status: str,
    affects: list[str],
    evidence: list[str] | None = None,
) -> Node:
    return {
        "id": id,
        "kind": kind,
        "label": capitalised(label.strip()) or kind,
        "status": status,
        "confidence": {"provisional": "medium", "unknown": "low"}.get(status, "high"),
        "evidenceIds": evidence or [],
        "dependsOn": [],
        "affects": affects,
    }
