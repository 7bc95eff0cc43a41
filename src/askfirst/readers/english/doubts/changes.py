"""Doubts about whether an event adds to a stock, takes from it, or leaves it alone."""

from __future__ import annotations

from askfirst.readers.english.doubts.reading import Reading, first, holds
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import Span
from askfirst.readers.english.words.kinds import categories

_ADDING = ("gain", "make", "arrive")
_TAKING = ("loss", "give", "depart")
_TWO_WAY = frozenset({"deliver", "donate", "return", "send", "give"})
_DONE_TO = frozenset({"feed", "serve", "pass", "tip", "pay"})
"""With a person or an animal as their object, these give nothing of that sort away."""
_WORKING_ON = frozenset({"cook", "fry", "grill", "carve", "prepare", "brew", "hatch"})
"""Said of a stock that is already there, these may use it up rather than add to it."""


def giver_unknown(reading: Reading) -> Span | None:
    """With nobody named, "8 were returned" may add to a stock or take from it."""
    if reading.question.role != "state":
        return None
    passives = (m for m in reading.told if m.relation in _TWO_WAY and "passive" in m.marks)
    return first(m for m in passives if m.who is None and not m.tagged("to", "from"))


def receiver_as_giver(reading: Reading) -> Span | None:
    """In "she is given 3 pens", the subject is not the one who gives."""
    if not any(m.role == "state" and not m.per for m in (*reading.told, reading.question)):
        return None
    gifts = (m for m in reading.told if m.effect == "give" and "passive" in m.marks)
    return first(
        m
        for m in gifts
        if m.who is not None and m.who.is_person
        if not any(token.text == "by" and holds(m, token) for token in reading.tokens)
    )


def left_after_gains(reading: Reading) -> Span | None:
    """What is "left" is asked for, yet in the reading the stock only grows."""
    question = reading.question
    if question.role != "state" or "left" not in question.marks or reading.rates:
        return None
    if any(m.role == "state" and m.tagged("place") for m in reading.told):
        return None  # To pick from a garden leaves less in it.
    events = [m for m in reading.told if m.role == "event"]
    own = all(m.effect in _ADDING and m.who == question.who for m in events)
    return first(events) if own else None


def sense_unclear(reading: Reading) -> Span | None:
    """A verb of getting, giving or going is used in a way in which it may mean something else."""
    if not any(m.role == "state" and not m.per for m in reading.told):
        return None
    events = (m for m in reading.told if m.role == "event" and not m.per)
    return first(m for m in events if _has_other_sense(reading, m))


def _has_other_sense(reading: Reading, event: Mention) -> bool:
    """As in "feeds 3 fish", "saves $5 on a coat", "brings 3 toys to school", "3 more fall"."""
    if event.relation in _DONE_TO:
        return not categories(event.thing.noun).isdisjoint(("person", "animal"))
    if event.relation == "pour":
        return "more" not in event.marks and not event.tagged("to", "place", "from")
    if event.relation == "get" and any(
        t.text == "ready" and holds(event, t) for t in reading.tokens
    ):
        return True
    if event.relation == "save":
        return bool(event.tagged("place")) or any(m.given == "rest" for m in reading.told)
    if event.relation == "order":
        return any(m.effect == "arrive" for m in reading.told)
    if event.effect == "depart":
        only = sum(m.effect in _TAKING for m in reading.mentions) == 1
        places = reading.question.tagged("place")
        elsewhere = any(source not in places for source in event.tagged("from"))
        towards = any(aim in places for aim in event.tagged("for"))
        return (only and "more" in event.marks) or towards or (bool(places) and elsewhere)
    getting = event.effect in ("gain", "make") or event.relation == "take"
    own = event.who is not None and event.who == reading.question.who
    return getting and own and reading.question.role == "state" and bool(event.tagged("to"))


def worked_on_as_made(reading: Reading) -> Span | None:
    """To cook rice that one has, or has bought, is not to have more of it."""
    if reading.question.role != "state":
        return None
    stocks = [m for m in reading.told if m.role == "state" or m.effect == "gain"]
    return first(
        m
        for m in reading.told
        if "more" not in m.marks
        if m.relation in _WORKING_ON or (m.relation == "bake" and _is_produce(m))
        if any(stock.order < m.order for stock in stocks)
    )


def _is_produce(mention: Mention) -> bool:
    return not categories(mention.thing.noun).isdisjoint(("plant", "animal"))


def price_as_money(reading: Reading) -> Span | None:
    """To get a $3 book is not to get $3."""
    question = reading.question
    if question.role != "state" or question.thing.measure != "money":
        return None
    priced = [m for m in reading.rates if m.role == "state" and m.thing.measure == "money"]
    got = (m for m in reading.told if m.relation == "get" and not m.thing.measure)
    return first(m for m in got if any(m.thing.noun == rate.per[0].noun for rate in priced))


def lost_twice(reading: Reading) -> Span | None:
    """Of 5 eggs that were dropped, the 2 that broke are not a further loss."""
    if reading.question.role != "state":
        return None
    losses = [m for m in reading.told if m.effect in _TAKING]
    return first(
        m for m in losses if m.whole in losses and m.given == "stated" and m.effect != "give"
    )


def paid_by_another(reading: Reading) -> Span | None:
    """What somebody else spends is taken to come out of this purse."""
    return first(m for m in reading.sheet.drawn if m in reading.told and m.thing.measure == "money")


def at_another_place(reading: Reading) -> Span | None:
    """A change is counted although it happens where a stock that is left out is kept."""
    here = {place.noun for place in reading.question.tagged("place")}
    kept = {p.noun for m in reading.left_out if m.role == "state" for p in m.tagged("place")} - here
    events = (m for m in reading.told if here and m.role == "event" and not m.tagged("from", "to"))
    return first(m for m in events if any(place.noun in kept for place in m.tagged("place")))


def one_place_for_all(reading: Reading) -> Span | None:
    """Stocks in several places are all counted, though the story goes on about only one."""
    stocks = [m for m in reading.told if m.role == "state" and not m.per and m.tagged("place")]
    places = {place.noun for m in stocks for place in m.tagged("place")}
    if len(places) < 2 or any(m.role == "event" for m in reading.told):
        return None
    told_by = max(m.span.end for m in stocks)
    again = [t for t in reading.tokens if t.start >= told_by and t.word.noun in places]
    return first(again) if len({t.word.noun for t in again}) == 1 and reading.rates else None


def which_place(reading: Reading) -> Span | None:
    """Things are kept in, or moved between, several places, and a loss names none of them."""
    question = reading.question
    if question.role != "state":
        return None
    if not question.tagged("place"):
        return None
    kept = [m for m in reading.left_out if m.role == "state" and m.tagged("place")]
    moved = [m for m in reading.told if m.effect == "take"]
    return first(
        m
        for m in reading.told
        if m.effect in ("loss", "give")
        and not m.tagged("place", "from")
        and any((o.who, o.thing) == (m.who, m.thing) and o.order < m.order for o in kept + moved)
    )
