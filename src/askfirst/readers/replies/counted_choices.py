"""Choices that stand for amounts ("none", "twice", "3 or more", "18-64"), and picking by amount."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from askfirst.forgetting import personal
from askfirst.problem import Number
from askfirst.readers.literals import NoFit, find_numbers, tidy
from askfirst.readers.literals.number_words import SCALES

_WORDS = {"none": 0, "never": 0, "nothing": 0, "nil": 0, "once": 1, "twice": 2, "thrice": 3}
_SCALED = re.compile(rf"(?:{'|'.join(SCALES)})$")
_SHAPES = {
    r"#": "[]",
    r"#\+|# (?:or|and) (?:more|over|above|older|up|higher|longer)|at least #|(?:>=|≥) ?#": "[",
    r"(?:over|above|more than|older than|longer than|>) ?#": "(",
    r"# (?:or|and) (?:less|fewer|under|below|younger)|(?:at most|up to|<=|≤) ?#": "]",
    r"(?:under|below|less than|fewer than|younger than|<) ?#": ")",
    r"(?:from )?# ?(?:-|to) ?#|between # and #": "[]",
    r"# or #": "=",
}
_SHAPE_WORDS = """or and more over above older up higher longer at least most than less fewer under
below younger to from between"""


class Band(NamedTuple):
    """The amounts that a choice stands for, and the words for what they count."""

    numbers: tuple[Number, ...]
    shape: str
    unit: str

    def holds(self, amount: Number) -> bool:
        """Whether the amount is one of them."""
        low, high = self.numbers[0], self.numbers[-1]
        tests = {"[": amount >= low, "(": amount > low, "]": amount <= high, ")": amount < high}
        tests["="] = amount in self.numbers
        return all(tests[bracket] for bracket in self.shape)


@personal
@lru_cache(maxsize=4096)
def band_of(label: str) -> Band | None:
    """The amounts that a label stands for, if it is nothing but those and their unit."""
    said = re.sub(r"(?<=\d)-(?=\D?\d)", " to ", tidy(label))
    said = re.sub(r"\b(?:once|twice|thrice)\b", lambda word: f"{_WORDS[word[0]]} times", said)
    if said in _WORDS or re.fullmatch(r"no [a-z]+s", said):
        return Band((0,), "[]", "")
    numbers = []
    with suppress(NoFit):
        numbers = [each for each in find_numbers(said) if each.form != "ordinal"]
    values = [each.value for each in numbers]
    if len(values) == 2 and (scale := _SCALED.search(said[numbers[1].start : numbers[1].end])):
        scaled = values[0] * SCALES[scale[0]]  # In "£20-30k", the thousands are of both.
        values[0] = scaled if scaled < values[1] else values[0]
    for number in reversed(numbers):
        said = f"{said[: number.start]}#{said[number.end :]}"
    units = [word for word in re.findall("[a-z]+", said) if word not in _SHAPE_WORDS.split()]
    bare = " ".join(re.sub("[a-z]+", lambda w: "" if w[0] in units else w[0], said).split())
    shape = next((s for pattern, s in _SHAPES.items() if re.fullmatch(pattern, bare)), None)
    if shape is None or said.count("#") != len(numbers):
        return None
    if len(set(units)) > 1 or (units and said.startswith(units[0])):
        return None
    unit = units[0] if units else numbers[0].sign
    return Band(tuple(values), shape, unit)


def has_amounts(labels: Sequence[str]) -> bool:
    """Whether a bare number, in reply to these choices, might not be a place in their list."""
    return any(
        re.search(r"\d|\b(?:one|two|three|four|five|once|twice|single|double)\b", tidy(label))
        and (band_of(label) or len(label.split()) <= 3)
        and not {"single", "married"} <= set(map(tidy, labels))
        for label in labels
    )
