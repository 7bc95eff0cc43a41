"""The numbers in running English text, each with its place."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from askfirst.problem import Number
from askfirst.readers.literals.number_words import (
    CARDINALS,
    ORDINALS,
    PARTS,
    Spelt,
    Word,
    numbers_at,
)
from askfirst.readers.literals.numbers import read_number
from askfirst.readers.literals.unit_table import units_named

_TOKEN = re.compile(
    r"(?P<figure>(?:\d+(?: and | |-))?\d+[/⁄]\d+(?![/⁄]|[.,]?\d)|(?:\d+ ?)?[¼-¾⅐-⅞]"
    r"|(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.)])\.\d+)"
    r"|[^\W\d_]+(?:['’][^\W\d_]+)?|(?P<joint>(?<=[^\W\d_])-(?=[^\W\d_]))|\S"
)
_CURRENCY_BEFORE = re.compile(r"([$£€¥₹]) ?$")
_MINUS_BEFORE = re.compile(r"(?:(?:^|(?<=[(=:,])|(?<=[^\d\s)%]) )[-−]|\bnegative )$", re.I)
_SIGN_AFTER = re.compile(r" ?(?:(%|percent\b|per cent\b)|([¢€£$])(?! ?\.?\d))", re.IGNORECASE)
_SUFFIXES = ("st", "nd", "rd", "th")
_AFTER_A_PART = ("of", "as", "the", "is", "are", "was", "were", "more", "less", "than", "full")
_BEFORE_SECONDS = ("a", "per", "each", "every", "one")


@dataclass(frozen=True, slots=True)
class FoundNumber:
    """A number in a text. `text[start:end]` is all of it, with its signs."""

    value: Number
    """As written: 20 for "20%", and 3 for "third" in "the third day"."""
    start: int
    end: int
    form: Literal["digits", "words", "fraction", "ordinal"]
    """A mixed number is a `fraction`; "3 dozen" and "1.5 million" are `digits`."""
    sign: str = ""
    """"%" for a percentage, however it is spelt, or the sign of a currency."""


class _Token(NamedTuple):
    word: Word
    start: int
    end: int


def find_numbers(text: str) -> list[FoundNumber]:
    """Every number in the text, in order. Each digit of the text is in one of them.

    "A" alone is no number, nor is "twice". A time or a ratio such as 3:30 is two numbers. "Three
    quarters" is 3 (coins) unless a hyphen or what follows makes it a fraction. NoFit for a number
    of more digits than the limit.
    """
    tokens = [token for match in _TOKEN.finditer(text) for token in _tokens(match)]
    words = [token.word for token in tokens]
    found: list[FoundNumber] = []
    at = 0
    while at < len(tokens):
        if spelt := _ordinal(tokens, at):
            start, end = tokens[at].start, tokens[spelt.end - 1].end
            found.append(FoundNumber(spelt.value, start, end, "ordinal"))
        elif spelt := _number(text, tokens, words, at):
            found.append(_signed(text, tokens[at : spelt.end], spelt.value, found))
        at = spelt.end if spelt else at + 1
    return found


def _tokens(match: re.Match[str]) -> list[_Token]:
    if not match["figure"]:
        return [] if match["joint"] else [_Token(match[0].lower(), *match.span())]
    if (value := read_number(match[0], decimal=".")) is not None:
        return [_Token(value, *match.span())]
    # Such as "5 4/3", which is no mixed number, and "1/0".
    pieces = re.finditer(r"\d+[/⁄][1-9]\d*|\d+|\S", match[0])
    return [
        _Token(
            piece[0] if (part := read_number(piece[0])) is None else part,
            match.start() + piece.start(),
            match.start() + piece.end(),
        )
        for piece in pieces
    ]


def _ordinal(tokens: list[_Token], at: int) -> Spelt | None:
    word, following = tokens[at].word, _word(tokens, at + 1)
    if isinstance(word, int) and following in _SUFFIXES and tokens[at + 1].start == tokens[at].end:
        return Spelt(word, at + 2)
    if word in ("twenty", "thirty") and ORDINALS.get(str(following), 10) < 10:
        joined = following != "second" or _word(tokens, at - 1) == "the"
        return Spelt(CARDINALS[str(word)] + ORDINALS[str(following)], at + 2) if joined else None
    before = _word(tokens, at - 1)
    counted = not isinstance(before, str) or before in CARDINALS or before in _BEFORE_SECONDS
    if (word == "second" and (counted or before == "-")) or (word, before) == ("first", "at"):
        return None
    return Spelt(ORDINALS[word], at + 1) if isinstance(word, str) and word in ORDINALS else None


def _number(text: str, tokens: list[_Token], words: list[Word], at: int) -> Spelt | None:
    if words[at] == "point":
        return None
    for spelt in numbers_at(words, at):
        last = str(words[spelt.end - 1])
        if last == "grand" or (last == "k" and tokens[spelt.end - 1].start > tokens[at].end):
            continue
        is_part = last.removesuffix("s") in PARTS and "and" not in words[at : spelt.end]
        if not is_part or last == "half" or _is_fraction(text, tokens, spelt.end - 1):
            return spelt
    return None


def _is_fraction(text: str, tokens: list[_Token], at: int) -> bool:
    """Tell "a third of" from "a third box", and "three quarters of" from the coins."""
    word, following = str(tokens[at].word), str(_word(tokens, at + 1))
    if text[tokens[at].start - 1] == "-" or (word.endswith("s") and word != "quarters"):
        return True
    if word.startswith("quarter"):
        measured = any(unit.measure != "money" for unit in units_named(following))
        return following in ("of", "as", "the", "full") or (measured and following != "in")
    return following in _AFTER_A_PART or not following.isalpha()


def _signed(
    text: str, tokens: list[_Token], value: Number, earlier: list[FoundNumber]
) -> FoundNumber:
    start, end, sign = tokens[0].start, tokens[-1].end, ""
    written = text[start:end].lower()
    free = max(start - 12, earlier[-1].end if earlier else 0)
    if currency := _CURRENCY_BEFORE.search(text, free, start):
        start, sign = currency.start(), currency[1]
    elif after := _SIGN_AFTER.match(text, end):
        end, sign = after.end(), after[2] or "%"
    if minus := _MINUS_BEFORE.search(text, free, start):
        start, value = minus.start() + minus[0].startswith(" "), -value
    parts = any(str(token.word).removesuffix("s") in PARTS for token in tokens[-1:])
    if parts or re.search("[/⁄¼-¾⅐-⅞]", written):
        return FoundNumber(value, start, end, "fraction", sign)
    return FoundNumber(value, start, end, "words" if written[0].isalpha() else "digits", sign)


def _word(tokens: list[_Token], at: int) -> Word:
    return tokens[at].word if 0 <= at < len(tokens) else ""
