"""What a reply can turn out to be."""

from __future__ import annotations

from dataclasses import dataclass

from askfirst.problem import Value


@dataclass(frozen=True, slots=True)
class Given:
    """A value of the right type, within range, in the fact's own unit."""

    value: Value


@dataclass(frozen=True, slots=True)
class Unsure:
    """The user does not know."""


@dataclass(frozen=True, slots=True)
class Misfit:
    """A reply that cannot be used."""

    reason: str
    """Whole sentences for the user. They never quote the question."""
