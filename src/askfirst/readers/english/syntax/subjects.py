"""Subjects, with all that can stand between a noun and its verb."""

from __future__ import annotations

import re

from askfirst.readers.english.syntax.adjuncts import read_adjunct
from askfirst.readers.english.syntax.complements import read_complements
from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.descriptions import open_description
from askfirst.readers.english.syntax.patterns import SUBJECTS, VERB
from askfirst.readers.english.syntax.relatives import read_relative
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.syntax.verb_groups import read_adverbs

_PLACES = re.compile(r"NcN(?=r*[vx])")
_APPOSITION = re.compile(r",N,r*[vx]")
_ASIDE = re.compile(r",l[^,$]*,r*[vx]")
_RELATIVE = re.compile(r"(?:l|N|lN)r*[vx]+(?:i[NT]?|T|r)*[vx]|v(?:i[NT]|T)*x|NxvQ")
"""A relative clause with no object, and then the main verb."""
_FULL_RELATIVE = re.compile(r"lr*[vx]+[NQ](?:i[NT]|T)*[vx]")
_PARTICIPLE = re.compile(r"gN?(?:i[NT])*[vx]")


def read_subject(cursor: Cursor, clause: Clause, found: list[Clause]) -> None:
    """Read a subject into the clause. Its prepositional phrases become the clause's adjuncts."""
    subject = clause.subject = cursor.group(SUBJECTS)
    if subject.pronoun is not None:
        return
    if cursor.sees(_APPOSITION):
        _read_apposition(cursor, subject)
    elif cursor.sees(_ASIDE) or cursor.sees(_FULL_RELATIVE):
        _read_aside(cursor, clause, found)
    read_modifiers(cursor, clause, subject)


def _read_apposition(cursor: Cursor, subject: Phrase) -> None:
    """Read the name in "her brother, Tom, has"."""
    cursor.word()
    other = cursor.phrase()
    cursor.word()
    if other.numbered or other.members:
        raise cursor.stuck()
    if other.named and not subject.named:
        subject.words = subject.words + other.words


def _read_aside(cursor: Cursor, clause: Clause, found: list[Clause]) -> None:
    """Read the middle of "Tom, who has 3 pens, buys" as a clause of its own."""
    cursor.accept(",")
    aside = Clause(cursor.start, link="that", parent=clause, subject=clause.subject)
    if not open_description(cursor, clause, aside):
        raise cursor.stuck()
    found.append(aside)
    read_complements(cursor, aside, found)
    cursor.accept(",")


def read_modifiers(cursor: Cursor, clause: Clause, noun: Phrase) -> None:
    """Read what follows a noun and narrows it: "on the shelf", "that she sold", "than Tom"."""
    while True:
        letter = cursor.letter
        if letter == "T":
            clause.adjuncts.append(Adjunct("", cursor.phrase()))
        elif letter == "h" and noun.quantified and clause.standard is None:
            _read_standard(cursor, clause)
        elif letter in "r!" and (noun.count == "asked" or not cursor.sees(VERB)):
            read_adverbs(cursor, clause)
        elif noun.count != "asked" and noun.relative is None and cursor.sees(_RELATIVE):
            began = cursor.at
            read_relative(cursor, noun)
            if cursor.at == began:
                return
        elif cursor.sees(_PARTICIPLE):
            clause.adjuncts.append(Adjunct("doing", _read_activity(cursor)))
        elif letter not in "if" or not read_adjunct(cursor, clause, _PLACES):
            return


def _read_activity(cursor: Cursor) -> Phrase:
    """Read the "playing chess" of "the boys playing chess have"."""
    verb = cursor.word()
    thing = cursor.phrase() if cursor.letter == "N" else None
    return Phrase(verb.start, verb.end, words=[verb], of=thing, marks={"verb"})


def _read_standard(cursor: Cursor, clause: Clause) -> None:
    """Read the "than girls" of "how many more boys than girls are there"."""
    cursor.word()
    standard = clause.standard = Clause(cursor.start)
    if cursor.letter in "NT":
        standard.subject = cursor.group(_PLACES)
    elif not read_adjunct(cursor, standard, _PLACES):
        raise cursor.stuck()
    standard.end = cursor.end
