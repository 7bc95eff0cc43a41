"""The situation graph of one turn, as a snapshot in the assessment contract's shape."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import field
from itertools import chain, repeat
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

from askfirst.assessment.digests import Digest, NodeDigest, combined, digest_node
from askfirst.investigation.case import Case
from askfirst.investigation.lacking import reachable
from askfirst.investigation.messages import goal_statement
from askfirst.investigation.narrative import narrate
from askfirst.investigation.state import State
from askfirst.investigation.turn import Statement
from askfirst.problem import CLOCK, Bound, Constraint, Undefined, Value
from askfirst.problem.phrases import capitalised, unasked
from askfirst.readonly import readonly
from askfirst.reasoning import Proof

Node: TypeAlias = dict[str, Any]
Snapshot: TypeAlias = dict[str, Any]

_CONSTRAINT_KINDS = {
    "stated": "observation",
    "implied": "relationship",
    "requirement": "relationship",
    "convention": "assumption",
}
_CONFIDENCE = {"provisional": "medium", "unknown": "low"}
_INEXACT = ("bound:", "model:")
"""The sources that give medium confidence."""

GOALS_IN_HAND = 2
"""The most goals that are drawn as unknowns while a question waits. The user holds no more."""
FEW_AHEAD = 3
"""With no more questions to come, an interview is closing in, however few it has asked."""


@readonly
class Situation:
    """What a graph is drawn from."""

    state: State
    settled: Mapping[str, Value] = field(default_factory=dict)
    live: frozenset[str] | None = None
    """The names on which an open goal may still depend; None if that cannot be told."""
    proof: Proof | None = None
    conflict: tuple[Statement, ...] = ()
    ahead: int | None = None
    """The most questions that can still come, counting the one that is waiting."""


def fact_id(slot: str) -> str:
    """The id of the node that stands for a slot."""
    return f"fact:{slot}"


class _Drawn(NamedTuple):
    """A node, and what it adds to each of a snapshot's counts and lists."""

    node: Node
    digest: NodeDigest
    edges: int
    resolved_id: str | None
    observed: str | None
    unknown: str | None
    concluded: str | None


def snapshot_of(
    drawn: list[_Drawn],
    target: str | None,
    pattern: str | None = None,
    *,
    narrative: dict[str, Any] | None = None,
    pending: int = 0,
) -> tuple[Snapshot, Digest]:
    """The snapshot, with a question about `target` that is yet to be worded, and its digest.

    `pending` is how many of the open nodes are only provisional conclusions.
    """
    columns = zip(*drawn, strict=True) if drawn else ((),) * len(_Drawn._fields)
    nodes, digests, edges, resolved, observed, unknown, concluded = columns
    known, still_open = [*filter(None, observed)], [*filter(None, unknown)]
    active = len(still_open) - pending
    snapshot = {
        "situationGraph": {
            "nodes": list(nodes),
            "resolvedNodeIds": [*filter(None, resolved)],
            "activeUnknownNodeId": target,
        },
        "selectedQuestion": target and {"nodeId": target, "question": None, "reason": None},
        "diagnostics": {
            "reasoningPattern": pattern,
            "nodeCount": len(nodes),
            "edgeCount": sum(edges),
        },
        "facilitatorView": {
            "_meta": {
                "isTerminal": target is None,
                "hasUnresolvedUnknowns": active > 0,
                "totalObservations": len(known),
                "unresolvedUnknownsCount": active,
            }
        },
        "narrative": narrative or narrate(known, still_open, [*filter(None, concluded)]),
    }
    return snapshot, combined(digests, snapshot)


_OF_THE_RULES: WeakKeyDictionary[Case, dict[Hashable, _Drawn]] = WeakKeyDictionary()
"""The nodes of rules, goals and constraints, which are alike in every investigation of a Case."""


