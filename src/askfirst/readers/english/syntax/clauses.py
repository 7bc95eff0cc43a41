"""A sentence as a list of clauses, in the order in which they were written."""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.refusal import Span, unread
from askfirst.readers.english.syntax.complements import read_complements
from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.gaps import read_gap
from askfirst.readers.english.syntax.nouns import acts_as_verb, starts_time
from askfirst.readers.english.syntax.questions import read_question, starts_question
from askfirst.readers.english.syntax.subjects import (
    read_adjunct,
    read_clause_start,
    read_offset,
    read_subject,
    starts_clause,
)
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.syntax.verb_groups import (
    is_adverb,
    read_verb,
    starts_infinitive,
    starts_verb,
)
from askfirst.readers.english.words.kinds import is_a
from askfirst.readers.english.words.lexicon import ADVERBS, PERIODS, look_up
from askfirst.readers.english.words.verbs import REPORTING

_ALSO_PREPOSITIONS = frozenset({"after", "before", "since", "until", "as"})


def parse_sentence(tokens: list[Token]) -> list[Clause]:
    """Parse the whole sentence, or raise Refusal."""
    cursor = Cursor(tokens)
    found: list[Clause] = []
    while not cursor.done:
        began = cursor.at
        _read_clause(cursor, found)
        if cursor.at == began:
            raise cursor.stuck()
    _lend_subjects(found)
    return found


def _read_clause(cursor: Cursor, found: list[Clause]) -> None:
    clause = Clause(cursor.token.start)
    if found and _read_afterthought(cursor, clause, found):
        return
    if not found and _read_whole_first(cursor, found):
        return
    _read_opening(cursor, clause, found)
    previous = found[-1] if found else None
    asks_on = (
        previous is not None
        and previous.asks
        and clause.link == "and"
        and cursor.following.text == "number"
    )
    if starts_question(cursor) or asks_on:
        read_question(cursor, clause, found, commanded=asks_on)
    elif (
        cursor.done
        and previous is not None
        and not any(
            a.phrase.quantified
            for a in clause.adjuncts
            if clause.link == "and" and a.preposition in ("for", "at")
        )
    ):
        _attach_trailing(clause, found)
    elif _read_start(cursor, clause, found):
        if (
            previous is not None
            and clause.link in (None, "that")
            and any(p.factor is not None and "as" not in p.marks for p in previous.objects)
        ):
            raise unread(Span(previous.start, cursor.end))
        found.append(clause)
        read_complements(cursor, clause, found)
    elif previous is None or not read_gap(cursor, clause, found):
        raise cursor.stuck()


def _read_whole_first(cursor: Cursor, found: list[Clause]) -> bool:
    """Read the opening of "Of the 90 seats, 63 are taken" as "there are 90 seats"."""
    if cursor.text not in ("out", "of"):
        return False
    skip = int(cursor.text == "out")
    if cursor.peek(skip).text != "of" or "#" not in (
        cursor.peek(skip + 1).text,
        cursor.peek(skip + 2).text,
    ):
        return False
    clause = Clause(cursor.token.start, verb="be", marks={"there"})
    cursor.skip(skip + 1)
    found.append(clause)
    read_complements(cursor, clause, found)
    return True


def _read_afterthought(cursor: Cursor, clause: Clause, found: list[Clause]) -> bool:
    """Read ", with 5 at each table" or ", 9 pieces each", which say what those counted hold."""
    if cursor.text != ",":
        return False
    holders = [p for other in found for p in other.objects if p.count is not None and p.plural]
    if not holders:
        return False
    worth = cursor.following.text == "worth"
    if cursor.following.text in ("with", "worth") and cursor.peek(2).text in ("#", "total-of"):
        cursor.skip(2)
    elif (
        cursor.following.text == "#" and cursor.peek(3).text == "each" and cursor.peek(4).text == ""
    ):
        cursor.skip(1)
    else:
        return False
    clause.start, clause.link, clause.parent = cursor.token.start, "with", found[-1]
    clause.subject, clause.verb, clause.tense = (
        holders[-1],
        "be" if worth else "have",
        found[-1].tense,
    )
    clause.marks |= {"worth", "total"} if worth else set()
    found.append(clause)
    read_complements(cursor, clause, found)
    return True


