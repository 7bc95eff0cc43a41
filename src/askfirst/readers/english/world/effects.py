"""Whether an event adds to somebody's stock, takes from it, or leaves it alone."""

from __future__ import annotations

from typing import NamedTuple

from askfirst.problem import Lesson
from askfirst.readers.english.meaning.entities import Entity, overlap, same_party
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.world.parties import includes_party, is_anyone
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.wording import things

_SIGNS = {"more": 1, "fewer": -1, "the same": 0}
_GIVING_OUT = frozenset({"sell", "give_away", "give_out", "hand_out", "lend", "loan"})
"""With no giver named these take from the stock, whereas "5 were given" may add to it."""
_TAKING = ("loss", "give", "take")


def sign(sheet: Sheet, event: Mention, stock: Mention, bases: list[Mention]) -> int:
    """1, -1 or 0. `bases` are the stock's own states, which say whose it is and where."""
    if event.effect == "neither":
        return 0
    direction = _direction(sheet, event, stock, bases)
    if direction and ("not" in event.marks or "ago" in event.marks):
        raise unplaced(event.span)
    imagined = sheet.question.tense == "future" or sheet.question.mood != "fact"
    if (
        direction
        and event.mood != "fact"
        and event.given != "asked"
        and not (imagined and event.mood == "want")
        and (event.mood != "need" or not (imagined or event.tense == "past") or direction > 0)
    ):
        raise unplaced(event.span)
    return direction


def _holders(stock: Mention, bases: list[Mention]) -> list[Entity]:
    named = [m.who for m in (stock, *bases) if m.who is not None and not is_anyone(m.who)]
    return [one for who in named for one in who.each]


def _among(entities: list[Entity], known: list[Entity]) -> bool:
    return any(
        same_party(one, other) for entity in entities for one in entity.each for other in known
    )


class _Ties(NamedTuple):
    """How an event's parties and places stand to one stock."""

    holders: list[Entity]
    places: list[Entity]
    acts: bool
    """Its holder is the one who does it."""
    into: bool
    out_of: bool
    elsewhere: bool | None
    """It names another stock; None if there are others and it names none."""


def _ties(sheet: Sheet, event: Mention, stock: Mention, bases: list[Mention]) -> _Ties:
    agent, holders = event.who, _holders(stock, bases)
    places = [place for m in (stock, *bases) for place in m.tagged("place")]
    places += [holder for holder in holders if not holder.is_person]
    ours = holders + places
    acts = agent is not None and (
        is_anyone(agent) or any(includes_party(h, agent) for h in holders)
    )
    if agent is not None and agent.members and not acts and _among([agent], holders):
        raise unplaced(event.span)
    if event.effect == "put":
        into = _among(event.tagged("to", "place"), ours)
    else:
        personal = agent is not None and agent.is_person and any(h.is_person for h in holders)
        into = _among(event.tagged("to"), holders if personal else ours)
    out_of = _among(event.tagged("from"), ours)
    return _Ties(holders, places, acts, into, out_of, _concerns_another(sheet, event, ours))


def _direction(sheet: Sheet, event: Mention, stock: Mention, bases: list[Mention]) -> int:
    ties, effect = _ties(sheet, event, stock, bases), event.effect
    if effect == "unknown":
        concerned = ties.acts or ties.into or ties.out_of or not ties.elsewhere
        return _unknown(sheet, event, stock) if concerned else 0
    if effect in ("arrive", "depart"):
        return _movement(event, ties)
    if effect == "put":
        unplaced_stock = (
            bases and stock.tagged("place") and not any(m.tagged("place") for m in bases)
        )
        own_hand = ties.acts and event.who is not None and event.who.is_person
        if unplaced_stock and own_hand and ties.into and event.relation != "add":
            raise unplaced(event.span)
        return _put(
            sheet, event, acts=ties.acts, into=ties.into, out_of=ties.out_of, places=ties.places
        )
    if effect == "give" and (ties.acts or ties.into):
        return ties.into - ties.acts
    if event.relation in ("return", "give_back", "pay_back") and not event.tagged("to"):
        raise unplaced(event.span)
    return _getting_or_losing(sheet, event, stock, ties)


