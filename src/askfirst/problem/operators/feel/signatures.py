"""FEEL's kinds of value, and the register of functions with the kinds that each takes and gives.

A stored Problem names these operators, so a name, once given, keeps its meaning.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from typing import Literal, TypeAlias, TypeVar, cast

from askfirst.problem.operators.record import Infix, Operator, always, never
from askfirst.problem.shapes import Sort
from askfirst.problem.values import Months, Record, Undefined, Value, exact

Kind: TypeAlias = Literal[
    "boolean", "number", "string", "date", "time", "datetime", "days", "months",
    "list", "context", "null", "any",
]  # fmt: skip

MAX_SIZE = 200_000
"""The most characters and items, at any depth, in a value that a function builds."""
TOO_LONG = Undefined(f"a list or a string has grown past {MAX_SIZE:,} items or characters")

_KINDS: dict[type, Kind] = {
    bool: "boolean",
    int: "number",
    Fraction: "number",
    str: "string",
    date: "date",
    time: "time",
    datetime: "datetime",
    timedelta: "days",
    Months: "months",
    tuple: "list",
    Record: "context",
    type(None): "null",
}
_SORTS: dict[Kind, Sort] = {
    "boolean": "boolean",
    "number": "number",
    "string": "text",
    "date": "date",
}
_Function = TypeVar("_Function", bound=Callable[..., Value])


def kind_of(value: Value) -> Kind:
    """The kind of a value."""
    return _KINDS.get(type(value), "any")


@dataclass(frozen=True, slots=True)
class Builtin:
    """One form of a function. If it is `spread`, any number of arguments make its one list."""

    operator: str
    parameters: tuple[tuple[str, Kind], ...]
    required: int
    result: Kind
    spread: bool


OPERATORS: dict[str, Operator] = {}
BUILTINS: dict[str, list[Builtin]] = {}
"""The forms of each function that a model may call, by its name in FEEL."""


def define(
    signature: str,
    *,
    public: bool = True,
    fails: Callable[..., bool] = always,
    written: Infix | None = None,
) -> Callable[[_Function], _Function]:
    """Register a function, given as `name(parameter: kind, optional?: kind) -> kind`.

    The function is called only with arguments of those kinds. `list...` is a spread list.
    """
    head, _, result = signature.partition(") -> ")
    name, _, listed = head.partition("(")
    pairs = [part.removesuffix("...").split(": ") for part in listed.split(", ")]
    parameters = tuple((label.rstrip("?"), cast(Kind, kind)) for label, kind in pairs)

    def register(function: _Function) -> _Function:
        key = name.replace(" ", "_")
        if key in OPERATORS:
            key += f"_{len(parameters)}"
        kinds = [kind for _, kind in parameters]
        sort = _SORTS.get(cast(Kind, result), "any")
        OPERATORS[key] = Operator(
            _checked(function, kinds),
            sort,
            fails=fails,
            written=written or (f"{name}({{args}})" if public else None),
        )
        if public:
            required = sum(not label.endswith("?") for label, _ in pairs)
            form = Builtin(f"feel.{key}", parameters, required, cast(Kind, result), "..." in listed)
            BUILTINS.setdefault(name, []).append(form)
        return function

    return register


def total(
    signature: str, *, public: bool = True, written: Infix | None = None
) -> Callable[[_Function], _Function]:
    """`define` a function that is never undefined, short of a limit of size."""
    return define(signature, public=public, fails=never, written=written)


def _checked(function: Callable[..., Value], kinds: list[Kind]) -> Callable[..., Value]:
    def apply(*args: Value) -> Value:
        fitted = [_fit(arg, kind) for arg, kind in zip(args, kinds, strict=False)]
        if any(kind not in ("any", kind_of(arg)) for arg, kind in zip(fitted, kinds, strict=False)):
            return None
        try:
            result = function(*fitted)
        except (ValueError, ArithmeticError):  # 31 February, a year past 9999, a zero divisor
            return None
        if isinstance(result, Fraction):
            return exact(result)
        return TOO_LONG if too_long(result) else result

    return apply


def _fit(value: Value, kind: Kind) -> Value:
    """FEEL takes a value for the list of it, and a list of one for that value."""
    if kind == "list":
        return value if value is None or isinstance(value, tuple) else (value,)
    return value[0] if kind != "any" and isinstance(value, tuple) and len(value) == 1 else value


def too_long(value: Value) -> bool:
    """Whether a value is past MAX_SIZE."""
    size, pending = 0, [value]
    while pending and size <= MAX_SIZE:
        part = pending.pop()
        if isinstance(part, Record):
            part = part.items
        if isinstance(part, tuple):
            pending.extend(part)
        size += len(part) if isinstance(part, str | tuple) else 0
    return size > MAX_SIZE
