"""Syntax trees of FEEL, and the error for one that cannot be compiled."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from askfirst.problem import Value


class Unsupported(Exception):
    """Logic that cannot be compiled. `offset` is the place in its text, where that is known."""

    def __init__(self, message: str, offset: int | None = None) -> None:
        super().__init__(message)
        self.offset = offset


@dataclass(slots=True, eq=False)
class Node:
    """A rule of the grammar with its children, or a leaf with its value.

    The leaves are `literal`, `name`, `sign` (an operator), `text` (a Source whose FEEL is yet to
    be parsed), `table` (a DecisionTable), `unsupported` (what to say if a goal needs it) and
    `refusal` (what to say if a case reaches it). A `typed` node has its declared Type as its value,
    and a boxed `if`, `filter`, `some` or `every` has True.
    """

    kind: str
    children: list[Node] = field(default_factory=list)
    value: Any = None

    def descendants(self) -> Iterator[Node]:
        """This node and every node inside it."""
        pending = [self]
        while pending:
            node = pending.pop()
            pending.extend(node.children)
            yield node


def literal(value: Value) -> Node:
    """The leaf for a value."""
    return Node("literal", value=value)


def name(text: str) -> Node:
    """The leaf for a name."""
    return Node("name", value=text)
