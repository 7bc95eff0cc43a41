"""The names of what is said or worked out about the items of a list, such as `people[1].age`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

_PLACE = re.compile(r"(?<=.)\[(\d{1,6})\]")
_FIELD = re.compile(r"\.\w+")


class Item(NamedTuple):
    """A name, split at one of its items: `people[1].age` is "people", 1 and ".age"."""

    list: str
    place: int
    rest: str

    @property
    def name(self) -> str:
        """The item's own name: `people[1]`."""
        return f"{self.list}[{self.place}]"


def items_in(name: str) -> list[Item]:
    """Each item that a name goes through, outermost first."""
    return [Item(name[: at.start()], int(at[1]), name[at.end() :]) for at in _PLACE.finditer(name)]


def is_past_the_end(name: str, facts: Mapping[str, object]) -> bool:
    """Whether a name goes through an item that its list, by these facts, does not have."""
    lengths = ((facts.get(item.list), item.place) for item in items_in(name))
    return any(type(length) is int and place >= length for length, place in lengths)


def owner(name: str) -> Item | None:
    """The item of which this is one of the facts or rules, if it is."""
    return next((item for item in items_in(name) if _FIELD.fullmatch(item.rest)), None)
