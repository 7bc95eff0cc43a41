"""Whether a value is of a type, and the conversions that FEEL makes where a type is declared.

A type travels as its shape: a kind; `(item,)` for a list; a Record of shapes for a context;
`("range", end)`; or `("function", parameters, result)`. Where a type is part of itself, it is
`("again", key, shapes)`: `shapes` is a Record by key, in which a key stands for its own shape.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from askfirst.problem.moments import Moment, moment_of, native
from askfirst.problem.operators.feel.signatures import internal, kind_of, only, total
from askfirst.problem.values import Record, Value, identity


def _is_folded(shape: Any) -> bool:
    return type(shape) is tuple and len(shape) == 3 and shape[0] == "again"


def unfolded(shape: Any) -> Any:
    """A shape with its outermost level written out."""
    return _unfold(*shape[1:]) if _is_folded(shape) else shape


def nests_endlessly(shape: Any) -> bool:
    """Whether a type is a list of lists, and so on without end."""
    seen = set()
    while type(shape) is tuple and len(shape) == 1 and shape not in seen:
        seen.add(shape)
        shape = unfolded(shape[0])
    return shape in seen


@lru_cache(maxsize=64)
def _unfold(key: str, shapes: Record) -> Any:
    def closed(shape: Any) -> Any:
        if isinstance(shape, Record):
            return Record(tuple((name, closed(part)) for name, part in shape.items))
        if isinstance(shape, tuple):
            return tuple(map(closed, shape))
        return ("again", shape, shapes) if shapes.get(shape) else shape

    return closed(shapes.get(key))


def conforms(value: Any, shape: Any) -> bool:
    """Whether a value is of a type. Null is of every type, and a context may have more fields."""
    shape = unfolded(shape)
    if value is None or isinstance(shape, str):
        return value is None or shape in ("any", kind_of(value))
    if isinstance(shape, Record):
        fields = dict(value.items) if isinstance(value, Record) else {}
        return all(key in fields and conforms(fields[key], part) for key, part in shape.items)
    if len(shape) == 1:
        return isinstance(value, tuple) and all(conforms(item, shape[0]) for item in value)
    if kind_of(value) != shape[0]:
        return False
    if shape[0] == "range":
        return conforms((value.start, value.end), shape[1:])
    parameters = tuple(part for _, part in value.parameters.items)
    return is_within(("function", parameters, value.result), shape)


def is_within(shape: Any, wider: Any) -> bool:
    """Whether every value of one type is of another."""
    if _is_folded(shape) and _is_folded(wider):
        return bool(shape == wider)
    shape, wider = unfolded(shape), unfolded(wider)
    if isinstance(wider, str) or isinstance(shape, str):
        compound = "context" if isinstance(shape, Record) else len(shape) > 1 and shape[0]
        return shape == "null" or wider in ("any", shape if isinstance(shape, str) else compound)
    if isinstance(wider, Record):
        fields = dict(shape.items) if isinstance(shape, Record) else {}
        return all(key in fields and is_within(fields[key], part) for key, part in wider.items)
    if isinstance(shape, Record) or len(shape) != len(wider):
        return False
    if len(wider) == 3 and not (
        len(shape[1]) == len(wider[1]) and all(map(is_within, wider[1], shape[1]))
    ):
        return False
    return is_within(shape[-1], wider[-1])


@internal("instance of(value: any, shape: any) -> boolean")
def _instance_of(value: Value, shape: Value) -> Value:
    return value is not None and conforms(value, (("any",) if shape == "list" else shape))


@internal("coerce(value: any, shape: any) -> any")
def _coerce(value: Any, shape: Value) -> Any:
    """The value, a list of it, its only item or its midnight, whichever conforms; else null."""
    if (kind_of(value), shape) == ("date", "datetime"):
        return native(Moment("datetime", moment_of(value).seconds, 0))
    return next((each for each in (value, (value,), only(value)) if conforms(each, shape)), None)


total("is(value1: any, value2: any) -> boolean")(lambda a, b: identity(a) == identity(b))
