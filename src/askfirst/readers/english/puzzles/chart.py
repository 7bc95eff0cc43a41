"""Every meaning that a grammar gives a run of words.

A rule is a pattern and a function from the meanings of its parts to its own. In a pattern, a
capitalised name is a phrase, `a|b` is either word, a trailing `?` makes a word optional, and `#` is
a number. A function that returns None rejects that reading.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

MAX_READINGS = 24
"""Of any one phrase."""

Meaning: TypeAlias = Any
Rules: TypeAlias = Mapping[str, Mapping[str, Any]]


class TooAmbiguous(Exception):
    """A phrase has more than MAX_READINGS readings."""


class Word(NamedTuple):
    """A word as written, in lower case; a number also has its value."""

    text: str
    value: Fraction | None = None


class _Item(NamedTuple):
    phrase: str | None
    words: frozenset[str]
    optional: bool


class Grammar:
    """Rules, by the phrase that they make. No phrase may be made of itself alone."""

    def __init__(self, rules: Rules) -> None:
        self.rules = {
            phrase: [(tuple(map(_item, pattern.split())), make) for pattern, make in each.items()]
            for phrase, each in rules.items()
        }
        patterns = (items for each in self.rules.values() for items, _ in each)
        self.vocabulary = frozenset(w for items in patterns for item in items for w in item.words)

    def read(self, phrase: str, words: Sequence[Word]) -> list[Meaning]:
        """The distinct meanings of all the words as this phrase."""
        return _Chart(self, words).meanings(phrase, 0, len(words))


def _item(written: str) -> _Item:
    if written[0].isupper():
        return _Item(written, frozenset(), False)
    return _Item(None, frozenset(written.removesuffix("?").split("|")), written.endswith("?"))


class _Chart:
    def __init__(self, grammar: Grammar, words: Sequence[Word]) -> None:
        self._rules = grammar.rules
        self._words = words
        self._found: dict[tuple[str, int, int], list[Meaning]] = {}

    def meanings(self, phrase: str, start: int, end: int) -> list[Meaning]:
        key = (phrase, start, end)
        if key not in self._found:
            made = {
                make(*parts): None
                for items, make in self._rules[phrase]
                for parts in self._matches(items, start, end)
            }
            made.pop(None, None)
            if len(made) > MAX_READINGS:
                raise TooAmbiguous
            self._found[key] = list(made)
        return self._found[key]

    def _matches(self, items: Sequence[_Item], at: int, end: int) -> Iterator[tuple[Meaning, ...]]:
        if not items:
            if at == end:
                yield ()
            return
        (phrase, words, optional), rest = items[0], items[1:]
        if optional:
            yield from self._matches(rest, at, end)
        if at == end:
            return
        if phrase is None:
            word = self._words[at]
            if word.text in words:
                yield from self._matches(rest, at + 1, end)
            elif "#" in words and word.value is not None:
                yield from ((word, *later) for later in self._matches(rest, at + 1, end))
            return
        # The rest is matched first: it is shorter, and its fixed words rule most splits out.
        for split in range(at + 1, end + 1) if rest else (end,):
            for later in self._matches(rest, split, end):
                yield from ((meaning, *later) for meaning in self.meanings(phrase, at, split))
