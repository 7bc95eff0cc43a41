"""Expressions with their rules written in, where those that are alike are one object."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from askfirst.problem import Const, Definition, Expr, Op, Ref, Undefined, Value
from askfirst.problem.expressions import children, walk
from askfirst.problem.values import identity


class Question(NamedTuple):
    """A condition that is to be true, and pairs whose two sides are to differ."""

    holds: Expr = Const(True)
    apart: tuple[tuple[Expr, Expr], ...] = ()

    @property
    def roots(self) -> list[Expr]:
        """Its expressions."""
        return [self.holds, *(side for pair in self.apart for side in pair)]

    def through(self, copy: Callable[[Expr], Expr]) -> Question:
        """The same question about copies of its expressions."""
        return Question(copy(self.holds), tuple((copy(a), copy(b)) for a, b in self.apart))

    def is_met(self, value: Callable[[Expr], Value]) -> bool:
        """Whether it holds in a case, given the value of any expression there."""
        return value(self.holds) is True and all(
            identity(value(one)) != identity(value(other)) for one, other in self.apart
        )


class Graph:
    """The nodes of any number of Problems. Their only references are to variables."""

    def __init__(self) -> None:
        self._nodes: dict[tuple[object, ...], Expr] = {}
        self.rules: set[Expr] = set()
        """The nodes that are the whole of some rule."""

    def __len__(self) -> int:
        return len(self._nodes)

    def node(self, like: Expr, parts: Sequence[Expr]) -> Expr:
        """The one node that does what this expression does, to these nodes."""
        key: tuple[object, ...]
        if isinstance(like, Const):
            # Equal values can still be told apart: one instant in two zones, by its hour.
            value = like.value
            key = Const, type(value), isinstance(value, Undefined) or repr(value)
        elif isinstance(like, Ref):
            key = Ref, like.name
        else:
            key = (Op, like.name, *parts) if isinstance(like, Op) else (like.policy, *parts)
        if (found := self._nodes.get(key)) is None:
            found = self._nodes[key] = _with_parts(like, parts)
        return found


def _with_parts(like: Expr, parts: Sequence[Expr]) -> Expr:
    if isinstance(like, Const | Ref):
        return like
    if isinstance(like, Op):
        return Op(like.name, tuple(parts))
    rows = zip(like.rows, parts[::2], parts[1::2], strict=False)
    return replace(
        like, rows=tuple(replace(r, when=w, then=t) for r, w, t in rows), default=parts[-1]
    )


class Copy:
    """Copies expressions into a graph. `names` gives nodes to put in place of some names."""

    def __init__(
        self,
        graph: Graph,
        definitions: Mapping[str, Definition] | None = None,
        *,
        names: Mapping[str, Expr] | None = None,
    ) -> None:
        self._graph = graph
        self._definitions = definitions or {}
        self.names = dict(names or {})
        self._done = dict[Expr, Expr]()

    @property
    def size(self) -> int:
        """How many expressions it has copied."""
        return len(self._done)

    def swap(self, expr: Expr, other: Expr) -> None:
        """From now on, put a copy of another expression in place of this one."""
        self._done[expr] = self(other)

    def __call__(self, root: Expr) -> Expr:
        done, graph = self._done, self._graph
        for expr in () if root in done else walk(root, parts=self._parts):
            if expr in done:
                continue
            parts = [done[part] for part in self._parts(expr)]
            if not isinstance(expr, Ref):
                done[expr] = graph.node(expr, parts)
                if expr in graph.rules:
                    graph.rules.add(done[expr])
            elif parts:
                done[expr] = parts[0]
                graph.rules.add(parts[0])
            else:
                done[expr] = self.names.get(expr.name) or graph.node(expr, ())
        return done[root]

    def _parts(self, expr: Expr) -> Sequence[Expr]:
        if expr in self._done:
            return ()
        if isinstance(expr, Ref) and expr.name in self._definitions:
            return () if expr.name in self.names else (self._definitions[expr.name].expr,)
        return children(expr)
