"""What is known of a value before any fact is. Every type also admits null."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from askfirst.problem import Record, Value
from askfirst.problem.operators.feel import Kind, kind_of
from askfirst.problem.operators.feel.types import is_within
from askfirst.problem.values import Range
from askfirst.readers.feel.syntax import Node, Unsupported


@dataclass(frozen=True, slots=True)
class Type:
    """A kind of value, with what is known of its items or its fields."""

    kind: Kind
    item: Type | None = None
    fields: Mapping[str, Type] = field(default_factory=dict)
    whole: bool = False
    allowed: Node | None = field(default=None, compare=False)
    """Unary tests that the value is declared to pass."""
    parameters: tuple[Type, ...] | None = None
    """Those of a function, whose `item` is its result. A range's `item` is its ends."""
    fault: str | None = None
    """Why it is not known, if it is in a file that could not be imported."""
    again: Value = None
    """Its shape, where it is a part of itself and so cannot be written out."""

    @property
    def shape(self) -> Value:
        """The type as data, for the operators of `feel.types`."""
        if self.again:
            return self.again
        if self.kind == "list":
            return ((self.item or ANY).shape,)
        if self.fields:
            return Record(tuple((name, part.shape) for name, part in self.fields.items()))
        if self.item and self.parameters is not None:
            return (self.kind, tuple(each.shape for each in self.parameters), self.item.shape)
        return (self.kind, self.item.shape) if self.item else self.kind

    def is_within(self, wider: Type) -> bool:
        """Whether each of its values is of another type."""
        return is_within(self.shape, wider.shape)

    @property
    def parts(self) -> list[Type]:
        """The types of its fields or its items."""
        return [self.item] if self.item else [*self.fields.values()]

    @property
    def size(self) -> int:
        """How many types it is made of, at any depth."""
        return 1 + sum(part.size for part in self.parts) if self.item or self.fields else 1

    @property
    def is_timed(self) -> bool:
        """Whether it has a time of day in it, at any depth."""
        return self.kind in ("time", "datetime") or any(part.is_timed for part in self.parts)


ANY = Type("any")
NULL = Type("null")
BOOLEAN = Type("boolean")
NUMBER = Type("number")
STRING = Type("string")
DATE = Type("date")
LIST = Type("list")
FUNCTION = Type("function")
_of_kind = cache(Type)

_SPELLINGS: dict[str, Type] = {
    "any": ANY,
    "boolean": BOOLEAN,
    "string": STRING,
    "list": LIST,
    "context": Type("context"),
    "range": Type("range"),
    "function": FUNCTION,
    "date": DATE,
    "time": Type("time"),
    **dict.fromkeys(("number", "decimal", "double", "float"), NUMBER),
    **dict.fromkeys(("integer", "int", "long", "short"), Type("number", whole=True)),
    **dict.fromkeys(("datetime", "dateandtime"), Type("datetime")),
    **dict.fromkeys(("daytimeduration", "daysandtimeduration"), Type("days")),
    **dict.fromkeys(("yearmonthduration", "yearsandmonthsduration"), Type("months")),
}


def builtin_type(name: str) -> Type | None:
    """The type that FEEL, XML Schema or Camunda calls by this name."""
    return _SPELLINGS.get(name.replace(" ", "").lower())


def written_type(node: Node, declared: Callable[[str], Type | None]) -> Type:
    """The type that FEEL text spells out, given the model's own types by name."""
    word, *parts = node.children
    if parts and word.value == "context":
        pairs = (field.children for field in parts)
        return Type("context", fields={key.value: written_type(t, declared) for key, t in pairs})
    if parts:
        *parameters, item = (written_type(part, declared) for part in parts)
        is_function = word.value == "function"
        return Type(word.value, item, parameters=tuple(parameters) if is_function else None)
    if (found := declared(word.value)) is None:
        raise Unsupported(f"there is no type `{word.value}`")
    if found.fault:
        raise Unsupported(found.fault)
    return found


def type_of(value: Value) -> Type:
    """The type of a known value."""
    if isinstance(value, tuple):
        return Type("list", common(map(type_of, value)))
    if isinstance(value, Record):
        return Type("context", fields={name: type_of(item) for name, item in value.items})
    if isinstance(value, Range):
        return Type("range", common(map(type_of, (value.start, value.end))))
    return _of_kind(kind_of(value))


def common(types: Iterable[Type]) -> Type:
    """The narrowest type of a value that has one of these."""
    known = [each for each in types if each.kind != "null"]
    if not known:
        return NULL
    first = known[0]
    if any(each.kind != first.kind for each in known):
        return ANY
    if first.kind in ("list", "range"):
        return Type(first.kind, common(each.item or ANY for each in known))
    if any(each.fields.keys() != first.fields.keys() for each in known):
        return Type(first.kind)
    fields = {name: common(each.fields[name] for each in known) for name in first.fields}
    return Type(first.kind, fields=fields)
