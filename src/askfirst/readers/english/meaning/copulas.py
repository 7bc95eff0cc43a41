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
    measure_of,
)

_COUNTING = frozenset({"number", "amount", "total", "count", "quantity", "sum", "average", "mean"})
_DEEDS = {
    **dict.fromkeys(("receipt", "sale", "revenue", "earning", "income"), ("earn", "money")),
    **dict.fromkeys(("wage", "salary", "pay", "allowance"), ("earn", "money")),
    "score": ("score", "points"),
    "change": ("change", "money"),
    "attendance": ("attend", "people"),
    "distance": ("travel", "length"),
    "time": ("take", "time"),
    "share": ("get", ""),
    "capacity": ("hold", ""),
    "population": ("have", "people"),
    "balance": ("have", "money"),
}
"""Names for what somebody does, with the verb and what it counts."""
_MARKS = {
    **dict.fromkeys(("original", "initial", "starting"), "start"),
    **dict.fromkeys(("current", "new", "final", "present"), "now"),
    **dict.fromkeys(("total", "combined", "overall", "sum"), "total"),
    **dict.fromkeys(("average", "mean"), "average"),
    "remaining": "left",
}


def names_quantity(phrase: Phrase | None) -> bool:
    """Whether a phrase is like "the number of pens" or "Tom's age"."""
    if phrase is None or phrase.quantified or phrase.named:
        return False
    head = phrase.head
    if head == "money" and phrase.relative is not None:
        return True
    return head in _COUNTING or head in ATTRIBUTE_NOUNS or head in _DEEDS


def as_attribute(clause: Clause, attribute: str, owner: Phrase | None) -> Clause:
    """The clause with an attribute for its verb, and the owner of that for its subject."""
    return replace(clause, subject=owner, verb=attribute, marks=clause.marks | {"attribute"})


def unfold_name(name: Phrase, clause: Clause, value: Phrase) -> Clause:
    """The clause which says that the quantity called `name` is `value`."""
    marks = clause.marks | {_MARKS[token.text] for token in name.words if token.text in _MARKS}
    modifiers = [token for token in name.words[:-1] if token.text not in _MARKS]
    clause = replace(clause, objects=[value], marks=marks)
    if name.head in _MARKS and name.of is not None and names_quantity(name.of):
        inner = replace(name.of, relative=name.of.relative or name.relative)
        return unfold_name(inner, clause, value)
    relative = name.relative or (name.of.relative if name.of else None)
    if name.head in ATTRIBUTE_NOUNS and not (relative and name.of is None):
        return as_attribute(clause, ATTRIBUTE_NOUNS[name.head], _bearer(name, modifiers))
    if modifiers:
        raise unread(name.span)
    verb, counted = _what_is_counted(name, clause)
    value = _counting(value, counted)
    if relative is not None:
        return _by_relative(relative, clause, value)
    clause = replace(clause, objects=[value])
    owner = name.possessor or (name.of.possessor if name.of else None)
    if verb is not None:
        return replace(clause, subject=owner, verb=verb, marks=marks | {"nominal"})
    if owner is not None:
        return replace(clause, subject=owner, verb="have")
    if counted is None and name.head != "total" and "average" not in marks:
        raise unread(name.span)
    return replace(clause, subject=None, verb="be", marks=marks | {"there", "nominal"})


def _bearer(name: Phrase, modifiers: list[Token]) -> Phrase | None:
    """What has the attribute in "the height of the tree", "its height" or "the tree height"."""
    if not modifiers:
        return name.of or name.possessor
    if name.of is not None:
        raise unread(name.span)
    end = modifiers[-1].end
    return Phrase(name.start, end, determiner="the", words=modifiers, possessor=name.possessor)


def _what_is_counted(name: Phrase, clause: Clause) -> tuple[str | None, Phrase | None]:
    """The verb that a name implies, and a phrase for what it counts."""
    if name.of is not None and name.of.numbered:
        raise unread(name.span)
    if name.head in _DEEDS or name.head in ATTRIBUTE_NOUNS or name.head == "money":
        verb, noun = _DEEDS.get(name.head, (None, "money"))
        if name.of is not None:
            clause.adjuncts = [*clause.adjuncts, Adjunct("for", name.of)]
        words = [word_token(noun, name.start, name.end)] if noun else []
        return verb, Phrase(name.start, name.end, words=words)
    return None, name.of


def _counting(value: Phrase, counted: Phrase | None) -> Phrase:
    """The value with the noun that its name gives it."""
    if counted is None or not (counted.words or counted.members):
        return value
    if not value.words:
        marks = value.marks - {"much"} if counted.plural else value.marks
        of = value.of or counted.of
        return replace(value, words=counted.words, of=of, members=counted.members, marks=marks)
    if value.of is None and value.head != counted.head and not measure_of(counted.head):
        return replace(value, of=counted)
    return value


def _by_relative(relative: Clause, clause: Clause, value: Phrase) -> Clause:
    """Give "the number of pens that Tom sold is 5" the subject and verb of "Tom sold"."""
    unfolded = replace(
        relative,
        start=clause.start,
        end=clause.end,
        link=clause.link,
        marks=clause.marks | relative.marks,
        adjuncts=relative.adjuncts + clause.adjuncts,
        standard=clause.standard,
        stop=clause.stop or relative.stop,
    )
    if relative.subject is None:
        return replace(unfolded, subject=value)
    return replace(unfolded, objects=[value])
