"""What says when, where and how: adverbs, times and prepositional phrases."""

from __future__ import annotations

import re

from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.particles import PARTICLES, read_particle
from askfirst.readers.english.syntax.patterns import CLAUSE, OBJECTS
from askfirst.readers.english.syntax.tree import Adjunct, Clause
from askfirst.readers.english.syntax.verb_groups import read_adverbs
from askfirst.readers.english.words.verbs import EFFECTS

TIME_LINKS = frozenset({"after", "before", "until", "since"})
"""Words that can open a phrase or a clause."""
TIME_CLAUSES = TIME_LINKS | {"while", "when", "doing"}
"""The links of clauses that the main clause may follow with no comma."""
SUBJECT_PRONOUNS = ("he", "she", "they", "we", "i")

_STRANDED_MARKS = {"before": "earlier", "after": "later"}


def read_circumstance(cursor: Cursor, clause: Clause) -> bool:
    """Read an adverb, a time, a particle or an adjunct after a verb, if it is this clause's."""
    letter = cursor.letter
    if letter in "r!":
        if cursor.text() == "then" and (cursor.sees(CLAUSE, 1) or cursor.peek() in "vQ"):
            return False
        read_adverbs(cursor, clause)
    elif letter == "T":
        clause.adjuncts.append(Adjunct("", cursor.group(OBJECTS)))
    elif letter == "u" and cursor.text() in TIME_LINKS:
        if cursor.sees(CLAUSE, 1) or cursor.peek() == "g":
            return False
        _read_preposition(cursor, clause)
    elif letter not in "if" or (cursor.peek() == "W" and not _is_phrasal(cursor, clause)):
        return False
    elif not read_particle(cursor, clause):
        _read_preposition(cursor, clause)
    return True


def _is_phrasal(cursor: Cursor, clause: Clause) -> bool:
    """Whether the "on" of "if 6 got on how many are there" belongs to the verb before it."""
    text = cursor.text()
    return text in PARTICLES or (not clause.objects and f"{clause.verb}_{text}" in EFFECTS)


def _read_preposition(cursor: Cursor, clause: Clause) -> None:
    """Read a preposition, which may have no phrase: "did he run for", "than before"."""
    if not read_adjunct(cursor, clause):
        text = cursor.word().text
        clause.marks.add(_STRANDED_MARKS.get(text, f"stranded {text}"))


def read_adjunct(cursor: Cursor, clause: Clause, lists: re.Pattern[str] = OBJECTS) -> bool:
    """Read a phrase with its preposition. If there is none, stay put."""
    text = cursor.text()
    out_of = text in ("out", "off") and cursor.text(1) == "of"
    preposition, length = ("from", 2) if out_of else (text, 1)
    phrase = cursor.upcoming(length)
    if phrase is None or phrase.count == "asked" or phrase.pronoun in SUBJECT_PRONOUNS:
        return False
    for _ in range(length):
        cursor.word()
    clause.adjuncts.append(Adjunct(preposition, cursor.group(lists)))
    return True


def is_rate(adjunct: Adjunct) -> bool:
    """Whether the adjunct is like "per day" or "in each box"."""
    return adjunct.preposition == "per" or adjunct.phrase.determiner == "each"
