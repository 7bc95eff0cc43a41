"""The service's replies as a few lines of text, and trimmed for `brief`.

Many clients show a model the text alone, so it holds all that is needed to take the next step.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

Data: TypeAlias = Mapping[str, Any]

ALWAYS = {
    "TurnDict": ["terminal", "message", "finished", "answers", "question"],
    "QuestionDict": ["slot", "text", "type"],
    "VerdictDict": ["status", "message"],
    "GivenFact": ["slot", "shown"],
    "InvestigationRecord": ["id", "turn_number", "turn"],
}
"""The keys that even a brief result has, by the name of its shape."""

_LONG = frozenset(["assessment", "explanation", "marks", "proposal", "notice", "why"])


def brief(reply: Data, shape: str = "") -> dict[str, Any]:
    """A turn, or a reply that holds one, less its long parts and those that are empty."""
    always = ALWAYS["TurnDict"] if "terminal" in reply else ALWAYS.get(shape, ())
    kept = {
        key: value
        for key, value in reply.items()
        if key in always or not (key in _LONG or value is False or value in (None, []))
    }
    if kept.get("turn"):
        kept["turn"] = brief(kept["turn"])
    if kept.get("question"):
        kept["question"] = brief(kept["question"], "QuestionDict")
    if "turn" in kept and "answers" in kept:
        kept["answers"] = [
            {key: each[key] for key in ALWAYS["GivenFact"]} for each in kept["answers"]
        ]
    if goals := kept.pop("goals", None):
        telling = [goal for goal in goals if goal.keys() & {"value", "needs"}]
        kept |= {"goals": telling} if telling and not kept["answers"] else {}
    return kept


def turn_text(turn: Data) -> str:
    """The terminal and the message, with what the message leaves out."""
    values = {answer["name"]: answer["value"] for answer in turn["answers"]}
    needs = dict.fromkeys(slot for goal in turn["goals"] for slot in goal.get("needs", ()))
    return _lines(
        f"{turn['terminal']}: {turn['message']}",
        _listed("Answers", [_json(values)] if values else ()),
        _listed("Reasons", () if [*values] == ["arguments"] else turn["reasons"], " "),
        turn["question"] and turn["narrative"] and turn["narrative"]["summary"],
        _listed("Next steps", turn["next_steps"], " "),
        _listed("Assumed", turn["assumptions"], " "),
        _listed("Needs", needs),
        _listed("Slots in conflict", (each["slot"] for each in turn["conflict"] if each["slot"])),
        turn["question"] and _slot(turn["question"]),
    )


def progress_text(progress: Data) -> str:
    """A turn, what a reply to it must quote, and any answers so far."""
    place = f'id "{progress["id"]}", turn_number {progress["turn_number"]}'
    given = (f"{each['slot']}: {each['shown']}" for each in progress.get("answers", ()))
    return _lines(turn_text(progress["turn"]), place, _listed("Given", given))


def verdict_text(verdict: Data) -> str:
    """The status, why, and what to ask."""
    return _lines(
        verdict["message"],
        _listed("Reasons", () if verdict["conflict"] else verdict["reasons"], " "),
        _listed("Assumed", verdict["assumptions"], " "),
        verdict["question"] and _slot(verdict["question"]),
    )


def alternatives_text(found: Data) -> str:
    """One line for each."""
    return _lines(*(each["text"] for each in found["alternatives"])) or "None was found."


def assessment_text(assessment: Data) -> str:
    """Each dimension's value."""
    parts = assessment.items()
    return "; ".join(f"{name}: {part['value']}" for name, part in parts if isinstance(part, dict))


def advice_text(advice: Data) -> str:
    """The behaviour, why, and the assessment."""
    why = f"{advice['behaviour']}: {advice['reason']}"
    return _lines(why, assessment_text(advice["assessment"]))


def catalog_text(catalog: Data) -> str:
    """One line for each rulebook."""
    entries = (f"{each['name']}: {each['error'] or each['title']}" for each in catalog["rulebooks"])
    return _lines(*entries) or "No rulebook is served."


def rulebook_text(rulebook: Data) -> str:
    """Its goals and facts. The first item of a list stands for them all."""
    facts = (each for each in rulebook["facts"] if not re.search(r"\[[1-9]", each["name"]))
    return _lines(
        rulebook["title"],
        _listed("Goals", (goal["name"] for goal in rulebook["goals"])),
        _listed("Facts", (f"{each['name']} ({_control(each)})" for each in facts)),
    )


def findings_text(report: Data) -> str:
    """One line for each finding."""
    lines = (
        (f"line {each['line']}: " if each["line"] else "") + f"{each['message']} [{each['code']}]"
        for each in report["findings"]
    )
    return _lines(*lines, report.get("new_examples")) or "No fault was found."


def differences_text(report: Data) -> str:
    """The verdict, and one line for each case and each doubt."""

    def rules(each: Data) -> str:
        return ", ".join(rule["name"] for rule in each["rules"])

    return _lines(
        {True: "Proven alike.", False: "They differ.", None: "Cannot tell."}[report["same"]],
        *(
            f"{each['goal'] or 'As read'}: {each['old_text']} -> {each['new_text']} for "
            f"{json.dumps(each['facts'])}{' on ' + each['today'] if each['today'] else ''}, "
            f"because of {rules(each)}"
            for each in report["differences"]
        ),
        *(f"Undecided: {rules(each)}" for each in report["undecided"]),
        report["impact"] and f"In the cases: {json.dumps(report['impact']['goals'])}",
    )


TEXTS = {
    "TurnDict": turn_text,
    "Progress": progress_text,
    "InvestigationRecord": progress_text,
    "VerdictDict": verdict_text,
    "Alternatives": alternatives_text,
    "Assessment": assessment_text,
    "Advice": advice_text,
    "RulebookList": catalog_text,
    "RulebookDescription": rulebook_text,
    "CheckReport": findings_text,
    "DiffReport": differences_text,
}
"""By the name of a result's shape."""


def _slot(question: Data) -> str:
    return _lines(
        f"Slot: {question['slot']} ({_control(question)})",
        _listed("A range will do", question["bands"]),
        question["help"] and f"Help: {question['help']}",
    )


def _control(fact: Data) -> str:
    choices = fact["choices"] and f"{'any' if fact['many'] else 'one'} of {_json(fact['choices'])}"
    kind = "list: how many, or its items" if fact["type"] == "list" else fact["type"]
    return ", ".join(filter(None, (choices or kind, fact["unit"], fact.get("secret") and "secret")))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _listed(heading: str, items: Iterable[str], between: str = "; ") -> str:
    return (text := between.join(items)) and f"{heading}: {text}"


def _lines(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))