def _movement(event: Mention, ties: _Ties) -> int:
    """Those that are counted come or go by themselves."""
    if ties.into or ties.out_of:
        return ties.into - ties.out_of
    if ties.elsewhere and not _among(event.tagged("place"), ties.holders + ties.places):
        return 0
    if ties.elsewhere is None:
        raise unplaced(event.span)
    return 1 if event.effect == "arrive" else -1


def _getting_or_losing(sheet: Sheet, event: Mention, stock: Mention, ties: _Ties) -> int:
    gets = event.effect in ("gain", "make")
    if ties.out_of:
        pooled = is_anyone(stock.who) and len(set(ties.holders)) > 1
        among_them = pooled and ties.acts and _among(event.tagged("from"), ties.holders)
        return 0 if among_them and event.effect != "loss" else -1
    if ties.acts:
        for_another = gets and event.tagged("to") and not ties.into
        if for_another and event.relation in ("buy", "make", "bake", "get"):
            raise unplaced(event.span)
        return _own_act(sheet, event, stock, ties.places)
    if gets and ties.into:
        return 1
    if gets and _among(event.tagged("for"), ties.holders):
        raise unplaced(event.span)
    return _another_act(sheet, event, stock, ties)


def _concerns_another(sheet: Sheet, event: Mention, ours: list[Entity]) -> bool | None:
    """Whether the event names another stock's holder; None if it names none of several."""
    others = [
        holder
        for m in sheet.mentions
        if (m.role == "state" or m.effect in ("make", "gain"))
        and m is not event
        and not m.per
        and "soft" not in m.marks
        and overlap(m.thing, event.thing)
        for holder in (
            [m.who]
            if m.who and not is_anyone(m.who)
            else m.tagged("place")
            if m.role == "state"
            else []
        )
        if not _among([holder], ours)
    ]
    others += [
        one
        for m in sheet.mentions
        if m.effect == "give" and m.order < event.order
        for one in m.tagged("to")
        if event.who is not None and same_party(one, event.who) and not _among([one], ours)
    ]
    named = [*([event.who] if event.who else []), *event.tagged("place", "from", "to")]
    if _among(named, others):
        return True
    return None if others and ours and not _among(named, ours) else False


def _leaves_less(sheet: Sheet, event: Mention) -> bool:
    """Whether the story speaks of what is left, and this is the only event that could lessen it."""
    later = [m for m in (*sheet.story.mentions, sheet.question) if overlap(m.thing, event.thing)]
    lessened = any(m.span != event.span and m.effect in ("loss", "give", "depart") for m in later)
    return any(m.marks & {"left", "still"} for m in later) and not lessened


def _put(
    sheet: Sheet, event: Mention, *, acts: bool, into: bool, out_of: bool, places: list[Entity]
) -> int:
    destination = [
        tag.entity
        for tag in event.tags
        if tag.slot in ("place", "to") and tag.text and tag.entity.noun not in ("it", "they")
    ]
    stocked = any(
        m.role == "state" and not m.per and overlap(m.thing, event.thing)
        for m in sheet.story.mentions
    )
    opens = not stocked and not any(
        m.order < event.order and m.effect in ("make", "gain") and overlap(m.thing, event.thing)
        for m in sheet.mentions
    )
    if opens and not places and event.relation == "plant":
        return 1
    if into or out_of:
        return into - out_of
    if event.tagged("other"):
        raise unplaced(event.span)
    if event.whole is not None or _leaves_less(sheet, event):
        if acts and event.relation != "add":
            return -1
    elif (not destination and (places or event.relation == "add" or "more" in event.marks)) or (
        acts and event.relation == "add" and all(place.owner for place in destination)
    ):
        return 1
    elif destination and places and _concerns_another(sheet, event, places):
        return 0
    raise unplaced(event.span)


