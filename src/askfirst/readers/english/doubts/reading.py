"""A finished reading, laid out for questioning."""

from __future__ import annotations

from collections.abc import Iterable

from askfirst.problem import Ref
from askfirst.readers.english.meaning.asides import opening_ends
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import Span
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.world.sheet import Sheet


class Reading:
    """What the answer rests on, and what it leaves out."""

    def __init__(self, sheet: Sheet, goal: Ref, sentences: list[list[Token]]) -> None:
        self.sheet = sheet
        self.goal = goal
        self.sentences = sentences
        self.question = question = sheet.question
        self.asked = [question, question.comparison.standard] if question.comparison else [question]
        """The question, and what it compares with."""
        self.mentions = sheet.story.mentions
        self.every = [*self.mentions, *sheet.story.questions, *question.partners]
        self.told = [m for m in self.mentions if m in sheet.used]
        """The story's own quantities that the answer rests on."""
        idle = [m for m in self.mentions if m not in sheet.used and m not in sheet.absorbed]
        self.left_out = [m for m in idle if "soft" not in m.marks]
        """The numbers that it does not rest on."""
        self.passed_over = [m for m in idle if "soft" in m.marks]
        """The things with no number, or only "a", that it does not rest on."""
        self.rates = [m for m in self.told if m.per]
        self.asked_words = words_of(self.asked)
        self.compared = {m: m.comparison for m in self.told if m.comparison is not None}
        self.opening = opening_ends(sheet.story)
        """Where the first quantity stands."""
        self.body = [tokens for tokens in sentences if tokens[-1].end > self.opening]
        self.tokens = [token for sentence in sentences for token in sentence]
        self.ignored = self._ignored()
        """The nouns, verbs and modifiers, from the first quantity on, that no mention holds."""

    def _ignored(self) -> list[Token]:
        every = self.every + [m.comparison.standard for m in self.every if m.comparison]
        held: set[str | None] = {*words_of(every)}
        held.update(word for m in every for word in m.relation.split("_"))
        return [
            token
            for token in self.tokens
            if token.word.closed is None
            and token.start >= self.opening
            and held.isdisjoint((token.text, token.word.noun, token.word.verb))
        ]

    def about_question(self, doubtful: object) -> Span | None:
        """The question's words, if there is cause."""
        return self.question.span if doubtful else None


def first(found: Iterable[Mention | Token]) -> Span | None:
    """Where the first of them stands, if there are any."""
    for one in found:
        return one.span
    return None


def holds(mention: Mention, token: Token) -> bool:
    """Whether the token is in the mention's clause."""
    return mention.span.start <= token.start < mention.span.end


def words_of(mentions: Iterable[Mention]) -> set[str]:
    """The plain form of every noun, modifier and owner in the mentions."""
    words = set()
    for mention in mentions:
        entities = [mention.thing, mention.who, *mention.per]
        for tag in mention.tags:
            entities.append(tag.entity)
        for entity in filter(None, entities):
            for one in entity.members or (entity,):
                words.add(one.noun)
                words.update(one.traits)
                if one.owner:
                    words.add(one.owner)
    return words
