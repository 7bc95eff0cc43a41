"""Text to sentences of tokens, each with the word classes that it can stand for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from askfirst.errors import InputError
from askfirst.forgetting import personal
from askfirst.problem import Number
from askfirst.readers.english.plain import lexicon
from askfirst.readers.literals import NoFit, find_numbers, tidy, units_named

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_PIECE = re.compile(rf"n['’]t\b|['’]s\b|(?:(?!n['’]t\b){_LETTER})+(?:-{_LETTER}+)*|\S", re.I)
_SPELLED_OUT = {"n't": "not", "'": "'s", "ca": "can", "whats": "what"}
_SIGNS = {"$": "dollar", "£": "pound", "€": "euro", "¥": "yen", "₹": "rupee", "¢": "cent"}
_AFTER_IN = frozenset({"all", "total", "each", "the", "a", "an", "his", "her", "their"})
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "miss"})


class Token(NamedTuple):
    """A word in lower case, a number or a mark."""

    text: str
    start: int
    end: int
    classes: frozenset[str]
    value: Number | None = None


def sentences(text: str) -> list[list[Token]]:
    """The sentences, without their stops."""
    found: list[list[Token]] = [[]]
    for token in _tokens(text):
        if token.text == "." and found[-1] and found[-1][-1].text in (*_TITLES, "st"):
            continue
        if token.text in ".?" or (token.text == "!" and found[-1][-1:] and not found[-1][-1].value):
            found.append([])
        else:
            found[-1].append(token)
    return [_with_particles(sentence) for sentence in found if sentence]


def _with_particles(tokens: list[Token]) -> list[Token]:
    """Mark the words that the table of verbs joins to the verb before them."""
    words = [token.text for token in tokens]
    for at, token in enumerate(tokens):
        for end in (at + 3, at + 2) if "VERB" in token.classes else ():
            phrase = [lexicon.stem(token.text), *words[at + 1 : end]]
            opens_phrase = phrase[-1] == "in" and _AFTER_IN.intersection(words[end : end + 1])
            if " ".join(phrase) in lexicon.PHRASAL and not opens_phrase:
                for index in range(at + 1, min(end, len(tokens))):
                    tokens[index] = tokens[index]._replace(classes=frozenset({"PARTICLE", "ANY"}))
                break
    return tokens


def _tokens(text: str) -> Iterator[Token]:
    """A sign becomes a word after its number, so that "$5" is read as "5 dollars" is."""
    try:
        numbers = [number for number in find_numbers(text) if number.form != "ordinal"]
    except NoFit as fault:
        raise InputError(str(fault)) from None
    at = 0
    for number in numbers:
        value, start, end, sign = number.value, number.start, number.end, number.sign
        yield from _words(text, at, start)
        classes = {"SIGNED"} if value < 0 else {"NUMBER", "SIGNED"}
        if value == 1 or 0 < value < 1:
            classes.add("ONE" if value == 1 else "PART")
        if number.form == "fraction":
            classes.add("FRACTION")
        yield Token(tidy(text[start:end]), start, end, frozenset(classes), value)
        if sign == "%":
            yield Token("percent", start, end, frozenset())
        elif sign:
            yield Token(_SIGNS[sign], start, end, frozenset({"UNIT", "MONEY", "SIGN"}))
        at = end
    yield from _words(text, at, len(text))


def _words(text: str, start: int, end: int) -> Iterator[Token]:
    for piece in _PIECE.finditer(text, start, end):
        word = tidy(piece[0]) or piece[0]
        word = _SPELLED_OUT.get(word, word)
        yield Token(word, *piece.span(), _classes(word, capital=piece[0][0].isupper()))


@personal
@lru_cache(maxsize=20_000)
def _classes(word: str, *, capital: bool) -> frozenset[str]:
    """The classes that the grammar files write in capitals."""
    if not word[0].isalpha():
        return frozenset()
    plain, forms = lexicon.verb_form(word)
    coin = lexicon.singular(word) in lexicon.NOT_UNITS and word != "pence"
    units = () if coin else units_named(word)
    measures = {unit.measure for unit in units} - {"percent"}
    signs = {sign for _, sign in lexicon.ADJECTIVES.get(word, ())}
    free = not lexicon.is_reserved(word) and word not in lexicon.TIMES
    many = lexicon.singular(word) != word
    noun = free and (forms.isdisjoint(("past", "participle")) or "plain" in forms)
    holds = {
        "WORD": free,
        "TRAIT": free and not many,
        "NOUN": noun,
        "PLURAL": noun and (many or word in lexicon.INVARIANT),
        "SINGULAR": noun and not many,
        "NAME": (free and (capital or (noun and not many))) or word in lexicon.NAMES,
        "PROPER": (free and capital) or word in lexicon.NAMES,
        "GIVEN": word in lexicon.NAMES,
        "TITLE": word in _TITLES,
        "UNIT": bool(measures),
        "MONEY": "money" in measures,
        "PERIOD": "time" in measures,
        "DATE": word in lexicon.TIMES,
        "VERB": bool(forms),
        "MOVES": bool(forms) and plain in lexicon.MOVES,
        "CHANGES": bool(forms) and plain in lexicon.CHANGING,
        "FINITE": bool(forms - {"ing"}),
        "PARTICIPLE": "participle" in forms,
        "NEWVERB": free and not forms,
        "INFLECTED": word.endswith(("ed", "s")),
        "ING": free and word.endswith("ing") and len(word) > 4,
        "ATTRIBUTE": lexicon.singular(word) in lexicon.ATTRIBUTES,
        "ADJECTIVE": 0 in signs,
        "COMPARATIVE": bool(signs - {0}),
        "LETTER": len(word) == 1,
        "ANY": True,
    }
    return frozenset(name for name, held in holds.items() if held)
