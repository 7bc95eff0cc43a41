"""Two kinds whose worths the story states."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from askfirst.readers.english.two_kinds import vocabulary as words
from askfirst.readers.english.two_kinds.clauses import Amount, Clause
from askfirst.readers.english.two_kinds.kinds import Kind, Pair
from askfirst.readers.english.two_kinds.names import is_bare, names_of, naming_words
from askfirst.readers.english.two_kinds.phrases import Phrase
from askfirst.readers.english.two_kinds.units import ratio
from askfirst.readers.english.words.kinds import CONTAINERS
from askfirst.readers.english.words.lexicon import ORDINALS
from askfirst.readers.english.words.measures import UNITS

_WIDEST_UNMARKED_RATIO = 8
_MEASURES = frozenset(UNITS).difference(ORDINALS)


def stated_pairs(clauses: list[Clause], amounts: list[Amount]) -> Iterator[Pair]:
    """Each two neighbouring numbers that could be the worths of two kinds."""
    for first, second in pairwise(amounts):
        if pair := _stated(first, second):
            yield _with_antecedent(pair, clauses)


def _stated(first: Amount, second: Amount) -> Pair | None:
    unit = _shared_unit(first, second)
    if unit is None or not _are_rates(first, second):
        return None
    names = names_of(first, second)
    kinds = [
        Kind(name, rate.value, rate.unit or unit, rate)
        for name, rate in zip(names or (), (first, second), strict=False)
    ]
    if not kinds or (first.value, kinds[0].unit) == (second.value, kinds[1].unit):
        return None
    named = kinds[0].name.words | kinds[1].name.words
    around = [_words_around(rate) - named for rate in (first, second)]
    holders = [_holders(rate, named) for rate in (first, second)]
    holder = holders[0] | holders[1]
    if len(holder) > 1 or not (holders[0] == holders[1] or _shares_holder(second, holders, named)):
        return None
    if any(kind.name.phrase and kind.name.phrase.head in _MEASURES & named for kind in kinds):
        return None
    sure = _is_sure(kinds[0], kinds[1])
    return Pair((kinds[0], kinds[1]), around[0] | around[1], min(holder, default=""), sure)


def _with_antecedent(pair: Pair, clauses: list[Clause]) -> Pair:
    """Where the kinds are "some" or "the small ones", the items are those last spoken of."""
    first = pair.rates[0]
    named = pair.kinds[0].name.phrase
    if named.head != "one" if named else first.sized or any(map(naming_words, first.before)):
        return pair
    earlier = [
        phrase
        for clause in clauses[: clauses.index(first.clause) + 1]
        for phrase in clause.phrases
        if phrase.plural and phrase.head not in words.SORTS and phrase.head not in UNITS
        if phrase is not first.phrase
    ]
    asked = [phrase for clause in clauses if clause.asks for phrase in clause.phrases[:1]]
    latest = ([phrase for phrase in earlier if phrase.number] or earlier or asked)[-1:]
    return replace(pair, items=pair.items.union(*(phrase.words for phrase in latest)) - {pair.unit})


def _shared_unit(first: Amount, second: Amount) -> str | None:
    if first.unit and second.unit:
        substances = {_substance(first), _substance(second)} - {""}
        return first.unit if ratio(first.unit, second.unit) and len(substances) < 2 else None
    if first.unit or second.unit:
        return first.unit or second.unit
    if words.CARRYING & first.clause.cues:
        return "person"
    priced = (words.PRICING | {"sell", "pay"}) - {"worth"}
    return "dollar" if priced & first.clause.cues else None


def _substance(amount: Amount) -> str:
    following = amount.after[:1]
    return following[0].head if following and following[0].preposition == "of" else ""


def _are_rates(first: Amount, second: Amount) -> bool:
    """Whether the words allow that each is the worth of one item."""
    if first.value <= 0 or second.value <= 0:
        return False
    if second.sized:
        return first.sized or (not first.unit and second.clause.pieces[0] is second.phrase)
    if first.sized or first.clause is second.clause or first.clause.asks or second.clause.asks:
        return False
    for rate in (first, second):
        cues = rate.clause.cues if rate.clause.verbs else first.clause.cues | second.clause.cues
        marked = _is_marked(rate) or (is_bare(second) and _is_marked(second))
        rated = cues & (words.RATING | words.DEALING) or not (
            rate.clause.verbs or first.clause.verbs
        )
        if _is_summed(rate) or not (marked or (rated and "spend" not in cues)):
            return False
    return True


def _is_summed(rate: Amount) -> bool:
    shares_clause = any(phrase.number for phrase in rate.before)
    return rate.phrase.determiner == "total-of" or (
        bool(words.IN_ALL & rate.clause.cues) and not shares_clause
    )


def _is_marked(rate: Amount) -> bool:
    """Whether it has "each" or "per", or goes on as in "$3 a pound"."""
    return bool(words.EACH & rate.clause.cues) or any(map(_is_per, rate.after[:1]))


def _is_per(phrase: Phrase) -> bool:
    unattached = not phrase.preposition and phrase.determiner in ("a", "an")
    return unattached or phrase.preposition == "per" or phrase.determiner in words.EACH


def _is_sure(first: Kind, second: Kind) -> bool:
    rates = [kind.rate for kind in (first, second) if kind.rate]
    if rates[1].sized or all(map(_is_marked, rates)):
        return True
    low, high = sorted((first.worth * (ratio(first.unit, second.unit) or 1), second.worth))
    if high > _WIDEST_UNMARKED_RATIO * low:
        return False
    if is_bare(rates[1]) and not first.name.words:
        priced = rates[0].phrase.preposition == "at" or words.PRICING & rates[0].clause.cues
        return any(map(_is_marked, rates)) or bool(priced)
    if any(map(_is_marked, rates)) and _form(first) != _form(second):
        return False
    return all(_is_generic(kind, rates[0].clause) for kind in (first, second))


def _form(kind: Kind) -> tuple[str, bool] | None:
    """How a kind is spoken of. A fixed fee and a rate differ: "a pizza", "each topping"."""
    phrase = kind.name.phrase
    return None if phrase is None else (phrase.determiner.replace("an", "a"), phrase.plural)


def _is_generic(kind: Kind, leading: Clause) -> bool:
    """Whether the worth is said of a sort of item: "pens cost $2", "$5 for an adult"."""
    rate, phrase = kind.rate, kind.name.phrase
    if rate is None or _is_marked(rate):
        return True
    cues = rate.clause.cues if rate.clause.verbs else leading.cues
    if cues & words.BUYING:
        return False
    if phrase is None:
        return rate.clause.phrases[0].determiner in ("one", "other", "some", "others", "another")
    if (cues | leading.cues) & words.TARIFFS and not cues & words.TAKINGS:
        return True
    if phrase.determiner not in ("", "a", "an", "one") or phrase.tokens[-1].name:
        return False
    if phrase in rate.after and not words.PRICING & cues:
        return phrase.determiner != ""
    return bool(cues & (words.RATING | {"sell", "pay"})) or not leading.verbs


def _words_around(rate: Amount) -> frozenset[str]:
    phrases = [rate.phrase] if rate.sized else [*rate.before, *rate.after]
    return frozenset(word for phrase in phrases if not _is_place(phrase) for word in phrase.words)


def _is_place(phrase: Phrase) -> bool:
    return (phrase.number is not None and not phrase.size) or phrase.preposition in ("at", "to")


def _holders(rate: Amount, named: frozenset[str]) -> set[str]:
    if rate.sized:
        return set()
    phrases = rate.clause.phrases
    per = {p.head for p in rate.after if _is_per(p) and not named.intersection(p.words)}
    held = {
        phrase.head
        for phrase, following in pairwise(phrases)
        if following.preposition == "of" and not phrase.number and phrase.head not in named
        if phrase.head in CONTAINERS or phrase.head in UNITS
    }
    return (per | held) - words.ADMISSIONS - words.SORTS - {""}


def _shares_holder(second: Amount, holders: list[set[str]], named: frozenset[str]) -> bool:
    """Whether a holder that is named once is meant for both rates."""
    if holders[1]:
        return is_bare(second) and not named
    return not second.clause.verbs and not _is_marked(second)
