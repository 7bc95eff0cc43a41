"""Examples that show constraints to be consistent, or a fact to matter, without the solver.

Finding none shows nothing. The search is seeded, so the same terms give the same result.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from random import Random

from askfirst.problem import Value
from askfirst.problem.values import identity, is_number
from askfirst.reasoning.circuit.compiled import Circuit
from askfirst.reasoning.circuit.restriction import Restriction
from askfirst.reasoning.circuit.terms import TRUE, Term, nodes, subject, support_of
from askfirst.reasoning.domains import admits
from askfirst.reasoning.planning.prior import Prior, extremes
from askfirst.reasoning.planning.scenario import Need, Scenario

ATTEMPTS = 5
MAX_VISITS = 200_000
"""How many terms the searches of one call may visit in all."""
MAX_REPLIES = 24
"""How many of a variable's values are tried in one scenario."""


class Evidence:
    """One search. Its draws depend on what it has been asked before, and on nothing else."""

    def __init__(self, circuit: Circuit, prior: Prior) -> None:
        self._circuit = circuit
        self._prior = prior
        self._random = Random(0)
        self._visits = 0

    def example(self, constraint: Term) -> dict[Term, Value] | None:
        """Values that make a term true."""
        for _ in range(ATTEMPTS if self._visits < MAX_VISITS else 0):
            values, (result,) = self._completed([constraint], [(constraint, True)])
            if result is TRUE:
                return values
        return None

    def matters(self, variable: Term, goal: Term, constraint: Term, hidden: int = 0) -> bool:
        """Whether consistent replies were found that settle a goal, but only with this one."""
        free = variable.support
        for attempt in range(ATTEMPTS if self._visits < MAX_VISITS else 0):
            scenario = Scenario(self._circuit, self._prior, self._random, free, hidden)
            scenario.strict = attempt % 2 == 1
            exposed = scenario.meet(scenario.exposing(goal))
            self._visits += scenario.steps
            if exposed or attempt == ATTEMPTS - 1:
                scenario.hidden = 0
                scenario.meet([(constraint, True)])
                told = {
                    v: value
                    for v, value in scenario.values().items()
                    if not v.support & (free | hidden)
                }
                values, terms = self._filled([goal, constraint], told, free | hidden)
                if terms[0].support & free and self._turns_on(variable, *terms):
                    return True
                if attempt and self._at_the_margin(variable, [goal, constraint], values, hidden):
                    return True
        return False

    def _at_the_margin(
        self, variable: Term, terms: list[Term], values: dict[Term, Value], hidden: int
    ) -> bool:
        """A small part of a sum matters only near its threshold, so move another number there."""
        dials = [each for each in values if each.value.type == "number" and not each.value.choices]
        if not dials or terms[0].shape.sort != "boolean":
            return False
        dial = self._random.choice(dials)
        others = {each: value for each, value in values.items() if each is not dial}
        _, terms = self._filled(terms, others, variable.support | dial.support | hidden)
        if ~terms[0].support & (variable.support | dial.support):
            return False
        reply = self._prior.sample(variable, self._random)
        (goal,) = self._restricted(terms[:1], {variable: reply})
        ends = [int(end) for end in extremes(dial.value) if is_number(end)]
        results = [self._restricted([goal], {dial: end})[0].value for end in ends]
        if results[0] is results[1]:
            return False
        while ends[1] - ends[0] > 1:
            middle = sum(ends) // 2
            ends[self._restricted([goal], {dial: middle})[0].value is not results[0]] = middle
        return any(
            admits(dial.value, end)
            and self._turns_on(variable, *self._restricted(terms, {dial: end}))
            for end in ends
        )

    def _turns_on(self, variable: Term, goal: Term, constraint: Term) -> bool:
        """Whether one reply settles the goal and another allows it some other value."""
        seen: set[Hashable] = set()
        settled = False
        for reply in self._replies(variable, [goal, constraint]):
            rest, allowed = self._restricted([goal, constraint], {variable: reply})
            for truth in (True, False) if rest.support else (True,):
                needs = [
                    (allowed, True),
                    *([(rest, truth)] if rest.support and rest.shape.sort == "boolean" else []),
                ]
                _, (value, holds) = self._completed([rest, allowed], needs)
                if holds is TRUE:
                    seen.add(identity(value.value))
                    settled |= not rest.support
            if settled and len(seen) > 1:
                return True
        return False

    def _replies(self, variable: Term, terms: Sequence[Term]) -> list[Value]:
        if variable.value.type == "boolean" and not variable.value.nullable:
            return [True, False]
        tests = [term for term in nodes(terms) if subject(term) is variable]
        replies = [cell.value for cell in self._prior.cells(variable, tests)]
        if len(replies) > MAX_REPLIES:
            replies = self._random.sample(replies, MAX_REPLIES)
        samples = [self._prior.sample(variable, self._random) for _ in range(3)]
        return [*replies, *extremes(variable.value), *samples]

    def _completed(
        self, terms: list[Term], needs: list[Need]
    ) -> tuple[dict[Term, Value], list[Term]]:
        if not any(term.support for term in terms):
            return {}, terms
        scenario = Scenario(self._circuit, self._prior, self._random)
        scenario.meet(needs)
        return self._filled(terms, scenario.values(), 0)

    def _filled(
        self, terms: list[Term], values: dict[Term, Value], left: int
    ) -> tuple[dict[Term, Value], list[Term]]:
        """Put in some values, and then any for what still matters and is not to be `left`."""
        terms = self._restricted(terms, values)
        support = support_of(terms)
        rest = {
            v: self._prior.sample(v, self._random) for v in self._circuit.within(support & ~left)
        }
        return values | rest, self._restricted(terms, rest)

    def _restricted(self, terms: list[Term], values: dict[Term, Value]) -> list[Term]:
        restriction = Restriction(values)
        terms = list(map(restriction, terms))
        self._visits += len(restriction)
        return terms
