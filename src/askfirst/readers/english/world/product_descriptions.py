"""Whose a rate's total is, when it is, and what verb goes with it."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, akin, is_anyone, overlap
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.words.verbs import BUYING
from askfirst.readers.english.world.matching import LOSSES, has_unit
from askfirst.readers.english.world.rate_terms import Units, is_containing, sides_of
from askfirst.readers.english.world.sheet import Sheet

_FILLING = frozenset({"make", "fill", "pack", "bake", "build", "fill_up", "prepare"})
_PAID_FOR = BUYING | {"use"}
_RATE_MARKS = frozenset({"more", "not", "later", "listed", "passive", "subject"})
"""The marks that a total takes from its rate."""
_CONTAINER_MARKS = _RATE_MARKS | {"start", "now", "left", "still", "part"}
"""The marks that contents take from what holds them."""


def describe_product(sheet: Sheet, rate: Mention, unit: Entity, count: Mention) -> Mention:
    """What a rate and a count come to. It shares the fate of the count, if the count holds it."""
    containing = is_containing(rate, unit)
    circumstances = (tag for tag in count.tags if not rate.tagged(tag.slot))
    product = rate.variant(
        given="derived",
        thing=_thing(sheet.question, rate, count),
        per=_units_left(rate, unit, count),
        tags=(*rate.tags, *circumstances, Tag("place" if containing else "for", count.thing, "")),
        marks=(rate.marks & _RATE_MARKS) | {"loose"},
        typical=(),
        predicate="",
        sources=(rate, count),
    )
    if rate.relation == "cost":
        _describe_payment(product, count)
    elif containing:
        _describe_contents(sheet, product, rate, count)
    elif product.who is None and _has_doer(count):
        product.who = count.who
    if product.role == "attribute":
        product.recast("state", "have")
    return product


def _thing(question: Mention, rate: Mention, count: Mention) -> Entity:
    """The rate's thing, with any modifier of the count's that the question gives it."""
    asked = {word for side in sides_of(question) for word in side.thing.words}
    inherited = (count.thing.traits & asked) - rate.thing.words
    return rate.thing.but(traits=rate.thing.traits | inherited) if inherited else rate.thing


def _units_left(rate: Mention, unit: Entity, count: Mention) -> Units:
    """What the product is still for each of."""
    own = (other for other in rate.per if other is not unit)
    return (*own, *(other for other in count.per if not has_unit(rate.per, other)))


def _has_doer(count: Mention) -> bool:
    """Whether it counts things that some person has or acts on."""
    if count.role == "count" or count.who is None:
        return False
    return count.who.is_person and not count.thing.is_person


def _follow(product: Mention, count: Mention) -> None:
    """Give the product the count's subject, time and mood."""
    product.who, product.order = count.who, count.order
    product.tense, product.mood = count.tense, count.mood


def _describe_payment(product: Mention, count: Mention) -> None:
    """The price of what is sold is earned, and that of anything else is paid."""
    _follow(product, count)
    product.tags = tuple(tag for tag in product.tags if tag.slot not in ("to", "from"))
    if count.relation == "sell":
        product.recast("event", "earn", "gain")
    else:
        product.recast("event", "pay", "give" if count.relation in _PAID_FOR else "neither")
        if count.role == "count":
            product.marks |= {"price"}
    if count.relation == "need":
        product.mood = "want"


def _describe_contents(sheet: Sheet, product: Mention, rate: Mention, count: Mention) -> None:
    """What happens to the boxes happens to the pens in them."""
    product.thing = _named_contents(rate, count) or product.thing
    if count.role == "count":
        if is_anyone(product.who):
            product.who = count.who
        if product.mood == "can" and sheet.question.mood != "can":
            product.mood = "fact"
        return
    product.recast(count.role, count.relation, count.effect)
    _follow(product, count)
    product.marks |= count.marks & _CONTAINER_MARKS
    if count.relation in _FILLING and _is_stocked(sheet, rate.thing, count):
        sheet.leap("filled from the stock", count)
        product.recast("event", "use", "loss")


def _named_contents(rate: Mention, count: Mention) -> Entity | None:
    """The contents as the count names them: "boxes for red pens", "bags of red apples"."""
    for aim in count.tagged("for"):
        if aim.noun == rate.thing.noun:
            return aim.but(owner=None)
    stuff = count.thing.stuff
    if stuff is None or rate.thing.traits or not akin(Entity(stuff), rate.thing):
        return None
    return rate.thing.but(noun=stuff, traits=count.thing.traits - {stuff})


def _is_stocked(sheet: Sheet, thing: Entity, filling: Mention) -> bool:
    """Whether the story tells of a supply of the thing before the filling."""
    earlier = (m for m in sheet.mentions if not m.per and m.sized and m.order < filling.order)
    supplies = (m for m in earlier if not m.marked("loose") and m.effect not in LOSSES)
    return any(overlap(m.thing, thing) for m in supplies)
