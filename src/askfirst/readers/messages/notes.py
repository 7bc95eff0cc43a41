"""A person's words as notes on an open case: what they state, what they guess, what is unknown."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from askfirst.readers.messages.parts import sentences_of
from askfirst.readers.models import Complete, prompt
from askfirst.readers.replies.words import AUXILIARIES, content_of, words_of

MAX_UNKNOWNS = 8
"""A model adds none to a case that has this many, so that the questions come to an end."""

_PHRASE = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+){1,11}")


class Noted(NamedTuple):
    """What a model made of some words."""

    sentences: dict[str, bool]
    """Each sentence as it was written, and whether it is only a guess."""
    answers: bool
    """Whether they tell of the unknown that was asked about."""
    unknowns: list[str]


def notes_in(
    text: str, topic: str, asked: str, unknowns: Sequence[str], complete: Complete
) -> Noted:
    """The model sorts the user's sentences, and rewords none. It may name things to find out."""
    sentences = sentences_of(text)
    lines = [
        f"Problem: {topic}",
        f"Already asked about: {'; '.join(unknowns) or 'nothing'}",
        f"Question: What can you tell me about {asked or 'it'}?",
        *(f"{number}. {each}" for number, each in enumerate(sentences, 1)),
    ]
    said = _json_object(complete(prompt("notes", "\n".join(" ".join(e.split()) for e in lines))))
    guesses, known, new = _items(said.get("guesses")), _stems(f"{topic} {text}"), list(unknowns)
    for each in _items(said.get("unknowns"))[:2]:
        is_a_phrase = isinstance(each, str) and _PHRASE.fullmatch(each)
        if is_a_phrase and words_of(each)[0] not in AUXILIARIES and (own := _stems(each)) & known:
            is_new = all(2 * len(own & _stems(other)) <= len(own) for other in new)
            new += [each] * (is_new and len(new) < MAX_UNKNOWNS)
    return Noted(
        {each: at in guesses for at, each in enumerate(sentences, 1)},
        said.get("answered") is not False or bool(_stems(text) & _stems(asked)),
        new[len(unknowns) :],
    )


def _json_object(reply: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if found := re.search(r"\{[^{}]*\}", reply):
            return dict(json.loads(found[0]))
    return {}


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _stems(text: str) -> set[str]:
    return set(content_of(words_of(text)))
