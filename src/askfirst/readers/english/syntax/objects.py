"""The phrases after a verb: its objects and its adjuncts."""

from __future__ import annotations

from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.nouns import starts_time
from askfirst.readers.english.syntax.particles import add_mark, opens_clause_at, phrase_of
from askfirst.readers.english.syntax.phrases import read_group
from askfirst.readers.english.syntax.subjects import (
    read_adjunct,
    read_modifiers,
    starts_clause,
)
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.words.lexicon import PERIODS, Word
from askfirst.readers.english.words.measures import measure_of
from askfirst.readers.english.words.verbs import EFFECTS, REPORTING

_MEASURED = ("number", "amount")
_TIME_LINKS = frozenset({"after", "before", "until", "since"})


def read_trailing_adjunct(cursor: Cursor, clause: Clause) -> bool:
    text = cursor.text
    if text in _TIME_LINKS or text == "as":
        if opens_clause_at(cursor, 1) or "ing" in cursor.following.word.forms:
            return False
    elif cursor.token.word.closed != "preposition" and not starts_time(cursor):
        return False
    if read_adjunct(cursor, clause, "object"):
        preposition, phrase = clause.adjuncts[-1]
        if phrase.determiner == "a" and (preposition, phrase.head) == ("at", "time"):
            occasion = Token("time", phrase.end - 4, phrase.end, Word(noun="occasion"))
            clause.adjuncts[-1] = Adjunct("per", phrase_of([occasion]))
        elif (
            phrase.determiner == "a"
            and preposition == "to"
            and clause.verb in ("pack", "come", "put", "fit")
        ):
            clause.adjuncts[-1] = Adjunct("per", phrase)
        return True
    stranded = cursor.following.word.closed in (
        "end",
        "mark",
        "conjunction",
        "preposition",
        "subordinator",
        "adverb",
    )
    if stranded and cursor.token.word.closed == "preposition":
        clause.marks.add(f"stranded {cursor.take().text}")
        return True
    return False


def read_object(cursor: Cursor, clause: Clause) -> bool:
    """Read a noun phrase with no preposition. It is an object unless it says how often or how."""
    if (mark := _mark_in_place_of_object(cursor, clause)) is not None:
        return add_mark(cursor, clause, mark)
    if _starts_something_else(cursor, clause):
        return False
    began = cursor.at
    phrase = read_group(cursor, "object")
    if phrase is None:
        return False
    if (adjunct := _as_adjunct(clause, phrase)) is not None:
        clause.adjuncts.append(adjunct)
    elif phrase.quantified and (_follows_number(clause, phrase) or _has_its_objects(clause)):
        cursor.move_to(began)
        return False
    else:
        clause.objects.append(phrase)
        if phrase.head in _MEASURED or (phrase.of is not None and phrase.of.head in _MEASURED):
            read_modifiers(cursor, clause, phrase, "object")
    return True


def _mark_in_place_of_object(cursor: Cursor, clause: Clause) -> str | None:
    """The "that" of "how many is that", the "worth" of "is worth", or a second "more"."""
    text, following = cursor.text, cursor.following.text
    if clause.verb == "be" and text == "that" and clause.asks and following in ("", "altogether"):
        return "total"
    if clause.verb == "be" and text == "worth":
        return "worth"
    repeats = text in ("more", "fewer", "less") and following == "than"
    return "filler" if repeats and any(phrase.direction for phrase in clause.objects) else None


def _starts_something_else(cursor: Cursor, clause: Clause) -> bool:
    """Whether the next phrase opens a question, another clause, or the next item of a list."""
    token = cursor.token
    if token.text in ("how-many", "how-much", "how", "he", "she", "they", "we", "i"):
        return True
    said = clause.verb in REPORTING and not clause.objects
    if token.text == "that" and (clause.objects or said) and opens_clause_at(cursor, 1):
        return True
    last = clause.objects[-1] if clause.objects else None
    if token.text == "#" and clause.link == "doing" and last and last.words and not last.determiner:
        return True
    counts = clause.subject is not None and clause.subject.quantified
    subordinate = counts and clause.link in ("after", "before", "when", "while", "if")
    may_end = last or clause.adjuncts or said or subordinate or "participle" in clause.marks
    may_open = token.name or token.word.closed is not None
    if not may_end or not may_open or token.text == "each":
        return False
    return (token.word.closed != "number" or said or not clause.adjuncts) and starts_clause(cursor)


def _as_adjunct(clause: Clause, phrase: Phrase) -> Adjunct | None:
    """The phrase as "one morning", "each day", "a pound", "3 times" or "correct"."""
    head = phrase.head or ""
    period = head in PERIODS and head not in ("hour", "minute", "time")
    if period and phrase.value == 1 and any(one.quantified for one in clause.objects):
        return Adjunct("", Phrase(phrase.start, phrase.end, "that", words=phrase.words))
    if phrase.determiner == "each" and (clause.objects or measure_of(head) or head == "night"):
        return Adjunct("", phrase)
    if phrase.determiner == "a" and phrase.words and _follows_number(clause, phrase):
        return Adjunct("per", phrase)
    if clause.objects and head == "occasion":
        return Adjunct("", phrase)
    if phrase.quantified:
        return None
    if _has_its_objects(clause):
        return Adjunct("", phrase)
    describes = clause.objects and clause.objects[0].quantified and phrase.determiner is None
    return Adjunct("how", phrase) if describes else None


def _has_its_objects(clause: Clause) -> bool:
    """Whether it has two objects already, or an adjunct has followed its object."""
    if not clause.objects or not clause.adjuncts:
        return len(clause.objects) == 2
    return len(clause.objects) == 2 or clause.adjuncts[-1].phrase.start > clause.objects[-1].start


def _follows_number(clause: Clause, phrase: Phrase) -> bool:
    """Whether the phrase comes straight after a quantity that cannot be its receiver."""
    if phrase.determiner == "a" and any(other.count == "asked" for other in clause.objects):
        return measure_of(phrase.head or "") is not None
    verb_end = clause.verb_token.end if clause.verb_token else clause.start
    before = [
        other for other in clause.phrases() if other.start >= verb_end or other.count == "asked"
    ]
    last = max(before, key=lambda other: other.end) if before else None
    if last is None or not last.quantified or last.count == "asked":
        return (
            phrase.determiner == "a"
            and any(p.quantified for p in clause.objects)
            and measure_of(phrase.head or "") == "time"
        )
    if phrase.determiner == "a":
        return measure_of(phrase.head or "") is not None or measure_of(last.head or "") == "money"
    return EFFECTS.get(clause.verb) != "give" and clause.verb not in ("take", "buy", "make")
