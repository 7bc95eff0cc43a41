"""When two amounts in one clause, as in "3 pens cost $6", stay in proportion."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, akin, overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.kinds import categories
from askfirst.readers.english.world.rate_terms import is_for_akin
from askfirst.readers.english.world.sheet import Sheet

_GENERAL = ("cost", "need", "take", "weight", "last")
"""What these say of some things they say of any others like them."""
_INVERSE = ("last", "have", "take", "need", "feed")
"""With these, a time may shrink as the people or the animals grow in number."""


def is_scaled(sheet: Sheet, mention: Mention, partner: Mention) -> bool:
    """Whether the question is about one side of the pair, given another amount of the other."""
    question = sheet.question
    ways = ((partner, mention), (mention, partner))
    if any(_asks_at_new_amount(question, known, wanted) for known, wanted in ways):
        return True
    if not _is_general(question, mention, partner):
        return False
    if is_for_akin(question, mention.thing) or is_for_akin(question, partner.thing):
        return False
    priced = mention.relation == "cost"
    inputs = [
        known.thing
        for known, wanted in ways
        if not overlap(known.thing, question.thing) or (priced and wanted.thing.measure is None)
    ]
    others = (m for m in sheet.mentions if m is not mention and m is not partner)
    amounts = (m for m in others if _is_unpaired(sheet, m, mention.relation))
    return any(akin(m.thing, thing) for m in amounts for thing in inputs)


def _asks_at_new_amount(question: Mention, known: Mention, wanted: Mention) -> bool:
    """Whether the question asks for one side and gives its own amount, or unit, of the other."""
    if wanted.marked("part") or not overlap(wanted.thing, question.thing):
        return False
    posed = (m.thing for m in question.partners if m is not known and not m.marked("definite"))
    if any(akin(thing, known.thing) or _same_measure(thing, known.thing) for thing in posed):
        return True
    units = question.per[:1]
    return any(_same_measure(unit, known.thing) and not akin(unit, known.thing) for unit in units)


def _same_measure(one: Entity, other: Entity) -> bool:
    """Whether both are units of one measure, as hours and minutes are."""
    return one.measure is not None and one.measure == other.measure


def _is_general(question: Mention, mention: Mention, partner: Mention) -> bool:
    """Whether the pair is told as a rule, and not as something that happened once."""
    if mention.relation in _GENERAL or mention.mood == "can":
        return True
    offered = mention.marked("payment") and mention.mood != "fact"
    return offered or question.marked("steady") or partner.marked("by to")


def _is_unpaired(sheet: Sheet, mention: Mention, relation: str) -> bool:
    """Whether it is a plain amount that is in no pair of its own with this verb."""
    if not mention.firm or mention.per:
        return False
    if mention.partners and mention.relation == relation:
        return False
    return not any(m.relation == relation and mention in m.partners for m in sheet.mentions)


def check_direct(mention: Mention, partner: Mention) -> None:
    """More hands take less time, and more mouths make food last less long."""
    if partner.marked("by into") and mention.thing.measure == "time":
        raise unplaced(mention.span)
    for time, other in ((mention, partner), (partner, mention)):
        if time.thing.measure == "time" and _is_agent(other, mention.relation):
            raise unplaced(mention.span)


def _is_agent(count: Mention, relation: str) -> bool:
    """Whether it counts those who do the work, or the eating."""
    if count.marked("by subject"):
        return True
    if not (count.marked("subject") or relation in _INVERSE):
        return False
    thing = count.thing
    return thing.is_person or not categories(thing.noun).isdisjoint(("person", "animal"))
