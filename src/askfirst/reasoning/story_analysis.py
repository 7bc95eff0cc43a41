"""The analysis of a word problem: algebra first, and Z3 only where algebra cannot say."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date

from askfirst.problem import Expr, Goal, Number, Op, Ref, Value
from askfirst.problem.domains import listed
from askfirst.problem.expressions import walk
from askfirst.problem.values import identity, is_number
from askfirst.reasoning.algebra.certificate import forces
from askfirst.reasoning.algebra.examples import reach
from askfirst.reasoning.algebra.linear import Nonlinear, mentions, reduce, unknowns
from askfirst.reasoning.algebra.readings import Readings, Solution, cited, solution
from askfirst.reasoning.algebra.steps import deduced, written_out
from askfirst.reasoning.algebra.system import System
from askfirst.reasoning.analysis import MAX_POSSIBLE, Analysis, Bounds, GoalStatus, NextFact, tied
from askfirst.reasoning.outcomes import GaveUp, Proof
from askfirst.reasoning.premises import Premises
from askfirst.reasoning.proofs.minimal import minimal
from askfirst.reasoning.replay import Open
from askfirst.reasoning.world import World

CLAUSE_EFFORT = 200
"""What each constraint is charged, in Z3's units, when a subset of them is solved afresh."""

_INEQUALITIES = ("lt", "le", "gt", "ge")


def solved(premises: Premises) -> Readings:
    """Premises, solved as far as algebra goes."""
    return Readings(System.of(premises))


