"""Estimates how likely each variable is to decide a goal, taking terms to be independent."""

from __future__ import annotations

import math
from array import array
from collections.abc import Mapping, Sequence
from itertools import repeat
from operator import attrgetter, truediv

from askfirst.problem.operators import COMPARISONS
from askfirst.reasoning.circuit.terms import TRUE, Term, subject
from askfirst.reasoning.planning.prior import RARE, Prior
from askfirst.reasoning.planning.remaining import Remaining

NEARLY = 0.1
"""When a goal is a number, facts that score this share of the best go in declared order."""
NEVER_SURE = 1e-6
"""No chance is taken to be nearer to 0 or 1, so that no variable's influence vanishes."""
MAX_MERGED = 16
"""A condition on no more variables than this has their shares merged into the one above it."""

_DEPTH = attrgetter("depth")
_DECLARED = attrgetter("support")
_COST = attrgetter("value.cost")


def influences(goal: Term, prior: Prior) -> dict[Term, float]:
    """For each variable, how likely it is that drawing it afresh would change the goal."""
    _note_shares(goal, prior)
    terms = [goal]
    weights = {goal: 1.0}
    for term in terms:
        for part in term.shares[1]:
            if part not in weights:
                weights[part] = 0
                terms.append(part)
    found: dict[Term, float] = {}
    for term in sorted(terms, key=_DEPTH, reverse=True):
        weight, (variables, parts) = weights[term], term.shares
        for variable, share in variables.items():
            found[variable] = found.get(variable, 0.0) + weight * share
        for part, share in parts.items():
            weights[part] += weight * share
    return found


def ranking(found: Sequence[Mapping[Term, float]], remaining: Remaining) -> list[Term]:
    """The variables of some goals' `influences`, with the most for their cost first."""
    total = found[0] if len(found) == 1 else _summed(found)
    variables = sorted(total, key=_DECLARED)
    costs = [*map(_COST, variables)]
    costs = costs if all(costs) else [cost or RARE for cost in costs]
    worth = [*map(truediv, map(total.__getitem__, variables), costs)]
    if any(goal.shape.sort == "number" for goal in remaining.goals):
        # An amount needs nearly all its facts, so a small gain is not worth a change of topic.
        ready, pairs = remaining.ready, zip(variables, worth, strict=True)
        good = NEARLY * max((each for v, each in pairs if v.support & ready), default=0)
        worth = [min(each, good) for each in worth]
    # Single precision, so that the order of a sum does not break a tie.
    scale = max(worth, default=0) or 1
    rounded = array("f", map(truediv, worth, repeat(-scale))).tolist()
    return [*map(variables.__getitem__, sorted(range(len(worth)), key=rounded.__getitem__))]


def _summed(found: Sequence[Mapping[Term, float]]) -> dict[Term, float]:
    total: dict[Term, float] = {}
    for weights in found:
        for variable, weight in weights.items():
            total[variable] = total.get(variable, 0.0) + weight
    return total


def _note_shares(goal: Term, prior: Prior) -> None:
    """Give `shares` to the terms that lack them: after a reply, just those that it changed."""
    new = [] if goal.shares else [goal]
    seen = set(new)
    for term in new:
        for arg in term.args:
            if not arg.shares and arg.support and arg not in seen:
                seen.add(arg)
                new.append(arg)
    new.sort(key=_DEPTH)
    note_chances(new, prior)
    for term in new:
        term.shares = _shares(term)


def _shares(term: Term) -> tuple[dict[Term, float], dict[Term, float]]:
    """How a term's weight is shared out: among variables, and among terms that share it again."""
    variables: dict[Term, float] = {}
    parts: dict[Term, float] = {}
    if term.op == "var":
        variables[term] = _doubt(term.chance) if term.shape.sort == "boolean" else 1
        return variables, parts
    most = MAX_MERGED if term.op in ("and", "or", "not") else 1
    for arg, share in _direct_shares(term):
        if not arg.support:
            continue
        own, further = arg.shares
        if further or len(own) > most:
            parts[arg] = parts.get(arg, 0.0) + share
        else:
            for variable, each in own.items():
                variables[variable] = variables.get(variable, 0.0) + share * each
    return variables, parts


def _direct_shares(term: Term) -> list[tuple[Term, float]]:
    op, args = term.op, term.args
    if op == "and" or op == "or":
        neutral = [chance(arg) if op == "and" else 1 - chance(arg) for arg in args]
        every = math.prod(neutral)
        return [(arg, every / each) for arg, each in zip(args, neutral, strict=True)]
    if op == "first" or op == "table":
        shares: list[tuple[Term, float]] = []
        reached = 1.0
        for test, then in zip(args[::2], args[1::2], strict=False):
            shares += ((test, reached), (then, reached * chance(test)))
            reached *= 1 - chance(test) if op == "first" else 1
        return [*shares, (args[-1], reached)]
    # All of an operator's variables are needed to know it, so they share its weight.
    sizes = [arg.support.bit_count() for arg in args]
    weight = (_doubt(term.chance) if op in COMPARISONS or op == "in" else 1) / (sum(sizes) or 1)
    return [(arg, weight * size) for arg, size in zip(args, sizes, strict=True)]


def _doubt(likely: float | None) -> float:
    return 1 if likely is None else 4 * likely * (1 - likely)


def chance(term: Term) -> float:
    """How likely a term is to be true, once `note_chances` has seen it."""
    return term.chance or (0.5 if term.support else 1 - NEVER_SURE if term is TRUE else NEVER_SURE)


def note_chances(terms: Sequence[Term], prior: Prior) -> None:
    """Work out the chance of each term that lacks one. Each must come after those inside it."""
    for term in terms:
        if term.chance is None:
            term.chance = min(max(_chance(term, prior), NEVER_SURE), 1 - NEVER_SURE)


def _chance(term: Term, prior: Prior) -> float:
    op = term.op
    if op == "and" or op == "or":
        unanimous = 1.0
        for arg in term.args:
            unanimous *= chance(arg) if op == "and" else 1 - chance(arg)
        return unanimous if op == "and" else 1 - unanimous
    if op == "var":
        return float(term.value.likelihood)
    if op == "not":
        return 1 - chance(term.args[0])
    if op == "first":
        total = chance(term.args[-1])
        for index in range(len(term.args) - 3, -1, -2):
            fires = chance(term.args[index])
            total = fires * chance(term.args[index + 1]) + (1 - fires) * total
        return total
    variable = subject(term)
    return 0.5 if variable is None else prior.chance(term, variable)
