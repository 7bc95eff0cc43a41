"""Solves a comparison for its one unknown: `12 * pay < 600` is `pay < 50`."""

from __future__ import annotations

from fractions import Fraction

from askfirst.problem import Value
from askfirst.problem.operators import MIRRORED, find_operator
from askfirst.problem.values import exact, is_number
from askfirst.reasoning.birthdays import crossing
from askfirst.reasoning.circuit.terms import Term


def unwrapped(op: str, term: Term, limit: Value) -> tuple[str, Term, Value] | None:
    """The same comparison of the one unknown argument of `term`, if there is such a comparison."""
    inner = [arg for arg in term.args if arg.support]
    if len(inner) != 1 or (operator := find_operator(term.op)) is None:
        return None
    args = tuple(None if arg.support else arg.value for arg in term.args)
    if inner[0].shape.sort == "date":
        found = crossing(term.op, args, op, limit)
        return None if found is None else (found[0], inner[0], found[1])
    others = [arg.value for arg in term.args if not arg.support]
    if inner[0].shape.sort != "number" or not is_number(limit) or not all(map(is_number, others)):
        return None
    linear = operator.linear(*args) if operator.linear else None
    if linear is None or not linear.weights[0]:
        return None
    (slope,), offset = linear
    return op if slope > 0 else MIRRORED[op], inner[0], exact(Fraction(limit - offset, slope))
