"""What is left over when things are shared out, or packed, as far as they go."""

from __future__ import annotations

import re

from askfirst.problem import op
from askfirst.readers.english.meaning.entities import Entity, akin, overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.words.verbs import SHARING
from askfirst.readers.english.world.counts import counts_of
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.tallies import tally

_EVENLY = ("equal", "evenly", "same number", "same amount")

_TO_THE_FULL = re.compile(r"left over|as many [\w ]+ as \w+ (?:can|could)", re.IGNORECASE)


def link_remainder(sheet: Sheet) -> None:
    """Pose what is left over, what is in the last lot, or how many more would share out evenly."""
    question = sheet.question
    if question.per or question.comparison:
        return
    short = question.marked("more") and "need" in (question.relation, question.mood)
    last = next((place for place in question.tagged("place") if "last" in place.traits), None)
    left = question.role == "state" and (question.marked("left") or last is not None)
    if not (short or left):
        return
    pool = [m for m in sheet.mentions if m.firm and not m.per and overlap(m.thing, question.thing)]
    divisor = _divisor(sheet, pool, last)
    if divisor is None or (short and _is_lot_size(divisor, question)):
        return
    if (short or last) and len(pool) > 1:
        return
    if last and question.marked("left"):
        return
    whole = tally(sheet, pool, question.thing, less_parts=False)
    size = sheet.amount(divisor, question.thing) if divisor.per else sheet.ref(divisor)
    if (short or last) and not _leaves_some(pool[0], divisor):
        return
    remainder = op("mod", whole, size)
    sheet.posed = op("sub", size, remainder) if short else remainder


def _divisor(sheet: Sheet, pool: list[Mention], last: Entity | None) -> Mention | None:
    """The size of each lot or else the number of lots, if the story gives just one of them."""
    if not pool or not all(m.sized for m in pool):
        return None
    rates = [m for m in sheet.mentions if _is_lot_size(m, sheet.question)]
    if len(rates) == 1:
        return rates[0] if _fills_lots(sheet, rates[0], last) else None
    return None if rates or last else _number_of_lots(sheet, pool)


def _is_lot_size(mention: Mention, question: Mention) -> bool:
    """Whether it is a rate of what is asked about: "6 eggs in each box"."""
    return bool(mention.per) and mention.firm and akin(mention.thing, question.thing)


def _fills_lots(sheet: Sheet, rate: Mention, last: Entity | None) -> bool:
    """Whether lots of this size are made as far as things go, and nothing says how many."""
    lot = rate.per[0]
    if rate.given != "stated" or rate.lot or len(rate.per) > 1 or lot.measure:
        return False
    if any(m.firm for m in counts_of(sheet, rate, lot, ())):
        return False
    words, text = sheet.story.words, sheet.setting.text
    if words & {"possible", "full"} or _TO_THE_FULL.search(text):
        return True
    if words & SHARING and (rate.role == "state" or rate.relation in SHARING):
        return True
    return last is not None and akin(last, lot)


def _number_of_lots(sheet: Sheet, pool: list[Mention]) -> Mention | None:
    """The story's one other count, if things are shared evenly: "equally among 4 friends"."""
    others = [m for m in sheet.mentions if m not in pool and m.firm]
    if len(others) != 1 or others[0].given != "stated" or others[0].thing.measure:
        return None
    text = sheet.setting.text.lower()
    return others[0] if any(words in text for words in _EVENLY) else None


def _leaves_some(whole: Mention, divisor: Mention) -> bool:
    """Whether both have numbers, and the one does not go evenly into the other."""
    return bool(whole.value and divisor.value and whole.value % divisor.value)
