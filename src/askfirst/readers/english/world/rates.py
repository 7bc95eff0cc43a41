"""Rates: a total is the rate times the count, whichever of the three is unknown."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import covers, overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.verbs import BUYING
from askfirst.readers.english.world.counts import as_one, counts_of, is_asked, totals_of
from askfirst.readers.english.world.matching import LOSSES
from askfirst.readers.english.world.parties import is_anyone
from askfirst.readers.english.world.products import count_in_units, is_containing, multiply_out
from askfirst.readers.english.world.quotients import from_total
from askfirst.readers.english.world.sheet import Sheet, total
from askfirst.readers.english.world.wording import one, things


def link_rates(sheet: Sheet) -> None:
    """Apply every rate that the story gives a count or a total for; then ask for what one lacks."""
    _combine_listed(sheet)
    pending = [m for m in sheet.current() if m.per and m.given != "unstated"]
    made = {m.thing.noun for m in pending}
    pending.sort(key=lambda rate: rate.per[-1].noun in made)
    for step in (_from_count, from_total, _from_count, _from_missing_count):
        progress = bool(pending)
        while progress:
            progress = False
            for rate in list(pending):
                known = len(sheet.mentions)
                if step(sheet, rate):
                    pending.remove(rate)
                    pending.extend(m for m in sheet.mentions[known:] if m.per)
                    progress = True
    for count, rates in sheet.applied.items():
        if count.thing.measure and any(count.thing.measure == rate.thing.measure for rate in rates):
            sheet.spent.add(count)


def _combine_listed(sheet: Sheet) -> None:
    """With 5 red and 2 green in each bowl, and a count of them all, each bowl has 7."""
    rates = [m for m in sheet.story.mentions if m.per and m.given == "stated"]
    if len(rates) < 2 or not all("gapped" in m.marks and m.per == rates[0].per for m in rates[1:]):
        return
    wholes = [
        m
        for m in sheet.story.mentions
        if not m.per and m.sized and all(covers(m.thing, rate.thing) for rate in rates)
    ]
    if wholes and is_asked(sheet, rates[0].per[0]):
        both = sheet.add(rates[0].variant(given="derived", thing=wholes[0].thing, tags=()))
        sheet.define(
            both,
            total([sheet.amount(m, both.thing) for m in rates]),
            "are those of each sort together",
        )
        sheet.spent.update(rates)


def _from_count(sheet: Sheet, rate: Mention) -> bool:
    """The count is given, so the total follows; or the total is given too, and the rate follows."""
    kind = rate.per[0]
    counts = counts_of(sheet, rate, kind)
    if not counts or (
        rate.sized
        and not any(m.sized for m in counts)
        and not is_asked(sheet, rate.thing)
        and totals_of(sheet, rate)
    ):
        return False
    if (
        rate.sized
        and is_asked(sheet, kind)
        and not is_asked(sheet, rate.thing)
        and totals_of(sheet, rate)
    ):
        return False
    if rate is sheet.question_rate or not rate.sized:
        listed = (
            rate.relation == "cost" and sum(m.relation in BUYING for m in sheet.story.mentions) > 1
        )
        totals = (
            []
            if is_asked(sheet, rate.thing) or "priced" in rate.marks or listed
            else totals_of(sheet, rate)
        )
        if (
            not is_anyone(rate.who)
            and len({m.who for m in totals if m.role == "event" and m.effect not in LOSSES}) > 1
        ):
            raise unplaced(rate.span)
        if totals and len(rate.per) == 1:
            shared = total(
                [sheet.amount(m, rate.thing) for m in as_one(sheet, rate, totals, rate.thing)]
            )
            lots = total(
                [count_in_units(sheet, rate, m) for m in as_one(sheet, rate, counts, kind)]
            )
            _share_out(sheet, rate, shared, lots)
            return True
    if any(m.whole is not None for m in counts) and not all(
        m.effect in LOSSES or m.whole is None for m in counts
    ):
        raise unplaced(rate.span)
    if not is_containing(rate):
        counts = as_one(sheet, rate, counts, kind)
    fellows = [m for m in sheet.story.mentions if m is not rate and m.per == rate.per]
    if len(counts) > 1 and fellows and not any("gapped" in m.marks for m in (rate, *fellows)):
        raise unplaced(rate.span)
    if any(m.given == "share" and m.value == 1 for m in sheet.story.mentions):
        raise unplaced(rate.span)
    for count in counts:
        others = [
            m
            for m in sheet.applied.setdefault(count, [])
            if overlap(m.thing, rate.thing) and (m.thing.measure or m.thing == rate.thing)
        ]
        if others and (len(counts) > 1 or not _go_together(others[0], rate)):
            raise unplaced(rate.span)
        if (
            rate.relation == "cost"
            and count.effect == "make"
            and sheet.question.relation in ("spend", "pay")
        ):
            raise unplaced(count.span)
        sheet.applied[count].append(rate)
        multiply_out(sheet, rate, count, alone=len(counts) == 1)
    return True


def _go_together(one: Mention, other: Mention) -> bool:
    """Whether two rates can both hold of one count: hours a day at each of two subjects."""
    if one.tagged("anchor") or other.tagged("anchor") or "cost" in (one.relation, other.relation):
        return False
    return one.per == other.per and (one.who != other.who or "gapped" in other.marks)


def _share_out(sheet: Sheet, rate: Mention, shared: Expr, count: Expr) -> None:
    leftover = any(
        (m.given == "rest" and not sheet.has_variable(m))
        or (m.given == "vague" and "left" in m.marks)
        for m in sheet.story.mentions
    )
    if leftover or (
        rate.relation == "cost"
        and any(
            m.relation == "cost" and m.sized and m is not rate and not sheet.has_variable(m)
            for m in sheet.mentions
        )
    ):
        raise unplaced(rate.span)
    sheet.imply(
        op("eq", shared, op("mul", sheet.ref(rate), count)),
        f"the {things(rate.thing)} are the same for each {one(rate.per[0])}",
    )


def _from_missing_count(sheet: Sheet, rate: Mention) -> bool:
    """The question needs a count that the story never gives."""
    kind = rate.per[0]
    wanted = is_asked(sheet, rate.thing) or (
        rate is sheet.question_rate and bool(totals_of(sheet, rate))
    )
    if not wanted or (
        rate.relation == "cost"
        and any(
            m.relation in BUYING | {"sell"} and "soft" not in m.marks for m in sheet.story.mentions
        )
    ):
        return False
    if counts_of(sheet, rate, kind):
        return _from_count(sheet, rate) if rate is sheet.question_rate else False
    if not rate.sized and rate is not sheet.question_rate and rate.given != "vague":
        return False
    if rate is not sheet.question_rate and any(
        not m.per and overlap(m.thing, rate.thing) and m.sized and not sheet.origins.get(m)
        for m in sheet.current()
    ):
        return False
    rate.partners.append(
        sheet.add(Mention(kind, "count", "with", "absent", rate.span, tense=rate.tense))
    )
    return _from_count(sheet, rate)
