"""`marginal` and `band`: tables by threshold, rewritten as comparisons and sums."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, TypeAlias

from askfirst.problem import Const, Expr, Op, Undefined, op
from askfirst.readers.rulebook import arithmetic, lookups, measures
from askfirst.readers.rulebook.context import Context
from askfirst.readers.rulebook.fields import ORDERED
from askfirst.readers.rulebook.meanings import (
    TRUE,
    ZERO,
    Lookup,
    Meaning,
    Term,
    Varied,
    all_of,
    checked,
    constant,
    describe,
)

_Steps: TypeAlias = Sequence[tuple[Term, Meaning]]
"""Each threshold, lowest first, with its entry."""


def band(at: Context, _: str, node: ast.Call) -> Meaning:
    """The entry whose threshold is the highest at or below a value. Below them all is none."""
    subject, table = node.args
    value = at.term(subject, *ORDERED)
    missing = Const(Undefined(f"{at.quote(subject)} is below the first band"))

    def pick(steps: _Steps, key: Expr) -> Meaning:
        cases = tuple((op("ge", key, start.expr), entry) for start, entry in reversed(steps))
        return lookups.chosen(at, Varied(cases, missing, "band", at.formula.source(subject)), table)

    return _over(at, value, node, pick)


def marginal(at: Context, _: str, node: ast.Call) -> Meaning:
    """The sum of each slice of an amount at its own rate. What is below them all counts nothing."""
    subject, table = node.args
    value = at.term(subject, "number")

    def charge(top: Expr, start: Term, rate: Meaning) -> Term:
        part = Term(Op("sub", (top, start.expr), role="slice"), "number", value.measure)
        return arithmetic.at_rate(at, table, part, at.expect(rate, table, "number"))

    def add_up(steps: _Steps, amount: Expr) -> Term:
        whole = [charge(end.expr, *step).expr for step, (end, _) in pairwise(steps)]
        last = [charge(amount, *step) for step in steps]
        at.spend(len(steps) ** 2 // 2, table)
        expr: Expr = ZERO
        for index, (start, _) in enumerate(steps):
            total = arithmetic.total([*whole[:index], last[index].expr])
            # The slices show where the amount lies, if there are any.
            expr = Op(
                "if", (op("gt", amount, start.expr), total, expr), role="quiet" if index else None
            )
        return Term(expr, "number", at.measure([(each, table) for each in last]))

    return _over(at, value, node, add_up)


def _over(
    at: Context, value: Term, call: ast.Call, use: Callable[[_Steps, Expr], Meaning]
) -> Meaning:
    """`use` of the table: one written in place, a constant, or each that a date or key may pick."""
    subject, node = call.args
    at.finished(value, subject)

    def apply(steps: _Steps) -> Meaning:
        if not steps:
            raise at.fault("value", "this table has no entries", node)
        at.spend(len(steps), node)
        at.either([(value, subject), *((start, node) for start, _ in steps)], TRUE)
        steps = [(_in_unit(start, value.measure), entry) for start, entry in steps]
        fixed: list[Any] = [start.fixed for start, _ in steps]
        if None in fixed:
            rising = all_of(
                op("le", low.expr, high.expr) for (low, _), (high, _) in pairwise(steps)
            )
            reason = f"the thresholds in {at.quote(node)} do not rise"
            return use(steps, checked(rising, value.expr, reason, at.formula.source(node)))
        if len(set(fixed)) < len(fixed):
            raise at.fault("duplicate", "this table has a threshold twice", node)
        return use([step for _, step in sorted(zip(fixed, steps, strict=True))], value.expr)

    def of_table(table: Meaning) -> Meaning:
        if isinstance(table, Varied):
            return lookups.each_of(at, table, of_table, node)
        if not isinstance(table, Lookup):
            message = f"{at.quote(node)} is {describe(table)}, but a table of thresholds is needed "
            raise at.fault("type", message + "here, such as {0: 0.1, 500: 0.3}", node)
        entries = lookups.index(at, table, value.kind, node).items()
        return apply([(constant(start, value.kind), entry) for start, entry in entries])

    if not isinstance(node, ast.Dict):
        return of_table(at.compile(node))
    if None in node.keys:
        raise at.fault("syntax", "write each entry as `threshold: value`", node)
    pairs = zip(node.keys, node.values, strict=True)
    return apply([(at.term(key, value.kind), at.compile(entry)) for key, entry in pairs if key])


def _in_unit(start: Term, measure: measures.Measure | None) -> Term:
    if isinstance(start.expr, Const) and measure and not start.expr.unit:
        return replace(start, expr=replace(start.expr, unit=measure.shown))
    return start
