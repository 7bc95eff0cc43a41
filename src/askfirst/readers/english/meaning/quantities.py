"""Which phrases of a clause are quantities, and which of those the clause is about."""

from __future__ import annotations

from fractions import Fraction

from askfirst.readers.english.meaning.circumstances import is_one_of_several
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.syntax.tree import Clause, Phrase
from askfirst.readers.english.words.measures import measure_of
from askfirst.readers.english.words.verbs import BUYING, EFFECTS

_PLACES = ("in", "on", "at", "into", "onto", "from", "under", "inside")


def find_quantities(scope: Scope, clause: Clause) -> list[Phrase]:
    """The phrases that still need a mention. Goods with a price and no number are given a count."""
    return [phrase for phrase in clause.phrases() if _is_quantity(scope, phrase, clause)]


def main_quantity(clause: Clause, quantities: list[Phrase]) -> Phrase:
    """What is asked for; failing that the last object, or the first quantity without "each"."""
    asked = [phrase for phrase in quantities if phrase.count == "asked"]
    objects = [phrase for phrase in quantities if phrase in clause.objects]
    plain = [phrase for phrase in quantities if phrase.determiner != "each"]
    return (asked or objects[-1:] or plain or quantities)[0]


def _is_quantity(scope: Scope, phrase: Phrase, clause: Clause) -> bool:
    """Whether the phrase says how many, by a number or in some other way."""
    if phrase in scope.counted:
        return False
    if is_one_of_several(phrase) and _has_other_quantity(clause, phrase):
        placed = any(a.phrase is phrase and a.preposition in _PLACES for a in clause.adjuncts)
        return not (placed or phrase is clause.subject)
    if phrase in clause.objects and not phrase.quantified:
        if phrase is clause.objects[-1] and _is_sale(clause):
            _count_goods(phrase)
        elif "all" in phrase.marks or _is_remainder(phrase):
            return _takes_all(scope, phrase, clause)
    if phrase is clause.subject and _is_remainder(phrase):
        return phrase.quantified or not _has_other_quantity(clause, phrase)
    return phrase.quantified


def _has_other_quantity(clause: Clause, phrase: Phrase) -> bool:
    """Whether some other phrase of the clause says how many."""
    return any(other.quantified and other is not phrase for other in clause.phrases())


def _is_remainder(phrase: Phrase) -> bool:
    """Whether it is like "the remaining pens"."""
    return any(token.text == "remaining" for token in phrase.words)


def _is_sale(clause: Clause) -> bool:
    """Whether something is bought or sold at a price: "bought a hat for $5"."""
    if clause.verb not in BUYING and clause.verb != "sell":
        return False
    return any(
        preposition in ("for", "at") and measure_of(phrase.head) == "money"
        for preposition, phrase in clause.adjuncts
    )


def _count_goods(phrase: Phrase) -> None:
    """Count "hats" as some, and "a hat" or "a hat and a scarf" as one."""
    phrase.marks.add("unnumbered")
    if phrase.plural and not phrase.members:
        phrase.count, phrase.value = "some", None
    else:
        phrase.count, phrase.value = "number", Fraction(1)


def _takes_all(scope: Scope, phrase: Phrase, clause: Clause) -> bool:
    """Whether "all the pens" or "the remaining pens" is the whole of something already counted."""
    if not scope.story.mentions or clause.asks or clause.link == "to":
        return False
    return "all" not in phrase.marks or EFFECTS.get(clause.verb) in ("give", "loss")
