"""Whether the words around a value only say the question back.

Every word must be accounted for: it is the question's own, means the same as one of those, or is on
a short list of words that add nothing. The reply must also be about the question's person and
time. So "I earn 20000" answers "How much do you earn?", while "I earned", "my wife earns" and "I
earn over" do not.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, TypeAlias

from askfirst.problem import Variable
from askfirst.readers.replies.words import (
    AUXILIARIES,
    FUTURE,
    GROUPS,
    NEGATIONS,
    PAST,
    PEOPLE,
    also_said,
    is_past,
    stem,
    stems,
    word_set,
    words_of,
)

Subject: TypeAlias = Literal["user", "other", "group", "thing"]
Tense: TypeAlias = Literal["present", "past", "perfect", "future", "any"]

VALUE = "\0"
"""Stands in a reply's words where its value was."""

_EMPTY = word_set(
    """, 's the a an it its that this there be am is are was were been do does did just only exactly
    precisely altogether answer of in on at for with as any really"""
)
_PRONOUNS = word_set(
    """i me my mine myself we us our ours you your yours he him his she her hers they them
    their"""
)
_ASKING = frozenset({"how", "what", "which", "when", "where", "who", "whose", "many", "much"})
_FUNCTION_WORDS = _EMPTY | _PRONOUNS | _ASKING | AUXILIARIES | {"to", "ever", "now", "yet", "still"}
_BINDING = NEGATIONS | word_set(
    """and or but if under over above below than least most more less fewer up between before after
    until since from by last next ago without except apart besides excluding including per each
    every about around"""
)
"""Words that change what follows them, and so echo the question only along with their next word."""
_LEAVES_OUT = re.compile(
    r"\b(?:apart from|other than|aside from|except|excluding|besides|without|not (?:count|includ)"
    r"ing|less|such as)\b.*"
)
_PERSONAL = stems(["earn", "wage", "salary", "income", "age", "old", "weigh", "born", "work"])
_BODILY = stems(["age", "old", "height", "tall", "weight", "weigh"])
_PEOPLE = stems(PEOPLE)
_SUBJECTS = ("i", "we", "he", "she", "they", "it")
_ADVERBS = ("only", "just", "now", "still", "never", "not", "really", "already", "do", "always")


