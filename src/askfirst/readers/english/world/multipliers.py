"""Which of several counts a rate is multiplied by."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity
from askfirst.readers.english.meaning.mentions import END, Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.verbs import BUYING, includes
from askfirst.readers.english.world.amounts import bring_in
from askfirst.readers.english.world.holdings import CLOSING, same_cell
from askfirst.readers.english.world.matching import GAINS, LOSSES
from askfirst.readers.english.world.nesting import is_inside, outermost
from askfirst.readers.english.world.rate_terms import is_containing, is_subset, rests_among
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.tallies import tally

TRADING = BUYING | {"sell"}


def multipliers(sheet: Sheet, rate: Mention, unit: Entity, counts: list[Mention]) -> list[Mention]:
    """Which of several counts a rate holds of: each, those that are traded, or their balance."""
    if _are_unfit(rate, counts):
        raise unplaced(rate.span)
    counts = [m for m in counts if not _is_restated(m, counts)]
    if len(counts) == 1:
        return counts
    priced = rate.relation == "cost" or (rate.thing.measure == "money" and not unit.measure)
    if priced and (traded := _traded(sheet, rate, counts) or _difference(sheet, rate, counts)):
        return traded
    if is_containing(rate, unit) and not any(is_subset(m) or m.given == "rest" for m in counts):
        return counts
    if rests := rests_among(counts):
        return rests[-1:]
    if _are_parallel(counts):
        return outermost(counts)
    return [_balance(sheet, rate, unit, counts)]


def ancestors(mention: Mention) -> set[Mention]:
    """All that it was derived from."""
    return {ancestor for source in mention.sources for ancestor in (source, *ancestors(source))}


def _are_unfit(rate: Mention, counts: list[Mention]) -> bool:
    """Whether the counts are of a lump sum, are a shape's sizes, or follow from each other."""
    if rate.marked("lump") and any(m.firm and m.value != 1 for m in counts):
        return True
    sizes = [m for m in counts if m.role == "attribute"]
    if any(m.relation in ("side", "width") for m in sizes):
        return True
    unlisted = len(counts) > 1 and not counts[-1].marked("listed")
    if unlisted and not all(m.marked("listed") for m in sizes):
        return True
    return any(not ancestors(count).isdisjoint(counts) for count in counts)


def _is_restated(count: Mention, counts: list[Mention]) -> bool:
    """Whether it gives by comparison a holding that another count gives outright."""
    if count.given != "compared" or count.role != "state":
        return False
    return any(m.given == "stated" and m.role == "state" and same_cell(count, m) for m in counts)


def _traded(sheet: Sheet, price: Mention, counts: list[Mention]) -> list[Mention]:
    """The counts of what is bought or sold. If there are any, the others are passed over."""
    deals = [m for m in counts if m.relation in TRADING or includes(price.relation, m.relation)]
    traded = outermost([m for m in deals if m.firm] or deals)
    if traded:
        sheet.passed_over.update(m for m in counts if m not in traded)
    return traded


def _difference(sheet: Sheet, price: Mention, counts: list[Mention]) -> list[Mention]:
    """What was sold or used, if the story only tells what there was and what is left."""
    question = sheet.question
    if question.role != "event" or not any(m.marked(*CLOSING) for m in counts):
        return []
    if not all(m.role == "state" or m.effect in GAINS for m in counts):
        return []
    sheet.leap("the difference is traded", price)
    gone = counts[0].variant(marks=frozenset(), tags=())
    gone.recast("event", "sell" if question.effect in GAINS else "use", "loss")
    return [bring_in(sheet, gone)]


def _are_parallel(counts: list[Mention]) -> bool:
    """Whether they are all told in one way, and none is a part or a later state of another."""
    if len({(m.role, m.relation, m.mood) for m in counts}) != 1:
        return False
    if any(m.marked("part", "now", "left", "still") for m in counts):
        return False
    return not any(is_inside(one, other) for one in counts for other in counts)


def _balance(sheet: Sheet, rate: Mention, unit: Entity, counts: list[Mention]) -> Mention:
    """What the counts leave: "had 9 games, but 2 did not work"."""
    denied = any(m.marked("not") for m in counts)
    if not denied and not _is_stock_and_change(counts):
        raise unplaced(rate.span)
    acted = rate.role == "event" and any(
        m.role == "event" and includes(rate.relation, m.relation) for m in counts
    )
    sheet.leap("balance of counts", rate)
    balance = counts[0].variant(given="derived", thing=unit, tags=(), sources=tuple(counts))
    balance.order, balance.marks = END - 2, frozenset({"left"})
    # It is labelled as a holding, but must not be matched as one.
    balance.recast("state", "have")
    left = tally(sheet, counts, unit, less_parts=denied or acted)
    sheet.define(balance, left, "are what is left on balance")
    balance.role = "count"
    return balance


def _is_stock_and_change(counts: list[Mention]) -> bool:
    """Whether they are just a holding and then a gain or a loss."""
    if len(counts) != 2 or any(is_subset(m) for m in counts):
        return False
    stock, change = counts
    return stock.role == "state" and change.firm and change.effect in GAINS | LOSSES
