"""A test of one number against limits that other facts choose, as a few tests of it alone."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import product

from askfirst.problem import Value
from askfirst.problem.domains import listed
from askfirst.problem.shapes import BOOLEAN
from askfirst.problem.values import identity
from askfirst.reasoning.circuit.simplify import rebuild
from askfirst.reasoning.circuit.terms import Term, constant

MAX_VARIANTS = 12
MAX_TERMS = 40
"""A test with more terms than this on the way to the number is not taken apart."""


def variants(test: Term, variable: Term) -> list[Term] | None:
    """What a test comes to for each value of its parts that lack the variable, if those are few."""
    bit, inner = variable.support, [test]
    choices: dict[Term, Sequence[Value]] = {}
    for term in inner:
        for arg in term.args:
            if arg.support & bit:
                inner += [arg] * (arg.support != bit and arg not in inner)
            elif arg.support and arg not in choices:
                if (values := _values(arg, [MAX_TERMS])) is None:
                    return None
                choices[arg] = values
        if len(inner) > MAX_TERMS or math.prod(map(len, choices.values())) > MAX_VARIANTS:
            return None
    inner.sort(key=lambda term: term.depth)
    settings = product(*choices.values())
    return [_with(inner, dict(zip(choices, each, strict=True))) for each in settings]


def _with(inner: Sequence[Term], values: Mapping[Term, Value]) -> Term:
    """The last of some terms, each after those inside it, with values put for some parts."""
    done = {term: constant(value) for term, value in values.items()}
    for term in inner:
        done[term] = rebuild(term, [done.get(arg, arg) for arg in term.args])
    return done[inner[-1]]


def _values(term: Term, budget: list[int]) -> Sequence[Value] | None:
    """All that a term can be, and perhaps more, if that is little."""
    budget[0] -= 1
    if not term.support:
        return [term.value]
    if term.shape == BOOLEAN:
        return [True, False]
    if budget[0] < 0 or term.shape.nullable or term.shape.risky:
        return None
    if term.op == "var":
        return None if term.value.open or term.value.many else listed(term.value) or None
    is_choice = term.op == "first"
    options = []
    for arg in (*term.args[1::2], term.args[-1]) if is_choice else term.args:
        if (values := _values(arg, budget)) is None:
            return None
        options.append(values)
    if is_choice:
        found = [value for values in options for value in values]
    elif math.prod(map(len, options)) > MAX_VARIANTS:
        return None
    else:
        found = [rebuild(term, [*map(constant, each)]).value for each in product(*options)]
    return [*{identity(value): value for value in found}.values()]
