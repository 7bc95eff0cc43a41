"""Whether an event adds to a stock, takes from it, or leaves it alone."""

from __future__ import annotations

from askfirst.readers.english.meaning.entities import is_anyone
from askfirst.readers.english.meaning.mentions import START, Mention
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.world.acts import another_act, own_act
from askfirst.readers.english.world.matching import GAINS, GAINS_AND_LOSSES
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.stocks import (
    Bearing,
    Stock,
    among,
    bearing_of,
    before,
    only_way_down,
)
from askfirst.readers.english.world.unclassed import unclassed_act

_PLACING = frozenset({"put", "place", "pour", "stack", "pack", "store", "glue", "paste", "stick"})
"""With no place named, these may as well take from a stock as add to it."""
_DAMAGING = frozenset({"tear", "crack", "break"})
"""Those that "were torn" may still be had."""
_RETURNING = frozenset({"return", "give_back", "pay_back"})


def sign(sheet: Sheet, event: Mention, stock: Stock, query: Mention) -> int:
    """1 if the event adds to the stock, -1 if it takes from it, and otherwise 0."""
    direction = _direction(sheet, event, stock, query)
    if direction and not _takes_place(sheet, event, stock, direction):
        raise unplaced(event.span)
    return direction


def _takes_place(sheet: Sheet, event: Mention, stock: Stock, direction: int) -> bool:
    """Whether the change can be counted as made, as a plan can if the question looks ahead."""
    if event.marked("not", "ago"):
        return False
    if event.mood == "fact" or event.given in ("asked", "absent"):
        return True
    if event.mood == "need" and any(_is_aim(m, event) for m in sheet.story.mentions):
        return sheet.question.order == START
    imagined = sheet.question.tense == "future" or sheet.question.mood != "fact" or stock.dwindles
    if direction < 0:
        return imagined or (event.mood == "need" and event.tense == "past")
    return imagined and event.mood == "want"


def _is_aim(state: Mention, event: Mention) -> bool:
    """Whether it is the 30 of "needs to find 12 more to have 30"."""
    return state.role == "state" and state.marked("purpose") and state.sentence == event.sentence


def _direction(sheet: Sheet, event: Mention, stock: Stock, query: Mention) -> int:
    """The way that the event would move the stock, by the class of its verb."""
    bearing = bearing_of(event, stock, query)
    if (
        _may_be_kept(sheet, event, stock)
        or _is_at_another_stock(sheet, event, stock, query)
        or (bearing.acts and _is_joint(event, stock, query))
    ):
        raise unplaced(event.span)
    if event.effect in ("neither", "unknown"):
        if bearing.elsewhere and not bearing.touches:
            return 0
        return unclassed_act(sheet, event, stock, query)
    if event.effect in ("arrive", "depart"):
        return _move(sheet, event, stock, bearing)
    if event.effect == "put":
        return _put(sheet, event, stock, bearing)
    return _transfer(sheet, event, stock, query, bearing)


def _may_be_kept(sheet: Sheet, event: Mention, stock: Stock) -> bool:
    """Whether it is damage that need not be a loss: "3 were torn"."""
    damaged = event.relation in _DAMAGING and event.marked("passive") and event.who is None
    if not damaged or stock.dwindles:
        return False
    return any(m is not event and m.effect in GAINS_AND_LOSSES for m in sheet.story.mentions)


def _is_at_another_stock(sheet: Sheet, event: Mention, stock: Stock, query: Mention) -> bool:
    """Whether it happens in another place where its subject also keeps some."""
    if (
        event.effect not in GAINS_AND_LOSSES
        or event.effect == "depart"
        or not query.tagged("place")
    ):
        return False
    there = [place for place in event.tagged("place") if not stock.holds([place])]
    states = (m for m in sheet.story.mentions if m.role == "state" and m.who == event.who)
    return any(among(there, m.tagged("place")) for m in states)


def _is_joint(event: Mention, stock: Stock, query: Mention) -> bool:
    """Whether the holder does it with somebody else, so that their own share is not known."""
    if event.who is None or is_anyone(query.who):
        return False
    return not all(stock.holds([one]) for one in event.who.members)


