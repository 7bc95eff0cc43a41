"""Rates that the story implies without saying "each" or "per"."""

from __future__ import annotations

from askfirst.problem import op
from askfirst.readers.english.meaning.entities import OCCASION, Entity, akin
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.words.kinds import PARTS
from askfirst.readers.english.words.measures import COINS
from askfirst.readers.english.world.rate_terms import absorb
from askfirst.readers.english.world.scaling import check_direct, is_scaled
from askfirst.readers.english.world.sheet import Sheet, number
from askfirst.readers.english.world.typical import (
    is_conversion,
    promote_mention,
    promote_question,
)
from askfirst.readers.english.world.wording import things


def promote_typical(sheet: Sheet) -> None:
    """Read "a box holds 6" as about each box, if the story counts boxes or asks how many."""
    question = sheet.question
    everything = [*sheet.mentions, question]
    counted = [m.thing for m in everything if m.firm and m.value != 1]
    counted += [unit for m in everything for unit in m.per]
    for mention in sheet.mentions:
        if is_conversion(mention):
            absorb(sheet, mention)
        elif mention.firm and not mention.marked("part"):
            promote_mention(sheet, mention, counted)
    promote_question(sheet)


def link_proportions(sheet: Sheet) -> None:
    """Read "3 pens cost $6" as a rate if the story goes on to other pens or other dollars."""
    for mention in list(sheet.mentions):
        if mention.lot is not None:
            sheet.retire(mention.lot)
        lot = _sole_partner(sheet, mention)
        if lot is None or not is_scaled(sheet, mention, lot):
            continue
        check_direct(mention, lot)
        mention.per, mention.lot, mention.partners = (lot.thing,), lot, ()
        mention.marks |= {"steady"}
        if mention.who is not None and akin(mention.who, lot.thing):
            mention.who = None
        sheet.retire(lot)


def _sole_partner(sheet: Sheet, mention: Mention) -> Mention | None:
    """The one amount of another thing in the clause of a plain amount."""
    if mention.per or mention.comparison is not None or mention not in sheet.mentions:
        return None
    amounts = (m for m in mention.partners if not m.per and m in sheet.mentions)
    others = [m for m in amounts if not akin(m.thing, mention.thing)]
    return others[0] if len(others) == 1 else None


def add_known_rates(sheet: Sheet) -> None:
    """What each coin is worth, and how many legs or wheels each thing has."""
    counted = (m for m in (*sheet.mentions, sheet.question) if m.firm or m.given == "stated")
    told = list(dict.fromkeys(thing for m in counted for thing in m.thing.each))
    _add_coin_values(sheet, told)
    _add_usual_parts(sheet, told)


def _add_coin_values(sheet: Sheet, told: list[Entity]) -> None:
    """Bring in the worth of each coin, if the story relates coins to money."""
    asked = sheet.question.thing
    if asked.measure != "money" and asked.noun not in COINS:
        return
    if not any(thing.measure == "money" for thing in told):
        return
    for coin in dict.fromkeys(thing.noun for thing in told if thing.noun in COINS):
        cents = Entity("cent", text="cents", plural=True)
        worth = _add_known(sheet, cents, Entity(coin, text=coin))
        sheet.define(worth, number(COINS[coin]), "are its value")


def _add_usual_parts(sheet: Sheet, told: list[Entity]) -> None:
    """Bring in how many of the asked part each thing has, if that is known of all and not told."""
    part = sheet.question.thing
    if part.noun not in PARTS or part.traits:
        return
    if any(m.thing.noun == part.noun or m.thing.members for m in sheet.mentions):
        return
    usual = PARTS[part.noun]
    if any(thing.noun not in usual and thing.noun != part.noun for thing in told):
        return
    for thing in told:
        if thing.noun in usual:
            rate = _add_known(sheet, part, thing)
            equation = op("eq", sheet.ref(rate), number(usual[thing.noun]))
            about = next(m for m in sheet.mentions if thing in m.thing.each)
            sheet.assume("usual_parts", equation, about, things=things(thing), parts=things(part))


def _add_known(sheet: Sheet, thing: Entity, unit: Entity) -> Mention:
    """Bring in a rate that is common knowledge."""
    span, marks = sheet.question.span, frozenset({"known"})
    return sheet.add(Mention(thing, "state", "have", "derived", span, per=(unit,), marks=marks))


def read_trips(sheet: Sheet) -> None:
    """What can be carried, or is carried at a time, is for each trip."""
    trip = sheet.question.thing
    if trip.noun not in ("trip", "load"):
        return
    if any(akin(unit, trip) and unit != OCCASION for m in sheet.mentions for unit in m.per):
        return
    loads = [m for m in sheet.mentions if _is_load(m)]
    if len(loads) == 1:
        loads[0].per, loads[0].typical, loads[0].who = (trip,), (), None


def _is_load(mention: Mention) -> bool:
    """Whether it is like "4 at a time", "he can carry 4" or "a van carries 4"."""
    if mention.per:
        return mention.per == (OCCASION,)
    if not mention.firm:
        return False
    if mention.mood == "can":
        return True
    carries = mention.relation in ("carry", "have") and mention.tense == "present"
    carrier = mention.who
    return carries and bool(mention.typical) and carrier is not None and not carrier.is_person
