"""Doubts about words that bear on a quantity and have left no trace in the reading."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise

from askfirst.readers.english.doubts.reading import Reading, first, holds, words_of
from askfirst.readers.english.meaning.mentions import Mention
from askfirst.readers.english.refusal import Span
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.words.lexicon import ORDINALS
from askfirst.readers.english.words.verbs import EFFECTS

_PARTICLES = frozenset({"up", "down", "in", "out", "back", "off", "on", "away"})
_RANK = re.compile("|".join([r"\d+(st|nd|rd|th)", *sorted({*ORDINALS} - {"second"})]))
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
    "part": lambda m: m.given == "vague" or "part" in words_of([m]),
    "not": lambda m: "not" in m.marks,
}
"""For each word that does arithmetic, what some mention of its sentence must be."""


def _mentions_in(reading: Reading, tokens: list[Token]) -> list[Mention]:
    start, end = tokens[0].start, tokens[-1].end
    return [m for m in reading.every if m.span.start < end and start < m.span.end]


def word_without_trace(reading: Reading) -> Span | None:
    """An "each" that made no rate, a "than" that made no comparison, and the like."""
    for tokens in reading.body:
        for token in tokens:
            if token.text not in _TRACES:
                continue
            mentions = _mentions_in(reading, tokens)
            counting = any(holds(m, token) and "soft" not in m.marks for m in mentions)
            if (counting or token.text != "each") and not any(map(_TRACES[token.text], mentions)):
                return token.span
    return None


def sentence_without_trace(reading: Reading) -> Span | None:
    """Once the quantities have begun, an author seldom adds a sentence for nothing."""
    for tokens in reading.body:
        if not _mentions_in(reading, tokens):
            return Span(tokens[0].start, tokens[-1].end)
    return None


def number_without_trace(reading: Reading) -> Span | None:
    """A number that no quantity holds was swallowed by a name, a date or an unread clause."""
    sizes = [m.value for m in (*reading.every, *reading.sheet.mentions)]
    for comparison in filter(None, (m.comparison for m in reading.every)):
        sizes += (comparison.factor, comparison.gap.value if comparison.gap else None)
    held = {size.as_integer_ratio() for size in sizes if size is not None} | {(1, 1)}
    for token in reading.tokens:
        if token.value is not None and token.value.as_integer_ratio() not in held:
            share = token.value / 100
            forms = (share, 1 + share, 1 - share, 12 * token.value)
            if held.isdisjoint(form.as_integer_ratio() for form in forms):
                return token.span
    return None


def rank_without_trace(reading: Reading) -> Span | None:
    """In "on the 11th rung" and "there first", an ordinal gives a position or a time."""
    return first(token for token in reading.ignored if _RANK.fullmatch(token.text))


def change_without_trace(reading: Reading) -> Span | None:
    """A verb of losing, giving, coming or going that became no event."""
    return first(
        token
        for token in reading.ignored
        if token.word.mostly_verb
        and not token.word.forms.isdisjoint(("past", "s"))
        and EFFECTS.get(token.word.verb or "") in _CHANGING
        and not any(holds(m, token) for m in reading.every)
    )


def particle_without_trace(reading: Reading) -> Span | None:
    """To "come down" is not to come: a particle can reverse what a verb does to a stock."""
    if reading.question.role != "state":
        return None
    tokens = reading.tokens
    for verb, particle, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if particle.text in _PARTICLES and after.word.closed in ("mark", "conjunction"):
            for m in reading.mentions:
                if m.role == "event" and m.relation == verb.word.verb and holds(m, verb):
                    return Span(verb.start, particle.end)
    return None


def estimate_asked(reading: Reading) -> Span | None:
    """To ask "about how many" is to want a rounded answer, without saying how rounded."""
    for before, token in pairwise(reading.sentences[-1]):
        if before.text == "about" and token.word.closed == "question":
            return Span(before.start, token.end)
    return None
