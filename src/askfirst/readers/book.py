"""What a file of rules gives, whatever its format."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from askfirst.errors import locate
from askfirst.problem import Problem, Source

if TYPE_CHECKING:
    from askfirst.readers.rulebook.context import Shared
    from askfirst.readers.rulebook.meanings import Scope


@dataclass(frozen=True, slots=True)
class Example:
    """A case with the results that the author expects, as plain data."""

    facts: Mapping[str, object]
    expect: Mapping[str, object]
    today: date | None = None
    source: Source | None = None
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """Something wrong, or probably wrong, in a file of rules."""

    code: str
    message: str
    source: Source | None = None

    def __str__(self) -> str:
        at = self.source or Source("")
        return locate(self.message, at.file, at.line, at.column, at.text)

    def to_dict(self) -> dict[str, str | int | None]:
        """The finding as JSON data."""
        at = self.source or Source("")
        return {
            "code": self.code,
            "message": self.message,
            "file": at.file,
            "line": at.line,
            "column": at.column,
            "excerpt": at.text or None,
        }


@dataclass(frozen=True, slots=True)
class Book:
    """A Problem, its author's examples, and what the reader noticed that only `check` reports."""

    problem: Problem
    examples: tuple[Example, ...] = ()
    notes: tuple[Finding, ...] = ()
    names: tuple[Shared, Scope] | None = None
    """For a YAML rulebook, what its names mean, so that a claim can use them."""
    results: tuple[tuple[tuple[str, ...], str], ...] = ()
    """For a table or a model, the names of each result, its own first, and its kind in FEEL."""