def _move(sheet: Sheet, event: Mention, stock: Stock, bearing: Bearing) -> int:
    """The things themselves come or go: "3 birds flew away"."""
    if bearing.into or bearing.out_of:
        return bearing.into - bearing.out_of
    arrives = event.effect == "arrive"
    unclear = _may_not_arrive(event, stock, bearing) if arrives else _may_not_leave(sheet, event)
    if unclear:
        raise unplaced(event.span)
    if bearing.elsewhere:
        return 0
    if stock.others and not stock.holds(event.tagged("place")):
        raise unplaced(event.span)
    return 1 if arrives else -1


def _may_not_arrive(event: Mention, stock: Stock, bearing: Bearing) -> bool:
    """Whether it is unclear if the place that they come to is the stock's."""
    if not event.tagged("place", "to"):
        return bearing.elsewhere
    if bearing.elsewhere or not stock.places:
        return False
    joins = event.marked("more", "opens") or event.relation == "join"
    return not joins and not all(tag.text.startswith("at ") for tag in event.tags)


def _may_not_leave(sheet: Sheet, event: Mention) -> bool:
    """Whether those that go may be adding to the count: "3 more fell"."""
    return event.marked("more") and (event.relation == "fall" or only_way_down(sheet, event))


def _put(sheet: Sheet, event: Mention, stock: Stock, bearing: Bearing) -> int:
    """Somebody puts the things somewhere: "she put 3 in the box"."""
    if bearing.out_of:
        return 0 if bearing.into else -1
    if bearing.into:
        if bearing.acts and event.marked("part"):
            raise unplaced(event.span)
        return 1
    adds = event.marked("more") or event.relation == "add"
    if event.marked("part") or (stock.dwindles and not adds):
        if stock.others and not bearing.acts:
            raise unplaced(event.span)
        return -1
    return _put_fresh(sheet, event, stock, bearing, adds=adds)


def _put_fresh(sheet: Sheet, event: Mention, stock: Stock, bearing: Bearing, *, adds: bool) -> int:
    """What is put is not from the stock, and is not said to go into it."""
    places = (tag.entity for tag in event.tags if tag.slot in ("place", "to") and tag.text)
    destinations = [place for place in places if place.noun not in ("it", "they")]
    unaimed = not destinations and not event.tagged("other")
    if unaimed and (adds or _fills_the_place(sheet, event, stock)):
        return 1 if bearing.acts or not bearing.elsewhere or stock.places else 0
    if bearing.acts and event.relation == "add":
        return 1
    if stock.places and among(destinations, stock.others):
        return 0
    if event.marked("more") and not stock.places and not stock.others:
        return 1
    raise unplaced(event.span)


def _fills_the_place(sheet: Sheet, event: Mention, stock: Stock) -> bool:
    """Whether what is put in no named place goes where the stock is: "they planted 3 trees"."""
    if not stock.places:
        return False
    if event.relation not in _PLACING or "new" in event.thing.traits or event.given == "absent":
        return True
    alike = (m for m in before(sheet, event) if m.relation == event.relation)
    return any(stock.holds(m.tagged("place")) for m in alike)


def _transfer(sheet: Sheet, event: Mention, stock: Stock, query: Mention, bearing: Bearing) -> int:
    """Somebody makes, gets, takes, gives or loses the things."""
    receivers = event.tagged("to")
    if event.effect == "give" and any(receiver.noun == "it" for receiver in receivers):
        raise unplaced(event.span)
    if event.relation in _RETURNING and not (bearing.into or (receivers and bearing.acts)):
        raise unplaced(event.span)
    if event.effect == "give" and bearing.touches:
        return bearing.into - (bearing.acts or bearing.out_of)
    if bearing.out_of:
        changes_hands = bearing.acts and event.effect != "loss" and is_anyone(query.who)
        return 0 if changes_hands and among(event.tagged("from"), stock.people) else -1
    if bearing.acts:
        return own_act(sheet, event, stock)
    if event.effect in GAINS and bearing.into:
        return 1
    return another_act(sheet, event, stock)
