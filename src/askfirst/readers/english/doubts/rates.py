"""Doubts about rates, where a small misreading multiplies."""

from __future__ import annotations

from itertools import pairwise

from askfirst.readers.english.doubts.reading import Reading, first, holds
from askfirst.readers.english.meaning.entities import covers
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import Span
from askfirst.readers.english.words.kinds import categories
from askfirst.readers.english.words.verbs import BUYING

_EACH = frozenset({"each", "every", "per", "apiece"})
_TYPICAL_VERBS = frozenset({"pay", "take", "need"})
"""These speak of each thing without saying so: "a cake takes 3 eggs"."""


def _is_pace(rate: Mention) -> bool:
    return any(unit.measure == "time" for unit in rate.per)


def rate_with_exceptions(reading: Reading) -> Span | None:
    """A rate is denied, added to, or holds only at some of the times that are counted."""
    for m in reading.mentions:
        if "not" in m.marks and (m.per or m.thing.measure == "time"):
            return m.span
    if len(reading.rates) < 2:
        return None
    return first(
        m for m in reading.rates if "more" in m.marks or (m.tagged("time") and _is_pace(m))
    )


def ratio_as_rate(reading: Reading) -> Span | None:
    """One black sheep for every 5 white ones parts a flock; it does not multiply it."""
    for m in reading.told:
        noun = m.thing.noun
        if any("generic" in count.marks and count.thing.noun == noun for count in m.partners):
            lots = (other for other in reading.told if other.given == "stated")
            if any(lot.thing.noun == noun and not lot.thing.traits for lot in lots):
                return m.span
    return None


def rate_per_itself(reading: Reading) -> Span | None:
    """So many stamps for each stamp: a noun has been filled in wrongly."""
    rates = (*reading.rates, reading.question)
    return first(m for m in rates if m.per and len({m.thing, *m.per}) <= len(m.per))


def total_as_rate(reading: Reading) -> Span | None:
    """What several things need "together" is taken for what each needs."""
    return first(m for m in reading.rates if "total" in m.marks and not m.per[0].measure)


def size_within_size(reading: Reading) -> Span | None:
    """The 10 minutes of "a 2-hour show has a 10-minute break" are among the 2 hours."""
    sizes = [m for m in reading.told if "size" in m.marks]
    owners = {m.who for m in reading.told if m.who is not None and m not in sizes}
    return first(sizes[1:]) if any(m.who in owners for m in sizes) else None


def cuts_as_pieces(reading: Reading) -> Span | None:
    """Twice the pieces do not take twice the cuts, so nor do they take twice the time."""
    timed = any(m.thing.measure == "time" for m in (*reading.told, reading.question))
    return first(m for m in reading.told if timed and m.relation == "cut" and "by into" in m.marks)


def after_the_period(reading: Reading) -> Span | None:
    """What is done after "in 4 days" is no part of the rate over those days."""
    periods = [m for m in reading.told if "by in" in m.marks and m.thing.measure == "time"]
    if not reading.question.per or len(periods) != 1:
        return None
    return first(
        m for m in reading.told if "later" in m.marks and m.span.start >= periods[0].span.end
    )


def rate_unsaid(reading: Reading) -> Span | None:
    """A deed is taken to be done by each doer, and there is no "each" to spare for it."""
    for m in reading.rates:
        if (m.role, m.mood, m.who) != ("event", "fact", None):
            continue
        if m.relation in _TYPICAL_VERBS or "passive" in m.marks:
            continue
        rates = sum(o.span == m.span and "gapped" not in o.marks for o in reading.rates)
        words = sum(token.text in _EACH and holds(m, token) for token in reading.tokens)
        if (m.per[0].is_person and words < rates) or (not words and m.tense != "present"):
            return m.span
    return None


def rate_half_shared(reading: Reading) -> Span | None:
    """In "sews 5 a day, and his helper sews 3", both are rates or neither is."""
    for rate, m in pairwise(reading.told):
        if rate.role != "event" or not rate.per or m.per or m.partners:
            continue
        if not (_is_pace(rate) or (rate.thing.measure == "time" and "gapped" in m.marks)):
            continue
        alike = (m.relation, m.thing, m.tense) == (rate.relation, rate.thing, rate.tense)
        if alike and m.given == "stated" and m.marks.isdisjoint(("total", "supposed", "purpose")):
            return m.span
    return None


def time_shared(reading: Reading) -> Span | None:
    """Things that are done together need not take longer than one of them does."""
    if not any(m.thing.measure == "time" and not _is_pace(m) for m in reading.rates):
        return None
    return first(token for token in reading.tokens if token.text in ("together", "simultaneously"))


def price_of_a_list(reading: Reading) -> Span | None:
    """The one price in "5 shirts and 4 hats for $90" is taken for that of the last alone."""
    payments = [m for m in reading.mentions if "payment" in m.marks]
    if not reading.rates or len(payments) != 1:
        return None
    (paid,) = payments
    if paid.per or any(tag.entity.members for tag in paid.tags):
        return None
    return first(
        m
        for m in reading.told
        if m.span == paid.span and m.relation in BUYING and "gapped" in m.marks
    )


def count_without_rate(reading: Reading) -> Span | None:
    """The 2 of "on the 2 beaches" is used as an amount, though nothing is said of each."""
    if reading.question.per or any(m.per for m in reading.sheet.used):
        return None
    return first(m for m in reading.told if m.role == "count" and "definite" in m.marks)


def more_hands(reading: Reading) -> Span | None:
    """A job takes less time with more people at it, where a rate would make it take more."""
    if reading.question.thing.measure != "time":
        return None
    crews = [m for m in reading.told if m.role == "count" and "person" in categories(m.thing.noun)]
    return first(crews[1:])


def holders_uncounted(reading: Reading) -> Span | None:
    """The kind that is asked for takes in both the guests and the friends that each brings."""
    kind = reading.question.thing
    if kind.measure or reading.question.per:
        return None
    return first(m for m in reading.rates if covers(kind, m.thing) and covers(kind, m.per[0]))


def used_or_left(reading: Reading) -> Span | None:
    """What somebody made comes from what they used, and the reading takes what was left."""
    question = reading.question
    if (question.role, question.mood, question.tense) != ("event", "fact", "past"):
        return None
    if not any("implied" in m.marks for m in reading.sheet.used):
        return None
    return first(m for m in reading.told if m.relation in ("use", "spend") and not m.tags)
