"""What a model's logic shows of the type of one input."""

from __future__ import annotations

from dataclasses import replace
from enum import IntEnum

from askfirst.problem import Ref
from askfirst.problem.operators.feel import Kind
from askfirst.readers.feel.decisions import InputData
from askfirst.readers.feel.syntax import Node
from askfirst.readers.feel.types import LIST, Type


class Sign(IntEnum):
    """How much a use says of an input's type, short of settling it."""

    FAINT = 1
    """It stands beside a value of that type, or in a column that a tool may have typed."""
    USUAL = 2
    """It is added or compared, as numbers mostly are."""
    STRONG = 3


class Evidence:
    """An input's declaration, and the uses that are made of it."""

    def __init__(self, name: str, data: InputData) -> None:
        self.name = name
        self.data = data
        self.ref = Ref(name)
        self.declared = data.type.kind not in ("any", "context") or bool(
            data.type.fields or data.type.again
        )
        self.uses: set[Kind] = set()
        self.column_type: Type | None = None
        self.column_values: dict[str, Node] = {}
        """The input values that tables list for it."""
        self.guess: Type | None = None
        self._sign = 0
        self.nullable = False
        """Whether the model provides for it being null."""

    def used_as(self, kind: Kind) -> None:
        """Note a use that suits only one kind of value."""
        if not self.declared or (self.data.type.kind, kind) == ("date", "datetime"):
            self.uses.add(kind)

    def guessed_as(self, likely: Type, sign: Sign) -> None:
        """Note a likely type. The first of the strongest signs counts."""
        if sign > self._sign or (self.guess == LIST and likely.item):
            self.guess, self._sign = replace(likely, allowed=None, whole=False), sign
