"""Where an investigation stands, in one line or in a few."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import TYPE_CHECKING, Any

from askfirst.surfaces.cli.console import columns

if TYPE_CHECKING:
    from askfirst import Investigation

NAMED_GOALS = 2


def headline(investigation: Investigation) -> str:
    """Phase, progress and the goals that are open."""
    turn = investigation.turn
    goals = [goal.label for goal in turn.goals if goal.status == "open"]
    more = f" and {len(goals) - NAMED_GOALS} more" if len(goals) > NAMED_GOALS else ""
    parts = [f"Turn {investigation.turn_number}", *_assessed(turn.assessment, "phase", "progress")]
    if goals:
        parts.append(f"open: {', '.join(goals[:NAMED_GOALS])}{more}")
    return " · ".join(parts)


def status_lines(investigation: Investigation) -> list[str]:
    """The headline's parts in full, and every answer so far."""
    turn = investigation.turn
    phase, progress = _assessed(turn.assessment, "phase", "progress")
    rows: list[tuple[str, ...]] = [("Phase", phase), ("Progress", progress)]
    rows += [("Settled" if g.status == "determined" else "Open", g.label) for g in turn.goals]
    lines = columns([*rows, ("Id", investigation.id)])
    if answers := investigation.answers:
        lines += ["Your answers:", *answer_lines(answers)]
    return lines


def answer_lines(answers: Sequence[Any], only: Container[str | None] | None = None) -> list[str]:
    """The user's answers, numbered as `change` takes them."""
    return [
        f"  {place}. {answer['label']}: {'not known' if answer['skipped'] else answer['shown']}"
        for place, answer in enumerate(answers, 1)
        if only is None or answer["slot"] in only
    ]


def _assessed(assessment: dict[str, Any], *dimensions: str) -> list[str]:
    return [assessment[name]["value"].replace("_", " ") for name in dimensions]
