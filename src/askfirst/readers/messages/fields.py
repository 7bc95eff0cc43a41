"""A fact as a field of a form: how it is put to a model, and which words may speak of it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from askfirst.problem import Choice, Value
from askfirst.problem.items import owner
from askfirst.readers.messages.parts import Part
from askfirst.readers.replies import Bounded, Given, Offer, Prompt, read_reply
from askfirst.readers.replies.clauses import clause_of
from askfirst.readers.replies.words import (
    PEOPLE,
    also_said,
    content_of,
    stem,
    stems,
    word_set,
    words_of,
)

MAX_CHOICES = 20
"""Of more choices than this, a model is shown only those that share a word with the part."""

_LONGEST_VALUE = 8
_EMPTY = stems(
    word_set(
        """get go make take come not no never and or from about than more each other such after
        before up out all some anyone someone anything something these those time including apart
        without by part day week month year need want like prefer choose pick"""
    )
)
_LEFT_OUT = re.compile(r"\b(?:apart from|other than|except|excluding|not counting) ([^,?]+)")
_PEOPLE = stems(PEOPLE)
_ADULTS = stems(word_set("partner spouse customer client landlord employer"))
_UNNAMED = stem("someone")


class Run(NamedTuple):
    """Some of a part's words, and what they say."""

    start: int
    end: int
    reply: Given | Offer | Bounded


