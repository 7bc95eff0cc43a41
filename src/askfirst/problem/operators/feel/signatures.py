"""FEEL's kinds of value, and the register of functions with the kinds that each takes and gives.

A stored Problem names these operators, so a name, once given, keeps its meaning.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from functools import partial
from typing import Literal, TypeAlias, TypeVar, cast

from askfirst.problem.moments import Moment
from askfirst.problem.operators.record import Infix, Operand, Operator, always, never
from askfirst.problem.shapes import Shape, Sort
from askfirst.problem.values import Closure, Months, Range, Record, Undefined, Value, exact

Kind: TypeAlias = Literal[
    "boolean", "number", "string", "date", "time", "datetime", "days", "months",
    "list", "context", "range", "function", "null", "any",
]  # fmt: skip

MAX_SIZE = 200_000
"""The most characters and items, at any depth, in a value that a function builds."""
MAX_VALUE_DEPTH = 50
"""How deeply lists and contexts may nest."""
TOO_LONG = Undefined(
    f"a list or a string has grown past {MAX_SIZE:,} items or characters, "
    f"or nests more than {MAX_VALUE_DEPTH} deep"
)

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
    Range: "range",
    Closure: "function",
    type(None): "null",
}
SORTS: dict[str, Literal["boolean", "number", "text", "date"]] = {
    "boolean": "boolean",
    "number": "number",
    "string": "text",
    "date": "date",
}
"""The kinds that facts and rulebooks also have, and what they call each."""
_GROWING = frozenset({str, tuple, Record, Range})
_Function = TypeVar("_Function", bound=Callable[..., Value])


def kind_of(value: Value) -> Kind:
    """The kind of a value."""
    return value.kind if type(value) is Moment else _KINDS.get(type(value), "any")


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
        is_called = public or name.startswith("xpath ")
        apply = _checked(function, [kind for _, kind in parameters], unwraps=is_called)
        call = name.removeprefix("xpath ") + "({args})" if is_called else None
        sort: Sort = SORTS.get(result, "any")
        OPERATORS[key] = Operator(apply, sort, fails=fails, written=written or call)
        if public:
            required = sum(not label.endswith("?") for label, _ in pairs)
            form = Builtin(f"feel.{key}", parameters, required, cast(Kind, result), "..." in listed)
            BUILTINS.setdefault(name, []).append(form)
        return function

    return register


total = partial(define, fails=never)
"""`define` a function that is never undefined, short of a limit of size."""
internal = partial(total, public=False)
"""One of those that only the compiler calls."""


def kinds_of(*operands: Operand) -> set[str]:
    """The kinds of the operands that are known, and the sorts of the others."""
    return {each.sort if isinstance(each, Shape) else kind_of(each) for each in operands}


def also_named(name: str, *parameters: str) -> None:
    """Let a function's arguments be given by these names too."""
    form = BUILTINS[name][0]
    renamed = zip(parameters, (kind for _, kind in form.parameters), strict=True)
    BUILTINS[name].append(replace(form, parameters=tuple(renamed)))


def _checked(
    function: Callable[..., Value], kinds: list[Kind], *, unwraps: bool
) -> Callable[..., Value]:
    arity = len(kinds)
    typed = [(at, kind) for at, kind in enumerate(kinds) if kind != "any"]

    def apply(*args: Value) -> Value:
        fitted = list(args[:arity])
        for at, kind in typed:
            if at < len(args) and kind_of(args[at]) != kind:
                fitted[at] = _fit(args[at], kind) if unwraps or kind == "list" else None
                if kind_of(fitted[at]) != kind:
                    return None
        try:
            result = function(*fitted)
        except (ValueError, ArithmeticError):  # 31 February, a zero divisor
            return None
        if isinstance(result, Fraction):
            return exact(result)
        return TOO_LONG if type(result) in _GROWING and size_of(result) > MAX_SIZE else result

    return apply


def _fit(value: Value, kind: Kind) -> Value:
    """FEEL takes a value for the list of it, and a list of one for that value."""
    if kind == "list":
        return value if value is None or isinstance(value, tuple) else (value,)
    return only(value)


def only(value: Value) -> Value:
    """The item of a list of one; anything else as it is."""
    return value[0] if isinstance(value, tuple) and len(value) == 1 else value


def size_of(value: Value) -> int:
    """The items and characters in a value, counted until past MAX_SIZE, as one too deep is."""
    size, level = 0, [value]
    for _ in range(MAX_VALUE_DEPTH + 2):
        inner: list[Value] = []
        for part in level:
            if type(part) is Record:
                part = tuple(item for _, item in part.items)
            elif type(part) is Closure:
                part = part.outside
            elif type(part) is Range:
                part = (part.start, part.end)
            if type(part) is tuple:
                inner += part
            if (type(part) is tuple or type(part) is str) and (size := size + len(part)) > MAX_SIZE:
                return size
        if not inner:
            return size
        level = inner
    return MAX_SIZE + 1
