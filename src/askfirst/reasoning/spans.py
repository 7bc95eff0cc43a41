"""Interval arithmetic over a Replay: what ranges say of the nodes that the facts leave open.

A result is a value if every completion of the facts, within the ranges, gives that value. Otherwise
it is a Shape that holds them all. Constraints are not used.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import cast

from askfirst.problem import Bound, Expr, Op, Ref, Table, Undefined, Variable, intervals
from askfirst.problem.domains import CALENDAR, DOMAINS, variable_shape
from askfirst.problem.evaluate import combine
from askfirst.problem.operators import Operand, Operator, operator_named
from askfirst.problem.shapes import Shape, join, position, shape_of
from askfirst.problem.values import identity, is_number
from askfirst.reasoning.replay import Open, Replay

ANYTHING = Shape("any", nullable=True, risky=True)


class Spans:
    """Evaluates some expressions, as often as wanted, with one unknown put in a range."""

    def __init__(
        self,
        replay: Replay,
        roots: Iterable[Expr],
        variables: Mapping[str, Variable],
        bounds: Mapping[str, Bound],
    ) -> None:
        self._replay = replay
        self.nodes: dict[Expr, Sequence[Expr]] = {}
        """The open nodes with their parts, each after those inside it."""
        for root in roots:
            self.nodes.update(list(replay.open_nodes(root, self.nodes)))
        self._results: dict[Expr, Operand] = {}
        self._bounded: dict[int, Bound] = {}
        """By the id of a bounded fact's Shape, which cannot itself say that an end is left out."""
        self.unknowns: dict[str, Operand] = {}
        for node, parts in self.nodes.items():
            if isinstance(node, Ref) and not parts and node.name not in self.unknowns:
                self.unknowns[node.name] = self._unknown(
                    variables[node.name], bounds.get(node.name)
                )
        self.given({})

    def _unknown(self, variable: Variable, bound: Bound | None) -> Shape:
        shape = variable_shape(variable)
        if bound is None or not DOMAINS[variable.type].ordered:
            return shape
        bound = bound.within(variable)
        low, high = (None if end is None else position(end) for end in (bound.low, bound.high))
        shape = shape._replace(low=low, high=high, nullable=False)
        self._bounded[id(shape)] = bound
        return shape

    def given(self, trial: Mapping[str, Operand]) -> Spans:
        """Work everything out again, with these in place of some unknowns."""
        results, unknowns = self._results, {**self.unknowns, **trial}
        for node, parts in self.nodes.items():
            if isinstance(node, Ref):
                results[node] = self(parts[0]) if parts else unknowns[node.name]
            elif isinstance(node, Table):
                results[node] = self._table(node)
            elif isinstance(node, Op):
                results[node] = self._op(node)
        return self

    def __call__(self, expr: Expr) -> Operand:
        if expr in self._results:
            return self._results[expr]
        result = self._replay(expr)
        return ANYTHING if isinstance(result, Open) else result

    def _op(self, node: Op) -> Operand:
        if node.name == "if":
            return self._first([(node.args[0], node.args[1])], node.args[2])
        args = [self(arg) for arg in node.args]
        if node.name in ("and", "or"):
            return _connective(args, decisive=node.name == "or")
        for arg in args:
            if isinstance(arg, Undefined):
                return arg
        operator = operator_named(node.name)
        if Shape not in map(type, args):
            return operator.apply(*args)
        shapes = [_shape(arg) for arg in args]
        result = operator.result(shapes, args)
        if node.name == "in" and not result.risky and _is_outside(*args):
            return False
        if result.risky or any(shape.nullable for shape in (result, *shapes)):
            return result
        if operator.signs is not None and shapes[0].sort in ("number", "date"):
            signs = intervals.orders(*((shape.low, shape.high) for shape in shapes))
            for one, other in (args, args[::-1]):
                bound = self._bounded.get(id(one))
                if bound and not isinstance(other, Shape) and cast(date, other) not in bound:
                    signs.discard(0)
            if signs <= operator.signs or signs.isdisjoint(operator.signs):
                return signs <= operator.signs
        if operator.trend:
            result = _by_trend(operator, args, result)
        if (
            result.sort in ("number", "date")
            and result.low is not None
            and result.low == result.high
        ):
            return DOMAINS["date" if result.sort == "date" else "number"].at(result.low)
        return result

    def _first(self, rows: Iterable[tuple[Expr, Expr]], default: Expr) -> Operand:
        outcomes: list[Operand] = []
        for when, then in rows:
            test = self(when)
            if isinstance(test, Undefined):
                return _either([*outcomes, test])
            if test is True:
                return _either([*outcomes, self(then)])
            if isinstance(test, Shape):
                outcomes += [self(then), *[Undefined("")] * test.risky]
        return _either([*outcomes, self(default)])

    def _table(self, table: Table) -> Operand:
        rows = self._replay.rows(table)
        if table.policy == "first":
            return self._first(((row.when, row.then) for row in rows), table.default)
        fired, outputs = [], []
        for row in rows:
            if isinstance(test := self(row.when), Shape | Undefined):
                return ANYTHING
            if test is True:
                fired.append(row)
                outputs.append(self(row.then))
        if not fired:
            return self(table.default)
        if Shape in map(type, outputs):
            return outputs[0] if len(fired) == 1 and table.policy in ("unique", "any") else ANYTHING
        return combine(table, fired, outputs)


def _shape(operand: Operand) -> Shape:
    return operand if isinstance(operand, Shape) else shape_of(operand)


def _either(outcomes: Sequence[Operand]) -> Operand:
    if len(outcomes) == 1:
        return outcomes[0]
    if Shape not in map(type, outcomes) and len(set(map(identity, outcomes))) == 1:
        return outcomes[0]
    return Shape(*join(map(_shape, outcomes)))  # A copy, which no Bound describes.


def _connective(args: Sequence[Operand], *, decisive: bool) -> Operand:
    unknown = risky = nullable = False
    for arg in args:
        if arg is decisive:
            return Shape("boolean", False, True) if risky else decisive
        if isinstance(arg, Undefined):
            return Shape("boolean", False, True) if unknown else arg
        if isinstance(arg, Shape):
            unknown, risky = True, risky or arg.risky
            nullable |= arg.nullable or arg.sort != "boolean"
        else:
            nullable |= type(arg) is not bool
    if unknown:
        return Shape("boolean", nullable, risky)
    return None if nullable else not decisive


def _is_outside(item: Operand, items: Operand) -> bool:
    """Whether an unknown number or date is surely none of some known values."""
    if not isinstance(item, Shape) or isinstance(items, Shape) or not isinstance(items, tuple):
        return False
    if item.sort not in ("number", "date") or item.nullable:
        return False
    points = (position(each) for each in items if is_number(each) or type(each) is date)
    return not any(0 in intervals.orders((item.low, item.high), (at, at)) for at in points)


def _by_trend(operator: Operator, args: Sequence[Operand], result: Shape) -> Shape:
    """The span of a calendar operator, from its values at the ends of its one unknown date."""
    unknown = [(at, arg) for at, arg in enumerate(args) if isinstance(arg, Shape)]
    at, shape = unknown[0]
    if len(unknown) > 1 or not operator.trend[at]:
        return result
    days = (date.fromordinal(int(end)) for end in (shape.low or 1, shape.high or CALENDAR[1]))
    ends = [shape_of(operator.apply(*args[:at], day, *args[at + 1 :])) for day in days]
    return (
        join(ends) if all(end.sort == result.sort for end in ends) else result._replace(risky=True)
    )
