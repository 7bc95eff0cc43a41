"""All that bears on what a reply means: the fact, the question, the day and the rules."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from askfirst.language import current
from askfirst.problem import Choice, Problem, Variable
from askfirst.problem.model import Conversion
from askfirst.readers.literals import DecimalMark, tidy
from askfirst.readers.replies.spellings import Comparisons, comparisons

if TYPE_CHECKING:
    from askfirst.readers.replies.topic import Topic

_SENTENCE_END = re.compile(r"(?<!\bmr)(?<!\bms)(?<!\bdr)(?<!\bmrs)[.!] ", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Prompt:
    """One fact, as it was put to whoever gives its value."""

    variable: Variable
    shown: str | None = None
    """The question that the user saw; None for a fact that was given without being asked."""
    today: date | None = None
    problem: Problem | None = None
    decimal: DecimalMark | None = None
    """The decimal mark of the file that the value is from, if that is known."""
    day_first: bool | None = None

    @property
    def asked(self) -> bool:
        """Whether a person is replying to a question, and has seen its choices."""
        return self.shown is not None

    @property
    def as_written(self) -> bool:
        """Whether text is the value even if it reads "n/a", as it is in a cell for a name."""
        variable, origin = self.variable, self.origin
        is_text = variable.type == "text" or (variable.type == "any" and origin != "rulebook")
        return not self.asked and (is_text or (origin == "dmn" and variable.open))

    @property
    def origin(self) -> str:
        """What the fact was read from."""
        return self.problem.origin if self.problem else "rulebook"

    @property
    def language(self) -> str:
        """The language that the value is given in."""
        return self.problem.languages[0] if self.problem else current()

    @property
    def conversions(self) -> Sequence[Conversion]:
        """How the rules turn one period into another."""
        return self.problem.conversions if self.problem else ()

    @cached_property
    def compared(self) -> Comparisons:
        """What the rules compare the fact's text with."""
        return comparisons(self.problem, self.variable.name) if self.problem else Comparisons()

    @cached_property
    def as_a_choice(self) -> Prompt:
        """A text fact as an open choice, never shown, among the texts that it is compared with."""
        choices = tuple(Choice(word, word) for word in self.compared.words)
        listed = replace(self.variable, choices=choices, open=True, ask=self.question)
        return replace(self, variable=listed, shown=None)

    @cached_property
    def question(self) -> str:
        """The question alone, without the reason, unit or examples that came with it."""
        asking, mark, _ = (self.shown or self.variable.ask or "").partition("?")
        return (_SENTENCE_END.split(asking)[-1] if mark else asking) + mark

    @cached_property
    def context(self) -> str:
        """The label and the question, as tidy text to search."""
        return tidy(f"{self.variable.label.replace('_', ' ')} {self.question}")

    @cached_property
    def topic(self) -> Topic:
        """Whom and what the question is about, and when."""
        from askfirst.readers.replies.topic import Topic

        return Topic.of(self.question, self.variable)
