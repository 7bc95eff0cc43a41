"""What a schema says of one value, summed up over its parts: enough to ask for it."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from askfirst.readers.json_schema.nodes import Node, reachable

TYPES = frozenset(["null", "boolean", "integer", "number", "string", "array", "object"])

_NAMES = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array"}
_IMPLIED = {"properties": "object", "required": "object", "items": "array", "prefixItems": "array"}
_Choices = dict[str, tuple[Any, str | None]]
"""Each value that is allowed, with its title, by its JSON."""


class Outline:
    """The values that all of some schemas allow. It may allow more, since it heeds no condition."""

    def __init__(self, nodes: Iterable[Node], known: dict[Any, Outline]) -> None:
        self.parts = [*dict.fromkeys(part for node in nodes for part in node.joined)]
        self._known = known
        self._said: dict[str, Any] = {}
        self._unions = [
            [self._of([branch]) for branch in branches]
            for part in self.parts
            for _, branches in part.unions
        ]

    def _of(self, nodes: list[Node]) -> Outline:
        key = tuple(nodes)
        return self._known.get(key) or self._known.setdefault(key, Outline(nodes, self._known))

    def _all(self, keyword: str) -> list[Any]:
        return [part.own[keyword] for part in self.parts if keyword in part.own]

    @cached_property
    def _allowed(self) -> frozenset[str]:
        found = TYPES
        for written in self._all("type"):
            named = {written} if isinstance(written, str) else set(written)
            found &= named | ({"integer"} if "number" in named else set())
        for branches in self._unions:
            found &= frozenset().union(*(branch._allowed for branch in branches))
        return found

    @cached_property
    def types(self) -> frozenset[str]:
        """Its JSON types. If it names none, `properties` or `items` is taken to mean one."""
        if self.choices is not None:
            return frozenset(type_of(value) for value, _ in self.choices.values())
        if self._allowed != TYPES:
            return self._allowed
        meant = {kind for part in self._family for key, kind in _IMPLIED.items() if key in part.own}
        return frozenset(meant) if len(meant) == 1 else TYPES

    @cached_property
    def choices(self) -> _Choices | None:
        """Its values, if it lists them."""
        lists: list[_Choices] = []
        for part in self.parts:
            own = part.own
            if part.local and not own:
                lists.append({})
            if "const" in own:
                lists.append({_key(own["const"]): (own["const"], own.get("title"))})
            if "enum" in own:
                lists.append({_key(value): (value, None) for value in own["enum"]})
            if own.get("type") == "null":
                lists.append({"null": (None, None)})
        for branches in self._unions:
            if all(branch.choices is not None for branch in branches):
                lists.append({k: v for each in branches for k, v in (each.choices or {}).items()})
        if not lists:
            return None
        return {
            key: choice
            for key, choice in lists[0].items()
            if all(key in each for each in lists) and type_of(choice[0]) in self._allowed
        }

    def said(self, keyword: str, best: Callable[[list[Any]], Any] | None = None) -> Any:
        """A keyword's first or `best` value, if it holds for every value but null."""
        if keyword in self._said:
            return self._said[keyword]
        found = self._all(keyword)
        for branches in self._unions:
            values = [each.said(keyword, best) for each in branches if each.types != {"null"}]
            if values and values[0] is not None and values.count(values[0]) == len(values):
                found.append(values[0])
        found = [value for value in found if not (best and isinstance(value, bool))]
        self._said[keyword] = (best(found) if best else found[0]) if found else None
        return self._said[keyword]

    @cached_property
    def _family(self) -> list[Node]:
        """Every schema that is tried on the value, in any case."""
        return reachable(self.parts, lambda node: node.beside)

    @cached_property
    def names(self) -> dict[str, int]:
        """The properties that it names anywhere, each with its place."""
        listed = [name for part in self._family for name in part.properties]
        for part in self._family:
            listed += [*part.own.get("required", ()), *(name for name, _ in part.dependents)]
            tag = part.own.get("discriminator", {}).get("propertyName")
            listed += [tag] if isinstance(tag, str) else []
        return {name: place for place, name in enumerate(dict.fromkeys(listed))}

    @cached_property
    def may_need(self) -> list[str]:
        """The properties that might have to be asked for."""
        plain = len(self._family) == len(self.parts) and not self._all("minProperties")
        required = {name for names in self._all("required") for name in names}
        return [name for name in self.names if name in required or not plain]

    @cached_property
    def is_secret(self) -> bool:
        """Whether it is marked as a password, in any case."""
        marks = (part.own for part in self._family)
        return any(own.get("format") == "password" or own.get("writeOnly") is True for own in marks)

    def under(self, step: str | int) -> Outline:
        """The outline of a property or an item."""
        if isinstance(step, int):
            step = min(step, max((len(part.prefix) for part in self._family), default=0))
        elif step not in self.names:
            return Outline([n for part in self.parts for n in part.under(step)], self._known)
        if (self, step) not in self._known:
            self._known[self, step] = self._below(step)
        return self._known[self, step]

    def _below(self, step: str | int) -> Outline:
        """What surely applies; if that names no type, whatever may apply."""
        sure = [node for part in self.parts for node in part.under(step)]
        kind = "array" if isinstance(step, int) else "object"
        ways = [[b.under(step).parts for b in each if kind in b.types] for each in self._unions]
        sure += (_any_of(each) for each in ways if each and all(each))
        if Outline(sure, self._known).types == TYPES:
            cases = [self._of([node]) for part in self.parts for node in part.conditional]
            maybe = [*(way for each in ways for way in each), *(c.under(step).parts for c in cases)]
            typed = [way for way in maybe if Outline(way, self._known).types not in (TYPES, set())]
            sure += [_any_of(typed)] if typed else []
        return Outline(sure, self._known)


def outline(nodes: Iterable[Node]) -> Outline:
    """The outline of what all these schemas allow."""
    return Outline(nodes, {})


def type_of(value: Any) -> str:
    """The JSON type of a value."""
    if isinstance(value, float) and value.is_integer():
        return "integer"
    return "null" if value is None else _NAMES.get(type(value), "object")


def _any_of(ways: list[list[Node]]) -> Node:
    return Node(unions=[("anyOf", [Node(all_of=way) for way in ways])])


def _key(value: Any) -> str:
    return json.dumps(int(value) if type_of(value) == "integer" else value, sort_keys=True)
