"""Evaluation when some variables are unknown, straight from the Problem's own expressions.

It knows nothing of ranges, constraints or algebra, so it can check the folding that does. The two
share the operators' records. Whatever value it gives, every completion of the facts gives too.
"""

from __future__ import annotations

from collections.abc import Container, Generator, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import TypeAlias

from askfirst.problem import Const, Definition, Expr, Op, Ref, Row, Table, Undefined, Value
from askfirst.problem.evaluate import combine
from askfirst.problem.expressions import children
from askfirst.problem.operators import operator_named
from askfirst.problem.shapes import ANY
from askfirst.problem.steps import LOOPS, Meter
from askfirst.problem.values import identity
from askfirst.reasoning.rows import LONG_TABLE, RowIndex, row_index


class Open(Enum):
    """No one value follows."""

    DEFINED = "whatever it is, it is defined"
    RISKY = "it may be undefined"


Result: TypeAlias = "Value | Open"
_Steps: TypeAlias = Generator[Expr, Result, Result]


class Replay:
    """Works out each node once, under one set of facts."""

    def __init__(self, facts: Mapping[str, Value], definitions: Mapping[str, Definition]) -> None:
        self.facts = facts
        self.definitions = definitions
        self._meter = Meter()
        self.known: dict[Expr, Result] = {}

    def __call__(self, root: Expr) -> Result:
        known = self.known
        if root in known:
            return known[root]
        if type(root) is Const:
            return root.value
        stack = [(root, self._steps(root))]
        result: Result = None
        while stack:
            expr, steps = stack[-1]
            try:
                part = steps.send(result)
            except StopIteration as done:
                result = known[expr] = done.value
                stack.pop()
                continue
            if type(part) is Const:
                result = part.value
            elif part in known:
                result = known[part]
            elif type(part) is Ref and part.name not in self.definitions:
                result = self.facts.get(part.name, Open.DEFINED)
            else:
                stack.append((part, self._steps(part)))
                result = None
        return result

    def index(self, table: Table) -> RowIndex | None:
        """The index of a table that is long enough to have one."""
        return (
            row_index(table, frozenset(self.definitions)) if len(table.rows) > LONG_TABLE else None
        )

    def rows(self, table: Table) -> Iterable[Row]:
        """A table's rows, less some that the facts rule out."""
        index = self.index(table)
        return table.rows if index is None else index.candidates(self.facts)

    def parts(self, expr: Expr) -> Sequence[Expr]:
        """What is directly inside a node, less the rows and branches that the facts rule out.

        For `if` and tables that is each test followed by its result, and then the default.
        """
        if isinstance(expr, Ref):
            return (self.definitions[expr.name].expr,) if expr.name in self.definitions else ()
        rows: Iterable[tuple[Expr, Expr]]
        if isinstance(expr, Table):
            rows, default = ((row.when, row.then) for row in self.rows(expr)), expr.default
        elif isinstance(expr, Op) and expr.name == "if":
            rows, default = [(expr.args[0], expr.args[1])], expr.args[2]
        else:
            return children(expr)
        parts: list[Expr] = []
        for when, then in rows:
            test = self(when)
            if test is True and (isinstance(expr, Op) or expr.policy == "first"):
                return (*parts, then)
            if test is True or isinstance(test, Open | Undefined):
                parts += (when, then)
        return (*parts, default)

    def open_nodes(
        self, root: Expr, seen: Container[Expr] = ()
    ) -> Iterator[tuple[Expr, Sequence[Expr]]]:
        """Each open node under `root` that is not `seen`, with its parts, and after them."""
        entered: set[Expr] = set()
        stack: list[tuple[Expr, Sequence[Expr] | None]] = [(root, None)]
        while stack:
            expr, parts = stack.pop()
            if parts is not None:
                yield expr, parts
            elif expr not in entered and expr not in seen and isinstance(self(expr), Open):
                entered.add(expr)
                parts = self.parts(expr)
                stack.append((expr, parts))
                stack.extend((part, None) for part in reversed(parts))

    def unknowns(self, root: Expr) -> list[str]:
        """The variables that an open node still refers to."""
        found = (expr for expr, parts in self.open_nodes(root) if not parts)
        return list(dict.fromkeys(expr.name for expr in found if isinstance(expr, Ref)))

    def _steps(self, expr: Expr) -> _Steps:
        if isinstance(expr, Op):
            if expr.name in ("and", "or"):
                return self._connective(expr.args, decisive=expr.name == "or")
            if expr.name == "if":
                return self._first([(expr.args[0], expr.args[1])], expr.args[2])
            return self._apply(expr)
        if not isinstance(expr, Table):
            return self._leaf(expr)
        if expr.policy == "first":
            return self._first(((row.when, row.then) for row in self.rows(expr)), expr.default)
        return self._table(expr)

    def _leaf(self, expr: Const | Ref) -> _Steps:
        if isinstance(expr, Const):
            return expr.value
        if expr.name in self.definitions:
            return (yield self.definitions[expr.name].expr)
        return self.facts.get(expr.name, Open.DEFINED)

    def _apply(self, expr: Op) -> _Steps:
        known = self.known
        args: list[Result] = []
        is_open = False
        for arg in expr.args:
            result = known[arg] if arg in known else (yield arg)
            if type(result) is Undefined:
                return result
            is_open |= type(result) is Open
            args.append(result)
        operator = operator_named(expr.name)
        if not is_open:
            apply = operator.apply
            return self._meter.run(apply, *args) if expr.name in LOOPS else apply(*args)
        may_fail = operator.fails(*(ANY if type(arg) is Open else arg for arg in args))
        return Open.RISKY if may_fail else _vague(args)

    def _connective(self, operands: Sequence[Expr], *, decisive: bool) -> _Steps:
        known = self.known
        outcome: Result = not decisive
        for operand in operands:
            result = known[operand] if operand in known else (yield operand)
            if result is decisive:
                return Open.RISKY if outcome is Open.RISKY else decisive
            if type(result) is bool:
                continue
            if isinstance(result, Undefined):
                return Open.RISKY if type(outcome) is Open else result
            if outcome is not Open.RISKY and (type(result) is Open or type(outcome) is bool):
                outcome = result if type(result) is Open else None
        return outcome

    def _first(self, rows: Iterable[tuple[Expr, Expr]], default: Expr) -> _Steps:
        outcomes: list[Result] = []
        for when, then in rows:
            test = yield when
            if test is Open.RISKY:
                outcomes.append(test)
            if isinstance(test, Undefined):
                outcomes.append(test)
                break
            if test is True or type(test) is Open:
                outcomes.append((yield then))
            if test is True:
                break
        else:
            outcomes.append((yield default))
        if len(outcomes) == 1:
            return outcomes[0]
        if len({each if isinstance(each, Open) else identity(each) for each in outcomes}) == 1:
            return outcomes[0]
        return _vague(outcomes)

    def _table(self, table: Table) -> _Steps:
        rows: list[Row] = []
        outputs: list[Result] = []
        doubts: list[Result] = []
        for row in self.rows(table):
            test = yield row.when
            if isinstance(test, Undefined):
                return test
            if type(test) is Open:
                doubts.append(test)
            if test is True or type(test) is Open:
                rows.append(row)
                outputs.append((yield row.then))
        values = [output for output in outputs if not isinstance(output, Open)]
        if rows and not doubts and len(values) == len(rows):
            return combine(table, rows, values)
        if not rows:
            return (yield table.default)
        if len(rows) > 1 and table.policy in ("unique", "any"):
            return Open.RISKY
        return _vague([*doubts, *outputs, (yield table.default)])


def _vague(results: Sequence[Result]) -> Open:
    risky = Open.RISKY in results or Undefined in map(type, results)
    return Open.RISKY if risky else Open.DEFINED
