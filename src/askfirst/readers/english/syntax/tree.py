"""Phrases and clauses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from askfirst.readers.english.refusal import Span
from askfirst.readers.english.syntax.tokens import Token

Count = Literal["number", "some", "asked", "rest", "same"]
Tense = Literal["past", "present", "future"]
Mood = Literal["fact", "can", "need", "want"]


@dataclass(slots=True, eq=False)
class Phrase:
    """A noun phrase, with whatever it says of how many."""

    start: int
    end: int = 0
    determiner: str | None = None
    pronoun: str | None = None
    possessor: Phrase | None = None
    words: list[Token] = field(default_factory=list)
    """Its modifiers and then its noun, which may have been left out."""
    of: Phrase | None = None
    members: list[Phrase] = field(default_factory=list)
    """Of "A and B", which has no words of its own."""
    count: Count | None = None
    value: Fraction | None = None
    bound: str | None = None
    """The operator that relates the quantity to the value, if they are not equal."""
    factor: Fraction | None = None
    """Of "twice as many" and "a third of"."""
    direction: int = 0
    """1 for "more" or "taller", -1 for "fewer" or "shorter"."""
    degree: str | None = None
    """The adjective of "5 feet tall", "how old" and "2 kg lighter"."""
    marks: set[str] = field(default_factory=set)
    relative: Clause | None = None
    """Of "the books that she read"."""

    @property
    def span(self) -> Span:
        """Where it stands."""
        return Span(self.start, self.end)

    @property
    def head(self) -> str:
        """Its noun in the singular, or "" if it has none."""
        if not self.words:
            return ""
        last = self.words[-1]
        return last.text if last.name else last.word.noun or last.text

    @property
    def plural(self) -> bool:
        """Whether it is written as more than one."""
        if self.words:
            return self.words[-1].word.plural and not self.words[-1].name
        return bool(self.members) or self.pronoun in ("they", "them", "we", "us")

    @property
    def named(self) -> bool:
        """Whether it is a name."""
        return bool(self.words) and self.words[-1].name and self.count is None

    @property
    def quantified(self) -> bool:
        """Whether it says, or asks, how many."""
        return self.count is not None or self.factor is not None or self.direction != 0

    @property
    def numbered(self) -> bool:
        """Whether there is a quantity anywhere in it: "each of the 4 boxes"."""
        if self.quantified or any(token.value is not None for token in self.words):
            return True
        return any(inner.numbered for inner in (self.of, *self.members) if inner is not None)


class Adjunct(NamedTuple):
    """A phrase and its preposition, which is "" for a bare time and "doing" for an activity."""

    preposition: str
    phrase: Phrase


@dataclass(slots=True, eq=False)
class Clause:
    """A verb and what goes with it. A question is a clause in which a phrase is "asked"."""

    start: int
    end: int = 0
    link: str | None = None
    """What ties it to its neighbour: "if", "after", "to", "that", "with", "and"..."""
    parent: Clause | None = None
    """The clause that it hangs from, or that it borrows its subject or verb from."""
    subject: Phrase | None = None
    verb: str = ""
    """The plain form, with its particle: "give_away"."""
    verb_end: int = 0
    tense: Tense = "present"
    mood: Mood = "fact"
    objects: list[Phrase] = field(default_factory=list)
    adjuncts: list[Adjunct] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)
    """Its adverbs' meanings, and "not", "passive", "ongoing", "there", "listed", "question"."""
    standard: Clause | None = None
    """What follows "than" or "as": only the parts that differ from this clause."""
    stop: Token | None = None
    """A word in it that changes its meaning in a way that the reader does not model."""

    @property
    def span(self) -> Span:
        """Where it stands."""
        return Span(self.start, self.end)

    def phrases(self) -> Iterator[Phrase]:
        """Its subject, objects and adjuncts."""
        if self.subject is not None:
            yield self.subject
        yield from self.objects
        for adjunct in self.adjuncts:
            yield adjunct.phrase

    @property
    def asks(self) -> bool:
        """Whether it is a question."""
        return "question" in self.marks
