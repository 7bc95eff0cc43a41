"""Doubts about what a reading leaves out. Most problems need every number that they give."""

from __future__ import annotations

from itertools import pairwise

from askfirst.readers.english.doubts.grounds import changes_sibling, has_ground
from askfirst.readers.english.doubts.reading import Reading, first
from askfirst.readers.english.meaning.entities import overlap
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import Span

MOST_LEFT_OUT = 2


def number_left_out(reading: Reading) -> Span | None:
    """A number may go unused only on one of a few grounds."""
    if not reading.left_out:
        return None
    idle = [m for m in reading.left_out if not _is_wording(reading, m)]
    unexcused = [m for m in idle if not (_is_well_read(m) and has_ground(reading, m))]
    return first(unexcused or idle[MOST_LEFT_OUT:])


def _is_wording(reading: Reading, mention: Mention) -> bool:
    """The 1 of "a kite for $8", or the 3 of "the 3 days" when three have been told."""
    if mention.role == "count":
        return "definite" in mention.marks and mention.value == len(reading.told)
    return mention.value == 1 and any(
        m.span == mention.span
        and (overlap(m.per[0], mention.thing) if m.per else "payment" in m.marks)
        for m in reading.told
    )


def _is_well_read(mention: Mention) -> bool:
    """Several of a singular noun, as in "let 8 go", is a sign that the noun is not one."""
    thing = mention.thing
    return bool(thing.plural or thing.measure or mention.value in (None, 1))


def left_out_while_asking(reading: Reading) -> Span | None:
    """What seems to be lacking may be the very number that is left out."""
    if reading.sheet.determined or any(m.given == "vague" or m.bound for m in reading.told):
        return None
    return first(m for m in reading.left_out if not _is_wording(reading, m))


def left_out_beside_ratio(reading: Reading) -> Span | None:
    """With "3 for every 2", the number that is left out is likely the one to scale them by."""
    if not reading.left_out:
        return None
    pairs = pairwise(token.text for token in reading.tokens)
    return first(reading.left_out) if ("for", "every") in pairs else None


def change_left_out(reading: Reading) -> Span | None:
    """An event is left out of a stock although it says "more", or nothing says what it does."""
    if reading.question.role != "state":
        return None
    return first(
        m
        for m in reading.left_out
        if m.role == "event"
        and "gapped" not in m.marks
        and ("more" in m.marks or m.effect == "neither")
        and not changes_sibling(reading, m)
    )


def change_passed_over(reading: Reading) -> Span | None:
    """Something is got, lost or shared with no number, and the reading takes no notice."""
    if not reading.passed_over or reading.question.per:
        return None
    if any(m.per for m in reading.mentions if m.relation not in ("pay", "cost")):
        # A rate gives the size of what is only announced, unless that has one: "a 1-hour stop".
        return first(m for m in reading.passed_over if any(t[0].isdigit() for t in m.thing.traits))
    deeds = {m.relation for m in (*reading.told, *reading.asked)}
    anchors = {tag.entity.noun for m in (*reading.told, *reading.asked) for tag in m.tags}
    return first(
        m
        for m in reading.passed_over
        if (m.role, m.mood) == ("event", "fact")
        and m.effect != "neither"
        and m.span.start > reading.opening
        and m.relation not in deeds | anchors
        and all(other.span != m.span for other in reading.told)
    )


def one_of_them_left_out(reading: Reading) -> Span | None:
    """Something is said of "them", and one who may be among them is left out."""
    if not any(
        m.role == "event" and m.who is not None and m.who.noun == "they" for m in reading.told
    ):
        return None
    stocks = [m for m in reading.told if m.role == "state" and not m.per]
    return first(
        m
        for m in reading.left_out
        if m.role == "state" and (m.thing.is_person or (m.who is not None and m.who.named))
        if any(m.thing == o.thing or (m.thing.is_person and o.thing.is_person) for o in stocks)
    )
