"""Clauses that tell more of the noun before them: "3 boxes with 4 pens in each"."""

from __future__ import annotations

import re

from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.patterns import VERB
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.syntax.verb_groups import read_verb
from askfirst.readers.english.words.measures import measure_of

EACH_WITH = re.compile(r"[rN]iQ")
"""The letters of "each with 4 pens"."""

_TAKE_WITH = ("share", "play", "pay", "fill", "split", "start", "begin", "leave", "buy")
"""Verbs that have their own use for "with": "shared them with 3 friends"."""


def open_description(cursor: Cursor, clause: Clause, description: Clause) -> bool:
    """Read the start of "that cost $4", "with 4 in each", "each holding 4" or "worth $4"."""
    if _starts_with_each(cursor):
        cursor.at += 1
        description.marks.add("each")
        if cursor.letter == "g":
            read_verb(cursor, description)
            return True
    if cursor.text() in ("with", "worth") and (phrase := cursor.upcoming(1)):
        if cursor.text() == "with" and cursor.starts_with("iNg") and phrase.determiner == "each":
            _open_with_each(cursor, description, phrase)
            return True
        return _open_verbless(cursor, clause, description, phrase)
    if cursor.letter == "l" and cursor.sees(VERB, 1):
        cursor.word()
        description.tense = "present"
        read_verb(cursor, description)
        return True
    return False


def is_bare_each(phrase: Phrase | None) -> bool:
    """Whether the phrase is "each" with no noun."""
    return phrase is not None and phrase.determiner == "each" and not phrase.words


def _starts_with_each(cursor: Cursor) -> bool:
    """Whether "each with 4", "each worth $4" or "each holding" comes next."""
    if cursor.text() != "each" and not is_bare_each(cursor.upcoming()):
        return False
    return cursor.peek() == "g" or (cursor.sees(EACH_WITH) and cursor.text(1) in ("with", "worth"))


def _open_with_each(cursor: Cursor, description: Clause, each: Phrase) -> None:
    """Read "with each box holding" or "with each holding"."""
    cursor.at += 2
    if each.words:
        description.subject = each
    else:
        description.marks.add("each")
    read_verb(cursor, description)


def _open_verbless(cursor: Cursor, clause: Clause, description: Clause, amount: Phrase) -> bool:
    """Read the "with" of "with 4 pens" or the "worth" of "worth $4" as a verb."""
    has = cursor.text() == "with"
    if not amount.quantified or (has and _belongs_to_verb(cursor, clause, amount)):
        return False
    description.link, description.verb = ("with", "have") if has else ("that", "worth")
    description.verb_end = cursor.word().end
    return True


def _belongs_to_verb(cursor: Cursor, clause: Clause, amount: Phrase) -> bool:
    """Tell "paid for it with $5" from "bought boxes with 4 in each"."""
    if clause.verb not in _TAKE_WITH or measure_of(amount.head) not in (None, "money"):
        return False
    place = cursor.upcoming(3) if cursor.peek(2) == "i" else None
    says_each = cursor.text(2) == "each" or (place is not None and place.determiner == "each")
    return not says_each
