"""Rates: the products that they give, and the questions that are answered by dividing."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from askfirst.problem import Const, Expr, op
from askfirst.readers.english.plain import lexicon
from askfirst.readers.english.plain.refusal import Refusal, unplaced, unsupported
from askfirst.readers.english.plain.sheet import scaled
from askfirst.readers.english.plain.stories.books import Books, in_units
from askfirst.readers.english.plain.stories.clauses import goods_tag
from askfirst.readers.english.plain.stories.facts import (
    COST,
    EARN,
    HAVE,
    SPEND,
    TAKES,
    USE,
    Fact,
    Party,
    Thing,
)
from askfirst.readers.english.plain.stories.matching import covers, same_deed, same_party
from askfirst.readers.english.plain.stories.things import measured
from askfirst.readers.literals import units_named

MAX_NESTED_RATES = 4
_SCALES = ({"second", "minute", "hour"}, {"day", "week", "fortnight"}, {"month", "year", "decade"})
_OF_THE_AMOUNT = frozenset(
    {
        "vague",
        "one",
        "share",
        "rest",
        "all",
        "of_them",
        "bound",
        "total",
        "floor",
        "ceiling",
        "compared",
    }
)


def find_rates(books: Books) -> None:
    """Mark the facts that hold of any one of something: "A box has 6 eggs"."""
    story = books.story
    wanted = [question.wanted for question in story.questions]
    counted = {
        one.thing.head for fact in (*story.facts, *wanted) for one in (fact, fact.over) if one
    }
    for fact in story.facts:
        who = fact.who
        if who and who.noun and not fact.per and not who.plural:
            if (
                who.indefinite
                and who.noun.head in counted
                and fact.verb.frame in ("have", "hold", "need", "weigh")
            ):
                fact.per, fact.who = who.noun, None
                fact.tags = tuple(tag for tag in fact.tags if tag.party != who)
            elif fact.verb.frame == "hold" and not fact.has("can"):
                fact.verb = HAVE


def add_usual_rates(books: Books) -> None:
    """Add the rates and counts that a question needs and the story does not spell out."""
    story = books.story
    for fact in story.facts[:]:
        if fact.has("nominal") and fact.over and not fact.has("bound"):
            steady_rate(books, fact, fact.over)
    for question in story.questions:
        wanted = question.wanted
        for fact in books.amounts:
            if wanted.thing.measure == "money":
                _price(books, wanted, fact)
            usual = lexicon.PARTS.get(wanted.thing.head, {}).get(fact.thing.head)
            if (
                usual
                and not fact.thing.traits & lexicon.IMITATIONS
                and not any(
                    f.thing.head == wanted.thing.head and not f.has("usual") for f in story.facts
                )
            ):
                rate = Fact(
                    fact.span,
                    fact.at,
                    HAVE,
                    wanted.thing,
                    per=fact.thing,
                    marks=frozenset({"usual"}),
                )
                if not any(one.per == fact.thing for one in books.rates):
                    rate.expr = books.variable(rate)
                    books.sheet.assume(
                        "usual_parts",
                        rate.expr,
                        Const(usual),
                        fact.span,
                        things=fact.thing.said,
                        parts=wanted.thing.said,
                    )
                    story.facts.append(rate)
        rates = [rate for rate in books.rates if rate.thing == wanted.thing]
        if len(rates) == 1 and not books.amounts and wanted.has("total") and not wanted.over:
            (rate,) = rates
            if rate.per and not rate.per.unit and rate.verb.frame in ("have", "hold"):
                books.declare(Fact(rate.span, rate.at, HAVE, rate.per, marks=rate.marks & {"past"}))


def _price(books: Books, wanted: Fact, fact: Fact) -> None:
    story = books.story
    if fact.thing.head in lexicon.COINS and wanted.thing.head == "dollar" and not fact.thing.traits:
        worth = replace(
            fact,
            thing=measured(units_named("cent")[0]),
            sources=(fact,),
            marks=fact.marks - _OF_THE_AMOUNT | {"attached"},
        )
        worth.tags += (goods_tag(fact.thing),) * (not fact.is_state)
        if not any(one.sources == (fact,) for one in story.facts):
            worth.expr = books.define(
                replace(
                    worth, tags=(goods_tag(fact.thing)._replace(said=f"in {fact.thing.said}"),)
                ),
                scaled(fact.expr, lexicon.COINS[fact.thing.head]),
            )
            story.facts.append(worth)
    elif fact.verb.deed in ("buy", "sell") and fact.thing.measure != "money":
        prices = [rate for rate in books.rates if rate.thing.measure == "money"]
        paid = any(one.over is fact and one.thing.measure == "money" for one in story.facts)
        filled = any(rate.per == fact.thing for rate in books.rates)
        if (
            not paid
            and not filled
            and all(
                rate.per and covers(story, rate.per, fact.thing) is False
                for rate in prices
                if rate.size is not None or rate.per == fact.thing
            )
        ):
            books.declare(
                Fact(
                    fact.span,
                    fact.at,
                    COST,
                    wanted.thing,
                    per=fact.thing,
                    marks=fact.marks & {"past"} | {"attached"},
                )
            )


def steady_rate(books: Books, amount: Fact, count: Fact) -> Fact:
    """The rate of a pair such as "3 pens cost $6", taken to hold for other numbers too."""
    if not count.size:
        raise unplaced(amount.span)
    rate = replace(amount, per=count.thing, over=None, marks=amount.marks - {"nominal", "total"})
    rate.expr = books.sheet.variable(
        f"{amount.thing.said} for each of the {count.thing.said}",
        whole=False,
        unit=amount.thing.said,
    )
    books.sheet.assume("steady_rate", rate.expr, op("div", amount.expr, count.expr), amount.span)
    books.story.facts.append(rate)
    return rate


def multiply_out(books: Books) -> None:
    """Add the product of each count and each rate that is about it."""
    counts = books.amounts
    for _ in range(MAX_NESTED_RATES):
        counts = [made for count in counts for made in products(books, count)]
        books.story.facts += counts
        # The days of "2 hours a day for 5 days" are no part of the time spent.
        for fact in counts:
            if fact.thing.head == fact.sources[0].thing.head:
                fact.sources[0].marks |= {"nominal"}


def products(books: Books, count: Fact) -> list[Fact]:
    """What one count comes to, at each rate that is about it."""
    story = books.story
    rates = [
        rate
        for rate in books.rates
        if rate.per
        and covers(story, rate.per, count.thing)
        and rate not in _lineage(count)
        and not (
            rate.has("attached")
            and rate.size is not None
            and count.at != rate.at
            and int(count.at) == int(rate.at)
            and not _follows(books, count, rate)
        )
    ]
    own = [rate for rate in rates if rate.has("attached") and _follows(books, count, rate)]
    rates = [
        rate
        for rate in rates
        if rate in own or all(one.thing.head != rate.thing.head for one in own)
    ]
    made = [fact for rate in rates if (fact := _product(books, count, rate))]
    for fact in made:
        rivals = [
            one
            for one in made
            if one is not fact
            and (one.thing, one.who, one.verb) == (fact.thing, fact.who, fact.verb)
            and one.sources[1].tags == fact.sources[1].tags
        ]
        if rivals:
            raise unplaced(fact.sources[1].span)
    return made


def _follows(books: Books, count: Fact, rate: Fact) -> bool:
    """Whether the rate was said right after this count, as in "3 pens for $2 each"."""
    told = [
        f for f in books.amounts if int(f.at) == int(rate.at) and f.at <= rate.at and not f.sources
    ]
    return bool(told) and told[-1] is count


def _lineage(fact: Fact) -> list[Fact]:
    return [one for source in fact.sources for one in (source, *_lineage(source))]


def _product(books: Books, count: Fact, rate: Fact) -> Fact | None:
    assert rate.per
    frame, asked = rate.verb.frame, count.has("asks")
    fact = replace(
        count,
        thing=rate.thing,
        over=None,
        whole=None,
        sources=(count, rate),
        marks=count.marks - _OF_THE_AMOUNT,
    )
    if (
        (rate.has("can") and not asked)
        or rate.has("all")
        or rate.thing.head in lexicon.KIN
        or count.whole
    ):
        return None
    if frame == "cost":
        fact.verb = {"buy": SPEND, "sell": EARN}.get(count.verb.deed, COST)
        fact.tags += (goods_tag(count.thing),)
    elif frame in ("have", "hold") and not rate.who and not rate.per.unit:
        if rate.tagged("time"):
            return None
        if count.verb.frame == "have" and "person" in _kinds(count.thing) and count.who is None:
            fact.who = Party(
                count.thing.head + "s", f"the {count.thing.said}", count.thing, plural=True
            )
    elif frame in ("need", "takes", "weigh") or (
        rate.verb.deed in ("use", "take") and not rate.who
    ):
        fact.verb = rate.verb if frame in ("takes", "weigh") or count.verb.frame != "make" else USE
    else:
        group = Party(count.thing.head + "s", f"the {count.thing.said}", count.thing, plural=True)
        fact = replace(
            fact,
            verb=rate.verb,
            who=rate.who or (None if rate.per.unit or rate.has("passive") else group),
            tags=rate.tags,
            marks=rate.marks - _OF_THE_AMOUNT - {"each", "attached"},
            at=max(rate.at, count.at),
        )
        if not asked and not _governs(books, count, rate):
            return None
    fact.expr = books.define(
        replace(fact, marks=fact.marks - {"now", "left"}),
        op("mul", times(books, count, rate), rate.expr),
    )
    return fact


def _kinds(thing: Thing) -> set[str]:
    found = {thing.head}
    for _ in range(2):
        found |= {kind for kind, members in lexicon.KINDS.items() if members & found}
    return found


def _governs(books: Books, count: Fact, rate: Fact) -> bool:
    """Whether this is how many times the deed of the rate is done."""
    if rate.over:
        return rate.over is count
    if count.over or any(fact.over is count for fact in books.amounts):
        return False
    others = [
        f
        for f in books.amounts
        if f is not count
        and covers(books.story, count.thing, f.thing) is not False
        and f.thing.head == count.thing.head
    ]
    if count.thing.unit:
        worked = (
            count.verb.deed == "work"
            or count.verb is TAKES
            or same_deed(count.verb, rate.verb)
            or same_deed(rate.verb, count.verb)
        )
        return bool(worked and same_party(rate.who, count.who)) and not rate.tagged("time")
    plain = count.verb.frame in ("have", "do", "make") and not count.has("need")
    return plain and not others and (count.is_state or rate.who in (None, count.who))


def times(books: Books, count: Fact, rate: Fact) -> Expr:
    """How many of the rate's units the count is. A day's work is not 24 hours of it."""
    assert rate.per
    expr = in_units(count, rate.per)
    ours, theirs = count.thing.unit, rate.per.unit
    if ours and theirs and ours != theirs and ours.measure == "time":
        if not any({ours.name, theirs.name} <= scale for scale in _SCALES):
            raise Refusal(f"Give {{}} in {rate.per.said}, as the rate is.", count.span)
        if theirs.name == "day":
            days = books.variable(replace(count, thing=rate.per, who=None, verb=HAVE))
            books.sheet.assume("every_day", days, expr, rate.span)
            return days
    return expr


def divided(books: Books, wanted: Fact, amount: Expr, by: Expr, rounding: str = "") -> Expr:
    """A quotient. Whole things that do not come out even are rounded as the words say, or asked."""
    sheet = books.sheet
    quotient: Expr = op("div", amount, by)
    value = sheet.value(quotient)
    unit = wanted.thing.unit
    lumpy = not unit or (unit.name in _SCALES[1] | _SCALES[2] and not wanted.per)
    if (
        lumpy
        and not rounding
        and value is not None
        and Fraction(value).denominator > 1
        and not wanted.per
    ):
        options = {"exact": "exactly", "ceil": "rounded up", "floor": "rounded down"}
        rounding = sheet.setting.choose("rounding", wanted.span, options, things=wanted.thing.said)
        if rounding == "exact":
            return quotient
    if rounding and (value is None or Fraction(value).denominator > 1):
        quotient = op(rounding, quotient)
    return books.define(wanted, quotient)


def rate_for(books: Books, thing: Thing | None, per: Thing | None) -> Fact | None:
    """The one rate of this thing for each of that; either may be left open."""
    story = books.story
    found = [
        rate
        for rate in books.rates
        if rate.per
        and (thing is None or covers(story, thing, rate.thing))
        and (per is None or covers(story, rate.per, per))
    ]
    if len(found) > 1:
        raise unsupported(found[1].span)
    return found[0] if found else None
