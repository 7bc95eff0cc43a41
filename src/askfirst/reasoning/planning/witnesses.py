"""The witnesses found under one set of facts, and those kept from the turn before."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from askfirst.problem import Goal, Undefined, Value
from askfirst.problem.domains import admits
from askfirst.problem.values import identity, is_number
from askfirst.reasoning.circuit.sample import Sample
from askfirst.reasoning.circuit.terms import Term
from askfirst.reasoning.planning.prior import FAR, Prior
from askfirst.reasoning.planning.remaining import Remaining
from askfirst.reasoning.planning.search import (
    Pair,
    Search,
    SettlingTest,
    drawing,
    greatest,
    ordinary,
)

MAX_SEARCH_WORK = 300_000
"""How many terms the searches for one purpose may evaluate in all."""
MAX_OPENNESS_WORK = 15_000
"""The same, to show that one goal is open, which Z3 does at about this cost."""
MAX_NUDGED = 24
"""How many samples are made near the others, to see more of a number's values."""


class _Witness(NamedTuple):
    term: Term
    constraint: Term
    pair: Pair


class Witnesses:
    """Pairs of consistent samples in which a goal differs. Each `part` is one goal's Remaining."""

    def __init__(self, prior: Prior, earlier: Witnesses | None) -> None:
        self._prior = prior
        self._kept: dict[Goal, _Witness] = earlier._kept.copy() if earlier else {}
        self._searches: dict[tuple[Goal, Term, int, int], tuple[Pair | None, int]] = {}
        self._budget = MAX_SEARCH_WORK

    def with_new_budget(self, budget: int = MAX_SEARCH_WORK) -> Witnesses:
        """A copy that shares all that is found, and has spent nothing."""
        other = Witnesses(self._prior, None)
        other._kept, other._searches, other._budget = self._kept, self._searches, budget
        return other

    def search(
        self,
        variable: Term,
        goal: Goal,
        part: Remaining,
        seed: int = 0,
        prove: SettlingTest | None = None,
    ) -> bool:
        """Whether one search finds that a variable decides a goal.

        With `prove`, it must do so without the help of the facts that will never be told.
        """
        if self._budget < 0:
            return False
        hidden = part.hidden if prove else 0
        if (key := (goal, variable, hidden, seed)) not in self._searches:
            search = Search(self._prior, variable, hidden, seed)
            self._searches[key] = search.witness(part.goals[0], part.constraint, prove), search.work
        pair, work = self._searches[key]
        # Charged even if it was remembered, so that no question depends on earlier calls.
        self._budget -= work
        if pair is not None and not self.is_current(goal, part):
            self._keep(goal, part, pair)
        return pair is not None

    def _keep(self, goal: Goal, part: Remaining, pair: Pair) -> None:
        """Remember two consistent samples in which a goal differs."""
        self._kept[goal] = _Witness(part.goals[0], part.constraint, pair)

    def is_current(self, goal: Goal, part: Remaining) -> bool:
        """Whether a goal has a witness, and no fact has changed it or its constraint since."""
        kept = self._kept.get(goal)
        return (
            kept is not None and kept.term is part.goals[0] and kept.constraint is part.constraint
        )

    def renew(self, goal: Goal, part: Remaining, known: int) -> bool:
        """Whether samples from this turn or the last, or a few others, differ in a goal."""
        (term,), constraint, *_ = part
        kept = self._kept.copy()
        likeliest = [*([kept.pop(goal)] if goal in kept else ()), *list(kept.values())[-2:]]
        # Copies, since other interviews may go on from the same earlier facts.
        copies = (sample.without(known) for each in likeliest for sample in each.pair)
        fills = chain((drawing(self._prior, Random(n)) for n in range(3)), (ordinary, greatest))
        first = None
        for sample in chain(copies, (Sample({}, fill) for fill in fills)):
            if sample(constraint) is True:
                first = first or sample
                if (pair := Pair(first, sample)).splits(term):
                    self._keep(goal, part, pair)
                    return True
        return False

    def values(self, goal: Goal, part: Remaining) -> Sequence[Value]:
        """The different defined values that a goal has in the samples found, and near them."""
        (term,), constraint, *_ = part
        samples = self._samples(goal)
        if term.shape.sort == "number":
            near = (each for sample in samples[:MAX_NUDGED] for each in _nudged(sample, term))
            samples += islice((each for each in near if each(constraint) is True), MAX_NUDGED)
        values = (sample(term) for sample in samples)
        return [*{identity(v): v for v in values if not isinstance(v, Undefined)}.values()]

    def is_unbounded(self, goal: Goal, part: Remaining, *, below: bool) -> bool:
        """Whether a number is seen to follow a variable with an open range out to a vast size."""
        for sample in self._samples(goal):
            for variable, value in sample.variables().items():
                if (
                    type(value) is int
                    and abs(value) >= FAR
                    and admits(variable.value, value * FAR**2)
                ):
                    further = sample.but(variable, value * FAR**2)
                    size = further(part.goals[0])
                    vast = is_number(size) and (size < -(FAR**2) if below else size > FAR**2)
                    if vast and further(part.constraint) is True:
                        return True
        return False

    def _samples(self, goal: Goal) -> list[Sample]:
        searches = self._searches.copy().items()
        return [each for key, (pair, _) in searches if key[0] is goal for each in pair or ()]


def _nudged(sample: Sample, term: Term) -> Iterator[Sample]:
    """The sample with the first number that moves a term made larger, by each of several steps."""
    for variable, value in sample.variables().items():
        if is_number(value) and not variable.value.choices:
            steps = [each for n in range(7) if admits(variable.value, each := value + 3**n)]
            if steps and Pair(sample, sample.but(variable, steps[-1])).splits(term):
                yield from (sample.but(variable, each) for each in steps)
                return
