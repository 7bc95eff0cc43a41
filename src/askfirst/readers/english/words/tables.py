"""Loading the word tables."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent


def curated(name: str) -> dict[str, Any]:
    """One of the files in `data/`."""
    return tomllib.loads((_FOLDER / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def word_set(words: str) -> frozenset[str]:
    """The words of a list that is written with spaces between them."""
    return frozenset(words.split())


def word_pairs(pairs: str) -> list[tuple[str, str]]:
    """The pairs of a list written as `left:right left:right`."""
    return [(left, right) for left, _, right in (pair.partition(":") for pair in pairs.split())]


def class_of_each(classes: Mapping[str, str]) -> dict[str, str]:
    """Turn lists of words by class into each word's class."""
    return {word: name for name, words in classes.items() for word in words.split()}


class SortedTable:
    """A file in `wordnet/`, searched by bisection so that it never has to be parsed."""

    def __init__(self, name: str) -> None:
        self._text = (_FOLDER / "wordnet" / f"{name}.tsv").read_text(encoding="ascii")

    def get(self, key: str) -> list[str]:
        """The fields that follow the key; none if it is absent."""
        text = self._text
        low, high = 0, len(text)
        while low < high:
            start = text.rfind("\n", 0, (low + high) // 2) + 1
            end = text.index("\n", start)
            found, _, fields = text[start:end].partition("\t")
            if found == key:
                return fields.split("\t")
            if found < key:
                low = end + 1
            else:
                high = start
        return []
