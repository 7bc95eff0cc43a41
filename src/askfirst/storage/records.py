"""What goes into the store and comes out. Times are in UTC."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, TypeAlias

Document: TypeAlias = dict[str, Any]

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Encoded(str):
    """A document that is already JSON text, and is stored as it is."""


def digest(data: object, *, sort_keys: bool = False) -> str:
    """A name for JSON data, which does not give it away."""
    return hashlib.sha256(json.dumps(data, sort_keys=sort_keys).encode()).hexdigest()[:32]


@dataclass(frozen=True, slots=True)
class StoredTurn:
    """What the user did and was shown. Turns are numbered from 1."""

    number: int
    terminal: str
    document: Document
    created_at: datetime = field(default_factory=lambda: datetime.now(UTC), compare=False)
    """To the microsecond, so it also tells this turn from a rival with its number."""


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
