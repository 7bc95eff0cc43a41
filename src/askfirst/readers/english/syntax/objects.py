"""Noun phrases that follow a verb with no preposition."""

from __future__ import annotations

from askfirst.readers.english.syntax.adjuncts import SUBJECT_PRONOUNS, TIME_CLAUSES, TIME_LINKS
from askfirst.readers.english.syntax.cursor import Cursor
from askfirst.readers.english.syntax.patterns import OBJECTS, PLAIN_CLAUSE
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.words.lexicon import PERIODS
from askfirst.readers.english.words.measures import measure_of
from askfirst.readers.english.words.verbs import EFFECTS, REPORTING


def read_object(cursor: Cursor, clause: Clause, phrase: Phrase) -> bool:
    """Read the next phrase if it is this clause's: an object, unless it says how often or how."""
    counted = _is_counted(clause)
    if counted and _is_per_unit(phrase, clause):
        clause.adjuncts.append(Adjunct("per", cursor.phrase()))
    elif phrase.pronoun in SUBJECT_PRONOUNS or _opens_clause(cursor, clause):
        return False
    elif _says_how_often(phrase) or _is_interval(cursor, phrase, counted=counted):
        clause.adjuncts.append(Adjunct("", cursor.phrase()))
    elif counted and _is_bare_comparative(phrase):
        cursor.phrase()
    elif phrase.quantified and _has_no_room(clause, counted=counted):
        if not _awaits_gift(clause):
            return False
        clause.objects.append(cursor.phrase())
    elif len(clause.objects) == 2 or (counted and not phrase.quantified and not clause.asks):
        preposition = "how" if phrase.determiner is None else ""
        clause.adjuncts.append(Adjunct(preposition, cursor.group(OBJECTS)))
    else:
        clause.objects.append(cursor.group(OBJECTS))
    return True


def _is_counted(clause: Clause) -> bool:
    """Whether the clause has a quantity already. That of its subject counts only if asked for."""
    return any(
        phrase.quantified and (phrase is not clause.subject or phrase.count == "asked")
        for phrase in clause.phrases()
    )


def _last_phrase(clause: Clause) -> Phrase | None:
    return max(clause.phrases(), key=lambda phrase: phrase.end, default=None)


def _last_quantity(clause: Clause) -> Phrase | None:
    """The clause's last phrase, if it is a quantity that follows the verb."""
    last = _last_phrase(clause)
    return last if last and last.quantified and last.end > clause.verb_end else None


def _is_per_unit(phrase: Phrase, clause: Clause) -> bool:
    """Whether "a" means "per": "5 miles an hour", "$2 a box"."""
    if phrase.determiner != "a":
        return False
    if measure_of(phrase.head) or phrase.head in PERIODS:
        return True
    price = _last_quantity(clause)
    return price is not None and measure_of(price.head) == "money"


def _opens_clause(cursor: Cursor, clause: Clause) -> bool:
    """Whether the next phrase is a new subject, and not an object with a participle after it."""
    if not cursor.sees(PLAIN_CLAUSE):
        return False
    if clause.objects or clause.verb in REPORTING or clause.link in TIME_LINKS:
        return True
    described = cursor.letter == "Q" and "past" in cursor.forms(1)
    return not described and (bool(clause.adjuncts) or clause.link in TIME_CLAUSES)


def _says_how_often(phrase: Phrase) -> bool:
    """Whether the phrase is like "3 times" or "twice"."""
    twice = phrase.factor == 2 and not phrase.marks and phrase.of is None
    return twice or phrase.head == "occasion"


def _is_interval(cursor: Cursor, phrase: Phrase, *, counted: bool) -> bool:
    """Tell "sold 5 pens 2 days ago" and "climbs 9 feet every half mile" from "waited 2 days"."""
    measure = measure_of(phrase.head) if phrase.quantified else None
    if measure == "time":
        return counted or cursor.text(1) in ("ago", "later")
    return measure is not None and counted and phrase.determiner == "each"


def _is_bare_comparative(phrase: Phrase) -> bool:
    """Whether the phrase is "more" or "less" alone."""
    return phrase.direction != 0 and not phrase.count and not phrase.words


def _has_no_room(clause: Clause, *, counted: bool) -> bool:
    """Whether a further quantity would be the next item of a list."""
    if len(clause.objects) == 2 or _last_quantity(clause):
        return True
    return counted and bool(clause.adjuncts) and not clause.asks


def _awaits_gift(clause: Clause) -> bool:
    """Whether the clause so far is like "gave 3 friends"."""
    just_receiver = len(clause.objects) == 1 and _last_phrase(clause) is clause.objects[0]
    return just_receiver and EFFECTS.get(clause.verb) == "give"
