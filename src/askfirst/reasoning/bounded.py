"""Reasoning when some facts are known only as bounds.

A bounded fact is an unknown. Each bound is one more constraint, which is all that Z3, the check on
an answer, proofs and conflicts see. The fast paths see it as a narrower range of the variable.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction

from askfirst.problem import Bound, Constraint, Goal, Number, Problem, Ref, Value, Variable
from askfirst.problem.domains import span
from askfirst.problem.expressions import Expr
from askfirst.reasoning.analysis import Analysis, NextFact
from askfirst.reasoning.bands import bands
from askfirst.reasoning.compiled_rules import CompiledRules
from askfirst.reasoning.outcomes import Conflict, Proof
from askfirst.reasoning.premises import GivenBound, Premises, Statement, narrowed_variable
from askfirst.reasoning.proofs.fewest_facts import proof_from_facts
from askfirst.reasoning.replay import Replay
from askfirst.reasoning.rule_analysis import RuleAnalysis

ASKING_AGAIN = 1000
"""How many times dearer it is to ask for a fact that has been given as a bound."""


def narrowed(problem: Problem, bounds: Mapping[str, Bound]) -> Problem:
    """The Problem with the ranges of some variables cut down to their bounds."""
    variables = dict(problem.variables)
    for name, bound in bounds.items():
        variable = narrowed_variable(variables[name], bound)
        variables[name] = replace(variable, cost=ASKING_AGAIN * (variable.cost or 1))
    return replace(problem, variables=variables)


class BoundedAnalysis(RuleAnalysis):
    """`rules` are compiled from the `narrowed` Problem, and `declared` from the Problem itself."""

    def __init__(
        self,
        premises: Premises,
        rules: CompiledRules,
        earlier: Analysis | None,
        declared: Callable[[], CompiledRules],
        latest: str,
    ) -> None:
        super().__init__(premises, rules, earlier)
        self._declared = declared
        self._latest = latest
        self._bounds = premises.given_bounds

    def next_fact(self, goals: Sequence[Goal], last: str | None) -> NextFact | None:
        """A bound just given is narrowed at once, unless other facts may yet make it enough."""
        slot = self._latest
        if slot in self._bounds and slot not in self.skipped and self.allowed(slot):
            found = bands(self, slot, goals)
            for goal in goals if found.bands or found.sets_amount else ():
                if slot in self.relevant(goal, [slot]):
                    return NextFact(slot, goal)
        pick = super().next_fact(goals, last)
        if pick is None or pick.slot not in self._bounds:
            return pick
        # A search can miss a fact that matters only near a limit, so Z3 has the last word.
        part = self.remaining(*goals)
        ready = (each.value.name for each in self.ranked(goals) if each.support & part.ready)
        for slot in sorted(ready, key=self._certainty):
            if slot == pick.slot:
                break
            bit = self.circuit.variables[slot].support
            for goal in goals:
                if bit & self.remaining(goal).support and slot in self.relevant(goal, [slot]):
                    return NextFact(slot, goal)
        return pick

    def _certainty(self, slot: str) -> tuple[int, Number]:
        """A key that puts first the facts not yet asked for, and then the widest bounds."""
        if slot not in self._bounds:
            return 0, 0
        low, high = span(self.rules.problem.variables[slot])
        return (1, 0) if low is None or high is None else (2, round(Fraction(low - high), 9))

    def bound(self, goal: Goal, *, least: bool) -> Number | date | None:
        """Z3's, since an end of the goal's interval may be a HAIR out."""
        return self.prover.bound(self.premises, goal.expr, least=least)

    def needed(self, goals: Collection[Goal]) -> Collection[Statement]:
        found = super().needed(goals)
        return [e for e in found if not (isinstance(e, Variable) and e.name in self._bounds)]

    def entail(self, premises: Premises, values: Mapping[Goal, Value]) -> bool:
        """Z3's word alone, since no sample of the narrowed rules goes outside a bound."""
        return Analysis.entail(self, premises, values)

    def proof(self, values: Mapping[Goal, Value]) -> Proof:
        return proof_from_facts(self, self._declared, values) or Analysis.proof(self, values)


def conflict_by_name(conflict: Conflict) -> Conflict:
    """The conflict with the user's bounds taken out of its constraints, and named."""
    constraints, given = _sorted_out(conflict.constraints)
    return replace(conflict, constraints=constraints, given_bounds=given)


def proof_by_name(proof: Proof, analysis: Analysis) -> Proof:
    """The proof with the user's bounds named, and among the `uses` of the steps that reach them."""
    constraints, given = _sorted_out(proof.constraints)
    if not given:
        return proof
    problem = analysis.problem
    bodies = {goal.name: goal.expr for goal in problem.goals}
    bodies |= {name: each.expr for name, each in problem.definitions.items()}
    known = {name: analysis.facts[name] for name in proof.facts}
    known |= {step.name: step.value for step in proof.steps}
    replay = Replay(known, {n: each for n, each in problem.definitions.items() if n not in known})
    steps = []
    for step in proof.steps:
        body: Expr = bodies.get(step.name, Ref(step.name))
        rest, named = _sorted_out(step.constraints)
        reached = replay.unknowns(body) if step.name in problem.definitions else named
        uses = (*step.uses, *(name for name in reached if name in given))
        steps.append(replace(step, uses=uses, constraints=rest))
    return replace(proof, steps=tuple(steps), constraints=constraints, given_bounds=given)


def _sorted_out(
    constraints: Sequence[Constraint],
) -> tuple[tuple[Constraint, ...], dict[str, Bound]]:
    return (
        tuple(each for each in constraints if not isinstance(each, GivenBound)),
        {each.slot: each.bound for each in constraints if isinstance(each, GivenBound)},
    )
