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
from itertools import pairwise, takewhile
from typing import Literal, TypeAlias

from askfirst.problem import Variable
from askfirst.readers.literals import singular, units_named
from askfirst.readers.literals.periods import PERIODS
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
    precisely answer of in on at for with as any really actually unfortunately
    sadly thankfully"""
)
_PRONOUNS = word_set(
    """i me my mine myself we us our ours you your yours he him his she her hers they them
    their"""
)
_DETERMINERS = word_set("the a an my your our his her their its")
_ASKING = frozenset({"how", "what", "which", "when", "where", "who", "whose", "many", "much"})
_FUNCTION_WORDS = (
    _EMPTY | _PRONOUNS | _ASKING | AUXILIARIES | word_set("to ever now yet still already")
)
_BINDING = NEGATIONS | word_set(
    """and or but if under over above below than least most more less fewer up between before after
    until since from by last next ago without except apart besides excluding including per each
    every about around"""
)
"""Words that change what follows them, and so echo the question only along with their next word."""
_GOVERNING = word_set(
    "outside inside off beyond near before after until against under over above below behind"
)
_TURNING = stems(
    word_set(
        """miss fail stop quit lose lack avoid refuse skip cancel forget difficulty trouble remain
        outstanding overdue arrears unpaid free off up down increase decrease rise change"""
    )
)
"""Words on which the whole sense of a question turns, so that an echo may not leave them out."""
_LIGHT_VERBS = stems(word_set("spend get go want like take not without"))
_EDGES = {
    "from": ("start", "begin", "from", "since"),
    "since": ("start", "begin", "since", "move"),
    "until": ("end", "finish", "expire", "until"),
}
"""Words before a date, and those of a question about that very end of a span."""
_FRAME = re.compile(r"(?:\w+ ){0,3}(?:confirm|agree|declare|true|correct) that (.+)")
_LEAVES_OUT = re.compile(
    r"\b(?:apart from|other than|aside from|except|excluding|besides|without|not (?:count|includ)"
    r"ing|less|such as)\b.*"
)
_PERSONAL = stems(["earn", "wage", "salary", "income", "age", "old", "weigh", "born", "work"])
_BODILY = stems(["age", "old", "height", "tall", "weight", "weigh"])
_SIZES = _BODILY | stems(["price", "cost", "value", "worth", "length", "size", "amount", "total"])
_SIZES |= stems(["pay", "spend", "earn", "away", "far", "long"])
_SHARED = GROUPS | {"home", "house", "flat"}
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
        left_out = set() if variable.type == "boolean" else stems(words) - stems(kept)
        kept = list(words) if variable.type == "boolean" else kept
        own = stems([*kept, *label]) - left_out
        allowed = also_said(own)
        if {"other", "extra", "additional"} & set(words) or left_out:
            allowed -= stems(["earn", "wage", "salary", "make"]) - own
        # "Can you confirm that your dog is insured?" is about the dog.
        framed = _FRAME.match(" ".join(words))
        inner = tuple(framed[1].split()) if framed else words
        subject, person = _subject(question, ("do", *inner) if framed else words, variable)
        pairs = frozenset(pairwise([*(stem(w) for w in words if w not in _DETERMINERS), ""]))
        return Topic(variable, words, allowed, pairs, subject, person, _tense(inner, question))

    @property
    def content(self) -> list[str]:
        """The stems of the words that say what is asked, less those that name its subject."""
        return [each for each in content_of(self.words) if each not in self.person]

    @property
    def _names_several(self) -> bool:
        return any(map(is_plural, self.words)) and not _PERSONAL & self.allowed

    @property
    def is_negative(self) -> bool:
        """Whether a bare "no" could agree with it, as with "Have you never been ill?"."""
        opens = bool(self.words) and self.words[0] in AUXILIARIES and "able" not in self.words[:4]
        return opens and not {"not", "never"}.isdisjoint(self.words[1:3])

    def has(self, *words: str) -> bool:
        """Whether the question has any of these words, in any form."""
        return not stems(self.words).isdisjoint(stems(words))

    def covers(self, said: Sequence[str], wanted: Sequence[str]) -> bool:
        """Whether a reply's words include each of these stems, or one that means the same."""
        own = stems(said)
        return all(also_said(frozenset([each])) & own for each in wanted)

    def strays(self, said: Sequence[str], also: frozenset[str] = frozenset()) -> list[str]:
        """The words of a reply that the question does not account for, nor the stems in `also`."""
        padded = ["", *(word for word in said if word not in _DETERMINERS), ""]
        strays = [
            word
            for before, word, after in zip(padded, padded[1:], padded[2:], strict=False)
            if word != VALUE and stem(word) not in also and not self._fits(before, word, after)
        ]
        return strays or [
            *self._other_people(said),
            *self._other_times(said, also),
            *self._parts(said),
            *self._torn_out(said),
            *self._beside_the_point(said, also),
        ]

    def _fits(self, before: str, word: str, after: str) -> bool:
        if word in _ASKING and not before:
            return False
        if word in _BINDING:
            if (word == "by" and self.variable.choices) or (word == "and" and word in self.words):
                return True
            if after == VALUE and word in _EDGES and self.variable.type == "date":
                return self.has(*_EDGES[word])
            if after == VALUE:
                return word in self.words[-1:] or (word in self.words[:1] and word != "about")
            if after in ("it", "here") and word == "from":
                return word in self.words or self.has("far", "away")
            return (stem(word), "you" if after in ("me", "myself") else stem(after)) in self.pairs
        if before in _BINDING and (stem(before), stem(word)) in self.pairs:
            return True
        if word == "to":
            if after == VALUE and before and not self.has("from"):
                return stem(before) == "come" or self.has("to", "where")
            return (word, stem(after)) in self.pairs or after in ("", "it", "me", "us")
        if after == VALUE and word in ("for", "at", "with", "in") and word not in self.words:
            return self._may_lead(before, word)
        if stem(word) == "come":
            return after == "to" or "come" in self.allowed
        if stem(word) == "have" or (word == "got" and before in ("", "i", "we", ",")):
            if stem(word) in self.allowed:
                return True
            return self._may_have(after)
        if word in ("now", "still") or (word == "today" and self.variable.type != "date"):
            return self.tense != "past" and (word != "still" or self.tense != "perfect")
        if word in ("yet", "already", "ever"):
            return self.tense == "perfect" or word in self.words
        if word == "one" and before.endswith("est"):
            return True
        if word in ("total", "altogether"):
            return word in self.words or not self.has("each", "per") or self.has(*PERIODS)
        if word in FUTURE:
            dated = self.variable.type == "date" and self.tense == "present"
            return dated or self.tense in ("future", "any") or word in self.allowed or after == "be"
        return word in _EMPTY or word in _PRONOUNS or stem(word) in self.allowed

    def _may_lead(self, before: str, word: str) -> bool:
        """Whether a preposition that the question lacks may stand before the value."""
        if self.variable.type == "date":
            return word == "in"  # It was booked "for" one day, and on another.
        if self.variable.choices:
            return word != "for" or stem(before) in ("go", "opt")
        if word == "in":
            return stem(before) in ("put", "pay")
        return word == "for" or (word == "at" and (self.has("when") or not _BODILY & self.allowed))

    def _may_have(self, following: str) -> bool:
        """ "I have 500" does not say what is owed or earned, but "I have a diesel" names a car."""
        if is_past(following) or following in ("never", "ever", "already"):
            return True
        counted = self.has("many", "number") or self.variable.type not in ("integer", "number")
        return (
            counted
            or self.has("have", "own", "save", "temperature", "score")
            or self.tense == "any"
        )

    def _is_stranger(self, word: str, said: Sequence[str]) -> bool:
        """Whether a word is a pronoun for someone other than the question's subject."""
        subject, yes_or_no = self.subject, self.variable.type == "boolean"
        if word in ("him", "her") and subject == "user" and said[0] != word:
            return _PEOPLE.isdisjoint(self.allowed)
        if word in ("he", "she", "his", "her", "him"):
            acts = word in ("he", "she") and not stems(said).isdisjoint(self._done_by_another())
            return subject != "other" and not acts
        if word in ("they", "their"):
            return subject == "user" and not (
                self._names_several or self._done_by_another() or ("you", "be") in self.pairs
            )
        if word not in ("i", "we", "my", "mine", "our"):
            return word in ("you", "your", "yours")
        if subject == "other":
            named = bool(self.person & stems(said))
            return not named or (word in ("i", "we") and (not yes_or_no or said[0] == word))
        if subject == "group":
            return word == "i" and not yes_or_no
        return word in ("we", "our") and subject == "user" and bool(_PERSONAL & self.allowed)

    def _other_people(self, said: Sequence[str]) -> Iterator[str]:
        yield from (word for word in said if self._is_stranger(word, said))
        if self.subject == "group" and "my" in said and not _SHARED.intersection(said):
            yield "my"
        if self.subject == "user":
            # In "How much do you pay your carer?", the carer is not the one who pays.
            for word, following in pairwise(said):
                if stem(word) in _PEOPLE and following in ("'s", "is", "has", "does", "was"):
                    yield word
        verbs = [word for word in said if word not in _ADVERBS]
        for subject, verb, following in zip(["", *verbs], verbs, [*verbs[1:], ""], strict=False):
            # What the question has the user do, nobody and nothing else may do in the reply.
            users = ("you", stem(verb)) in self.pairs and bool(content_of([verb]))
            if users and (subject == "it" or content_of([subject] if subject else [])):
                yield subject
            # Nor may the user do what the question has another do: "Does your plan pay?"
            if subject in ("i", "we") and stem(verb) in self._done_by_another():
                yield subject
            if stem(verb) == "be" and not self._may_be(subject, following):
                yield verb

    def _done_by_another(self) -> frozenset[str]:
        at = next((at for at, word in enumerate(self.words) if word in AUXILIARIES), None)
        if at is None or stem(self.words[at]) != "do" or self.subject == "group":
            return frozenset()
        if self.words[at + 1 : at + 2] in (("you",), ("i",)):
            return frozenset()
        verbs = frozenset(content_of(self.words[at + 1 :])[1:])
        journey = stems(["leave", "start", "arrive", "depart"])
        return (verbs | stems(["spend"] if "pay" in verbs else [])) - journey

    def _may_be(self, subject: str, following: str) -> bool:
        """ "I am owed" is not "I owe", and "they are 5" is an age, not a count."""
        if is_past(following) and ("you", stem(following)) in self.pairs:
            return following in self.words
        if following != VALUE or self.variable.type not in ("integer", "number", "list"):
            return True
        measured = any(units_named(word) for word in self.words[2:4])
        if (self.has("many") and not measured) or self.variable.type == "list":
            return subject in ("there", "it", "that", "we", "answer", "total", "number")
        if stem(subject) in self._only_described():
            return False
        is_asked_of_user = ("be", "you") in self.pairs or not _BODILY.isdisjoint(self.allowed)
        # In "How old is your car?", a second word names what is measured.
        return subject != "i" or (
            is_asked_of_user and ("you" in self.words or len(self.content) == 1)
        )

    def _only_described(self) -> frozenset[str]:
        """In "the deposit on the house", the house is not what is wanted."""
        for at, word in enumerate(self.words):
            head = content_of(self.words[:at])
            if word in ("on", "of", "for", "in") and head and _SIZES.isdisjoint(head):
                return also_said(frozenset(content_of(self.words[at:]))) - also_said(
                    frozenset(head)
                )
        return frozenset()

    def _other_times(self, said: Sequence[str], also: frozenset[str]) -> Iterator[str]:
        is_amount = self.variable.type in ("integer", "number")
        ahead = self.tense == "future" or self.variable.type == "date"
        verbs = [word for word in said if word not in _ADVERBS or word == "do"]
        for subject, verb in pairwise(["", *verbs]):
            personal = subject in _SUBJECTS or (
                not subject and is_past(verb) and is_amount and verb != "aged"
            )
            past = verb in PAST or (personal and is_past(verb) and verb != "got")
            # To "When is it booked for?", "I booked it" tells of another day than the one wanted.
            echoed = verb in self.words and (verb in PAST or ("you", stem(verb)) in self.pairs)
            echoed |= (
                subject == "it" and self.variable.type == "date" and stem(verb) in self.allowed
            )
            # "I have saved 4000" is not what is being saved now.
            done = (
                subject in ("have", "has") and is_past(verb) and verb not in (*self.words, "been")
            )
            done = done and self.tense == "present" and self.variable.type != "boolean"
            if done or (past and self.tense in ("present", "future") and not echoed):
                yield verb
            elif personal and subject != "it" and self.tense == "past" and not past:
                if (
                    verb.isalpha() and verb not in ("cost", "put", "quit", "got", "have", "has")
                ) or (verb in ("have", "has") and not any(map(is_past, said))):
                    yield verb
            elif verb in ("will", "shall") and not ahead and verb not in self.allowed | also:
                yield verb

    def _torn_out(self, said: Sequence[str]) -> Iterator[str]:
        """A question about hours "outside class" is not echoed by hours "in class"."""
        words = [word for word in said if word not in _DETERMINERS]
        for before, word in pairwise(["", *words]):
            governors = {each for each in _GOVERNING if (stem(each), stem(word)) in self.pairs}
            if governors and before not in governors and content_of([word]):
                yield word

    def _beside_the_point(self, said: Sequence[str], also: frozenset[str]) -> Iterator[str]:
        """ "I worked 3 days" has only the words of "How many days did you miss work?"."""
        start = next((at for at, word in enumerate(self.words) if word in AUXILIARIES), 0)
        aside = self.person | also_said(stems(self.words[:start]))
        if self.variable.choices:
            aside |= also
        used = [word for word in said if content_of([word]) and stem(word) not in aside]
        main = takewhile(lambda word: word != "without", self.words)
        turning = [word for word in main if stem(word) in _TURNING or word == "left"]
        if not all(self.covers(said, [stem(word)]) for word in turning):
            yield from used
        if self.words[start + 1 : start + 2] == ("you",):
            acts = content_of([word for word in self.words[start:] if not word.endswith("ly")])
            if acts and acts[0] not in _LIGHT_VERBS and not self.covers(said, acts[:1]):
                verbs = (word for one, word in pairwise(said) if one in ("i", "we", "do", "am"))
                yield from (word for word in verbs if word in used and stem(word) in acts[1:])

    def _parts(self, said: Sequence[str]) -> Iterator[str]:
        """To a question about "tax and insurance", a reply about the tax alone is no answer."""
        if "and" not in self.words or self.variable.choices:
            return
        at, own = self.words.index("and"), stems(said)
        left, right = content_of(self.words[:at])[-1:], content_of(self.words[at + 1 :])[:2]
        if bool(own.intersection(left)) != bool(own.intersection(right)):
            yield from (word for word in said if stem(word) in (*left, *right))


def is_plural(word: str) -> bool:
    """Whether a word can be a noun in the plural."""
    return singular(word) != word and word not in _FUNCTION_WORDS


def content_of(words: Sequence[str]) -> list[str]:
    """The stems of the words that are more than grammar."""
    return [stem(word) for word in words if word not in _FUNCTION_WORDS and word != VALUE]


def _subject(
    question: str, words: tuple[str, ...], variable: Variable
) -> tuple[Subject, frozenset[str]]:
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
