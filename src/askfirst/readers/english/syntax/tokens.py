"""Text to sentences of tokens."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from askfirst.errors import InputError
from askfirst.problem.values import MAX_DIGITS
from askfirst.readers.english.refusal import Span
from askfirst.readers.english.syntax.names import mark_names
from askfirst.readers.english.words.lexicon import (
    ABBREVIATIONS,
    CACHED_WORDS,
    CONTRACTIONS,
    IDIOMS,
    NAMES,
    Word,
    look_up,
)
from askfirst.readers.english.words.measures import CURRENCIES, SPELLINGS

_NUMERAL = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?|(?<![\w.])\.[0-9]+"
_TOKEN = re.compile(
    rf"""(?=\S)(?:(?P<word>(?:\b[b-z]\ -\ )?[^\W\d_¼-¾⅐-⅞][^\W_]*(?:[\u0300-\u036f][^\W_]*)*
        (?:[-'][^\W\d_]+|/false\b)*)
    |(?P<ratio>[0-9]+\ ?:\ ?[0-9]+)
    |(?P<ordinal>[0-9]+(?:st|nd|rd|th)\b)
    |(?P<fraction>(?:[0-9]+[ -])?[0-9]+/[0-9]+(?:ths?\b|rds?\b)?|(?:[0-9]+\ ?)?[¼-¾⅐-⅞])
    |(?P<sized>(?:{_NUMERAL})(?:-[a-z]+)+)
    |(?P<number>(?:(?<![\w)%])[-−])?(?:{_NUMERAL}))
    |(?P<mark>\S))""",
    re.VERBOSE | re.IGNORECASE,
)
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("’‘`´", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("\u00a0\u202f\u2009\u200b\ufeff", " ")
    | {"⁄": "/"}
)
_SUFFIXES = {"n't": "not", "'ll": "will", "'re": "are", "'ve": "have", "'m": "am", "'s": "'s"}
_STOPS = frozenset(".?!;")
_NUMBER, _MARK = Word(closed="number"), Word(closed="mark")
_MODIFIER = Word(adjective=True, mostly_adjective=True)


@dataclass(slots=True)
class Token:
    """A word, a number or a punctuation mark."""

    text: str
    """In lower case; for an idiom, the word that it is read as."""
    start: int
    end: int
    word: Word
    value: Fraction | None = None
    """Of a number, or of the number within a modifier such as "5-dollar"."""
    capital: bool = False
    name: bool = False

    @property
    def span(self) -> Span:
        """Where it stands."""
        return Span(self.start, self.end)


def number_token(value: Fraction, start: int, end: int, text: str = "#") -> Token:
    """A number. Its text is "#", or "#/" if it was written as a fraction."""
    return Token(text, start, end, _NUMBER, value)


def sized_token(value: Fraction, unit: str, start: int, end: int) -> Token:
    """A modifier with a number in it, such as "5-dollar"."""
    return Token(f"{value}-{look_up(unit).noun or unit}", start, end, _MODIFIER, value)


def word_token(text: str, start: int, end: int) -> Token:
    """A word that stands for the text in this span."""
    return Token(text, start, end, look_up(text))


def split_sentences(text: str) -> list[list[Token]]:
    """The text's sentences, without their stops."""
    sentences: list[list[Token]] = [[]]
    tokens = _scan(text.translate(_TYPOGRAPHY))
    for at, token in enumerate(tokens):
        if token.text not in _STOPS:
            sentences[-1].append(token)
        elif token.text != "." or not _abbreviates(tokens, at):
            sentences.append([])
    sentences = [_join_idioms(_place_currency(sentence)) for sentence in sentences if sentence]
    mark_names(sentences, text)
    return sentences


def _scan(text: str) -> list[Token]:
    """The text's words, numbers and marks, without its quotation marks."""
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        kind, written, (start, end) = match.lastgroup, match[0], match.span()
        if kind == "word":
            lower, word, capital = _spelling(written)
            if word is None:
                tokens.extend(_expand(lower, start, end, capital))
            elif start and text[start - 1].isdigit() and not (lower in SPELLINGS or word.plural):
                tokens.append(Token(lower, start, end, Word(closed="unsupported")))
            else:
                tokens.append(Token(lower, start, end, word, None, capital))
        elif kind != "mark":
            tokens.append(_numeric(kind, written.lower(), start, end))
        elif written == "'" and text[start - 1 : start] in ("s", "S"):
            closes_quotation = text.find(" '", 0, start) >= 0
            if not closes_quotation:
                tokens.append(Token("'s", start, end, _MARK))
        elif written not in "'\"":
            tokens.append(Token("," if written in "—–" else written, start, end, _MARK))
    return tokens


@lru_cache(CACHED_WORDS)
def _spelling(written: str) -> tuple[str, Word | None, bool]:
    """A word in lower case, its readings unless it must be expanded, and if it had a capital."""
    lower = written.lower()
    plain = not ("'" in lower or " " in lower or lower in CONTRACTIONS)
    return lower.replace(" ", ""), look_up(lower) if plain else None, written[0].isupper()


def _expand(lower: str, start: int, end: int, capital: bool) -> list[Token]:
    """The words in a contraction or a possessive."""
    if lower in CONTRACTIONS:
        return [
            _numeric("number", part, start, end) if part.isdigit() else word_token(part, start, end)
            for part in CONTRACTIONS[lower].split()
        ]
    for suffix, meaning in _SUFFIXES.items():
        if lower.endswith(suffix):
            stem, joint = lower.removesuffix(suffix), end - len(suffix)
            word = _MARK if meaning == "'s" else look_up(meaning)
            return [
                Token(stem, start, joint, look_up(stem), capital=capital),
                Token(meaning, joint, end, word),
            ]
    return [Token(lower, start, end, look_up(lower), capital=capital)]


def _numeric(kind: str | None, text: str, start: int, end: int) -> Token:
    """The token for something written in digits: "5", "5th", "5-inch", "2:3", "1 1/2", "½"."""
    if len(text) > MAX_DIGITS and sum(map(str.isdigit, text)) > MAX_DIGITS:
        raise InputError(f"a number may have at most {MAX_DIGITS} digits: {text[:20]}...")
    if kind == "number":
        return number_token(_value(text), start, end)
    if kind == "ordinal":
        return Token(text, start, end, _MODIFIER)
    if kind == "sized":
        numeral, _, unit = text.partition("-")
        return sized_token(Fraction(numeral.replace(",", "")), unit, start, end)
    if kind == "ratio":
        return Token(text.replace(" ", ""), start, end, Word(closed="ratio"))
    if not text[-1].isascii():
        part = Fraction(unicodedata.numeric(text[-1])).limit_denominator(10)
        return number_token(int(text[:-1] or 0) + part, start, end, "#/")
    *whole, top, bottom = map(int, re.findall("[0-9]+", text))
    if bottom == 0:
        return Token(text, start, end, _MARK)
    return number_token(sum(whole) + Fraction(top, bottom), start, end, "#/")


@lru_cache(maxsize=4096)
def _value(numeral: str) -> Fraction:
    """The number that some digits spell: "1,200", "−3.5"."""
    return Fraction(numeral.replace(",", "").replace("−", "-"))


def _abbreviates(tokens: list[Token], at: int) -> bool:
    """Whether the full stop here only ends an abbreviation."""
    before = tokens[at - 1].text if at else ""
    if before in ABBREVIATIONS:
        return True
    if at + 1 == len(tokens) or tokens[at + 1].capital:
        return False
    following = tokens[at + 1]
    goes_on = following.word.closed in ("preposition", "conjunction", "mark")
    return goes_on and (before in SPELLINGS or before in ("ea", "sq"))


def _place_currency(tokens: list[Token]) -> list[Token]:
    """Read "$5" as "5 dollars", and "5¢" as "5 cents"."""
    for at, token in enumerate(tokens):
        if token.word is not _MARK:
            continue
        if token.text == "¢":
            tokens[at] = word_token("cents", token.start, token.end)
        elif token.text in CURRENCIES:
            unit = word_token(CURRENCIES[token.text], token.start, token.end)
            tokens[at] = unit
            if at + 1 < len(tokens) and tokens[at + 1].word is _NUMBER:
                number = tokens[at + 1]
                number.start, unit.end = token.start, number.end
                tokens[at : at + 2] = number, unit
                if at + 2 < len(tokens) and tokens[at + 2].word.noun == unit.word.noun:
                    unit.end = tokens.pop(at + 2).end
    return tokens


def _index_idioms() -> dict[str, dict[str, list[tuple[str, ...]]]]:
    """The idioms by their first word and then their second ("" if none), the longest first."""
    index: dict[str, dict[str, list[tuple[str, ...]]]] = {}
    for run in sorted(IDIOMS, key=len, reverse=True):
        second = run[1] if len(run) > 1 else ""
        index.setdefault(run[0], {}).setdefault(second, []).append(run)
    return index


_IDIOMS_FROM = _index_idioms()


def _join_idioms(tokens: list[Token]) -> list[Token]:
    """Make one token of each run of words that acts as one: "in all", "a few"."""
    texts = (*[token.text for token in tokens], "")
    joined: list[Token] = []
    done = 0
    for at, text in enumerate(texts):
        if text not in _IDIOMS_FROM or at < done:
            continue
        idioms = _IDIOMS_FROM[text]
        for run in (*idioms.get(texts[at + 1], ()), *idioms.get("", ())):
            end = at + len(run)
            if texts[at:end] == run and not _runs_on(run, tokens[end : end + 1]):
                joined += tokens[done:at]
                text = IDIOMS[run]
                joined.append(Token(text, tokens[at].start, tokens[end - 1].end, look_up(text)))
                done = end
                break
    return joined + tokens[done:]


def _runs_on(run: tuple[str, ...], following: list[Token]) -> bool:
    """Whether the words begin something longer: "in all the boxes", "at the end of May"."""
    if not following:
        return False
    after = following[0]
    if run in (("in", "all"), ("to", "start", "with"), ("to", "begin", "with")):
        return after.text in ("the", "of", "his", "her", "their", "#", "two", "three", "four")
    if run == ("total", "of"):
        return after.word.closed in ("determiner", "possessive")
    if run == ("up", "to"):
        return after.value is None and after.text not in CURRENCIES
    if run[-1] in ("that", "this") and run[0] in ("after", "before"):
        return after.word.noun is not None and not after.capital and after.text not in NAMES
    return after.text == "of" and run[-1] in ("end", "start", "beginning", "piece")