class Graph:
    """Draws the snapshots of one investigation. A node is drawn and read once, when it changes."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._drawn = _OF_THE_RULES.setdefault(case, {})
        self._asked_for: dict[Hashable, tuple[_Drawn, _Drawn]] = {}
        """Each fact's node, as resolved and as open."""
        self._given: dict[Hashable, tuple[Value | Bound, _Drawn]] = {}
        """The nodes that state a value, each with the value that it was last drawn for."""
        self._in_play: dict[tuple[str, ...], list[_Drawn]] = {}

    def snapshot(self, situation: Situation, pattern: str | None = None) -> tuple[Snapshot, Digest]:
        """The graph, its narrative and a question yet to be worded; and the digest of all that."""
        drawn = self._facts(situation)
        if self._case.said:
            drawn[:0] = self._constraints(situation)
        unsettled = in_hand = len(self._case.goals) - len(situation.settled)
        if situation.ahead is not None:
            in_hand = 0 if _is_closing_in(situation, drawn) else min(unsettled, GOALS_IN_HAND)
        drawn += self._rules(situation.state)
        drawn += self._goals(situation, in_hand)
        if situation.conflict:
            drawn = _contradicted(drawn, situation.conflict)
        waiting = situation.state.waiting
        target = None if waiting is None else fact_id(waiting)
        return snapshot_of(drawn, target, pattern, pending=unsettled - in_hand)

    def _constraints(self, situation: Situation) -> Iterator[_Drawn]:
        """One node for each thing said or assumed, however many constraints it became."""
        live, proof, drawn = situation.live, situation.proof, self._drawn
        relied_on = {(c.kind, self._case.worded(c)) for c in proof.constraints} if proof else ()
        for index, constraint, names in self._case.said:
            matters = live is None or not live.isdisjoint(names)
            bears = matters or (constraint.kind, constraint.text) in relied_on
            if bears or constraint.kind == "stated":
                if (key := (index, matters, bears)) not in drawn:
                    drawn[key] = self._constraint(index, constraint, matters=matters, bears=bears)
                yield drawn[key]

    def _constraint(
        self, index: int, constraint: Constraint, *, matters: bool, bears: bool
    ) -> _Drawn:
        kind, text, source = _CONSTRAINT_KINDS[constraint.kind], constraint.text, constraint.source
        goals = [f"goal:{name}" for name in self._case.goals] if bears else []
        if kind == "observation":
            status = "known" if matters else "resolved"
            reader = "model" if self._case.problem.model else "text"
            span = f"{reader}:{source.start}-{source.end}" if source else f"{reader}:all"
            return _draw(f"said:{index}", kind, text, status, goals, [span])
        status = "provisional" if kind == "assumption" else "known"
        return _draw(f"{kind}:{index}", kind, text, status, goals)

    def _facts(self, situation: Situation) -> list[_Drawn]:
        case, state, live, asked_for = self._case, situation.state, situation.live, self._asked_for
        facts, opened, variables = state.facts, set(state.opened), case.problem.variables
        found, quoted = [], state.quoted
        is_last = situation.ahead == 1  # The facts given have then done all that they can.
        for slot in state.opened:
            key: Hashable = (slot, variables[slot].named_by and case.item_name(slot, facts))
            if (pair := asked_for.get(key)) is None:
                label, users = case.label(slot, facts), self._users(slot)
                node = _draw(fact_id(slot), "unknown", label, "unknown", users)
                pair = asked_for[key] = _resolved(node), node
            found.append(pair[slot not in facts and _is_wanted(slot, state, live)])
        for slot, value in state.known.items():
            matters, asked = not is_last and (live is None or slot in live), slot in opened
            name, read = variables[slot].named_by and case.item_name(slot, facts), slot in quoted
            key = (slot, matters, asked, name, read)
            if (given := self._given.get(key)) is None or given[0] is not value:
                source = "model" if read else "user" if slot in facts else "bound"
                node = _draw(
                    f"given:{slot}",
                    "observation",
                    case.statement(slot, value, facts),
                    "known" if matters else "resolved",
                    [fact_id(slot)] if asked else self._users(slot),
                    ["setting:today" if slot in CLOCK else f"{source}:{slot}"],
                )
                given = self._given[key] = value, node
            found.append(given[1])
        return found

    def _rules(self, state: State) -> list[_Drawn]:
        """The rules in play: those through which a fact given or asked for reaches a goal."""
        used_by, slots = self._case.used_by, (*state.opened, *state.facts, *state.bounds)
        direct = tuple(dict.fromkeys(chain.from_iterable(map(used_by.get, slots, repeat(())))))
        if direct not in self._in_play:
            reached = reachable(direct, used_by)
            self._in_play[direct] = [self._drawn.get(name) or self._rule(name) for name in reached]
        return self._in_play[direct]

    def _rule(self, name: str) -> _Drawn:
        label, users = self._case.label(name, {}), self._users(name)
        node = self._drawn[name] = _draw(f"rule:{name}", "relationship", label, "known", users)
        return node

    def _goals(self, situation: Situation, in_hand: int) -> Iterator[_Drawn]:
        """The first open goals are unknowns, and the others are provisional conclusions."""
        settled, drawn = situation.settled, self._drawn
        for name, goal in self._case.goals.items():
            status = "resolved" if name in settled else "unknown" if in_hand > 0 else "provisional"
            in_hand -= status == "unknown"
            if (key := (name, status)) not in drawn:
                kind = "conclusion" if status == "provisional" else "unknown"
                drawn[key] = _draw(f"goal:{name}", kind, unasked(goal.label), status, [])
            yield drawn[key]
            if name in settled and not isinstance(value := settled[name], Undefined):
                if (result := self._given.get(name)) is None or result[0] is not value:
                    label, needs = goal_statement(self._case, goal, value), [f"goal:{name}"]
                    node = _draw(f"result:{name}", "conclusion", label, status, [], None, needs)
                    result = self._given[name] = value, node
                yield result[1]

    def _users(self, name: str) -> list[str]:
        case = self._case
        rules = [f"rule:{rule}" for rule in case.used_by.get(name, ())]
        goals = case.goals_using.get(name, () if rules else case.goals)
        return rules + [f"goal:{goal}" for goal in goals]


