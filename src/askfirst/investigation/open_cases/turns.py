"""One turn of an open case, from its nodes to its record."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, cast

from askfirst.asking.limitation import ComprehensionAttempt, MissingSlot, Style
from askfirst.asking.pass_manager import run_pass
from askfirst.assessment.trail import LOOP_TURNS
from askfirst.behaviour import BehaviourName
from askfirst.investigation.graph import Snapshot, read_node, snapshot_of
from askfirst.investigation.history import History, Record
from askfirst.investigation.moves import Request
from askfirst.investigation.notices import once
from askfirst.investigation.open_cases.notebook import Notebook, is_open, next_unknown, set_aside
from askfirst.investigation.open_cases.notes import Node, Notes
from askfirst.investigation.open_cases.summary import closing, narrative, statement
from askfirst.investigation.pipeline import Pipeline, Taken
from askfirst.investigation.turn import Statement, Turn, copied
from askfirst.language import tr, tr_n
from askfirst.problem import Variable
from askfirst.problem.phrases import unasked

_STYLES: dict[BehaviourName, Style] = {"give_context": "with_reason", "rephrase": "with_examples"}


class OpenCase(Pipeline):
    """A turn whose next question is about the unknown on which most else hangs."""

    def take(self) -> Taken:
        """Draw the nodes after the move; then ask, or sum up."""
        past, move, topic = self.past, self.move, self.case.problem.title
        assert move.nodes is not None
        nodes, waiting, outcome = move.nodes, past.state.waiting, move.outcome
        responded = _responds(move.request)
        if responded and waiting and _would_loop(past, nodes, waiting):
            nodes, outcome = set_aside(nodes, waiting), "skipped"
        clashing = [node for node in nodes.values() if node["status"] == "contradicted"]
        askable = [id for id, node in nodes.items() if is_open(node) and not node.get("setAside")]
        askable.sort(key=lambda id: id != waiting)
        target, hanging = next_unknown(nodes, () if clashing else askable)

        told, state = narrative(nodes), past.state.after(move.change).asking(target)
        snapshot, seen = snapshot_of([*map(read_node, nodes.values())], target, narrative=told)
        stands = target == waiting and not responded
        if target and (stands or move.request.kind == "back" or _would_loop(past, nodes, target)):
            snapshot["selectedQuestion"]["nodeId"] = None  # It was asked before: do not count it.
            seen = seen._replace(target=None)
        if target is None:
            outcome = "conflict" if clashing else "exhausted" if told["open"] else None
        elif target == waiting and move.request.kind == "reply":
            outcome = "reply_rejected"
        behaviour = self.assess(snapshot, seen, outcome)

        details: dict[str, Any] = {
            "assumptions": tuple(told["supposed"]),
            "narrative": copied(told),
        }
        if target is None:
            family, summary = "contradiction" if clashing else "unproven", closing(topic, told)
            delivery = run_pass(ComprehensionAttempt(topic, family, summary), self.setting.registry)
            conflict = tuple(Statement(node["id"], statement(nodes, node)) for node in clashing)
            details |= {"family": family, "conflict": conflict, "lacking": bool(told["open"])}
            return self.end(state, behaviour, delivery, summary, **details)
        attempt = _attempt(topic, nodes, target, hanging, _STYLES.get(behaviour, "plain"))
        delivery = run_pass(attempt, self.setting.registry)
        left = nodes[waiting] if outcome == "skipped" and waiting else None
        preface = delivery.delivered.question.preface if delivery.delivered else None
        notice = once(preface, past) or _notice(behaviour, told, left)
        return self.ask(state, behaviour, attempt, delivery, notice, **details)


def unworded(topic: str, record: Record) -> tuple[Turn, Snapshot, dict[str, Any]]:
    """A record's turn, snapshot and action, in which no unknown's label reads as a question.

    Such a label is asked as it is, so it is a question's wording.
    """
    turn, action, graph = record.turn, record.action, record.snapshot["situationGraph"]
    nodes = [_plain(node) if node["kind"] == "unknown" else node for node in graph["nodes"]]
    told = narrative({node["id"]: node for node in nodes})
    if action["kind"] == "note":
        unknowns = [*map(_plain, action["value"]["unknowns"])]
        action = {**action, "value": {**action["value"], "unknowns": unknowns}}
    snapshot = {**record.snapshot, "situationGraph": {**graph, "nodes": nodes}, "narrative": told}
    return replace(turn, message=closing(topic, told), narrative=told), snapshot, action


def _plain(unknown: Node) -> Node:
    return {**unknown, "label": unasked(unknown["label"])} if "label" in unknown else unknown


def _responds(request: Request) -> bool:
    """Whether the user has had the waiting question, so that to ask it again would be a repeat."""
    if request.kind == "note":
        return not cast(Notes, request.value).get("aside")
    return request.kind in ("reply", "skip")


def _would_loop(past: History, nodes: Notebook, id: str) -> bool:
    return id in nodes and is_open(nodes[id]) and past.trail.tries.get(id, 0) + 1 >= LOOP_TURNS


def _attempt(
    topic: str, nodes: Notebook, target: str, hanging: list[str], style: Style
) -> ComprehensionAttempt:
    node = nodes[target]
    variable = Variable(target, "text", node["label"], help=node.get("description"))
    effect = "opening" if node.get("opening") else "value"
    slot = MissingSlot(variable, topic, effect, hanging=tuple(nodes[id]["label"] for id in hanging))
    reason = tr("The case has an unknown that is still open.")
    return ComprehensionAttempt(topic, "open_unknown", reason, False, (slot,), style=style)


def _notice(
    behaviour: BehaviourName, told: dict[str, Any], left: dict[str, Any] | None
) -> str | None:
    if left:
        label = unasked(left["label"])
        return tr("We will leave “{label}” aside and try another way.", label=label)
    if behaviour == "narrow":
        return tr_n(
            "{n} thing is open. Let us settle it before adding more.",
            "{n} things are open. Let us settle one before adding more.",
            len(told["open"]),
        )
    return told["summary"] if behaviour == "summarise" else None
