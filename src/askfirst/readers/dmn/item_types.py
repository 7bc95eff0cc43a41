"""The types that a model's item definitions declare."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from askfirst.problem import Record
from askfirst.readers.dmn.document import Element
from askfirst.readers.dmn.imports import Document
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
    """Resolves references to types in any of a model's files. An unknown one may be anything."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._imports = {each.root.file: each.imports for each in documents}
        self._files = list(self._imports)
        self._definitions = {
            (each.file, each.get("name")): each
            for document in documents
            for each in document.root.all("itemDefinition")
        }
        self._parts = 0
        self._recurring: list[Element] = []
        self._allowed = cache(allowed_values)
        self._folded = cache(self._fold)
        self.named = cache(self._named)
        """The type that has a name in a file, if there is one."""

    def of(self, element: Element | None) -> Type:
        """The type that an element's `typeRef` names."""
        return (element and self.named(element.file, element.get("typeRef"))) or ANY

    def _named(self, file: str, reference: str, within: tuple[Element, ...] = ()) -> Type | None:
        name = re.sub(r"^(\{.*\}|[\w.-]+:|feel\.)", "", reference)
        if not within:
            self._parts = 0
        is_feels = reference.startswith("feel:")
        found = None if is_feels else self._find(file, reference) or self._find(file, name)
        if isinstance(found, str):
            return Type("any", fault=found)
        if found is None or (found in within and builtin_type(name)):
            return builtin_type(name)
        if found not in within:
            return self._defined(found, within)
        if not self._recurring:
            return self._folded(found)
        if found not in self._recurring:
            self._recurring.append(found)
        return Type("any", again=f"#{self._recurring.index(found)}")

    def _fold(self, definition: Element) -> Type:
        """A type where it is part of itself. Its shape has those of all such types inside it."""
        self._recurring, parts, shapes = [definition], self._parts, []
        try:
            for each in self._recurring:
                self._parts = 0
                shapes.append(self._defined(each, ()).shape)
        finally:
            self._recurring, self._parts = [], parts
        table = Record(tuple((f"#{at}", shape) for at, shape in enumerate(shapes)))
        return ANY if isinstance(shapes[0], str) else Type("any", again=("again", "#0", table))

    def _find(self, file: str, name: str) -> Element | str | None:
        """A definition, or why the import that would have it failed."""
        if (file, name) in self._definitions:
            return self._definitions[file, name]
        for prefix, _, target in self._imports[file]:
            if prefix and name.startswith(f"{prefix}."):
                rest = name[len(prefix) + 1 :]
                return target if isinstance(target, str) else self._find(self._files[target], rest)
        # An import with no name, or DMN 1.1's way: the prefix of an XML namespace.
        others = (self._files[at] for _, _, at in self._imports[file] if isinstance(at, int))
        found = [each for other in others if (each := self._definitions.get((other, name)))]
        return found[0] if len(found) == 1 and not builtin_type(name) else None

    def _defined(self, definition: Element, within: tuple[Element, ...]) -> Type:
        self._parts += 1
        within = (*within, definition)
        if self._parts > MAX_TYPE_PARTS or len(within) > MAX_TYPE_DEPTH + 1:
            limits = f"{MAX_TYPE_PARTS:,} fields, and nest {MAX_TYPE_DEPTH} deep"
            raise within[0].error(f"the type {within[0].get('name')} may have at most {limits}")

        def named(reference: str) -> Type:
            return self._named(definition.file, reference, within) or ANY

        if components := definition.all("itemComponent"):
            fields = {each.get("name"): self._defined(each, within) for each in components}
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
