"""Which mentions say how many there are of what a rate is for."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import (
    Entity,
    akin,
    covers,
    is_anyone,
    overlap,
    same_party,
)
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.world.matching import LOSSES, has_unit
from askfirst.readers.english.world.occasions import has_tag
from askfirst.readers.english.world.rate_terms import Units, is_for_akin
from askfirst.readers.english.world.sheet import Sheet

LARGER_UNIT = {"day": "week", "month": "year"}
"""The unit of the calendar that a story may count each of these in."""


def counts_of(sheet: Sheet, rate: Mention, unit: Entity, per: Units) -> list[Mention]:
    """The rate's own count of the unit, or else the question's, or else the story's."""
    return _partner_counts(sheet, rate, unit) or _story_counts(sheet, rate, unit, per)


def _partner_counts(sheet: Sheet, rate: Mention, unit: Entity) -> list[Mention]:
    """The counts in the rate's own clause, or else in the question's."""
    if own := _counts_among(rate.partners, rate, unit):
        if _holds_of_others(sheet, rate, unit):
            return []
        if not _is_overridden(sheet, own[0], unit):
            return own
    return _counts_among(sheet.question.partners, rate, unit)


def _counts_among(partners: tuple[Mention, ...], rate: Mention, unit: Entity) -> list[Mention]:
    """Those of a clause's quantities that are plain amounts of the unit."""
    return [m for m in partners if not m.per and m is not rate and overlap(unit, m.thing)]


def _holds_of_others(sheet: Sheet, rate: Mention, unit: Entity) -> bool:
    """Whether it is the story's only rate for things that then change hands, or are worked on."""
    if rate.role != "state" or unit.measure:
        return False
    if any(m is not rate and is_for_akin(m, unit) for m in sheet.story.mentions):
        return False
    if any(akin(m.thing, unit) for m in sheet.question.partners):
        return False
    later = (m for m in sheet.mentions if m.role == "event" and m.order > rate.order and not m.per)
    return any(m.firm and not m.marked("listed") and covers(unit, m.thing) for m in later)


def _is_overridden(sheet: Sheet, own: Mention, unit: Entity) -> bool:
    """Whether the question asks about another number than the one that the rate was told with."""
    posed = any(m is not own and overlap(unit, m.thing) for m in sheet.question.partners)
    return posed and sum(bool(m.per and m.partners) for m in sheet.story.mentions) == 1


def _story_counts(sheet: Sheet, rate: Mention, unit: Entity, per: Units) -> list[Mention]:
    """The counts of the unit from anywhere in the story, less those of other people or times."""
    pool = [m for m in sheet.mentions if akin(m.thing, unit) and _can_count(sheet, m, rate, per)]
    found = _of_unit(sheet, rate, unit, pool)
    found = [m for m in found if m.per] or found
    definite = [m for m in found if _is_definite(m, rate)]
    candidates = definite or [m for m in found if m.given == "stated"]
    kept = [m for m in candidates if not _is_elsewhere(rate, m)]
    for tag in rate.tags:
        if tag.slot == "place" and any(has_tag(m, tag) for m in kept):
            kept = [m for m in kept if has_tag(m, tag) or not m.tagged("place")]
    if kept:
        sheet.passed_over.update(m for m in definite if m not in kept)
    return kept


def _can_count(sheet: Sheet, mention: Mention, rate: Mention, per: Units) -> bool:
    """Whether the mention is free to be a count for the rate."""
    if mention is rate or rate in mention.sources:
        return False
    if mention.given == "unstated" or mention.relation == "age":
        return False
    if not all(has_unit(per, unit) for unit in mention.per):
        return False
    owners = (m for m in sheet.mentions if m.per and m is not rate and mention in m.partners)
    return rate.marked("listed") or not any(_are_alike(m, rate) for m in owners)


def _are_alike(one: Mention, other: Mention) -> bool:
    """Whether two rates have the same verb, subject and sort of thing."""
    return one.relation == other.relation and one.who == other.who and akin(one.thing, other.thing)


def _of_unit(sheet: Sheet, rate: Mention, unit: Entity, pool: list[Mention]) -> list[Mention]:
    """Those that count the unit or else, if no other kind has a rate, a kind that includes it."""
    if found := [m for m in pool if covers(unit, m.thing)]:
        if _names_trait(sheet.question, unit) and all(m.thing.traits for m in pool):
            others = (m for m in pool if m not in found)
            sheet.passed_over.update(m for m in others if not overlap(m.thing, unit))
        return found
    wider = [m for m in pool if covers(m.thing, unit)]
    if not wider or _has_rival(sheet, rate, unit):
        return []
    if len(wider) > 1 and any(unit.traits & tag.entity.words for m in wider for tag in m.tags):
        raise unplaced(rate.span)
    return wider


def _names_trait(question: Mention, unit: Entity) -> bool:
    """Whether the question has one of the unit's modifiers: the "large" of "each large box"."""
    if not unit.traits:
        return False
    named = (question.who, question.thing, *(tag.entity for tag in question.tags))
    return any(one is not None and unit.traits & one.words for one in named)


def _has_rival(sheet: Sheet, rate: Mention, unit: Entity) -> bool:
    """Whether another kind of the unit has its own rate: small boxes as well as large ones."""
    alike = (m for m in sheet.mentions if m.per and m is not rate and akin(m.thing, rate.thing))
    return any(akin(unit, one) and one != unit for m in alike for one in m.per)


def _is_definite(count: Mention, rate: Mention) -> bool:
    """Whether it is meant as a count. "A pen" is, if pens have a price or an earlier rate."""
    follows = count.given == "stated" and count.order > rate.order
    return count.firm or rate.relation == "cost" or follows


def _is_elsewhere(rate: Mention, count: Mention) -> bool:
    """Whether the count is another person's, or of another occasion, than the rate."""
    impersonal = rate.relation == "cost" or count.effect in LOSSES or count.marked("part")
    if not impersonal and _are_two_parties(rate.who, count.who):
        return True
    return any(_contradicts(count, tag) for tag in rate.tags)


def _are_two_parties(ours: Entity | None, theirs: Entity | None) -> bool:
    """Whether they are of one sort and yet not the same: Ann and Bo, or two teams."""
    if ours is None or theirs is None:
        return False
    if any(is_anyone(one) or one.members for one in (ours, theirs)):
        return False
    alike = ours.named == theirs.named and (ours.named or ours.noun == theirs.noun)
    return alike and not same_party(ours, theirs)


def _contradicts(count: Mention, tag: Tag) -> bool:
    """Whether the count is of another time or activity than the tag, or another such place."""
    if tag.slot not in ("time", "doing", "place"):
        return False
    others = count.tagged(tag.slot)
    if not others or has_tag(count, tag):
        return False
    return tag.slot != "place" or any(place.noun == tag.entity.noun for place in others)
