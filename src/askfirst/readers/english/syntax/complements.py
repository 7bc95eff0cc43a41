"""What follows a verb: objects, adjuncts, a standard of comparison, and clauses that hang on."""

from __future__ import annotations

from askfirst.readers.english.syntax.adjuncts import read_adjunct, read_circumstance
from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.dependents import absorb, open_dependent, stands_alone
from askfirst.readers.english.syntax.objects import read_object
from askfirst.readers.english.syntax.patterns import CLAUSE, OBJECTS, VERB
from askfirst.readers.english.syntax.relatives import read_relative
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.syntax.verb_groups import read_verb

MAX_DEPENDENTS = 6
"""How many clauses may hang one from another."""


def read_complements(cursor: Cursor, clause: Clause, found: list[Clause], depth: int = 0) -> None:
    """Read all that belongs to the verb. Clauses that hang from this one are added to `found`."""
    if depth > MAX_DEPENDENTS:
        raise cursor.stuck()
    clause.end = max(clause.end, cursor.end)
    while cursor.letter not in "$,cW":
        if (dependent := open_dependent(cursor, clause)) is not None:
            inner: list[Clause] = []
            read_complements(cursor, dependent, inner, depth + 1)
            if inner or stands_alone(dependent):
                found += [dependent, *inner]
            else:
                absorb(clause, dependent)
        elif _read_part(cursor, clause, depth):
            clause.end = cursor.end
        else:
            return


def _read_part(cursor: Cursor, clause: Clause, depth: int) -> bool:
    """Read one object, adjunct or standard, if the next is this clause's."""
    letter = cursor.letter
    if letter == "h":
        return _read_comparison(cursor, clause, depth)
    if letter in "NQ" and (phrase := cursor.upcoming()):
        return read_object(cursor, clause, phrase)
    return read_circumstance(cursor, clause)


def _read_comparison(cursor: Cursor, clause: Clause, depth: int) -> bool:
    """Read what "than" or "as" opens. In "as a gift" it is only a preposition."""
    compares = cursor.text() == "than" or any("as" in phrase.marks for phrase in clause.phrases())
    if not compares:
        return not cursor.sees(CLAUSE, 1) and read_adjunct(cursor, clause)
    if clause.standard is None:
        _read_standard(cursor, clause, depth)
        return True
    return clause.standard.standard is None and _read_comparison(cursor, clause.standard, depth + 1)


def _read_standard(cursor: Cursor, clause: Clause, depth: int) -> None:
    """Read "than Tom", "than on Monday", "than he sold", "as Ann does"."""
    cursor.word()
    standard = clause.standard = Clause(cursor.start, tense=clause.tense)
    _read_standard_subject(cursor, standard)
    if cursor.letter == "l":
        standard.end = cursor.end
        return
    if cursor.sees(VERB):
        read_verb(cursor, standard)
    hanging: list[Clause] = []
    read_complements(cursor, standard, hanging, depth + 1)
    if hanging or standard.end < standard.start:
        raise cursor.stuck()


def _read_standard_subject(cursor: Cursor, standard: Clause) -> None:
    """Read the subject, past the empty words of "than what Tom has" and "than does Tom"."""
    if (opener := cursor.upcoming()) and _is_placeholder(opener):
        cursor.phrase()
        cursor.accept("that", "who", "which")
    if cursor.starts_with("xN"):
        cursor.accept("do", "does", "did")
    if cursor.accept("there"):
        standard.marks.add("there")
    elif cursor.letter in "NQ":
        subject = standard.subject = cursor.group(OBJECTS)
        if subject.head in ("number", "amount") or (subject.of and not subject.words):
            read_relative(cursor, subject)


def _is_placeholder(phrase: Phrase) -> bool:
    """Whether the phrase is "what" or "those" alone."""
    bare = not phrase.words and phrase.of is None and phrase.possessor is None
    return bare and (phrase.determiner == "the" or "what" in phrase.marks)
