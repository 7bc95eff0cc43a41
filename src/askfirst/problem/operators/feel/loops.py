"""Loops over a list whose length is not known when the model is read, and functions as values.

An expression cannot bind a name, so a body travels as data: a list of steps, each of which refers
to earlier ones by position. What the body takes from outside comes as arguments.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from contextvars import ContextVar
from functools import cmp_to_key, lru_cache
from typing import Any

from askfirst.problem.evaluate import Evaluation
from askfirst.problem.expressions import Const, Expr, Op, Ref, Row, Table, children, walk
from askfirst.problem.operators import Operand, Operator, find_operator
from askfirst.problem.operators.feel.signatures import MAX_SIZE, OPERATORS, TOO_LONG, size_of
from askfirst.problem.operators.record import never
from askfirst.problem.shapes import ANY
from askfirst.problem.steps import MAX_STEPS, RUNNING, Meter
from askfirst.problem.values import Closure, Record, Undefined, Value, identity

MAX_RECURSION = 2_000
"""How deeply calls of functions may nest."""
_STRETCH = 20
"""How many of those are on Python's own stack at once."""
_TOO_SLOW = Undefined(f"loops and recursion take more than {MAX_STEPS:,} steps")
_TOO_DEEP = Undefined(f"a function calls itself more than {MAX_RECURSION:,} deep")


def loop(name: str, items: Expr, bound: Sequence[Ref], body: Expr) -> Op:
    """The expression for a loop or a closure, whose body uses the `bound` references."""
    inside: dict[Expr, None] = {}
    for expr in walk(body):
        if expr not in bound and any(part in inside or part in bound for part in children(expr)):
            inside[expr] = None
    used = [part for expr in inside for part in children(expr)] + [body]
    outside = list(dict.fromkeys(e for e in used if e not in inside and e not in bound))
    position = {expr: at for at, expr in enumerate([*bound, *outside, *inside])}
    steps = tuple((_head(expr), *(position[part] for part in children(expr))) for expr in inside)
    return Op(f"feel.{name}", (items, Const((position[body], *steps)), *outside))


def _head(expr: Expr) -> Value:
    if isinstance(expr, Table):
        return (expr.policy, expr.label, *(row.label for row in expr.rows))
    return expr.name if isinstance(expr, Op) else None


class _Stopped(Exception):
    """The body had no value for some item."""


@lru_cache(maxsize=512)
def _body(program: Any, given: int) -> Expr:
    """A program as an expression, whose arguments are named by their positions."""
    result, *steps = program
    nodes: list[Expr] = [Ref(str(at)) for at in range(given)]
    for head, *positions in steps:
        parts = tuple(nodes[at] for at in positions)
        if isinstance(head, str):
            nodes.append(Op(head, parts))
        else:
            rows = tuple(map(Row, parts[::2], parts[1::2], head[2:]))
            nodes.append(Table(rows, head[0], parts[-1], head[1]))
    found: Expr = nodes[result]
    return found


def _take(steps: int) -> None:
    meter = RUNNING.get()
    assert meter
    meter.taken += steps
    if meter.taken > MAX_STEPS:
        raise _Stopped(_TOO_SLOW)


