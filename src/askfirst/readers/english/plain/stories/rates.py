"""Rates, and the product of each with the counts that it is about."""

from __future__ import annotations

from askfirst.problem import Const, Expr, op
from askfirst.readers.english.plain import lexicon
from askfirst.readers.english.plain.lexicon import COINS, PARTS, VERBS
from askfirst.readers.english.plain.refusal import Refusal, not_placed_if
from askfirst.readers.english.plain.sheet import scaled
from askfirst.readers.english.plain.stories.books import Books, in_units
from askfirst.readers.english.plain.stories.facts import Fact, Party, Story, Thing, goods_tag
from askfirst.readers.english.plain.stories.matching import covers, kinds_of, same_deed, same_party
from askfirst.readers.english.plain.stories.things import measured

MAX_NESTED_RATES = 4
SCALES = ({"second", "minute", "hour"}, {"day", "week", "fortnight"}, {"month", "year", "decade"})
_OF_THE_EVENT = (
    "past will can need first now left still then already more another there passive asks"
)


def find_rates(story: Story) -> None:
    """Mark the facts that hold of any one of something: "A box has 6 eggs"."""
    facts = story.facts + [question.wanted for question in story.questions]
    counted = {one.thing.head for fact in facts for one in (fact, fact.over) if one}
    for fact in story.facts:
        if (who := fact.who) and who.noun and not fact.per and not who.plural:
            if (
                who.indefinite
                and who.noun.head in counted
                and fact.does("have", "hold", "need", "weigh")
            ):
                fact.per, fact.who = who.noun, None
                fact.tags = tuple(tag for tag in fact.tags if tag.party != who)
            elif fact.verb.name == "contain" and not fact.has("can"):
                fact.verb = VERBS["have"]


def add_unspoken(books: Books, wanted: Fact) -> None:
    """Add the rates and counts that a question needs and the story does not spell out."""
    story, thing = books.story, wanted.thing
    told = any(fact.thing.head == thing.head for fact in story.facts)
    for fact in books.amounts:
        usual = PARTS.get(thing.head, {}).get(fact.thing.head)
        rate = Fact(fact.span, fact.at, VERBS["have"], thing, per=fact.thing)
        if wanted.is_money and fact.thing.head in COINS:
            _add_worth(books, fact)
        elif any(one.per == fact.thing for one in books.rates):
            continue
        elif usual and not told and not fact.thing.traits & lexicon.IMITATIONS:
            rate.expr = books.variable(rate)
            terms = {"things": fact.thing.said, "parts": thing.said}
            books.sheet.assume("usual_parts", rate.expr, Const(usual), fact.span, **terms)
            story.facts.append(rate)
    if len(story.facts) == 1 and wanted.has("total") and not wanted.over:
        (rate,) = story.facts
        if rate.per and not rate.per.unit and rate.thing == thing and rate.does("have", "hold"):
            books.declare(
                Fact(rate.span, rate.at, VERBS["have"], rate.per, marks=rate.marks & {"past"})
            )


def add_unknown_prices(books: Books, money: Thing) -> None:
    """Whatever is bought or sold has a price, though the story may not give it."""
    sums = [fact for fact in books.amounts if fact.is_money]
    priced = {one for fact in sums for one in (fact.over, *fact.factors)}
    for count in books.amounts:
        is_part = any(one.is_a_deal and not one.per for one in count.factors)
        if count.is_a_deal and count not in priced and not is_part:
            rate = Fact(count.span, count.at, VERBS["cost"], money, per=count.thing)
            rate = books.declare(rate.but("attached " + "past" * count.has("past")))
            books.story.facts += filter(None, [_product(books, count, rate)])


def _add_worth(books: Books, coins: Fact) -> None:
    if not coins.thing.traits and not any(one.sources == (coins,) for one in books.story.facts):
        worth = coins.but("attached", keep=_OF_THE_EVENT, thing=measured("cent"), sources=(coins,))
        tag = goods_tag(coins.thing)._replace(said=f"in {coins.thing.said}")
        worth.expr = books.define(
            worth.but(tags=(tag,)), scaled(coins.expr, COINS[coins.thing.head])
        )
        books.story.facts.append(worth.but(tags=coins.tags + (tag,) * (not coins.is_state)))


def add_steady_rate(books: Books, amount: Fact, count: Fact) -> None:
    """Add the rate of a pair such as "3 pens cost $6", taken to hold for other numbers too."""
    not_placed_if(not count.size, amount.span)
    label = f"{amount.thing.said} for each of the {count.thing.said}"
    ref = books.sheet.variable(label, whole=False, unit=amount.thing.said)
    books.sheet.assume("steady_rate", ref, op("div", amount.expr, count.expr), amount.span)
    books.story.facts.append(
        amount.without("nominal", "total").but(per=count.thing, over=None, expr=ref)
    )


