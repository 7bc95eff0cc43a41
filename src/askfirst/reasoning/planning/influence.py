"""Estimates how likely each variable is to decide a goal, taking terms to be independent."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence

from askfirst.problem.operators import COMPARISONS
from askfirst.reasoning.circuit.terms import TRUE, Term, nodes, subject
from askfirst.reasoning.planning.prior import RARE, Prior
from askfirst.reasoning.planning.remaining import Remaining

NEARLY = 0.1
"""When a goal is a number, facts that score this share of the best go in declared order."""
NEVER_SURE = 1e-6
"""No chance is taken to be nearer to 0 or 1, so that no variable's influence vanishes."""


def influences(goal: Term, prior: Prior) -> dict[Term, float]:
    """For each variable, how likely it is that drawing it afresh would change the goal."""
    terms = nodes([goal])
    note_chances(terms, prior)
    weights = dict.fromkeys(terms, 0.0)
    weights[goal] = 1.0
    found: dict[Term, float] = {}
    for term in reversed(terms):
        op, weight = term.op, weights[term]
        if op == "var":
            found[term] = weight * (_doubt(term.chance) if term.shape.sort == "boolean" else 1)
        elif op == "and" or op == "or":
            shares = [chance(arg) if op == "and" else 1 - chance(arg) for arg in term.args]
            for share in shares:
                weight *= share
            for arg, share in zip(term.args, shares, strict=True):
                if arg.support:
                    weights[arg] += weight / share
        elif op == "first" or op == "table":
            _weigh_rows(term, weight, weights)
        else:
            weight *= _doubt(term.chance) if op in COMPARISONS or op == "in" else 1
            # All of an operator's variables are needed to know it, so they share its weight.
            sizes = [arg.support.bit_count() for arg in term.args]
            weight /= sum(sizes)
            for arg, size in zip(term.args, sizes, strict=True):
                if size:
                    weights[arg] += weight * size
    return found


def ranking(found: Sequence[Mapping[Term, float]], remaining: Remaining) -> list[Term]:
    """The variables of some goals' `influences`, with the most for their cost first."""
    worth: dict[Term, float] = {}
    for weights in found:
        for variable, weight in weights.items():
            worth[variable] = worth.get(variable, 0) + weight / (variable.value.cost or RARE)
    if any(goal.shape.sort == "number" for goal in remaining.goals):
        # An amount needs nearly all its facts, so a small gain is not worth a change of topic.
        ready = remaining.ready
        good = NEARLY * max((each for v, each in worth.items() if v.support & ready), default=0)
        worth = {variable: min(each, good) for variable, each in worth.items()}
    # Single precision, so that the order of a sum does not break a tie.
    scale = max(worth.values(), default=0) or 1
    rounded = array("f", [-each / scale for each in worth.values()])
    keys = zip(rounded, (variable.support for variable in worth), worth, strict=True)
    return [variable for _, _, variable in sorted(keys)]


def _weigh_rows(term: Term, weight: float, weights: dict[Term, float]) -> None:
    for test, then in zip(term.args[::2], term.args[1::2], strict=False):
        if test.support:
            weights[test] += weight
        if then.support:
            weights[then] += weight * chance(test)
        if term.op == "first":
            weight *= 1 - chance(test)
    if term.args[-1].support:
        weights[term.args[-1]] += weight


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
