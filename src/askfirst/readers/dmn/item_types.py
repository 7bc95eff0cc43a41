"""The types that a model's item definitions declare."""

from __future__ import annotations

import re
from dataclasses import replace

from askfirst.readers.dmn.document import Element
from askfirst.readers.feel.syntax import Node
from askfirst.readers.feel.types import ANY, Type, builtin_type

MAX_TYPE_PARTS = 5_000
"""The most fields, at any depth, in one type."""
MAX_TYPE_DEPTH = 40


def allowed_values(owner: Element, *tags: str) -> Node | None:
    """The unary tests in the first of these children that has any."""
    for element in filter(None, map(owner.first, tags)):
        if element.text() not in ("", "-"):
            return Node("text", value=element.source(element.text()))
    return None


class ItemTypes:
    """Resolves references to types. One that is unknown, or part of itself, may be anything."""

    def __init__(self, root: Element) -> None:
        self._definitions = {each.get("name"): each for each in root.all("itemDefinition")}
        self._parts = 0

    def of(self, element: Element | None) -> Type:
        """The type that an element's `typeRef` names."""
        self._parts = 0
        return self._named(element.get("typeRef"), ()) if element else ANY

    def _named(self, reference: str, within: tuple[Element, ...]) -> Type:
        name = re.sub(r"^(\{.*\}|[\w.-]+:|feel\.)", "", reference)
        definition = self._definitions.get(reference) or self._definitions.get(name)
        if definition is None or definition in within or reference.startswith("feel:"):
            return builtin_type(name) or ANY
        return self._defined(definition, within)

    def _defined(self, definition: Element, within: tuple[Element, ...]) -> Type:
        self._parts += 1
        if self._parts > MAX_TYPE_PARTS or len(within) > MAX_TYPE_DEPTH:
            limits = f"{MAX_TYPE_PARTS:,} fields, and nest {MAX_TYPE_DEPTH} deep"
            raise within[0].error(f"the type {within[0].get('name')} may have at most {limits}")
        within = (*within, definition)
        if components := definition.all("itemComponent"):
            fields = {each.get("name"): self._defined(each, within) for each in components}
            one = Type("context", fields=fields)
        else:
            one = self._named(definition.text("typeRef") or definition.get("typeRef"), within)
        allowed = allowed_values(definition, "allowedValues", "typeConstraint")
        one = replace(one, allowed=allowed or one.allowed)
        return Type("list", one) if definition.get("isCollection") in ("true", "1") else one
