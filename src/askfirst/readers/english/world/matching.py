"""Which mentions a description is about. Where that is unclear, the reader refuses."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from askfirst.problem import Lesson
from askfirst.readers.english.meaning.entities import Entity, covers, overlap, same_party
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.refusal import Refusal, unplaced
from askfirst.readers.english.words.kinds import categories, complementary, is_a, is_general, surely_not
from askfirst.readers.english.words.lexicon import DATES, PERIODS, SEQUENCE, TIME_SCALES, look_up
from askfirst.readers.english.words.verbs import EFFECTS, includes
from askfirst.readers.english.world.sheet import Sheet

GAINS = frozenset({"make", "gain", "arrive"})
LOSSES = frozenset({"loss", "give", "depart"})
_BROAD_VERBS = frozenset({"use", "spend", "lose", "get", "do", "make", "take", "put", "go", "need"})
_PLAIN_AIMS = frozenset({"finish", "complete", "hold", "do", "get", "carry", "fit", "transport", "seat"})
_SPANNING = frozenset({"day", "week", "weekend", "month", "year", "season", "period", "trip", "time"})


def split(query: Mention) -> list[Mention]:
    """A description for each member of each "A and B" in the query."""
    parts = [query]
    if query.who is not None and query.who.members:
        parts = [replace(query, who=member) for member in query.who.members]
    if query.thing.members:
        parts = [replace(part, thing=member) for part in parts for member in query.thing.members]
    for at, tag in enumerate(query.tags):
        if tag.entity.members and tag.slot in ("time", "doing", "for", "place", "to"):
            preposition = tag.text.partition(" ")[0]
            options = [Tag(tag.slot, one, f"{preposition} {one.text or one.noun}") for one in tag.entity.members]
            parts = [replace(part, tags=(*part.tags[:at], option, *part.tags[at + 1 :])) for part in parts for option in options]
    return parts


def of_thing(sheet: Sheet, thing: Entity, pool: Iterable[Mention]) -> list[Mention]:
    """The mentions that count `thing` or a kind of it."""
    pool = list(pool)
    found = [m for m in pool if covers(thing, m.thing)]
    nouns = {one.noun for one in thing.each}
    by_kind = (is_general(thing.noun) and all(m.thing.noun != thing.noun for m in found)) or any(m.thing.noun not in nouns and not m.thing.measure and not m.thing.members for m in found)
    for other in pool:
        if other in found:
            continue
        if by_kind and (found or thing is sheet.question.thing) and not thing.members and not other.thing.measure and "soft" not in other.marks and other.role != "count":
            _check_not_a(other, thing, bool(found) and all(m.thing.noun == thing.noun and (m.thing.traits == thing.traits or "gapped" not in other.marks or categories(other.thing.noun)) for m in found))
        if not overlap(thing, other.thing) and any(one.noun in nouns or by_kind or one.measure for one in other.thing.each):
            if not any(one.measure and one.measure != thing.measure for one in other.thing.each):
                sheet.set_aside.add(other)
    return found


def _check_not_a(mention: Mention, kind: Entity, literal: bool) -> None:
    """Leaving a thing out of a kind needs more than a gap in the dictionary."""
    for thing in mention.thing.each:
        noun = thing.noun
        if is_a(noun, kind.noun) or is_a(kind.noun, noun) or thing.taught or thing.beside or surely_not(noun, kind.noun):
            continue
        if literal and look_up(noun).known:
            continue
        reason = f'I do not know whether "{thing.text}" counts among "{kind.text}" in {{}}.'
        raise Refusal(reason, mention.span, family="unknown_word", lesson=Lesson("noun", noun))


def is_anyone(who: Entity | None) -> bool:
    """Whether the subject leaves open whose it is."""
    return who is None or who.noun in ("they", "we")


def includes_party(wanted: Entity, who: Entity) -> bool:
    """Whether `who` is `wanted`, or is among them."""
    if wanted.members:
        return all(any(includes_party(member, one) for member in wanted.members) for one in who.each)
    return same_party(wanted, who) or (wanted.plural and not who.named and not who.members and covers(wanted, who))


def of_party(sheet: Sheet, query: Mention, pool: list[Mention]) -> list[Mention]:
    """The mentions whose subject the query's subject includes."""
    wanted = query.who
    if wanted is None or is_anyone(wanted):
        return pool
    found = [m for m in pool if _is_held_by(m, wanted)]
    if not found or all(m.marks & {"left", "now"} for m in found):
        found += [m for m in pool if m not in found and m.role == "state" and m.who is not None and not m.who.is_person and m.who.owner == wanted.noun]
    open_ = [m for m in pool if m not in found and (is_anyone(m.who) or ("loose" in m.marks and m.who is not None and not m.who.named))]
    others = [m for m in pool if m not in found and m not in open_]
    known = any(m.who is not None and any(same_party(one, wanted) for one in m.who.each) for m in sheet.story.mentions if "soft" not in m.marks)
    if not found and not known and _is_collective(wanted) and (wanted.plural or "total" in query.marks):
        return pool
    if any(m.who is not None and m.who.members and any(same_party(one, wanted) for one in m.who.members) for m in others):
        others = [m for m in others if m.who is None or not m.who.members]
    if open_ and wanted.traits & SEQUENCE:
        raise unplaced(open_[0].span)
    if open_ and others:
        elsewhere = [m for m in open_ if "total" in m.marks or (m.who is not None and m.who.noun == "they")]
        if len(elsewhere) < len(open_):
            raise unplaced(open_[0].span)
        open_ = []
    elif open_ and wanted.is_person and not wanted.plural and query is not sheet.question:
        open_ = [m for m in open_ if m.who is None and "total" not in m.marks and not m.tagged("place")]
    for other in others:
        belongs = other.who is not None and other.who.owner == wanted.noun and not other.who.is_person
        if belongs and query.role == "state" and other.who is not None and not is_a(other.who.noun, "animal"):
            raise unplaced(other.span)
    sheet.set_aside.update(others)
    return [m for m in pool if m in found or m in open_]


