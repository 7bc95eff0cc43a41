"""Whether a mention's verb says what a description's verb says."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import includes_party
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.words.lexicon import look_up
from askfirst.readers.english.words.verbs import GENERAL, includes

_PAYING_OUT = frozenset({"pay", "spend", "need", "use", "owe", "give"})
_GETTING = frozenset({"get", "receive", "earn", "collect"})
PAYING = _PAYING_OUT | _GETTING | {"make", "raise", "take", "take_in", "charge", "bring_in"}
"""The verbs that can ask about any sum of money."""
_BROAD = frozenset({"use", "spend", "lose", "get", "do", "make", "take", "put", "go", "need"})
_CONVERSES = frozenset({("buy", "sell"), ("get", "give"), ("receive", "give")})
"""To do the first from somebody is for them to do the second."""
_WISHES = ("need", "want")


def says(query: Mention, mention: Mention) -> bool:
    """Whether the mention is a state, an attribute or an event of the sort that is described."""
    if mention.marked("not") != query.marked("not"):
        return False
    if query.role == "state" and not query.per:
        holds = mention.mood in ("fact", query.mood) or mention.marked("purpose")
        return mention.role == "state" and holds
    if query.role == "attribute":
        return mention.role == "attribute" and _same_attribute(query.relation, mention.relation)
    return _says_deed(query, mention)


def _same_attribute(one: str, other: str) -> bool:
    """Whether two attributes can be one: "how long" may be a length or a duration."""
    names = {one, other}
    if "size" in names:
        return names.isdisjoint(("area", "perimeter"))
    return one == other or names == {"duration", "length"}


def _says_deed(query: Mention, mention: Mention) -> bool:
    """Whether the query's verb takes in the mention's, as "get" does "buy"."""
    verb, wished = query.relation, mention.mood in _WISHES
    if verb == "need":
        return mention.relation == "need" or wished
    if wished and query.mood == "fact" and query.tense == "past" and not mention.marked("loose"):
        return False
    if mention.given == "vague" and any(aim.noun == verb for aim in mention.tagged("aim")):
        return True
    return includes(verb, mention.relation) or (
        verb == "get" and mention.effect in ("gain", "make")
    )


def is_mirror(query: Mention, event: Mention) -> bool:
    """Whether the event is the query's from the other side: what is given to Ann, Ann receives."""
    if query.who is None or query.role != "event" or event.marked("not") or event.mood != "fact":
        return False
    if query.relation in _GETTING and event.effect == "give":
        return any(includes_party(query.who, receiver) for receiver in event.tagged("to"))
    if (event.relation, query.relation) in _CONVERSES:
        return any(includes_party(query.who, source) for source in event.tagged("from"))
    return False


def is_other_side(query: Mention, total: Mention) -> bool:
    """Whether what a rate gave is both: what goes into things is used, what is given is got."""
    if not total.sources or total.thing.measure == "money":
        return False
    rate = total.sources[0]
    if rate.role == "state":
        return query.relation == "use" and total.effect == "make"
    if not (rate.per and rate.per[0].is_person):
        return False
    by_another = rate.who is None or query.who != rate.who
    return by_another and {rate.effect, query.effect} == {"give", "gain"}


def might_count(query: Mention, other: Mention, found: list[Mention], *, later_use: bool) -> bool:
    """Whether an event with another verb could still be one of those that are asked about.

    With `later_use`, it is only something done with things that the query's verb brings in.
    """
    if other.marked("not") != query.marked("not"):
        return False
    if other.marked("part") and not any(m.marked("part") for m in found):
        return False
    if other.mood != query.mood and not other.marked("loose"):
        return True
    if query.relation in _BROAD:
        return True
    if later_use or (_singles_out(query, found) and _is_another_deed(query, other)):
        return False
    unknown = "unknown" in (query.effect, other.effect)
    return unknown or query.marked("total") or other.marked("more")


def _singles_out(query: Mention, found: list[Mention]) -> bool:
    """Whether the query's own verb is enough to pick out what it is about."""
    if query.relation in GENERAL or any(m.relation != query.relation for m in found):
        return False
    return len(found) > 1 or all(m.marked("twin", "loose") for m in found)


def _is_another_deed(query: Mention, other: Mention) -> bool:
    """Whether the other has a known verb, and nothing hints at a running total."""
    if query.thing.measure or query.marked("now", "still", "left") or other.marked("more", "also"):
        return False
    return look_up(other.relation).known
