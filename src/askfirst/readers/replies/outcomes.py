"""What a reply can turn out to be."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from askfirst.problem import Bound, Value
from askfirst.readers.literals import NoFit


@dataclass(frozen=True, slots=True)
class Given:
    """A value of the right type, within range, in the fact's own unit."""

    value: Value


@dataclass(frozen=True, slots=True)
class Bounded:
    """A limit or a range, in the fact's own unit, that holds more than one of its values."""

    bound: Bound
    doubt: str | None = None
    """Why it is not certain, if it may be recorded only once the user has confirmed it."""


@dataclass(frozen=True, slots=True)
class Unsure:
    """The user does not know."""


@dataclass(frozen=True, slots=True)
class WantsHelp:
    """The user asks why the question is put, or what it means."""


@dataclass(frozen=True, slots=True)
class Misfit:
    """A reply that cannot be used."""

    reason: str
    """Whole sentences for the user. They never quote the question."""


@dataclass(frozen=True, slots=True)
class Offer:
    """A likely value, which may be recorded only once the user has confirmed it."""

    value: Value
    reason: str
    """Why it is not certain."""
    rough: bool = False
    """As in "about 1200": the user says that it is not the value, so no yes can make it so."""


Reply: TypeAlias = Given | Bounded | Unsure | WantsHelp | Misfit | Offer


class Doubt(NoFit):
    """Carries an Offer up from wherever it was found."""

    def __init__(self, value: Value, reason: str) -> None:
        super().__init__(reason)
        self.value = value
