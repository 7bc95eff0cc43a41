"""A fact as a field of a form: how it is put to a model, and which words may speak of it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from askfirst.readers.messages.parts import Part
from askfirst.readers.replies import Prompt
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

ITEM = re.compile(r"(?P<list>.+)\[(?P<place>\d+)\]\.\w+")
_EMPTY = stems(
    word_set(
        """get go make take come not no never and or from about than more each other such after
        before up out all some anyone someone anything something these those time including apart
        without by part day week month year"""
    )
)
_PEOPLE = stems(PEOPLE)


@dataclass(frozen=True, eq=False)
class Field:
    """One fact that a message may give."""

    prompt: Prompt
    is_waiting: bool
    """The user has just been asked for it, and so has seen its unit and its choices."""

    @property
    def name(self) -> str:
        """The fact's name."""
        return self.prompt.variable.name

    @cached_property
    def key(self) -> str:
        """Its name for a model, which counts from 1."""
        return re.sub(r"\[(\d+)\]\.", lambda found: f"_{int(found[1]) + 1}_", self.name)

    def question(self, part: Part) -> str:
        """The question, with the answers that it takes."""
        variable = self.prompt.variable
        choices = variable.choices
        if len(choices) > MAX_CHOICES:
            said = stems(part.words)
            choices = tuple(each for each in choices if said & _telling(each.label))[:MAX_CHOICES]
        listed = "; ".join(f"{each.value} = {each.label}" for each in choices)
        answers = "yes/no" if variable.type == "boolean" else listed
        return " ".join(f"{self.prompt.question} {answers and f'({answers})'}".split())

    def shared_with(self, part: Part) -> set[str]:
        """Those of a part's telling words that are this fact's own, or mean the same."""
        said = set(content_of(part.words)) - _EMPTY
        return {word for word in said if any(_are_akin(word, own) for own in self._own)}

    def may_be_about(self, part: Part) -> bool:
        """Whether the part asserts something of the person and the time that the question is of."""
        topic = self.prompt.topic
        is_now = topic.tense == "present" and not topic.is_a_wish
        is_now &= self.prompt.variable.type != "date" and not topic.has("deadline", "plan", "wait")
        if not part.is_asserted or (part.is_of_another_time and is_now):
            return False
        if item := ITEM.fullmatch(self.name):
            is_the_user = item["place"] == "0" and self._counts_the_user(item["list"])
            return not part.person if is_the_user else "i" not in part.words[:1]
        if part.is_of_several and topic.subject != "group" and topic.has("earn", "wage", "salary"):
            return False
        if part.person:
            return part.person in self._people or topic.subject == "group"
        others = topic.person & _PEOPLE
        return not others or not others.isdisjoint(stems(part.words))

    def _counts_the_user(self, list_name: str) -> bool:
        """Rules may take the first of such a list to be the user."""
        whole = self.prompt.problem and self.prompt.problem.variables.get(list_name)
        return bool(whole and re.search(r"(?:including|counting) you|household", whole.ask or ""))

    @cached_property
    def _people(self) -> frozenset[str]:
        topic = self.prompt.topic
        return also_said(stems([*topic.words, *topic.label]) | {stem(self.name)}) & _PEOPLE

    @cached_property
    def _own(self) -> frozenset[str]:
        variable = self.prompt.variable
        choices = (f"{each.value} {each.label}" for each in variable.choices)
        wording = " ".join([self.name, variable.label, self.prompt.question, *choices])
        own = also_said(_telling(wording)) - _EMPTY
        return own - _PEOPLE if ITEM.fullmatch(self.name) else own


def _telling(text: str) -> frozenset[str]:
    words = words_of(re.sub(r"[\W\d_]+", " ", re.sub(r"['’]s\b", "", text)))
    return frozenset(content_of(words)) - _EMPTY


def _are_akin(one: str, other: str) -> bool:
    """The same stem, or one that the other is made from: "admin", "usable" and "unusable"."""
    short, long = sorted((one, other), key=len)
    return one == other or (len(short) > 3 and long.removeprefix("un").startswith(short))
