"""Headings that are questions. Only the gate may show a question, so none names its fact."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from askfirst.readers.labels import label_for
from askfirst.readers.sheets.headings import split_heading
from askfirst.readers.tables.grid import Grid, key

_ASKING = r"what|which|who|whose|when|where|why|how"
_AUXILIARY = r"is|are|was|were|do|does|did|has|have|had|can|could|will|would|should"
_SUBJECT = r"you|your|they|their|he|his|she|her|it|its|we|our|there|this|the|an?|any"
_QUESTION = re.compile(rf"(?:{_ASKING}|(?:{_AUXILIARY}) (?:{_SUBJECT}))\b.*\?", re.IGNORECASE)
_SPANISH_OR_FRENCH = re.compile(
    r"¿\S+ \S.*\?|(?:quel(?:le)?s?|combien|comment|quand|où|pourquoi|est-ce|\w+-(?:vous|tu)) .*\?",
    re.IGNORECASE,
)
_FRAME = re.compile(
    rf"^(?:how (?:old|many|much|long|far)|{_ASKING}|{_AUXILIARY})(?:'s)?\b"
    rf"|(?<= )(?-i:{_AUXILIARY}|{_SUBJECT})(?=[ ?])|\?",
    re.IGNORECASE,
)
_MEASURES = {"how old": "age", "how many": "number of", "how long": "length", "how far": "distance"}


class Asked(NamedTuple):
    """What to call a fact in place of its heading: `are_you_a_member`, and "member"."""

    name: str
    label: str


def asked_facts(grids: Sequence[Grid]) -> dict[str, Asked]:
    """By its key, each heading that would be the very question for its fact."""
    titles = {key(title) for grid in grids for title in (grid.inputs | grid.outputs).values()}
    named = {key(title) for grid in grids for title in grid.outputs.values()}
    named |= {title for grid in grids for what, title in grid.settings if what == "ask"}
    found: dict[str, tuple[str, str, str]] = {}
    for grid in grids:
        for index, title in grid.inputs.items():
            words = split_heading(title)[0]
            name = "_".join(re.findall(r"[^\W_]+", label_for(words))).lower()
            english = _QUESTION.fullmatch(words)
            is_asked = english or _SPANISH_OR_FRENCH.fullmatch(words)
            if is_asked and key(title) not in named and name not in titles:
                subject = _FRAME.sub(lambda frame: _MEASURES.get(key(frame[0]), ""), words)
                column = f"column {grid.place(grid.header, index).address}"
                found[key(title)] = name, " ".join(subject.split()) if english else "", column
                titles.add(name)
    labels = Counter([*titles, "", *(key(label) for _, label, _ in found.values())])
    return {
        title: Asked(name, label if labels[key(label)] == 1 else column)
        for title, (name, label, column) in found.items()
    }
