"""Doubts about how the quantities that are used have been added, shared and compared."""

from __future__ import annotations

from askfirst.readers.english.doubts.reading import Reading, first
from askfirst.readers.english.meaning.entities import related
from askfirst.readers.english.refusal import Span


def each_or_together(reading: Reading) -> Span | None:
    """Among other amounts, "1 in the hall and the porch" may be one for each."""
    if len(reading.told) < 3:
        return None
    events = (m for m in reading.told if m.role == "event")
    return first(m for m in events if any(tag.entity.members for tag in m.tags))


def share_of_anothers(reading: Reading) -> Span | None:
    """In "Ann picked half of what Ben picked", hers are not among his."""
    for m in reading.told:
        if (m.given, m.role) != ("share", "event") or m.whole is None or m.who is None:
            continue
        if m.who.named and m.whole.relation == m.relation and m.whole.who != m.who:
            return m.span
    return None


def compared_with_itself(reading: Reading) -> Span | None:
    """Nothing in the reading tells a comparison's two sides apart."""
    for m, comparison in reading.compared.items():
        other = comparison.standard
        same = (other.who, other.thing, other.relation) == (m.who, m.thing, m.relation)
        if same and other.tags in ((), m.tags):
            return m.span
    return None


def compared_crosswise(reading: Reading) -> Span | None:
    """In a chain of comparisons, two sides differ in whose they are and also in what they count."""
    if len(reading.compared) < 2:
        return None
    for m, comparison in reading.compared.items():
        other = comparison.standard
        apart = m.who is not None and m.who.named and other.who not in (None, m.who)
        if apart and not (m.thing.measure or related(m.thing, other.thing)):
            return m.span
    return None


def compared_beside_rate(reading: Reading) -> Span | None:
    """With a rate about, "twice as much" may be of the rate, the count or what they come to."""
    return first(m for m in reading.compared if not m.per) if reading.rates else None


def period_within_period(reading: Reading) -> Span | None:
    """What was done "on Monday" may be part of what was done "in 2 days"."""
    periods = [m for m in reading.left_out if m.role == "count" and m.thing.measure == "time"]
    spanning = [m for m in reading.told if not m.tagged("time") and set(m.partners) & set(periods)]
    dated = [m for m in reading.told if m.tagged("time") and not m.partners]
    return first(m for m in dated if any(m.relation == other.relation for other in spanning))
