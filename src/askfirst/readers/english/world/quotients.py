"""The count that a total and a rate come to."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import Entity, akin, is_anyone, overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.world.dividends import dividend, totals_of
from askfirst.readers.english.world.matching import has_unit, is_held_by
from askfirst.readers.english.world.products import equate, scaled
from askfirst.readers.english.world.rate_terms import Units, is_for
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.wording import things

_QUOTIENT = frozenset({"loose", "quotient"})


def divide(sheet: Sheet, rate: Mention, thing: Entity, per: Units) -> None:
    """Bring in the count of the thing that the rate's total makes."""
    asked = thing is sheet.question.thing
    unit = next((unit for unit in rate.per if not has_unit(per, unit)), None)
    if unit is None:
        return
    rivals = _rivals(sheet, rate, unit)
    if rivals and not _is_chosen(sheet, rate, rivals):
        return
    pool = totals_of(sheet, rate, per)
    if not pool and not asked:
        return
    total = dividend(sheet, rate, pool)
    if rivals and _could_be_any(sheet.question, rate, rivals):
        raise unplaced(rate.span)
    same_unit = overlap(thing, unit)
    count = _count_for(sheet, rate, thing if same_unit and not thing.measure else unit, pool)
    rounding = _rounding(sheet, rate) if asked and not count.per else None
    if rounding is None:
        equate(sheet, rate, total, scaled(sheet, rate, sheet.amount(count, unit)))
    else:
        _equate_rounded(sheet, rate, total, count, rounding)
    if not same_unit:
        _convert(sheet, rate, count, thing)


def _rivals(sheet: Sheet, rate: Mention, unit: Entity) -> list[Mention]:
    """The story's other rates for the unit."""
    others = (m for m in sheet.mentions if m is not rate and is_for(m, unit))
    return [m for m in others if m.firm and not m.marked("known")]


def _is_chosen(sheet: Sheet, rate: Mention, rivals: list[Mention]) -> bool:
    """Whether this is the one of several rates for the same unit that the question is about."""
    question = sheet.question
    if question.comparison is None and _is_other(question, rate):
        sheet.passed_over.add(rate)
        if question.who is not None and akin(question.who, rate.thing):
            sheet.passed_over.update(totals_of(sheet, rate, ()))
        return False
    return bool(totals_of(sheet, rate, ())) or not any(totals_of(sheet, m, ()) for m in rivals)


def _could_be_any(question: Mention, rate: Mention, rivals: list[Mention]) -> bool:
    """Whether the question fits each of the rivals as well as it does the rate."""
    if question.comparison:
        return False
    return all(akin(m.thing, rate.thing) and not _is_other(question, m) for m in rivals)


def _is_other(question: Mention, rate: Mention) -> bool:
    """Whether the question names somebody or something that the rate is not about."""
    who = question.who
    if who is None or is_anyone(who):
        return False
    if akin(who, rate.thing):
        return not overlap(who, rate.thing)
    return rate.who is not None and not is_held_by(rate, who)


def _count_for(sheet: Sheet, rate: Mention, thing: Entity, pool: list[Mention]) -> Mention:
    """The story's one vague count of what the rate is for, or else a new one."""
    vague = [m for m in sheet.mentions if _is_vague_count(m, rate, thing)]
    if len(vague) == 1 and not any(m.per for m in pool):
        count = vague[0]
        count.given, count.sources = "derived", (rate, *pool)
        count.marks = (count.marks - {"soft"}) | _QUOTIENT
        return count
    count = Mention(thing, "event", "need", "derived", rate.span, marks=_QUOTIENT, order=rate.order)
    count.who = rate.who if sheet.question.comparison else None
    count.per = pool[0].per if pool else ()
    count.sources = (rate, *pool)
    sheet.ref(count, things(thing))
    return sheet.add(count)


def _is_vague_count(mention: Mention, rate: Mention, thing: Entity) -> bool:
    """Whether it is "some" of the thing. A measure must also go with the rate's verb."""
    if mention.given != "vague" or mention.per or not overlap(mention.thing, thing):
        return False
    return not thing.measure or mention.role == "count" or mention.relation == rate.relation


def _rounding(sheet: Sheet, rate: Mention) -> str | None:
    """Enough buses for everyone, or as many full boxes as there can be; otherwise it is exact."""
    question = sheet.question
    if question.marked("full"):
        if question.relation == "need":
            raise unplaced(question.span)
        return "floor"
    if question.thing.measure or not sheet.is_whole(question):
        return None
    needed = question.mood == "need" or question.relation in ("need", "take")
    if needed or rate.per[0].noun in ("trip", "load"):
        return "ceil"
    if question.mood == "can" or question.relation in ("fill", "fill_up"):
        return "floor"
    return "floor" if any(tag.entity.noun == "completely" for tag in question.tags) else None


def _equate_rounded(
    sheet: Sheet, rate: Mention, total: Expr, count: Mention, rounding: str
) -> None:
    """Say that the count is the total over the rate, rounded."""
    lots = total if rate.lot is None else op("mul", total, sheet.ref(rate.lot))
    equate(sheet, rate, sheet.ref(count), op(rounding, op("div", lots, sheet.ref(rate))))


def _convert(sheet: Sheet, rate: Mention, count: Mention, thing: Entity) -> None:
    """Replace a count of days, say, with one of the weeks that are asked for."""
    sheet.retire(count)
    converted = sheet.add(count.variant(given="derived", thing=thing, sources=(count,)))
    sheet.assume("every_day", op("eq", sheet.ref(converted), sheet.amount(count, thing)), rate)
