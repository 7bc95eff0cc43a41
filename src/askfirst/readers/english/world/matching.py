"""Which mentions a description is about.

Each part of the description sorts the candidates into those that have it (hits), those that have
another of its sort (rivals), and those that do not say (silent). Rivals are passed over. Where it
matters what the silent ones would say, the reader refuses.
"""

from __future__ import annotations

from collections.abc import Iterable

from askfirst.readers.english.meaning.entities import (
    Entity,
    akin,
    covers,
    includes_party,
    is_anyone,
    overlap,
    same_party,
)
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.words.kinds import complementary, is_a
from askfirst.readers.english.world.aliases import stands_for
from askfirst.readers.english.world.occasions import of_circumstance
from askfirst.readers.english.world.senses import (
    PAYING,
    is_mirror,
    is_other_side,
    might_count,
    says,
)
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.sorts import converts, leave_out

GAINS = frozenset({"make", "gain", "arrive"})
LOSSES = frozenset({"loss", "give", "depart"})
GAINS_AND_LOSSES = GAINS | LOSSES


def split(query: Mention) -> list[Mention]:
    """A description for each member of each "A and B" in the query."""
    parts = [query]
    if query.who is not None and query.who.members:
        parts = [query.but(who=member) for member in query.who.members]
    if query.thing.members:
        parts = [part.but(thing=member) for part in parts for member in query.thing.members]
    for at, tag in enumerate(query.tags):
        if members := tag.entity.members:
            preposition = tag.text.partition(" ")[0]
            options = [Tag(tag.slot, m, f"{preposition} {m.text or m.noun}") for m in members]
            parts = [
                part.but(tags=(*part.tags[:at], option, *part.tags[at + 1 :]))
                for part in parts
                for option in options
            ]
    return parts


def same_per(one: Mention, other: Mention) -> bool:
    """Whether both are plain amounts, or both are for each of the same things."""
    if not (one.per or other.per):
        return True
    return len(one.per) == len(other.per) and all(has_unit(other.per, unit) for unit in one.per)


def has_unit(units: Iterable[Entity], unit: Entity) -> bool:
    """Whether one of the units is this one. Per hour is not per minute."""
    return any(overlap(unit, one) and (not unit.measure or unit.noun == one.noun) for one in units)


def opposed(one: Mention, other: Mention) -> bool:
    """Whether one adds what the other takes away, or their verbs are opposites."""
    ours, theirs = one.effect, other.effect
    clash = (ours in GAINS and theirs in LOSSES) or (ours in LOSSES and theirs in GAINS)
    return clash or complementary(one.relation, other.relation)


def select(sheet: Sheet, query: Mention, without: Iterable[Mention] = ()) -> list[Mention]:
    """The mentions that a description is about."""
    barred = {query, *without}
    pool = [m for m in sheet.mentions if m not in barred and same_per(query, m)]
    if query.per and query.relation == "cost" and pool:
        prices = (m for m in sheet.mentions if m.per and m.relation == "cost")
        sheet.passed_over.update(m for m in prices if m not in pool)
    pool = of_thing(sheet, query.thing, pool)
    collects = query.relation == "collect" and any(m.relation == "collect" for m in pool)
    mirrored = [m for m in pool if not collects and is_mirror(query, m)]
    pool = of_party(sheet, query, [m for m in pool if m not in mirrored])
    pool = _of_relation(sheet, query, pool, elsewhere=bool(mirrored)) + mirrored
    for tag in query.tags:
        pool = of_circumstance(sheet, query, tag, pool)
    return pool


def of_thing(sheet: Sheet, thing: Entity, pool: list[Mention]) -> list[Mention]:
    """The mentions that count `thing` or a kind of it."""
    found = [m for m in pool if covers(thing, m.thing) or converts(sheet, thing, m.thing)]
    if len(found) < len(pool):
        leave_out(sheet, thing, pool, found)
    return found


def of_party(sheet: Sheet, query: Mention, pool: list[Mention]) -> list[Mention]:
    """The mentions whose subject the query's subject includes."""
    wanted = query.who
    if wanted is None or is_anyone(wanted):
        return pool
    hits = [m for m in pool if is_held_by(m, wanted)]
    if len(hits) == len(pool):
        return pool
    missed = [m for m in pool if m not in hits]
    if hits and wanted.plural and hits[0].who != wanted and _are_from_one_rate(pool):
        sheet.passed_over.update(missed)
        return hits
    silent = [m for m in missed if _is_unowned(m)]
    rivals = [m for m in missed if m not in silent]
    if not hits and rivals and stands_for(sheet, query, wanted, rivals):
        return pool
    if silent and not wanted.plural and _tells_of_others(sheet, wanted):
        silent = [m for m in silent if m.who is None and not m.marked("total")]
    if silent and (hits or query.given == "asked"):
        first = silent[0]
        if any(m.role == first.role and m.relation == first.relation for m in rivals):
            raise unplaced(first.span)
    sheet.passed_over.update(m for m in rivals if m.who is not None and not m.who.members)
    return [m for m in pool if m in hits or m in silent]


