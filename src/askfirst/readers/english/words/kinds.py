"""Which nouns are kinds of which."""

from __future__ import annotations

from functools import lru_cache

from askfirst.readers.english.words.lexicon import CACHED_WORDS, WORDS
from askfirst.readers.english.words.measures import measure_of
from askfirst.readers.english.words.tables import SortedTable, curated, word_pairs, word_set

_DATA = curated("nouns")
_SENSES = SortedTable("senses")
_MEMBERS = {kind: word_set(members) for kind, members in _DATA["kinds"].items()}
_COMPLEMENTS = frozenset(map(frozenset, word_pairs(_DATA["lists"]["complements"])))
_RIVALS = {"fruit": ("vegetable", "pastry", "drink", "candy"), "vegetable": ("fruit", "pastry")}

UNIVERSAL = word_set(_DATA["lists"]["universal"])
CLASSIFIERS = word_set(_DATA["lists"]["classifiers"])
PORTIONS = word_set(_DATA["lists"]["portions"])
IMITATIONS = word_set(_DATA["lists"]["imitations"])
CROWDS = word_set(_DATA["lists"]["crowds"])
SHARED_KIN = word_set(_DATA["lists"]["shared_kin"])
CONTAINERS = word_set(_DATA["lists"]["containers"])
EMPTY_TRAITS = word_set(_DATA["lists"]["empty_traits"])
SCALING = word_set(_DATA["lists"]["scaling"])
SYNONYMS = dict(word_pairs(_DATA["lists"]["synonyms"]))
OTHER_SHAPES = word_set(_DATA["lists"]["other_shapes"])
COLLECTIVES = word_set(_DATA["lists"]["collectives"])
PARTS = {
    part: {noun: int(count) for count, nouns in counts.items() for noun in nouns.split()}
    for part, counts in _DATA["parts"].items()
}


@lru_cache(CACHED_WORDS)
def _senses(noun: str) -> tuple[str, ...]:
    """The noun's senses in WordNet."""
    fields = WORDS.get(noun)
    return tuple(fields[1].split()) if len(fields) > 1 else ()


@lru_cache(CACHED_WORDS)
def _ancestors(sense: str) -> frozenset[str]:
    """The sense, and every sense that it is a kind of."""
    parents = _SENSES.get(sense)[0].split()
    return frozenset({sense}).union(*map(_ancestors, parents))


@lru_cache(CACHED_WORDS)
def categories(noun: str) -> frozenset[str]:
    """The broad sorts of thing that a noun can name: person, animal, food, plant and so on."""
    return frozenset(name for sense in _senses(noun) for name in _SENSES.get(sense)[1:])


@lru_cache(CACHED_WORDS)
def is_a(noun: str, kind: str) -> bool:
    """Whether every `noun` is a `kind`, as every rose is a flower."""
    if noun == kind or noun in _MEMBERS.get(kind, ()):
        return True
    if measure_of(noun) or measure_of(kind) or (noun in CONTAINERS and kind in CONTAINERS):
        return False
    if kind in UNIVERSAL:
        return "person" not in categories(noun)
    if kind == "person":
        return "person" in categories(noun) and categories(noun).isdisjoint(("artifact", "food"))
    if kind == "animal":
        return "animal" in categories(noun) and "person" not in categories(noun)
    wanted = _senses(kind)
    return any(not _ancestors(sense).isdisjoint(wanted) for sense in _senses(noun))


@lru_cache(CACHED_WORDS)
def is_general(noun: str) -> bool:
    """Whether stories use this noun for a kind that has members."""
    return noun in _MEMBERS or noun in UNIVERSAL


def surely_not(noun: str, kind: str) -> bool:
    """Whether no `noun` is a `kind`. That WordNet does not say that it is, is not enough."""
    if is_a(noun, kind) or not _senses(noun):
        return False
    ours, theirs = categories(noun), categories(kind)
    if ours and (ours.isdisjoint(theirs) or "animal" in ours & theirs):
        return True
    if kind in ("student", "pupil", "child") and noun in ("teacher", "parent", "adult"):
        return True
    return any(noun in _MEMBERS[other] for other in _RIVALS.get(kind, ()))


def complementary(first: str, second: str) -> bool:
    """Whether everything of a sort is one or the other, as with boys and girls."""
    return frozenset((first, second)) in _COMPLEMENTS


def holds_things(noun: str) -> bool:
    """Whether "a NOUN of 12" can be a container or a group that has 12."""
    return noun in CONTAINERS or not categories(noun).isdisjoint(("artifact", "group"))