def multiply_out(books: Books, counts: list[Fact]) -> list[Fact]:
    """The product of each count and each rate that is about it, and so on for those products."""
    made = []
    for _ in range(MAX_NESTED_RATES):
        counts = [fact for count in counts for fact in _products(books, count)]
        made += counts
    for fact in made:
        # The days of "2 hours a day for 5 days" are no part of the time spent.
        if fact.thing.head == fact.sources[0].thing.head:
            fact.sources[0].marks |= {"nominal"}
    return made


def _products(books: Books, count: Fact) -> list[Fact]:
    def owner(rate: Fact) -> Fact | None:
        """The count that a rate was said right after, as in "3 pens for $2 each"."""
        told = [
            one for one in books.amounts if int(rate.at) <= one.at <= rate.at and not one.sources
        ]
        return told[-1] if told and rate.has("attached") else None

    used = [one for fact in (count, *count.sources) for one in fact.sources]
    rates = [
        r
        for r in books.rates
        if r.per and r not in used and covers(books.story, r.per, count.thing)
    ]
    own = {rate.thing.head for rate in rates if owner(rate) is count}
    rates = [rate for rate in rates if owner(rate) is count or rate.thing.head not in own]
    same_ones = count.has("asks") or count.does("loss", "give") or bool(count.sources)
    rates = [rate for rate in rates if owner(rate) in (count, None) or same_ones]
    if count.is_a_deal and not count.has("asks"):
        # One deal's price is not another's, and a deal with a sum of its own needs none.
        deal = (count, *count.factors)
        paid = any(one.is_money and one.over in deal for one in books.amounts)
        fits = [r for r in rates if owner(r) in (*deal, None) and (count.is_open or not paid)]
        rates = [rate for rate in rates if rate in fits or not rate.does("cost")]
    made = [fact for rate in rates if (fact := _product(books, count, rate))]
    not_placed_if(
        len({(f.thing, f.who, f.verb, f.sources[1].tags) for f in made}) < len(made), count.span
    )
    return made


def _product(books: Books, count: Fact, rate: Fact) -> Fact | None:
    per, asked = rate.per, count.has("asks")
    if (
        not per
        or count.whole
        or rate.has("all")
        or (rate.has("can") and not asked)
        or rate.thing.head in lexicon.KIN
    ):
        return None
    fact = count.but(keep=_OF_THE_EVENT, thing=rate.thing, over=None, sources=(count, rate))
    group = Party(count.thing.head + "s", f"the {count.thing.said}", count.thing, plural=True)
    if rate.does("cost"):
        verb = VERBS[{"buy": "spend", "sell": "earn"}.get(count.verb.deed, "cost")]
        fact = fact.but("bought", verb=verb, tags=(*fact.tags, goods_tag(count.thing)))
    elif rate.does("have", "hold") and not rate.who and not per.unit:
        if rate.tagged("time"):
            return None
        if not count.who and count.is_state and "person" in kinds_of(books.story, count.thing.head):
            fact.who = group
    elif rate.does("need", "takes", "weigh") or (
        rate.verb.deed in ("use", "take") and not rate.who
    ):
        fact.verb = (
            VERBS["use"] if count.does("make") and not rate.does("takes", "weigh") else rate.verb
        )
    elif (asked or _governs(books, count, rate)) and not (per.unit and rate.tagged("time")):
        who = rate.who or (None if per.unit or rate.has("passive") else group)
        fact = rate.but(keep=_OF_THE_EVENT, who=who, per=None, over=None, sources=(count, rate))
        fact.at = max(rate.at, count.at)
    else:
        return None
    product = op("mul", times(books, count, per, rate), rate.expr)
    fact.expr = books.define(fact.without("now", "left"), product)
    return fact


def _governs(books: Books, count: Fact, rate: Fact) -> bool:
    """Whether this is how many times the deed of the rate is done."""
    if rate.over or count.over or any(fact.over is count for fact in books.amounts):
        return rate.over is count
    if count.thing.unit:
        alike = same_deed(count.verb, rate.verb) or same_deed(rate.verb, count.verb)
        busy = alike or count.verb.deed == "work" or count.does("takes")
        return bool(busy and same_party(rate.who, count.who))
    plain = count.does("have", "do", "make") and not count.has("need")
    return (
        plain
        and books.about(count.thing) == [count]
        and (count.is_state or rate.who in (None, count.who))
    )


def times(books: Books, count: Fact, per: Thing, rate: Fact) -> Expr:
    """How many of the rate's units the count is. A day's work is not 24 hours of it."""
    expr, ours, theirs = in_units(count, per), count.thing.unit, per.unit
    if ours and theirs and ours != theirs and ours.measure == "time":
        if not any({ours.name, theirs.name} <= scale for scale in SCALES):
            raise Refusal(f"Give {{}} in {per.said}, as the rate is.", count.span)
        if theirs.name == "day":
            not_placed_if(rate.tags, rate.span)
            days = books.variable(count.but(thing=per, who=None, verb=VERBS["have"]))
            books.sheet.assume("every_day", days, expr, rate.span)
            return days
    return expr
