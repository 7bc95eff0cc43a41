"""The money in a clause about goods: "bought 3 pens for $6", "at $2 each"."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, akin
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.meaning.scope import Scope
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.syntax.tree import Clause
from askfirst.readers.english.words.verbs import BUYING


def part_with(mention: Mention, partner: Mention) -> None:
    """Take one of the mention's partners from it."""
    mention.partners = tuple(other for other in mention.partners if other is not partner)


def find_payment(goods: Mention) -> Mention | None:
    """The money that the same clause says the goods went for."""
    if goods.thing.measure == "money" or goods.given == "asked":
        return None
    sums = (m for m in goods.partners if m.thing.measure == "money" and m.span == goods.span)
    return next((m for m in sums if m.marked("by for", "by at", "by with")), None)


def read_price(scope: Scope, clause: Clause, goods: Mention, payment: Mention) -> None:
    """A price is for a unit ("$2 a pound"), for each item, for this lot, or for a whole list."""
    payment.who = goods.who
    payment.marks |= {"payment"}
    payment.tags = tuple(tag for tag in goods.tags if tag.slot != "for")
    apiece = payment.marked("by at") and not payment.marked("total") and goods.value != 1
    if payment.per or "each" in clause.marks or apiece:
        _read_unit_price(scope, clause, goods, payment)
    else:
        _read_lump_sum(clause, goods, payment)


def _read_unit_price(scope: Scope, clause: Clause, goods: Mention, payment: Mention) -> None:
    """Read "for $2 each" or "at $2 a pound" as a cost, and "worked at $9 an hour" as a wage."""
    if "closes list" in clause.marks and not payment.per:
        raise unplaced(clause.span)
    unit = payment.per[0] if payment.per else goods.thing
    if "each" in clause.marks and unit.measure == "time" and not goods.thing.measure:
        raise unplaced(clause.span)
    same_terms = akin(unit, goods.thing)
    payment.per = (_in_unit(goods.thing, unit) if same_terms else unit,)
    payment.partners = (goods,) if same_terms and not goods.per else ()
    payment.who = None
    part_with(goods, payment)
    if goods.relation == "work":
        payment.recast("event", "earn", "gain")
        return
    payment.recast("attribute", "cost")
    if not same_terms and not unit.measure:
        scope.story.leaps["price of a container"] = payment.span


def _in_unit(goods: Entity, unit: Entity) -> Entity:
    """The goods as they are priced: "ounces of tea" at so much a pound are pounds of tea."""
    return goods.but(noun=unit.noun) if unit.measure else goods


def _read_lump_sum(clause: Clause, goods: Mention, payment: Mention) -> None:
    """Read "for $6" as what is paid or earned for these goods, or for the list that they close."""
    if goods.relation == "sell":
        payment.recast("event", "earn", "gain")
    else:
        payment.recast("event", "pay", "give" if goods.relation in BUYING else "neither")
    if "closes list" in clause.marks:
        payment.marks = (payment.marks - {"payment"}) | {"total"}
        part_with(goods, payment)
    else:
        payment.tags += (Tag("for", goods.thing, f"for the {goods.thing.text}"),)
        payment.partners, payment.per = (goods,), goods.per