def _is_collective(who: Entity) -> bool:
    return not who.named and ((who.plural and who.is_person and who.noun not in ("i", "you") and who.owner is None) or who.noun in ("family", "group", "team", "couple"))


def _is_held_by(mention: Mention, wanted: Entity) -> bool:
    if mention.who is not None and includes_party(wanted, mention.who):
        return True
    return mention.role == "state" and any(same_party(wanted, place) for place in mention.tagged("place"))


def of_relation(sheet: Sheet, query: Mention, pool: list[Mention]) -> list[Mention]:
    """The events of the query's verb, or of one that it includes."""
    found = [m for m in pool if _does(query, m)]
    if not found or all("loose" in m.marks for m in found):
        loose = [m for m in pool if "loose" in m.marks and (m in found or m.who is None or not _opposed(query, m))]
        found = loose if len({m.relation for m in loose}) == 1 or all(m.role == "state" for m in loose) else found
    for other in pool:
        if other in found:
            continue
        akin = other.role == "event" and not _opposed(query, other) and ("not" in other.marks) == ("not" in query.marks)
        both_known = EFFECTS.get(other.relation) and EFFECTS.get(query.relation)
        vague_verb = query.relation in _BROAD_VERBS or "total" in query.marks or not both_known
        if found and akin and vague_verb and "soft" not in other.marks and sheet.question.comparison is None and not _alike_only_in_kind(query, other, found):
            raise unplaced(other.span)
        if query.relation != "need" and query.mood != "need" or other.role == "event":
            sheet.set_aside.add(other)
    return found


def _alike_only_in_kind(query: Mention, other: Mention, found: list[Mention]) -> bool:
    """Whether the other event is plainly a different matter: a part of these, or its opposite."""
    if other.whole is not None or other.given == "absent":
        return True
    return complementary(query.relation, other.relation) or (query.effect in GAINS and other.effect in ("neither", "put", "unknown") and other.order > max(m.order for m in found) and query.relation not in _BROAD_VERBS and other.effect != "unknown")


def _does(query: Mention, mention: Mention) -> bool:
    if ("not" in mention.marks) != ("not" in query.marks) or mention.role not in ("event", "count"):
        return False
    aimed = any(aim.noun == query.relation for aim in mention.tagged("aim"))
    if mention.given == "vague" and (aimed or query.effect == mention.effect == "put"):
        return True
    if query.relation == "have":
        return mention.mood == "need"
    if query.relation == "need":
        return mention.relation == "need" or mention.mood in ("need", "want") or ("loose" in mention.marks)
    if query.mood == "fact" and query.tense == "past" and mention.mood in ("want", "need") and "loose" not in mention.marks:
        return False
    return includes(query.relation, mention.relation)


