"""A text as the plain words that the puzzle grammar reads, if it has no others."""

from __future__ import annotations

from typing import NamedTuple

from askfirst.problem import Source
from askfirst.readers.english.puzzles.chart import Word
from askfirst.readers.english.puzzles.grammar import GRAMMAR
from askfirst.readers.english.syntax.tokens import Token

MAX_WORDS = 60
"""In one sentence."""
MAX_SENTENCES = 6

_CARRYING_ON = ("the result", "the answer", "my answer", "then ", "i ", "you ", "add ", "subtract ")
_OPENING = ("if ", "when ", "i ", "you ", "think ")


class Sentence(NamedTuple):
    """Words, and where they stand."""

    words: list[Word]
    source: Source


def sentences_of(text: str, tokens: list[list[Token]]) -> list[Sentence]:
    """The sentences, with the steps of one calculation joined; none if any word is foreign."""
    sentences: list[Sentence] = []
    for run in tokens:
        words = _words(text, run) if len(run) <= MAX_WORDS else []
        if not words:
            return []
        start, end = run[0].start, run[-1].end
        if sentences and _carries_on(sentences[-1].source.text.lower(), text[start:end].lower()):
            before = sentences.pop()
            words, start = [*before.words, Word(","), *words], before.source.start or 0
        if len(words) > MAX_WORDS or len(sentences) == MAX_SENTENCES:
            return []
        sentences.append(Sentence(words, Source(text[start:end], start, end)))
    return sentences


def _carries_on(before: str, sentence: str) -> bool:
    thinking = before.startswith("i am thinking") and sentence.startswith(("if ", "when "))
    return thinking or (before.startswith(_OPENING) and sentence.startswith(_CARRYING_ON))


def _words(text: str, tokens: list[Token]) -> list[Word]:
    """The words as written, with each number as one. The tokens' own readings are a story's."""
    words: list[Word] = []
    starts = [token.start for token in tokens]
    for token in tokens:
        spelt = text[token.start : token.end].lower()
        # One written word can be several tokens, as "thrice" is "3 times".
        if starts.count(token.start) > 1 or {"'", "’"}.intersection(spelt):
            spelt = str(token.value) if token.word.closed == "number" else token.text
        if token.word.closed == "number":
            # "10-1/2" is a subtraction as well as a mixed number.
            if token.text == "#/" and "-" in spelt and "/" in spelt:
                return []
            words.append(Word(spelt, token.value))
            continue
        for word in spelt.replace("'s", "is").split():
            if word not in GRAMMAR.vocabulary or word == "#":
                return []
            words.append(Word(word))
    return words
