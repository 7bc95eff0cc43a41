"""Subjects, with all that can stand between a noun and its verb."""

from __future__ import annotations

from askfirst.readers.english.refusal import Refusal, Span
from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.nouns import Position, is_finite_verb, starts_time
from askfirst.readers.english.syntax.phrases import read_group, read_phrase
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.syntax.verb_groups import (
    read_verb,
    starts_infinitive,
    starts_verb,
)
from askfirst.readers.english.words.lexicon import ADVERBS, Word
from askfirst.readers.english.words.measures import measure_of

_SUBJECT_PRONOUNS = frozenset({"i", "you", "he", "she", "we", "they", "it"})
_OBJECT_PRONOUNS = frozenset({"me", "him", "us", "them", "himself", "herself", "themselves"})


def read_adjunct(cursor: Cursor, clause: Clause, position: Position) -> bool:
    """Read a phrase with its preposition, or a bare time. If there is none, stay put."""
    began = cursor.at
    preposition = "" if starts_time(cursor) else cursor.take().text
    if preposition == "out" and cursor.accept("of"):
        preposition = "from"
    if cursor.text == "home" and preposition in ("at", "from"):
        home = cursor.token
        cursor.substitute(Token(home.text, home.start, home.end, Word(noun="home")))
    asks = cursor.text in ("how-many", "how-much")
    phrase = None if asks else read_group(cursor, position)
    if phrase is None or phrase.pronoun in ("he", "she", "they", "we", "i"):
        cursor.move_to(began)
        return False
    if preposition == "between" and cursor.text == "and" and cursor.following.text == "#":
        raise Refusal(
            "I cannot take {} as an exact number.", Span(phrase.start, cursor.following.end)
        )
    if preposition == "per" and phrase.count == "number" and phrase.value != 1:
        preposition, phrase.determiner = "for", "each"
    clause.adjuncts.append(Adjunct(preposition, phrase))
    return True


def read_offset(cursor: Cursor, clause: Clause) -> bool:
    """Read "3 years ago" or "3 years from now"."""
    if cursor.text != "#" or measure_of(cursor.following.word.noun or "") != "time":
        return False
    ago = cursor.peek(2).text == "ago"
    if not ago and (cursor.peek(2).text, cursor.peek(3).text) != ("from", "now"):
        return False
    number, unit = cursor.take(), cursor.take()
    cursor.skip(1 if ago else 2)
    phrase = Phrase(number.start, cursor.end, words=[unit], count="number", value=number.value)
    clause.adjuncts.append(Adjunct("ago" if ago else "in", phrase))
    clause.marks |= {"ago"} if ago else set()
    return True


def read_subject(
    cursor: Cursor, clause: Clause, position: Position, *, comparing: bool = False
) -> bool:
    """Read a subject into the clause. Its prepositional phrases become the clause's adjuncts."""
    if cursor.text in _OBJECT_PRONOUNS:
        return False
    subject = read_phrase(cursor, position) if comparing else read_group(cursor, position)
    if subject is None:
        return False
    clause.subject = subject
    if subject.pronoun is None or cursor.text == "each":
        _read_apposition(cursor, subject)
        read_modifiers(cursor, clause, subject, position)
    return True


def _read_apposition(cursor: Cursor, subject: Phrase) -> None:
    """Read the second name of "her brother, Todd," or of "Ann, his aunt,"."""
    if cursor.text != "," or subject.quantified:
        return
    began = cursor.at
    cursor.take()
    other = read_phrase(cursor, "object")
    if (
        other
        and not other.quantified
        and other.named != subject.named
        and cursor.accept(",")
        and starts_verb(cursor)
        and not other.pronoun
    ):
        if other.named:
            subject.words = subject.words + other.words
        return
    cursor.move_to(began)


def read_modifiers(cursor: Cursor, clause: Clause, noun: Phrase, position: Position) -> None:
    """Read what follows a noun and narrows it: "on the shelf", "that she sold", "than Tom"."""
    while True:
        token = cursor.token
        if (token.word.closed == "preposition" and not starts_infinitive(cursor)) or starts_time(
            cursor
        ):
            if not read_adjunct(cursor, clause, position):
                return
        elif (
            token.text == "a"
            and noun.count == "number"
            and measure_of(cursor.following.word.noun or "") == "time"
        ):
            period = Phrase(cursor.take().start, cursor.token.end, "a", words=[cursor.take()])
            clause.adjuncts.append(Adjunct("per", period))
        elif (
            token.text == "worth"
            and noun.quantified
            and cursor.following.text == "#"
            and position != "object"
        ):
            cursor.take()
            worth = read_phrase(cursor, position)
            assert worth is not None
            worth.marks.add("total")
            clause.adjuncts.append(Adjunct("for", worth))
        elif noun.head == "age" and read_offset(cursor, clause):
            continue
        elif token.text == "than" and noun.direction and clause.standard is None:
            began = cursor.at
            cursor.take()
            standard = Clause(cursor.token.start)
            if not read_standard_phrase(cursor, standard, position):
                cursor.move_to(began)
                return
            clause.standard = standard
        elif token.text in ("left", "remaining", "total") and _verb_follows(cursor):
            clause.marks.add("total" if cursor.take().text == "total" else "left")
        elif noun.count == "asked" and token.text in ADVERBS:
            clause.marks.add(ADVERBS[cursor.take().text])
        elif noun.count == "asked" or noun.relative or not _read_relative(cursor, noun, position):
            return