def _are_from_one_rate(pool: list[Mention]) -> bool:
    """Whether the same rate gave them all."""
    return all(m.sources and m.sources[0] is pool[0].sources[0] for m in pool)


def _is_unowned(mention: Mention) -> bool:
    """Whether it leaves open whose it is."""
    who = mention.who
    return who is None or is_anyone(who) or (mention.marked("loose") and not who.is_person)


def _tells_of_others(sheet: Sheet, wanted: Entity) -> bool:
    """Whether somebody other than `wanted` has a quantity."""
    subjects = (m.who for m in (*sheet.story.mentions, sheet.question) if m.firm)
    return any(who and who.is_person and not same_party(who, wanted) for who in subjects)


def is_held_by(mention: Mention, wanted: Entity) -> bool:
    """Whether it is the party's own, or is in the party, or in something of the party's."""
    who = mention.who
    if who is not None and includes_party(wanted, who):
        return True
    if mention.sources and wanted.plural and not wanted.members:
        rate, count = mention.sources[0], mention.sources[-1]
        if covers(wanted, count.thing) and any(akin(wanted, unit) for unit in rate.per):
            return True
    if mention.role != "state":
        return False
    places = mention.tagged("place")
    if any(includes_party(wanted, place) for place in places):
        return True
    owned = (one for one in ([who] if who else places) if one.owner == wanted.noun)
    return any(not one.is_person and not is_a(one.noun, "animal") for one in owned)


def _of_relation(
    sheet: Sheet, query: Mention, pool: list[Mention], *, elsewhere: bool
) -> list[Mention]:
    """The states, the attributes or the events that the query's verb is about."""
    found = [m for m in pool if says(query, m)]
    if query.role == "attribute":
        found = [m for m in found if m.relation == query.relation] or found
    if not found:
        if query.per:
            return _rates_by_another_verb(query, pool)
        if query.role != "event":
            return []
        if not elsewhere:
            return _by_another_verb(sheet, query, pool)
    missed = [m for m in pool if m not in found]
    if query.role != "event" or query.per:
        sheet.passed_over.update(m for m in missed if m.role == "attribute" or query.per)
        return found
    for other in (m for m in missed if m.firm):
        if _is_in_doubt(sheet, query, other, found):
            raise unplaced(other.span)
        sheet.passed_over.add(other)
    return found


def _is_in_doubt(sheet: Sheet, query: Mention, other: Mention, found: list[Mention]) -> bool:
    """Whether the question leaves open if it takes in an event with another verb."""
    if query.given != "asked" or sheet.question.comparison is not None:
        return False
    if other.role != "event" or other.given == "absent" or opposed(query, other):
        return False
    later_use = query.effect in GAINS and other.effect in ("neither", "put")
    return might_count(query, other, found, later_use=later_use)


def _rates_by_another_verb(query: Mention, pool: list[Mention]) -> list[Mention]:
    """With no rate of its verb, a description is about any rate that does not go against it."""
    of_money = query.thing.measure == "money"
    if of_money and query.role == "event" and query.relation not in PAYING:
        return []
    if any(opposed(query, m) for m in pool):
        return []
    return [m for m in pool if of_money or m.relation != "cost"]


def _by_another_verb(sheet: Sheet, query: Mention, pool: list[Mention]) -> list[Mention]:
    """With no event of its verb, a description is about what a rate gave, by whatever verb."""
    if not pool or query.marked("not") or not all(_takes_any_verb(query, m) for m in pool):
        return []
    paying = query.relation in PAYING
    if query.thing.measure == "money" and not paying:
        return []
    verbs = {m.relation for m in pool}
    if len(verbs) > 1 and any(verb.partition("_")[0] == query.relation for verb in verbs):
        return []
    if query.given == "asked" and not paying and not any(m.marked("quotient") for m in pool):
        sheet.leap("any verb", query)
    ways = {(m.role, m.effect in GAINS, m.effect in LOSSES) for m in pool}
    return pool if len(ways) == 1 else []


def _takes_any_verb(query: Mention, mention: Mention) -> bool:
    """Whether a rate gave the mention, and the query's verb does not go against it."""
    if not mention.marked("loose") or mention.marked("not"):
        return False
    return not opposed(query, mention) or is_other_side(query, mention)