def _read_opening(cursor: Cursor, clause: Clause, found: list[Clause]) -> None:
    """Read what comes before the subject: connectives, adverbs, times and places."""
    while not cursor.done and not starts_question(cursor):
        token = cursor.token
        if token.text in (",", ":") or token.word.closed == "conjunction":
            cursor.take()
            if not (clause.adjuncts or clause.marks or clause.link not in (None, "and")):
                clause.start, clause.link = cursor.token.start, "and" if found else None
        elif token.text in ADVERBS:
            clause.marks.add(ADVERBS[cursor.take().text])
        elif (
            token.text in ("first", "next", "there")
            and not starts_time(cursor)
            and _is_aside(cursor)
        ):
            clause.marks.add("later" if cursor.take().text == "next" else "filler")
        elif token.word.closed == "subordinator" and _opens_subordinate(cursor):
            clause.link = cursor.take().text
        elif token.text == "that" and found and _reports(cursor, found[-1]):
            clause.link = cursor.take().text if found[-1].objects else "said"
            cursor.accept("that")
        elif starts_infinitive(cursor) or (token.text == "of" and cursor.following.text == "which"):
            return
        elif read_offset(cursor, clause):
            continue
        elif _starts_period(cursor):
            period = cursor.following
            determiner = "each" if cursor.take().text != "#" else "a"
            clause.adjuncts.append(
                Adjunct("", Phrase(token.start, cursor.take().end, determiner, words=[period]))
            )
        elif token.word.closed in ("preposition", "subordinator") or starts_time(cursor):
            if token.text == "by" and "ing" in cursor.following.word.forms:
                clause.link = cursor.take().text
            elif not read_adjunct(cursor, clause, "object"):
                return
            else:
                _skip_relative(cursor, clause)
        elif is_adverb(token) and token.word.closed is None and not starts_clause(cursor):
            cursor.take()
        else:
            return


def _starts_period(cursor: Cursor) -> bool:
    """Whether "every day" or "one day" opens the clause and is not its subject."""
    if cursor.following.text not in PERIODS:
        return False
    token, following = cursor.token, cursor.peek(2)
    counts = token.text in ("each", "every") or (token.value == 1 and cursor.at == 0)
    before_subject = following.name or following.word.closed in (
        "mark",
        "pronoun",
        "determiner",
        "possessive",
        "number",
    )
    return counts and (before_subject or following.text == "there")


def _skip_relative(cursor: Cursor, clause: Clause) -> None:
    """Read the "they sold" of "for every 3 pens they sold, they earned a point"."""
    began = cursor.at
    if clause.adjuncts[-1].phrase.determiner == "each" and cursor.following.word.verb:
        cursor.skip(2)
        if cursor.tokens[began].word.closed != "pronoun" or not (
            cursor.text == "," or starts_clause(cursor)
        ):
            cursor.move_to(began)


def _is_aside(cursor: Cursor) -> bool:
    following = cursor.following
    return following.text == "," or following.name or following.word.closed == "pronoun"


def _opens_subordinate(cursor: Cursor) -> bool:
    if cursor.text not in _ALSO_PREPOSITIONS:
        return True
    cursor.skip(1)
    opens = starts_clause(cursor) or _is_participle(cursor)
    cursor.skip(-1)
    return opens


def _is_participle(cursor: Cursor) -> bool:
    word = cursor.token.word
    return ("ing" in word.forms and not cursor.token.name) or cursor.text in ("being", "having")


def _reports(cursor: Cursor, previous: Clause) -> bool:
    cursor.skip(1)
    opens = starts_clause(cursor)
    cursor.skip(-1)
    return opens and (previous.verb in REPORTING or bool(previous.objects))


def _read_start(cursor: Cursor, clause: Clause, found: list[Clause]) -> bool:
    """Read up to the verb, if this is a clause with a verb of its own."""
    began = cursor.at
    if cursor.text == "there" and starts_clause(cursor):
        cursor.take()
        clause.marks.add("there")
    elif starts_infinitive(cursor):
        cursor.take()
        clause.link = "to"
    elif found and _read_relative_subject(cursor, clause, found[-1]):
        pass
    elif (
        _is_participle(cursor)
        and (clause.link or not starts_clause(cursor))
        and not (clause.link == "and" and starts_clause(cursor))
    ):
        clause.marks.add("participle")
    elif found and (acts_as_verb(cursor) or cursor.text in ("each", "not")) and starts_verb(cursor):
        if not _borrow_subject(cursor, clause, found):
            return False
    elif (start := read_clause_start(cursor)) is not None:
        if found and _is_really_gap(cursor, start.subject, clause, found[-1]):
            cursor.move_to(began)
            return False
        clause.subject, clause.standard = start.subject, start.standard
        clause.adjuncts += start.adjuncts
        clause.marks |= start.marks
    elif not found and "base" in cursor.token.word.forms and cursor.following.text == "#":
        clause.subject = Phrase(cursor.token.start, cursor.token.start, pronoun="you")
    else:
        return False
    read_verb(cursor, clause)
    if "participle" in clause.marks:
        clause.marks.discard("ongoing")
    return True


