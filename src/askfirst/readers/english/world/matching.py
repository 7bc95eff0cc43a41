"""Which mentions a description is about. Where that is unclear, the reader refuses."""

from __future__ import annotations

from collections.abc import Iterable

from askfirst.problem import Lesson
from askfirst.readers.english.meaning.entities import (
    Entity,
    covers,
    overlap,
    same_party,
    spelt_alike,
)
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.refusal import Refusal, unplaced
from askfirst.readers.english.words.kinds import (
    complementary,
    is_a,
    is_general,
    surely_not,
)
from askfirst.readers.english.words.verbs import EFFECTS, includes
from askfirst.readers.english.world.occasions import of_circumstances
from askfirst.readers.english.world.parties import includes_party, is_anyone, of_party
from askfirst.readers.english.world.sheet import Sheet

GAINS = frozenset({"make", "gain", "arrive"})
LOSSES = frozenset({"loss", "give", "depart"})
_BROAD_VERBS = frozenset({"use", "spend", "lose", "get", "do", "make", "take", "put", "go", "need"})


def split(query: Mention) -> list[Mention]:
    """A description for each member of each "A and B" in the query."""
    parts = [query]
    if query.who is not None and query.who.members:
        parts = [query.but(who=member) for member in query.who.members]
    if query.thing.members:
        parts = [part.but(thing=member) for part in parts for member in query.thing.members]
    for at, tag in enumerate(query.tags):
        if tag.entity.members and tag.slot in ("time", "doing", "for", "place", "to"):
            preposition = tag.text.partition(" ")[0]
            options = [
                Tag(tag.slot, one, f"{preposition} {one.text or one.noun}")
                for one in tag.entity.members
            ]
            parts = [
                part.but(tags=(*part.tags[:at], option, *part.tags[at + 1 :]))
                for part in parts
                for option in options
            ]
    return parts


def of_thing(sheet: Sheet, thing: Entity, pool: Iterable[Mention]) -> list[Mention]:
    """The mentions that count `thing` or a kind of it."""
    found: list[Mention] = []
    others: list[Mention] = []
    for mention in pool:
        (found if covers(thing, mention.thing) else others).append(mention)
    if not others:
        return found
    nouns = {one.noun for one in thing.each}
    by_kind = _is_kind(thing, found)
    for other in others:
        counted = "soft" not in other.marks and other.role != "count" and not other.thing.measure
        if by_kind and counted and not thing.members and (found or thing is sheet.question.thing):
            _check_not_a(other, thing)
        alike = any(one.noun in nouns or by_kind or one.measure for one in other.thing.each)
        measured = all(one.measure in (None, thing.measure) for one in other.thing.each)
        if alike and measured and not overlap(thing, other.thing):
            sheet.set_aside.add(other)
    return found


def _is_kind(thing: Entity, found: list[Mention]) -> bool:
    """Whether the noun is being used for a kind with members, as "fruit" is for pears."""
    nouns = {one.noun for one in thing.each}
    counted = [m.thing for m in found if not m.thing.measure and not m.thing.members]
    if any(one.noun not in nouns and not spelt_alike(one, thing) for one in counted):
        return True
    return is_general(thing.noun) and all(m.thing.noun != thing.noun for m in found)


def _check_not_a(mention: Mention, kind: Entity) -> None:
    """Leaving a thing out of a kind needs more than a gap in the dictionary."""
    for thing in mention.thing.each:
        noun = thing.noun
        if (
            is_a(noun, kind.noun)
            or is_a(kind.noun, noun)
            or thing.taught
            or thing.beside
            or surely_not(noun, kind.noun)
        ):
            continue
        reason = f'I do not know whether "{thing.text}" counts among "{kind.text}" in {{}}.'
        raise Refusal(reason, mention.span, family="unknown_word", lesson=Lesson("noun", noun))


def of_relation(sheet: Sheet, query: Mention, pool: list[Mention]) -> list[Mention]:
    """The events of the query's verb, or of one that it includes."""
    found = [m for m in pool if _does(query, m)]
    if not found or all("loose" in m.marks for m in found):
        loose = [
            m
            for m in pool
            if "loose" in m.marks and (m in found or m.who is None or not _opposed(query, m))
        ]
        found = (
            loose
            if len({m.relation for m in loose}) == 1 or all(m.role == "state" for m in loose)
            else found
        )
    for other in pool:
        if other in found:
            continue
        akin = (
            other.role == "event"
            and not _opposed(query, other)
            and ("not" in other.marks) == ("not" in query.marks)
        )
        both_known = EFFECTS.get(other.relation) and EFFECTS.get(query.relation)
        vague_verb = query.relation in _BROAD_VERBS or "total" in query.marks or not both_known
        if (
            found
            and akin
            and vague_verb
            and "soft" not in other.marks
            and sheet.question.comparison is None
            and not _alike_only_in_kind(query, other, found)
        ):
            raise unplaced(other.span)
        if (query.relation != "need" and query.mood != "need") or other.role == "event":
            sheet.set_aside.add(other)
    return found


def _alike_only_in_kind(query: Mention, other: Mention, found: list[Mention]) -> bool:
    """Whether the other event is plainly a different matter: a part of these, or its opposite."""
    if other.whole is not None or other.given == "absent":
        return True
    return complementary(query.relation, other.relation) or (
        query.effect in GAINS
        and other.effect in ("neither", "put", "unknown")
        and other.order > max(m.order for m in found)
        and query.relation not in _BROAD_VERBS
        and other.effect != "unknown"
    )


def _does(query: Mention, mention: Mention) -> bool:
    if ("not" in mention.marks) != ("not" in query.marks) or mention.role not in ("event", "count"):
        return False
    aimed = any(aim.noun == query.relation for aim in mention.tagged("aim"))
    if mention.given == "vague" and (aimed or query.effect == mention.effect == "put"):
        return True
    if query.relation == "have":
        return mention.mood == "need"
    if query.relation == "need":
        return (
            mention.relation == "need"
            or mention.mood in ("need", "want")
            or ("loose" in mention.marks)
        )
    if (
        query.mood == "fact"
        and query.tense == "past"
        and mention.mood in ("want", "need")
        and "loose" not in mention.marks
    ):
        return False
    return includes(query.relation, mention.relation)


def _opposed(one: Mention, other: Mention) -> bool:
    ours, theirs = one.effect, other.effect
    return (ours in GAINS and theirs in LOSSES) or (ours in LOSSES and theirs in GAINS)


def same_rate(one: Mention, other: Mention) -> bool:
    """Whether both are plain amounts, or both are for each of the same things."""
    if not (one.per or other.per):
        return True
    return len(one.per) == len(other.per) and all(
        covers(a, b) or covers(b, a) if not a.measure else a.noun == b.noun
        for a, b in zip(one.per, other.per, strict=True)
    )


def select(sheet: Sheet, query: Mention, without: Iterable[Mention] = ()) -> list[Mention]:
    """The events, rates, attributes or counts that a description with no "and" is about."""
    barred = set(without)
    pool = [m for m in sheet.current() if m not in barred and same_rate(query, m)]
    if query.role == "attribute":
        pool = [m for m in pool if _same_attribute(query, m)]
        if query.per:
            return [m for m in pool if covers(query.per[0], m.per[0])] or pool
        owned = [
            m
            for m in pool
            if query.who is None
            or is_anyone(query.who)
            or (m.who is not None and includes_party(query.who, m.who))
        ]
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
    return (
        len(sizes) == 1
        or (
            "size" in sizes
            and query.thing.measure == mention.thing.measure
            and not sizes & {"area", "perimeter"}
        )
        or sizes == {"duration", "age"}
    )
