"""Quick exits: a few facts, some replies to which settle every goal.

They are read off the shape of the terms, so some are missed and their chances are rough. They only
order questions.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from askfirst.problem.operators import COMPARISONS
from askfirst.reasoning.circuit.build import Circuit
from askfirst.reasoning.circuit.restriction import MAX_RECURSION
from askfirst.reasoning.circuit.simplify import MAX_SPREAD
from askfirst.reasoning.circuit.terms import TRUE, Term, nodes
from askfirst.reasoning.planning.influence import chance, note_chances
from askfirst.reasoning.planning.prior import RARE, Prior
from askfirst.reasoning.planning.remaining import Remaining

MAX_FACTS = 3
MAX_WAYS = 6
"""How many sets of facts are kept for each term and outcome."""
BEYOND = 0.25
"""The chance that an amount lies past every value that a limit on it can have."""

Ways: TypeAlias = dict[int, float]
"""For some sets of facts, the chance that the replies to them bring an outcome about."""

_ALREADY: Ways = {0: 1.0}


def quick_exits(
    remaining: Remaining, circuit: Circuit, prior: Prior, barred: int
) -> list[tuple[int, float]]:
    """The exits that can be expected to save more than they cost, with their chances, best first.

    None has a `barred` fact. What is found is noted on the terms, so `barred` must never vary.
    """
    if any(goal.depth > MAX_RECURSION for goal in remaining.goals):
        return []
    finder = _Finder(prior, barred)
    ways = _all(finder.ways(goal, None) for goal in remaining.goals)

    def cost(support: int) -> float:
        return float(sum([each.value.cost for each in circuit.within(support)])) or RARE

    if not ways:
        return []
    total = cost(remaining.support & ~remaining.hidden)
    costs = {facts: cost(facts) for facts in ways if not facts & remaining.hidden}
    good = [facts for facts, own in costs.items() if ways[facts] * (total - own) >= own]
    good.sort(key=lambda facts: (-ways[facts] / costs[facts], facts))
    return [(facts, ways[facts]) for facts in good]


class _Finder:
    def __init__(self, prior: Prior, barred: int) -> None:
        self._prior = prior
        self._barred = barred

    def ways(self, term: Term, outcome: bool | None) -> Ways:
        """The ways to make a term true or false or, for None, to give it any one value."""
        if not term.support:
            return _ALREADY if outcome is None or (term is TRUE) is outcome else {}
        if not term.support & ~self._barred:
            return {}
        known = term.exits or {}
        if outcome not in known:
            ways = self._by_parts(term, outcome)
            if self._is_small(term):
                ways = {**ways, term.support: self._chance(term, outcome)}
            term.exits = known = {**(term.exits or {}), outcome: ways}
        return known[outcome]

    def _is_small(self, term: Term) -> bool:
        return term.support.bit_count() <= MAX_FACTS and not term.support & self._barred

    def _chance(self, term: Term, outcome: bool | None) -> float:
        if outcome is None:
            return 1
        if term.chance is None:
            note_chances(nodes([term]), self._prior)
        return chance(term) if outcome else 1 - chance(term)

    def _by_parts(self, term: Term, outcome: bool | None) -> Ways:
        op, args = term.op, term.args
        if not args or op == "table":
            return {}
        if op == "first":
            return self._by_rows(args, outcome) if len(args) <= MAX_SPREAD else {}
        if outcome is None and term.shape.sort == "boolean":
            return _any([self.ways(term, True), self.ways(term, False)])
        if outcome is None:
            return _all(self.ways(arg, None) for arg in args)
        if op == "not":
            return self.ways(args[0], not outcome)
        if op in ("and", "or"):
            parts = (self.ways(arg, outcome) for arg in args)
            return _any(parts) if outcome is (op == "or") else _all(parts)
        return self._beyond(term, outcome) if op in COMPARISONS else {}

    def _by_rows(self, args: tuple[Term, ...], outcome: bool | None) -> Ways:
        found, reached = [], _ALREADY
        for test, then in zip((*args[:-1:2], TRUE), (*args[1::2], args[-1]), strict=True):
            if fires := _all([reached, self.ways(test, True)]):
                found.append(_all([fires, self.ways(then, outcome)]))
            if not (reached := _all([reached, self.ways(test, False)])):
                break
        return _any(found)

    def _beyond(self, term: Term, outcome: bool) -> Ways:
        """One side decides a comparison where it is past the range of the other."""
        found: Ways = {}
        for sign, (side, other) in ((1, term.args), (-1, term.args[::-1])):
            if other.support and self._is_small(side) and side.shape.sort == "number":
                own, limit = side.shape, other.shape
                above = limit.high is not None and (own.high is None or own.high > limit.high)
                below = limit.low is not None and (own.low is None or own.low < limit.low)
                signs = [each for each, past in ((sign, above), (-sign, below)) if past]
                if side.support and any((s in COMPARISONS[term.op]) is outcome for s in signs):
                    found[side.support] = BEYOND
        return found


def _any(parts: Iterable[Ways]) -> Ways:
    found: Ways = {}
    for ways in parts:
        for facts, likely in ways.items():
            found[facts] = max(found.get(facts, 0), likely)
    return _best(found)


def _all(parts: Iterable[Ways]) -> Ways:
    found = _ALREADY
    for ways in parts:
        if not ways:
            return ways
        if found is _ALREADY or ways is _ALREADY:
            found = _best(ways) if found is _ALREADY else found
            continue
        both: Ways = {}
        for facts, likely in found.items():
            for others, too in ways.items():
                if (union := facts | others).bit_count() <= MAX_FACTS:
                    # Outcomes that share a fact are taken to come together.
                    joint = min(likely, too) if facts & others else likely * too
                    both[union] = max(both.get(union, 0), joint)
        if not (found := _best(both)):
            break
    return found


def _best(ways: Ways) -> Ways:
    if len(ways) <= MAX_WAYS:
        return ways
    ranked = sorted(ways.items(), key=lambda way: (-way[1] / (way[0].bit_count() or 1), way[0]))
    return dict(ranked[:MAX_WAYS])
