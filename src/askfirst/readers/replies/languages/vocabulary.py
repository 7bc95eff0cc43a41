"""Text as plain words with single spaces, and the phrases that a language has for each meaning."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from askfirst.language import ENGLISH, current, words
from askfirst.language.formats import formats
from askfirst.readers.literals import tidy

GROUP_SPACE = "_"
"""Stands for the space in "1 500", so that a figure is one word."""

_ACCENTS = re.compile("[\u0300-\u036f]")
_SPACED_FIGURE = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3})+(?!\d)")
_UNSAID = re.compile(r"(?<=[^\W\d])(?:'|-(?=[^\W\d]))|[¡!¿]|[ .]+$")
_WORD = re.compile(r"[.,]?\d+(?:[.,'_]\d+)*|[^\W\d]+|[<>]=|\S")


def plain(text: str) -> str:
    """The text without case, accents or final stop, and with a space between words and signs."""
    text = _ACCENTS.sub("", unicodedata.normalize("NFD", tidy(text)))
    text = _SPACED_FIGURE.sub(lambda figure: figure[0].replace(" ", GROUP_SPACE), text)
    return " ".join(_WORD.findall(_UNSAID.sub(" ", text)))


def after(phrases: Iterable[str], said: str) -> Iterator[str]:
    """What is left of plain text after each of the phrases that it begins with."""
    return (said[len(each) + 1 :] for each in phrases if said.startswith(f"{each} "))


def before(phrases: Iterable[str], said: str) -> Iterator[str]:
    """What is left of plain text before each of the phrases that it ends with."""
    return (said[: -len(each) - 1] for each in phrases if said.endswith(f" {each}"))


def around(phrases: Iterable[str], said: str) -> Iterator[tuple[str, str]]:
    """Each way to split plain text in two at one of the phrases."""
    for phrase in phrases:
        for found in re.finditer(f" {re.escape(phrase)}(?= )", said):
            yield said[: found.start()], said[found.end() + 1 :]


class Vocabulary:
    """A language's own words, with those that are understood in every language."""

    def __init__(self, language: str) -> None:
        self.formats = formats(language)
        self._tables: dict[str, dict[str, list[str]]] = {}
        for tables in (words(language), words(ENGLISH)):
            for name, table in tables.items():
                for key, entries in table.items():
                    self._tables.setdefault(name, {}).setdefault(key, []).extend(entries)

    @lru_cache(maxsize=4096)  # noqa: B019 (there is one instance for a language, and it is kept)
    def phrases(self, table: str, key: str) -> tuple[str, ...]:
        """The phrases with one meaning, longest first."""
        entries = self._tables.get(table, {}).get(key, ())
        return tuple(sorted(map(plain, entries), key=len, reverse=True))

    @lru_cache(maxsize=256)  # noqa: B019
    def meanings(self, table: str) -> dict[str, str]:
        """The key of each phrase in a table."""
        return {p: key for key in self._tables.get(table, ()) for p in self.phrases(table, key)}

    @lru_cache(maxsize=256)  # noqa: B019
    def counting(self, key: str, step: int) -> dict[str, int]:
        """The value of each spelling in a row of numbers, which goes up from 0 by `step`."""
        row = enumerate(self._tables.get("numbers", {}).get(key, ()))
        return {plain(word): at * step for at, each in row for word in each.split(",") if word}

    def without(self, key: str, said: str) -> str:
        """Plain text less any of these words at its start and its end, and the commas there."""
        phrases = self.phrases("words", key)
        rest = next(after(phrases, said), None) or next(before(phrases, said), None)
        return self.without(key, rest.removeprefix(", ").removesuffix(" ,")) if rest else said


_vocabularies = lru_cache(maxsize=64)(Vocabulary)


def vocabulary() -> Vocabulary:
    """The current language's."""
    return _vocabularies(current())
