"""Comparisons moved inside what surrounds their unknown: `12 * pay < 600` is `pay < 50`."""

from __future__ import annotations

import math
from fractions import Fraction

from askfirst.problem import Number, Value
from askfirst.problem.values import exact, is_number
from askfirst.reasoning.birthdays import MIRRORED, crossing
from askfirst.reasoning.circuit.terms import Term


def unwrapped(op: str, term: Term, limit: Value) -> tuple[str, Term, Value] | None:
    """The same comparison of the one unknown argument of `term`, if there is such a comparison."""
    inner = [arg for arg in term.args if arg.support]
    if len(inner) != 1:
        return None
    if inner[0].shape.sort == "date":
        args = tuple(None if arg.support else arg.value for arg in term.args)
        found = crossing(term.op, args, op, limit)
        return None if found is None else (found[0], inner[0], found[1])
    others = [arg.value for arg in term.args if not arg.support]
    if inner[0].shape.sort != "number" or not is_number(limit) or not all(map(is_number, others)):
        return None
    leads = term.args[0] is inner[0]
    slope: Number = 0
    offset: Number = 0
    if term.op == "add":
        slope, offset = 1, sum(others)
    elif term.op in ("sub", "neg"):
        slope = 1 if leads and others else -1
        offset = -slope * sum(others)
    elif term.op == "mul":
        slope = math.prod(others)
    elif term.op == "div" and leads and others[0]:
        slope = Fraction(1, others[0])
    if not slope:
        return None
    return op if slope > 0 else MIRRORED[op], inner[0], exact(Fraction(limit - offset, slope))
