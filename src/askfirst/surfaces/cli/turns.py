"""A Turn, laid out for reading."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from askfirst.language import tr
from askfirst.surfaces.cli.console import Status, Tone, say

if TYPE_CHECKING:
    from askfirst import Investigation, Turn

_TONES: dict[str, Tone] = {"ANSWERED": "good", "CONTRADICTION_DETECTED": "bad"}


def show_turn(turn: Turn, *, steps: bool = True) -> None:
    """Print the question with its choices, or the outcome with its reasons and the steps to it."""
    if turn.question is None and turn.narrative:
        say(turn.message)
        return
    if turn.question is None:
        say(turn.message, _TONES.get(turn.terminal, "warning"))
        if turn.reading or not turn.reasons:
            show_section(tr("Because:"), turn.explanation)
        else:
            show_section(tr("Because:"), turn.reasons)
            show_section(tr("Step by step:"), turn.explanation if steps else ())
        if turn.terminal != "CONTRADICTION_DETECTED":
            show_section(tr("Assuming:"), turn.assumptions)
        show_section(tr("What to do next:"), turn.next_steps)
        if turn.reading and turn.reading.model and turn.terminal != "REFUSED":
            say(f"\nRead by the language model {turn.reading.model}.", "faint")
        return
    if turn.notice:
        say(turn.notice, "warning")
    say(turn.question.text, "asking")
    if turn.question.help and turn.question.help not in (turn.notice or ""):
        say(turn.question.help, "faint")
    labels = turn.question.labels or ()
    listed = turn.behaviour == "rephrase" and all(label in turn.question.text for label in labels)
    if turn.question.type == "choice" and not listed:
        from askfirst.readers.replies.counted_choices import has_amounts

        # Among choices that are amounts, a bare number would not read as a position.
        marker = "#{}" if has_amounts(labels) else "{}."
        for place, label in enumerate(labels, 1):
            say(f"  {marker.format(place)} {label}")


def alternative_lines(investigation: Investigation) -> list[str]:
    """What would change the outcome, under a heading."""
    if all(goal.status != "determined" for goal in investigation.turn.goals):
        return [tr("Nothing is settled yet, so there is no outcome to change.")]
    found = [f"  - {each.text}" for each in investigation.alternatives()]
    return (
        [tr("What would change it:"), *found]
        if found
        else [tr("No change was found that alters it.")]
    )


def show_bands(turn: Turn) -> None:
    """Print the ranges that will do as a reply, unless the question itself offers any."""
    question = turn.question
    if (
        question
        and question.bands
        and not (question.confirms or question.bands[0] in question.text)
    ):
        say(tr("A range will do: {ranges}", ranges=" · ".join(question.bands)), "faint")


def status_of(turn: Turn) -> Status:
    """The exit status for a command that ends on this turn."""
    is_done = turn.terminal == "ANSWERED" or (turn.family == "unproven" and not turn.lacking)
    return Status.OK if is_done else Status.NOT_ANSWERED


def show_section(heading: str, lines: Sequence[str]) -> None:
    if lines:
        say(f"\n{heading}", "faint")
        say("\n".join(f"  - {line}" for line in lines))
