"""Things that make a misreading likelier. One is borne; several together are not."""

from __future__ import annotations

from collections.abc import Callable

from askfirst.readers.english.doubts.reading import Reading, first
from askfirst.readers.english.refusal import Span
from askfirst.readers.english.words.verbs import includes

MOST_STRAINS = 1
MANY_IGNORED = 3
MANY_QUANTITIES = 5
LONG_TEXT = 50
LONG_SENTENCE = 27
"""In tokens."""


def _ignored_words(reading: Reading) -> Span | None:
    return reading.ignored[0].span if len(reading.ignored) >= MANY_IGNORED else None


def _odd_circumstances(reading: Reading) -> Span | None:
    return first(
        m
        for m in reading.told
        if len(m.tags) > 2 or any(t.slot in ("how", "other") for t in m.tags)
    )


def _elliptical_comparison(reading: Reading) -> Span | None:
    return first(m for m in reading.compared if "gapped" in m.marks and len(reading.compared) > 1)


def _involved_comparison(reading: Reading) -> Span | None:
    if len(reading.told) < 3:
        return None
    return first(
        m
        for m in reading.compared
        if (way := m.comparison) and way.factor != 1 and (way.gap or way.factor.denominator > 1)
    )


def _comparison_amid_changes(reading: Reading) -> Span | None:
    states = [m for m in reading.compared if m.role == "state"]
    return first(states) if states and any(m.role == "event" for m in reading.told) else None


def _shares_stacked(reading: Reading) -> Span | None:
    shares = [m for m in reading.told if m.given == "share"]
    return first(shares if reading.rates else shares[1:])


def _rates_stacked(reading: Reading) -> Span | None:
    return first(reading.rates[2:])


def _conventions_stacked(reading: Reading) -> Span | None:
    return reading.about_question(
        sum(c.kind == "convention" for c in reading.sheet.constraints) > 1
    )


def _many_quantities(reading: Reading) -> Span | None:
    return first(reading.told[MANY_QUANTITIES - 1 :])


def _long_winded(reading: Reading) -> Span | None:
    longest = max(reading.sentences, key=len)
    if len(longest) >= LONG_SENTENCE or len(reading.tokens) >= LONG_TEXT:
        return Span(longest[0].start, longest[-1].end)
    return None


def _pointing_back(reading: Reading) -> Span | None:
    if len(reading.told) < 3:
        return None
    return first(
        t
        for t in reading.tokens
        if t.text in ("that", "which", "who") and t.start > reading.opening
    )


def _loose_question(reading: Reading) -> Span | None:
    question = reading.question
    times = question.tagged("time") if question.role != "event" else []
    return reading.about_question(any(not time.words <= reading.told_words for time in times))


def _article_as_one(reading: Reading) -> Span | None:
    return first(
        m
        for m in reading.told
        if "soft" in m.marks and m.given == "stated" and not m.per and not m.partners
    )


def _unfamiliar_verb(reading: Reading) -> Span | None:
    return first(
        m
        for m in reading.told
        if m.effect == "unknown"
        and not (
            m.per
            or m.partners
            or any(includes(side.relation, m.relation) for side in reading.asked)
        )
    )


def _event_passed_over(reading: Reading) -> Span | None:
    return first(
        m for m in reading.passed_over if m.role == "event" and m.span.start > reading.opening
    )


STRAINS: tuple[Callable[[Reading], Span | None], ...] = (
    _elliptical_comparison,
    _involved_comparison,
    _comparison_amid_changes,
    _shares_stacked,
    _rates_stacked,
    _event_passed_over,
    _unfamiliar_verb,
    _article_as_one,
    _odd_circumstances,
    _loose_question,
    _ignored_words,
    _pointing_back,
    _many_quantities,
    _long_winded,
    _conventions_stacked,
)


def overstrained(reading: Reading) -> Span | None:
    """The words of the first strain, if there are too many."""
    spans = [span for strain in STRAINS if (span := strain(reading)) is not None]
    return spans[0] if len(spans) > MOST_STRAINS else None
