"""The count that a total and a rate come to, rounded only where the question calls for it."""

from __future__ import annotations

from askfirst.problem import op
from askfirst.readers.english.meaning.entities import Entity, covers, overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.world.counts import as_one, counts_of, is_asked, totals_of
from askfirst.readers.english.world.matching import GAINS, LOSSES
from askfirst.readers.english.world.products import multiply_out, total_for
from askfirst.readers.english.world.sheet import Sheet, total
from askfirst.readers.english.world.wording import one, things

_COUNTED_TIMES = frozenset({"day", "week", "month", "year"})


def from_total(sheet: Sheet, rate: Mention) -> bool:
    """The total and the rate give the count."""
    kind = rate.per[0]
    if (
        len(rate.per) > 1
        or is_asked(sheet, rate.thing)
        or not _leads_to_question(sheet, kind, {rate})
    ):
        return False
    if any(
        other is not rate
        and other.per
        and overlap(other.per[0], kind)
        and overlap(other.thing, rate.thing)
        for other in sheet.current()
    ):
        return False
    rivals = [m for m in sheet.current() if m is not rate and m.per == rate.per]
    who = sheet.question.who
    if rivals and is_asked(sheet, kind):
        if (
            who is not None
            and not overlap(who, rate.thing)
            and any(overlap(who, m.thing) for m in rivals)
        ):
            sheet.set_aside.add(rate)
        if (who is None or not covers(who, rate.thing)) and any(
            totals_of(sheet, rival) for rival in rivals
        ):
            return False
    totals = totals_of(sheet, rate)
    if (
        not totals
        and rate.sized
        and is_asked(sheet, kind)
        and not any(m.sized for m in counts_of(sheet, rate, kind))
    ):
        totals = [
            sheet.add(total_for(rate, Mention(kind, "count", "with", "absent", rate.span), []))
        ]
        totals[0].given, totals[0].marks, totals[0].tags, totals[0].mood = (
            "absent",
            frozenset({"total"}),
            (),
            "fact",
        )
        if rate.relation == "cost":
            totals[0].role, totals[0].relation, totals[0].who = "state", "have", sheet.question.who
    if not totals:
        return False
    if (
        rate.role == "event"
        and rate.effect in LOSSES | GAINS
        and any(m.marks & {"left", "now"} for m in totals)
    ):
        if counts_of(sheet, rate, kind) or not is_asked(sheet, kind):
            raise unplaced(rate.span)
        times = Mention(
            kind,
            "event",
            "need",
            "derived",
            rate.span,
            marks=frozenset({"loose", "quotient"}),
            order=rate.order,
        )
        multiply_out(sheet, rate, sheet.add(times), alone=True)
        return True
    if (
        any("total" in m.marks or m.relation == rate.relation for m in totals)
        and len(totals) > 1
        and len({m.relation for m in totals}) > 1
        and not any(m.role == "state" or m.effect in GAINS for m in totals)
    ):
        raise unplaced(rate.span)
    shared = total([sheet.amount(m, rate.thing) for m in as_one(sheet, rate, totals, rate.thing)])
    vague = [m for m in counts_of(sheet, rate, kind) if m.given == "vague"]
    question = sheet.question
    if len(vague) == 1:
        count = vague[0]
        count.given, count.marks = "derived", count.marks | {"loose", "quotient"}
    else:
        thing = question.thing if is_asked(sheet, kind) and not kind.measure else kind
        count = sheet.add(
            Mention(
                thing,
                "event",
                "need",
                "derived",
                rate.span,
                marks=frozenset({"loose", "quotient"}),
                order=rate.order,
            )
        )
        sheet.ref(count, things(thing))
    sheet.origins[count] = (rate,)
    rounding = _rounding(sheet, rate) if is_asked(sheet, kind) else None
    quotient = sheet.value(op("div", shared, sheet.ref(rate)))
    if (
        kind.noun in _COUNTED_TIMES
        and rounding is None
        and quotient is not None
        and quotient.denominator > 1
    ):
        options = {"exact": "exactly", "ceil": "rounded up", "floor": "rounded down"}
        rounding = sheet.setting.choose("rounding", question.span, options, things=things(kind))
        rounding = None if rounding == "exact" else rounding
    if rounding is None:
        product = op("mul", sheet.amount(count, kind), sheet.ref(rate))
        sheet.imply(
            op("eq", shared, product), f"the {things(rate.thing)} are the same for each {one(kind)}"
        )
    else:
        why = "are enough for all" if rounding == "ceil" else "are only the whole ones"
        sheet.define(count, op(rounding, op("div", shared, sheet.ref(rate))), why)
    return True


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
