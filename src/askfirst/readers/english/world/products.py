"""The total that a rate and a count come to."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import (
    Entity,
    akin,
    covers,
    is_anyone,
    overlap,
    related,
)
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.verbs import includes
from askfirst.readers.english.world.counts import counts_of
from askfirst.readers.english.world.implied_counts import implied_counts, missing_count
from askfirst.readers.english.world.matching import has_unit, opposed
from askfirst.readers.english.world.multipliers import TRADING, ancestors, multipliers
from askfirst.readers.english.world.product_descriptions import describe_product
from askfirst.readers.english.world.rate_terms import Units
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.wording import label, one, things


def multiply(sheet: Sheet, rate: Mention, unit: Entity, per: Units) -> list[Mention]:
    """Bring in the total for each count that the rate holds of."""
    counts = counts_of(sheet, rate, unit, per) or implied_counts(sheet, rate, unit, per)
    if counts:
        if rate.relation == "cost" and any(_may_be_unpaid(sheet, rate, m) for m in counts):
            raise unplaced(rate.span)
        counts = multipliers(sheet, rate, unit, counts)
    elif rate.marked("known"):
        return []
    elif _is_not_called_for(sheet, rate, unit):
        sheet.passed_over.add(rate)
        return []
    else:
        counts = [missing_count(sheet, rate, unit)]
    alone = len(counts) == 1
    if any(_is_counted_twice(sheet, rate, count, alone=alone) for count in counts):
        raise unplaced(rate.span)
    if rate.sources or rate.lot is not None:
        sheet.retire(rate)
    return [_product(sheet, rate, unit, count, alone=alone) for count in counts]


def scaled(sheet: Sheet, rate: Mention, count: Expr) -> Expr:
    """The rate times a count of its first unit."""
    product = op("mul", count, sheet.ref(rate))
    return product if rate.lot is None else op("div", product, sheet.ref(rate.lot))


def equate(sheet: Sheet, rate: Mention, left: Expr, right: Expr) -> None:
    """Add an equation that rests on the rate."""
    equation = op("eq", left, right)
    if rate.marked("steady") and not sheet.question.marked("steady"):
        sheet.assume("steady_rate", equation, rate)
    else:
        sheet.imply(equation, sameness(rate))


def sameness(rate: Mention) -> str:
    """What a rate takes for granted, in words."""
    return f"the {things(rate.thing)} are the same for each {one(rate.per[0])}"


def _may_be_unpaid(sheet: Sheet, price: Mention, count: Mention) -> bool:
    """Whether the things were made, or only handled, so that their price may not be paid."""
    if count.effect == "make":
        return sheet.question.relation == "spend" and count.relation != "pick_up"
    handled = count.role == "event" and count.effect == "neither" and count.relation != "need"
    return handled and not count.firm and price.marked("size")


def _is_not_called_for(sheet: Sheet, rate: Mention, unit: Entity) -> bool:
    """Whether it is in a list of prices or the like, and only others are bought or asked for."""
    wanted = _things_wanted(sheet)
    listed = [other for m in sheet.story.mentions if _are_fellows(m, rate) for other in m.per]
    if any(_may_mean(thing, unit, listed) for thing in wanted):
        return False
    others = (other for other in listed if not overlap(other, unit))
    return any(overlap(thing, other) for other in others for thing in wanted)


def _things_wanted(sheet: Sheet) -> list[Entity]:
    """What the question names, and what is bought or sold."""
    question = sheet.question
    return [
        *(m.thing for m in question.partners),
        *(tag.entity for tag in question.tags),
        *(m.thing for m in sheet.mentions if m.relation in TRADING and m.firm),
    ]


def _are_fellows(other: Mention, rate: Mention) -> bool:
    """Whether they could be two items of one list of rates."""
    if other is rate or other.relation != rate.relation:
        return False
    return len(other.per) == len(rate.per) and akin(other.thing, rate.thing)


def _may_mean(thing: Entity, unit: Entity, listed: list[Entity]) -> bool:
    """Whether the thing is the unit, or has to do with it and is nothing else on the list."""
    if overlap(thing, unit):
        return True
    if is_anyone(thing) or not related(thing, unit):
        return False
    other_kind = bool(thing.traits) and akin(thing, unit)
    return not other_kind and not any(overlap(thing, other) for other in listed)


def _is_counted_twice(sheet: Sheet, rate: Mention, count: Mention, *, alone: bool) -> bool:
    """Whether the count has served a rate that excludes this one, or shares a source with it."""
    products = (m for m in sheet.mentions if m.sources[1:2] == (count,))
    applied = [m.sources[0] for m in products if overlap(m.thing, rate.thing)]
    if applied and count.tags and not alone:
        return True
    if not all(_go_together(earlier, rate) for earlier in applied):
        return True
    return not ancestors(count).isdisjoint(ancestors(rate))


def _go_together(earlier: Mention, rate: Mention) -> bool:
    """Whether two rates can both hold of one count: hours a day at each of two subjects."""
    if rate.marked("left", "still", "later", "now"):
        return False
    if any(m.relation == "cost" or m.tagged("anchor") for m in (earlier, rate)):
        return False
    measures = (unit for unit in rate.per if unit.measure)
    if earlier.per != rate.per and not all(has_unit(earlier.per, unit) for unit in measures):
        return False
    return rate.marked("listed", "also") or _topic(earlier) != _topic(rate)


def _topic(rate: Mention) -> tuple[Entity | None, str, Entity, list[Entity]]:
    """Who does what, to what, and what for."""
    return rate.who, rate.relation, rate.thing, rate.tagged("for", "doing")


def _product(sheet: Sheet, rate: Mention, unit: Entity, count: Mention, *, alone: bool) -> Mention:
    """Bring in the total for one count, or give it to the vague mention that stands for it."""
    product = describe_product(sheet, rate, unit, count)
    vague = _stand_in(sheet, rate, product) if alone else None
    if vague is None:
        sheet.add(product)
    else:
        vague.given, vague.sources = "derived", product.sources
        vague.marks = (vague.marks - {"soft"}) | {"loose"}
        product = vague
    called = None if product.per else f"{things(rate.thing)} for the {label(count)}"
    ref = sheet.ref(product, called)
    amount = sheet.amount(count, unit)
    if rate.lot is not None and unit is not rate.per[0]:
        raise unplaced(rate.span)
    equate(sheet, rate, ref, scaled(sheet, rate, amount))
    return product


def _stand_in(sheet: Sheet, rate: Mention, product: Mention) -> Mention | None:
    """The one vague mention that is the product: the "some pens" that are then told by the box."""
    unsized = (m for m in sheet.mentions if m.given == "vague" and m.role != "count")
    found = [m for m in unsized if m.per == product.per and covers(m.thing, product.thing)]
    if len(found) != 1 or product.marked("more"):
        return None
    vague = found[0]
    if vague.marked("more", "listed", "left", "now", "later"):
        return None
    told_alike = includes(vague.relation, product.relation) and vague.who in (product.who, None)
    return vague if told_alike or not _may_differ(sheet, rate, vague, product) else None


def _may_differ(sheet: Sheet, rate: Mention, vague: Mention, product: Mention) -> bool:
    """Whether the story leaves room for the vague amount to be other than the product."""
    if not vague.firm or vague.marked("already") or sheet.question.marked("left", "now", "more"):
        return True
    if opposed(vague, product) and not any(m.relation == "last" for m in sheet.mentions):
        return True
    others = (m for m in sheet.mentions if m.firm and m is not vague and m is not rate)
    return any(overlap(m.thing, product.thing) for m in others)
