"""Which mentions are at the time or place that a description names."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, covers, same_party
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.lexicon import DATES, PERIODS, SEQUENCE, TIME_SCALES
from askfirst.readers.english.world.parties import includes_party
from askfirst.readers.english.world.sheet import Sheet

_PLAIN_AIMS = frozenset(
    {"finish", "complete", "hold", "do", "get", "carry", "fit", "transport", "seat"}
)
_SPANNING = frozenset(
    {"day", "week", "weekend", "month", "year", "season", "period", "trip", "time"}
)


def has_tag(mention: Mention, tag: Tag) -> bool:
    """Whether the mention is in that circumstance."""
    wanted = tag.entity
    for own in mention.tags:
        if own.slot == "anchor" and tag.slot != "anchor":
            continue
        for entity in own.entity.each if not own.entity.members or wanted.members else ():
            if any(_same_circumstance(one, entity, tag.slot) for one in wanted.each):
                return True
    if (
        mention.who is not None
        and tag.slot in ("place", "from")
        and includes_party(wanted, mention.who)
    ):
        return True
    return bool(wanted.words) and tag.slot != "time" and wanted.words <= mention.thing.traits


def _same_circumstance(wanted: Entity, own: Entity, slot: str) -> bool:
    if wanted.owner and own.owner and wanted.owner != own.owner:
        return False
    if (slot == "time" and wanted.plural) or not wanted.traits & SEQUENCE <= own.traits:
        return False
    if wanted.words <= own.words or (
        slot not in ("time", "doing", "aim", "anchor") and same_party(wanted, own)
    ):
        return True
    if slot == "time":
        return (
            wanted.noun == own.noun
            and wanted.traits - {"this", "that"} == own.traits - {"this", "that"}
            and wanted.noun not in _SPANNING
        )
    return covers(wanted, own) and slot != "anchor"


def of_circumstances(sheet: Sheet, query: Mention, pool: list[Mention]) -> list[Mention]:
    """The mentions that are in each of the query's circumstances."""
    for tag in query.tags:
        if pool and (query.role == "event" or tag.slot != "anchor"):
            pool = _of_circumstance(sheet, query, tag, pool)
    return pool


def _of_circumstance(sheet: Sheet, query: Mention, tag: Tag, pool: list[Mention]) -> list[Mention]:
    """Each mention is in it (a hit), in another of its sort (a rival), or does not say (silent)."""
    hits = [m for m in pool if has_tag(m, tag)]
    slots = {tag.slot} | {
        own.slot
        for hit in hits
        for own in hit.tags
        if own.slot != tag.slot
        and has_tag(hit.but(tags=(own,), who=None), tag)
        and not has_tag(hit.but(tags=(), who=None), tag)
    }
    rivals = [m for m in pool if m not in hits and _has_rival(m, tag, slots, hits)]
    if not hits and _is_setting(sheet, query, tag, rivals):
        return pool
    sheet.set_aside.update(rivals)
    silent = [m for m in pool if m not in hits and m not in rivals]
    kept = hits + _go_with(query, tag, hits, silent) if hits and query.given == "asked" else hits
    return [m for m in pool if m in kept]


def _go_with(query: Mention, tag: Tag, hits: list[Mention], silent: list[Mention]) -> list[Mention]:
    """A place is often left unsaid; a time or a purpose is not. Refuse if it could be either."""
    if query.role == "event" and tag.slot in ("time", "to", "anchor", "doing", "for", "how"):
        parts = [m for m in silent if "total" not in m.marks]
        summed = "total" in query.marks and tag.slot in ("for", "doing")
        if parts and not summed and not all("loose" in m.marks for m in silent):
            raise unplaced(silent[0].span)
        silent = parts
    silent = [m for m in silent if all(hit.whole is not m for hit in hits)]
    first = hits[0]
    additional = any(hit.marks & {"gapped", "more", "lot", "now", "left"} for hit in hits)
    for mention in silent:
        may_include = mention.order < first.order and (mention.who, mention.role) == (
            first.who,
            first.role,
        )
        if tag.entity.traits & SEQUENCE or (may_include and not additional):
            raise unplaced(mention.span)
    joins_in = any("more" in m.marks for m in silent)
    return [] if tag.slot == "doing" and query.role == "state" and not joins_in else silent


def _has_rival(mention: Mention, tag: Tag, slots: set[str], hits: list[Mention]) -> bool:
    """Whether the mention is in another circumstance of the same sort."""
    shared = [
        own
        for own in mention.tags
        if own.slot in slots and not (hits and all(has_tag(hit, own) for hit in hits))
    ]
    shared = [own for own in shared if own.text or (hits and own.entity.noun == tag.entity.noun)]
    if shared and tag.slot == "time" and hits:
        scales = {TIME_SCALES.get(own.entity.noun) for own in shared}
        if (
            TIME_SCALES.get(tag.entity.noun) not in scales
            and None not in scales
            and tag.entity.noun in TIME_SCALES
        ):
            raise unplaced(mention.span)
    if shared:
        return True
    holder = mention.who
    return (
        tag.slot == "place"
        and mention.role == "state"
        and holder is not None
        and (
            holder.noun == tag.entity.noun
            or any(hit.who is not None and same_party(hit.who, tag.entity) for hit in hits)
        )
    )


def _is_setting(sheet: Sheet, query: Mention, tag: Tag, rivals: list[Mention]) -> bool:
    """Whether a circumstance that no mention has is only that of the whole story."""
    entity = tag.entity
    told = (
        entity.noun in sheet.story.words
        and entity.traits - {"this", "that", "a", "after", "before"} <= sheet.story.words
    )
    if query.given != "asked":
        return not rivals and (tag.slot not in ("time", "to") or "same time" in query.marks)
    if entity.traits & SEQUENCE:
        return False
    if tag.slot == "time":
        if entity.words <= {"day", "that"} and all(
            TIME_SCALES.get(time.noun) == "parts_of_day"
            for m in rivals
            for time in m.tagged("time")
        ):
            return True
        spans = entity.noun in _SPANNING and (
            entity.plural or entity.traits <= {"this", "that", "a"}
        )
        finer = all(
            time.noun != entity.noun or entity.plural for m in rivals for time in m.tagged("time")
        )
        if spans and finer:
            return "total" in query.marks or told or not rivals or entity.plural
        return (told and not rivals) or (
            query.role == "state" and entity.noun not in DATES and entity.noun not in PERIODS
        )
    if tag.slot == "aim" and not (told or entity.noun in _PLAIN_AIMS):
        return False
    if tag.slot == "anchor" and query.role == "event" and not told:
        return False
    if (
        tag.slot == "how"
        and not told
        and entity.noun not in ("completely", "home")
        and not entity.named
    ):
        return False
    if tag.slot in ("aim", "how", "anchor"):
        return not rivals or (told and "total" in query.marks)
    if rivals:
        named = any(has_tag(m, tag) for m in sheet.story.mentions)
        alike = any(
            own.entity.noun == entity.noun and not entity.plural for m in rivals for own in m.tags
        )
        return (
            not named
            and not alike
            and (told or "total" in query.marks)
            and len(rivals) > 1
            and tag.slot != "to"
        )
    return told or (
        tag.slot in ("place", "other", "for") and not entity.named and "total" in query.marks
    )
