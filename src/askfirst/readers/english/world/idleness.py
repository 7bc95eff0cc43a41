"""Quantities that no description tells apart, and that still have no work to do in the story.

In each test, `told` are the story's quantities that the goal uses.
"""

from __future__ import annotations

from collections.abc import Iterable

from askfirst.readers.english.meaning.entities import Entity, akin, overlap, related
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.words.inflection import plural
from askfirst.readers.english.words.kinds import CONTAINERS, PORTIONS
from askfirst.readers.english.world.relevance import WIDE_KINDS
from askfirst.readers.english.world.sheet import Sheet

_LASTING = ("by in", "by after", "by during", "by over")
_LOCATING = ("by from", "by along", "by over", "by by", "by on")


def is_idle_count(sheet: Sheet, mention: Mention, told: list[Mention]) -> bool:
    """Whether it counts what the question is "for each" of, or says how long a deed took."""
    question = sheet.question
    if mention.per or mention.given != "stated":
        return False
    if any(akin(mention.thing, unit) for unit in question.per):
        return all(m.per for m in told)
    if question.per or question.partners or question.tagged("time"):
        return False
    if any(m.per for m in sheet.story.mentions) or related(mention.thing, question.thing):
        return False
    if mention.relation == "take" and mention.who is None:
        return True
    lasting = mention.thing.measure == "time" and mention.marked(*_LASTING)
    return lasting and len(told) > 1 and question.tense != "future"


def is_idle_rate(sheet: Sheet, rate: Mention, told: list[Mention]) -> bool:
    """Whether it only says what each of some counted things holds, and that is nowhere else."""
    if len(rate.per) != 1 or len(told) < 2 or rate.given != "stated":
        return False
    question = sheet.question
    others = [m for m in (*sheet.story.mentions, question) if m is not rate]
    if rate.thing.measure == "money" and all(m.thing.measure != "money" for m in others):
        return True
    if _is_in_question(sheet, rate.thing) or _may_apply(sheet, rate, told):
        return False
    named = _kinds(others)
    if rate.marked("listed") and any(one.noun in WIDE_KINDS for one in named):
        return False
    if any(_recurs(rate.thing, one, question) for one in named):
        return _only_packs(question, rate, told, named)
    if not any(akin(rate.per[0], one) for one in _kinds((*told, question))):
        return False
    return not related(rate.thing, question.thing) or any(m.per == rate.per for m in told)


def _kinds(mentions: Iterable[Mention]) -> list[Entity]:
    """What the mentions count, and what they are for each of."""
    return [one for m in mentions for one in (m.thing, *m.per)]


def _is_in_question(sheet: Sheet, thing: Entity) -> bool:
    """Whether the question speaks of the thing, though it counts something else."""
    question = sheet.question
    if question.partners or akin(thing, question.thing):
        return False
    words = sheet.setting.quote(question.span).split()
    return thing.noun in words or plural(thing.noun) in words


def _may_apply(sheet: Sheet, rate: Mention, told: list[Mention]) -> bool:
    """Whether the story has something that the rate could be multiplied by, or divided into."""
    question = sheet.question
    if len(told) > 2 and any(m.per for m in told):
        return True
    if rate.partners and rate.role != "state":
        return True
    if question.per and akin(rate.thing, question.per[0]):
        return True
    unused = (m for m in sheet.story.mentions if not m.per and m not in told)
    if any(akin(rate.per[0], m.thing) for m in unused):
        return True
    if rate.thing.measure == "money" or any(m.per == rate.per for m in told):
        return False
    return any(m.marked("quotient") for m in sheet.named.values())


def _recurs(thing: Entity, other: Entity, question: Mention) -> bool:
    """Whether `other` is more of the thing, or is like it a measure of what is asked."""
    if thing.measure:
        return akin(thing, other) or thing.measure == other.measure == question.thing.measure
    return akin(thing, other) and overlap(thing, other)


def _only_packs(question: Mention, rate: Mention, told: list[Mention], named: list[Entity]) -> bool:
    """Whether it packs things that the question counts itself, in something named nowhere else."""
    unit = rate.per[0]
    nested = rate.role == "state" or rate.effect == "put"
    if not nested or unit.measure or akin(rate.thing, question.thing):
        return False
    if any(related(unit, one) for one in named):
        return False
    return any(m in question.partners and overlap(m.thing, rate.thing) for m in told)


def is_unrelated(question: Mention, mention: Mention, told: list[Mention]) -> bool:
    """Whether a count of something else could not be a multiplier, or a part of what is asked."""
    thing = mention.thing
    if mention.given != "stated" or mention.per or mention.marked("part", "size"):
        return False
    if mention in question.partners or _may_multiply(thing):
        return False
    if _is_involved(thing, [*told, question]):
        return False
    if not any(mention in m.partners for m in told):
        return True
    rated = any(m.per for m in (*told, question))
    if mention.marked(*_LOCATING) and len(told) > 1 and not rated:
        return True
    incidental = thing.measure == "money" or mention.marked("by in")
    return incidental and question.thing.measure != "money" and not question.tagged("time")


def _may_multiply(thing: Entity) -> bool:
    """Whether it is a thing that others come in lots of, such as "3 boxes" or "3 times"."""
    if thing.noun in PORTIONS or thing.noun == "occasion":
        return True
    return thing.noun in CONTAINERS and not thing.stuff


def _is_involved(thing: Entity, mentions: list[Mention]) -> bool:
    """Whether the thing may be what the mentions count, or one of their holders or places."""
    if any(related(thing, one) for one in _kinds(mentions)):
        return True
    parties = [one for m in mentions for one in (m.who, *(tag.entity for tag in m.tags)) if one]
    if any(not one.named and related(thing, one) for one in parties):
        return True
    return any(one.noun in ("they", "we") for one in parties) and thing.is_person
