"""Questions, read as clauses in which one phrase is asked for."""

from __future__ import annotations

import re

from askfirst.readers.english.refusal import Refusal, Span
from askfirst.readers.english.syntax.complements import read_complements
from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.patterns import PLAIN_CLAUSE, SUBJECTS, VERB
from askfirst.readers.english.syntax.relatives import read_relative
from askfirst.readers.english.syntax.subjects import read_modifiers, read_subject
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.syntax.verb_groups import read_adverbs, read_verb
from askfirst.readers.english.words.verbs import ASKING, BE

_ASKED = re.compile(r"W(?:,W)*,?cW")
_INVERTED = re.compile(r"r*[NQ]")
_LATER_VERB = re.compile(r"r*(?:[NQTci,r]|Nv+(?=x))*[vxg]")
_SHARES = {"percent": "percent", "percentage": "percent", "fraction": "fraction"}
_NAMING = re.compile(r"x+[NQ]")


def starts_question(cursor: Cursor) -> bool:
    """Whether a question starts here, perhaps after a preposition: "by how much"."""
    if cursor.letter == "v" and cursor.text() in ASKING:
        return cursor.at == 0 or cursor.peek(-1) in ",r"
    return cursor.starts_with("W", "iW")


def read_question(cursor: Cursor, clause: Clause, found: list[Clause]) -> None:
    """Read a question into `clause`, and add it to `found` with the clauses that hang from it."""
    clause.marks.add("question")
    found.append(clause)
    opener = _read_opener(cursor, clause) if cursor.letter != "W" else None
    if opener is not None and cursor.letter != "W":
        _read_named(cursor, clause, Phrase(opener.start, opener.end, count="asked"))
    else:
        asked = cursor.group(_ASKED)
        asked.count = "asked"
        if "what" in asked.marks:
            _read_what(cursor, clause, asked)
        else:
            _read_after_asked(cursor, clause, asked, found)
    read_complements(cursor, clause, found)
    if "stranded with" in clause.marks and clause.verb in ("start", "begin"):
        clause.verb, clause.marks = "have", (clause.marks - {"stranded with"}) | {"start"}


def _read_opener(cursor: Cursor, clause: Clause) -> Token:
    """Read "find out", or the "by" of "by how much"."""
    opener = cursor.word()
    if opener.text in ("about", "around"):
        raise Refusal("I give exact answers only, and {} asks for an estimate.", cursor.whole)
    if opener.text in ASKING:
        cursor.accept("out")
    else:
        clause.marks.add(f"stranded {opener.text}")
    return opener


def _read_what(cursor: Cursor, clause: Clause, asked: Phrase) -> None:
    """Read "what fraction", "what did it cost" or "what is the cost"."""
    be_follows = cursor.text() in BE or cursor.text(1) == "be"
    if asked.head in _SHARES:
        clause.marks.add(_SHARES[asked.head])
        asked.words, asked.marks = [], set()
        _read_after_asked(cursor, clause, asked, [])
    elif asked.head == "amount" or not (asked.words or be_follows):
        asked.words, asked.marks = [], {"much"}
        _read_after_asked(cursor, clause, asked, [])
    elif asked.words or not cursor.sees(_NAMING):
        raise _unanswerable(Span(asked.start, cursor.whole.end))
    else:
        if cursor.word().text in ("was", "were"):
            clause.tense = "past"
        elif cursor.accept("be"):
            clause.tense = "future"
        _read_named(cursor, clause, asked)


def _unanswerable(span: Span) -> Refusal:
    """The question is not about a quantity."""
    return Refusal("I cannot answer a question like {}.", span, family="unsupported_goal")


def _read_named(cursor: Cursor, clause: Clause, asked: Phrase) -> None:
    """Read "what is the cost of a pen" as "the cost of a pen is how much"."""
    asked.marks = {"much"}
    name = cursor.upcoming()
    if name is not None and name.pronoun is not None:
        raise _unanswerable(cursor.whole)
    if name is not None and name.head == "difference":
        _read_difference(cursor, clause)
    else:
        _read_name(cursor, clause, alone=False)
    clause.verb, clause.verb_end = "be", cursor.end
    clause.objects.append(asked)


def _read_difference(cursor: Cursor, clause: Clause) -> None:
    """Read "the difference between A and B", with B as the standard."""
    difference = cursor.phrase()
    clause.marks.add("difference")
    if difference.of is not None:
        cursor.put_back(difference.of)
    elif not cursor.accept("between"):
        raise cursor.stuck()
    _read_name(cursor, clause, alone=True)
    if cursor.accept("and"):
        clause.standard = Clause(cursor.start)
        _read_name(cursor, clause.standard, alone=True)
        clause.standard.end = cursor.end


def _read_name(cursor: Cursor, clause: Clause, *, alone: bool) -> None:
    """Read "the number of pens that Tom has". Unless `alone`, a list may follow "of"."""
    name = clause.subject = cursor.phrase()
    if not alone and name.of is not None and cursor.starts_with("NcN", "N,N", ahead=-1):
        cursor.put_back(name.of)
        name.of = cursor.group(SUBJECTS)
    read_modifiers(cursor, clause, name)
    if name.relative is None:
        read_relative(cursor, name)
    if cursor.sees(PLAIN_CLAUSE) or cursor.starts_with("NcN", "N,N", "lN"):
        cursor.accept("that")
        name.relative = Clause(cursor.start, link="that", subject=cursor.group(SUBJECTS))
        read_verb(cursor, name.relative)


def _read_after_asked(cursor: Cursor, clause: Clause, asked: Phrase, found: list[Clause]) -> None:
    """The asked phrase is the object if another subject follows, and otherwise the subject."""
    read_modifiers(cursor, clause, asked)
    auxiliary = cursor.word() if cursor.letter == "x" else None
    if cursor.accept("there"):
        clause.marks.add("there")
    elif auxiliary is not None and _is_inverted(cursor, asked, auxiliary.text):
        read_adverbs(cursor, clause)
        read_subject(cursor, clause, found)
    elif auxiliary is None and cursor.sees(PLAIN_CLAUSE):
        read_subject(cursor, clause, found)
    elif auxiliary is not None or cursor.sees(VERB):
        clause.subject = asked
    else:
        raise _unanswerable(Span(asked.start, cursor.whole.end))
    read_verb(cursor, clause, auxiliary)
    if clause.subject is not asked:
        clause.objects.append(asked)


def _is_inverted(cursor: Cursor, asked: Phrase, auxiliary: str) -> bool:
    """Tell "how many did Tom buy" and "how old is Tom" from "how many are girls"."""
    subject = cursor.upcoming()
    if not cursor.sees(_INVERTED):
        return False
    if cursor.sees(_LATER_VERB) or asked.degree is not None or "much" in asked.marks:
        return True
    return auxiliary in BE and subject is not None and _is_definite(subject)


def _is_definite(phrase: Phrase) -> bool:
    """Whether the phrase is like "Tom", "the box" or "it"."""
    return phrase.named or phrase.determiner not in (None, "a") or phrase.pronoun is not None
