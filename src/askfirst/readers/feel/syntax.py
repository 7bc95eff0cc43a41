"""Syntax trees of FEEL, and the error for one that cannot be compiled."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from askfirst.problem import Value

_KEYWORD = r"\b(?:and|or|in|if|then|else|between|for|return|some|every|satisfies|instance|of)\b"
_STRING_OR_COMMENT = r'"(?:[^"\\]|\\.)*+"?|//.*|/\*(?s:.*?)(?:\*/|\Z)'
_NAME = re.compile(rf"{_STRING_OR_COMMENT}|{_KEYWORD}|([^\W\d]\w*(?:[ .](?!{_KEYWORD})\w+)*)")


class Unsupported(Exception):
    """Logic that cannot be compiled. `offset` is the place in its text, where that is known."""

    def __init__(self, message: str, offset: int | None = None) -> None:
        super().__init__(message)
        self.offset = offset


@dataclass(slots=True, eq=False)
class Node:
    """A rule of the grammar with its children, or a leaf with its value.

    The leaves are `literal`, `name`, `sign` (an operator), `word` (in a type),
    `text` (a Source whose FEEL is yet to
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


def names_in(text: str) -> Iterator[str]:
    """Roughly the names in some FEEL."""
    return filter(None, _NAME.findall(text))


def mentions(logic: Node) -> Iterator[str]:
    """Roughly the names in some logic, without the cost of parsing it."""
    for node in logic.descendants():
        if node.kind in ("name", "text"):
            yield from [node.value] if node.kind == "name" else names_in(node.value.text)
        elif node.kind == "table":
            table = node.value
            cells = {cell for rule in table.rules for cell in (*rule.tests, *rule.results)}
            cells.update(column.expression for column in (*table.inputs, *table.outputs))
            yield from (name for cell in cells if cell for name in mentions(cell))
