"""What the kinds and the missing totals are called, in the story's own words."""

from __future__ import annotations

from askfirst.problem import Wording
from askfirst.readers.english.refusal import Span
from askfirst.readers.english.setting import Setting
from askfirst.readers.english.two_kinds import vocabulary as words
from askfirst.readers.english.two_kinds.clauses import Clause
from askfirst.readers.english.two_kinds.kinds import Kind, Pair
from askfirst.readers.english.two_kinds.phrases import Phrase, Single
from askfirst.readers.english.two_kinds.totals import Totals, counts_items
from askfirst.readers.english.words.inflection import plural


def item_noun(pair: Pair, totals: Totals, clauses: list[Clause]) -> str:
    """The story's noun for an item of either kind; "" if it has none."""
    if pair.holder:
        return pair.holder
    asked = [phrase for clause in clauses if clause.asks for phrase in clause.phrases[:2]]
    counted = [totals.count.phrase] if totals.count else []
    named = [kind.name.phrase or kind.rate.phrase for kind in pair.kinds if kind.rate]
    others = [phrase for clause in clauses for phrase in clause.phrases if phrase.plural]
    own = {word for kind in pair.kinds for word in kind.name.words} | {pair.unit, "head"}
    for phrase in (*(p for p in asked if p.plural), *counted, *named, *others):
        noun = phrase.head
        if noun.isalpha() and noun not in own | words.SORTS and counts_items(noun, pair):
            return noun
    return ""


def kind_label(kind: Kind, pair: Pair, item: str, clauses: list[Clause], setting: Setting) -> str:
    """The plural name of a kind, as asked for if it is: "adult tickets", "$5 bills"."""
    asked = [phrase for clause in clauses if clause.asks for phrase in clause.phrases]
    for phrase in asked:
        plain = phrase.plural and phrase.preposition in ("", "of") and not phrase.number
        if plain and kind.is_named_in(phrase) and pair.holder in ("", phrase.head):
            return _quoted(phrase, setting)
    return _told_label(kind, pair, item, setting)


def _told_label(kind: Kind, pair: Pair, item: str, setting: Setting) -> str:
    phrase, items = kind.name.phrase, plural(item or "item")
    if phrase is None:
        rate = kind.rate
        span = Span(0, 0) if rate is None else rate.token.span if rate.sized else rate.span
        worth = setting.quote(span)
        return f"{worth} {items}" if rate and rate.sized else f"{items} at {worth}"
    said = _quoted(phrase, setting)
    if pair.holder and pair.holder != phrase.head:
        return f"{items} {phrase.preposition or 'of'} {said}"
    if kind.rate and phrase.preposition in ("at", "in", "on"):
        return f"{items} {phrase.preposition} {phrase.determiner} {said}".replace("  ", " ")
    last = phrase.tokens[-1]
    if phrase.plural:
        return said
    if phrase.head in words.FRAMES or last.word.noun is None or last.word.mostly_adjective:
        return f"{said} {items}"
    return f"{said} {items}" if last.name else plural(said)


def _quoted(phrase: Phrase, setting: Setting) -> str:
    said = setting.quote(phrase.span)
    return said if any(token.name for token in phrase.tokens) else said.lower()


def count_wording(things: str, question: Clause, terms: tuple[str, ...]) -> Wording:
    """How to ask for the count of both kinds, with the question's verb if that is passive."""
    verbs = [piece for piece in question.pieces if isinstance(piece, Single) and piece.is_verb]
    said = [verb.token.text for verb in verbs]
    if len(said) == 2 and said[0] == "were" and "past" in verbs[1].token.word.forms:
        predicate = f"were {said[1]} in all"
        return Wording("subject", {"how": "many", "things": things, "predicate": predicate}, terms)
    return Wording("in_all", {"things": things}, terms)


def worth_wording(pair: Pair, unit: str, item: str, things: str, terms: tuple[str, ...]) -> Wording:
    """How to ask for their total price, points, legs or wheels."""
    form = "worth" if unit in words.MONEY_UNITS or unit == "point" else "in_all"
    people = item == "person" or (pair.are_people and not item)
    if unit in words.MONEY_UNITS and (pair.holder or people):
        form = "paid"
    return Wording(form, {"things": plural(unit), "be": "are", "items": things}, terms)
