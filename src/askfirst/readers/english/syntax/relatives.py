"""Relative clauses that only say which ones, and have no object: "the pens that Tom bought"."""

from __future__ import annotations

import re

from askfirst.readers.english.syntax.adjuncts import read_circumstance
from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.patterns import VERB
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.syntax.verb_groups import read_verb

WITH_SUBJECT = re.compile(r"l?Nr*[vx]++(?![NQ])")
"""A relative clause with a subject of its own: "that Tom bought", "she sold"."""

_WITHOUT_SUBJECT = re.compile(r"l?[vx](?![NQ])")
_HAD = re.compile(r"NxvQ")
"""After a subject, "they had held 5" is a relative clause and then the main verb."""


def read_relative(cursor: Cursor, noun: Phrase) -> None:
    """Read "that Tom bought", "she sold" or "sold" into the noun, if it comes next."""
    if cursor.sees(_HAD) and cursor.text(1) in ("had", "has", "have"):
        noun.relative = Clause(cursor.start, link="that", subject=cursor.phrase(), verb="have")
        noun.relative.end = cursor.word().end
    elif cursor.sees(WITH_SUBJECT) or cursor.sees(_WITHOUT_SUBJECT):
        while noun.of is not None and not noun.words:
            noun = noun.of
        noun.relative = _read_clause(cursor)


def _read_clause(cursor: Cursor) -> Clause:
    marked = cursor.letter == "l"
    if marked:
        cursor.word()
    relative = Clause(cursor.start, link="that")
    if cursor.letter == "N":
        relative.subject = cursor.phrase()
    elif not marked:
        relative.marks.add("passive")
    read_verb(cursor, relative)
    while cursor.letter in "irT" and not cursor.sees(VERB):
        if not read_circumstance(cursor, relative):
            break
    relative.end = cursor.end
    return relative
