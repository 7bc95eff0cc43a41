"""Clauses after a comma about a noun of the clause before: ", which cost $4"."""

from __future__ import annotations

from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.dependents import phrases_with_standard
from askfirst.readers.english.syntax.descriptions import is_bare_each, open_description
from askfirst.readers.english.syntax.subjects import read_subject
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.syntax.verb_groups import read_verb
from askfirst.readers.english.words.measures import measure_of


def open_afterthought(cursor: Cursor, found: list[Clause]) -> Clause | None:
    """Read such a clause up to its verb. If there is none, stay put."""
    began = cursor.at
    cursor.accept(",")
    if cursor.text() == "of" and cursor.text(1) == "which":
        cursor.at += 2
        part = Clause(cursor.start, link="and")
        read_subject(cursor, part, found)
        read_verb(cursor, part)
        return part
    description = _open_about(cursor, found[-1])
    if description is None:
        cursor.at = began
    return description


def _open_about(cursor: Cursor, previous: Clause) -> Clause | None:
    """Read the start of "with 5 at each table", "each of which holds 5" or "5 each"."""
    marks = set()
    if is_bare_each(cursor.upcoming()) and cursor.text(1) == "of":
        cursor.at += 2
        marks.add("each")
    noun = _antecedent(previous, nearest=cursor.letter == "l" and not marks)
    if noun is None:
        return None
    clause = Clause(
        cursor.start, link="that", parent=previous, subject=noun, tense=previous.tense, marks=marks
    )
    if open_description(cursor, previous, clause):
        return clause
    if cursor.starts_with("Qr$") and cursor.text(1) == "each":
        clause.link, clause.verb = "with", "have"
        return clause
    return None


def _antecedent(clause: Clause, *, nearest: bool) -> Phrase | None:
    """The noun that is described: the nearest, or else the last that counts several things."""
    nouns = phrases_with_standard(clause)
    if nearest:
        return max(nouns, key=lambda noun: noun.end, default=None)
    counted = (noun for noun in reversed(nouns) if noun.plural and noun.quantified)
    return next((noun for noun in counted if not measure_of(noun.head)), None)
