"""What a case's graph says, in words. What was stated stays apart from what is only supposed."""

from __future__ import annotations

from typing import Any

from askfirst.investigation.open_cases.notebook import FOUND, Notebook, is_open, is_supposed
from askfirst.investigation.open_cases.notes import Node
from askfirst.language import tr, translatable
from askfirst.problem.phrases import labelled, unasked

_RECALLED = 8
_HEADINGS = {
    "stated": translatable("Stated:"),
    "supposed": translatable("Only supposed:"),
    "contradicted": translatable("Contradicted:"),
    "open": translatable("Still open:"),
}


def statement(nodes: Notebook, node: Node) -> str:
    """An observation on one line, after the unknown that it resolved and before its quotation."""
    text, quote = (" ".join(node.get(key, "").split()) for key in ("label", "quote"))
    if quote and quote.casefold().rstrip(".!") != text.casefold().rstrip(".!"):
        text = f"{text.rstrip('.')} (“{quote}”)"
    if node["id"].startswith(FOUND) and (unknown := nodes.get(node["id"].removeprefix(FOUND))):
        return labelled(unasked(" ".join(unknown["label"].split())).rstrip(":. "), text)
    return text


def narrative(nodes: Notebook) -> dict[str, Any]:
    """The lists `stated`, `supposed`, `contradicted` and `open`, and a `summary` of them."""
    lists: dict[str, list[str]] = {name: [] for name in _HEADINGS}
    for node in nodes.values():
        if is_open(node):
            lists["open"].append(" ".join(node["label"].split()))
        elif node["status"] == "contradicted":
            lists["contradicted"].append(statement(nodes, node))
        elif node["kind"] == "observation":
            lists["supposed" if is_supposed(node) else "stated"].append(statement(nodes, node))
    sentences = [] if lists["stated"] else [tr("Nothing has been stated yet.")]
    for name, lines in lists.items():
        if lines:
            recalled = ["…"] * (len(lines) > _RECALLED) + lines[-_RECALLED:]
            text = tr("; ").join(line.rstrip(".") for line in recalled)
            sentences.append(f"{tr(_HEADINGS[name])} {text}{'' if text[-1:] in '?!' else '.'}")
    return {**lists, "summary": " ".join(sentences)}


def closing(topic: str, told: dict[str, Any]) -> str:
    """The summary that a case ends with, or pauses on: every line, under its heading."""
    lines = [tr("Summary: {topic}", topic=" ".join(topic.split()))]
    for name, heading in _HEADINGS.items():
        if told[name]:
            lines += [tr(heading), *(f"  - {line}" for line in told[name])]
    if told["contradicted"]:
        lines.append(tr("Correct or withdraw what is contradicted to go on."))
    return "\n".join([*lines, tr("This is a record of what was said. Nothing was checked.")])
