"""What is worked out once for a Problem of rules, and shared by every call and thread."""

from __future__ import annotations

from typing import NamedTuple

from askfirst.problem import Goal, Problem
from askfirst.problem.domains import is_bounded
from askfirst.reasoning.circuit.build import Circuit
from askfirst.reasoning.circuit.terms import nodes
from askfirst.reasoning.planning.agenda import Agenda
from askfirst.reasoning.planning.ceiling import Ceiling
from askfirst.reasoning.planning.exact import MAX_TWO_WAY, Plan
from askfirst.reasoning.planning.grid import MAX_VARIABLES, Grid
from askfirst.reasoning.planning.prior import Prior
from askfirst.reasoning.planning.remaining import Remaining
from askfirst.reasoning.premises import Facts, extends

MAX_PLANS = 8
"""How many exact plans are kept for the turns that follow the one that made them."""


class _Kept(NamedTuple):
    goals: tuple[Goal, ...]
    skipped: frozenset[str]
    facts: Facts
    plan: Plan


class CompiledRules:
    """Each attribute is replaced whole or not at all, so threads can at worst repeat some work."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.circuit = circuit = Circuit(problem)
        self.prior = Prior([*circuit.goals.values(), *circuit.constraints])
        self.size = len(nodes([*circuit.goals.values(), *circuit.constraints]))
        self.agenda = Agenda(circuit, self.prior)
        self.ceiling = Ceiling(circuit)
        self._loose: Circuit | None = None
        self._plans: tuple[_Kept, ...] = ()

    @property
    def loose(self) -> Circuit:
        """The circuit without ranges, for proofs that need none."""
        if self._loose is None:
            bounded = any(map(is_bounded, self.problem.variables.values()))
            self._loose = Circuit(self.problem, loose=True) if bounded else self.circuit
        return self._loose

    def plan(
        self, goals: tuple[Goal, ...], skipped: frozenset[str], facts: Facts, remaining: Remaining
    ) -> tuple[Plan, int] | None:
        """An exact plan and the state that the facts have reached in it, if it is affordable."""
        terms, constraint, whens, support, hidden = remaining
        if support.bit_count() > MAX_VARIABLES or (support & ~hidden).bit_count() > MAX_TWO_WAY:
            return None
        for kept in self._plans:
            if (kept.goals, kept.skipped) == (goals, skipped) and extends(facts, kept.facts):
                state = kept.plan.after(facts)
                if state is not None:
                    return kept.plan, state
        grid = Grid.of([*terms, constraint, *whens.values()], self.prior)
        plan = None if grid is None else Plan(grid, terms, constraint, whens, hidden)
        if plan is None or not plan.is_affordable():
            return None
        self._plans = (_Kept(goals, skipped, facts, plan), *self._plans[: MAX_PLANS - 1])
        return plan, plan.start