def _read_relative_subject(cursor: Cursor, clause: Clause, previous: Clause) -> bool:
    """Read ", who", ", each of which" and "of which", which stand for the last noun."""
    if cursor.text not in ("each", "of") and cursor.token.word.closed != "relative":
        return False
    phrases = list(previous.phrases())
    if previous.standard is not None:
        phrases.extend(previous.standard.phrases())
    if not phrases:
        return False
    noun = max(phrases, key=lambda phrase: phrase.end)
    if cursor.text == "each":
        noun = next((p for p in reversed(previous.objects) if p.plural and not noun.plural), noun)
    if (
        cursor.text == "each"
        and cursor.following.text == "of"
        and cursor.peek(2).word.closed == "relative"
    ):
        cursor.skip(2)
        clause.marks.add("each")
    elif cursor.text == "each" and cursor.following.text == "with":
        cursor.substitute(replace(cursor.following, text="has", word=look_up("has")), ahead=1)
        clause.marks.add("each")
    elif (
        cursor.text == "each"
        and "ing" in cursor.following.word.forms
        and cursor.peek(2).text in ("#", "same", "some")
    ):
        cursor.take()
        clause.subject, clause.link, clause.parent = noun, "that", previous
        clause.marks |= {"each", "participle"}
        return True
    elif cursor.text == "of" and cursor.following.text == "which":
        cursor.skip(2)
        return (
            cursor.text in ("#", "#/", "some")
            and read_subject(cursor, clause, "subject")
            and starts_verb(cursor)
        )
    elif cursor.token.word.closed != "relative":
        return False
    cursor.take()
    clause.subject, clause.link, clause.parent = noun, "that", previous
    return starts_verb(cursor)


def _borrow_subject(cursor: Cursor, clause: Clause, found: list[Clause]) -> bool:
    """In "Tom had 5 and sold 2", the second verb takes the subject of the first."""
    lenders = [
        other for other in found if other.subject and other.link not in ("that", "with", "doing")
    ]
    if not lenders:
        return False
    lender = clause.parent = lenders[-1]
    clause.subject = lender.subject
    if cursor.token.word.forms == {"base"}:
        clause.tense, clause.mood = lender.tense, lender.mood
    if "each" in lender.marks and lender.subject and lender.subject.plural:
        clause.marks.add("each?")
    if "there" in lender.marks:
        return False
    clause.adjuncts.extend(
        a
        for a in lender.adjuncts
        if a.phrase.determiner == "each" and lender.subject and a.phrase.end <= lender.subject.start
    )
    return True


def _is_really_gap(
    cursor: Cursor, subject: Phrase | None, clause: Clause, previous: Clause
) -> bool:
    """Whether no verb follows, as in "and 3 pencils left" or "and 3 cars parked"."""
    if subject is None or not subject.quantified or not subject.words or clause.link != "and":
        return False
    if not previous.objects or cursor.token.word.closed == "auxiliary":
        return False
    if (
        cursor.token.word.noun
        and "past" not in cursor.token.word.forms
        and previous.objects[-1].head == subject.head
    ):
        return cursor.following.text != "#"
    if cursor.text == "left":
        return previous.verb in ("have", "be") and not is_a(subject.head or "", "person")
    return (
        "there" in previous.marks
        and cursor.token.word.forms == {"past"}
        and previous.tense == "present"
    )


def _attach_trailing(trailing: Clause, found: list[Clause]) -> None:
    """Adverbs and adjuncts after a last comma belong to the clause before it."""
    owner = next((clause for clause in reversed(found) if clause.asks), found[-1])
    owner.marks |= trailing.marks
    owner.adjuncts.extend(trailing.adjuncts)


def _lend_subjects(found: list[Clause]) -> None:
    """ "After eating 3, Tom..." and "To bake a pie, Ann..." take the main clause's subject."""
    for at, clause in enumerate(found):
        if clause.subject is None and ("participle" in clause.marks or clause.link == "to"):
            others = [*reversed(found[:at]), *found[at + 1 :]]
            main = next(
                (
                    other
                    for other in others
                    if other.link != "to" and "participle" not in other.marks
                ),
                None,
            )
            if main is not None:
                clause.parent, clause.tense = main, main.tense
                if main.subject is not None and not main.subject.quantified:
                    clause.subject = main.subject