def _own_act(sheet: Sheet, event: Mention, stock: Mention, places: list[Entity]) -> int:
    if event.effect == "loss":
        return -1
    if "more" in event.marks and not (event.effect == "take" and _leaves_less(sheet, event)):
        return 1
    if event.effect == "take":
        if any(source.is_person for source in event.tagged("from")):
            return 1
        if (
            "_" in event.relation
            or event.relation in ("remove", "cut")
            or _leaves_less(sheet, event)
        ):
            return -1
        if not places and event.whole is None and event.relation == "take":
            return 1
        raise unplaced(event.span)
    gathers = event.relation in (
        "pick",
        "harvest",
        "collect",
        "catch",
        "gather",
        "dig_up",
        "pick_up",
    )
    had = any(
        m.role == "state" and m.order < event.order and overlap(m.thing, event.thing)
        for m in sheet.story.mentions
    )
    if (
        had
        and (event.whole is not None or (gathers and _leaves_less(sheet, event)))
        and event.span != sheet.question.span
    ):
        if gathers and places:
            return -1
        raise unplaced(event.span)
    if (
        gathers
        and any(
            place.noun in ("garden", "tree", "field", "orchard", "pond", "farm") for place in places
        )
        and had
    ):
        raise unplaced(event.span)
    return 1


def _another_act(sheet: Sheet, event: Mention, stock: Mention, ties: _Ties) -> int:
    """The event is somebody else's, or nobody's in particular."""
    stocked = any(
        m.role == "state" and not m.per and overlap(m.thing, event.thing)
        for m in sheet.story.mentions
    )
    if not (ties.holders or stock.tagged("place") or stocked):
        return -1 if event.effect in _TAKING else 1
    if event.whole is not None and not ties.elsewhere:
        return -1
    for_sale = any(m.relation == "sell" or m.effect == "make" for m in sheet.mentions)
    if (
        for_sale
        and event.relation in ("buy", "purchase")
        and sheet.question.marks & {"left", "still"}
    ):
        raise unplaced(event.span)
    owned, lessens = any(holder.is_person for holder in ties.holders), _leaves_less(sheet, event)
    if ties.elsewhere and (owned or not lessens):
        return 0
    if event.who is None and event.effect in _TAKING:
        if event.effect == "give" and event.relation not in _GIVING_OUT:
            raise unplaced(event.span)
        return -1
    return (
        _from_a_person(sheet, event, lessens=lessens)
        if owned
        else _at_a_place(event, lessens=lessens)
    )


def _at_a_place(event: Mention, *, lessens: bool) -> int:
    more = "more" in event.marks
    if more and event.tagged("from") and event.effect in ("take", "make", "gain"):
        return 1
    if event.effect in _TAKING or lessens:
        return -1
    if more or event.relation in ("grow", "build"):
        return 1
    raise unplaced(event.span)


def _from_a_person(sheet: Sheet, event: Mention, *, lessens: bool) -> int:
    """What others get or give is their own affair; what they use up may come from the one stock."""
    named = event.who is not None and event.who.named
    gets = event.effect in ("make", "gain") and event.relation not in ("steal", "borrow")
    if not lessens and ((gets and named) or (event.effect == "give" and event.tagged("to"))):
        return 0
    if (lessens and event.effect != "make") or (event.effect in ("loss", "take") and not named):
        sheet.drawn.add(event)
        return -1
    raise unplaced(event.span)


def _unknown(sheet: Sheet, event: Mention, stock: Mention) -> int:
    """Ask what a verb does, and propose to learn it."""
    if (
        not event.sized
        and _leaves_less(sheet, event)
        and not any(m.effect == "unknown" and m.span != event.span for m in sheet.mentions)
    ):
        return -1
    who = stock.who
    terms = {"things": things(event.thing)}
    form = "verb_there"
    if who is not None and not who.plural:
        form, terms["who"] = "verb", who.text
    lesson = Lesson("verb", event.relation.replace("_", " "))
    options = {meaning: meaning for meaning in _SIGNS}
    return _SIGNS[sheet.setting.choose(form, event.span, options, lesson=lesson, **terms)]
