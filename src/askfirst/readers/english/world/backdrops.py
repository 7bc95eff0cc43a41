"""Whether a circumstance that only a description names is that of the whole story."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import Entity
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.words.lexicon import SEQUENCE
from askfirst.readers.english.world.sheet import Sheet

MARKERS = frozenset({"this", "that", "a", "one"})
SPANNING = frozenset(
    {"day", "week", "weekend", "month", "year", "season", "summer", "time", "trip"}
)
"""Times that other times fall within."""
_PLAIN_VERBS = frozenset({"finish", "complete", "hold", "do", "get", "carry", "fit"})
_PLAIN_WORDS = _PLAIN_VERBS | {"completely", "it", "they", "person", "everyone", "after", "before"}
"""They add nothing to a question: "to hold them all", "for everyone"."""
_PURPOSES = ("aim", "doing")


def is_backdrop(sheet: Sheet, query: Mention, tag: Tag, rivals: list[Mention]) -> bool:
    """Whether a circumstance that no mention has takes them all in."""
    entity = tag.entity
    told = entity.words - MARKERS - _PLAIN_WORDS <= sheet.story.words
    only_time = told and not rivals and tag.slot == "time"
    if "outside" in entity.traits or (entity.traits & SEQUENCE and not only_time):
        return False
    if query.given != "asked":
        return not rivals and _is_incidental(sheet, query, tag)
    if tag.slot == "time" and _is_whole_period(entity, rivals, told=told):
        return True
    if rivals:
        wider = (told or query.marked("total")) and _is_wider(tag, rivals)
        if wider:
            sheet.leap("wider setting", query)
        return wider
    if not told:
        if not _may_be_new(query, tag):
            return False
        sheet.leap("new setting", query)
    return True


def _is_incidental(sheet: Sheet, query: Mention, tag: Tag) -> bool:
    """Whether a statement's circumstance picks nothing out, as one on both sides of "than"."""
    if tag.slot not in ("time", "to") or query.marked("total"):
        return True
    tagged = (m for m in (*sheet.story.mentions, sheet.question) if tag in m.tags)
    return any(m.comparison is not None and tag in m.comparison.standard.tags for m in tagged)


def _is_whole_period(period: Entity, rivals: list[Mention], *, told: bool) -> bool:
    """Whether the rivals' times all fall within it, as Monday and Friday do in "this week"."""
    if period.noun not in SPANNING:
        return False
    if period.plural:
        return True
    if any(time.noun == period.noun for m in rivals for time in m.tagged("time")):
        return False
    return told or (period.traits <= MARKERS and "a" not in period.traits)


def _is_wider(tag: Tag, rivals: list[Mention]) -> bool:
    """Whether it could hold the rivals' circumstances, as "at the zoo" does cages and ponds."""
    entity = tag.entity
    if tag.slot in ("to", "time") or (len(rivals) == 1 and tag.slot not in _PURPOSES):
        return False
    return entity.plural or all(own.entity.noun != entity.noun for m in rivals for own in m.tags)


def _may_be_new(query: Mention, tag: Tag) -> bool:
    """Whether a question may be the first to name the circumstance."""
    if tag.entity.named or query.comparison is not None:
        return False
    if tag.slot in _PURPOSES:
        needed = query.relation in ("take", "need", "pay") or query.role == "state"
        return needed and query.tense != "past" and query.mood == "fact"
    return tag.slot not in ("how", "other")
