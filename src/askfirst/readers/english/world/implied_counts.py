"""Counts that a rate needs, and that the story gives in other terms or not at all."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import Entity, akin
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.measures import conversion
from askfirst.readers.english.world.counts import LARGER_UNIT, counts_of
from askfirst.readers.english.world.matching import GAINS, has_unit
from askfirst.readers.english.world.rate_terms import Units, bare_count, is_for
from askfirst.readers.english.world.sheet import Sheet, number

_WORKING_WEEK = frozenset({"school", "work", "weekend"})
"""With one of these in the story, a week may have fewer than seven days that count."""


def implied_counts(sheet: Sheet, rate: Mention, unit: Entity, per: Units) -> list[Mention]:
    """Counts that the story gives in other terms: weeks for days, or names for people."""
    if larger := _larger_counts(sheet, rate, unit, per):
        return [_in_unit(sheet, rate, count, unit) for count in larger]
    count = _count_per_period(sheet, rate, unit, per) or _head_count(sheet, rate, unit)
    return [count] if count else []


def _larger_counts(sheet: Sheet, rate: Mention, unit: Entity, per: Units) -> list[Mention]:
    """The counts of weeks for a daily rate, or of years for a monthly one."""
    larger = LARGER_UNIT.get(unit.noun)
    if larger is None or any(m.thing.noun == unit.noun for m in sheet.story.mentions):
        return []
    return counts_of(sheet, rate, Entity(larger), per)


def _in_unit(sheet: Sheet, rate: Mention, count: Mention, unit: Entity) -> Mention:
    """A count of weeks or years as one of days or months."""
    thing = unit.but(text=f"{unit.noun}s")
    converted = count.variant(given="derived", thing=thing, sources=(count,))
    _convert(sheet, rate, converted, sheet.amount(count, unit), from_weeks=unit.noun == "day")
    return converted


def _count_per_period(sheet: Sheet, rate: Mention, unit: Entity, per: Units) -> Mention | None:
    """How many of the unit make the period that is asked about: 7 days in each week."""
    for period in per:
        if not period.measure == unit.measure == "time":
            continue
        ratio = conversion(period.noun, unit.noun)
        if ratio is not None and (akin(period, unit) or LARGER_UNIT.get(unit.noun) == period.noun):
            count = bare_count(rate, unit, "derived")
            count.per, count.marks = (period,), frozenset({"average"})
            _convert(sheet, rate, count, number(ratio), from_weeks=period.noun == "week")
            return count
    return None


def _convert(
    sheet: Sheet, rate: Mention, count: Mention, amount: Expr, *, from_weeks: bool
) -> None:
    """Give a count its size. That a rate holds on every day of a week is only a convention."""
    if not from_weeks:
        sheet.define(count, amount, "follow from the units")
    elif rate.tagged("time") or rate.relation == "work" or sheet.story.words & _WORKING_WEEK:
        raise unplaced(rate.span)
    else:
        sheet.assume("every_day", op("eq", sheet.ref(count), amount), rate)


def _head_count(sheet: Sheet, rate: Mention, unit: Entity) -> Mention | None:
    """The two people of "Ann and Bo", if the story counts no others."""
    groups = (one for one in sheet.story.things if one.members)
    casts = [one for one in groups if all(m.is_person and not m.plural for m in one.members)]
    if len(set(casts)) != 1 or not unit.is_person:
        return None
    if any(m.firm and m.thing.is_person for m in sheet.mentions):
        return None
    sheet.leap("head count", rate)
    count = bare_count(rate, unit, "derived")
    sheet.define(count, number(len(casts[0].members)), f"are {casts[0].text}")
    return count


def missing_count(sheet: Sheet, rate: Mention, unit: Entity) -> Mention:
    """One of "a hat" or "the hat" that has a price; otherwise a count to ask for."""
    count = bare_count(rate, unit, "absent")
    count.tense, count.order = rate.tense, rate.order
    if not _is_any_one(sheet, rate, unit):
        if not _is_price_of_one(sheet, rate, unit):
            return count
        if _may_be_several(sheet, rate, unit):
            raise unplaced(rate.span)
        sheet.leap("one of each", rate)
    count.given = "derived"
    sheet.define(count, number(1), "are just one")
    return count


def _is_any_one(sheet: Sheet, rate: Mention, unit: Entity) -> bool:
    """Whether the question is about any one of the unit, or is the same for any number of them."""
    question = sheet.question
    told = [m for m in sheet.story.mentions if m.firm]
    if len(told) != 2 or any(m.given != "stated" or len(m.per) != 1 for m in told):
        return False
    if question.per:
        return all(m.per == rate.per for m in told) and not has_unit(question.per, unit)
    return any(kind.noun == unit.noun for kind in question.typical)


def _is_price_of_one(sheet: Sheet, rate: Mention, unit: Entity) -> bool:
    """Whether it is the price of a single purchase: "the hat cost $5"."""
    question = sheet.question
    if rate.relation != "cost" or unit.measure or rate.marked("each"):
        return False
    if unit.plural and not rate.marked("lump"):
        return False
    if question.partners or question.comparison or _asks_for_takings(question):
        return False
    return "each" not in sheet.setting.quote(rate.span).lower()


def _asks_for_takings(question: Mention) -> bool:
    """Whether it is like "how much money did she make"."""
    return (
        question.effect in GAINS and question.mood == "fact" and question.thing.measure == "money"
    )


def _may_be_several(sheet: Sheet, rate: Mention, unit: Entity) -> bool:
    """Whether the story's other prices or payments make it unsafe to take just one."""
    prices = [m for m in sheet.story.mentions if m.relation == "cost"]
    others = (m for m in prices if m is not rate and m.given == "stated" and m.who == rate.who)
    if rate.given == "stated" and any(is_for(m, unit) for m in others):
        return True
    if rate.tense != "past" and any(m.marked("payment") for m in sheet.mentions):
        return True
    asked = sheet.question.thing
    return len(prices) > 1 and asked.measure not in (None, "money") and not akin(asked, rate.thing)
