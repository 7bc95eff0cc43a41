"""The layer's one entry point."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from askfirst.problem import Expr, Goal, Problem, Value
from askfirst.reasoning.inquiry import Inquiry, Pick
from askfirst.reasoning.interview import Complete, Interview
from askfirst.reasoning.outcomes import Conflict, Findings, GaveUp, Proof, Prospect
from askfirst.reasoning.premises import Facts, Premises
from askfirst.reasoning.prepared import Prepared
from askfirst.reasoning.recent import Recent
from askfirst.reasoning.replay import Open
from askfirst.reasoning.story import Story, is_story, solved

MAX_PREPARED = 8
MAX_RECENT = 128
"""How many sets of facts keep their inquiry, so that concurrent interviews each find their own."""
MAX_RECENT_TERMS = 100_000
"""Fewer are kept of a large Problem, so that they hold about this many terms in all."""
PROSPECT_EFFORT = 1_000_000
"""What may be spent on describing open goals. Past it, more facts are listed and fewer bounds."""


class Reasoner:
    """Reasons about one Problem. It is safe to share; its caches never change a result."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._recent: Recent[Inquiry] = Recent()
        self._prepared = lru_cache(MAX_PREPARED)(partial(_prepare, problem))

    def prepare(self) -> None:
        """Compile the rules now, so that the first turn does not have to."""
        self._prepared(frozenset())

    def examine(
        self, facts: Facts, skipped: frozenset[str] = frozenset(), *, goal: str | None = None
    ) -> Findings | Conflict | GaveUp:
        """Where the goals stand, and the best fact to ask for next; for `goal` alone if named."""
        inquiry = self._inquiry(facts, skipped)
        consistent = inquiry.consistent()
        if consistent is False:
            return inquiry.conflict()
        doubts = [consistent] if isinstance(consistent, GaveUp) else []
        settled: dict[str, Value] = {}
        unsettled: list[Goal] = []
        for each in self.problem.goals:
            standing = inquiry.standing(each)
            if not isinstance(standing, Open | GaveUp):
                if consistent is True:
                    settled[each.name] = standing
                continue
            if isinstance(standing, GaveUp):
                if standing.cause == "unverified":
                    return standing
                doubts.append(standing)
            if goal in (None, each.name):
                unsettled.append(each)
        pick = inquiry.choose(unsettled) if unsettled else None
        if pick is None:
            return doubts[0] if doubts else Findings(settled, None)
        slot = self._name_first(pick, inquiry)
        return Findings(settled, slot, pick.goal.name, inquiry.effect(pick))

    def sufficient_slot(self, facts: Facts) -> str | None:
        """The best askable fact any valid reply to which settles every open goal."""
        inquiry = self._inquiry(facts)
        goals = self._open(inquiry)
        return inquiry.sufficient(goals) if goals else None

    def relevant(self, facts: Facts, skipped: frozenset[str] = frozenset()) -> tuple[str, ...]:
        """Every askable, unskipped fact that is relevant to a goal, in declared order."""
        inquiry = self._inquiry(facts, skipped)
        found: set[str] = set()
        for goal in self._open(inquiry):
            rest = [name for name in self.problem.variables if name not in found]
            found.update(inquiry.relevant(goal, rest))
        return tuple(name for name in self.problem.variables if name in found)

    def live(self, facts: Facts) -> frozenset[str]:
        """A quick superset of the variables, definitions and facts that open goals depend on."""
        return self._inquiry(facts).live()

    def proof(self, facts: Facts, goals: Sequence[str]) -> Proof:
        """Why these goals, which `examine` found settled, have their values."""
        inquiry = self._inquiry(facts)
        values: dict[Goal, Value] = {}
        for goal in self.problem.goals:
            standing = inquiry.standing(goal) if goal.name in goals else Open.DEFINED
            if not isinstance(standing, Open | GaveUp):
                values[goal] = standing
        return inquiry.proof(values)

    def prospects(self, facts: Facts) -> Mapping[str, Prospect]:
        """What is still possible for each open goal."""
        inquiry = self._inquiry(facts)
        goals = self._open(inquiry)
        return {goal.name: inquiry.prospect(goal, PROSPECT_EFFORT // len(goals)) for goal in goals}

    def witness(
        self, condition: Expr, facts: Facts | None = None
    ) -> dict[str, Value] | GaveUp | None:
        """Values under which the constraints and a condition hold; None if there are none."""
        return self._inquiry(facts or {}).witness(condition)

    def _inquiry(self, facts: Facts, skipped: frozenset[str] = frozenset()) -> Inquiry:
        return self._recent.of(facts, partial(self._new_inquiry, facts)).for_call(skipped)

    def _new_inquiry(self, facts: Facts, earlier: Inquiry | None) -> Inquiry:
        premises = Premises(self.problem, dict(facts), self.problem.constraints)
        if is_story(self.problem):
            readings = solved(premises)
            return Story(premises, readings) if readings.is_small else Inquiry(premises)
        variables = self.problem.variables
        nulls = frozenset(
            n
            for n, value in facts.items()
            if value is None and n in variables and not variables[n].nullable
        )
        if variables.keys() <= facts.keys():
            return Complete(premises, lambda: self._prepared(nulls))
        prepared = self._prepared(nulls)
        self._recent.capacity = min(2 + MAX_RECENT_TERMS // (prepared.size + 1), MAX_RECENT)
        return Interview(premises, prepared, earlier)

    def _open(self, inquiry: Inquiry) -> list[Goal]:
        if inquiry.consistent() is False:
            return []
        goals = self.problem.goals
        return [goal for goal in goals if isinstance(inquiry.standing(goal), Open | GaveUp)]

    def _name_first(self, pick: Pick, inquiry: Inquiry) -> str:
        """A question that calls someone by name waits for that name, unless it was skipped."""
        name = self.problem.variables[pick.slot].named_by
        if name is None or name in inquiry.facts or name in inquiry.skipped:
            return pick.slot
        return name if self.problem.variables[name].askable else pick.slot


def _prepare(problem: Problem, nulls: frozenset[str]) -> Prepared:
    """DMN lets a fact be given as null though it could not turn out so, and folding must know."""
    widened = {name: replace(problem.variables[name], nullable=True) for name in nulls}
    return Prepared(replace(problem, variables={**problem.variables, **widened}))
