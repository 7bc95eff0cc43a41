"""A sentence as a row of noun phrases and single words.

Each chunk has a letter: a word's part of speech (see `tagging`) or, for a phrase,

    N plain    Q with a quantity    W asked for    T a time, which needs no preposition
"""

from __future__ import annotations

from askfirst.readers.english.refusal import Refusal, Span
from askfirst.readers.english.syntax.phrases import OPENERS, read_phrase
from askfirst.readers.english.syntax.stream import Stream
from askfirst.readers.english.syntax.tagging import tag
from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.syntax.tree import Phrase
from askfirst.readers.english.words.lexicon import DATES, PERIODS, SEQUENCE
from askfirst.readers.english.words.measures import DEGREES

MAX_WORDS = 150
"""How long a sentence may be, so that no wording can make parsing slow."""


def chunk_sentence(tokens: list[Token], contrary: int = -1) -> tuple[list[Token | Phrase], str]:
    """The sentence's chunks and their letters. `contrary` is as for `tag`."""
    if len(tokens) > MAX_WORDS:
        whole = Span(tokens[0].start, tokens[-1].end)
        raise Refusal("The sentence {} is too long for me to follow.", whole)
    chunks: list[Token | Phrase] = []
    letters = ""
    stream = Stream(tokens, tag(tokens, contrary))
    while (letter := stream.tag()) != "$":
        if letter == "h" and stream.text() == "as" and stream.text(1) in DEGREES:
            stream.retag("q")
        elif letter in OPENERS:
            phrase = read_phrase(stream)
            if letters.endswith(("Q", "W")) and _is_one_period(phrase):
                phrase.determiner = "each"
            chunks.append(phrase)
            letters += _letter(phrase)
        else:
            chunks.append(stream.take())
            letters += letter
    return chunks, letters


def _is_one_period(phrase: Phrase) -> bool:
    """Whether the phrase is like "a day", which after a quantity means "each day"."""
    plain = phrase.of is None and "more" not in phrase.marks
    return plain and phrase.determiner == "a" and phrase.head in PERIODS


def _letter(phrase: Phrase) -> str:
    if phrase.count == "asked":
        return "W"
    if phrase.quantified:
        return "N" if _only_refers(phrase) else "Q"
    return "T" if _is_time(phrase) else "N"


def _only_refers(phrase: Phrase) -> bool:
    """Whether the phrase is like "the two of them", whose number is no news."""
    bare_number = phrase.determiner == "the" and phrase.count == "number" and not phrase.words
    return bare_number and phrase.of is not None and phrase.of.pronoun is not None


def _is_time(phrase: Phrase) -> bool:
    """Whether the phrase is like "Monday", "each day" or "last week"."""
    if phrase.possessor is not None or phrase.of is not None or phrase.named:
        return False
    head = phrase.head
    if head in DATES and not phrase.plural:
        return True
    if head not in PERIODS:
        return False
    if phrase.determiner in ("each", "this", "that") or "same" in phrase.marks:
        return True
    return any(token.text in SEQUENCE or token.text in DATES for token in phrase.words)
