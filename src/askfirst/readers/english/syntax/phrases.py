"""Noun phrases: who or what, and how many."""

from __future__ import annotations

from askfirst.readers.english.refusal import Span, unread
from askfirst.readers.english.syntax.counts import (
    count_quarters,
    read_bound,
    read_count,
    read_degree,
    read_number,
)
from askfirst.readers.english.syntax.nouns import read_alternatives, read_words
from askfirst.readers.english.syntax.stream import Stream
from askfirst.readers.english.syntax.tree import Phrase
from askfirst.readers.english.words.lexicon import SEQUENCE, TRANSPARENT

MAX_NESTING = 8
"""How deep "of" may go: "half of the number of boxes of pens"."""

OPENERS = "dp#qwomna"
"""The parts of speech that a phrase can start with."""

_SAME_DETERMINER = {"an": "a", "every": "each", "these": "the", "those": "the"}
_REMAINDERS = (
    ("what", "is", "left"),
    ("what", "was", "left"),
    ("what", "remains"),
    ("what", "remained"),
    ("the", "left-over"),
)


def read_phrase(stream: Stream, depth: int = 0) -> Phrase:
    """Read the noun phrase that starts here."""
    began = stream.at
    phrase = Phrase(stream.token().start)
    if stream.tag() in "om":
        phrase.pronoun = stream.take().text
    elif depth <= MAX_NESTING:
        read_bound(stream, phrase)
        _read_determiner(stream, phrase)
        read_count(stream, phrase)
        phrase = _read_noun(stream, phrase)
        _read_of(stream, phrase, depth)
        read_degree(stream, phrase)
    if stream.at == began:
        raise unread(Span(phrase.start, stream.tokens[-1].end))
    phrase.end = stream.end
    count_quarters(phrase)
    return _without_wrapper(phrase)


def _read_determiner(stream: Stream, phrase: Phrase) -> None:
    """Read "the", "all of her", "another", "each one" or "the first" before a number."""
    if stream.text() in ("all", "both"):
        phrase.marks.add(stream.take().text)
        phrase.determiner = "the"
        if stream.tag() == "f" and stream.tag(1) not in "om":
            stream.take()
    token, letter = stream.token(), stream.tag()
    if letter == "d":
        phrase.determiner = _SAME_DETERMINER.get(stream.take().text, token.text)
        if phrase.determiner == "each" and stream.at_pronoun_one():
            stream.take()
    elif letter == "p":
        phrase.possessor = Phrase(token.start, token.end, pronoun=stream.take().text)
        phrase.determiner = "the"
    elif token.text == "another":
        stream.take()
        phrase.marks.add("more")
        phrase.determiner = None if stream.tag() == "#" else "a"
    elif token.text == "same":
        phrase.marks.add(stream.take().text)
        phrase.determiner = "the"
    if phrase.determiner and stream.text() in SEQUENCE and stream.text(1) == "#":
        phrase.words.append(stream.take())
        if stream.at_pronoun_one():
            stream.take()


def _is_multiple(phrase: Phrase) -> bool:
    """Whether the phrase is like "half" or "twice", and not "twice as many" or "10% more"."""
    return phrase.factor is not None and "as" not in phrase.marks and not phrase.direction


def _read_noun(stream: Stream, phrase: Phrase) -> Phrase:
    """Read the words, and start afresh after each possessive: "Tom's sister's pens"."""
    if _is_multiple(phrase):
        return phrase
    if "same" in phrase.marks and stream.accept("number", "amount"):
        phrase.count = "same"
    read_words(stream, phrase)
    while phrase.words and stream.tag() == "s":
        phrase.end = stream.end
        stream.take()
        if phrase.count is None:
            phrase = Phrase(phrase.start, determiner="the", possessor=phrase)
            if stream.tag() == "#":
                read_number(stream, phrase)
        read_words(stream, phrase, fresh=True)
    read_alternatives(stream, phrase)
    return phrase


def _read_of(stream: Stream, phrase: Phrase, depth: int) -> None:
    """Read "of pens", "more of them", "worth of gas" or "out of 10"."""
    out_of = False
    if stream.tag(1) == "f":
        if phrase.quantified and phrase.words:
            if stream.accept("more"):
                phrase.direction = 1
            stream.accept("worth")
        elif phrase.count == "number":
            out_of = stream.accept("out")
    if stream.tag() == "f" and stream.tag(1) in OPENERS and stream.text(1) != "how-many":
        stream.take()
    elif not _omits_of(stream, phrase):
        return
    phrase.of = _read_what_is_left(stream) or read_phrase(stream, depth + 1)
    if out_of:
        phrase.of.determiner = phrase.of.determiner or "the"


def _omits_of(stream: Stream, phrase: Phrase) -> bool:
    """Whether a multiple goes straight on: "half the pens", "twice Tom's age"."""
    if not _is_multiple(phrase) or "ratio" in phrase.marks:
        return False
    return stream.tag() in "dp" or stream.token().name or stream.text() in ("that", "what")


def _read_what_is_left(stream: Stream) -> Phrase | None:
    """Read "what is left" as "the rest"."""
    first = stream.token()
    if first.text not in ("what", "the"):
        return None
    for words in _REMAINDERS:
        if all(stream.text(ahead) == word for ahead, word in enumerate(words)):
            stream.at += len(words)
            return Phrase(first.start, stream.end, count="rest")
    return None


def _without_wrapper(phrase: Phrase) -> Phrase:
    """Read "a rate of 5 miles" as "5 miles", and "half of 8 pens" as "4 pens"."""
    inner = phrase.of
    if inner is None or inner.count not in ("number", "some") or inner.determiner:
        return phrase
    if phrase.factor is not None and inner.value is not None:
        if not _is_multiple(phrase) or inner.direction:
            return phrase
        inner.value *= phrase.factor
    elif _is_wrapper(phrase):
        inner.marks |= {token.text for token in phrase.words} & {"total", "average"}
    else:
        return phrase
    inner.start = phrase.start
    return inner


def _is_wrapper(phrase: Phrase) -> bool:
    """Whether the phrase is like "a rate" or "the sum", and adds nothing to its number."""
    if phrase.quantified or phrase.plural or phrase.possessor:
        return False
    return phrase.head in TRANSPARENT and phrase.determiner in ("a", "the")
