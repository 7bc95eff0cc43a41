"""What goes into the store and comes out. Times are in UTC."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeAlias

Document: TypeAlias = dict[str, Any]


@dataclass(frozen=True, slots=True)
class StoredTurn:
    """What the user did and was shown. Turns are numbered from 1."""

    number: int
    terminal: str
    document: Document


@dataclass(frozen=True, slots=True)
class StoredInvestigation:
    """An investigation, with the turns that were asked for, in order."""

    id: str
    title: str
    problem_key: str
    opening: Document
    created_at: datetime
    turns: tuple[StoredTurn, ...]


@dataclass(frozen=True, slots=True)
class Summary:
    """One line in a list of investigations."""

    id: str
    title: str
    turns: int
    terminal: str
    """That of the latest turn."""
    created_at: datetime
    updated_at: datetime
