"""A system under each way of reading its text."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from askfirst.problem import Constraint, Expr, Goal, Ref, Value, op
from askfirst.problem.domains import listed
from askfirst.problem.values import identity
from askfirst.reasoning.algebra.examples import SCALES, example
from askfirst.reasoning.algebra.linear import Nonlinear, mentions, reduce, unknowns
from askfirst.reasoning.algebra.system import MAX_PENDING, Clause, Deduction, System
from askfirst.reasoning.world import World

MAX_READINGS = 32


class Solution(NamedTuple):
    """A goal's value, and the deductions that it needs and no others."""

    value: Value
    deductions: tuple[Deduction, ...]
    target: Expr
    """The goal's expression or, if only the whole of it is fixed, the name that stands for it."""
    system: System


def solution(system: System, goal: Goal) -> Solution | None:
    """The value that a system forces on a goal."""
    target, value = goal.expr, reduce(goal.expr, system.values)
    if isinstance(value, dict):
        if isinstance(target, Ref) or (not system.rows.keys() & value.keys() and len(value) > 1):
            return None
        target = Ref(f"goal {goal.name}")
        naming = Constraint(op("eq", target, goal.expr), "implied", "")
        system = system.assume({}, Clause(naming.expr, naming))
        value = reduce(target, system.values)
    if isinstance(value, dict | Nonlinear):
        return None
    needed, kept = set(mentions(target)), []
    for deduction in reversed(system.deductions):
        if deduction.name in needed:
            kept.append(deduction)
            needed.update(cited(deduction))
    return Solution(value, tuple(reversed(kept)), target, system)


def cited(deduction: Deduction) -> list[str]:
    """The names in a deduction's equations and their guards."""
    parts = (part for _, clause in deduction.sources for part in (*clause.guards, clause.expr))
    return [name for part in parts for name in mentions(part)]


class Readings:
    """One system for each combination of the choices that its clauses still hang on."""

    def __init__(self, common: System) -> None:
        self.common = common
        self.checked: dict[Goal, list[Solution]] = {}
        """The goals whose solutions `certificate.forces` has confirmed."""
        self._examples: dict[tuple[System, int], World | None] = {}
        variables = common.premises.problem.variables
        goals = common.premises.problem.goals
        self._wanted = frozenset(name for goal in goals for name in mentions(goal.expr))
        names = self._wanted.union(*(unknowns(form) for _, form in common.pending))
        options = {
            name: listed(variable)
            for name in sorted(names.difference(common.values))
            if listed(variable := variables[name]) and not (variable.many or variable.open)
        }
        systems = [common]
        if options and math.prod(map(len, options.values())) <= MAX_READINGS:
            systems = [
                common.assume(dict(zip(options, each, strict=True)))
                for each in product(*options.values())
            ]
        self.systems = [system for system in systems if not system.broken]
        self.whole = len(self.systems) == len(systems)
        """Whether no reading was ruled out."""

    @property
    def is_small(self) -> bool:
        """Whether few enough clauses are left for examples to be cheap."""
        left = sum(len(system.pending) for system in self.systems)
        return len(self.common.pending) <= MAX_PENDING and left <= 4 * MAX_PENDING

    def assume(self, values: Mapping[str, Value]) -> Readings:
        """The readings with more values known."""
        return Readings(self.common.assume(values))

    def example(self, system: System, variety: int = 0) -> World | None:
        """A world of one of the systems."""
        if (system, variety) not in self._examples:
            self._examples[system, variety] = example(system, variety, self._wanted)
        return self._examples[system, variety]

    def examples(self, varieties: int = len(SCALES)) -> Iterator[World]:
        """A few worlds of each reading."""
        for variety in range(varieties):
            for system in self.systems:
                if (
                    self.example(system) is not None
                    and (world := self.example(system, variety)) is not None
                ):
                    yield world

    def solutions(self, goal: Goal) -> list[Solution] | None:
        """One solution that serves for all readings, or else one for each, all with one value."""
        shared = solution(self.common, goal)
        if shared is not None or self.systems == [self.common]:
            return None if shared is None else [shared]
        found = [each for system in self.systems if (each := solution(system, goal))]
        agreed = (
            len(found) == len(self.systems) and len({identity(each.value) for each in found}) == 1
        )
        return found if agreed else None

    def varies(self, goal: Goal) -> bool:
        """Whether two worlds were found that differ in a goal."""
        seen = set()
        for world in self.examples():
            value = reduce(goal.expr, world)
            if not isinstance(value, dict | Nonlinear):
                seen.add(identity(value))
            if len(seen) > 1:
                return True
        return False
