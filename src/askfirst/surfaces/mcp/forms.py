"""A question as an elicitation form, and the filled form as a reply."""

from __future__ import annotations

from typing import Any

from mcp import types
from mcp_types.version import is_version_at_least

from askfirst.language import speaking, tr
from askfirst.problem.display import unit_in_words
from askfirst.runtime.shapes import QuestionDict, TurnDict

_LISTS_SINCE = "2025-11-25"


def form_for(
    turn: TurnDict, question: QuestionDict, protocol: str
) -> types.ElicitRequestFormParams:
    """One optional field.

    Numbers are typed as text, which keeps them exact. Yes and no are choices, because a box left
    unticked would be taken for a no.
    """
    with speaking(turn["language"]):
        schema = {"type": "object", "properties": {"answer": _field(question, protocol)}}
    return types.ElicitRequestFormParams(message=turn["message"], requested_schema=schema)


def _field(question: QuestionDict, protocol: str) -> dict[str, Any]:
    field: dict[str, Any] = {"type": "string"}
    bands = question["bands"]
    if question["type"] == "date" and not (bands or question["confirms"]):
        field["format"] = "date"
    elif options := list(_options(question)):
        if not question["many"]:
            field["enum"] = options
        elif is_version_at_least(protocol, _LISTS_SINCE):
            field = {"type": "array", "items": {"type": "string", "enum": options}}
    unit = unit_in_words(question["unit"])
    field["title"] = tr("Answer") + (f" ({unit})" if unit else "")
    ranges = bands and tr("A range will do: {ranges}.", ranges=tr("; ").join(bands))
    hints = (
        question["help"],
        ranges or None,
        question["why"],
        tr("Leave it empty if you do not know."),
    )
    field["description"] = " ".join(filter(None, hints))
    return field


def reply_from(filled: types.ElicitResult, turn: TurnDict) -> dict[str, Any]:
    """The fields of a reply body. A declined or empty form is "I don't know"."""
    answer = (filled.content or {}).get("answer") if filled.action == "accept" else None
    with speaking(turn["language"]):
        options = _options(turn["question"]) if turn["question"] else {}
    if answer is None or answer == [] or (isinstance(answer, str) and not answer.strip()):
        return {"skip": True}
    if isinstance(answer, list):
        return {
            "value": [options.get(label, label) for label in answer if options.get(label) != []]
        }
    return {"value": options.get(answer, answer) if isinstance(answer, str) else answer}


def _options(question: QuestionDict) -> dict[str, Any]:
    """Each label that the form offers, and the value that it stands for."""
    if question["type"] == "boolean":
        return {tr("Yes"): True, tr("No"): False}
    options = dict(zip(question["labels"] or (), question["choices"] or (), strict=True))
    return {**options, tr("None of these"): []} if question["many"] else options
