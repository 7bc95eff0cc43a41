"""Which mentions are at the time or place that a description names."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity, covers, includes_party, same_party
from askfirst.readers.english.meaning.mentions import Mention, Slot, Tag
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.lexicon import SEQUENCE, TIME_SCALES
from askfirst.readers.english.world.backdrops import MARKERS, SPANNING, is_backdrop
from askfirst.readers.english.world.sheet import Sheet

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_RELATIVE = frozenset(
    {"after", "before", "outside", "other", "ahead-of", "behind", "above", "below"}
)
"""With one of these it is another time or place: "after lunch" is not "at lunch"."""


def has_tag(mention: Mention, tag: Tag) -> bool:
    """Whether the mention is in that circumstance."""
    wanted, who = tag.entity, mention.who
    if any(_is_same(tag, own) for own in mention.tags):
        return True
    if who is not None and tag.slot in ("place", "from") and includes_party(wanted, who):
        return mention.role != "event" or not who.is_person
    return tag.slot != "time" and wanted.words <= mention.thing.traits


def _is_same(tag: Tag, own: Tag) -> bool:
    """Whether a mention's own circumstance is the wanted one, or one of them."""
    if (own.slot == "anchor") != (tag.slot == "anchor") or {own.slot, tag.slot} == {"to", "from"}:
        return False
    if own.entity.members:
        return own.entity == tag.entity
    return any(_same_circumstance(wanted, own.entity, tag.slot) for wanted in tag.entity.each)


def _same_circumstance(wanted: Entity, own: Entity, slot: Slot) -> bool:
    """Whether the wanted words describe `own`, as "Monday" does "Monday morning"."""
    if wanted.owner and own.owner and wanted.owner != own.owner:
        return False
    ours, theirs = wanted.words - MARKERS, own.words - MARKERS
    if not (wanted.traits & SEQUENCE) <= own.traits or ours & _RELATIVE != theirs & _RELATIVE:
        return False
    if slot == "time":
        if wanted.plural or ("this" in wanted.traits and own.traits & SEQUENCE):
            return False
        return ours == theirs if wanted.noun in SPANNING else ours <= theirs
    if ours <= theirs:
        return True
    return slot not in ("doing", "aim", "anchor") and (
        same_party(wanted, own) or covers(wanted, own)
    )


def of_circumstance(sheet: Sheet, query: Mention, tag: Tag, pool: list[Mention]) -> list[Mention]:
    """The mentions that are in one of the query's circumstances."""
    if not pool or (tag.slot == "anchor" and query.role != "event"):
        return pool
    hits = [m for m in pool if has_tag(m, tag)]
    points_back = tag.slot != "time" and " that " in f" {tag.text}"
    if points_back and len({own.entity for own in _matched(tag, hits)}) > 1:
        raise unplaced(query.span)
    if len(hits) == len(pool):
        return pool
    if not hits and (later := _after(sheet, query, tag, pool)):
        return later
    slots = {tag.slot, *(own.slot for own in _matched(tag, hits))}
    rivals = [m for m in pool if m not in hits and _has_rival(m, tag, slots, hits)]
    if not hits:
        if rivals and query.given == "asked" and _is_told_of(sheet, tag):
            return []
        return pool if is_backdrop(sheet, query, tag, rivals) else []
    silent = [m for m in pool if m not in hits and m not in rivals]
    sheet.passed_over.update(rivals)
    kept = hits + [m for m in silent if _goes_with(sheet, query, tag, m, hits, rivals)]
    return [m for m in pool if m in kept]


def _matched(tag: Tag, hits: list[Mention]) -> list[Tag]:
    """The hits' own circumstances that are the wanted one."""
    return [own for hit in hits for own in hit.tags if _is_same(tag, own)]


def _is_told_of(sheet: Sheet, tag: Tag) -> bool:
    """Whether any of the story's quantities is in the circumstance."""
    return any(has_tag(m, tag) for m in sheet.story.mentions if m.firm)


