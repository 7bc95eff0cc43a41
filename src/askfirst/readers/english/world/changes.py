"""The events that change a stock, and what they bring it to."""

from __future__ import annotations

from askfirst.problem import Expr, op
from askfirst.readers.english.meaning.entities import overlap
from askfirst.readers.english.meaning.mentions import Mention, Tag
from askfirst.readers.english.refusal import unplaced
from askfirst.readers.english.world.effects import sign
from askfirst.readers.english.world.matching import of_thing
from askfirst.readers.english.world.nesting import is_inside
from askfirst.readers.english.world.occasions import has_tag
from askfirst.readers.english.world.sheet import Sheet
from askfirst.readers.english.world.stocks import Stock, stock_of
from askfirst.readers.english.world.wording import label, things

Change = tuple[Mention, int]
"""An event, with 1 if it adds to the stock or -1 if it takes from it."""


def changes_of(sheet: Sheet, query: Mention, states: list[Mention]) -> list[Change]:
    """The events that change the stock, in order."""
    events = [m for m in sheet.mentions if m.role == "event" and not m.per and m is not query]
    covered = of_thing(sheet, query.thing, events)
    events = _outermost_events([m for m in events if m in covered or overlap(m.thing, query.thing)])
    if not events:
        return []
    stock = stock_of(sheet, query, states)
    if any(_is_own_tally(tag, stock, states, events) for tag in query.tags):
        raise unplaced(query.span)
    changes = []
    for event in sorted(events, key=lambda m: m.order):
        direction = sign(sheet, event, stock, query)
        if not direction:
            sheet.passed_over.add(event)
        elif event not in covered or event.given == "unstated":
            raise unplaced(event.span)
        else:
            changes.append((event, direction))
    return changes


def _outermost_events(events: list[Mention]) -> list[Mention]:
    """Drop the events that a total takes in. Selling some of what was made is not one of those."""
    return [
        m
        for m in events
        if not any(m.effect == other.effect and is_inside(m, other) for other in events)
    ]


def _is_own_tally(tag: Tag, stock: Stock, states: list[Mention], events: list[Mention]) -> bool:
    """Whether a circumstance that no state is in may pick out only some of the events."""
    if any(has_tag(m, tag) for m in states):
        return False
    located = [m for m in events if m.tagged("place")]
    if tag.slot == "place":
        there = [m for m in events if _happens_at(m, tag, stock)]
        if there and (states or any(m not in there for m in located)):
            return True
    return bool(states) and len({has_tag(m, tag) for m in located if m.effect == "put"}) > 1


def _happens_at(event: Mention, place: Tag, stock: Stock) -> bool:
    """Whether the place is only where it happens, and not where things come to or go from."""
    if event.effect in ("arrive", "depart", "put"):
        return False
    return has_tag(event, place) and not stock.holds(event.tagged("from"))


def walk(sheet: Sheet, query: Mention, amount: Expr, changes: list[Change]) -> Expr:
    """Apply the changes. The level gets a name at each low point, since it is never negative."""
    for at, (event, direction) in enumerate(changes):
        amount = op("add" if direction > 0 else "sub", amount, _step(sheet, query, event))
        if direction < 0 and at + 1 < len(changes) and changes[at + 1][1] > 0:
            amount = name_level(sheet, query, amount, event)
    return amount


def _step(sheet: Sheet, query: Mention, event: Mention) -> Expr:
    """The size of a change. That somebody else draws on this stock is only a convention."""
    size = sheet.amount(event, query.thing)
    if not event.marked("drawn"):
        return size
    called = things(query.thing)
    taken = sheet.ref(event.variant(given="derived", thing=query.thing), f"{called} taken")
    sheet.assume("one_stock", op("eq", taken, size), event, things=called)
    return taken


def name_level(sheet: Sheet, query: Mention, amount: Expr, event: Mention) -> Expr:
    """A variable for what is left after an event."""
    low = query.variant(
        given="derived",
        marks=frozenset({"left"}),
        tense=event.tense,
        tags=place_tags(query),
        mood="fact",
    )
    sheet.ref(low, f"{label(low)} at that point")
    return sheet.define(low, amount, "are what remains of those before")


def place_tags(mention: Mention) -> tuple[Tag, ...]:
    """The circumstances that a stock keeps from one moment to the next."""
    return tuple(tag for tag in mention.tags if tag.slot == "place")