def _verb_follows(cursor: Cursor) -> bool:
    following = cursor.following
    return following.word.closed == "auxiliary" or following.word.verb == "get"


def _read_relative(cursor: Cursor, noun: Phrase, position: Position) -> bool:
    """Read "that Tom bought", "she sold", "who came" or "sold", which take no object."""
    if not noun.words or noun.named:
        return False
    began, start = cursor.at, cursor.token.start
    marked = cursor.accept("that", "which", "who")
    token = cursor.token
    measured = noun.head in ("number", "amount", "total", "cost", "price", "distance")
    if (
        token.text in _SUBJECT_PRONOUNS
        or token.name
        or (token.text in ("the", "his", "her") and (marked or measured))
    ):
        subject = read_group(cursor, "subject")
    elif marked or ("past" in token.word.forms and token.word.closed is None):
        subject = None
    else:
        return False
    if starts_verb(cursor):
        relative = Clause(start, link="that", subject=subject)
        read_verb(cursor, relative)
        if relative.subject is None and not marked:
            relative.marks.add("passive")
        _read_relative_adjuncts(cursor, relative)
        verb_follows = is_finite_verb(cursor.token)
        if verb_follows or (measured and (marked or relative.subject or position == "object")):
            relative.end = cursor.end
            noun.relative = relative
            return True
    cursor.move_to(began)
    return False


def _read_relative_adjuncts(cursor: Cursor, relative: Clause) -> None:
    while True:
        if cursor.text in ADVERBS or cursor.text == "left":
            text = cursor.take().text
            relative.marks.add(ADVERBS.get(text, text))
        elif cursor.text in ("away", "out", "up") and "_" not in relative.verb:
            relative.verb += f"_{cursor.take().text}"
        elif (
            cursor.token.word.closed != "preposition" and not starts_time(cursor)
        ) or not read_adjunct(cursor, relative, "subject"):
            return


def read_standard_phrase(cursor: Cursor, standard: Clause, position: Position = "object") -> bool:
    """Read a standard of comparison that has no verb: "Tom", "pears", "on Monday"."""
    if (
        cursor.token.word.closed == "preposition"
        or cursor.text in ("before", "after")
        or starts_time(cursor)
    ):
        found = read_adjunct(cursor, standard, position)
    else:
        began = cursor.at
        phrase = read_phrase(cursor, position)
        if cursor.text == "and" and phrase is not None and phrase.determiner == "the":
            cursor.move_to(began)
            phrase = read_group(cursor, position)
        standard.subject = phrase
        found = phrase is not None
        inner = phrase.of if phrase is not None and phrase.factor is not None else phrase
        if inner is not None and inner.head in ("number", "amount"):
            read_modifiers(cursor, standard, inner, "object")
    standard.end = cursor.end
    return found


def starts_clause(cursor: Cursor, *, comparing: bool = False) -> bool:
    """Whether a subject and its verb come next."""
    if cursor.text == "there":
        return cursor.following.word.closed in ("auxiliary", "adverb") or cursor.following.text in (
            "remain",
            "remains",
        )
    began = cursor.at
    found = read_clause_start(cursor, comparing=comparing) is not None
    cursor.move_to(began)
    return found


def read_clause_start(cursor: Cursor, *, comparing: bool = False) -> Clause | None:
    """Read a subject, if its verb follows. Otherwise stay put."""
    began = cursor.at
    start = Clause(cursor.token.start)
    try:
        found = read_subject(cursor, start, "subject", comparing=comparing) and starts_verb(cursor)
    except Refusal:
        found = False
    subject = start.subject
    if (
        found
        and subject is not None
        and cursor.token.word.noun
        and not is_finite_verb(cursor.token)
    ):
        found = bool(subject.words or subject.members or subject.pronoun or subject.of)
    if not found:
        cursor.move_to(began)
    return start if found else None
