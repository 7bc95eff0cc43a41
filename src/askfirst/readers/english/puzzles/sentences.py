"""A text as sentences that the puzzle grammar reads, if it has no others."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from askfirst.problem import Source
from askfirst.readers.english.puzzles.chart import Word
from askfirst.readers.english.puzzles.grammar import BESIDE, GRAMMAR, ONE, SOMEBODY
from askfirst.readers.english.puzzles.terms import LETTERS, Term
from askfirst.readers.english.syntax.tokens import Token

MAX_WORDS = 60
"""In one sentence."""
MAX_SENTENCES = 6
"""The steps of one calculation count as one."""

_RESPELT = {
    "whats": "what is",
    "im": "i am",
    "u": "you",
    "pls": "please",
    "plz": "please",
    "–": "-",
}
_KNOWN = GRAMMAR.vocabulary.union(_RESPELT)
_PICKING = frozenset(
    {
        "thinks",
        "thought",
        "thinking",
        "picks",
        "picked",
        "chooses",
        "chose",
        "adds",
        "added",
        "subtracts",
        "subtracted",
        "multiplies",
        "multiplied",
        "divides",
        "divided",
        "doubles",
        "doubled",
    }
)
_TOUCHING = frozenset({*LETTERS, "(", "["})


class Sentence(NamedTuple):
    """Words, where they stand, and what they may mean."""

    words: list[Word]
    source: Source
    readings: list[Term]


def sentences_of(text: str, tokens: list[list[Token]]) -> list[Sentence]:
    """The sentences, with the steps of one calculation joined; none if any cannot be read."""
    if not tokens or _has_foreign_word(tokens[0]):
        return []
    runs: list[list[Word]] = []
    name = _thinker(tokens[0])
    for run in tokens:
        words = _words(text, run, name) if len(run) <= MAX_WORDS else None
        if not words or _is_doubtful(words) or _has_loose_x(words) or _is_factorial(text, run[-1]):
            return []
        runs.append(words)
    if any(word.text in ("other", "another") for words in runs for word in words):
        runs = [_with_pronouns(words) for words in runs]
    return _read(text, runs, tokens, MAX_SENTENCES) or []


def _read(
    text: str, runs: Sequence[list[Word]], tokens: Sequence[list[Token]], room: int
) -> list[Sentence] | None:
    """Take as few runs for the first sentence as lets all the rest be read."""
    if not runs:
        return []
    words: list[Word] = []
    for count, run in enumerate(runs, 1):
        words = [*words, Word("."), *run] if words else run
        if not room or len(words) > MAX_WORDS:
            break
        readings = GRAMMAR.read("Sentence", words)
        if readings and (rest := _read(text, runs[count:], tokens[count:], room - 1)) is not None:
            start, end = tokens[0][0].start, tokens[count - 1][-1].end
            return [Sentence(words, Source(text[start:end], start, end), readings), *rest]
    return None


def _has_foreign_word(tokens: list[Token]) -> bool:
    """A quick test that turns most stories away. The first word may be a name."""
    for token in tokens[1:]:
        word = token.text
        if word not in _KNOWN and word.isalpha() and len(word) == token.end - token.start:
            return True
    return False


def _thinker(tokens: list[Token]) -> str | None:
    """The name in an opening such as "Ida is thinking of a number"."""
    if len(tokens) < 4 or not (tokens[1].text in _PICKING or tokens[2].text == "thinking"):
        return None
    return tokens[0].text if tokens[0].name else None


def _words(text: str, tokens: list[Token], name: str | None) -> list[Word] | None:
    """The words as written, with each number as one; None if any is foreign."""
    words: list[Word] = []
    for at, token in enumerate(tokens):
        spelt = SOMEBODY if token.text == name else _spelling(text, tokens, at)
        if token.text in ("#", "#/") and token.value is not None:
            whole = token.value.denominator == 1
            words.append(Word(spelt, token.value.numerator if whole else token.value))
            continue
        for piece in _pieces(spelt):
            if piece.value is None and piece.text not in _KNOWN:
                return None
            if spelt[0] == piece.text and piece.text in _TOUCHING and _touches(text, token):
                words.append(Word(BESIDE))
            words.append(piece)
    return words


def _spelling(text: str, tokens: list[Token], at: int) -> str:
    """The token as written, unless it is a part of a word: "thrice" is "3" and "times"."""
    token = tokens[at]
    spelt = text[token.start : token.end].lower()
    shared = (at and tokens[at - 1].start == token.start) or (
        at + 1 < len(tokens) and tokens[at + 1].start == token.start
    )
    if shared or "'" in spelt or "’" in spelt:
        return token.text if token.value is None else str(token.value)
    return _RESPELT.get(spelt, spelt)


def _pieces(spelt: str) -> list[Word]:
    """The words of an idiom, or the terms of a ratio."""
    if ":" not in spelt:
        return [Word(word) for word in spelt.split()]
    pieces = spelt.replace(":", " : ").split()
    return [Word(piece, int(piece) if piece.isdecimal() else None) for piece in pieces]


def _touches(text: str, token: Token) -> bool:
    """Whether it is written against a number."""
    return text[token.start - 1 : token.start].isdigit()


def _is_doubtful(words: list[Word]) -> bool:
    """Whether a number could be taken apart: "10-1/2", "x/2/3", "the mean of 100,200 and 300"."""
    averaged = any(word.text in ("average", "mean") for word in words)
    return any(
        ("/" in word.text and ("-" in word.text[1:] or before.text in ("/", "^")))
        or (averaged and "," in word.text and not word.text.endswith("000"))
        for before, word in zip([Word(""), *words], words, strict=False)
        if word.value is not None
    )


def _has_loose_x(words: list[Word]) -> bool:
    """Whether the x of "2 x - y" could be the letter as well as the sign of a product."""
    signs = ("-", "−")
    repeated = words.count(Word("x")) > 1
    return any(
        before.value is not None and (after.text in signs or (repeated and after.text[0] in signs))
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
        if word.text == "x"
    )


def _is_factorial(text: str, last: Token) -> bool:
    return last.value is not None and text.startswith("!", last.end)


def _with_pronouns(words: list[Word]) -> list[Word]:
    """Mark the "one" of "one is twice the other"."""
    return [
        Word(ONE) if word.text == "one" and _is_subject(before.text, after.text) else word
        for before, word, after in zip(
            [Word(","), *words], words, [*words[1:], Word(",")], strict=False
        )
    ]


def _is_subject(before: str, after: str) -> bool:
    return before in (",", "and", "if", "that", "but") and after in ("is", "exceeds", "equals")
