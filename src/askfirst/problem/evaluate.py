"""The value of an expression when every variable that it reaches is known."""

from __future__ import annotations

from collections.abc import Generator, Mapping, Sequence
from typing import TypeAlias

from askfirst.problem.expressions import Const, Expr, Ref, Row, Table
from askfirst.problem.model import Definition
from askfirst.problem.operators import CORE, operator_named
from askfirst.problem.steps import LOOPS, Meter
from askfirst.problem.values import Undefined, Value, identity

_Steps: TypeAlias = Generator[Expr, Value, Value]


class Evaluation:
    """Works out each node once, under one set of values. A missing value is a KeyError."""

    def __init__(self, values: Mapping[str, Value], definitions: Mapping[str, Definition]) -> None:
        self._values = values
        self._definitions = definitions
        self._meter = Meter()
        self.known: dict[Expr, Value] = {}

    def __call__(self, root: Expr) -> Value:
        # A stack of generators rather than recursion: rules may chain thousands deep.
        known = self.known
        if root in known:
            return known[root]
        stack = [(root, self._steps(root))]
        value: Value = None
        while stack:
            expr, steps = stack[-1]
            try:
                part = steps.send(value)
            except StopIteration as done:
                value = known[expr] = done.value
                stack.pop()
                continue
            if isinstance(part, Const):
                value = part.value
            elif part in known:
                value = known[part]
            else:
                stack.append((part, self._steps(part)))
                value = None
        return value

    def _steps(self, expr: Expr) -> _Steps:
        if isinstance(expr, Const):
            return expr.value
        if isinstance(expr, Ref):
            if expr.name in self._definitions:
                return (yield self._definitions[expr.name].expr)
            return self._values[expr.name]
        if isinstance(expr, Table):
            return (yield from self._table(expr))
        if expr.name == "if":
            test = yield expr.args[0]
            if isinstance(test, Undefined):
                return test
            return (yield expr.args[1 if test is True else 2])
        if expr.name in ("and", "or"):
            return (yield from _connective(expr.args, decisive=expr.name == "or"))
        args = []
        for arg in expr.args:
            value = yield arg
            if isinstance(value, Undefined):
                return value
            args.append(value)
        apply = operator_named(expr.name).apply
        return self._meter.run(apply, *args) if expr.name in LOOPS else apply(*args)

    def _table(self, table: Table) -> _Steps:
        rows: list[Row] = []
        outputs: list[Value] = []
        for row in table.rows:
            test = yield row.when
            if isinstance(test, Undefined):
                return test
            if test is True:
                rows.append(row)
                outputs.append((yield row.then))
                if table.policy == "first":
                    break
        return combine(table, rows, outputs) if rows else (yield table.default)


def _connective(operands: Sequence[Expr], *, decisive: bool) -> _Steps:
    """Left to right, so that an operand guards those after it; null yields to a decisive value."""
    result: Value = not decisive
    for operand in operands:
        value = yield operand
        if value is decisive or isinstance(value, Undefined):
            return value
        if type(value) is not bool:
            result = None
    return result


def combine(table: Table, rows: Sequence[Row], outputs: Sequence[Value]) -> Value:
    """A table's value, given the rows that fired (at least one) and their outputs."""
    for output in outputs:
        if isinstance(output, Undefined):
            return output
    policy = table.policy
    if policy == "collect":
        return tuple(outputs)
    if policy == "count":
        return len(outputs)
    if policy in ("sum", "min", "max"):
        return CORE["add" if policy == "sum" else policy].apply(*outputs)
    if len(rows) > 1 and (policy == "unique" or len(set(map(identity, outputs))) > 1):
        matched = ", ".join(row.label for row in rows[:-1]) + f" and {rows[-1].label}"
        fault = "only one row may" if policy == "unique" else "their results differ"
        return Undefined(f"{matched}{table.label and ' of '}{table.label} match, but {fault}")
    return outputs[0]
