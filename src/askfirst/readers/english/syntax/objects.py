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

_TIME_LINKS = frozenset({"after", "before", "until", "since"})


def read_trailing_adjunct(cursor: Cursor, clause: Clause) -> bool:
    text = cursor.text
    if text in _TIME_LINKS or text == "as":
        if opens_clause_at(cursor, 1) or "ing" in cursor.peek().word.forms:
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
    stranded = cursor.peek().word.closed in (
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
    token = cursor.token
    if (
        token.text == "that"
        and clause.asks
        and clause.verb == "be"
        and cursor.peek().text in ("", "altogether")
    ):
        return add_mark(cursor, clause, "total")
    if token.text == "worth" and clause.verb == "be":
        return add_mark(cursor, clause, "worth")
    if token.text in ("how-many", "how-much", "how", "he", "she", "they", "we", "i"):
        return False
    said = clause.verb in REPORTING and not clause.objects
    if token.text == "that" and (clause.objects or said) and opens_clause_at(cursor, 1):
        return False
    if (
        token.text in ("more", "fewer", "less")
        and cursor.peek().text == "than"
        and any(p.direction for p in clause.objects)
    ):
        return add_mark(cursor, clause, "filler")
    may_end = bool(clause.objects or clause.adjuncts) or said or "participle" in clause.marks
    may_end |= (
        clause.link in ("after", "before", "when", "while", "if")
        and clause.subject is not None
        and clause.subject.quantified
    )
    if (
        may_end
        and token.text != "each"
        and (token.word.closed or token.name)
        and starts_clause(cursor)
        and (token.word.closed != "number" or said or not clause.adjuncts)
    ):
        return False
    if (
        token.text == "#"
        and clause.link == "doing"
        and clause.objects
        and clause.objects[-1].words
        and clause.objects[-1].determiner is None
    ):
        return False
    began = cursor.at
    phrase = read_group(cursor, "object")
    if phrase is None:
        return False
    periodic = phrase.determiner in ("a", "each") and measure_of(phrase.head or "") is not None
    if (
        phrase.value == 1
        and phrase.head in PERIODS
        and phrase.head not in ("hour", "minute", "time")
        and any(p.quantified for p in clause.objects)
    ):
        clause.adjuncts.append(
            Adjunct("", Phrase(phrase.start, phrase.end, "that", words=phrase.words))
        )
    elif phrase.determiner == "each" and (clause.objects or periodic or phrase.head == "night"):
        clause.adjuncts.append(Adjunct("", phrase))
    elif phrase.determiner == "a" and _follows_number(clause, phrase) and phrase.words:
        clause.adjuncts.append(Adjunct("per", phrase))
    elif _follows_number(clause, phrase) and phrase.quantified and phrase.head != "occasion":
        cursor.at = began
        return False
    elif len(clause.objects) == 2 or (
        clause.adjuncts
        and clause.adjuncts[-1].phrase.start > clause.start
        and clause.objects
        and clause.adjuncts[-1].phrase.start > clause.objects[-1].start
    ):
        if phrase.quantified and phrase.head != "occasion":
            cursor.at = began
            return False
        clause.adjuncts.append(Adjunct("", phrase))
    elif clause.objects and (
        phrase.head == "occasion"
        or (clause.objects[0].quantified and not phrase.quantified and phrase.determiner is None)
    ):
        clause.adjuncts.append(Adjunct("" if phrase.quantified else "how", phrase))
    else:
        clause.objects.append(phrase)
        if phrase.head in ("number", "amount") or (
            phrase.of and phrase.of.head in ("number", "amount")
        ):
            read_modifiers(cursor, clause, phrase, "object")
    return True


def _follows_number(clause: Clause, phrase: Phrase) -> bool:
    """Whether the phrase comes straight after a quantity that cannot be its receiver."""
    if any(other.count == "asked" for other in clause.objects) and phrase.determiner == "a":
        return measure_of(phrase.head or "") is not None
    verb_end = clause.verb_token.end if clause.verb_token else clause.start
    before = [
        other for other in clause.phrases() if other.start >= verb_end or other.count == "asked"
    ]
    last = max(before, key=lambda other: other.end, default=None)
    if last is None or not last.quantified or last.count == "asked":
        return (
            phrase.determiner == "a"
            and any(p.quantified for p in clause.objects)
            and measure_of(phrase.head or "") == "time"
        )
    if phrase.determiner == "a":
        return measure_of(phrase.head or "") is not None or measure_of(last.head or "") == "money"
    return EFFECTS.get(clause.verb) != "give" and clause.verb not in ("take", "buy", "make")
