"""DMN 1.1 to 1.5 files, as modelling tools save them.

A path comes in and a Book goes out. No entity is ever expanded, nothing is fetched, and the only
other files that are opened are the models that it imports, where `readers.files` admits them.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from askfirst.language import in_english
from askfirst.readers.book import Book
from askfirst.readers.dmn.definitions import read_definitions
from askfirst.readers.dmn.imports import read_with_imports
from askfirst.readers.feel.model import compile_model

__all__ = ["read_dmn"]


@in_english
def read_dmn(path: str | Path, *, goal: str | Sequence[str] | None = None) -> Book:
    """Read a model. Its goals are the decisions that no other requires, unless `goal` is given."""
    return compile_model(read_definitions(read_with_imports(Path(path))), goal)
