"""The count of all the items and their total worth, from the numbers that are not their rates."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from askfirst.readers.english.two_kinds import vocabulary as words
from askfirst.readers.english.two_kinds.clauses import Amount
from askfirst.readers.english.two_kinds.kinds import Kind, Pair
from askfirst.readers.english.two_kinds.names import is_bare
from askfirst.readers.english.two_kinds.phrases import Phrase, require
from askfirst.readers.english.two_kinds.units import ratio
from askfirst.readers.english.words.kinds import EMPTY_TRAITS, is_a, surely_not
from askfirst.readers.english.words.lexicon import look_up
from askfirst.readers.english.words.measures import UNITS


@dataclass(frozen=True, slots=True)
class Totals:
    """One of the two may be lacking."""

    count: Amount | None
    worth: Amount | None
    unit: str
    """That of the total worth."""
    sure: bool
    """Whether the count's noun is known to cover both kinds."""

    @property
    def stated(self) -> list[Amount]:
        """Those that the story gives."""
        return [amount for amount in (self.count, self.worth) if amount]

    def widened(self, pair: Pair) -> Pair:
        """The pair, with the count's noun as a word for its items."""
        if self.sure or self.count is None:
            return pair
        return replace(pair, items=pair.items | {self.count.unit})

    def each(self, kind: Kind) -> Fraction:
        """The worth of one item, in the unit of the total."""
        return kind.worth * (ratio(kind.unit, self.unit) or 1)


def find_totals(pair: Pair, amounts: list[Amount]) -> Totals:
    """Give every number that remains the role of count or of worth."""
    rest = [
        amount for amount in amounts if amount not in pair.rates and not _is_label(amount, pair)
    ]
    worths = [amount for amount in rest if _is_worth(amount, pair)]
    counts = [amount for amount in rest if amount not in worths]
    require(rest and len(worths) <= 1 and len(counts) <= 1)
    for amount in rest:
        _check_covers_both(amount, pair)
    sure = all(_counts_both(count, pair) for count in counts)
    require(sure or _may_count_both(counts[0], pair))
    unit = "dollar" if pair.unit == "cent" else pair.unit
    totals = Totals(
        counts[0] if counts else None,
        worths[0] if worths else None,
        (worths[0].unit or unit) if worths else unit,
        sure,
    )
    if totals.worth:
        _check_worth(totals.worth, pair)
        require(totals.worth.value > max(map(totals.each, pair.kinds)))
    return totals


def restated(amount: Amount, pair: Pair) -> Kind | None:
    """The kind whose worth this amount repeats."""
    for kind in pair.kinds:
        if amount.value * (ratio(amount.unit or kind.unit, kind.unit) or 0) == kind.worth:
            return kind
    return None


def counts_items(noun: str, pair: Pair) -> bool:
    """Whether counting this counts the items, as tickets, seats and people all do at a show."""
    if pair.holder:
        return noun == pair.holder
    if noun in words.GENERAL_ITEMS or (noun in pair.items and noun not in words.FRAMES):
        return True
    if noun == "head" and not pair.rates:
        return pair.unit in ("leg", "foot")
    names = [kind.name.words | pair.items for kind in pair.kinds]
    general = words.HYPERNYMS.get(noun, noun)
    if all(any(is_a(word, general) for word in name) for name in names):
        return True
    if noun in words.SHOTS or noun == "question":
        return pair.unit == "point"
    if noun in words.DENOMINATIONS:
        return is_cash(pair)
    admits = noun in words.ADMISSIONS or noun in words.VISITORS
    return admits and pair.unit != "leg" and all(any(map(_is_admitted, name)) for name in names)


def describes_items(word: str, pair: Pair) -> bool:
    """Whether the word can stand in a phrase for the items, of one kind or both."""
    named = word[0] == "#" or any(word in kind.name.words for kind in pair.kinds)
    if named or word in words.SORTS or word in pair.items:
        return True
    return word not in ("head", pair.unit) and counts_items(word, pair)


def is_cash(pair: Pair) -> bool:
    """Whether the items are themselves money."""
    coins = not pair.rates and pair.unit == "cent"
    return coins or any(rate.phrase.head in words.DENOMINATIONS for rate in pair.rates)


def _is_admitted(word: str) -> bool:
    return word in words.ADMISSIONS or is_a(word.removeprefix("non"), "person")


def _is_label(amount: Amount, pair: Pair) -> bool:
    if amount.value == 2 and (amount.unit in words.SORTS or _numbers_the_kinds(amount, pair)):
        return True
    kind = restated(amount, pair)
    if kind is None or not pair.rates:
        return False
    return (amount.sized or amount.clause.asks) and pair.named_in([amount.phrase]) in ([], [kind])


def _numbers_the_kinds(amount: Amount, pair: Pair) -> bool:
    """Whether it opens a story as "two plumbers" does, when their hours are what is counted."""
    opens = amount.clause.sentence == 0 and not amount.before
    return opens and amount.unit in pair.items and pair.holder not in ("", amount.unit)