def _function(program: Any, arity: int, outside: Sequence[Value]) -> Callable[..., Value]:
    body = _body(program, arity + len(outside))
    fixed = {str(at): value for at, value in enumerate(outside, arity)}
    names = [str(at) for at in range(arity)]

    def call(*args: Value) -> Value:
        evaluation = Evaluation(fixed | dict(zip(names, args, strict=True)), {})
        value = evaluation(body)
        handled = evaluation.known.values()
        _take(len(program) + sum(len(v) for v in handled if isinstance(v, str | tuple)) // 10)
        if isinstance(value, Undefined):
            raise _Stopped(value)
        return value

    return call


def _metered(function: Callable[..., Value]) -> Callable[..., Value]:
    def apply(*args: Value) -> Any:
        try:
            result = Meter().run(function, *args)
        except _Stopped as stopped:
            return stopped.args[0]
        return TOO_LONG if size_of(result) > MAX_SIZE else result

    return apply


def _may_fail(program: Any, operands: list[Operand], itself: int | None = None) -> bool:
    """Whether a body may be undefined, short of a limit. A call of `itself` adds no new way."""
    for head, *positions in program[1:]:
        if isinstance(head, str):
            recurs = (head, positions[:1]) == ("feel.call", [itself])
            operator = None if recurs else find_operator(head)
            if operator and operator.fails(*(operands[at] for at in positions)):
                return True
        elif head[0] in ("unique", "any") and len(positions) > 3:
            return True
        operands.append(ANY)
    return False


def _call_may_fail(function: Operand, *_: Operand) -> bool:
    if not isinstance(function, Closure):
        return True
    unknown = [ANY] * (1 + len(function.parameters.items))
    return _may_fail(function.program, [*unknown, *function.outside], itself=0)


def _operator(run: Callable[[Any, Sequence[Value]], Value], arity: int = 1) -> Operator:
    def apply(items: Value, program: Value, *outside: Value) -> Value:
        if items is None:
            return None
        body = _function(program, arity, outside)
        return run(body, items if isinstance(items, tuple) else (items,))

    def fails(_: Operand, program: Any, *outside: Operand) -> bool:
        return _may_fail(program, [*[ANY] * arity, *outside])

    return Operator(_metered(apply), fails=fails)


def _sort(precedes: Any, items: Sequence[Value]) -> Value:
    return tuple(sorted(items, key=cmp_to_key(lambda a, b: -1 if precedes(a, b) is True else 0)))


def _scan(body: Any, items: Sequence[Value]) -> Value:
    """`for`, whose body also sees the results so far."""
    partial: tuple[Value, ...] = ()
    size = 0
    for item in items:
        _take(len(partial) // 100)
        partial += (body(item, partial),)
        if (size := size + size_of(partial[-1])) > MAX_SIZE:
            return TOO_LONG
    return partial


class _Deferred(Exception):
    """A call is too deep for Python's stack. Its arguments are those of `_Calls.answer`."""


class _Calls:
    """The calls under one outermost call.

    One that is too deep is put aside and worked out first, and then its callers are tried again.
    """

    def __init__(self) -> None:
        self._results: dict[Hashable, Value] = {}
        self._depth = 0

    def outermost(self, function: Closure, args: tuple[Value, ...]) -> Value:
        pending: list[Any] = [(function, args)]
        while len(pending) <= MAX_RECURSION // _STRETCH + 1:
            try:
                result = self.answer(*pending[-1])
            except _Deferred as call:
                pending.append(call.args)
                continue
            pending.pop()
            if not pending:
                return result
        return _TOO_DEEP

    def answer(self, function: Closure, args: tuple[Value, ...]) -> Value:
        if (size := size_of((function, *args))) > MAX_SIZE:
            return TOO_LONG
        _take(1 + size // 100)
        key = identity((function, *args))
        if key not in self._results:
            if self._depth == _STRETCH:
                raise _Deferred(function, args)
            self._depth += 1
            try:
                body = _function(function.program, 1 + len(args), function.outside)
                self._results[key] = body(function, *args)
            finally:
                self._depth -= 1
        return self._results[key]


_CALLS: ContextVar[_Calls | None] = ContextVar("calls", default=None)


def _call(function: Value, *args: Value) -> Value:
    """The result of a function, whose body is given the function itself and then the arguments."""
    if not isinstance(function, Closure) or len(args) != len(function.parameters.items):
        return None
    if calls := _CALLS.get():
        return calls.answer(function, args)
    token = _CALLS.set(calls := _Calls())
    try:
        return calls.outermost(function, args)
    finally:
        _CALLS.reset(token)


def _call_by_name(function: Value, given: Any) -> Value:
    if not isinstance(function, Closure):
        return None
    names = dict(function.parameters.items)
    known = all(name in names for name, _ in given.items)
    return _call(function, *map(given.get, names)) if known else None


def _closure(signature: tuple[Record, Value], program: Value, *outside: Value) -> Value:
    return Closure(*signature, program, outside)


OPERATORS["for"] = _operator(lambda body, items: tuple(map(body, items)))
OPERATORS["scan"] = _operator(_scan, arity=2)
OPERATORS["filter"] = _operator(lambda test, items: tuple(i for i in items if test(i) is True))
OPERATORS["sort"] = _operator(_sort, arity=2)
OPERATORS["closure"] = Operator(_closure, fails=never)
OPERATORS["call"] = Operator(_metered(_call), fails=_call_may_fail)
OPERATORS["call_by_name"] = Operator(_metered(_call_by_name))
