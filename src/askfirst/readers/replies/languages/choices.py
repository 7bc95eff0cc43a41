"""Choices, by their labels, their values or their places in the list."""

from __future__ import annotations

import re

from askfirst.language import tr
from askfirst.problem import Value
from askfirst.problem.values import identity, is_number
from askfirst.readers.literals import NoFit, quoted
from askfirst.readers.replies.choices import in_declared_order
from askfirst.readers.replies.data import from_json
from askfirst.readers.replies.languages.numbers import in_words, read_signed
from askfirst.readers.replies.languages.vocabulary import after, around, plain, vocabulary
from askfirst.readers.replies.outcomes import Doubt
from askfirst.readers.replies.prompt import Prompt

_SEPARATORS = (",", ";", "+", "&", "/")
_SHORTEST_PART = 4
"""The fewest letters by which part of a label is put up for a yes."""


def named_choice(prompt: Prompt, typed: str) -> list[Value]:
    """The choices whose label, or else whose value, the whole text is."""
    choices, said = prompt.variable.choices, plain(typed)
    return (
        [each.value for each in choices if each.label == typed.strip()]
        or [each.value for each in choices if plain(each.label) == said]
        or [
            each.value
            for each in choices
            if isinstance(each.value, str) and plain(each.value) == said
        ]
    )


def read_choice(prompt: Prompt, said: str, typed: str) -> Value:
    """One choice. Words that only one label has are put up for a yes."""
    found = named_choice(prompt, typed) or _named(prompt, said)
    if len(found) == 1:
        if said.isdecimal() and _are_amounts(prompt) and found == by_place(prompt, said):
            reason = tr("{said} could be an amount or a place in the list.", said=quoted(typed))
            raise Doubt(found[0], reason)
        return found[0]
    choices = prompt.variable.choices
    partly = [each.value for each in choices if f" {said} " in f" {plain(each.label)} "]
    fault = tr("{said} is not one of the choices as it is written.", said=quoted(typed))
    if len(partly) == 1 and len(said) >= _SHORTEST_PART:
        raise Doubt((partly[0],) if prompt.variable.many else partly[0], fault)
    raise NoFit(fault)


def read_choices(prompt: Prompt, said: str, given: str | tuple[Value, ...]) -> tuple[Value, ...]:
    """Any number of choices, in their declared order."""
    if isinstance(given, str) and given.startswith("[") and not named_choice(prompt, given):
        given = data if isinstance(data := from_json(given), tuple) else given
    if isinstance(given, tuple):
        picked = [_item(prompt, each) for each in given]
    elif len(named := named_choice(prompt, given)) == 1:
        picked = named
    elif listed := _listed(prompt, said):
        picked = listed
    elif (meaning := vocabulary().meanings("says").get(said)) in ("none", "no", "all"):
        picked = [each.value for each in prompt.variable.choices if meaning == "all"]
    else:
        picked = [read_choice(prompt, said, given)]
    return in_declared_order(prompt.variable, picked)


def _item(prompt: Prompt, item: Value) -> Value:
    if any(identity(item) == identity(each.value) for each in prompt.variable.choices):
        return item
    try:
        return read_choice(prompt, plain(str(item)), str(item))
    except Doubt as doubt:
        raise NoFit(str(doubt)) from None


def by_place(prompt: Prompt, said: str) -> list[Value]:
    """The choice at the place that is typed. Among choices with figures, that takes a #."""
    choices, place = prompt.variable.choices, re.fullmatch(r"(# )?([0-9]{1,4})", said)
    has_figures = any(is_number(each.value) or re.search(r"\d", each.label) for each in choices)
    if place and prompt.asked and (place[1] or not has_figures):
        return [each.value for at, each in enumerate(choices, 1) if at == int(place[2])]
    return []


def _are_amounts(prompt: Prompt) -> bool:
    """Whether the choices count something in words, as "ninguno, uno, dos o más" do."""
    words, labels = vocabulary(), [plain(each.label) for each in prompt.variable.choices]
    asks = any(around(words.phrases("words", "how_many"), f". {plain(prompt.question)}"))
    counts = any(any(around(words.phrases("words", "amount"), f". {each} .")) for each in labels)
    return asks or counts or any(in_words(label) in (0, 1) for label in labels)


def _named(prompt: Prompt, said: str) -> list[Value]:
    choices = prompt.variable.choices
    if found := named_choice(prompt, said) or by_place(prompt, said):
        return found
    if all(is_number(each.value) for each in choices):
        number = read_signed(said, prompt.decimal, coarse=False)
        return [each.value for each in choices if each.value == number]
    return []


def _listed(prompt: Prompt, said: str) -> list[Value]:
    """The choices that make up the whole text. Of two labels that fit, the longer is taken."""
    if not any(is_number(each.value) for each in prompt.variable.choices):
        said = re.sub(r"(?<=\d) ?,(?=\d)", " , ", said) if re.fullmatch(r"[\d, ]+", said) else said
    joints, words = (*_SEPARATORS, *vocabulary().phrases("words", "and")), said.split()
    for end in range(len(words), 0, -1):
        rest = " ".join(words[end:])
        found = _named(prompt, " ".join(words[:end])) if not rest or words[end] in joints else []
        if len(found) == 1:
            while shorter := next(after(joints, rest), None):
                rest = shorter
            others = _listed(prompt, rest) if rest else []
            return found + others if others or not rest else []
    return []
