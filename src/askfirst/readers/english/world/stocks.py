"""Whose a stock is, and how an event bears on it."""

from __future__ import annotations

from typing import NamedTuple

from askfirst.readers.english.meaning.entities import Entity, akin, is_anyone, same_party
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.world.matching import LOSSES
from askfirst.readers.english.world.sheet import Sheet


class Stock(NamedTuple):
    """Whose a stock is and where, and what else the story says of it."""

    people: list[Entity]
    places: list[Entity]
    others: list[Entity]
    """The holders of the story's other stocks of the same thing."""
    dwindles: bool
    """The story speaks of what is left."""

    def holds(self, entities: list[Entity]) -> bool:
        """Whether any of these is the stock's holder or its place."""
        return bool(entities) and among(entities, self.people + self.places)


class Bearing(NamedTuple):
    """How an event stands to a stock."""

    acts: bool
    """The stock's holder does it."""
    into: bool
    out_of: bool
    elsewhere: bool
    """It names the holder of another stock."""

    @property
    def touches(self) -> bool:
        """Whether the event names the stock at all."""
        return self.acts or self.into or self.out_of


def among(entities: list[Entity], known: list[Entity]) -> bool:
    """Whether any of these, or a member of one, is a known party."""
    return any(
        same_party(one, other) for entity in entities for one in entity.each for other in known
    )


def stock_of(sheet: Sheet, query: Mention, bases: list[Mention]) -> Stock:
    """The stock that a description and its own states stand for."""
    holders = [one for m in (query, *bases) for one in _holders_of(m)]
    told = (*sheet.mentions, sheet.question)
    alike = [m for m in told if not m.per and akin(m.thing, query.thing)]
    named = [one for m in alike if _shows_a_stock(m) for one in _holders_of(m)[:1]]
    named += [one for m in alike if m.effect == "give" for one in m.tagged("to") if one.is_person]
    several = holders or len(set(named)) > 1
    return Stock(
        people=[one for one in holders if one.is_person],
        places=[one for one in holders if not one.is_person],
        others=[one for one in named if not among([one], holders)] if several else [],
        dwindles=any(m.marked("left", "still") for m in (query, sheet.question, *alike)),
    )


def _holders_of(mention: Mention) -> list[Entity]:
    """Who has it and, for a state, where it is."""
    who = mention.who.each if mention.who is not None and not is_anyone(mention.who) else ()
    placed = mention.role != "event" or mention.effect == "put"
    return [*who, *mention.tagged("place")] if placed else [*who]


def _shows_a_stock(mention: Mention) -> bool:
    """Whether its subject has some of the thing, or comes to have some."""
    return (mention.firm and mention.role != "event") or _acquires(mention)


def _acquires(event: Mention) -> bool:
    """Whether its subject makes or gets a fresh lot."""
    return event.effect in ("make", "gain") and not event.marked("part")


def bearing_of(event: Mention, stock: Stock, query: Mention) -> Bearing:
    """Whether the event is by, into or out of the stock, or names another."""
    lands = event.effect in ("put", "arrive") and among(event.tagged("place"), stock.places)
    named = [*([event.who] if event.who else []), *event.tagged("place", "from", "to")]
    return Bearing(
        acts=_is_by_holder(event, stock, query),
        into=lands or stock.holds(event.tagged("to")),
        out_of=stock.holds(event.tagged("from")),
        elsewhere=among(named, stock.others),
    )


def _is_by_holder(event: Mention, stock: Stock, query: Mention) -> bool:
    """Whether the stock's holder does it. If the stock is anybody's, whoever gets some holds it."""
    agent = event.who
    if agent is None:
        return False
    if stock.holds([agent]) or (is_anyone(agent) and not stock.others):
        return True
    if not is_anyone(query.who) or query.tagged("place") or (stock.places and not stock.people):
        return False
    return _acquires(event) and not stock.holds(event.tagged("from"))


def only_way_down(sheet: Sheet, event: Mention) -> bool:
    """Whether no other event could be why the story speaks of what is left."""
    losses = (m for m in sheet.mentions if m.effect in LOSSES and m.span != event.span)
    return not any(akin(m.thing, event.thing) for m in losses)


def must_deplete(sheet: Sheet, event: Mention, stock: Stock) -> bool:
    """Whether the story speaks of what is left, and only this event can be why."""
    return stock.dwindles and only_way_down(sheet, event)


def before(sheet: Sheet, event: Mention) -> list[Mention]:
    """The mentions that are earlier than the event."""
    return [m for m in sheet.mentions if m.order < event.order]
