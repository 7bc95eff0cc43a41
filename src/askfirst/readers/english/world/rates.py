"""Rates, applied in whichever direction leads towards the question.

To supply an amount of some thing, a rate of that thing is multiplied by its counts, and a rate for
each of that thing divides its total. Either may first need another thing supplied in turn.
"""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, akin, overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.world.counts import LARGER_UNIT, counts_of
from askfirst.readers.english.world.matching import has_unit, same_per, select
from askfirst.readers.english.world.products import multiply
from askfirst.readers.english.world.quotients import divide
from askfirst.readers.english.world.rate_terms import Units, is_for, sides_of
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.unit_rates import share_out


def apply_rates(sheet: Sheet) -> None:
    """Bring in all that the rates give of what is asked about."""
    question = sheet.question
    pending = [m for m in sheet.mentions if m.per and _is_usable(m)]
    if not (pending or question.per) or sheet.posed is not None:
        return
    sides = sides_of(question)
    if question.per and all(_is_told(sheet, side) for side in sides):
        return
    for side in sides:
        _supply(sheet, pending, side.thing, side.per)
    if all(side.per for side in sides):
        for side in sides:
            _supply_rate(sheet, pending, side)


def _is_usable(rate: Mention) -> bool:
    """Whether the rate has a size, or one that could be asked for."""
    return rate.given == "stated" or (rate.firm and rate.given != "unstated")


def _is_told(sheet: Sheet, asked: Mention) -> bool:
    """Whether the story gives the rate that is asked for, or a total that it is part of."""
    if any(m.sized and m.lot is None for m in select(sheet, asked)):
        return True
    totals = (m for m in sheet.mentions if m.marked("total"))
    return any(same_per(m, asked) and overlap(m.thing, asked.thing) for m in totals)


def _supply_rate(sheet: Sheet, pending: list[Mention], asked: Mention) -> None:
    """Work out the rate that is asked for from a total and its counts, if nothing else gives it."""
    if any(m.sized or m.marked("twin") or _is_tied(sheet, m) for m in select(sheet, asked)):
        return
    for thing in (*asked.per, asked.thing):
        _supply(sheet, pending, thing, ())
    share_out(sheet, asked)


def _is_tied(sheet: Sheet, rate: Mention) -> bool:
    """Whether a rate with no size is the standard of a comparison, or in a total of rates."""
    if rate.given == "vague":
        return any(m.per == rate.per and m.marked("total") for m in sheet.mentions)
    return rate.given == "absent"


def _supply(sheet: Sheet, pending: list[Mention], thing: Entity, per: Units) -> None:
    """Apply each pending rate that gives some of the thing, leaving it a rate for `per`."""
    while (rate := next((m for m in pending if _gives(m, thing, per)), None)) is not None:
        pending.remove(rate)
        unit = next(unit for unit in rate.per if not has_unit(per, unit))
        _multiply(sheet, pending, rate, unit, per)
    for rate in list(pending):
        if rate not in pending or not _divides(sheet, rate, thing, per):
            continue
        pending.remove(rate)
        others = [unit for unit in rate.per if not overlap(unit, thing) and not has_unit(per, unit)]
        if others:
            _multiply(sheet, pending, rate, others[0], per)
            _supply(sheet, pending, thing, per)
        else:
            _supply(sheet, pending, rate.thing, per)
            divide(sheet, rate, thing, per)


def _multiply(
    sheet: Sheet, pending: list[Mention], rate: Mention, unit: Entity, per: Units
) -> None:
    """Apply a rate to its counts. Those of the results that are still rates become pending."""
    partners = (*rate.partners, *sheet.question.partners)
    if not any(m.sized and not m.per and overlap(m.thing, unit) for m in partners):
        rivals = [m for m in pending if akin(m.thing, rate.thing) and is_for(m, unit)]
        others = [m for m in pending if m not in rivals]
        _supply(sheet, others, unit, per)
        pending[:] = others + rivals
    pending.extend(m for m in multiply(sheet, rate, unit, per) if m.per)


def _gives(rate: Mention, thing: Entity, per: Units) -> bool:
    """Whether multiplying the rate leads to an amount of the thing for each of `per`."""
    if per and not per[0].measure and _is_item_price(rate):
        return rate.given == "stated" and akin(rate.thing, thing) and not has_unit(per, rate.per[0])
    return overlap(rate.thing, thing) and not all(has_unit(per, unit) for unit in rate.per)


def _is_item_price(rate: Mention) -> bool:
    """Whether it is the price of a countable thing, told with no count: "a pen costs $2"."""
    return rate.relation == "cost" and not rate.partners and rate.per[0].measure is None


def _divides(sheet: Sheet, rate: Mention, thing: Entity, per: Units) -> bool:
    """Whether the rate is the way to a count of the thing, and has no count of its own."""
    asked = thing is sheet.question.thing
    units = (u for u in rate.per if overlap(u, thing) or (asked and _converts(sheet, u, thing)))
    unit = next(units, None)
    if unit is None or any(m.sized and overlap(m.thing, unit) for m in rate.partners):
        return False
    if rate.marked("known"):
        return asked and any(m.thing.measure == "money" and not m.per for m in sheet.mentions)
    if not asked and not any(m is not rate and akin(m.thing, rate.thing) for m in sheet.mentions):
        return False
    if not any(m.sized for m in counts_of(sheet, rate, unit, per)):
        return True
    return asked and any(not m.per and akin(m.thing, rate.thing) for m in sheet.mentions)


def _converts(sheet: Sheet, unit: Entity, thing: Entity) -> bool:
    """Whether a count of days can answer a question about weeks, or one of months about years."""
    if LARGER_UNIT.get(unit.noun) != thing.noun and LARGER_UNIT.get(thing.noun) != unit.noun:
        return False
    rated = (one for m in sheet.mentions if m.per for one in (m.thing, *m.per))
    return all(one.noun != thing.noun for one in rated)
