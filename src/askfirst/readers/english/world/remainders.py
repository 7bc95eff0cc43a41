"""What is left over, or still lacking, when things go into equal lots."""

from __future__ import annotations

from askfirst.problem import op
from askfirst.readers.english.meaning.entities import covers, overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.words.verbs import SHARING
from askfirst.readers.english.world.sheet import Sheet

_LAST_LOT = frozenset({"last", "final"})


def link_remainder(sheet: Sheet) -> None:
    """Answer the question by division, if the story is one amount and one divisor."""
    question = sheet.question
    numbers = [m for m in sheet.story.mentions if m.sized and "soft" not in m.marks]
    amounts = [m for m in numbers if not m.per and covers(question.thing, m.thing)]
    if len(numbers) != 2 or len(amounts) != 1 or question.per or question.comparison:
        return
    amount, divisor = numbers if numbers[0] is amounts[0] else numbers[::-1]
    if amount.effect in ("loss", "depart") or any(
        m.given == "vague" and "equally" not in m.marks and "soft" not in m.marks
        for m in sheet.story.mentions
    ):
        return
    is_size = len(divisor.per) == 1 and overlap(divisor.thing, amount.thing)
    if not is_size and not _is_shared_among(sheet, divisor):
        return
    last = any(tag.entity.traits & _LAST_LOT for tag in question.tags)
    if "more" in question.marks and (
        last if is_size else question.mood == "need" or question.relation == "need"
    ):
        lacking = True
    elif "over" in question.marks or ("left" in question.marks and not is_size):
        lacking = False
    else:
        return
    total, lot = (
        sheet.amount(amount, question.thing),
        sheet.amount(divisor, question.thing) if is_size else sheet.ref(divisor),
    )
    sheet.posed = question.variant(given="derived")
    if lacking:
        filled = op("mul", op("ceil", op("div", total, lot)), lot)
        sheet.define(sheet.posed, op("sub", filled, total), "make the lots come out even")
    else:
        sheet.define(sheet.posed, op("mod", total, lot), "do not make up another lot")
    sheet.spent.update(sheet.mentions)
    sheet.absorbed.update(m for m in sheet.mentions if "equally" in m.marks and not m.sized)


def _is_shared_among(sheet: Sheet, count: Mention) -> bool:
    """Whether the story says that each of those counted gets the same."""
    if count.per or count.thing.measure:
        return False
    if "equal" in count.thing.traits:
        return True
    return any(
        "equally" in m.marks
        and (
            any(overlap(unit, count.thing) for unit in m.per)
            or (m.relation in SHARING and (count is m or count in m.partners))
        )
        for m in sheet.story.mentions
    )
