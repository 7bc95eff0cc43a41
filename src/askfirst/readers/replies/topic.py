"""Whom and what a question is about, and when."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Literal, TypeAlias

from askfirst.forgetting import personal
from askfirst.problem import Variable
from askfirst.readers.replies.clauses import Clause, clause_of
from askfirst.readers.replies.words import (
    AUXILIARIES,
    DENIALS,
    FUTURE,
    GROUPS,
    PAST,
    PEOPLE,
    Words,
    also_said,
    content_of,
    is_past,
    stem,
    stem_set,
    stems,
    words_of,
)

Subject: TypeAlias = Literal["user", "other", "group", "thing"]
Tense: TypeAlias = Literal["present", "past", "perfect", "future", "any"]

SetPhrases: TypeAlias = Mapping[str, Callable[["Topic"], object]]
"""A pattern for some whole words of a reply, and the test of a question after which they hold."""

_FRAME = re.compile(r"(?:\w+ ){0,3}(?:confirm|agree|declare|true|correct) that (.+)")
_LEAVES_OUT = re.compile(
    r"\b(?:apart from|other than|aside from|except|excluding|besides|without|not (?:count|includ)"
    r"ing|less|such as)\b.*"
)
_RELATIVE = re.compile(
    r"(?<!true)(?<!confirm)(?<!correct)(?<!agree)(?<!declare) (?:who|that|which|such) "
)
_SETS_A_LIMIT = re.compile(
    r"\d|\b(?:two|three|four|five|six|more|least|over|under|last|past|since|within|this \w+r|both"
    r"|fulltime|parttime|hours?|days?|weeks?|months?|years?|today|recently|now)\b"
)
_OTHERS = re.compile(
    r"\b(?:other|else|with you|(?:apart from|besides|excluding|not \w+ing) you|you \w+ with\b)"
)


@dataclass(frozen=True, eq=False)
class Topic:
    """What a question is about, as far as a reply needs to agree with it."""

    variable: Variable
    words: Words
    """The question's, or else the label's."""
    label: Words
    clause: Words
    """The words less any "can you confirm that" before them, and any exception after."""
    exception: Words
    """Such as "apart from rent"."""
    allowed: frozenset[str]
    """The stems in which a reply may name what the question does."""
    subject: Subject
    person: frozenset[str]
    """The stems that name the subject, if that is someone other than the user."""
    tense: Tense

    @staticmethod
    @personal
    @lru_cache(maxsize=512)
    def of(question: str, variable: Variable) -> Topic:
        """The topic of a question, which may be empty, for this fact."""
        label = words_of(re.sub(r"^pay\b", "wage", variable.label, flags=re.IGNORECASE))
        words = words_of(question.replace(": ", " , ")) or label or ("it",)
        text = " ".join(words)
        kept = words if variable.type == "boolean" else tuple(_LEAVES_OUT.sub("", text).split())
        left_out = stems(words) - stems(kept)
        own = stems([*kept, *label]) - left_out
        allowed = also_said(own)
        if {"other", "extra", "additional"} & set(words) or left_out:
            allowed -= stem_set("earn wage salary make") - own
        # "Can you confirm that your dog is insured?" is about the dog.
        framed = _FRAME.match(text)
        inner = tuple(framed[1].split()) if framed else words
        subject, person = _subject(question, ("do", *inner) if framed else words, variable)
        clause, tense = ("do", *inner) if framed else kept, _tense(inner, question)
        exception = words[len(kept) :]
        return Topic(variable, words, label, clause, exception, allowed, subject, person, tense)

    @cached_property
    def text(self) -> str:
        """The words, as one text to search."""
        return " ".join(self.words)

    @cached_property
    def stems(self) -> frozenset[str]:
        """The stems of the words."""
        return stems(self.words)

    @cached_property
    def asking(self) -> Words:
        """The words before the helping verb: "how many days" in "How many days did you miss?"."""
        return tuple(takewhile(lambda word: word not in AUXILIARIES, self.words))

    @cached_property
    def roles(self) -> Clause:
        """The question taken apart, as one that asks for a value."""
        return clause_of(self.clause, yes_or_no=False)

    @cached_property
    def content(self) -> list[str]:
        """The stems of the words that say what is asked, less those that name its subject."""
        return [each for each in content_of(self.words) if each not in self.person]

    @property
    def denies(self) -> bool:
        """Whether it has a "not", a "no" or a "without" anywhere."""
        return not DENIALS.isdisjoint(self.words)

    @property
    def sets_a_limit(self) -> bool:
        """Whether it asks about so many, or such a time, that a detail could overturn a yes."""
        return bool(_SETS_A_LIMIT.search(self.text))

    @property
    def main_clause(self) -> list[str]:
        """The words before any "who", "that" or "which"."""
        return _RELATIVE.split(self.text)[0].split()

    @property
    def is_negative(self) -> bool:
        """Whether a bare "no" could agree with it, as with "Have you never been ill?"."""
        opens = self.words[0] in AUXILIARIES and "able" not in self.words[:4]
        return opens and not {"not", "never"}.isdisjoint(self.words[1:3])

    @cached_property
    def is_a_wish(self) -> bool:
        """Whether it asks what is wanted, which what someone has now does not tell."""
        is_offered = self.variable.type == "choice" and self.words[1:3] == ("should", "we")
        return is_offered or self.has("want", "like", "prefer", "choose", "need", "suit")

    @property
    def asks_leave(self) -> bool:
        """Whether it offers something or asks for consent, so that "ok" is a yes."""
        is_willing = self.asks("(?:are you|would you be) (?:happy|ok|okay|willing) (?:for|to) ")
        return is_willing or self.has("want", "like", "agree", "accept", "consent", "need")

    @property
    def leaves_out_the_user(self) -> bool:
        """Whether it counts only others, as "How many people live with you?" does."""
        return bool(_OTHERS.search(self.text))

    def has(self, *words: str) -> bool:
        """Whether the question has any of these words, in any form."""
        return not self.stems.isdisjoint(map(stem, words))

    def asks(self, start: str) -> bool:
        """Whether the question starts as this pattern does."""
        return bool(re.match(start, self.text))

    def takes(self, phrases: SetPhrases, said: Sequence[str]) -> bool:
        """Whether a reply's words are one of the set phrases that hold after this question."""
        text = " ".join(said)
        return any(suits(self) and re.fullmatch(form, text) for form, suits in phrases.items())

    def covers(self, said: Sequence[str], wanted: Sequence[str]) -> bool:
        """Whether a reply's words include each of these stems, or one that means the same."""
        own = stems(said)
        return all(also_said([each]) & own for each in wanted)


