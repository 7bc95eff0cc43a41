"""Doubts about words that bear on a quantity and have left no trace in the reading."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction

from askfirst.readers.english.doubts.reading import Reading, first
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import Span
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.words.lexicon import ORDINALS
from askfirst.readers.english.words.verbs import EFFECTS

_PARTICLES = frozenset({"up", "down", "in", "out", "back", "off", "on", "away"})
_CHANGING = frozenset({"loss", "give", "depart", "arrive"})


def _is_rate(m: Mention) -> bool:
    return bool(m.per or m.partners or m.typical or m.role == "count" or "for one" in m.marks)


def _is_relative(m: Mention) -> bool:
    return m.comparison is not None or m.given in ("share", "rest")


_TRACES: dict[str, Callable[[Mention], bool]] = {
    **dict.fromkeys(("every", "per", "apiece"), _is_rate),
    "each": lambda m: _is_rate(m) or "gapped" in m.marks,
    **dict.fromkeys(("than", "as-many", "fewer", "less"), _is_relative),
    "twice": lambda m: _is_relative(m) or m.value == 2,
    "half": lambda m: _is_relative(m) or m.value is not None,
    "percent": _is_relative,
    "rest": lambda m: m.given != "stated" or "left" in m.marks,
    "part": lambda m: (
        m.given == "vague"
        or "part" in m.thing.words
        or any("part" in t.entity.words for t in m.tags)
    ),
    "not": lambda m: "not" in m.marks,
}
"""For each word that does arithmetic, what some mention of its sentence must be."""


def _holds(mention: Mention, token: Token) -> bool:
    return mention.span.start <= token.start < mention.span.end


def _sentences(reading: Reading) -> Iterator[tuple[list[Token], list[Mention]]]:
    """Each sentence from the first quantity on, with its mentions."""
    every = (*reading.mentions, *reading.sheet.story.questions, *reading.question.partners)
    for tokens in reading.sentences:
        start, end = tokens[0].start, tokens[-1].end
        if end > reading.opening:
            yield tokens, [m for m in every if m.span.start < end and start < m.span.end]


def word_without_trace(reading: Reading) -> Span | None:
    """An "each" that made no rate, a "than" that made no comparison, and the like."""
    for tokens, mentions in _sentences(reading):
        for token in tokens:
            if token.text in _TRACES and not any(map(_TRACES[token.text], mentions)):
                if token.text != "each" or any(
                    _holds(m, token) for m in mentions if "soft" not in m.marks
                ):
                    return token.span
    return None


def sentence_without_trace(reading: Reading) -> Span | None:
    """Once the quantities have begun, an author seldom adds a sentence for nothing."""
    for tokens, mentions in _sentences(reading):
        if not mentions:
            return Span(tokens[0].start, tokens[-1].end)
    return None


def number_without_trace(reading: Reading) -> Span | None:
    """A number that no quantity holds was swallowed by a name, a date or an unread clause."""
    held: list[Fraction | None] = []
    for mention in (
        *reading.sheet.mentions,
        *reading.question.partners,
        *reading.sheet.story.questions,
    ):
        held.append(mention.value)
        if mention.comparison is not None:
            gap = mention.comparison.gap
            held += (mention.comparison.factor, gap.value if gap else None)
    for token in reading.tokens:
        value = token.value
        if value is not None and value not in held and value != 1:
            share = value / 100
            if not any(form in held for form in (share, 1 + share, 1 - share, 12 * value)):
                return token.span
    return None


def rank_without_trace(reading: Reading) -> Span | None:
    """ "The 11th rung" and "there first" give a position or a time."""
    return first(
        token
        for token in reading.ignored
        if token.text != "second"
        and (
            token.text in ORDINALS
            or (token.text[0].isdigit() and token.text[-2:] in ("st", "nd", "rd", "th"))
        )
    )


def change_without_trace(reading: Reading) -> Span | None:
    """A verb of losing, giving, coming or going that became no event."""
    return first(
        token
        for token in reading.ignored
        if token.word.mostly_verb
        and not token.word.forms.isdisjoint(("past", "s"))
        and EFFECTS.get(token.word.verb or "") in _CHANGING
        and not any(_holds(m, token) for m in (*reading.mentions, *reading.sheet.story.questions))
    )


def particle_without_trace(reading: Reading) -> Span | None:
    """To "come down" is not to come: a particle can reverse what a verb does to a stock."""
    if reading.question.role != "state":
        return None
    tokens = reading.tokens
    for verb, particle, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if particle.text in _PARTICLES and after.word.closed in ("mark", "conjunction"):
            for m in reading.mentions:
                if m.role == "event" and m.relation == verb.word.verb and _holds(m, verb):
                    return Span(verb.start, particle.end)
    return None
