"""Trying every combination of values, where the unknown variables have few."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import compress, product
from operator import eq

from askfirst.problem import Expr, Value, Variable
from askfirst.problem.domains import domain, listed, span
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.values import identity
from askfirst.reasoning.premises import Premises
from askfirst.reasoning.replay import Open, Replay
from askfirst.reasoning.world import World

QUICK_ENUMERATION = 2_000
"""Cases that take no more operations than this are tried before Z3 is asked."""
MAX_ENUMERATION = 1_000_000
"""Where Z3 gives up, how many operations one call of the Reasoner may spend on trying cases."""


class Enumeration:
    """The cases of some unknown variables, which must be all that constraints tie to them."""

    def __init__(
        self, premises: Premises, replay: Replay, names: Iterable[str], roots: Sequence[Expr]
    ) -> None:
        self._premises = premises
        self._replay = replay
        self._values = {name: _every_value(premises.variable(name)) for name in sorted(names)}
        self._constraints: list[Expr] = []
        self.count = math.prod(map(len, self._values.values()))
        self.work = math.inf
        """How many operations it takes to evaluate `roots` and the constraints in every case."""
        if all(self._values.values()):
            self._constraints = [
                each.expr
                for each in premises.constraints
                if self._values.keys() >= set(replay.unknowns(each.expr))
            ]
            size = sum(1 for root in (*roots, *self._constraints) for _ in replay.open_nodes(root))
            self.work = self.count * (size + 1)

    def __iter__(self) -> Iterator[tuple[World, Evaluation]]:
        """Each case in which the constraints hold."""
        problem, facts = self._premises.problem, self._premises.facts
        known = self._replay.known.copy().items()
        fixed = {expr: value for expr, value in known if not isinstance(value, Open)}
        for values in product(*self._values.values()):
            world = World(
                {**facts, **dict(zip(self._values, values, strict=True))}, problem.variables
            )
            evaluation = Evaluation(world, problem.definitions)
            evaluation.known.update(fixed)
            if all(evaluation(expr) is True for expr in self._constraints):
                yield world, evaluation

    def is_relevant(self, goal: Expr, slot: str, askable: set[str]) -> bool:
        """Whether, in some case, some askable facts determine a goal only with the slot's help."""
        others = sorted(askable - {slot})
        rows = [
            (identity(case(goal)), identity(world[slot]), [identity(world[n]) for n in others])
            for world, case in self
        ]
        for value, reply, told in rows:
            # What this case has in common with each in which the goal differs, by slot.
            shared: dict[bool, set[frozenset[str]]] = {True: set(), False: set()}
            for its_value, its_reply, its_told in rows:
                if its_value != value:
                    same = frozenset(compress(others, map(eq, told, its_told)))
                    shared[its_reply == reply].add(same)
            if any(not any(map(same.issubset, shared[True])) for same in shared[False]):
                return True
        return False


def _every_value(variable: Variable) -> Sequence[Value]:
    """All that a variable can be; nothing if that is too much to list."""
    values: Sequence[Value] = listed(variable)
    if variable.open or (variable.many and 2 ** len(values) > QUICK_ENUMERATION):
        return ()
    if variable.many:
        values = [tuple(compress(values, picks)) for picks in product((0, 1), repeat=len(values))]
    elif not values and domain(variable).whole:
        low, high = span(variable)
        if low is None or high is None or high - low > MAX_ENUMERATION // 10:
            return ()
        points = range(int(low), int(high) + 1)
        values = [*map(date.fromordinal, points)] if variable.type == "date" else points
    return [*values, None] if values and variable.nullable else values
