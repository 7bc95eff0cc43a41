"""The forms of a word that labels and questions need."""

from __future__ import annotations

import re

from askfirst.readers.english.words.lexicon import INVARIANT, MASS, PLURALS
from askfirst.readers.english.words.verbs import PAST

_CONSONANT_Y = re.compile(r"[^aeiou]y$")
_SHORT_SYLLABLE = re.compile(r"^[^aeiou]*[aeiou][^aeiouwxy]$")


def _with_s(word: str) -> str:
    """The word with "s", "es" or "ies", as its ending needs."""
    if _CONSONANT_Y.search(word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def plural(noun: str) -> str:
    """The plural of a noun, or of the last word of several."""
    before, space, last = noun.rpartition(" ")
    if last in INVARIANT or last in MASS:
        return noun
    return before + space + (PLURALS.get(last) or _with_s(last))


def third_person(verb: str) -> str:
    """The form that follows "she"."""
    return {"have": "has", "do": "does", "go": "goes", "be": "is"}.get(verb) or _with_s(verb)


def past(verb: str) -> str:
    """The simple past."""
    if verb in PAST:
        return PAST[verb]
    if _CONSONANT_Y.search(verb):
        return verb[:-1] + "ied"
    if _SHORT_SYLLABLE.match(verb):
        return verb + verb[-1] + "ed"
    return verb.removesuffix("e") + "ed"
