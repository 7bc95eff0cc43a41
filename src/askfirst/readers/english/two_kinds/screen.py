"""A quick look at the tokens, which turns most other stories away."""

from __future__ import annotations

from itertools import pairwise

from askfirst.readers.english.syntax.tokens import Token
from askfirst.readers.english.two_kinds.vocabulary import (
    COMPARING,
    COMPOUNDS,
    MODELLED,
    ONLY_IN_COMPOUNDS,
    UNMODELLED,
)
from askfirst.readers.english.words.inflection import plural
from askfirst.readers.english.words.measures import COINS
from askfirst.readers.english.words.tables import word_set

MAX_NUMBERS = 14
MAX_TOKENS = 200
_FEWEST_NUMBERS = 3
_NATURAL = frozenset({*map(plural, COINS), "nickles", "legs", "wheels", "heads"})
_RATED = word_set("""dollars dollar cents euros pounds rupees pesos points each every per apiece
    cost costs price priced worth hold holds held seat seats carry carries contain contains weigh
    weighs weighing sleep sleeps fit fits accommodate accommodates total total-of altogether""")
_ASKING = word_set("how-many number long")
_STOPPING = ("unsupported", "quantifier", "ratio")
_BARRED = (UNMODELLED | {"#/"}) - MODELLED


def may_fit(sentences: list[list[Token]]) -> bool:
    """Whether the story has enough numbers, and no word whose meaning would be lost."""
    tokens = [token for sentence in sentences for token in sentence]
    texts = {token.text for token in tokens}
    if len(tokens) > MAX_TOKENS or not _BARRED.isdisjoint(texts):
        return False
    if _ASKING.isdisjoint(texts) and not {"how-much", "each"} <= texts:
        return False
    numbers = [token for token in tokens if token.value is not None]
    if len(numbers) > MAX_NUMBERS or (_NATURAL.isdisjoint(texts) and not _may_rate(numbers, texts)):
        return False
    if not COMPARING.isdisjoint(texts) and not _compares_counts(sentences):
        return False
    if any(token.word.closed in _STOPPING and token.text not in MODELLED for token in tokens):
        return False
    return tokens[-1].text not in ONLY_IN_COMPOUNDS and all(
        (token.text, following.text) in COMPOUNDS
        for token, following in pairwise(tokens)
        if token.text in ONLY_IN_COMPOUNDS
    )


def _compares_counts(sentences: list[list[Token]]) -> bool:
    """Whether just one sentence compares, and no question does."""
    comparing = [s for s in sentences if not COMPARING.isdisjoint([token.text for token in s])]
    pairs = {(a.text, b.text) for sentence in comparing for a, b in pairwise(sentence)}
    return len(comparing) == 1 and ("how-many", "more") not in pairs


def _may_rate(numbers: list[Token], texts: set[str]) -> bool:
    """Whether there are numbers enough for two rates and a total, and some sign of a rate."""
    if len(numbers) < _FEWEST_NUMBERS:
        return False
    return not _RATED.isdisjoint(texts) or any("-" in text for text in texts)
