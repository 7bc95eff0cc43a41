"""A question taken apart by role: what it asks for, its subject, its verb and its phrases."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from askfirst.readers.replies.words import (
    AUXILIARIES,
    DETERMINERS,
    NEGATIONS,
    Words,
    is_past,
    is_plural,
    stem,
    stem_set,
    word_set,
)

HELPERS = AUXILIARIES | {"be", "been", "being"}
PRONOUNS = word_set("i you we he she it they there that this anyone someone")
PREPOSITIONS = word_set(
    """of in on at for with to from by into onto as per towards during since until before after over
    under above below than between outside inside off up down out away beyond near against behind
    without within through about around including who that which when where if while"""
)
ADVERBS = word_set(
    """now still yet already ever altogether usually normally mostly mainly generally typically
    roughly approximately please"""
)
_ASKING = word_set("how what which when where who")
_OPENS_A_PHRASE = DETERMINERS | word_set("each every this last next any you it them him")
_VERBS = stem_set(
    """have do get go pay cost charge earn make work live own owe need want take use spend give
    receive claim weigh start begin end expire leave arrive hold employ cover include run come
    attend drive study smoke keep buy sell send provide offer contribute"""
)


class Phrase(NamedTuple):
    """A noun and its words, after a preposition or none."""

    preposition: str
    words: Words


class Clause(NamedTuple):
    """ "How much rent | do | you | pay | to your landlord?" """

    asked: Words
    """The words that ask; none in a yes-or-no question."""
    subject: Words
    """Empty if what is asked for is itself the subject: "How many children live here?"."""
    verb: str
    """The main verb or adjective, which may be "be"."""
    is_passive: bool
    """Whether "be" comes before it, as in "are owed" and "is allergic"."""
    phrases: tuple[Phrase, ...]


def clause_of(words: Words, *, yes_or_no: bool) -> Clause:
    """The parts of a question. A bare label is taken as "What is your ...?" or "Are you ...?"."""
    text = " ".join(word for word in words if word not in ADVERBS)
    text = re.sub(r"(?<=\bdid you )(?:first|last) ", "", text)
    if yes_or_no:
        text = " ".join(word for word in text.split() if word not in NEGATIONS)
    parts = [part.split() for part in re.split(r"(?:^| ),(?: |$)", text) if part] or [["it"]]
    main = next((p for p in parts if p[0] in AUXILIARIES or _ASKING & set(p[:2])), None)
    aside = [phrase for part in parts if main and part is not main for phrase in phrases_of(part)]
    main = main or _as_a_question(parts[-1], yes_or_no=yes_or_no)
    at = next((at for at, word in enumerate(main) if word in AUXILIARIES), None)
    helpers: list[str] = []
    subject: list[str] = []
    if at is None:
        at = next((at + 1 for at, word in enumerate(main) if _is_counted(word)), len(main))
        asked, rest = main[:at], main[at:]
    else:
        asked, helpers, rest = main[:at], main[at : at + 1], main[at + 1 :]
        size = _subject_size(rest, helpers[0], asked)
        subject, rest = rest[:size], rest[size:]
    while rest and (rest[0] in HELPERS or rest[:2] in (["able", "to"], ["going", "to"])):
        size = 1 if rest[0] in HELPERS else 2
        helpers, rest = [*helpers, "can" if size == 2 else rest[0]], rest[size:]
    verb = helpers[-1] if helpers else "be"
    is_object = stem(verb) == "have" and not is_past("".join(rest[:1]))
    is_object |= len(helpers) > 1 and verb == "do" and not yes_or_no
    if rest and rest[0] not in PREPOSITIONS | _OPENS_A_PHRASE and not is_object:
        passive = stem(verb) == "be" and not rest[0].endswith("ing")
        verb, rest = rest[0], rest[1:]
    else:
        passive = False
    return Clause(tuple(asked), tuple(subject), verb, passive, (*phrases_of(rest), *aside))


def phrases_of(words: Sequence[str]) -> list[Phrase]:
    """The words, divided before each preposition and each new noun phrase."""
    found: list[Phrase] = []
    for word in words:
        last = found[-1] if found else None
        if word in PREPOSITIONS:
            found.append(Phrase(word, ()))
        elif not last or (word in _OPENS_A_PHRASE and set(last.words[-1:]) - _OPENS_A_PHRASE):
            found.append(Phrase("", (word,)))
        else:
            found[-1] = Phrase(last.preposition, (*last.words, word))
    return found


def _as_a_question(label: list[str], *, yes_or_no: bool) -> list[str]:
    if not yes_or_no:
        return ["what", "is", "your", *label[label[0] in DETERMINERS :]]
    return ["do" if stem(label[0]) in _VERBS and not is_past(label[0]) else "are", "you", *label]


def _is_counted(word: str) -> bool:
    return is_plural(word) or word == "people"


def _subject_size(words: list[str], helper: str, asked: list[str]) -> int:
    """How many of the words after a question's helping verb are its subject."""
    if not words or words[0] in PREPOSITIONS - PRONOUNS:
        return 0
    if words[0] in PRONOUNS and (words[0] not in ("this", "that") or len(words) < 3):
        return 4 if words[:3] in (["you", "and", "your"], ["you", "or", "your"]) else 1
    start = 1 + (words[0] in _OPENS_A_PHRASE)
    is_be = stem(helper) in ("be", "have")
    if asked and is_be and start == 1 and (is_past(words[0]) or words[0].endswith("ing")):
        return 0  # "How many guests are coming?"
    ends = PREPOSITIONS | HELPERS | _OPENS_A_PHRASE
    end = next((at for at in range(start, len(words)) if words[at] in ends), len(words))
    for at in range(start, end):
        word = words[at]
        is_last = at == end - 1
        is_verb = is_past(word) or word == "gone" or (is_last and word in ("worth", "due"))
        is_verb |= is_last and word.endswith("ing") and not {"what"} >= set(asked)
        if words[at - 1] != "'s" and (
            is_verb if is_be else stem(word) in _VERBS and word != "cover"
        ):
            return at
    has_verb = end < len(words) and words[end] in HELPERS
    is_followed = end < len(words) and words[end] in _OPENS_A_PHRASE
    whole = has_verb or (is_be and (bool(asked) or is_followed))
    return end if whole else max(end - 1, min(start, len(words)))
