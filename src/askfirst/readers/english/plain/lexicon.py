"""The word tables in `data/`, and the forms of nouns and verbs."""

from __future__ import annotations

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from askfirst.readers import literals

DATA = Path(__file__).with_name("data")


def _table(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


def _heading_of(lists: Mapping[str, str]) -> dict[str, str]:
    return {word: heading for heading, words in lists.items() for word in words.split()}


_WORDS, _VERBS, _NAMES = _table("words"), _table("verbs"), _table("names")
_LISTS = {name: frozenset(words.split()) for name, words in _WORDS["lists"].items()}
_SINGULARS = {many: one for one, many in (pair.split(":") for pair in _LISTS["plurals"])}
_PLURALS = {one: many for many, one in _SINGULARS.items() if many != "pence"}
_SYNONYMS: dict[str, str] = dict(pair.split(":") for pair in _LISTS["synonyms"])

IMITATIONS, KIN, UNIVERSAL = _LISTS["imitations"], _LISTS["kin"], _LISTS["universal"]
INVARIANT, OTHER_SHAPES, NOT_UNITS = (
    _LISTS["invariant"],
    _LISTS["other_shapes"],
    _LISTS["not_units"],
)
COMPLEMENTS = frozenset(frozenset(pair.split(":")) for pair in _LISTS["complements"])
CONTRASTS = tuple(frozenset(words.split()) for words in _WORDS["contrasts"].values())
TIMES = _heading_of(_WORDS["times"])
KINDS = {kind: frozenset(members.split()) for kind, members in _WORDS["kinds"].items()}
TWO_KINDS = {name: frozenset(words.split()) for name, words in _WORDS["two_kinds"].items()}
COINS: dict[str, int] = _WORDS["coins"]
PARTS = {
    part: {noun: int(count) for noun, count in _heading_of(counts).items()}
    for part, counts in _WORDS["parts"].items()
}
NAMES = _heading_of(_NAMES["names"])
PRONOUN_FOR = NAMES | _heading_of(_NAMES["nouns"])
ATTRIBUTES = frozenset(_WORDS["attributes"])
ADJECTIVES: dict[str, list[tuple[str, int]]] = defaultdict(list)
"""The attributes that a word can speak of, each with 0, or with 1 or -1 for a comparative."""
for _attribute, _degrees in _WORDS["attributes"].items():
    for _sign, _adjectives in zip((0, 1, -1), _degrees.split(","), strict=True):
        for _adjective in _adjectives.split():
            ADJECTIVES[_adjective].append((_attribute, _sign))


def is_reserved(word: str) -> bool:
    """Whether the word may never be part of a name for something."""
    adverb = word.endswith("ly") and word not in _LISTS["nouns_in_ly"] and word not in NAMES
    return adverb or word in _LISTS["reserved"]


def singular(noun: str) -> str:
    """The singular of a noun in lower case."""
    if noun in _LISTS["singular_in_s"] or noun in INVARIANT:
        return noun
    return _SINGULARS.get(noun) or literals.singular(noun)


def plural(noun: str) -> str:
    """The plural of a noun, or of a phrase that ends in one."""
    front, space, last = noun.rpartition(" ")
    if last not in INVARIANT and singular(last.lower()) == last.lower():
        regular = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|ch|sh)$", r"\1e", last)) + "s"
        last = _PLURALS.get(last, regular)
    return front + space + last


def noun_key(noun: str) -> str:
    """What a noun shares with its plural and its synonyms."""
    one = singular(noun)
    return _SYNONYMS.get(one, one)


class Verb(NamedTuple):
    """One row of the table of verb frames."""

    name: str
    """Its plain form, with any particle: "give away"."""
    frame: str
    deed: str
    """The first of the verbs that name the same deed."""


def _frames(table: Mapping[str, str]) -> dict[str, Verb]:
    return {
        name.replace("_", " "): Verb(name.replace("_", " "), frame, deed.split()[0])
        for frame, deeds in table.items()
        for deed in deeds.split(",")
        for name in deed.split()
    }


VERBS, INTRANSITIVE = _frames(_VERBS["transitive"]), _frames(_VERBS["intransitive"])
PHRASAL = frozenset(name for name in (*VERBS, *INTRANSITIVE) if " " in name)
MOVES = frozenset(name.split()[0] for name in INTRANSITIVE)
CHANGING = frozenset(name for name, verb in VERBS.items() if verb.frame not in ("do", "travel"))
INCLUDES = {deed: frozenset(deeds.split()) for deed, deeds in _VERBS["includes"].items()}
LOOSE = frozenset(_VERBS["lists"]["loose"].split())
_IRREGULAR = {
    plain: pasts
    for plain, *pasts in (forms.split(":") for forms in _VERBS["lists"]["irregular"].split())
}


def inflected(verb: str, form: str) -> str:
    """A verb's "s", "past" or "participle" form; any particle stays as it is."""
    plain, space, particle = verb.partition(" ")
    stem = re.sub(r"(?<=[^aeiou])y$", "i", plain)
    if form == "s":
        word = "has" if plain == "have" else re.sub(r"(i|o|s|x|ch|sh)$", r"\1e", stem) + "s"
    elif plain in _IRREGULAR:
        word = _IRREGULAR[plain][0 if form == "past" else -1]
    else:
        word = re.sub(r"^([^aeiou]*[aeiou])([bdgmnpt])$", r"\1\2\2", stem).removesuffix("e") + "ed"
    return word + space + particle


def _forms(plain: str) -> Iterator[tuple[str, str]]:
    yield plain, "plain"
    for form in ("s", "past", "participle"):
        yield inflected(plain, form), form
    for stem in (plain.removesuffix("e"), plain + plain[-1]):
        yield stem + "ing", "ing"
    yield plain + plain[-1] + "ed", "past"


@cache
def _verb_forms() -> dict[str, tuple[str, frozenset[str]]]:
    found: dict[str, tuple[str, frozenset[str]]] = {}
    for plain in dict.fromkeys(name.split()[0] for name in (*VERBS, *INTRANSITIVE)):
        for word, form in _forms(plain):
            found[word] = plain, found.get(word, ("", frozenset()))[1] | {form}
    return found


def verb_form(word: str) -> tuple[str, frozenset[str]]:
    """The plain form of a listed verb and which forms the word is; no forms if it is not listed."""
    return _verb_forms().get(word, (word, frozenset()))


def stem(word: str) -> str:
    """What the forms of any noun or verb have in common. For one not listed, that is a guess."""
    plain, forms = verb_form(word)
    if forms:
        return plain
    if word.endswith("ed") and len(word) > 4:
        return re.sub(r"([^lsz])\1$", r"\1", re.sub("i$", "y", word[:-2]))
    return singular(word)


def attribute(word: str, text: str = "") -> tuple[Verb, int]:
    """The attribute that a word speaks of, as a verb, with 1 or -1 for more or less of it."""
    meanings = ADJECTIVES.get(word) or [(singular(word), 0)]
    # "Shorter" is about length, unless the text speaks of height.
    name, sign = meanings[0 if re.search("tall|height", text, re.I) else -1]
    return VERBS["weigh"] if name == "weight" else Verb(name, "attribute", name), sign
