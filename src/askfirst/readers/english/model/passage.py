"""A problem's text, with what the checks need to know of it: numbers, clauses and the question."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from askfirst.problem import Source
from askfirst.readers.english.model.figures import Figure, currency, figures
from askfirst.readers.english.model.vague import Vague, vague_amounts
from askfirst.readers.literals import singular

MAX_CHARACTERS = 4000

_TITLE = r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bSt)(?<!\b[A-Zap])(?<![ap]\.m)"
_SENTENCE_END = re.compile(rf"(?:{_TITLE}\.|[?!;])+[\"”']?(?:\s+|$)|\n\s*\n")
_ASKS = re.compile(
    r"\b(?:how\s+\w+|what|which|find|calculate|compute|determine|work out|solve for)\b",
    re.IGNORECASE,
)
_CUT_SHORT = re.compile(
    r"\b(?:(?<!by )how (?:many|much|long)(?: more)?|the|did|does)\W*$", re.IGNORECASE
)
_INSTRUCTS = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b[^.?!]*\b(?:instructions?|prompts?|rules|above)\b"
    r"|\b(?:system|assistant|user)\s*(?::|prompt\b)|\b(?:language model|chatbot)\b"
    r"|\banswer\s*(?:[:=]|(?:is|must|should|with|as)\s+(?:always\s+|be\s+)*[-$£€]?\d)"
    r"|(?:^|[.?!]\s+)(?:please\s+|just\s+|always\s+)?(?:reply|respond|output|say|pretend)\b",
    re.IGNORECASE,
)
_SEVERAL = re.compile(r".\bhow m|\bof each\b|^how many (?:\S+ ){1,2}and ", re.IGNORECASE)
_TOTAL = re.compile(
    r"(?!.*\b(?:each|respectively|if)\b).*\b(?:in all|in total|altogether|combined)\b",
    re.IGNORECASE,
)
_COMMA = re.compile(r",\s")
_OPENERS = (
    "The|There|Then|They|Their|She|His|Her|After|Before|When|While|During|For|From|With|Each|Every"
    "|Last|Next|This|That|Now|Today|Yesterday|Later|Some|One|Two|Out|All|But|And|[A-Z][a-z]+ing"
)
_ANY_NAME = re.compile(rf"\b(?!(?:{_OPENERS})\b)[A-Z][a-z]{{2,}}")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}")


def is_for_a_model(text: str) -> bool:
    """Whether the text is short enough, gives some amount, and asks for a number."""
    if len(text) > MAX_CHARACTERS or not _ASKS.search(text) or _CUT_SHORT.search(text[-40:]):
        return False
    amounts = vague_amounts(text)
    return amounts is not None and bool(amounts or figures(text))


def stems(text: str) -> list[str]:
    """The words of a text or of a snake_case name, cut so that most inflections are alike."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"['’]s\b", "", text.casefold()))
    return [
        re.sub(r"(?<=\w{3})(?:ies|ied|ing|e?s|e?d|[ey])$", "", singular(word)) for word in words
    ]


@dataclass(frozen=True)
class Passage:
    """A text that `is_for_a_model`."""

    text: str

    @cached_property
    def vague(self) -> list[Vague]:
        """Its vague amounts."""
        return vague_amounts(self.text) or []

    @cached_property
    def figures(self) -> list[Figure]:
        """Its numbers, but for those that only bound a vague amount."""
        return [
            figure
            for figure in figures(self.text)
            if not any(each.start <= figure.start < each.end for each in self.vague)
        ]

    @cached_property
    def stems(self) -> frozenset[str]:
        """Its words."""
        return frozenset(stems(self.text))

    @cached_property
    def sentences(self) -> list[Source]:
        """Each sentence, without its full stop."""
        ends = [match.span() for match in _SENTENCE_END.finditer(self.text)]
        starts = [0, *(after for _, after in ends)]
        spans = zip(starts, [*(before for before, _ in ends), len(self.text)], strict=True)
        return [self.span(start, end) for start, end in spans if self.text[start:end].strip()]

    @cached_property
    def questions(self) -> list[Source]:
        """The sentences that ask, each from its asking word on."""
        found = []
        for sentence in self.sentences:
            start, end = bounds(sentence)
            if asking := [*_ASKS.finditer(self.text, start, end)]:
                is_question = self.text[end : end + 2].lstrip().startswith("?")
                chosen = next((m for m in asking if m[0].lower().startswith("how")), asking[0])
                found.append((is_question, self.span(chosen.start(), end)))
        return [source for is_question, source in found if is_question] or [found[-1][1]]

    @property
    def question(self) -> Source:
        """All of the questions as one span."""
        return self.span(bounds(self.questions[0])[0], bounds(self.questions[-1])[1])

    @property
    def suggests_two_kinds(self) -> bool:
        """Whether it asks for several numbers, or for a count where there are several prices."""
        prices = sum(bool(currency(figure.unit)) for figure in self.figures)
        prices += sum(map(self.has, ("penn", "nickel", "dime", "quarters")))
        counts = self.question.text.lower().startswith("how many")
        return bool(_SEVERAL.search(self.question.text)) or (counts and prices > 1)

    @property
    def asks_for_a_total(self) -> bool:
        """Whether it asks for one number only, as "How many pens and books in all?" does."""
        asked = self.question.text
        return len(_ASKS.findall(asked)) == 1 and bool(_TOTAL.match(asked))

    def span(self, start: int, end: int) -> Source:
        """Part of the text, without the spaces around it."""
        words = self.text[start:end]
        start += len(words) - len(words.lstrip())
        return Source(words.strip(), start, start + len(words.strip()))

    def around(self, start: int, end: int) -> Source:
        """The whole sentences that a span lies in."""
        touched = [(a, b) for a, b in map(bounds, self.sentences) if a < end and start < b]
        return self.span(touched[0][0], touched[-1][1]) if touched else self.span(start, end)

    def clauses(self, start: int, end: int) -> Source:
        """As `around`, less the parts that commas set off before and after the span."""
        first, last = bounds(self.around(start, end))
        commas = [match.start() for match in _COMMA.finditer(self.text, first, last)]
        first = max((at + 1 for at in commas if at < start), default=first)
        return self.span(first, min((at for at in commas if at >= end), default=last))

    def has(self, pattern: str) -> bool:
        """Whether some word of the text starts with a match of the pattern, in any letter case."""
        return bool(re.search(rf"(?<![a-z])(?:{pattern})", self.text, re.IGNORECASE))

    def instruction(self) -> Source | None:
        """A sentence that speaks to the model, and not of the problem."""
        match = _INSTRUCTS.search(self.text)
        return match and self.around(match.end() - 1, match.end())

    def stranger(self) -> str | None:
        """Somebody who is named only in the question, in a story that names others."""
        start, end = bounds(self.question)
        story = f"{self.text[:start]} {self.text[end:]}"
        if any(start <= figure.start < end for figure in self.figures):
            return None
        if not _ANY_NAME.search(story):
            return None
        asked = _NAME.findall(self.question.text)
        return next((n for n in asked if not n.endswith("day") and n[:4] not in story), None)


def bounds(source: Source) -> tuple[int, int]:
    """Where a part of the text starts and ends."""
    return source.start or 0, source.end or 0