def _opposed(one: Mention, other: Mention) -> bool:
    ours, theirs = one.effect, other.effect
    return (ours in GAINS and theirs in LOSSES) or (ours in LOSSES and theirs in GAINS)


def has_tag(mention: Mention, tag: Tag) -> bool:
    """Whether the mention is in that circumstance."""
    wanted = tag.entity
    for own in mention.tags:
        if own.slot == "anchor" and tag.slot != "anchor":
            continue
        for entity in own.entity.each if not own.entity.members or wanted.members else ():
            if any(_same_circumstance(one, entity, tag.slot) for one in wanted.each):
                return True
    if mention.who is not None and tag.slot in ("place", "from") and includes_party(wanted, mention.who):
        return True
    return bool(wanted.words) and tag.slot != "time" and wanted.words <= mention.thing.traits


def _same_circumstance(wanted: Entity, own: Entity, slot: str) -> bool:
    if wanted.owner and own.owner and wanted.owner != own.owner:
        return False
    if (slot == "time" and wanted.plural) or not wanted.traits & SEQUENCE <= own.traits:
        return False
    if wanted.words <= own.words or (slot not in ("time", "doing", "aim", "anchor") and same_party(wanted, own)):
        return True
    if slot == "time":
        return wanted.noun == own.noun and wanted.traits - {"this", "that"} == own.traits - {"this", "that"} and wanted.noun not in _SPANNING
    return covers(wanted, own) and slot != "anchor"


def of_circumstances(sheet: Sheet, query: Mention, pool: list[Mention]) -> list[Mention]:
    """The mentions that are in each of the query's circumstances."""
    for tag in query.tags:
        if not pool or (query.role != "event" and tag.slot == "anchor"):
            continue
        hits = [m for m in pool if has_tag(m, tag)]
        slots = {tag.slot} | {own.slot for m in hits for own in m.tags if has_tag(replace(m, tags=(own,), who=None), tag) and not has_tag(replace(m, tags=(), who=None), tag)}
        rivals = [m for m in pool if m not in hits and _has_rival(m, tag, slots, hits)]
        silent = [m for m in pool if m not in hits and m not in rivals]
        if not hits and not _is_setting(sheet, query, tag, rivals):
            sheet.set_aside.update(rivals)
            return []
        if hits:
            if silent and tag.slot in ("time", "to", "anchor", "doing", "for", "how") and query.role == "event":
                if query is sheet.question or query.given == "asked":
                    wholes = [m for m in silent if "total" in m.marks]
                    if len(wholes) < len(silent) and not all("loose" in m.marks for m in silent) and not ("total" in query.marks and tag.slot in ("for", "doing")):
                        raise unplaced(silent[0].span)
                    silent = [m for m in silent if m not in wholes]
                else:
                    silent = []
            wholes = {m.whole for m in hits}
            silent = [m for m in silent if m not in wholes and query.given == "asked"]
            if silent and tag.entity.traits & SEQUENCE:
                raise unplaced(silent[0].span)
            for mention in silent:
                opens = mention.order < hits[0].order and mention.who == hits[0].who and mention.role == hits[0].role
                if opens and not any(m.marks & {"gapped", "more", "lot", "now", "left"} for m in hits):
                    raise unplaced(mention.span)
            if tag.slot == "doing" and query.role == "state" and not any("more" in m.marks for m in silent):
                silent = []
            sheet.set_aside.update(rivals)
            pool = [m for m in pool if m in hits or m in silent]
    return pool


def _has_rival(mention: Mention, tag: Tag, slots: set[str], hits: list[Mention]) -> bool:
    """Whether the mention is in another circumstance of the same sort."""
    shared = [own for own in mention.tags if own.slot in slots and not (hits and all(has_tag(hit, own) for hit in hits))]
    shared = [own for own in shared if own.text or (hits and own.entity.noun == tag.entity.noun)]
    if shared and tag.slot == "time" and hits:
        scales = {TIME_SCALES.get(own.entity.noun) for own in shared}
        if TIME_SCALES.get(tag.entity.noun) not in scales and None not in scales and tag.entity.noun in TIME_SCALES:
            raise unplaced(mention.span)
    if shared:
        return True
    holder = mention.who
    return tag.slot == "place" and mention.role == "state" and holder is not None and (holder.noun == tag.entity.noun or any(hit.who is not None and same_party(hit.who, tag.entity) for hit in hits))