def _is_worth(amount: Amount, pair: Pair) -> bool:
    if amount.unit:
        return ratio(amount.unit, pair.unit) is not None
    cues = amount.clause.cues
    if pair.unit == "point":
        return "score" in cues and "number" not in cues
    if "number" in cues and not any(phrase.number for phrase in amount.before):
        return any(phrase.head == pair.unit for phrase in amount.before)
    paid = cues & (words.TAKINGS | words.SPENDING) or amount.phrase.preposition == "for"
    summed = is_cash(pair) and cues & words.IN_ALL
    priced = paid or summed or amount.value.denominator > 1
    return pair.unit in words.MONEY_UNITS and pair.unit != "cent" and bool(priced)


def _check_covers_both(amount: Amount, pair: Pair) -> None:
    """A total is said of both kinds or of neither, and not of each of something."""
    clause = amount.clause
    require(not clause.asks and amount.value > 0)
    require(len(pair.named_in(clause.phrases)) != 1)
    beside = [rate for rate in pair.rates if rate.clause is clause and not rate.sized]
    if beside:
        first, second = pair.rates
        require(beside == [first] and is_bare(second))
        require(not any(kind.name.words for kind in pair.kinds) and not first.after)
    require(not words.EACH & clause.cues)
    require(all(pair.named_in([p, p.partner]) for p in amount.after if p.partner))
    require(not any(p.determiner in ("a", "an") and not p.preposition for p in amount.after[:1]))
    require(not (words.PARTITIVES - {"one", "some"}) & clause.cues)
    require(
        not any(p.preposition == "of" and p.determiner for p in amount.after[:1]) or amount.unit
    )


def _counts_both(count: Amount, pair: Pair) -> bool:
    phrase, cues = count.phrase, count.clause.cues
    require(pair.holder or count.value.denominator == 1)
    if count.sized:
        return counts_items(count.unit, pair) and not phrase.plural
    if not count.unit:
        return _bare_number_counts_both(count, pair)
    if phrase.partner and len(pair.named_in([phrase, phrase.partner])) == 2:
        return pair.holder in ("", phrase.partner.head)
    require(not (phrase.partner or pair.named_in([phrase]) or is_narrowed(phrase, pair)))
    filled = words.TRADING & cues or ("seat" in pair.items and "have" in cues)
    require(count.unit != "seat" or filled or pair.unit == "wheel")
    return counts_items(count.unit, pair)


def _bare_number_counts_both(count: Amount, pair: Pair) -> bool:
    cues = count.clause.cues
    if "attendance" in cues:
        return counts_items("attendance", pair)
    if "number" not in cues:
        return bool(words.IN_ALL & cues and cues & (words.TRADING | {"be"}) and not count.before)
    nouns = [p for p in count.before if p.head not in words.FRAMES and p.preposition in ("", "of")]
    both = len(pair.named_in(nouns)) == 2 and not pair.holder
    return both or any(counts_items(phrase.head, pair) for phrase in nouns[:1])


def _may_count_both(count: Amount, pair: Pair) -> bool:
    """Whether an unfamiliar noun is what was traded or covers one kind, and excludes neither."""
    noun = count.unit
    if pair.holder or count.sized or not count.phrase.plural or noun in UNITS:
        return False
    heads = [k.name.phrase.head for k in pair.kinds if k.name.phrase and k.name.phrase.plural]
    likely = words.TRADING & count.clause.cues or any(is_a(head, noun) for head in heads)
    return bool(likely) and not any(surely_not(head, noun) for head in heads)


def is_narrowed(phrase: Phrase, pair: Pair) -> bool:
    """Whether a modifier picks out only some of the items, as in "12 senior tickets"."""
    modifiers = set(phrase.words[:-1]) - pair.items - EMPTY_TRAITS
    return any(look_up(word).adjective or is_a(word, "person") for word in modifiers)


def _check_worth(worth: Amount, pair: Pair) -> None:
    """Money is a total only if it was paid or taken for the items, or they are that money."""
    cues = worth.clause.cues
    require(not (worth.sized and worth.phrase.head in words.DENOMINATIONS))
    require(worth.sized or not worth.phrase.partner)
    if pair.unit not in words.MONEY_UNITS:
        substances = [a.after[0].head for a in (worth, *pair.rates) if _is_of_something(a)]
        require(len(set(substances)) < 2 or len(pair.named_in(worth.after)) == 2)
        require(worth.sized or not is_narrowed(worth.phrase, pair))
    elif not is_cash(pair):
        cued = cues & (words.TAKINGS | words.SPENDING | words.IN_ALL | {"sell"})
        require(cued or worth.phrase.preposition == "for")
        require("have" not in cues or cues & (words.SPENDING - {"spend"} | words.TAKINGS))


def _is_of_something(amount: Amount) -> bool:
    return bool(amount.after) and amount.after[0].preposition == "of"
