"""Where in a model an expression stands, and the names in sight there."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from askfirst.readers.feel.decisions import Module
from askfirst.readers.feel.parser import Parser
from askfirst.readers.feel.syntax import Node
from askfirst.readers.feel.terms import Term


@dataclass(frozen=True, slots=True, eq=False)
class Function:
    """A function that the model defines. A call is compiled as a copy of its body, if it can be."""

    name: str
    parameters: Sequence[Node]
    body: Node
    scope: Scope


@dataclass(frozen=True, slots=True)
class Import:
    """The name of an imported model."""

    member: Callable[[str], Binding]


@dataclass(frozen=True, slots=True)
class Filter:
    """A list that is being filtered, and the item whose fields are in sight."""

    items: Term
    item: Term

    @property
    def is_open(self) -> bool:
        """Whether the item may have fields that are not known beforehand."""
        return self.item.kind in ("any", "context") and not self.item.type.fields


Binding: TypeAlias = Term | Function | Import | Callable[[], Term]


@dataclass(frozen=True, slots=True, eq=False)
class Scope:
    """Names bound here, and the scope around them."""

    label: str
    """What to call a table or a value that is defined here."""
    module: Module
    parse: Parser
    names: Mapping[str, Binding] = field(default_factory=dict)
    outer: Scope | None = None
    filter: Filter | None = None
    looping: bool = False
    """Inside a loop or a closure, where nothing can be named because it differs each time."""

    def binding(self, names: Mapping[str, Binding]) -> Scope:
        """A scope inside this one."""
        return replace(self, names=names, outer=self, filter=None)
