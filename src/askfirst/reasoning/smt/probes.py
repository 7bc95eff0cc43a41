"""Whether replies could settle a goal in spite of the facts that will never be told.

The exact question has a quantifier, on which Z3 often gives up. Here a goal need only be alike for
a few settings of the untold facts. If no replies manage even that, none can settle it.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from enum import Enum
from typing import TypeAlias

from askfirst.problem import Expr, Number, Value, Variable
from askfirst.problem.domains import any_value, domain, listed, on_a_line, span
from askfirst.problem.values import is_number
from askfirst.reasoning.outcomes import GaveUp
from askfirst.reasoning.premises import Premises, narrowed_variable
from askfirst.reasoning.smt.encoding import Encoding
from askfirst.reasoning.smt.query import Query
from askfirst.reasoning.smt.script import numeral
from askfirst.reasoning.smt.solver import Solver
from askfirst.reasoning.smt.symbols import Kind, Symbol
from askfirst.reasoning.world import World

MAX_MOVED = 4
"""How many untold facts are also moved to their greatest one at a time."""
VAST = 10**12


class Far(Enum):
    """A number that is VAST times any reply."""

    BELOW = -1
    ABOVE = 1


Probe: TypeAlias = Mapping[str, "Value | Far"]
"""A setting of the untold facts."""


def first_probes(premises: Premises, untold: Collection[str]) -> list[Probe]:
    """All at their least, all at their greatest, and a few at their greatest alone."""
    bounds = premises.given_bounds
    variables = (premises.variable(name) for name in untold)
    ends = {
        each.name: _ends(
            narrowed_variable(each, bounds[each.name]) if each.name in bounds else each
        )
        for each in variables
    }
    least, greatest = ({name: pair[at] for name, pair in ends.items()} for at in (0, 1))
    moved = [*ends][:MAX_MOVED] if len(ends) > 1 else []
    return [least, greatest, *({**least, name: greatest[name]} for name in moved)]


def enlarged(premises: Premises, values: Mapping[str, Value]) -> dict[str, Number]:
    """Those of some values that are numbers other than 0 with no end beyond them, made VAST."""
    return {
        name: value * VAST
        for name, value in values.items()
        if is_number(value) and value and isinstance(_ends(premises.variable(name))[value > 0], Far)
        if name not in premises.given_bounds
    }


def probes_like(premises: Premises, world: World, untold: Collection[str]) -> list[Probe]:
    """A world's untold facts, and the same with each endless number that it uses made Far.

    Without those, a larger reply would outdo each new probe in turn.
    """
    own = {name: world[name] for name in untold}
    far = {n: Far.ABOVE if size > 0 else Far.BELOW for n, size in enlarged(premises, own).items()}
    return [own, *({**own, name: far[name]} for name in [*far][:MAX_MOVED])]


def _ends(variable: Variable) -> tuple[Value | Far, Value | Far]:
    if on_a_line(variable):
        (low, high), at = span(variable), domain(variable).at
        return Far.BELOW if low is None else at(low), Far.ABOVE if high is None else at(high)
    values = listed(variable)
    if variable.many:
        return (), values
    return any_value(variable), values[-1] if values else any_value(variable)


def alike_under(
    premises: Premises,
    solver: Solver,
    goal: Expr,
    askable: Collection[str],
    probes: Collection[Probe],
    slot: str | None,
) -> list[World] | GaveUp | None:
    """Replies under which a goal is alike for every probe, but not for another reply to `slot`."""
    query = Query(premises, solver)
    script, symbols, one = query.script, query.symbols, query.world()
    value = one(goal)
    replies = [
        symbol.payload
        for name, symbol in one.variables.items()
        if name in askable and Kind.NUMBER in symbol.guards
    ]

    def setting(name: str, probe: Probe) -> Symbol:
        if name not in probe:
            return one.variable(name)
        if not isinstance(wanted := probe[name], Far):
            return symbols.constant(wanted)
        far = query.fresh(name)
        for size in (numeral(1), *replies):
            for sign in (1, -1):
                beyond = script.call("*", numeral(sign * VAST), size)
                script.given(script.call(">" if wanted is Far.ABOVE else "<", far.payload, beyond))
        return far

    def copy(probe: Probe) -> tuple[Encoding, str]:
        return query.encoding(lambda name: setting(name, probe))

    claims = [
        script.implies(consistent, symbols.same(rival(goal), value))
        for rival, consistent in map(copy, probes)
    ]
    if slot is not None:
        two = query.world(
            lambda name: (
                one.variable(name) if name in askable and name != slot else query.fresh(name)
            )
        )
        claims.append(script.no(symbols.same(two(goal), value)))
    return query.find(script.all(claims), lambda *_: True)
