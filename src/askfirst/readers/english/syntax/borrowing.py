"""Subjects that are left out, and are taken from another clause."""

from __future__ import annotations

from askfirst.readers.english.syntax.adjuncts import is_rate
from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.gaps import HANGING
from askfirst.readers.english.syntax.tree import Clause


def borrow_subject(cursor: Cursor, clause: Clause, found: list[Clause]) -> bool:
    """In "Tom had 5 and sold 2", the second verb takes the subject of the first."""
    lenders = [other for other in found if other.link not in HANGING]
    if _continues_description(cursor, found[-1]):
        lenders.append(found[-1])
        clause.link = "that"
    lender = next((other for other in reversed(lenders) if other.subject), None)
    if lender is None or lender.subject is None or "there" in lender.marks:
        return False
    clause.parent, clause.subject = lender, lender.subject
    if cursor.forms() == {"base"}:
        clause.tense, clause.mood = lender.tense, lender.mood
    if lender.link == "if":
        clause.link = "if"
    if lender.subject.plural and "each" in lender.marks:
        clause.marks.add("each")
    rates = filter(is_rate, lender.adjuncts)
    clause.adjuncts += [rate for rate in rates if rate.phrase.end <= lender.subject.start]
    return True


def _continues_description(cursor: Cursor, last: Clause) -> bool:
    """Whether the verb is like the "has" of "a box that is red and has 3 pens"."""
    describes = last.link == "that" and last.verb in ("be", "have", "cost")
    of_thing = last.subject is not None and not last.subject.named
    return describes and of_thing and cursor.text() in ("is", "was", "has", "had")


def lend_subjects(found: list[Clause]) -> None:
    """Give "After eating 3, Tom..." and "To bake a pie, Ann..." the main clause's subject."""
    for at, clause in enumerate(found):
        if clause.subject is not None or _is_finite(clause):
            continue
        main = next(filter(_is_finite, [*reversed(found[:at]), *found[at + 1 :]]), None)
        if main is not None:
            clause.parent, clause.tense = main, main.tense
            if main.subject is not None and not main.subject.quantified:
                clause.subject = main.subject


def _is_finite(clause: Clause) -> bool:
    return clause.link != "to" and "participle" not in clause.marks
