"""The types that a model's item definitions declare."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from askfirst.problem import Record
from askfirst.readers.dmn.document import Element
from askfirst.readers.feel.syntax import Node
from askfirst.readers.feel.types import ANY, Type, builtin_type

MAX_TYPE_PARTS = 5_000
"""The most fields, at any depth, in one type."""
MAX_TYPE_DEPTH = 40


def allowed_values(owner: Element, tag: str) -> Node | None:
    """The unary tests in a child, if it has any."""
    element = owner.first(tag)
    written = element and element.text() not in ("", "-")
    return Node("text", value=element.source(element.text())) if element and written else None


class ItemTypes:
    """Resolves references to types. One that is unknown may be anything."""

    def __init__(self, root: Element) -> None:
        self._definitions = {each.get("name"): each for each in root.all("itemDefinition")}
        self._parts = 0
        self._recurring: list[tuple[ItemTypes, Element]] | None = None
        self._folded: dict[Element, Type] = {}
        self._allowed = cache(allowed_values)
        self._types: dict[str, Type | None] = {}
        self.imports: Sequence[tuple[str, ItemTypes | str]] = ()
        """The types of each import, or why it failed."""

    def of(self, element: Element | None) -> Type:
        """The type that an element's `typeRef` names."""
        return (self.named(element.get("typeRef")) if element else None) or ANY

    def named(self, reference: str) -> Type | None:
        """The type with this name, if there is one."""
        if reference not in self._types:
            self._types[reference] = self._named(reference, (), self)
        return self._types[reference]

    def _named(
        self, reference: str, within: tuple[Element, ...], counter: ItemTypes
    ) -> Type | None:
        name = re.sub(r"^(\{.*\}|[\w.-]+:|feel\.)", "", reference)
        if not within:
            counter._parts = 0
        found = None if reference.startswith("feel:") else self._find(reference) or self._find(name)
        if isinstance(found, str):
            return Type("any", fault=found)
        if found is None or (found[1] in within and builtin_type(name)):
            return builtin_type(name)
        if found[1] in within:
            return counter._again(*found)
        return found[0]._defined(found[1], within, counter)

    def _again(self, types: ItemTypes, definition: Element) -> Type:
        """A type where it is part of itself. Its shape has those of all such types inside it."""
        if self._recurring is not None:
            if (types, definition) not in self._recurring:
                self._recurring.append((types, definition))
            return Type("any", again=f"#{self._recurring.index((types, definition))}")
        if definition not in self._folded:
            self._folded[definition] = self._fold(types, definition)
        return self._folded[definition]

    def _fold(self, types: ItemTypes, definition: Element) -> Type:
        self._recurring, parts, shapes = [(types, definition)], self._parts, []
        try:
            for owner, each in self._recurring:
                self._parts = 0
                shapes.append(owner._defined(each, (), self).shape)
        finally:
            self._recurring, self._parts = None, parts
        table = Record(tuple((f"#{at}", shape) for at, shape in enumerate(shapes)))
        return ANY if isinstance(shapes[0], str) else Type("any", again=("again", "#0", table))

    def _find(self, name: str) -> tuple[ItemTypes, Element] | str | None:
        if name in self._definitions:
            return self, self._definitions[name]
        for prefix, types in self.imports:
            if prefix and name.startswith(f"{prefix}."):
                return types if isinstance(types, str) else types._find(name[len(prefix) + 1 :])
        if builtin_type(name):
            return None
        # An import with no name, or DMN 1.1's way: the prefix of an XML namespace.
        others = [types for _, types in self.imports if not isinstance(types, str)]
        holders = [types for types in others if name in types._definitions]
        return holders[0]._find(name) if len(holders) == 1 else None

    def _defined(
        self, definition: Element, within: tuple[Element, ...], counter: ItemTypes
    ) -> Type:
        counter._parts += 1
        if counter._parts > MAX_TYPE_PARTS or len(within) > MAX_TYPE_DEPTH:
            limits = f"{MAX_TYPE_PARTS:,} fields, and nest {MAX_TYPE_DEPTH} deep"
            outermost = (*within, definition)[0]
            raise outermost.error(f"the type {outermost.get('name')} may have at most {limits}")
        within = (*within, definition)

        def named(reference: str) -> Type:
            return self._named(reference, within, counter) or ANY

        if components := definition.all("itemComponent"):
            fields = {each.get("name"): self._defined(each, within, counter) for each in components}
            one = Type("context", fields=fields)
        elif function := definition.first("functionItem"):
            parameters = tuple(named(each.get("typeRef")) for each in function.all("parameters"))
            one = Type("function", named(function.get("outputTypeRef")), parameters=parameters)
        else:
            one = named(definition.text("typeRef") or definition.get("typeRef"))
        each, whole = (
            self._allowed(definition, tag) for tag in ("allowedValues", "typeConstraint")
        )
        if definition.get("isCollection") in ("true", "1"):
            return Type("list", replace(one, allowed=each or one.allowed), allowed=whole)
        return replace(one, allowed=each or whole or one.allowed)
