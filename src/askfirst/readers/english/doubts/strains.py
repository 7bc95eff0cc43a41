"""Things that make a misreading likelier. One is borne; several together are not."""

from __future__ import annotations

from collections.abc import Callable

from askfirst.readers.english.doubts.reading import Reading, first, words_of
from askfirst.readers.english.refusal import Span
from askfirst.readers.english.words.verbs import EFFECTS, includes

MOST_STRAINS = 1
MANY_IGNORED = 3
MANY_QUANTITIES = 5
MANY_TOKENS = 50
MANY_TOKENS_IN_SENTENCE = 27


def _ignored_words(reading: Reading) -> Span | None:
    """A name, a verb of change, or several words of any sort are in no mention."""
    for token in reading.ignored:
        effect = EFFECTS.get(token.word.verb or "") if token.word.mostly_verb else None
        if token.name or effect not in (None, "neither", "have"):
            return token.span
    return first(reading.ignored[MANY_IGNORED - 1 :])


def _odd_circumstances(reading: Reading) -> Span | None:
    """A mention has so many circumstances, or such vague ones, that the parse is suspect."""
    return first(
        m
        for m in reading.told
        if len(m.tags) > 2 or any(t.slot in ("how", "other") for t in m.tags)
    )


def _comparisons_stacked(reading: Reading) -> Span | None:
    """There are three, or two of which one leaves words out."""
    compared = list(reading.compared)
    if len(compared) < 2:
        return None
    return first([m for m in compared if "gapped" in m.marks] or compared[2:])


def _involved_comparison(reading: Reading) -> Span | None:
    """Among several amounts, one is a fraction of another, or a multiple of it and more."""
    if len(reading.told) < 3:
        return None
    multiples = ((m, way) for m, way in reading.compared.items() if way.factor != 1)
    return first(m for m, way in multiples if way.gap or way.factor.denominator > 1)


def _comparison_amid_changes(reading: Reading) -> Span | None:
    """It is easy to put a comparison on the wrong side of a change."""
    states = [m for m in reading.compared if m.role == "state"]
    return first(states) if states and any(m.role == "event" for m in reading.told) else None


def _shares_stacked(reading: Reading) -> Span | None:
    """With another share or a rate, it is unclear what a share is of."""
    shares = [m for m in reading.told if m.given == "share"]
    return first(shares if reading.rates else shares[1:])


def _rates_stacked(reading: Reading) -> Span | None:
    return first(reading.rates[2:])


def _conventions_stacked(reading: Reading) -> Span | None:
    return reading.about_question(
        sum(c.kind == "convention" for c in reading.sheet.constraints) > 1
    )


def _is_tally(reading: Reading) -> bool:
    """Whether the story only counts one sort of thing, in outright numbers. Length is no risk."""
    thing = reading.question.thing
    return all(m.given == "stated" and m.thing == thing and not m.per for m in reading.mentions)


def _many_quantities(reading: Reading) -> Span | None:
    many = first(reading.told[MANY_QUANTITIES - 1 :])
    return many if many and not _is_tally(reading) else None


def _long_winded(reading: Reading) -> Span | None:
    longest = max(reading.sentences, key=len)
    if len(longest) >= MANY_TOKENS_IN_SENTENCE or len(reading.tokens) >= MANY_TOKENS:
        return None if _is_tally(reading) else Span(longest[0].start, longest[-1].end)
    return None


def _pointing_back(reading: Reading) -> Span | None:
    """Among several amounts, "that" or "which" may point to the wrong one."""
    if len(reading.told) < 3:
        return None
    return first(
        t
        for t in reading.tokens
        if t.text in ("that", "which", "who") and t.start > reading.opening
    )


def _loose_question(reading: Reading) -> Span | None:
    """The question gives a time that none of the used amounts has."""
    question = reading.question
    times = question.tagged("time") if question.role != "event" else []
    return reading.about_question(any(not time.words <= words_of(reading.told) for time in times))


def _article_as_one(reading: Reading) -> Span | None:
    """An "a" is counted as 1."""
    return first(
        m
        for m in reading.told
        if "soft" in m.marks and m.given == "stated" and not m.per and not m.partners
    )


def _unfamiliar_verb(reading: Reading) -> Span | None:
    """A verb that the reader does not know is taken for the one asked about."""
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
    _comparisons_stacked,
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
