"""The count that a total and a rate come to, rounded only where the question calls for it."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import Entity, covers, overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.world.counts import as_one, counts_of, is_asked, totals_of
from askfirst.readers.english.world.matching import GAINS, LOSSES
from askfirst.readers.english.world.products import multiply_out, total_for
from askfirst.readers.english.world.sheet import Sheet, total
from askfirst.readers.english.world.wording import one, things

_QUOTIENT = frozenset({"loose", "quotient"})
_COUNTED_TIMES = frozenset({"day", "week", "month", "year"})


def from_total(sheet: Sheet, rate: Mention) -> bool:
    """The total and the rate give the count."""
    kind = rate.per[0]
    wanted = not is_asked(sheet, rate.thing) and _leads_to_question(sheet, kind, {rate})
    if len(rate.per) > 1 or not wanted or _has_rival(sheet, rate):
        return False
    totals = totals_of(sheet, rate) or _missing_total(sheet, rate)
    if not totals:
        return False
    if rate.effect in LOSSES | GAINS and any(m.marks & {"left", "now"} for m in totals):
        # The total is the change in a stock, so the count is left for the holdings to settle.
        if counts_of(sheet, rate, kind) or not is_asked(sheet, kind):
            raise unplaced(rate.span)
        multiply_out(sheet, rate, sheet.add(_quotient(rate, kind)), alone=True)
        return True
    if len(totals) > 1 and any("total" in m.marks and m.role == "event" for m in totals):
        raise unplaced(rate.span)
    mixed = len({m.relation for m in totals}) > 1
    stocked = any(m.role == "state" or m.effect in GAINS for m in totals)
    if (
        mixed
        and not stocked
        and any("total" in m.marks or m.relation == rate.relation for m in totals)
    ):
        raise unplaced(rate.span)
    shared = total([sheet.amount(m, rate.thing) for m in as_one(sheet, rate, totals, rate.thing)])
    _divide(sheet, shared, rate, _count_for(sheet, rate))
    return True


def _has_rival(sheet: Sheet, rate: Mention) -> bool:
    """Whether another rate could give the same count, and the question does not pick this one."""
    kind, who = rate.per[0], sheet.question.who
    others = [m for m in sheet.current() if m is not rate and m.per]
    if any(overlap(m.per[0], kind) and overlap(m.thing, rate.thing) for m in others):
        return True
    rivals = [m for m in others if m.per == rate.per]
    if not rivals or not is_asked(sheet, kind) or (who is not None and covers(who, rate.thing)):
        return False
    if who is not None and any(overlap(who, m.thing) for m in rivals):
        sheet.set_aside.add(rate)
    return any(totals_of(sheet, rival) for rival in rivals)


def _missing_total(sheet: Sheet, rate: Mention) -> list[Mention]:
    """A total to ask for, when the count is wanted and the story gives nothing but the rate."""
    kind = rate.per[0]
    if (
        not rate.sized
        or not is_asked(sheet, kind)
        or any(m.sized for m in counts_of(sheet, rate, kind))
    ):
        return []
    lacking = total_for(rate, Mention(kind, "count", "with", "absent", rate.span), [])
    lacking = lacking.variant(given="absent", marks=frozenset({"total"}), tags=(), mood="fact")
    if rate.relation == "cost":
        lacking.recast("state", "have")
        lacking.who = sheet.question.who
    return [sheet.add(lacking)]


def _quotient(rate: Mention, thing: Entity) -> Mention:
    return Mention(thing, "event", "need", "derived", rate.span, marks=_QUOTIENT, order=rate.order)


def _count_for(sheet: Sheet, rate: Mention) -> Mention:
    """The story's one vague count of what the rate is for, or else a new one."""
    kind = rate.per[0]
    vague = [m for m in counts_of(sheet, rate, kind) if m.given == "vague"]
    if kind.measure and any(m.role != "count" and m.relation != rate.relation for m in vague):
        raise unplaced(vague[0].span)
    if len(vague) == 1:
        count = vague[0]
        count.given, count.marks = "derived", count.marks | _QUOTIENT
    else:
        thing = sheet.question.thing if is_asked(sheet, kind) and not kind.measure else kind
        count = sheet.add(_quotient(rate, thing))
        sheet.ref(count, things(thing))
    sheet.origins[count] = (rate,)
    return count


def _divide(sheet: Sheet, shared: Expr, rate: Mention, count: Mention) -> None:
    """Days and weeks can be counted whole or measured, so if they do not come out even, ask."""
    kind, ratio = rate.per[0], op("div", shared, sheet.ref(rate))
    rounding = _rounding(sheet, rate) if is_asked(sheet, kind) else None
    uneven = kind.noun in _COUNTED_TIMES and (sheet.value(ratio) or 0) % 1 != 0
    if uneven and rounding is None:
        options = {"exact": "exactly", "ceil": "rounded up", "floor": "rounded down"}
        rounding = sheet.setting.choose(
            "rounding", sheet.question.span, options, things=things(kind)
        )
    if rounding in ("ceil", "floor"):
        why = "are enough for all" if rounding == "ceil" else "are only the whole ones"
        sheet.define(count, op(rounding, ratio), why)
    else:
        product = op("mul", sheet.amount(count, kind), sheet.ref(rate))
        sheet.imply(
            op("eq", shared, product), f"the {things(rate.thing)} are the same for each {one(kind)}"
        )


def _leads_to_question(sheet: Sheet, kind: Entity, seen: set[Mention]) -> bool:
    if (
        is_asked(sheet, kind)
        or any(overlap(unit, kind) for unit in sheet.question.per)
        or overlap(sheet.question.thing, kind)
    ):
        return True
    for rate in sheet.current():
        if rate.per and rate not in seen:
            seen.add(rate)
            if overlap(rate.per[0], kind) and _leads_to_question(sheet, rate.thing, seen):
                return True
            if overlap(rate.thing, kind) and _leads_to_question(sheet, rate.per[0], seen):
                return True
    return False


def _rounding(sheet: Sheet, rate: Mention) -> str | None:
    """Enough buses for everyone, or as many full boxes as there can be; otherwise it is exact."""
    question = sheet.question
    if question.thing.traits & {"full", "complete", "whole"}:
        if question.tagged("aim") or question.relation == "need":
            raise unplaced(question.span)
        return "floor"
    if question.thing.measure:
        return None
    if question.mood == "need" or question.relation in ("need", "take"):
        return "ceil"
    if question.relation in ("fill", "fill_up") or any(
        tag.entity.noun == "completely" for tag in question.tags
    ):
        return "floor"
    if question.mood == "can":
        return None if question.who is None and question.role == "state" else "floor"
    return (
        "ceil"
        if rate.mood == "can" and question.tense == "future" and rate.per[0].noun == "occasion"
        else None
    )