class StoryAnalysis(Analysis):
    """`readings` is `solved(premises)`."""

    def __init__(self, premises: Premises, readings: Readings) -> None:
        super().__init__(premises)
        self.readings = readings

    def world(self) -> World | GaveUp | None:
        if not self.readings.systems:
            return None
        world = next(self.readings.examples(1), None)
        return super().world() if world is None else world

    def status(self, goal: Goal) -> GoalStatus:
        readings = self.readings
        if goal in readings.checked:
            return readings.checked[goal][0].value
        solutions = readings.solutions(goal)
        if solutions is None:
            return Open.DEFINED if readings.varies(goal) else super().status(goal)
        if not self._certified(readings, goal, solutions):
            return super().status(goal)
        readings.checked[goal] = solutions
        return solutions[0].value

    def _certified(self, readings: Readings, goal: Goal, solutions: Sequence[Solution]) -> bool:
        """Whether each solution holds in a real world and is forced, and no reading lacks one."""
        shared = solutions[0].system.given == readings.common.given
        if not (shared or readings.whole):
            return False
        worlds = map(readings.example, readings.systems)
        for value, deductions, target, system in solutions:
            world = next(readings.examples(1) if shared else worlds, None)
            if world is None or (evaluation := self.premises.hold_in(world)) is None:
                return False
            if identity(evaluation(goal.expr)) != identity(value):
                return False
            if target is not goal.expr:
                world = world.but(deductions[-1].name, value)
            if not forces(world, system.given, deductions, target):
                return False
        return True

    def linked(self, roots: Iterable[Expr]) -> set[str]:
        common = self.readings.common
        found = (name for root in roots for name in unknowns(reduce(root, common.values)))
        return tied(found, ([*unknowns(form)] for _, form in common.pending))

    def live(self) -> frozenset[str]:
        goals = [goal.expr for goal in self.problem.goals]
        linked = self.linked(goals)
        clauses = [
            clause.expr
            for clause, form in self.readings.common.pending
            if linked.intersection(form)
        ]
        return frozenset(name for expr in (*goals, *clauses) for name in mentions(expr) if linked)

    def choose(self, goals: Sequence[Goal], order: Sequence[str] = ()) -> NextFact | None:
        if (slot := self.sufficient(goals)) is not None:
            return NextFact(slot, goals[0])
        for goal in goals:
            slot = self.sufficient([goal]) if len(goals) > 1 else None
            if (slot := slot or self._first_of_several(goal)) is not None:
                return NextFact(slot, goal)
        return super().choose(goals)

    def _first_of_several(self, goal: Goal) -> str | None:
        """The first of a minimal set of facts whose values in an example would settle a goal."""
        slots = [slot for slot in self.askable(goal) if self.allowed(slot)]
        world = next(self.readings.examples(1), None)
        if world is None:
            return None

        def told(readings: Readings, more: Sequence[str]) -> Readings:
            return readings.assume({slot: world[slot] for slot in more})

        if not slots or not told(self.readings, slots).solutions(goal):
            return None
        kept = minimal(slots, self.readings, told, lambda readings: bool(readings.solutions(goal)))
        return kept[0] if kept and told(self.readings, kept[1:]).varies(goal) else None

    def settles(self, slot: str, goals: Sequence[Goal]) -> bool:
        """Tries a few replies. Linear equations that fix a goal for one reply fix it for all."""
        if not self._afford_examples():
            return False
        readings = self.readings
        linear = not any(
            isinstance(form, Nonlinear) for system in readings.systems for _, form in system.pending
        )
        replies: Sequence[Value] = listed(self.problem.variables[slot])
        every_reply = bool(replies)
        if not every_reply:
            plain = linear and len(readings.systems) == 1
            replies = [world[slot] for world in readings.examples(1 if plain else 2)]
            replies = [*dict.fromkeys(replies if plain or not replies else [*replies, 0])]
        sure = bool(replies)
        for reply in replies:
            told = readings.assume({slot: reply})
            unsolved = [goal for goal in goals if told.systems and not told.solutions(goal)]
            if any(map(told.varies, unsolved)):
                return False
            sure &= not unsolved and (every_reply or reply == 0 or told.whole)
        if sure:
            return True
        larger = (readings.assume({slot: world[slot]}) for world in readings.examples())
        refuted = any(told.varies(goal) for told in larger for goal in goals)
        return not refuted and super().settles(slot, goals)

    def _afford_examples(self) -> bool:
        work = sum(len(system.pending) ** 2 for system in self.readings.systems)
        return self.prover.solver.afford(CLAUSE_EFFORT * work // 4)

    def determinable(self, goal: Goal, askable: set[str]) -> bool:
        worlds = self.readings.examples(1)
        told = (
            self.readings.assume({name: world[name] for name in sorted(askable)})
            for world in worlds
        )
        return any(each.solutions(goal) for each in told) or super().determinable(goal, askable)

    def possible(self, goal: Goal) -> Sequence[Value] | None:
        """A number's values are listed only if each reading fixes it, or it is a narrow count."""
        systems = self.readings.systems
        found = [solution(system, goal) for system in systems]
        values = [
            each.value for each in found if each and self.readings.example(each.system) is not None
        ]
        if len(values) == len(systems) and all(map(is_number, values)):
            return [*dict.fromkeys(values)] if len(set(values)) <= MAX_POSSIBLE else None
        if not all(is_number(reduce(goal.expr, world)) for world in self.readings.examples(1)):
            return super().possible(goal)
        low, high = self.bounds(goal)
        if not (isinstance(goal.expr, Ref) and is_number(low) and is_number(high)):
            return None
        if high - low >= MAX_POSSIBLE or not self.readings.common.is_whole(goal.expr.name):
            return None
        tried = {
            n: self.readings.assume({goal.expr.name: n}) for n in range(int(low), int(high) + 1)
        }
        left = {n: next(each.examples(1), None) for n, each in tried.items() if each.systems}
        return super().possible(goal) if None in left.values() else list(left)

    def bounds(self, goal: Goal) -> Bounds:
        spans = [reach(system, goal.expr) for system in self.readings.systems]
        lows = [low for low, _ in spans if low is not None]
        highs = [high for _, high in spans if high is not None]
        least = min(lows) if len(lows) == len(spans) else None
        return least, max(highs) if len(highs) == len(spans) else None

    def takes(self, goal: Goal, value: Number | date) -> bool:
        if isinstance(goal.expr, Ref):
            readings = self.readings.assume({goal.expr.name: value})
            return next(readings.examples(1), None) is not None
        return any(reduce(goal.expr, world) == value for world in self.readings.examples())

    def is_relevant(self, goal: Goal, slot: str, askable: set[str]) -> bool:
        for world in self.readings.examples() if self._afford_examples() else ():
            told = self.readings.assume({slot: world[slot]})
            if told.solutions(goal):
                return True
            rest = self.readings.assume({name: world[name] for name in sorted(askable - {slot})})
            if rest.assume({slot: world[slot]}).solutions(goal) and rest.varies(goal):
                return True
        return super().is_relevant(goal, slot, askable)

    def impossible(self, premises: Premises) -> bool:
        if not self.prover.solver.afford(CLAUSE_EFFORT * len(premises.constraints)):
            return False
        readings = solved(premises)
        if not readings.systems:
            return True
        if readings.is_small and next(readings.examples(1), None) is not None:
            return False
        return super().impossible(premises)

    def proof(self, values: Mapping[Goal, Value]) -> Proof:
        if not all(goal in self.readings.checked for goal in values):
            return self._with_known_steps(super().proof(values))
        found = {goal: self.readings.checked[goal] for goal in values}
        proof = written_out(self.premises, found)
        assumes = any(each.kind in ("convention", "requirement") for each in proof.constraints)
        cancels = any(_may_cancel(each, proof) for each in found.values())
        if not cancels and not (assumes and self._has_spare_equations()):
            return proof

        def solutions(premises: Premises) -> dict[Goal, list[Solution]]:
            if not self.prover.solver.afford(CLAUSE_EFFORT * len(premises.constraints)):
                return {}
            readings = solved(premises)
            found = {goal: readings.solutions(goal) for goal in values}
            whole = readings.whole and not readings.common.broken
            return {goal: each for goal, each in found.items() if each and whole}

        order = ("facts", "stated", "implied", "requirement", "convention")
        statements = self.statements([goal.expr for goal in values], order)
        kept = self.fewest(statements, lambda premises: len(solutions(premises)) == len(values))
        sparing = solutions(self.premises.only(kept))
        return written_out(self.premises, sparing) if len(sparing) == len(values) else proof

    def _has_spare_equations(self) -> bool:
        """Whether the goals might follow by another route, as not every equation gave a value."""
        exprs = (constraint.expr for constraint in self.premises.constraints)
        equations = sum(not isinstance(e, Op) or e.name not in _INEQUALITIES for e in exprs)
        return equations > len(self.readings.common.deductions)

    def _with_known_steps(self, proof: Proof) -> Proof:
        """Z3's proof of a goal, after the steps that algebra can take from the same premises."""
        premises = self.premises.only((*proof.facts, *proof.constraints))
        system = System.of(premises)
        steps = {each.name: each for each in deduced(premises, system, system.deductions)}
        spent = {constraint for step in steps.values() for constraint in step.constraints}
        for step in proof.steps:
            if step.name not in steps:
                rest = tuple(each for each in step.constraints if each not in spent)
                steps[step.name] = replace(step, uses=(*step.uses, *steps), constraints=rest)
        return replace(proof, steps=tuple(steps.values()))


def _may_cancel(solutions: Sequence[Solution], proof: Proof) -> bool:
    """Whether some value might drop out: it is used twice, or a zero may be a factor."""
    _, deductions, target, _ = solutions[0]
    uses = [*mentions(target), *(n for each in deductions for n in cited(each) if n != each.name)]
    if len(set(uses)) < len(uses):
        return True
    parts = walk(*(constraint.expr for constraint in proof.constraints))
    return any(each.value == 0 for each in deductions) and any(
        isinstance(part, Op) and part.name not in ("eq", "add", "sub") for part in parts
    )
