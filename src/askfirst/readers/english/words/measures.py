"""Units, coins, and the attributes of a thing that can be measured."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from askfirst.readers.english.words.tables import class_of_each, curated, word_pairs

_DATA = curated("measures")
_CALENDAR = ("day", "week", "month", "year")


class Unit(NamedTuple):
    """A unit: what it measures, the units that it converts to, and its size among them."""

    measure: str
    system: str
    size: int


class Degree(NamedTuple):
    """An adjective such as "tall" or "lighter"."""

    attribute: str
    direction: int
    comparative: bool


UNITS = {
    name: Unit(_DATA["measures"].get(system, system), system, size)
    for system, sizes in _DATA["units"].items()
    for name, size in sizes.items()
}
UNITS |= {
    f"square {name}": Unit("area", f"square {unit.system}", unit.size**2)
    for name, unit in UNITS.items()
    if unit.measure == "length"
}
COINS: dict[str, int] = _DATA["coins"]
CURRENCIES: dict[str, str] = _DATA["currencies"]
SPELLINGS = class_of_each(_DATA["spellings"])
MEASURES = frozenset({"money", "time", "length", "weight", "area", "temperature"})
"""What "how much", "how long" and the like ask for when they name no unit."""

_ATTRIBUTES = _DATA["attributes"]
ATTRIBUTES: dict[str, str] = {name: entry["measure"] for name, entry in _ATTRIBUTES.items()}
ATTRIBUTE_NOUNS = class_of_each({name: entry["nouns"] for name, entry in _ATTRIBUTES.items()})
ATTRIBUTE_VERBS = class_of_each(
    {name: entry.get("verbs", "") for name, entry in _ATTRIBUTES.items()}
)
DEGREES = {
    word: Degree(name, direction, comparative=word == pair[1])
    for name, entry in _ATTRIBUTES.items()
    for end, direction in (("much", 1), ("little", -1))
    for pair in word_pairs(entry.get(end, ""))
    for word in pair
}


def measure_of(noun: str) -> str | None:
    """What a unit measures. The name of a measure stands for any of its units."""
    if noun in UNITS:
        return UNITS[noun].measure
    return noun if noun in MEASURES else None


def scale_of(noun: str) -> str | None:
    """Which units can stand for each other in a story. Hours of work do not add up to days."""
    if noun not in UNITS:
        return None
    return noun if noun in _CALENDAR else UNITS[noun].measure


def conversion(source: str, target: str) -> Fraction | None:
    """How many of the target unit make one of the source, if that is a fixed number."""
    have = Unit("money", "money", COINS[source]) if source in COINS else UNITS.get(source)
    want = UNITS.get(target)
    if have is None or want is None or have.system != want.system:
        return None
    return Fraction(have.size, want.size)
