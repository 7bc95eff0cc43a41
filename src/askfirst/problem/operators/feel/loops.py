"""Loops over a list whose length is not known when the model is read.

An expression cannot bind a name, so a loop's body travels as data: a list of steps, each of which
refers to earlier ones by position. What the body takes from outside the loop comes as arguments.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import cmp_to_key
from typing import Any

from askfirst.problem.evaluate import Evaluation
from askfirst.problem.expressions import Const, Expr, Op, Ref, Row, Table, children, walk
from askfirst.problem.operators import Operand, Operator, find_operator
from askfirst.problem.operators.feel.signatures import OPERATORS, TOO_LONG, too_long
from askfirst.problem.shapes import ANY
from askfirst.problem.values import Undefined, Value

MAX_LOOP_STEPS = 300_000
"""The most steps that a loop may take, with those inside it. Ten items handled are a step."""
_TOO_SLOW = Undefined(f"a loop takes more than {MAX_LOOP_STEPS:,} steps")
_steps_taken: ContextVar[list[int] | None] = ContextVar("steps_taken", default=None)


def loop(name: str, items: Expr, bound: Sequence[Ref], body: Expr) -> Op:
    """The expression for `for`, `filter` or `sort`, whose body uses the `bound` references."""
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


def _function(program: Any, arity: int, outside: Sequence[Value], taken: list[int]) -> Any:
    result, *steps = program
    nodes: list[Expr] = [*(Ref(str(at)) for at in range(arity)), *map(Const, outside)]
    for head, *positions in steps:
        parts = tuple(nodes[at] for at in positions)
        if isinstance(head, str):
            nodes.append(Op(head, parts))
        else:
            rows = tuple(map(Row, parts[::2], parts[1::2], head[2:]))
            nodes.append(Table(rows, head[0], parts[-1], head[1]))

    def call(*args: Value) -> Value:
        evaluation = Evaluation({str(at): arg for at, arg in enumerate(args)}, {})
        value = evaluation(nodes[result])
        handled = (*outside, *evaluation.known.values())
        taken[0] += len(program) + sum(len(v) for v in handled if isinstance(v, str | tuple)) // 10
        if taken[0] > MAX_LOOP_STEPS:
            raise _Stopped(_TOO_SLOW)
        if isinstance(value, Undefined):
            raise _Stopped(value)
        return value

    return call


def _operator(run: Callable[[Any, Sequence[Value]], Value], arity: int = 1) -> Operator:
    def apply(items: Value, program: Value, *outside: Value) -> Any:
        if items is None:
            return None
        taken = _steps_taken.get() or [0]
        token = _steps_taken.set(taken)
        try:
            body = _function(program, arity, outside, taken)
            result = run(body, items if isinstance(items, tuple) else (items,))
        except _Stopped as stopped:
            return stopped.args[0]
        finally:
            _steps_taken.reset(token)
        return TOO_LONG if too_long(result) else result

    def fails(_: Operand, program: Any, *outside: Operand) -> bool:
        operands = [*[ANY] * arity, *outside]
        for head, *positions in program[1:]:
            if isinstance(head, str):
                operator = find_operator(head)
                if operator and operator.fails(*(operands[at] for at in positions)):
                    return True
            elif head[0] in ("unique", "any") and len(positions) > 3:
                return True
            operands.append(ANY)
        return False

    return Operator(apply, fails=fails)


def _sort(precedes: Any, items: Sequence[Value]) -> Value:
    return tuple(sorted(items, key=cmp_to_key(lambda a, b: -1 if precedes(a, b) is True else 0)))


OPERATORS["for"] = _operator(lambda body, items: tuple(map(body, items)))
OPERATORS["filter"] = _operator(lambda test, items: tuple(i for i in items if test(i) is True))
OPERATORS["sort"] = _operator(_sort, arity=2)