@dataclass(frozen=True, slots=True)
class Topic:
    """What a question is about, as far as a reply needs to agree with it."""

    variable: Variable
    words: tuple[str, ...]
    """The question's, or else the label's."""
    allowed: frozenset[str]
    """The stems that a reply may use."""
    pairs: frozenset[tuple[str, str]]
    subject: Subject
    person: frozenset[str]
    """The stems that name the subject, if that is someone other than the user."""
    tense: Tense

    @staticmethod
    def of(question: str, variable: Variable) -> Topic:
        """The topic of a question, which may be empty, for this fact."""
        label = words_of(re.sub(r"^pay\b", "wage", variable.label, flags=re.IGNORECASE))
        words = words_of(question.replace(": ", " , ")) or label
        kept = _LEAVES_OUT.sub("", " ".join(words)).split()
        left_out = stems(words) - stems(kept)
        own = stems([*kept, *label]) - left_out
        allowed = also_said(own)
        if {"other", "extra", "additional"} & set(words) or left_out:
            allowed -= stems(["earn", "wage", "salary", "make"]) - own
        subject, person = _subject(question, words, variable)
        pairs = frozenset(pairwise([*map(stem, words), ""]))
        return Topic(variable, words, allowed, pairs, subject, person, _tense(words, question))

    @property
    def content(self) -> list[str]:
        """The stems of the words that say what is asked, less those that name its subject."""
        return [each for each in content_of(self.words) if each not in self.person]

    def has(self, *words: str) -> bool:
        """Whether the question has any of these words, in any form."""
        return not stems(self.words).isdisjoint(stems(words))

    def covers(self, said: Sequence[str], wanted: Sequence[str]) -> bool:
        """Whether a reply's words include each of these stems, or one that means the same."""
        own = stems(said)
        return all(also_said(frozenset([each])) & own for each in wanted)

    def strays(self, said: Sequence[str], also: frozenset[str] = frozenset()) -> list[str]:
        """The words of a reply that the question does not account for, nor the stems in `also`."""
        padded = ["", *said, ""]
        strays = [
            word
            for before, word, after in zip(padded, padded[1:], padded[2:], strict=False)
            if word != VALUE and stem(word) not in also and not self._fits(before, word, after)
        ]
        return strays or [
            *self._other_people(said),
            *self._other_times(said, also),
            *self._parts(said),
        ]

    def _fits(self, before: str, word: str, after: str) -> bool:
        if word in _BINDING:
            if word == "by" and self.variable.choices:
                return True
            if after == VALUE:
                return self.words[-1] == word or (self.words[0] == word != "about")
            return (stem(word), stem(after)) in self.pairs
        if word == "to":
            return not self.has("from") and (after != VALUE or before != "")
        if stem(word) == "come":
            return after == "to" or "come" in self.allowed
        if stem(word) == "have":
            return self._may_have(after)
        if word in ("now", "still"):
            return self.tense != "past"
        if word in ("yet", "already", "ever"):
            return self.tense == "perfect" or word in self.words
        if word == "total":
            return not self.has("each", "per")
        if word in FUTURE:
            return self.tense in ("future", "any") or word in self.allowed or after == "be"
        return word in _EMPTY or word in _PRONOUNS or stem(word) in self.allowed

    def _may_have(self, following: str) -> bool:
        """ "I have 500" does not say what is owed or earned, but "I have a diesel" names a car."""
        if is_past(following) or following in ("never", "ever", "already"):
            return True
        counted = self.has("many", "number") or self.variable.type != "number"
        return counted or self.has("have", "own", "save") or self.tense == "any"

    def _other_people(self, said: Sequence[str]) -> Iterator[str]:
        named = self.person & stems(said)
        for word, following in pairwise([*said, ""]):
            if word in ("you", "your", "yours"):
                yield word
            elif word in ("i", "we") and self.subject == "other":
                if not named or self.variable.type != "boolean" or said[0] == word:
                    yield word
            elif (
                (word == "i" and self.subject == "group" and self.variable.type != "boolean")
                or (word in ("we", "our") and self.subject == "user" and _PERSONAL & self.allowed)
                or (word in ("my", "mine", "our") and self.subject == "other" and not named)
                or (
                    word == "my" and self.subject == "group" and stem(following) not in self.allowed
                )
                or (word in ("he", "she", "his", "her", "him") and self.subject != "other")
                or (word in ("they", "their") and self.subject == "user" and not self.has("many"))
            ):
                yield word
        if self.subject == "group" and "my" in said and not GROUPS.intersection(said):
            yield "my"
        if self.subject == "user":
            # In "How much do you pay your carer?", the carer is not the one who pays.
            for word, following in pairwise(said):
                if stem(word) in _PEOPLE and following in ("'s", "is", "has", "does", "was"):
                    yield word
        if self.variable.type in ("integer", "number") and _is_said_of_oneself(said):
            about_user = self.subject == "user" and ("you" in self.words or _BODILY & self.allowed)
            if not (about_user or self.has("many") or self.tense == "any"):
                yield "am"

    def _other_times(self, said: Sequence[str], also: frozenset[str]) -> Iterator[str]:
        ahead = self.tense == "future" or self.variable.type == "date"
        verbs = [word for word in said if word not in _ADVERBS or word == "do"]
        for subject, verb in pairwise(["", *verbs]):
            personal = subject in _SUBJECTS
            past = verb in PAST or (personal and is_past(verb) and verb != "got")
            if past and self.tense in ("present", "future") and verb not in self.words:
                yield verb
            elif personal and subject != "it" and self.tense == "past" and not past:
                if (
                    verb.isalpha() and verb not in ("cost", "put", "quit", "got", "have", "has")
                ) or (verb in ("have", "has") and not any(map(is_past, said))):
                    yield verb
            elif verb in ("will", "shall") and not ahead and verb not in self.allowed | also:
                yield verb

    def _parts(self, said: Sequence[str]) -> Iterator[str]:
        """To a question about "tax and insurance", a reply about the tax alone is no answer."""
        if "and" not in self.words or self.variable.choices:
            return
        at, own = self.words.index("and"), stems(said)
        left, right = content_of(self.words[:at])[-1:], content_of(self.words[at + 1 :])[:2]
        if bool(own.intersection(left)) != bool(own.intersection(right)):
            yield from (word for word in said if stem(word) in (*left, *right))


def content_of(words: Sequence[str]) -> list[str]:
    """The stems of the words that are more than grammar."""
    return [stem(word) for word in words if word not in _FUNCTION_WORDS and word != VALUE]


def _is_said_of_oneself(said: Sequence[str]) -> bool:
    rest = [word for word in said if word not in _ADVERBS]
    return any(rest[at : at + 3] == ["i", "am", VALUE] for at in range(len(rest)))


def _subject(
    question: str, words: tuple[str, ...], variable: Variable
) -> tuple[Subject, frozenset[str]]:
    first = next((at for at, word in enumerate(words) if word in AUXILIARIES), -1)
    clause = words[first + 1 :]
    people = [word for word in words if word in PEOPLE]
    if "," in words[:3] and people:  # As in "Child 2: How old are they?"
        return "other", also_said(stems(people[:1]))
    about_user = clause[:1] == ("you",)
    if GROUPS.intersection(words) and not about_user:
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


def _tense(words: tuple[str, ...], question: str) -> Tense:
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