def asks(start: str) -> Callable[[Topic], bool]:
    """The test that a question starts as this pattern does."""
    return lambda topic: topic.asks(start)


def has(words: str) -> Callable[[Topic], bool]:
    """The test that a question has any of these words."""
    cues = stem_set(words)
    return lambda topic: not cues.isdisjoint(topic.stems)


def _subject(question: str, words: Words, variable: Variable) -> tuple[Subject, frozenset[str]]:
    first = next((at for at, word in enumerate(words) if word in AUXILIARIES), -1)
    clause = words[first + 1 :]
    people = [word for word in words if word in PEOPLE]
    if "," in words[:3] and people:  # As in "Child 2: How old are they?"
        return "other", also_said(stems(people[:1]))
    about_user = clause[:1] == ("you",)
    if GROUPS.intersection(words[:-1] if words[-1:] == ("anyone",) else words) and not about_user:
        return "group", frozenset()
    if {"household", "combined", "joint", "couple"} & set(words) and variable.type == "number":
        return "group", frozenset()
    if clause[:1] in (("you",), ("i",)):
        return ("group" if clause[1:2] in (("and",), ("or",)) else "user"), frozenset()
    if variable.type == "boolean" and not question:
        people = [word for word in people if word != words[-1]]
    names = re.findall(r"\b(?:is|does|did|has|was|will|of) ([A-Z][a-z]+)", question)
    person = stems([*people[:1], *map(str.lower, names[:1])])
    if person or variable.named_by or clause[:1] in (("he",), ("she",)):
        return "other", also_said(person)
    return ("user" if {"you", "your"} & set(words) else "thing"), frozenset()


def _tense(words: Words, question: str) -> Tense:
    at = next((at for at, word in enumerate(words) if word in AUXILIARIES), None)
    if {"born", "birth", "birthday", "dob"} & set(words):
        return "past" if at is not None and words[at] in PAST else "any"
    if at is None or not question:
        return "past" if any(map(is_past, words)) or "last" in words else "present"
    if words[at] in ("have", "has") and any(map(is_past, words[at + 1 :])):
        return "perfect"
    if words[at] in FUTURE or "going" in words:
        return "future"
    return "past" if words[at] in PAST else "present"