@dataclass(frozen=True, eq=False)
class Field:
    """One fact that a message may give."""

    prompt: Prompt
    is_waiting: bool
    """The user has just been asked for it, and so has seen its unit and its choices."""
    _runs: dict[Part, list[Run]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """The fact's name."""
        return self.prompt.variable.name

    @property
    def is_written(self) -> bool:
        """Whether its value stands in the message, as an amount, a date or a name does."""
        return self.prompt.variable.type not in ("boolean", "choice")

    @property
    def label(self) -> str:
        """What it is called, with an item's name or number."""
        label = self.prompt.variable.label
        return self.prompt.question if "{name}" in label else label

    def question(self, parts: Sequence[Part]) -> str:
        """The question, with the answers that it takes."""
        variable = self.prompt.variable
        choices = [each for each, _ in self._choices]
        if len(choices) > MAX_CHOICES:
            choices = [e for e, own in self._choices if any(_shared(part, own) for part in parts)]
        listed = "; ".join(f"{each.value} = {each.label}" for each in choices[:MAX_CHOICES])
        answers = "yes/no" if variable.type == "boolean" else listed
        return " ".join(f"{self.prompt.question} {answers and f'({answers})'}".split())

    def runs(self, part: Part) -> list[Run]:
        """Each run of a part's words that the ordinary reader would take as a reply."""
        if part not in self._runs:
            pieces = part.text.split()
            self._runs[part] = [
                Run(start, end, reply)
                for start in range(len(pieces))
                for end in range(start + 1, min(start + _LONGEST_VALUE, len(pieces)) + 1)
                for reply in [read_reply(self.prompt, " ".join(pieces[start:end]).strip(",()"))]
                if isinstance(reply, Given | Offer | Bounded)
            ]
        return self._runs[part]

    def counts(self, noun: str) -> bool:
        """Whether a number of these could be the fact, as one of guests is of people."""
        own = stem(noun)
        return own in self._own or (own in _PEOPLE and self.prompt.topic.has("people"))

    def cues(self, part: Part) -> set[str]:
        """Those of a part's telling words that are this fact's own, or mean the same."""
        favourite = self.favourite(part)
        return _shared(part, self._own) | (favourite[1] if favourite else set())

    def favourite(self, part: Part) -> tuple[Value, set[str]] | None:
        """The one choice with most words in common with the part, or all its own; and those."""
        said = stems(part.words)
        ranks: dict[tuple[int, bool], list[tuple[Value, set[str]]]] = {}
        for choice, own in self._choices:
            if shared := _shared(part, own):
                is_whole = said.issuperset(content_of(words_of(choice.label)))
                ranks.setdefault((len(shared), is_whole), []).append((choice.value, shared))
        best = ranks[max(ranks)] if ranks else []
        return best[0] if len(best) == 1 else None

    def is_told_by(self, part: Part, others: Sequence[Field]) -> bool:
        """Whether a part has the very point of a yes or no: "shaded", and not just "roof"."""
        clause = clause_of(self.prompt.topic.clause, yes_or_no=True)
        subject = also_said(stems(clause.subject))
        aside = also_said(
            stems(w for each in clause.phrases if each.preposition for w in each.words)
        )
        named = _telling(self.name.rpartition(".")[2])
        point = named - _PEOPLE - subject or named
        kin = (each._own for each in others if each is not self and not (each.whole and self.whole))
        return bool(_shared(part, point | (self._own - subject - aside).difference(*kin)))

    def is_echoed_by(self, answer: str, part: Part) -> bool:
        """Whether an answer is only words of both, as "stolen" is to "Is it lost or stolen?"."""
        said = stems(words_of(answer))
        return bool(said & self.cues(part)) and said <= stems(self.prompt.topic.words)

    def names_a_choice(self, part: Part) -> bool:
        """Whether the part has a word of any choice."""
        return any(_shared(part, own) for _, own in self._choices)

    @cached_property
    def whole(self) -> Field | None:
        """The list that it is about an item of."""
        item, problem = owner(self.name), self.prompt.problem
        variable = problem.variables.get(item.list) if item and problem else None
        return Field(Prompt(variable, variable.ask or variable.label), False) if variable else None

    def may_be_about(self, part: Part) -> bool:
        """Whether the part asserts something of the person and the time that the question is of."""
        topic, variable = self.prompt.topic, self.prompt.variable
        is_now = topic.tense == "present" and not topic.is_a_wish and variable.type != "date"
        is_a_state = variable.type == "boolean" or "/" in (variable.unit or "")
        if part.is_to_come and is_now and is_a_state and not topic.has("deadline", "plan", "wait"):
            return False
        is_of_the_past = topic.tense not in ("present", "future") or variable.type == "date"
        if not part.is_asserted or (part.is_over and not is_of_the_past):
            return False
        if self.whole:
            return self.whole.may_have(part, is_first="[0]." in self.name)
        if part.words[1:2] == ("other",) and not topic.has("other"):
            return False
        if part.is_of_several and topic.subject != "group" and topic.has("earn", "wage", "salary"):
            return False
        others = topic.person & _PEOPLE
        if part.person:
            is_theirs = part.person in self._people or (part.person == _UNNAMED and bool(others))
            is_theirs |= topic.is_a_wish and bool({"need", "needs"} & set(part.words))
            return is_theirs or topic.subject == "group"
        # "I earn £900" is not a partner's pay, though "32 kg" may be a dog's weight.
        is_unnamed = not _shared(part, self._people)
        return not (others and is_unnamed and (part.is_of_the_user or others & _ADULTS))

    def may_have(self, part: Part, *, is_first: bool) -> bool:
        """Whether a part can be about an item of this list. The user can only be the first."""
        if re.search(r"(?:including|counting) you", self.prompt.question):
            return not part.person if is_first else "i" not in part.words[:1]
        return part.person in self._people if part.person else "i" not in part.words[:1]

    @cached_property
    def _people(self) -> frozenset[str]:
        topic = self.prompt.topic
        return also_said(stems([*topic.words, *topic.label]) | {stem(self.name)}) & _PEOPLE

    @cached_property
    def _own(self) -> frozenset[str]:
        own = _telling(f"{self.name} {self.prompt.variable.label} {self.prompt.question}")
        if left_out := _LEFT_OUT.search(self.prompt.question):
            own -= _telling(left_out[1]) | (_telling("earn") if "pay" in left_out[1] else set())
        return own - self.whole._own - _PEOPLE if self.whole else own

    @cached_property
    def _choices(self) -> list[tuple[Choice, frozenset[str]]]:
        return [
            (e, _telling(f"{e.value} {e.label}" if str(e.value) in e.label.lower() else e.label))
            for e in self.prompt.variable.choices
        ]


def telling_words(words: Sequence[str]) -> set[str]:
    """The stems of those that could tell one fact from another."""
    return set(content_of(words)) - _EMPTY


def _shared(part: Part, own: frozenset[str]) -> set[str]:
    said = telling_words(part.words)
    said |= {"person"} if " of us" in part.text else set()
    return {word for word in said if any(_are_akin(word, each) for each in own)}


def _telling(text: str) -> frozenset[str]:
    words = words_of(re.sub(r"[\W\d_]+", " ", re.sub(r"['’]s\b", "", text)))
    return also_said(frozenset(telling_words(words))) - _EMPTY


def _are_akin(one: str, other: str) -> bool:
    """The same stem, or one that the other is made from: "admin", "usable" and "unusable"."""
    short, long = sorted((one, other), key=len)
    return one == other or (len(short) > 3 and long.removeprefix("un").startswith(short))
