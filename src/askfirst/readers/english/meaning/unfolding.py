"""Clauses with "is", "costs" and the like, rewritten with a plain subject, verb and quantity.

"The pole is 9 feet tall" is "the pole HEIGHT 9 feet", and "each box is 6 pens" is "each box has 6".
"""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.meaning.copulas import as_attribute, names_quantity, unfold_name
from askfirst.readers.english.refusal import unread
from askfirst.readers.english.syntax.tokens import word_token
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.measures import (
    ATTRIBUTE_NOUNS,
    ATTRIBUTE_VERBS,
    DEGREES,
    measure_of,
)

_EQUATING = frozenset({"be", "equal", "total", "worth", "cost", "stand"})
_PRICING = {
    **dict.fromkeys(("stand", "price", "value"), "at"),
    **dict.fromkeys(("amount", "come"), "to"),
    **dict.fromkeys(("sell", "rent", "go"), "for"),
    "be": "worth",
}
"""Verbs that give a value after a preposition, each with its preposition."""
_BY_MEASURE = {"money": "cost", "time": "duration", "length": "size"}


def unfold(clause: Clause) -> Clause:
    """The clause with a plain subject, verb and quantity."""
    clause = _lift_adjunct(clause)
    if not clause.objects:
        return clause
    subject, verb, value = clause.subject, clause.verb, clause.objects[-1]
    if verb == "have" and value.head in ATTRIBUTE_NOUNS and value.of and value.of.quantified:
        attribute = ATTRIBUTE_NOUNS[value.head]
        return as_attribute(replace(clause, objects=[value.of]), attribute, subject)
    if not value.quantified:
        return clause
    if verb == "charge" and measure_of(value.head) == "money" and not clause.asks:
        return as_attribute(replace(clause, objects=[value]), "cost", None)
    if verb in ATTRIBUTE_VERBS and not names_quantity(subject):
        return as_attribute(clause, ATTRIBUTE_VERBS[verb], subject)
    if subject is None or "there" in clause.marks or verb not in _EQUATING:
        return clause
    if "ratio" in value.marks:
        return _ratio(subject, clause, value)
    if names_quantity(subject):
        return unfold_name(subject, clause, value)
    return _measured(subject, clause, value)


def _lift_adjunct(clause: Clause) -> Clause:
    """Read "stands at 9 feet", "sells for $4" and "is worth 3 points" as "is"."""
    preposition = _PRICING.get(clause.verb)
    if preposition is None or clause.subject is None:
        return clause
    if clause.objects and clause.objects[0].count != "asked":
        return clause
    found = (a for a in clause.adjuncts if a.preposition == preposition and a.phrase.quantified)
    value = next(found, None)
    if value is None:
        return clause
    if measure_of(value.phrase.head) != "money" and clause.verb not in ("be", "stand"):
        return clause
    return replace(
        clause,
        verb="stand" if clause.verb == "stand" else "worth",
        objects=[value.phrase],
        adjuncts=[adjunct for adjunct in clause.adjuncts if adjunct is not value],
        marks=clause.marks - {"passive"},
    )


def _ratio(name: Phrase, clause: Clause, value: Phrase) -> Clause:
    """Read "the ratio of cats to dogs is 2:3" as "there are 2/3 as many cats as dogs"."""
    first = name.of
    second = next((a for a in clause.adjuncts if a.preposition == "to"), None)
    if name.head != "ratio" or first is None or second is None:
        raise unread(clause.span)
    if first.numbered or second.phrase.numbered:
        raise unread(clause.span)
    standard = Clause(second.phrase.start, second.phrase.end, subject=second.phrase)
    adjuncts = [adjunct for adjunct in clause.adjuncts if adjunct is not second]
    rest = replace(clause, adjuncts=adjuncts, standard=standard)
    multiple = replace(value, marks={"as"})
    if names_quantity(first):
        return unfold_name(first, rest, multiple)
    counted = replace(multiple, words=first.words, of=first.of, members=first.members)
    verb, marks = ("have", set()) if first.possessor else ("be", {"there", "nominal"})
    return replace(
        rest, subject=first.possessor, verb=verb, objects=[counted], marks=rest.marks | marks
    )


def _measured(subject: Phrase, clause: Clause, value: Phrase) -> Clause:
    """Read "the pole is 9 feet", "a pen is $2" and "Tom is 9"."""
    if subject.count == "asked" or subject.pronoun == "that":
        return clause
    if (attribute := _attribute_measured(subject, value)) is not None:
        return as_attribute(clause, attribute, subject)
    bare = value.count == "number" and not (value.words or value.direction or clause.adjuncts)
    if bare and _is_somebody(subject):
        years = replace(value, words=[word_token("years", value.start, value.end)])
        return as_attribute(replace(clause, objects=[years]), "age", subject)
    single = subject.determiner in ("each", "a") or subject.value == 1
    if value.words and (single or clause.verb != "be" or clause.link == "that"):
        return replace(clause, verb="have")
    raise unread(clause.span)


def _attribute_measured(subject: Phrase, value: Phrase) -> str | None:
    """The attribute that the value's adjective or unit points to, if any."""
    if value.degree is not None:
        return "size" if value.degree == "shorter" else DEGREES[value.degree].attribute
    measure = measure_of(value.head)
    if measure is not None and not measure_of(subject.head):
        return _BY_MEASURE.get(measure, measure)
    return "cost" if "much" in value.marks and not value.words else None


def _is_somebody(subject: Phrase) -> bool:
    """Whether it is like "Tom", "she" or "his sister", so that a bare number is an age."""
    return subject.named or subject.pronoun in ("he", "she", "i") or subject.possessor is not None