def _after(sheet: Sheet, query: Mention, tag: Tag, pool: list[Mention]) -> list[Mention]:
    """Those "after Monday", if the story tells of one weekday after another."""
    day = tag.entity.noun
    if "after" not in tag.entity.traits or day not in WEEKDAYS or query.role != "event":
        return []
    days = {m: _weekdays(m) for m in pool}
    if any(len(own) != 1 for own in days.values()):
        return []
    numbers = [WEEKDAYS.index(own[0]) for own in days.values()]
    if numbers != sorted(numbers) or WEEKDAYS.index(day) != numbers[0]:
        return []
    sheet.passed_over.update(m for m in pool if days[m] == [day])
    return [m for m in pool if days[m] != [day]]


def _weekdays(mention: Mention) -> list[str]:
    """The days of the week that it names."""
    return [word for time in mention.tagged("time") for word in time.words if word in WEEKDAYS]


def _goes_with(
    sheet: Sheet,
    query: Mention,
    tag: Tag,
    silent: Mention,
    hits: list[Mention],
    rivals: list[Mention],
) -> bool:
    """Whether a mention that names no such circumstance is in the one that the hits are in."""
    if silent.marked("total"):
        return False
    if not silent.marked("part") and any(hit.marked("part") for hit in hits):
        return False
    if query.given != "asked" and tag.slot != "place":
        return False
    if not rivals:
        if silent.marked("loose") or _stays_in_place(tag, silent, hits[0]):
            return True
        if _stays_on_occasion(query, tag, silent, hits[0]):
            sheet.leap("same occasion", silent)
            return True
    raise unplaced(silent.span)


def _stays_in_place(tag: Tag, silent: Mention, hit: Mention) -> bool:
    """Whether the hit's place or manner carries over: "3 are in the pond. 2 more come"."""
    if tag.slot not in ("place", "other", "how", "aim") or tag.entity.traits & SEQUENCE:
        return False
    return silent.order > hit.order or hit.marked("now", "left", "more", "listed")


def _stays_on_occasion(query: Mention, tag: Tag, silent: Mention, hit: Mention) -> bool:
    """Whether the hit's occasion likely carries over: "On Monday Ann ran 3. Tom ran 2"."""
    if tag.slot not in ("time", "for", "doing") or silent.marked("later", "earlier", "already"):
        return False
    return silent.order > hit.order and (query.marked("total") or silent.who != hit.who)


def _has_rival(mention: Mention, tag: Tag, slots: set[Slot], hits: list[Mention]) -> bool:
    """Whether the mention is in another circumstance of the same sort."""
    others = [
        own for own in mention.tags if own.slot in slots and _sets_apart(mention, own, tag, hits)
    ]
    if others:
        if hits and _is_on_another_scale(tag, others):
            raise unplaced(mention.span)
        return True
    if tag.slot != "place" or mention.role != "state" or mention.who is None:
        return False
    if mention.who.noun == tag.entity.noun:
        return True
    return any(hit.who is not None and same_party(hit.who, tag.entity) for hit in hits)


def _sets_apart(mention: Mention, own: Tag, tag: Tag, hits: list[Mention]) -> bool:
    """Whether one of the mention's circumstances tells it from the hits."""
    if hits and all(has_tag(hit, own) for hit in hits):
        return False
    if own.text or own.slot == "doing" or own.entity.noun == tag.entity.noun:
        return True
    if mention.marked("price"):
        return True
    return mention.relation == "pay" and bool(hits) and all(m.sources for m in (mention, *hits))


def _is_on_another_scale(tag: Tag, others: list[Tag]) -> bool:
    """Whether the wanted time could overlap the others, as "Monday" and "the morning" could."""
    if tag.slot != "time" or tag.entity.noun not in TIME_SCALES:
        return False
    scales = {TIME_SCALES.get(own.entity.noun) for own in others}
    return TIME_SCALES[tag.entity.noun] not in scales and None not in scales
