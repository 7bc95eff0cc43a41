"""What it takes to count a mention among a sort of thing, or to leave it out."""

from __future__ import annotations

from askfirst.problem import Lesson
from askfirst.readers.english.meaning.entities import Entity, akin, overlap, related
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import Refusal
from askfirst.readers.english.words.kinds import is_a, is_general, surely_not
from askfirst.readers.english.world.sheet import Sheet


def converts(sheet: Sheet, wanted: Entity, own: Entity) -> bool:
    """Days are so many hours, unless the story tells of hours in each day."""
    if not (wanted.measure == own.measure == "time" and wanted.traits <= own.traits):
        return False
    rates = (m for m in sheet.story.mentions if m.per)
    return not any(one.measure == "time" for m in rates for one in (m.thing, *m.per))


def leave_out(sheet: Sheet, thing: Entity, pool: list[Mention], found: list[Mention]) -> None:
    """Account for the mentions in the pool that were not found to count `thing`."""
    by_kind = _is_kind(sheet, thing, found)
    for other in pool:
        if other in found or overlap(thing, other.thing):
            continue
        if by_kind and other.firm and other.role != "count" and not other.thing.measure:
            _check_not_a(other, thing)
            sheet.leap("outside the kind", other)
        if _is_told_apart(other, thing, found):
            sheet.passed_over.update(m for m in pool if m.thing == other.thing)


def _is_kind(sheet: Sheet, thing: Entity, found: list[Mention]) -> bool:
    """Whether the thing gathers others under a wider name, as "fruit" does apples."""
    if thing.measure or thing.members:
        return False
    if not found:
        return thing is sheet.question.thing and is_general(thing.noun)
    return any(m.thing.noun != thing.noun or not akin(m.thing.but(taught=()), thing) for m in found)


def _is_told_apart(other: Mention, thing: Entity, found: list[Mention]) -> bool:
    """Whether naming the thing plainly sets the other aside: red pens and blue, pens and cups."""
    if akin(thing, other.thing):
        return True
    return not related(thing, other.thing) and any(_are_fellows(other, m) for m in found)


def _are_fellows(one: Mention, other: Mention) -> bool:
    """Whether the story tells of two different things in the same way."""
    if one.role == "count" or (one.role, one.relation) != (other.role, other.relation):
        return False
    return (
        one.thing.measure == other.thing.measure or one.marked("listed") or other.marked("listed")
    )


def _check_not_a(mention: Mention, kind: Entity) -> None:
    """Leaving a thing out of a kind needs more than a gap in the dictionary."""
    for thing in mention.thing.each:
        noun = thing.noun
        known = is_a(noun, kind.noun) or is_a(kind.noun, noun) or surely_not(noun, kind.noun)
        if not (known or thing.taught or thing.beside):
            reason = f'I do not know whether "{thing.text}" counts among "{kind.text}" in {{}}.'
            raise Refusal(reason, mention.span, family="unknown_word", lesson=Lesson("noun", noun))
