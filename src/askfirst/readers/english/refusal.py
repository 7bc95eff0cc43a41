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


def unread(span: Span) -> Refusal:
    """The words make no sense to the reader where they stand."""
    return Refusal("I could not read {}.", span)


def unplaced(span: Span) -> Refusal:
    """The words were read, but not how they bear on the rest."""
    return Refusal("I could not tell how {} bears on the question.", span)


def unsupported(span: Span) -> Refusal:
    """The question was read, but not how the story answers it."""
    return Refusal("I could not tie {} to what the story says.", span, family="unsupported_goal")
