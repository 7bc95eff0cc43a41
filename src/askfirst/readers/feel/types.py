"""What is known of a value before any fact is. Every type also admits null."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from askfirst.problem import Record, Value
from askfirst.problem.operators.feel import Kind, kind_of
from askfirst.readers.feel.syntax import Node


@dataclass(frozen=True, slots=True)
class Type:
    """A kind of value, with what is known of its items or its fields."""

    kind: Kind
    item: Type | None = None
    fields: Mapping[str, Type] = field(default_factory=dict)
    whole: bool = False
    allowed: Node | None = field(default=None, compare=False)
    """Unary tests that the value is declared to pass."""

    @property
    def shape(self) -> Value:
        """The type as data, for `feel.conform`."""
        if self.kind == "list":
            return ((self.item or ANY).shape,)
        if self.fields:
            return Record(tuple((name, part.shape) for name, part in self.fields.items()))
        return "any" if self.kind == "null" else self.kind


ANY = Type("any")
NULL = Type("null")
BOOLEAN = Type("boolean")
NUMBER = Type("number")
STRING = Type("string")
DATE = Type("date")
LIST = Type("list")

_SPELLINGS: dict[str, Type] = {
    "any": ANY,
    "boolean": BOOLEAN,
    "string": STRING,
    "list": LIST,
    "context": Type("context"),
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


def type_of(value: Value) -> Type:
    """The type of a known value."""
    if isinstance(value, tuple):
        return Type("list", common(map(type_of, value)))
    if isinstance(value, Record):
        return Type("context", fields={name: type_of(item) for name, item in value.items})
    return Type(kind_of(value))


def common(types: Iterable[Type]) -> Type:
    """The narrowest type of a value that has one of these."""
    known = [each for each in types if each.kind != "null"]
    if not known:
        return NULL
    first = known[0]
    if any(each.kind != first.kind for each in known):
        return ANY
    if first.kind == "list":
        return Type("list", common(each.item or ANY for each in known))
    if any(each.fields.keys() != first.fields.keys() for each in known):
        return Type(first.kind)
    fields = {name: common(each.fields[name] for each in known) for name in first.fields}
    return Type(first.kind, fields=fields)
