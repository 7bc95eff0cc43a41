"""Clauses with "is" that name a quantity, rewritten with the verb that the name stands for.

"The number of pens that Tom sold is 5" is "Tom sold 5 pens", and "the height of the tree is 9
feet" is "the tree HEIGHT 9 feet". A rewritten clause has the mark "attribute" if its verb is one.
"""

from __future__ import annotations

from dataclasses import replace

from askfirst.readers.english.refusal import unread
from askfirst.readers.english.syntax.tokens import Token, word_token
from askfirst.readers.english.syntax.tree import Adjunct, Clause, Phrase
from askfirst.readers.english.words.measures import (
    ATTRIBUTE_NOUNS,
    ATTRIBUTE_VERBS,
    DEGREES,
    measure_of,
)

_COUNTING = frozenset(
    {
        "money",
        "attendance",
        "number",
        "amount",
        "total",
        "count",
        "quantity",
        "sum",
        "average",
        "mean",
    }
)
_TOTALLING = frozenset({"total", "combined", "overall", "sum"})
_TAKINGS = {
    **dict.fromkeys(("receipt", "sale", "revenue", "earning", "earnings", "income"), "earn"),
    "score": "score",
    "change": "change",
}
_TIMING = {
    **dict.fromkeys(("original", "initial", "starting"), "start"),
    **dict.fromkeys(("current", "new", "final", "present"), "now"),
    "remaining": "left",
    "average": "average",
    "mean": "average",
}
_EQUATING = frozenset({"come", "be", "equal", "total", "amount", "stand"})


def names_quantity(phrase: Phrase | None) -> bool:
    """Whether a phrase is like "the number of pens" or "Tom's age"."""
    if phrase is None or phrase.quantified or phrase.named:
        return False
    if phrase.head == "money":
        return phrase.relative is not None
    return phrase.head in _COUNTING or phrase.head in ATTRIBUTE_NOUNS or phrase.head in _TAKINGS


def unfold(clause: Clause) -> Clause:
    """The clause with a plain subject, verb and quantity."""
    if clause.verb in ATTRIBUTE_VERBS and not names_quantity(clause.subject):
        return _attribute(clause, ATTRIBUTE_VERBS[clause.verb], clause.subject)
    if (
        clause.verb == "charge"
        and not clause.asks
        and clause.objects
        and measure_of(clause.objects[-1].head or "") == "money"
    ):
        return _attribute(replace(clause, objects=clause.objects[-1:]), "cost", None)
    clause = _lift_adjunct(clause)
    if len(clause.objects) != 1:
        return clause
    value = clause.objects[0]
    if clause.verb == "have" and value.head in ATTRIBUTE_NOUNS and value.of and value.of.quantified:
        return _attribute(
            replace(clause, objects=[value.of]), ATTRIBUTE_NOUNS[value.head], clause.subject
        )
    if (clause.verb not in _EQUATING and clause.verb != "cost") or clause.subject is None:
        return clause
    if "there" in clause.marks or not value.quantified or clause.subject.count == "asked":
        return clause
    if "ratio" in value.marks:
        return _ratio(clause.subject, clause, value)
    if names_quantity(clause.subject):
        return unfold_name(clause.subject, clause, value)
    if value.degree is not None:
        attribute = "size" if value.degree == "shorter" else DEGREES[value.degree].attribute
        return _attribute(clause, attribute, clause.subject)
    if clause.verb == "stand":
        return _attribute(clause, "height", clause.subject)
    measure = measure_of(value.head or "")
    if measure == "money" or ("much" in value.marks and not value.words):
        return _attribute(clause, "cost", clause.subject)
    if measure is not None:
        attribute = {"time": "duration", "length": "size"}.get(measure, measure)
        return _attribute(clause, attribute, clause.subject)
    if (
        not value.words
        and value.count == "number"
        and not value.direction
        and clause.subject.named
        and not clause.adjuncts
    ):
        years = replace(value, words=[word_token("years", value.start, value.end)])
        return _attribute(replace(clause, objects=[years]), "age", clause.subject)
    if (
        "worth" in clause.marks
        or clause.link == "that"
        or any(a.preposition == "per" for a in clause.adjuncts)
    ):
        return replace(clause, verb="have")
    raise unread(clause.span)


def _ratio(name: Phrase, clause: Clause, value: Phrase) -> Clause:
    """ "The ratio of cats to dogs is 2:3" is "there are 2/3 as many cats as dogs"."""
    first = name.of
    second = next((a for a in clause.adjuncts if a.preposition == "to"), None)
    if (
        name.head != "ratio"
        or first is None
        or second is None
        or first.quantified
        or second.phrase.quantified
    ):
        raise unread(clause.span)
    standard = Clause(second.phrase.start, second.phrase.end, subject=second.phrase)
    rest = replace(
        clause, adjuncts=[a for a in clause.adjuncts if a is not second], standard=standard
    )
    multiple = replace(value, marks={"as"})
    if names_quantity(first):
        return unfold_name(first, rest, multiple)
    counted = replace(multiple, words=first.words, of=first.of, members=first.members)
    verb, marks = ("have", set()) if first.possessor else ("be", {"there", "nominal"})
    return replace(
        rest, subject=first.possessor, verb=verb, objects=[counted], marks=rest.marks | marks
    )


