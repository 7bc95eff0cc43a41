"""A sentence as a list of clauses, in the order in which they were written."""

from __future__ import annotations

from contextlib import suppress

from askfirst.readers.english.refusal import Refusal
from askfirst.readers.english.syntax.afterthoughts import open_afterthought
from askfirst.readers.english.syntax.borrowing import borrow_subject, lend_subjects
from askfirst.readers.english.syntax.complements import read_complements
from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.gaps import ends_in_quantity, read_gap
from askfirst.readers.english.syntax.openings import read_opening
from askfirst.readers.english.syntax.patterns import CLAUSE, SUBJECTS, VERB
from askfirst.readers.english.syntax.questions import read_question, starts_question
from askfirst.readers.english.syntax.subjects import read_subject
from askfirst.readers.english.syntax.tagging import doubtful
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.syntax.verb_groups import read_verb

MAX_SUSPECTS = 6
"""How many words of a sentence may be tried as another part of speech."""
_ARTICLES = ("a", "an", "the")


def parse_sentence(tokens: list[Token]) -> list[Clause]:
    """Parse the whole sentence, or raise Refusal.

    If it will not parse, one word may have been mistaken for a verb or for none. That is mended
    when just one such change makes a sentence of it.
    """
    try:
        return _parse(Cursor(tokens))
    except Refusal:
        parses = _mended_parses(tokens)
        if len(parses) != 1:
            raise
        parses[0][0].marks.add("mended")
        return parses[0]


def _mended_parses(tokens: list[Token]) -> list[list[Clause]]:
    """Each parse that comes of taking one doubtful word the other way."""
    suspects = [at for at in doubtful(tokens) if at == 0 or tokens[at - 1].text not in _ARTICLES]
    if len(suspects) > MAX_SUSPECTS:
        return []
    parses = []
    for at in suspects:
        with suppress(Refusal):
            parses.append(_parse(Cursor(tokens, at)))
    return parses


def _parse(cursor: Cursor) -> list[Clause]:
    found: list[Clause] = []
    while cursor.letter != "$":
        began = cursor.at
        _read_clause(cursor, found)
        if cursor.at == began:
            raise cursor.stuck()
    if not found:
        raise cursor.stuck()
    lend_subjects(found)
    return found


def _read_clause(cursor: Cursor, found: list[Clause]) -> None:
    """Read one clause, and add it to `found` with those that hang from it."""
    clause = open_afterthought(cursor, found) if found else _open_whole_first(cursor)
    if clause is None:
        clause = Clause(cursor.start)
        read_opening(cursor, clause, first=not found)
        if starts_question(cursor):
            read_question(cursor, clause, found)
            return
        if not _read_before_verb(cursor, clause, found):
            _read_verbless(cursor, clause, found)
            return
        read_verb(cursor, clause)
    found.append(clause)
    read_complements(cursor, clause, found)


def _open_whole_first(cursor: Cursor) -> Clause | None:
    """Read the opening of "Of the 90 seats, 63 are taken" as "there are 90 seats"."""
    of = 1 if cursor.text() == "out" else 0
    if cursor.text(of) != "of" or cursor.peek(of + 1) not in "NQ":
        return None
    clause = Clause(cursor.start, verb="be", marks={"there", "whole first"})
    cursor.at += of + 1
    return clause


def _read_before_verb(cursor: Cursor, clause: Clause, found: list[Clause]) -> bool:
    """Read the subject or what takes its place, if this is a clause with a verb of its own."""
    if cursor.letter == "e":
        cursor.word()
        clause.marks.add("there")
    elif cursor.letter == "t":
        cursor.word()
        clause.link = "to"
    elif cursor.letter == "g" or cursor.text() in ("being", "having"):
        clause.marks.add("participle")
    elif cursor.sees(VERB):
        return borrow_subject(cursor, clause, found) if found else _open_command(cursor, clause)
    elif cursor.sees(CLAUSE) and not _only_looks_like_clause(cursor, clause, found):
        read_subject(cursor, clause, found)
    else:
        return False
    return True


def _open_command(cursor: Cursor, clause: Clause) -> bool:
    """Give "Take 5 apples" the subject "you"."""
    clause.subject = Phrase(cursor.start, cursor.start, pronoun="you")
    return cursor.starts_with("vQ") and not clause.adjuncts and cursor.at < 2


def _only_looks_like_clause(cursor: Cursor, clause: Clause, found: list[Clause]) -> bool:
    """Whether a list goes on, as in "there are 2 vans and 3 cars parked"."""
    if not found or clause.link != "and":
        return False
    if cursor.sees(SUBJECTS) and _belongs_to_last_list(cursor, found[-1]):
        return True
    if cursor.letter != "Q":
        return False
    if cursor.forms(1) == {"past"}:
        return "there" in found[-1].marks and found[-1].tense == "present"
    return cursor.peek() in "Nl" and bool(found[-1].objects)


def _belongs_to_last_list(cursor: Cursor, previous: Clause) -> bool:
    """Whether the first of what looks like a list of subjects is an item of the clause before.

    It is in "has 2 quarters and a dime, and Bill has" and "has 4 red, 6 blue and the rest are".
    """
    first, connective = cursor.upcoming(), cursor.peek(-1)
    if first is None or connective not in ",c" or not (first.quantified or first.determiner == "a"):
        return False
    if cursor.starts_with(",c", "c", ahead=1) and _cannot_pair(cursor):
        return True
    list_is_open = connective == "," and previous.link in (None, "and")
    return list_is_open and ends_in_quantity(previous)


def _cannot_pair(cursor: Cursor) -> bool:
    """Whether two phrases make no subject: "a dime, and Bill", "a dime and Bill has"."""
    second = cursor.upcoming(2)
    if cursor.peek() == "," or second is None:
        return True
    return second.count == "rest" or (second.named and cursor.text(3) in ("has", "is", "was"))


def _read_verbless(cursor: Cursor, clause: Clause, found: list[Clause]) -> None:
    """What has no verb is the next item of a list, or else the tail of the clause before."""
    if found and _starts_gap(cursor, clause, found[-1]):
        read_gap(cursor, clause, found)
    elif found and cursor.letter in "$,c":
        _attach_trailing(clause, found)
    else:
        raise cursor.stuck()


def _starts_gap(cursor: Cursor, clause: Clause, previous: Clause) -> bool:
    """Whether an item comes next, as in "and 4 pens", or has been read, as in "and for $4"."""
    if clause.link == "and" and any(phrase.quantified for phrase in clause.phrases()):
        return True
    item = cursor.upcoming()
    if item is None or cursor.letter not in "NQ":
        return False
    return bool(clause.link or clause.marks or (previous.adjuncts and item.words))


def _attach_trailing(trailing: Clause, found: list[Clause]) -> None:
    """Adverbs and adjuncts after a last comma belong to the clause before it."""
    owner = next((clause for clause in reversed(found) if clause.asks), found[-1])
    owner.marks |= trailing.marks
    owner.adjuncts += trailing.adjuncts
    owner.stop = owner.stop or trailing.stop
