"""What verbs mean for a count."""

from __future__ import annotations

from askfirst.readers.english.words.tables import class_of_each, curated, word_pairs, word_set

_DATA = curated("verbs")

BE = word_set("am is are was were be been being")
HAVE = word_set("has have had having")
DO = word_set("do does did")

EFFECTS = class_of_each(_DATA["effects"])
CONTROL = class_of_each(_DATA["control"])
PAST = dict(word_pairs(_DATA["past"]["forms"]))
POSTURE = word_set(_DATA["lists"]["posture"])
NEEDING = word_set(_DATA["lists"]["needing"])
REPORTING = word_set(_DATA["lists"]["reporting"])
ASKING = word_set(_DATA["lists"]["asking"])
SHARING = word_set(_DATA["lists"]["sharing"])
BUYING = word_set(_DATA["lists"]["buying"])
MONEY_VERBS = word_set(_DATA["lists"]["money"])
GATHERING = word_set(_DATA["lists"]["gathering"])
LIGHT = word_set(_DATA["lists"]["light"])
FAMILIAR = frozenset(
    verb.partition("_")[0]
    for verb in (*EFFECTS, *POSTURE, *NEEDING, *SHARING, *CONTROL, "cost", "last", "charge")
)
GENERAL = {verb: word_set(members) for verb, members in _DATA["general"].items()}


def includes(general: str, verb: str) -> bool:
    """Whether doing `verb` is a way of doing `general`, as walking is of travelling."""
    if general == verb or verb in GENERAL.get(general, ()):
        return True
    stem, other = general.partition("_")[0], verb.partition("_")[0]
    if stem != other or stem not in (general, verb):
        return False
    # One is the other with a particle, which must leave the effect as it is.
    effects = {EFFECTS.get(general), EFFECTS.get(verb)}
    if None in effects:
        return "neither" not in effects
    return len(effects) == 1
