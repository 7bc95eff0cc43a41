"""Which mentions belong to the person or place that a description names."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, covers, same_party
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.kinds import (
    is_a,
)
from askfirst.readers.english.words.lexicon import SEQUENCE
from askfirst.readers.english.world.sheet import Sheet


def is_anyone(who: Entity | None) -> bool:
    """Whether the subject leaves open whose it is."""
    return who is None or who.noun in ("they", "we")


def includes_party(wanted: Entity, who: Entity) -> bool:
    """Whether `who` is `wanted`, or is among them."""
    if wanted.members:
        return all(
            any(includes_party(member, one) for member in wanted.members) for one in who.each
        )
    return same_party(wanted, who) or (
        wanted.plural and not who.named and not who.members and covers(wanted, who)
    )


def of_party(sheet: Sheet, query: Mention, pool: list[Mention]) -> list[Mention]:
    """The mentions whose subject the query's subject includes."""
    wanted = query.who
    if wanted is None or is_anyone(wanted):
        return pool
    found = [m for m in pool if _is_held_by(m, wanted)]
    if not found or all(m.marks & {"left", "now"} for m in found):
        found += [
            m
            for m in pool
            if m not in found
            and m.role == "state"
            and m.who is not None
            and not m.who.is_person
            and m.who.owner == wanted.noun
        ]
    if len(found) == len(pool):
        return list(pool)
    open_ = [
        m
        for m in pool
        if m not in found
        and (is_anyone(m.who) or ("loose" in m.marks and m.who is not None and not m.who.named))
    ]
    others = [m for m in pool if m not in found and m not in open_]
    if (
        not found
        and _is_collective(wanted)
        and (wanted.plural or "total" in query.marks)
        and not _is_told_of(sheet, wanted)
    ):
        return pool
    if any(
        m.who is not None
        and m.who.members
        and any(same_party(one, wanted) for one in m.who.members)
        for m in others
    ):
        others = [m for m in others if m.who is None or not m.who.members]
    if open_ and wanted.traits & SEQUENCE:
        raise unplaced(open_[0].span)
    if open_ and others:
        elsewhere = [
            m for m in open_ if "total" in m.marks or (m.who is not None and m.who.noun == "they")
        ]
        if len(elsewhere) < len(open_):
            raise unplaced(open_[0].span)
        open_ = []
    elif open_ and wanted.is_person and not wanted.plural and query is not sheet.question:
        open_ = [
            m for m in open_ if m.who is None and "total" not in m.marks and not m.tagged("place")
        ]
    for other in others:
        belongs = (
            other.who is not None and other.who.owner == wanted.noun and not other.who.is_person
        )
        if (
            belongs
            and query.role == "state"
            and other.who is not None
            and not is_a(other.who.noun, "animal")
        ):
            raise unplaced(other.span)
    sheet.set_aside.update(others)
    return [m for m in pool if m in found or m in open_]


def _is_told_of(sheet: Sheet, party: Entity) -> bool:
    return any(
        m.who is not None and any(same_party(one, party) for one in m.who.each)
        for m in sheet.story.firm()
    )


def _is_collective(who: Entity) -> bool:
    return not who.named and (
        (who.plural and who.is_person and who.noun not in ("i", "you") and who.owner is None)
        or who.noun in ("family", "group", "team", "couple")
    )


def _is_held_by(mention: Mention, wanted: Entity) -> bool:
    if mention.who is not None and includes_party(wanted, mention.who):
        return True
    return mention.role == "state" and any(
        same_party(wanted, place) for place in mention.tagged("place")
    )
