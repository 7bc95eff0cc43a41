"""What one reading of a text goes by: the text, the user's lessons, and the choices made so far."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from askfirst.problem import Choice, Lesson, Source, Variable, Wording
from askfirst.readers.english.plain.lexicon import noun_key, stem
from askfirst.readers.english.plain.refusal import Span


class Fork(Exception):
    """The text can be read in several ways. The reader starts again, once for each."""

    def __init__(self, variable: Variable, lesson: Lesson | None) -> None:
        super().__init__(variable.name)
        self.variable = variable
        self.lesson = lesson


@dataclass(frozen=True, slots=True)
class Setting:
    """The same for every stage of one reading."""

    text: str
    strict: bool = False
    lessons: tuple[Lesson, ...] = ()
    chosen: Mapping[str, str] = field(default_factory=dict)

    def quote(self, span: Span) -> str:
        """The user's words, on one line."""
        return " ".join(self.text[span.start : span.end].split())

    def source(self, span: Span) -> Source:
        """The user's words and where they stand."""
        return Source(self.text[span.start : span.end], span.start, span.end)

    def choose(
        self,
        form: str,
        span: Span,
        options: Mapping[str, str],
        *,
        lesson: Lesson | None = None,
        **terms: str,
    ) -> str:
        """Which of the options (value to label) this reading takes for the words in the span."""
        name = f"{form}_{span.start}"
        if name in self.chosen:
            return self.chosen[name]
        words = self.quote(span)
        variable = Variable(
            name,
            "choice",
            f'the meaning of "{words}"',
            choices=tuple(Choice(value, label) for value, label in options.items()),
            askable=True,
            family="ambiguous_reading" if lesson is None else "unknown_verb",
            wording=Wording(
                form,
                {"words": words, "clause": self._clause(span), **terms},
                (self.source(span).text,),
            ),
            source=self.source(span),
        )
        raise Fork(variable, lesson)

    def _clause(self, span: Span) -> str:
        """The sentence around a span."""
        start = max(self.text.rfind(stop, 0, span.start) for stop in ".?!") + 1
        end = re.search(r"[.?!](?![0-9])|$", self.text[span.end :])
        return self.quote(Span(start, span.end + (end.start() if end else 0)))

    def taught(self, kind: str, word: str) -> str | None:
        """What the user last said that a noun or a verb means, in any of its forms."""
        for lesson in reversed(self.lessons):
            if lesson.kind == kind and lesson.meaning and _root(lesson.word) == _root(word):
                return noun_key(lesson.meaning) if kind == "noun" else lesson.meaning
        return None


def _root(words: str) -> tuple[str, str]:
    """The stem of an unknown word is a guess, so a final "e" does not count."""
    first, _, particle = words.replace("_", " ").partition(" ")
    return noun_key(stem(first)).removesuffix("e"), particle
