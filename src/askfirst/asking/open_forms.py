"""The renderer's wording for an unknown of an open case."""

from __future__ import annotations

from askfirst.asking.limitation import MissingSlot
from askfirst.language import tr, tr_n
from askfirst.problem.phrases import capitalised, unasked


def open_question(slot: MissingSlot) -> str:
    """A label that is a question is asked as it is; any other is quoted."""
    label = " ".join(slot.variable.label.split())
    if slot.effect == "opening":
        return tr("What do you know so far about “{topic}”?", topic=unasked(label).rstrip(". "))
    if label.endswith("?"):
        return capitalised(label)
    return tr("What can you tell me about “{label}”?", label=label.rstrip(". "))


def open_hint() -> str:
    """What would do as a reply."""
    return tr("A few words will do, or say that you do not know.")


def open_reason(slot: MissingSlot) -> str:
    """Why this unknown is the one asked about."""
    if slot.effect == "opening":
        return tr("Nothing has been noted yet, so anything you have seen will help.")
    first, *others = (
        unasked(" ".join(text.split())).rstrip(". ") for text in slot.hanging or [slot.goal]
    )
    if not slot.hanging:
        return tr("This is still open, and it bears on “{topic}”.", topic=first)
    if not others:
        return tr("“{label}” depends on this.", label=first)
    return tr_n(
        "“{label}” and {n} other thing depend on this.",
        "“{label}” and {n} other things depend on this.",
        len(others),
        label=first,
    )