def _is_setting(sheet: Sheet, query: Mention, tag: Tag, rivals: list[Mention]) -> bool:
    """Whether a circumstance that no mention has is only that of the whole story."""
    entity = tag.entity
    told = entity.noun in sheet.story.words and entity.traits - {"this", "that", "a", "after", "before"} <= sheet.story.words
    if query.given != "asked":
        return not rivals and (tag.slot not in ("time", "to") or "same time" in query.marks)
    if entity.traits & SEQUENCE:
        return False
    if tag.slot == "time":
        if entity.words <= {"day", "that"} and all(TIME_SCALES.get(time.noun) == "parts_of_day" for m in rivals for time in m.tagged("time")):
            return True
        spans = entity.noun in _SPANNING and (entity.plural or entity.traits <= {"this", "that", "a"})
        finer = all(time.noun != entity.noun or entity.plural for m in rivals for time in m.tagged("time"))
        if spans and finer:
            return "total" in query.marks or told or not rivals or entity.plural
        return (told and not rivals) or (query.role == "state" and entity.noun not in DATES and entity.noun not in PERIODS)
    if tag.slot == "aim" and not (told or entity.noun in _PLAIN_AIMS):
        return False
    if tag.slot == "anchor" and query.role == "event" and not told:
        return False
    if tag.slot == "how" and not told and entity.noun not in ("completely", "home") and not entity.named:
        return False
    if tag.slot in ("aim", "how", "anchor"):
        return not rivals or (told and "total" in query.marks)
    if rivals:
        named = any(has_tag(m, tag) for m in sheet.story.mentions)
        alike = any(own.entity.noun == entity.noun and not entity.plural for m in rivals for own in m.tags)
        return not named and not alike and (told or "total" in query.marks) and len(rivals) > 1 and tag.slot != "to"
    return told or (tag.slot in ("place", "other", "for") and not entity.named and "total" in query.marks)


def same_rate(one: Mention, other: Mention) -> bool:
    """Whether both are plain amounts, or both are for each of the same things."""
    return len(one.per) == len(other.per) and all(
        covers(a, b) or covers(b, a) if not a.measure else a.noun == b.noun for a, b in zip(one.per, other.per, strict=True)
    )


def select(sheet: Sheet, query: Mention, without: Iterable[Mention] = ()) -> list[Mention]:
    """The events, rates, attributes or counts that a description with no "and" is about."""
    barred = set(without)
    pool = [m for m in sheet.current() if m not in barred and same_rate(query, m)]
    if query.role == "attribute":
        pool = [m for m in pool if _same_attribute(query, m)]
        if query.per:
            return [m for m in pool if covers(query.per[0], m.per[0])] or pool
        owned = [m for m in pool if query.who is None or is_anyone(query.who) or (m.who is not None and includes_party(query.who, m.who))]
        return of_circumstances(sheet, query, owned)
    pool = of_thing(sheet, query.thing, [m for m in pool if m.role != "attribute" or query.per])
    if query.per:
        acted = [m for m in pool if includes(query.relation, m.relation)]
        pool = acted or pool
    if query.role != "event" or query.per:
        return of_circumstances(sheet, query, of_party(sheet, query, pool))
    mirrored = [m for m in pool if _is_mirror(query, m)]
    own = of_relation(sheet, query, of_party(sheet, query, [m for m in pool if m not in mirrored]))
    found = of_circumstances(sheet, query, own + mirrored)
    if query.marks & {"start", "earlier", "later"} and len(found) > 1 and query.given == "asked":
        raise unplaced(query.span)
    return found


def _is_mirror(query: Mention, event: Mention) -> bool:
    """Whether the event is the query's from the other side: what is given to Ann, Ann receives."""
    if query.who is None or "not" in event.marks or event.mood != "fact":
        return False
    if query.relation in ("get", "receive", "earn", "collect") and event.effect == "give":
        return any(same_party(query.who, receiver) for receiver in event.tagged("to"))
    sources = event.tagged("from") if event.relation == "buy" and query.relation == "sell" else []
    return any(same_party(query.who, source) for source in sources)


def _same_attribute(query: Mention, mention: Mention) -> bool:
    if mention.role != "attribute":
        return False
    sizes = {query.relation, mention.relation}
    return len(sizes) == 1 or ("size" in sizes and query.thing.measure == mention.thing.measure and not sizes & {"area", "perimeter"}) or sizes == {"duration", "age"}
