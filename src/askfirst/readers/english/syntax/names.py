"""Which words are names."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from askfirst.readers.english.words.lexicon import CLOSED, DATES, NAMES, Word
from askfirst.readers.english.words.measures import SPELLINGS

if TYPE_CHECKING:
    from askfirst.readers.english.syntax.tokens import Token

_ACRONYM = re.compile(r"\b[A-Z]{2,}s\b")
_MONTH_NAMES = frozenset({"april", "may", "june"})
_NOTABLE = frozenset({*NAMES, "half", "may"})
"""Words that can be a name, or the name of a time, without a capital."""
_DETERMINING = ("determiner", "number", "possessive")


def mark_names(sentences: list[list[Token]], text: str) -> None:
    """A word is a name if it is a known one, or has a capital that nothing else explains."""
    _mark_month_names(sentences)
    cased = not text.isupper() and not text.istitle()
    acronyms = set(_ACRONYM.findall(text))
    inner = (token for sentence in sentences for token in sentence[1:])
    capitalised = {token.text for token in inner if token.capital} if cased else set()
    careless = not cased or text[1:].islower()
    for sentence in sentences:
        for at, token in enumerate(sentence):
            if not (token.capital or token.text in _NOTABLE):
                continue
            if at:
                _mark_time(token, sentence[at - 1])
            if token.text == "will":
                if token.capital and cased and _will_is_somebody(sentence, at):
                    token.name, token.word = True, Word()
            elif _may_be_name(sentence, at) and not _is_acronym(token, acronyms):
                plain = token.word.verb is not None and at > 0 and not (token.capital or careless)
                token.name = not plain and _is_name(sentence, at, capitalised, cased=cased)


def _mark_time(token: Token, previous: Token) -> None:
    """In "the first half" and "in May" the last word names a time."""
    if token.text == "half" and previous.text in ("first", "second"):
        token.text, token.word = "half-time", Word(noun="half")
    elif token.text == "may" and previous.word.closed == "preposition":
        token.text, token.word = "month-of-may", Word(noun="month-of-may")


def _will_is_somebody(sentence: list[Token], at: int) -> bool:
    """Tell "Will has 3" from "Will he have 3"."""
    if at > 0 or len(sentence) == 1:
        return at > 0
    following = sentence[1].word
    return following.verb is not None or following.closed in ("auxiliary", "conjunction")


def _may_be_name(sentence: list[Token], at: int) -> bool:
    """Words of grammar, dates and things that are counted, as in "5 Skittles", are not names."""
    text, word = sentence[at].text, sentence[at].word
    if word.closed is not None or text in CLOSED or text in DATES:
        return False
    if at == 0 or sentence[at - 1].word.closed != "number":
        return True
    modifies = at + 1 < len(sentence) and sentence[at + 1].word.plural
    return text not in SPELLINGS and (modifies or not word.plural or text in NAMES)


def _is_acronym(token: Token, acronyms: set[str]) -> bool:
    """Whether the text writes this word like "DVDs"."""
    return token.word.plural and token.text[:-1].upper() + "s" in acronyms


def _is_name(sentence: list[Token], at: int, capitalised: set[str], *, cased: bool) -> bool:
    """Go by the capital where that tells something, and otherwise by the list of names."""
    text, word = sentence[at].text, sentence[at].word
    if sentence[at].capital and cased:
        return at > 0 or text in capitalised or text in NAMES or not word.known
    if at > 0 and sentence[at - 1].word.closed in _DETERMINING:
        return False
    return text in NAMES and (not word.known or not capitalised or at == 0)


def _mark_month_names(sentences: list[list[Token]]) -> None:
    """April is somebody if she does something. Her name then differs from the month by its case."""
    months = [
        (sentence, at)
        for sentence in sentences
        for at, token in enumerate(sentence)
        if token.capital and token.text in _MONTH_NAMES
    ]
    people = {sentence[at].text for sentence, at in months if _acts(sentence, at)}
    for sentence, at in months:
        if (token := sentence[at]).text in people:
            token.text, token.word = token.text.title(), Word(known=False)


def _acts(sentence: list[Token], at: int) -> bool:
    """Tell "April has 3" from "sales in April fell"."""
    if at + 1 == len(sentence) or (at > 0 and sentence[at - 1].word.closed == "preposition"):
        return False
    return sentence[at + 1].text in ("has", "had") or sentence[at + 1].word.mostly_verb
