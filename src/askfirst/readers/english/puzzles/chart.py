"""Every meaning that a grammar gives a run of words.

A rule is a pattern and a function from the meanings of its parts to its own. In a pattern, a
capitalised name is a phrase, `a|b` is either word, a trailing `?` makes a word or a wording
optional, and `#` is a number. A function that returns None rejects that reading. A wording is a
phrase that adds no meaning of its own.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

MAX_READINGS = 24
"""Of any one phrase."""

Meaning: TypeAlias = Any
Rules: TypeAlias = Mapping[str, Mapping[str, Callable[..., Meaning]]]
Wordings: TypeAlias = Mapping[str, Sequence[str]]
_Parts: TypeAlias = tuple[Meaning, ...]
_Found: TypeAlias = dict[str, dict[int, list[_Parts]]]
"""The phrases that start at one word: by name, then by where they end, what each may add."""


class TooAmbiguous(Exception):
    """A phrase has more than MAX_READINGS readings."""


class Word(NamedTuple):
    """A word as written, in lower case; a number also has its value."""

    text: str
    value: int | Fraction | None = None


class _Node:
    """A place in all the patterns that begin alike."""

    def __init__(self) -> None:
        self.after_words: dict[str, list[_Node]] = {}
        self.after_phrase: dict[str, _Node] = {}
        self.complete: list[tuple[str, Callable[..., Meaning] | None]] = []
        self._after_choice: dict[str, _Node] = {}

    def add(self, items: Sequence[str], phrase: str, make: Callable[..., Meaning] | None) -> None:
        if not items:
            self.complete.append((phrase, make))
            return
        if items[0].endswith("?"):
            self.add(items[1:], phrase, make)
        self._after(items[0].removesuffix("?")).add(items[1:], phrase, make)

    def _after(self, item: str) -> _Node:
        nodes = self.after_phrase if item[0].isupper() else self._after_choice
        if item not in nodes:
            nodes[item] = _Node()
            for word in () if item[0].isupper() else item.split("|"):
                self.after_words.setdefault(word, []).append(nodes[item])
        return nodes[item]


class Grammar:
    """Rules and wordings, by the phrase that they make."""

    def __init__(self, rules: Rules, wordings: Wordings) -> None:
        self._rules = [
            *((name, text, make) for name, each in rules.items() for text, make in each.items()),
            *((name, text, None) for name, each in wordings.items() for text in each),
        ]
        items = {item.removesuffix("?") for _, text, _ in self._rules for item in text.split()}
        words = {word for item in items if not item[0].isupper() for word in item.split("|")}
        self.vocabulary = frozenset(words - {"#"})

    @cached_property
    def _root(self) -> _Node:
        root = _Node()
        for phrase, pattern, make in self._rules:
            root.add(pattern.split(), phrase, make)
        return root

    def read(self, phrase: str, words: Sequence[Word]) -> list[Meaning]:
        """The distinct meanings of all the words as this phrase."""
        chart: list[_Found] = [{} for _ in range(len(words) + 1)]
        for start in reversed(range(len(words))):
            chart[start] = self._starting_at(start, words, chart)
        return [meaning for (meaning,) in chart[0].get(phrase, {}).get(len(words), ())]

    def _starting_at(self, start: int, words: Sequence[Word], chart: list[_Found]) -> _Found:
        """The phrases that start here, given all those that start later."""
        found: _Found = defaultdict(dict)
        openings = self._root.after_phrase
        pending: list[tuple[_Node, int, _Parts]] = [(self._root, start, ())]
        while pending:
            node, at, parts = pending.pop()
            for phrase, make in node.complete:
                made = (make(*parts),) if make else ()
                if _is_new(made, found[phrase].setdefault(at, [])) and phrase in openings:
                    pending.append((openings[phrase], at, made))
            if at < len(words):
                pending += _advances(node, at, parts, words[at], chart[at])
        return found


def _is_new(made: _Parts, known: list[_Parts]) -> bool:
    """Record a reading, unless it is rejected or known."""
    if made == (None,) or made in known:
        return False
    if len(known) == MAX_READINGS:
        raise TooAmbiguous
    known.append(made)
    return True


def _advances(
    node: _Node, at: int, parts: _Parts, word: Word, phrases: _Found
) -> Iterator[tuple[_Node, int, _Parts]]:
    """Each way to go on by one word or one phrase."""
    for after in node.after_words.get(word.text, ()):
        yield after, at + 1, parts
    if word.value is not None:
        for after in node.after_words.get("#", ()):
            yield after, at + 1, (*parts, word)
    for phrase, after in node.after_phrase.items():
        if phrase in phrases:
            for end, readings in phrases[phrase].items():
                for made in readings:
                    yield after, end, parts + made