def _lift_adjunct(clause: Clause) -> Clause:
    """Read "stands at 9 feet" and "is priced at $4" as "is"."""
    lifts = clause.verb in ("stand", "price", "amount", "value", "come") or (
        clause.verb == "sell" and not clause.objects
    )
    if not lifts or clause.objects:
        return clause
    value = next((a for a in clause.adjuncts if a.phrase.quantified), None)
    if value is None or not measure_of(value.phrase.head or ""):
        return clause
    if (
        clause.subject is None
        or clause.subject.quantified
        or (clause.verb == "come" and value.preposition != "to")
    ):
        return clause
    others = [adjunct for adjunct in clause.adjuncts if adjunct is not value]
    verb = "stand" if clause.verb == "stand" else "be"
    return replace(
        clause, verb=verb, objects=[value.phrase], adjuncts=others, marks=clause.marks - {"passive"}
    )


def _attribute(clause: Clause, attribute: str, owner: Phrase | None) -> Clause:
    return replace(clause, subject=owner, verb=attribute, marks=clause.marks | {"attribute"})


def unfold_name(name: Phrase, clause: Clause, value: Phrase) -> Clause:
    """The clause which says that the quantity called `name` is `value`."""
    words = {token.text for token in name.words}
    marks = clause.marks | {_TIMING[word] for word in words & _TIMING.keys()}
    if words & _TOTALLING:
        marks.add("total")
    others = [
        token
        for token in name.words[:-1]
        if token.text not in _TIMING and token.text not in _TOTALLING
    ]
    clause = replace(clause, objects=[value], marks=marks)
    head = name.head or ""
    if (
        head in ("sum", "average", "mean", "total")
        and name.of is not None
        and names_quantity(name.of)
    ):
        return unfold_name(name.of, clause, value)
    relative = name.relative or (name.of.relative if name.of else None)
    if head in ATTRIBUTE_NOUNS and not (relative and head in ("distance", "price", "cost")):
        owner = name.of or name.possessor
        if others and owner is None:
            owner = Phrase(name.start, others[-1].end, determiner="the", words=others)
        elif others:
            raise unread(name.span)
        if head == "distance" and owner is None and not value.words:
            return _counted(clause, value, word_token("length", name.start, name.end), "travel")
        return _attribute(clause, ATTRIBUTE_NOUNS[head], owner)
    if others and head not in _TAKINGS:
        raise unread(name.span)
    if head in _TAKINGS:
        noun = word_token("points" if head == "score" else "money", name.start, name.end)
        source = [Adjunct("from", name.of)] if name.of else []
        clause = replace(clause, subject=name.possessor, adjuncts=clause.adjuncts + source)
        return _counted(clause, value, noun, _TAKINGS[head])
    counted = name.of
    if head == "attendance":
        counted = Phrase(name.start, name.end, words=[word_token("people", name.start, name.end)])
    if head in ATTRIBUTE_NOUNS:
        noun = word_token("length" if head == "distance" else "money", name.start, name.end)
        counted = Phrase(name.start, name.end, words=[noun])
    if counted is not None and counted.quantified:
        raise unread(name.span)
    if counted is not None:
        if not value.words:
            value = replace(
                value,
                words=counted.words,
                of=value.of or counted.of,
                members=counted.members,
                marks=value.marks - {"much"},
            )
        elif value.head != counted.head and counted.head != "money" and value.of is None:
            value = replace(value, of=counted)
    if relative is None:
        owner = name.possessor or (counted.possessor if counted else None)
        if owner is None and measure_of(value.head or "") == "money" and counted is None:
            return _attribute(replace(clause, marks=marks | {"total"}), "cost", None)
        verb, extra = ("have", set()) if owner else ("be", {"there", "nominal"})
        return replace(clause, subject=owner, verb=verb, objects=[value], marks=marks | extra)
    unfolded = replace(
        relative,
        start=clause.start,
        end=clause.end,
        link=clause.link,
        marks=marks | relative.marks,
        adjuncts=relative.adjuncts + clause.adjuncts,
        standard=clause.standard,
    )
    if relative.subject is None:
        return replace(unfolded, subject=value)
    return replace(unfolded, objects=[value])


def _counted(clause: Clause, value: Phrase, noun: Token, verb: str) -> Clause:
    if not value.words:
        value = replace(value, words=[noun])
    subject = None if names_quantity(clause.subject) else clause.subject
    return replace(
        clause, subject=subject, verb=verb, objects=[value], marks=clause.marks | {"nominal"}
    )