def _is_wanted(slot: str, state: State, live: frozenset[str] | None) -> bool:
    """Whether a fact with no exact value is open. A bound will do while others are asked for."""
    if state.waiting is not None and (slot == state.waiting or slot in state.bounds):
        return slot == state.waiting
    return live is None or slot in live


def _resolved(drawn: _Drawn) -> _Drawn:
    """An open unknown once it is resolved."""
    node, digest = {**drawn.node, "status": "resolved", "confidence": "high"}, drawn.digest
    digest = NodeDigest._make((digest.id, True, *digest[2:]))
    return _Drawn._make((node, digest, drawn.edges, digest.id, None, None, None))


def _is_closing_in(situation: Situation, said: list[_Drawn]) -> bool:
    """Whether so little is left to ask that the goals are no longer unknowns of their own."""
    told = len(situation.state.dealt_with)
    if (situation.ahead or 0) > max(FEW_AHEAD, told // 2):
        return False
    return told >= 2 or sum(each.observed is not None for each in said) >= 2


def _contradicted(drawn: list[_Drawn], conflict: tuple[Statement, ...]) -> list[_Drawn]:
    """Mark the statements that clash or, if the user made none of them, the goals."""
    clashing = {capitalised(statement.text.strip()) for statement in conflict}
    marked = [each.node["id"] for each in drawn if each.observed in clashing] or [
        each.node["id"] for each in drawn if each.node["id"].startswith("goal:")
    ]
    return [
        read_node({**each.node, "status": "contradicted", "confidence": "low"})
        if each.node["id"] in marked
        else each
        for each in drawn
    ]


def _draw(
    id: str,
    kind: str,
    label: str,
    status: str,
    affects: list[str],
    evidence: list[str] | None = None,
    depends_on: list[str] | None = None,
) -> _Drawn:
    is_inexact = evidence and evidence[0].startswith(_INEXACT)
    node = {
        "id": id,
        "kind": kind,
        "label": capitalised(label.strip()) or kind,
        "status": status,
        "confidence": "medium" if is_inexact else _CONFIDENCE.get(status, "high"),
        "evidenceIds": evidence or [],
        "dependsOn": depends_on or [],
        "affects": affects,
    }
    return read_node(node)


def read_node(node: Node) -> _Drawn:
    """A node, ready for `snapshot_of`."""
    kind, label, status = node["kind"], node["label"], node["status"]
    is_pending = kind == "conclusion" and status == "provisional"
    fields = (
        node,
        digest_node(node),
        len(node["affects"]) + len(node["dependsOn"]),
        node["id"] if status == "resolved" else None,
        label if kind == "observation" else None,
        label if status == "unknown" or is_pending else None,
        label if kind == "conclusion" and not is_pending else None,
    )
    return tuple.__new__(_Drawn, fields)
