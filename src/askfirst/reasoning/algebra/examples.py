"""A short search for worlds in which a system's remaining clauses hold."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from askfirst.problem import Expr, Number, Op, Value
from askfirst.problem.domains import any_value, is_numeric, listed, span
from askfirst.problem.shapes import Span
from askfirst.problem.values import exact
from askfirst.reasoning.algebra.linear import (
    ONE,
    Form,
    Nonlinear,
    as_form,
    quotient,
    reduce,
    unknowns,
)
from askfirst.reasoning.algebra.system import System, is_equation
from askfirst.reasoning.world import World

MAX_TRIALS = 120
"""How many values one search may try in vain."""
MAX_TRIALS_EACH = 60
SCALES = (0, 1, 420)
"""For each variety of example, how far above their least values its numbers start."""


def example(system: System, variety: int, wanted: frozenset[str]) -> World | None:
    """A world, if one is soon found, in which the `wanted` variables vary with `variety`."""
    stack = [iter((system,))]
    failures = 0
    while stack and failures < MAX_TRIALS:
        trial = next(stack[-1], None)
        offset = 1 + SCALES[variety] * (len(stack) + 1)
        if trial is None or trial.broken:
            failures += 1
            if trial is None:
                stack.pop()
        elif trial.pending:
            stack.append(_trials(trial, _next_unknown(trial), offset))
        elif rest := sorted(wanted.difference(trial.values)):
            stack.append(_trials(trial, rest[0], offset))
        else:
            return World(trial.values, system.premises.problem.variables)
    return None


def _next_unknown(system: System) -> str:
    """An input of what is not linear, or else an unknown that elimination left free."""
    for clause, form in system.pending:
        if isinstance(form, Nonlinear):
            results = [getattr(side, "name", None) for side in getattr(clause.expr, "args", ())]
            return min(form, key=lambda name: (name in results, name in system.rows, name))
    forms = [*(row.form for row in system.rows.values()), *(form for _, form in system.pending)]
    return next(name for form in forms for name in unknowns(form) if name not in system.rows)


def _trials(system: System, name: str, offset: int) -> Iterator[System]:
    return (system.assume({name: value}) for value in _values(system, name, offset))


def _values(system: System, name: str, offset: int) -> Sequence[Value]:
    variable = system.premises.variable(name)
    if not is_numeric(variable):
        options = (
            [*listed(variable)] if listed(variable) and not variable.many else [any_value(variable)]
        )
        return options[offset % len(options) :] + options[: offset % len(options)]
    low, high = _spans(system).get(name) or span(variable)
    if low is None:
        steps = range(offset, offset + MAX_TRIALS_EACH)
        return [step if high is None else math.floor(high) - step for step in steps]
    start, count = math.ceil(low), MAX_TRIALS_EACH + offset
    if high is not None:
        count = min(count, math.floor(high) - start + 1)
        if variable.type == "number" and count < MAX_TRIALS_EACH:
            return [exact(low + (high - low) * Fraction(1, part + 1)) for part in (offset, 0)] + [
                low
            ]
    return [start + (offset + step) % count for step in range(count)]


def reach(system: System, expr: Expr) -> Span:
    """Bounds on an expression, though perhaps not the tightest."""
    form = as_form(reduce(expr, system.values))
    if form is None:
        return None, None
    spans = {name: span(system.premises.variable(name)) for name in unknowns(form)} | _spans(system)
    least, most = _room(_negated(form), ONE, spans), _room(form, ONE, spans)
    return None if least is None else exact(-least), None if most is None else exact(most)


def _negated(form: Form) -> Form:
    return {name: -coefficient for name, coefficient in form.items()}


def _spans(system: System) -> dict[str, Span]:
    """Where the unknowns must lie, as far as the linear clauses show when taken one at a time."""
    floors: list[Form] = []
    for clause, form in system.pending:
        if isinstance(form, dict) and not is_equation(clause):
            whole = all(
                type(c) is int and (not name or system.is_whole(name)) for name, c in form.items()
            )
            strict = isinstance(clause.expr, Op) and clause.expr.name in ("gt", "lt")
            floors.append(form | {ONE: form[ONE] - 1} if whole and strict else form)
    for row in system.rows.values():
        floors += (row.form, _negated(row.form))
    spans = {
        name: span(system.premises.variable(name)) for form in floors for name in unknowns(form)
    }
    for form in (*floors, *floors):
        for name in unknowns(form):
            room = _room(form, name, spans)
            if room is not None:
                (low, high), edge = spans[name], quotient(-room, form[name])
                if system.is_whole(name):
                    edge = math.ceil(edge) if form[name] > 0 else math.floor(edge)
                if form[name] > 0:
                    spans[name] = (edge if low is None else max(low, edge), high)
                else:
                    spans[name] = (low, edge if high is None else min(high, edge))
    return spans


def _room(form: Form, name: str, spans: dict[str, Span]) -> Number | None:
    """The most that the rest of a form can come to."""
    total = form[ONE]
    for other, coefficient in form.items():
        if other and other != name:
            edge = spans[other][coefficient > 0]
            if edge is None:
                return None
            total += coefficient * edge
    return total
