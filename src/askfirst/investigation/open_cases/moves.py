"""What each thing that a user can do does to an open case."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias, cast

from askfirst.behaviour import Outcome
from askfirst.errors import InputError
from askfirst.investigation.attempts import control
from askfirst.investigation.history import History, Record
from askfirst.investigation.moves import Move, Request
from askfirst.investigation.open_cases.notebook import (
    FOUND,
    Notebook,
    is_supposed,
    noted,
    opened,
    set_aside,
)
from askfirst.investigation.open_cases.notes import Node, Notes, as_text, read_notes, text_of
from askfirst.investigation.replying import Aside
from askfirst.investigation.state import Change
from askfirst.language import tr
from askfirst.problem import Variable
from askfirst.problem.phrases import unasked
from askfirst.readers.guesses import is_a_guess
from askfirst.readers.replies import Prompt, Unsure, WantsHelp, read_reply
from askfirst.readonly import readonly


@readonly
class Said:
    """A user's own words, and where in the case they were said."""

    text: str
    topic: str
    nodes: Notebook
    asked: str | None
    """The id of the unknown that they reply to, or None if they were volunteered."""
    source: str
    """What to put in the `evidenceIds` of an observation that quotes them."""


NoteTaker: TypeAlias = Callable[[Said], Notes]

_TEXT = Variable("reply", "text", "reply")


def verbatim(said: Said) -> Notes:
    """The words as they are: what was found for the unknown asked about, or else an observation."""
    node = quoting(said.text, said.source)
    return read_notes([node]) if said.asked is None else read_notes(resolved={said.asked: node})


def opening(topic: str) -> Move:
    """The first move."""
    return Move(Request("start"), Change(), None, nodes=opened(topic))


def nodes_of(record: Record) -> Notebook:
    """The case's nodes as of one turn."""
    return {node["id"]: node for node in record.snapshot["situationGraph"]["nodes"]}


def understand(topic: str, history: History, request: Request, take_notes: NoteTaker) -> Move:
    """Any later move."""
    latest, source = history.records[-1], f"turn:{len(history.records) + 1}"
    nodes, question = nodes_of(latest), latest.turn.question

    def noting(notes: Notes, change: Change | None = None) -> Move:
        outcome: Outcome | None = "fact_given" if notes["resolved"] else None
        after = noted(nodes, notes, history.trail.asked)
        return Move(request, change or Change(), outcome, nodes=after)

    match request.kind:
        case "language":
            return Move(request, Change(), None, nodes=nodes)
        case "back":
            return Move(request, Change(), None, nodes=_before_latest(history))
        case "note":
            return noting(cast(Notes, request.value))
        case "revise":
            return noting(_revision(nodes, request, source))
        case "tell":
            told = request.value if request.facts is None else request.facts
            if not isinstance(told, str):
                raise InputError("An open case has no facts. Give `tell` text, or use `note`.")
            said = Said(text_of(told, "text"), topic, nodes, None, source)
            return noting(take_notes(said))
    if question is None:
        raise InputError("No question is waiting. Use `note`, `tell` or `revise` to go on.")
    text = None if request.kind == "skip" or request.value is None else _words(request.value)
    remark = read_reply(Prompt(_TEXT, question.text), text)
    if isinstance(remark, Unsure):
        change = Change(set_aside=(question.slot,))
        return Move(request, change, "skipped", nodes=set_aside(nodes, question.slot))
    if isinstance(remark, WantsHelp):
        aside = Aside("give_context", question.why, question.text, None)
        return Move(request, Change(), "reply_rejected", aside=aside)
    said = Said(text or "", topic, nodes, question.slot, source)
    return noting(take_notes(said), Change({question.slot: text}))


def answers(nodes: Notebook) -> list[dict[str, Any]]:
    """The observations, and the unknowns set aside, as `Investigation.answers` lists them."""
    listed = []
    for id, node in nodes.items():
        if node["kind"] == "observation" or node.get("setAside"):
            skipped = node["kind"] == "unknown"
            about = nodes.get(id.removeprefix(FOUND), node)
            kind = tr("Supposed") if is_supposed(node) else tr("Noted")
            listed.append(
                {
                    "slot": id,
                    "label": unasked(about["label"]) if about["kind"] == "unknown" else kind,
                    "value": None if skipped else node["label"],
                    "shown": tr("not known") if skipped else node["label"],
                    "skipped": skipped,
                    "bound": None,
                    "quote": node.get("quote"),
                    "counts": node["status"] != "contradicted",
                    "item": id,
                    **control(_TEXT, list),
                }
            )
    return listed


def _words(value: object) -> str:
    return text_of(as_text(value), "The reply")


def quoting(text: str, source: str) -> Node:
    """The user's words as an observation. With any hedge in them, it is only supposed."""
    status, confidence = ("provisional", "medium") if is_a_guess(text) else ("known", "high")
    words = {"label": text, "quote": text}
    return {**words, "status": status, "confidence": confidence, "evidenceIds": [source]}


def _revision(nodes: Notebook, request: Request, source: str) -> Notes:
    """New words for an observation or an unknown's finding; with none, it is withdrawn."""
    id = text_of(request.slot, "slot")
    if id not in nodes:
        raise InputError(f"slot={id[:80]!r} is not the id of an observation or an unknown.")
    if request.value is None:
        return read_notes(withdrawn=[id])
    node = quoting(_words(request.value), source)
    if nodes[id]["kind"] == "unknown":
        return read_notes(resolved={id: node})
    return read_notes([{**node, "id": id}])


def _before_latest(history: History) -> Notebook:
    standing: list[Record] = []
    for record in history.records:
        if record.action["kind"] == "back":
            standing.pop()
        elif not record.is_aside:
            standing.append(record)
    if len(standing) < 2:
        raise InputError("There is no earlier answer to go back to.")
    return nodes_of(standing[-2])
