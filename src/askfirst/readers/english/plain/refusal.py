"""How any stage of the reader stops."""

from __future__ import annotations

from typing import NamedTuple

from askfirst.problem import Lesson


class Span(NamedTuple):
    """A stretch of the text, in code points."""

    start: int
    end: int


class Refusal(Exception):
    """The text cannot be read safely. In `reason`, `{}` stands for the words of the span."""

    def __init__(
        self,
        reason: str,
        span: Span | None = None,
        *,
        family: str = "unread_words",
        lesson: Lesson | None = None,
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.span = span
        self.family = family
        self.lesson = lesson


def unplaced(span: Span) -> Refusal:
    """The words were read, but not how they bear on the rest."""
    return Refusal(
        "I could not tell how {} bears on the question. Leave it out if it does not, or say it "
        "with the same names, nouns and verb as the question.",
        span,
    )


def unsupported(span: Span) -> Refusal:
    """The question was read, but not how the story answers it."""
    return Refusal(
        "I could not tie {} to what the story says. Ask with the story's own names, nouns and "
        'verbs, and say "at first", "now" or "in all" if you mean that.',
        span,
        family="unsupported_goal",
    )


def not_placed_if(doubt: object, span: Span) -> None:
    """Refuse the words of a statement, if there is this doubt about them."""
    if doubt:
        raise unplaced(span)


def not_tied_if(doubt: object, span: Span) -> None:
    """Refuse the words of a question, if there is this doubt about them."""
    if doubt:
        raise unsupported(span)
