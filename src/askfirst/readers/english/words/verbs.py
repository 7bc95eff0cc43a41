"""What verbs mean for a count."""

from __future__ import annotations

from askfirst.readers.english.words.tables import class_of_each, curated, word_pairs, word_set

_DATA = curated("verbs")

EFFECTS = class_of_each(_DATA["effects"])
CONTROL = class_of_each(_DATA["control"])
PAST = dict(word_pairs(_DATA["past"]["forms"]))
POSTURE = word_set(_DATA["lists"]["posture"])
NEEDING = word_set(_DATA["lists"]["needing"])
REPORTING = word_set(_DATA["lists"]["reporting"])
ASKING = word_set(_DATA["lists"]["asking"])
SHARING = word_set(_DATA["lists"]["sharing"])
BUYING = word_set(_DATA["lists"]["buying"])
FAMILIAR = frozenset(
    verb.partition("_")[0]
    for verb in (*EFFECTS, *POSTURE, *NEEDING, *SHARING, *CONTROL, "cost", "last", "charge")
)
_GENERAL = {verb: word_set(members) for verb, members in _DATA["general"].items()}


def includes(general: str, verb: str) -> bool:
    """Whether doing `verb` is a way of doing `general`, as walking is of travelling."""
    return general == verb or verb in _GENERAL.get(general, ())
