"""Doubts about how the quantities that are used have been tied together."""

from __future__ import annotations

from askfirst.readers.english.doubts.reading import Reading, first
from askfirst.readers.english.refusal import Span


def each_or_together(reading: Reading) -> Span | None:
    """ "1 in the hall and the porch", among other amounts, may be one for each."""
    if len(reading.told) < 3:
        return None
    return first(
        m for m in reading.told if m.role == "event" and any(tag.entity.members for tag in m.tags)
    )


def rate_with_exceptions(reading: Reading) -> Span | None:
    """A rate is denied, added to, or holds only at some of the times that are counted."""
    for m in reading.mentions:
        if "not" in m.marks and (m.per or m.thing.measure == "time"):
            return m.span
    if len(reading.rates) < 2:
        return None
    return first(
        m
        for m in reading.rates
        if "more" in m.marks or (m.tagged("time") and any(unit.measure == "time" for unit in m.per))
    )


def rate_of_itself(reading: Reading) -> Span | None:
    """ "1 black sheep for every 5 white" parts one lot; it does not multiply it."""
    return first(
        count
        for m in reading.told
        for count in m.partners
        if "generic" in count.marks
        and count.thing.noun == m.thing.noun
        and any(
            o.thing.noun == m.thing.noun and not o.thing.traits and o.given == "stated"
            for o in reading.told
        )
    )


def count_without_rate(reading: Reading) -> Span | None:
    """ "On the 2 beaches" is used as an amount, though nothing is said of each."""
    if reading.rates or reading.question.per or any(m.per for m in reading.sheet.used):
        return None
    return first(m for m in reading.told if m.role == "count" and "definite" in m.marks)


def compared_with_itself(reading: Reading) -> Span | None:
    """Nothing in the reading tells a comparison's two sides apart."""
    for m in reading.compared:
        other = m.comparison.standard if m.comparison else m
        same = (other.who, other.thing, other.relation) == (m.who, m.thing, m.relation)
        if same and other.tags in ((), m.tags):
            return m.span
    return None


def compared_beside_rate(reading: Reading) -> Span | None:
    """ "Twice as much" may be of the rate, of the count or of what they come to."""
    return first(m for m in reading.compared if not m.per) if reading.rates else None
