"""Records that are quick to make, for the many that each turn makes and only this package sees."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

_Record = TypeVar("_Record")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def readonly(cls: type[_Record]) -> type[_Record]:
    """A dataclass that mypy treats as frozen. A frozen one takes four times as long to make."""
    return dataclass(slots=True, unsafe_hash=True)(cls)
