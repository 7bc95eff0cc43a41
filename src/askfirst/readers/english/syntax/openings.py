"""What comes before a subject: connectives, adverbs, times and places."""

from __future__ import annotations

import re

from askfirst.readers.english.syntax.adjuncts import TIME_LINKS, is_rate, read_adjunct
from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.patterns import CLAUSE
from askfirst.readers.english.syntax.questions import starts_question
from askfirst.readers.english.syntax.tree import Adjunct, Clause
from askfirst.readers.english.syntax.verb_groups import read_adverbs
from askfirst.readers.english.words.lexicon import PERIODS

_ALSO_PREPOSITIONS = TIME_LINKS | {"as"}
_GERUND = re.compile(r"r*g")
_OFFSET = re.compile(r"Q(?:r|ir)[,NQe]")
"""The letters of "3 years ago" or "3 years from now", and then a clause."""
_PAIR = re.compile(r"[NT]c[NT](?=[,NQe])")
"""Two things in a phrase that opens the sentence: "On Monday and Friday, Tom..."."""


def read_opening(cursor: Cursor, clause: Clause, *, first: bool) -> None:
    """Read up to the subject, or to a question."""
    while not starts_question(cursor):
        if cursor.letter in ",c":
            cursor.word()
            if clause.link in (None, "and") and not (clause.adjuncts or clause.marks):
                clause.start, clause.link = cursor.start, None if first else "and"
        elif cursor.letter in "r!":
            read_adverbs(cursor, clause)
        elif _opens_subordinate(cursor):
            link = cursor.word().text
            clause.link = "said" if link == "that" else link
        elif not _read_setting(cursor, clause):
            return


def _opens_subordinate(cursor: Cursor) -> bool:
    """Tell "after he ate" and "by selling" from "after lunch"."""
    letter = cursor.letter
    if letter == "i":
        return cursor.sees(_GERUND, 1)
    if letter not in "uh" or cursor.text() == "than":
        return False
    if cursor.text() not in _ALSO_PREPOSITIONS:
        return True
    if cursor.sees(_GERUND, 1) or cursor.text(1) in ("being", "having"):
        return True
    return cursor.sees(CLAUSE, 1) and not cursor.starts_with("NN", "QN", ahead=1)


def _read_setting(cursor: Cursor, clause: Clause) -> bool:
    """Read a time or a place. The "he buys" of "for every pen he buys," is passed over."""
    if cursor.letter == "T" or _starts_period(cursor):
        clause.adjuncts.append(Adjunct("", cursor.group(_PAIR)))
        cursor.accept("from")
        return True
    if cursor.letter not in "iuh" or not read_adjunct(cursor, clause, _PAIR):
        return False
    if cursor.starts_with("Nv,", "NvN") and is_rate(clause.adjuncts[-1]):
        cursor.at += 2
    return True


def _starts_period(cursor: Cursor) -> bool:
    """Whether "one day" or "3 years ago" opens the clause. "One day" then counts nothing."""
    phrase = cursor.upcoming()
    if phrase is None or phrase.count != "number":
        return False
    if phrase.head not in PERIODS and phrase.head != "occasion":
        return False
    if cursor.at == 0 and phrase.value == 1 and cursor.peek() in ",NQe":
        phrase.count, phrase.value, phrase.determiner = None, None, "that"
        return True
    return cursor.sees(_OFFSET) and cursor.text(1) != "each"
