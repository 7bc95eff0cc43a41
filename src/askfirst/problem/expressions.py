"""Expressions: an immutable graph whose nodes are shared freely and compared by identity."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, TypeAlias

from askfirst.problem.values import Value

HitPolicy: TypeAlias = Literal["first", "unique", "any", "collect", "sum", "min", "max", "count"]


@dataclass(frozen=True, slots=True)
class Source:
    """Where something was said: a span of a problem's text, or a place in a file."""

    text: str
    """The user's own words: the clause, or the whole line of the file."""
    start: int | None = None
    end: int | None = None
    file: str | None = None
    line: int | None = None
    column: int | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Const:
    """A value. The author's `label` and `unit` for it serve only to show it."""

    value: Value
    label: str | None = None
    unit: str | None = None
    since: date | None = None
    """The day on which it came into force, if it is one value of a constant that changes."""
    citation: str | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Ref:
    """A variable or a definition, by name."""

    name: str


@dataclass(frozen=True, slots=True, eq=False)
class Op:
    """An operator of `problem.operators`, or one of the guards `if`, `and` and `or`."""

    name: str
    args: tuple[Expr, ...]
    source: Source | None = None
    role: Literal["quiet", "slice", "weekday", "holiday"] | None = None
    """For explaining alone: an `if` whose test goes without saying, a slice of an amount, or one of
    the two tests of a business day."""


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    """A table's row. It fires only when `when` is true: neither false nor null."""

    when: Expr
    then: Expr
    label: str
    """What the author would call it, such as "row 3"."""
    source: Source | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    """Rows under a hit policy; `default` is the value when none fires.

    Policies that rank outputs are `first` or `collect` over rows that the reader has sorted.
    """

    rows: tuple[Row, ...]
    policy: HitPolicy
    default: Expr
    label: str = ""


Expr: TypeAlias = Const | Ref | Op | Table


def op(name: str, *args: Expr) -> Op:
    """Apply an operator."""
    return Op(name, args)


def children(expr: Expr) -> tuple[Expr, ...]:
    """The expressions directly inside this one."""
    if isinstance(expr, Op):
        return expr.args
    if isinstance(expr, Table):
        return (*(part for row in expr.rows for part in (row.when, row.then)), expr.default)
    return ()


def walk(*roots: Expr, parts: Callable[[Expr], Sequence[Expr]] = children) -> Iterator[Expr]:
    """Each distinct node once, after those inside it. References are not followed."""
    seen: set[Expr] = set()
    stack = [(root, False) for root in reversed(roots)]
    while stack:
        expr, expanded = stack.pop()
        if expanded:
            yield expr
        elif expr not in seen:
            seen.add(expr)
            stack.append((expr, True))
            stack.extend((child, False) for child in reversed(parts(expr)))


def names(*roots: Expr) -> list[str]:
    """The names referred to directly, in order of first use."""
    found: dict[str, None] = {}
    seen: set[Expr] = set()
    stack = list(reversed(roots))
    while stack:
        expr = stack.pop()
        if type(expr) is Ref:
            found[expr.name] = None
        elif type(expr) is not Const and expr not in seen:
            seen.add(expr)
            stack += reversed(children(expr))
    return list(found)


def outermost_table(root: Expr) -> Table | None:
    """The table that is nearest the top of an expression, if it has any."""
    queue, seen = [root], {root}
    for expr in queue:
        if type(expr) is Table:
            return expr
        for arg in expr.args if type(expr) is Op else ():
            if type(arg) in (Op, Table) and arg not in seen:
                seen.add(arg)
                queue.append(arg)
    return None
