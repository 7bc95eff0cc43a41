"""The layer's one entry point."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from askfirst.forgetting import personal
from askfirst.problem import Bound, Const, Expr, Goal, Known, Op, Problem, Ref, Value
from askfirst.problem.bounds import split_known
from askfirst.problem.domains import on_a_line
from askfirst.reasoning.analysis import Analysis, NextFact
from askfirst.reasoning.bands import bands
from askfirst.reasoning.bounded import BoundedAnalysis, conflict_by_name, narrowed, proof_by_name
from askfirst.reasoning.compiled_rules import CompiledRules
from askfirst.reasoning.outcomes import Banding, Conflict, Findings, GaveUp, Place, Proof, Prospect
from askfirst.reasoning.premises import Premises
from askfirst.reasoning.recent import Recent
from askfirst.reasoning.replay import Open
from askfirst.reasoning.rule_analysis import CompleteAnalysis, RuleAnalysis
from askfirst.reasoning.world import World

MAX_COMPILED = 8
MAX_NARROWED = 32
"""How many sets of bounds keep the rules as compiled for them."""
MAX_RECENT = 128
"""How many sets of facts keep their analysis, so that concurrent interviews each find their own."""
MAX_RECENT_TERMS = 100_000
"""Fewer are kept of a large Problem, so that they hold about this many terms in all."""
PROSPECT_EFFORT = 1_000_000
"""What may be spent on describing open goals. Past it, more facts are listed and fewer bounds."""

_START = Place()


class Reasoner:
    """Reasons about one Problem. It is safe to share; its caches never change a result."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._recent: Recent[Analysis] = Recent()
        self._compiled = lru_cache(MAX_COMPILED)(partial(_compile, problem))
        self._narrowed = personal(lru_cache(MAX_NARROWED)(partial(_compile, problem)))

    def prepare(self) -> None:
        """Compile the rules now, so that the first turn does not have to."""
        _ = self.compiled().circuit.mentions

    def compiled(self, nulls: frozenset[str] = frozenset()) -> CompiledRules:
        """The rules, compiled for facts of which these are given as null."""
        return self._compiled(nulls)

    def examine(
        self,
        facts: Known,
        skipped: frozenset[str] = frozenset(),
        *,
        goal: str | None = None,
        place: Place = _START,
    ) -> Findings | Conflict | GaveUp:
        """Where the goals stand, and the best fact to ask for next; for `goal` alone if named."""
        analysis = self._analysis(facts, skipped)
        consistent = analysis.consistent()
        if consistent is False:
            return conflict_by_name(analysis.conflict())
        doubts = [consistent] if isinstance(consistent, GaveUp) else []
        settled: dict[str, Value] = {}
        unsettled: list[Goal] = []
        for each in self.problem.goals:
            status = analysis.status(each)
            if not isinstance(status, Open | GaveUp):
                if consistent is True:
                    settled[each.name] = status
                continue
            if isinstance(status, GaveUp):
                if status.cause == "unverified":
                    return status
                doubts.append(status)
            if goal in (None, each.name):
                unsettled.append(each)
        pick = analysis.next_fact(unsettled, place.last) if unsettled else None
        if pick is None:
            return doubts[0] if doubts else Findings(settled, None)
        if place.keep and place.keep not in (pick.slot, self._name_first(pick, analysis)):
            pick = analysis.kept(place.keep, unsettled) or pick
        slot, ahead = self._name_first(pick, analysis), analysis.ceiling()
        return Findings(settled, slot, pick.goal.name, analysis.effect(pick), ahead)

    def settled(self, facts: Known) -> dict[str, Value] | GaveUp | None:
        """The goals that `examine` finds settled; None for a conflict; GaveUp on any doubt."""
        analysis = self._analysis(facts)
        if (consistent := analysis.consistent()) is not True:
            return consistent or None
        found: dict[str, Value] = {}
        for goal in self.problem.goals:
            if isinstance(status := analysis.status(goal), GaveUp):
                return status
            if not isinstance(status, Open):
                found[goal.name] = status
        return found

    def sufficient_slot(self, facts: Known) -> str | None:
        """The best askable fact any valid reply to which settles every open goal."""
        analysis = self._analysis(facts)
        goals = self._open(analysis)
        return analysis.sufficient(goals) if goals else None

    def banding(self, facts: Known, slot: str, settled: Container[str] = ()) -> Banding:
        """What matters about an unknown fact to the goals that are not `settled`."""
        analysis = self._analysis(facts) if on_a_line(self.problem.variables[slot]) else None
        if not isinstance(analysis, RuleAnalysis):
            return Banding(sets_amount=True)
        return bands(analysis, slot, [g for g in self.problem.goals if g.name not in settled])

    def out_of_reach(
        self, facts: Known, skipped: frozenset[str], goal: Goal, number: str
    ) -> bool | None:
        """An outcome of a yes/no goal that no replies can prove while a number stays skipped."""
        analysis = self._analysis(facts, skipped)
        askable = set(analysis.askable(goal))
        for outcome, branches in (
            (True, (Const(0), Ref(number))),
            (False, (Ref(number), Const(0))),
        ):
            # Replies that prove the outcome would fix this, whatever the number is.
            expr = Op("if", (goal.expr, *branches))
            if not analysis.prover.determinable(analysis.premises, expr, askable):
                return outcome
        return None

    def is_yes_or_no(self, goal: Goal) -> bool:
        """Whether a goal is always true or false, unless it is undefined."""
        return self.compiled().circuit.goals[goal].shape.sort == "boolean"

    def live(self, facts: Known) -> frozenset[str]:
        """A quick superset of the variables, definitions and facts that open goals depend on."""
        return self._recent.of(facts, partial(self._new_analysis, facts)).live()

    def proof(self, facts: Known, goals: Sequence[str]) -> Proof:
        """Why these goals, which `examine` found settled, have their values."""
        analysis = self._analysis(facts)
        values: dict[Goal, Value] = {}
        for goal in self.problem.goals:
            status = analysis.status(goal) if goal.name in goals else Open.DEFINED
            if not isinstance(status, Open | GaveUp):
                values[goal] = status
        return proof_by_name(analysis.proof(values), analysis)

    def prospects(self, facts: Known) -> Mapping[str, Prospect]:
        """What is still possible for each open goal."""
        analysis = self._analysis(facts)
        goals = self._open(analysis)
        return {goal.name: analysis.prospect(goal, PROSPECT_EFFORT // len(goals)) for goal in goals}

    def needs(self, facts: Known) -> tuple[str, ...]:
        """What the `prospects` need between them, in declared order."""
        analysis = self._analysis(facts)
        goals = self._open(analysis)
        found = {n for goal in goals for n in analysis.needs(goal, PROSPECT_EFFORT // len(goals))}
        return tuple(name for name in self.problem.variables if name in found)

    def witness(
        self, condition: Expr, facts: Known | None = None
    ) -> dict[str, Value] | GaveUp | None:
        """Values under which the constraints and a condition hold; None if there are none."""
        return self._analysis(facts or {}).witness(condition)

    def other(self, facts: Known, expr: Expr, values: Sequence[Value]) -> World | GaveUp | None:
        """A world in which an expression has none of these values; None if there is none."""
        return self._analysis(facts).other(expr, values)

    def _analysis(self, facts: Known, skipped: frozenset[str] = frozenset()) -> Analysis:
        return self._recent.of(facts, partial(self._new_analysis, facts)).for_call(skipped)

    def _new_analysis(self, known: Known, earlier: Analysis | None) -> Analysis:
        facts, bounds = split_known(known)
        premises = Premises.of(self.problem, facts, bounds)
        if self.problem.origin == "text" and not self.problem.definitions:
            from askfirst.reasoning.story_analysis import StoryAnalysis, solved

            readings = solved(premises)
            return StoryAnalysis(premises, readings) if readings.is_small else Analysis(premises)
        variables = self.problem.variables
        nulls = frozenset(
            n
            for n, value in facts.items()
            if value is None and n in variables and not variables[n].nullable
        )
        if variables.keys() <= facts.keys():
            return CompleteAnalysis(premises, lambda: self._compiled(nulls))
        if bounds:
            rules, latest = self._narrowed(nulls, tuple(bounds.items())), [*known][-1]
            return BoundedAnalysis(premises, rules, earlier, lambda: self._compiled(nulls), latest)
        rules = self._compiled(nulls)
        self._recent.capacity = min(2 + MAX_RECENT_TERMS // (rules.size + 1), MAX_RECENT)
        return RuleAnalysis(premises, rules, earlier)

    def _open(self, analysis: Analysis) -> list[Goal]:
        if analysis.consistent() is False:
            return []
        goals = self.problem.goals
        return [goal for goal in goals if isinstance(analysis.status(goal), Open | GaveUp)]

    def _name_first(self, pick: NextFact, analysis: Analysis) -> str:
        """A question that calls someone by name waits for that name, unless it was skipped."""
        name = self.problem.variables[pick.slot].named_by
        if name is None or name in analysis.facts or name in analysis.skipped:
            return pick.slot
        return name if self.problem.variables[name].askable else pick.slot


def _compile(
    problem: Problem, nulls: frozenset[str], bounds: tuple[tuple[str, Bound], ...] = ()
) -> CompiledRules:
    """Compile within some bounds, and with some variables nullable, as DMN lets any fact be."""
    problem = narrowed(problem, dict(bounds))
    widened = {name: replace(problem.variables[name], nullable=True) for name in nulls}
    return CompiledRules(replace(problem, variables={**problem.variables, **widened}))
