"""What is known about a word's surroundings when its part of speech is chosen."""

from __future__ import annotations

from typing import Literal

from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.words.lexicon import DATES, PERIODS, SEQUENCE, Word
from askfirst.readers.english.words.verbs import BE, FAMILIAR, HAVE

OBJECT_OPENERS = ("number", "determiner", "possessive", "pronoun", "object", "quantifier")
"""The classes of word that open a noun phrase."""
BASE = frozenset({"base"})

_FINITE = frozenset({"past", "s", "base"})
_RARELY_OBJECTS = frozenset({"than", "left", "not", "there", "each", "that", "this", "all"})
_END = Token("", 0, 0, Word(closed="end"))


class Context:
    """A place in a pass over a sentence from left to right."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = [*tokens, _END, _END, _END]
        self.tags: list[str] = []
        self.at = 0
        self.token, self.following = self.tokens[:2]
        self.previous = _END
        """The last word that was not an adverb."""
        self.before = "^"
        """The tag of `previous`, or "^" at the start."""
        self.awaited: Literal["finite", "base", "maybe"] | None = "finite"
        """The form of verb that the clause lacks. After "and" it is "maybe"."""
        self.counts_subject = False
        """Whether the sentence's first verb came after a number."""
        self.verb = ""
        """The latest verb."""

    def advance(self, letter: str) -> None:
        """Give the word its tag, and move to the next."""
        self.tags.append(letter)
        if letter == "x":
            self._note_auxiliary()
        elif letter in "vg":
            self._note_verb(letter)
        elif letter in "uwl" or (letter == "o" and self._pronoun_is_subject()):
            self.awaited = "finite"
        elif letter in ",ch" and self.awaited is None:
            self.awaited = "maybe"
        if letter not in "r!":
            self.before, self.previous = letter, self.token
        self.at += 1
        self.token, self.following = self.following, self.tokens[self.at + 1]

    def _note_auxiliary(self) -> None:
        """After "how many did", the subject comes next and then a plain verb."""
        text = self.token.text
        inverts = self.in_question and self.awaited is not None and self.before not in "oxt"
        modal = text not in BE and text not in HAVE and self.awaited != "base"
        self.awaited = "base" if inverts and modal else None
        if text in BE:
            self.verb = "be"
        elif text in HAVE:
            self.verb = "have"

    def _note_verb(self, letter: str) -> None:
        """An "-ing" verb does not stand in for the finite verb that a clause lacks."""
        text = self.token.text
        self.counts_subject |= not self.verb and "#" in self.tags
        self.verb = "leave" if text == "left" else self.token.word.verb or text
        if letter == "v" or self.awaited != "finite":
            self.awaited = None

    def _pronoun_is_subject(self) -> bool:
        """Whether a pronoun opens a new clause. "It" may be an object."""
        return self.awaited != "base" and self.token.text != "it"

    @property
    def in_question(self) -> bool:
        """Whether "how" or "what" has come."""
        return "w" in self.tags

    @property
    def next_but_one(self) -> Token:
        """The word after the following one."""
        return self.tokens[self.at + 2]

    def nominal_follows(self) -> bool:
        """Whether a common noun or an adjective comes next, and not a time."""
        token, word = self.following, self.following.word
        if word.closed is not None or token.name or token.text == "total":
            return False
        if token.text in DATES or (token.text in SEQUENCE and self.next_but_one.text in PERIODS):
            return False
        return word.noun is not None or (word.adjective and not word.adverb)

    def object_follows(self) -> bool:
        """Whether a word that opens a noun phrase comes next."""
        following = self.following
        if following.text in _RARELY_OBJECTS:
            return False
        return following.word.closed in OBJECT_OPENERS or following.text == "twice"

    def verb_follows(self, forms: frozenset[str] = _FINITE) -> bool:
        """Whether the next word is more likely than this one to be the clause's verb."""
        word = self.following.word
        if word.closed is not None or self.following.name:
            return word.closed == "auxiliary"
        if word.forms.isdisjoint(forms):
            return False
        if is_hardly_noun(word):
            return True
        takes_object = self.next_but_one.word.closed in OBJECT_OPENERS
        return word.verb in FAMILIAR and (word.mostly_verb or takes_object)


def is_hardly_noun(word: Word) -> bool:
    """Whether a word is never a noun, like "eat", or is plainly a past form, like "won"."""
    return word.noun is None or word.forms == {"past"}
