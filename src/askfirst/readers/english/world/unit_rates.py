"""The rate that a total and a count come to."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import Entity, akin, overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced, unsupported
from askfirst.readers.english.words.verbs import BUYING
from askfirst.readers.english.world.counts import counts_of
from askfirst.readers.english.world.dividends import dividend, totals_of
from askfirst.readers.english.world.implied_counts import implied_counts
from askfirst.readers.english.world.matching import has_unit
from askfirst.readers.english.world.products import sameness
from askfirst.readers.english.world.rate_terms import absorb, bare_count, is_subset
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.tallies import tally


def share_out(sheet: Sheet, asked: Mention) -> None:
    """Bring in the rate that is asked for, as a total over its counts."""
    rate = _new_rate(sheet, asked)
    pool = totals_of(sheet, rate, ())
    if rate.relation == "cost":
        pool = _paid_for(sheet, rate.per[0], pool)
    lots = _lots(sheet, rate, rate.per[0], pool)
    for unit in rate.per[1:]:
        lots = op("mul", lots, _lots(sheet, rate, unit, pool))
    if any(m.given == "vague" and m.marked("left") for m in pool):
        raise unplaced(asked.span)
    if rate.relation == "cost" and not pool:
        raise unsupported(asked.span)
    total = dividend(sheet, rate, pool)
    sheet.imply(op("eq", total, op("mul", sheet.ref(rate), lots)), sameness(rate))
    sheet.add(rate)


def _new_rate(sheet: Sheet, asked: Mention) -> Mention:
    """A mention of the rate, which takes the place of any like "the same number in each box"."""
    unsized = (m for m in sheet.mentions if m.given == "vague" and m.per)
    vague = [m for m in unsized if akin(m.thing, asked.thing) and has_unit(m.per, asked.per[0])]
    for mention in vague:
        absorb(sheet, mention)
    partners = tuple(partner for m in vague for partner in m.partners)
    return asked.variant(given="derived", marks=asked.marks & {"average"}, partners=partners)


def _paid_for(sheet: Sheet, unit: Entity, pool: list[Mention]) -> list[Mention]:
    """Leave out what was paid for other things, if something was paid for the unit."""
    paired = [m for m in pool if _goes_with(m, unit)]
    if not paired:
        return pool
    sheet.passed_over.update(m for m in pool if m not in paired and m.tagged("for"))
    return [m for m in pool if m not in sheet.passed_over]


def _goes_with(total: Mention, unit: Entity) -> bool:
    """Whether the total's own clause names the unit: "$6 for 3 pens", "$6 on pens"."""
    named = (*(m.thing for m in total.partners), *total.tagged("for"))
    return any(overlap(one, unit) for one in named)


def _lots(sheet: Sheet, rate: Mention, unit: Entity, pool: list[Mention]) -> Expr:
    """How many of the unit the total is shared among."""
    paired = [m for total in pool for m in total.partners if not m.per and overlap(m.thing, unit)]
    counts = counts_of(sheet, rate, unit, ()) or implied_counts(sheet, rate, unit, ())
    if unit.measure == "time" and _are_timed_apart(pool, paired):
        raise unplaced(pool[-1].span)
    if paired and not any(m in sheet.question.partners for m in counts):
        counts = _prefer_paired(sheet, counts, paired)
    if counts:
        return _tally_counts(sheet, rate, unit, counts)
    if not pool:
        raise unsupported(sheet.question.span)
    missing = bare_count(rate, unit, "absent")
    missing.tense = rate.tense
    return sheet.ref(missing)


def _are_timed_apart(pool: list[Mention], times: list[Mention]) -> bool:
    """Whether the totals are over several people's times, or a later one has no time told."""
    if len({m.who for m in pool if m.partners}) > 1:
        return True
    return bool(times) and any(m.marked("more", "later") and not m.partners for m in pool)


def _prefer_paired(sheet: Sheet, counts: list[Mention], paired: list[Mention]) -> list[Mention]:
    """The counts in the totals' own clauses, if all others go with what is passed over."""
    others = [m for m in counts if m not in paired]
    for count in others:
        if any(count in m.partners for m in sheet.passed_over):
            sheet.passed_over.add(count)
    return list(dict.fromkeys(paired)) if sheet.passed_over.issuperset(others) else counts


def _tally_counts(sheet: Sheet, rate: Mention, unit: Entity, counts: list[Mention]) -> Expr:
    """What the counts come to. A price is for those that are bought, if any are."""
    if rate.relation == "cost":
        counts = [m for m in counts if m.relation in BUYING] or counts
    if len({m.relation for m in counts}) > 1:
        if counts[0].role == "count":
            raise unplaced(counts[-1].span)
        sheet.leap("balance of counts", rate)
    if len(counts) > 1 and any(is_subset(m) for m in counts):
        raise unplaced(counts[-1].span)
    return tally(sheet, counts, unit, less_parts=False)
