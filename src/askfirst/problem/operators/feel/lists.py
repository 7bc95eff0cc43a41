"""FEEL's functions of lists and contexts. Positions count from 1, or back from -1."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeAlias

from askfirst.problem.operators import CORE
from askfirst.problem.operators.feel.signatures import (
    also_named,
    define,
    internal,
    only,
    total,
)
from askfirst.problem.values import Number, Record, Undefined, Value, is_number, likeness

Items: TypeAlias = tuple[Value, ...]


def _offset(items: Items, position: Number) -> int:
    if not 1 <= abs(int(position)) <= len(items):
        raise ValueError(position)
    return int(position) - 1 if position > 0 else len(items) + int(position)


def _distinct(items: Iterable[Value]) -> Items:
    firsts: dict[Hashable, Value] = {}
    for item in items:
        firsts.setdefault(likeness(item), item)
    return tuple(firsts.values())


def _concatenate(lists: Items) -> Items | None:
    if None in lists:
        return None
    return tuple(item for part in lists for item in (part if isinstance(part, tuple) else (part,)))


def _leaves(items: Items) -> Iterator[Value]:
    for item in items:
        yield from _leaves(item) if isinstance(item, tuple) else (item,)


def _quantifier(*, decisive: bool) -> Callable[[Items], Value]:
    def apply(items: Items) -> Value:
        if any(item is decisive for item in items):
            return decisive
        return not decisive if all(type(item) is bool for item in items) else None

    return apply


total("count(list: list...) -> number")(len)
total("is empty(list: list) -> boolean")(lambda items: not items)
total("list contains(list: list, element: any) -> boolean")(
    lambda items, item: CORE["in"].apply(item, items)
)
total("min(list: list...) -> any")(lambda items: CORE["min"].apply(*items) if items else None)
total("max(list: list...) -> any")(lambda items: CORE["max"].apply(*items) if items else None)
total("all(list: list...) -> boolean")(_quantifier(decisive=False))
total("any(list: list...) -> boolean")(_quantifier(decisive=True))
total("reverse(list: list) -> list")(lambda items: items[::-1])
total("distinct values(list: list) -> list")(_distinct)
total("flatten(list: list) -> list")(lambda items: tuple(_leaves(items)))
total("concatenate(list: list) -> list")(_concatenate)


@total("sublist(list: list, start position: number, length?: number) -> list")
def _sublist(items: Items, start: Number, length: Number | None = None) -> Value:
    rest = items[_offset(items, start) :]
    if length is None:
        return rest
    return rest[: int(length)] if 0 <= length <= len(rest) else None


def _splice(removed: int) -> Callable[..., Items]:
    """Puts any new item at a position, in place of so many that are there."""

    def apply(items: Items, position: Number, *new: Value) -> Items:
        at = _offset(items, position)
        return items[:at] + new + items[at + removed :]

    return apply


total("insert before(list: list, position: number, newItem: any) -> list")(_splice(0))
total("remove(list: list, position: number) -> list")(_splice(1))
total("list replace(list: list, position: number, newItem: any) -> list")(_splice(1))
also_named("list replace", "list", "match", "newItem")


@total("index of(list: list, match: any) -> list")
def _index_of(items: Items, match: Value) -> Value:
    wanted = likeness(match)
    return tuple(at for at, item in enumerate(items, 1) if likeness(item) == wanted)


@internal("index(list: list, selector: any) -> any")
def _index(items: Items, selector: Value) -> Value:
    """`list[selector]`, where the selector is the same for every item."""
    if is_number(selector):
        return items[_offset(items, selector)]
    return items if selector is True else ()


# No longer compiled to, but stored Problems name them.
internal("only(value: any) -> any")(only)
internal("listed(list: list) -> list")(tuple)


@internal("has(context: context, key: string) -> boolean")
def _has(context: Record, key: str) -> Value:
    return key in dict(context.items)


@internal("any has(list: list, key: string) -> boolean")
def _any_has(items: Items, key: str) -> Value:
    return any(isinstance(item, Record) and _has(item, key) for item in items)


@define("entry(item: any, key: string) -> any", public=False)
def _entry(item: Value, key: str) -> Value:
    """A name in a filter that nothing declares. If it is no field, it may be an unknown input."""
    if isinstance(item, Record) and _has(item, key):
        return item.get(key)
    return Undefined(f"an item has no `{key}`, and no input is declared by that name")


total("get value(m: context, key: string) -> any")(Record.get)
total("get or else(value: any, default: any) -> any")(
    lambda value, default: default if value is None else value
)


@total("get entries(m: context) -> list")
def _entries(context: Record) -> Value:
    return tuple(Record((("key", key), ("value", value))) for key, value in context.items)


@total("context(entries: list) -> context")
def _context(entries: Items) -> Value:
    found: dict[str, Value] = {}
    for entry in entries:
        fields = dict(entry.items) if isinstance(entry, Record) else {}
        key = fields.get("key")
        if "value" not in fields or not isinstance(key, str) or key in found:
            return None
        found[key] = fields["value"]
    return Record(tuple(found.items()))


@total("context put(context: context, key: any, value: any) -> context")
def _put(context: Record, keys: Value, value: Value) -> Value:
    key, *deeper = keys if isinstance(keys, tuple) else (keys,)
    if not isinstance(key, str):
        return None
    if deeper:
        inner = context.get(key)
        value = _put(inner, tuple(deeper), value) if isinstance(inner, Record) else None
        if value is None:
            return None
    return Record(tuple({**dict(context.items), key: value}.items()))


also_named("context put", "context", "keys", "value")


@total("context merge(contexts: list...) -> context")
def _merge(items: Items) -> Value:
    contexts = [item for item in items if isinstance(item, Record)]
    merged = {key: value for context in contexts for key, value in context.items}
    return Record(tuple(merged.items())) if len(contexts) == len(items) else None
