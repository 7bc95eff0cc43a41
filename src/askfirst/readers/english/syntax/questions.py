"""Questions, read as clauses in which one phrase is asked for."""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.refusal import Refusal, Span
from askfirst.readers.english.syntax.complements import read_complements
from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.nouns import is_finite_verb
from askfirst.readers.english.syntax.phrases import read_phrase
from askfirst.readers.english.syntax.subjects import read_modifiers, read_subject, starts_clause
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.syntax.verb_groups import BE, read_adverbs, read_verb, starts_verb
from askfirst.readers.english.words.verbs import ASKING

_OPENERS = frozenset({"how-many", "how-much", "how", "what"})


def starts_question(cursor: Cursor) -> bool:
    """Whether a question starts here, perhaps after a preposition: "by how much"."""
    if cursor.token.word.closed == "preposition":
        return cursor.following.text in _OPENERS and cursor.text not in ("about", "around")
    return cursor.text in _OPENERS or (cursor.text in ASKING and _is_command(cursor))


def _is_command(cursor: Cursor) -> bool:
    before = cursor.tokens[cursor.at - 1].text if cursor.at else ","
    return before in (",", "then", "please", "and", "so") or cursor.following.text == "the"


def read_question(
    cursor: Cursor, clause: Clause, found: list[Clause], *, commanded: bool = False
) -> None:
    """Read a question into `clause`, and add it to `found` with the clauses that hang from it."""
    clause.marks.add("question")
    if cursor.token.word.closed == "preposition":
        clause.marks.add(f"stranded {cursor.take().text}")
    if cursor.accept(*ASKING):
        commanded = True
        cursor.accept("out")
    if cursor.text == "what" or (commanded and cursor.text not in _OPENERS):
        found.append(clause)
        _read_what(cursor, clause)
    else:
        _read_how(cursor, clause, found)
    read_complements(cursor, clause, found)
    if not clause.verb:
        clause.verb = "be"


def _unsupported(cursor: Cursor, start: int) -> Refusal:
    span = Span(start, cursor.tokens[-1].end)
    return Refusal("I cannot answer a question like {}.", span, family="unsupported_goal")


def _read_what(cursor: Cursor, clause: Clause) -> None:
    """Read "what is the cost of a pen" as "the cost of a pen is how much"."""
    opener = cursor.token
    asked = Phrase(opener.start, opener.end, count="asked", marks={"much"})
    if cursor.accept("what"):
        if cursor.text in ("percent", "percentage", "fraction"):
            _read_share(cursor, clause, asked)
            return
        if cursor.token.word.closed != "auxiliary":
            raise _unsupported(cursor, opener.start)
        auxiliary = cursor.take()
        if auxiliary.text not in BE and not cursor.accept("be"):
            read_subject(cursor, clause, "inverted")
            read_verb(cursor, clause, auxiliary)
            clause.objects.append(asked)
            return
        clause.tense = "past" if auxiliary.text in ("was", "were") else "present"
    if cursor.text == "the" and cursor.following.text == "difference":
        _read_difference(cursor, clause)
    elif not read_subject(cursor, clause, "object"):
        raise _unsupported(cursor, opener.start)
    clause.verb = "be"
    clause.objects.append(asked)


def _read_share(cursor: Cursor, clause: Clause, asked: Phrase) -> None:
    """Read "what fraction of the pens are red"."""
    clause.marks.add("fraction" if cursor.take().text == "fraction" else "percent")
    asked.marks.clear()
    if cursor.accept("of"):
        asked.of = read_phrase(cursor, "subject")
    asked.end = cursor.end
    _read_after_asked(cursor, clause, asked)


def _read_difference(cursor: Cursor, clause: Clause) -> None:
    cursor.skip(2)
    if not cursor.accept("between", "of", "in") or not read_subject(
        cursor, clause, "object", comparing=True
    ):
        raise cursor.stuck()
    clause.marks.add("difference")
    if cursor.accept("and"):
        clause.standard = Clause(cursor.token.start)
        if not read_subject(cursor, clause.standard, "object", comparing=True):
            raise cursor.stuck()


def _read_how(cursor: Cursor, clause: Clause, found: list[Clause]) -> None:
    start = cursor.token.start
    askeds = [read_phrase(cursor, "subject")]
    while cursor.text == "and" and cursor.following.text == "how-many":
        cursor.take()
        askeds.append(read_phrase(cursor, "subject"))
    members = [asked for asked in askeds if asked is not None and asked.count == "asked"]
    if len(members) < len(askeds):
        raise _unsupported(cursor, start)
    asked = members[0] if len(members) == 1 else Phrase(start, cursor.end, members=members)
    found.append(clause)
    read_modifiers(cursor, clause, members[-1], "subject")
    _read_after_asked(cursor, clause, asked)


def _read_after_asked(cursor: Cursor, clause: Clause, asked: Phrase) -> None:
    """The asked phrase is the object if another subject follows, and otherwise the subject."""
    if cursor.token.word.closed == "auxiliary":
        auxiliary = cursor.take()
        if cursor.accept("there"):
            clause.marks.add("there")
            clause.objects.append(asked)
            read_verb(cursor, clause, auxiliary)
        elif _is_inverted(cursor, clause, asked, auxiliary.text):
            if cursor.accept("not"):
                clause.marks.add("not")
            if not read_subject(cursor, clause, "inverted"):
                raise cursor.stuck()
            read_verb(cursor, clause, auxiliary)
            clause.marks.add("inverted")
            clause.objects.append(asked)
        else:
            clause.subject = asked
            read_verb(cursor, clause, auxiliary)
    elif starts_clause(cursor) and (cursor.token.name or not is_finite_verb(cursor.token)):
        if cursor.accept("there"):
            clause.marks.add("there")
        else:
            read_subject(cursor, clause, "subject")
        read_verb(cursor, clause)
        clause.objects.append(asked)
    else:
        clause.subject = asked
        if starts_verb(cursor):
            read_verb(cursor, clause)
        else:
            read_adverbs(cursor, clause)
            clause.marks.add("verbless")


def _is_inverted(cursor: Cursor, clause: Clause, asked: Phrase, auxiliary: str) -> bool:
    token = cursor.peek(int(cursor.text == "not"))
    if token.text == "that" and cursor.following.text in ("", "altogether"):
        return False
    if token.name or token.word.closed in ("pronoun", "determiner", "possessive", "number"):
        return True
    if token.word.closed is not None or (token.word.noun is None and not token.word.adjective):
        return False
    if auxiliary in BE:
        return asked.degree is not None
    began = cursor.at
    trial = replace(clause, adjuncts=[], marks=set())
    found = read_subject(cursor, trial, "inverted") and starts_verb(cursor)
    cursor.move_to(began)
    return found
