"""What stands in for a state that the story never gives: what rates give, or deeds."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import covers, is_anyone, overlap
from askfirst.readers.english.meaning.mentions import START, Mention
from askfirst.readers.english.world.matching import LOSSES, of_party, of_thing
from askfirst.readers.english.world.nesting import CHANGING, outermost
from askfirst.readers.english.world.occasions import of_circumstance
from askfirst.readers.english.world.sheet import Sheet


def standing_in(sheet: Sheet, query: Mention, itself: Mention) -> list[Mention]:
    """With no state to go by, "how many are there" is about what rates give or the story counts."""
    pool = _candidates(sheet, query, itself)
    if len({(m.role, m.relation) for m in pool}) != 1 or any(m.marked("part") for m in pool):
        return []
    if all(map(_only_counts, pool)):
        if _differs_from_stock(query, pool[0]):
            return []
    elif _deeds_count_things(query, pool):
        sheet.leap("deeds as things", query)
    else:
        return []
    pool = [m for m in sheet.mentions if m in pool or not (m.per or overlap(m.thing, query.thing))]
    pool = of_party(sheet, query, of_thing(sheet, query.thing, pool))
    for tag in query.tags:
        pool = of_circumstance(sheet, query, tag, pool)
    return outermost(pool)


def _candidates(sheet: Sheet, query: Mention, itself: Mention) -> list[Mention]:
    """The amounts of the query's thing, or none if one of them is a state to go by."""
    if query.marked("left", "still"):
        return []
    amounts = (m for m in sheet.mentions if m is not itself and not m.per and m.firm)
    pool = [m for m in amounts if overlap(m.thing, query.thing)]
    if any(m.role == "state" and m.mood == "fact" and not m.marked("part") for m in pool):
        return []
    if query.role == "attribute" and any(m.role == "attribute" for m in pool):
        return []
    return [m for m in pool if not _is_unasked_part(query, m)]


def _is_unasked_part(query: Mention, mention: Mention) -> bool:
    """Whether it is like "3 are red", and the query is not about the red ones."""
    if not (mention.marked("part") and mention.role == "state"):
        return False
    return not (query.thing.traits and covers(query.thing, mention.thing))


def _only_counts(mention: Mention) -> bool:
    """Whether it says how many there are, more than what is done with them."""
    if mention.marked("loose") or mention.role == "count":
        return True
    return mention.mood != "fact" and mention.effect == "neither"


def _differs_from_stock(query: Mention, count: Mention) -> bool:
    """Whether the count is a change to what is asked: what Ann earns is not what she has."""
    by_person = query.who is not None and query.who.is_person
    if count.effect in LOSSES and by_person and query.order != START and query.tense != "past":
        return True
    if count.effect in CHANGING and query.marked("now", "start"):
        return True
    income = count.effect == "gain" and query.thing.measure == "money"
    return income and query.role == "state" and not is_anyone(query.who)


def _deeds_count_things(query: Mention, deeds: list[Mention]) -> bool:
    """Whether several deeds tell how many there are: "3 birds sang and 4 birds sang"."""
    if query.given != "asked" or query.order == START or query.thing.measure:
        return False
    if len(deeds) < 2 or any(m.marked("more") for m in deeds):
        return False
    return deeds[0].effect in ("neither", "arrive", "put")
