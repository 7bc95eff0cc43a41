"""Which amounts are of the same unit."""

from __future__ import annotations

from fractions import Fraction

from askfirst.readers.english.words.kinds import categories
from askfirst.readers.english.words.measures import UNITS, conversion


def ratio(source: str, target: str) -> Fraction | None:
    """How many of the target unit make one of the source, if they measure the same thing."""
    if source == target:
        return Fraction(1)
    if source in UNITS and target in UNITS:
        return conversion(source, target)
    general = {"person", "passenger", "seat", "guest"} & {source, target}
    people = general and all("person" in categories(u) or u == "seat" for u in (source, target))
    return Fraction(1) if people else None
