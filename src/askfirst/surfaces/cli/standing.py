"""Where an investigation stands, in one line or in a few."""

from __future__ import annotations

from collections.abc import Container, Mapping
from typing import TYPE_CHECKING, Any

from askfirst.language import is_english, tr
from askfirst.surfaces.cli.console import columns

if TYPE_CHECKING:
    from askfirst import Investigation

NAMED_GOALS = 2

_TOO_EARLY = "too early to say"


def headline(investigation: Investigation) -> str:
    """How far along it is, its phase and progress, and the goals that are open."""
    turn = investigation.turn
    goals = [goal.label for goal in turn.goals if goal.status == "open"]
    more = " " + tr("and {count} more", count=len(goals) - NAMED_GOALS)
    named = ", ".join(goals[:NAMED_GOALS]) + more * (len(goals) > NAMED_GOALS)
    assessed = (value for value in _assessed(turn.assessment) if value != _TOO_EARLY)
    parts = [_how_far(investigation), *(assessed if is_english() else ())]
    if goals:
        parts.append(tr("open: {goals}", goals=named))
    return " · ".join(parts)


def _how_far(investigation: Investigation) -> str:
    turn = investigation.turn
    if turn.question is None or turn.progress is None:
        return tr("Turn {number}", number=investigation.turn_number)
    return tr(
        "Question {number} of at most {most}",
        number=turn.progress.asked + 1,
        most=turn.progress.at_most,
    )


def status_lines(investigation: Investigation, answers: Mapping[int, Any]) -> list[str]:
    """The headline's parts in full, and every answer so far."""
    turn = investigation.turn
    phase, progress = _assessed(turn.assessment)
    rows: list[tuple[str, ...]] = [("Phase", phase), ("Progress", progress)] if is_english() else []
    rows += [(tr("Now at"), _how_far(investigation))] if turn.question else []
    rows += [
        (tr("Settled") if g.status == "determined" else tr("Open"), g.label) for g in turn.goals
    ]
    lines = columns([*rows, ("Id", investigation.id)])
    if answers:
        lines += [tr("Your answers:"), *answer_lines(answers)]
    return lines


def answer_lines(
    answers: Mapping[int, Any], only: Container[str | None] | None = None
) -> list[str]:
    """The user's answers, numbered as `change` takes them."""
    return [
        f"  {place}. "
        + tr("{label}: {value}", label=answer["label"], value=answer["shown"])
        + ("" if answer["counts"] else " " + tr("(no longer counts)"))
        for place, answer in answers.items()
        if only is None or answer["slot"] in only
    ]


def _assessed(assessment: dict[str, Any]) -> list[str]:
    values = (assessment[name]["value"] for name in ("phase", "progress"))
    return [value.replace("cannot_determine", _TOO_EARLY).replace("_", " ") for value in values]
