"""One case decided: by the compiled rules, then by trials, and only then by the Reasoner."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from functools import cached_property
from itertools import product
from typing import Any, cast

from askfirst.forgetting import personal
from askfirst.problem import Bound, Known, Table, Value
from askfirst.problem.bounds import split_known
from askfirst.problem.expressions import outermost_table
from askfirst.problem.shapes import Shape
from askfirst.problem.values import identity
from askfirst.reasoning.decide.functions import TROUBLE, Memo, plain
from askfirst.reasoning.decide.search import Functions, Outcome, Search
from askfirst.reasoning.decide.trials import MAX_TRIALS, values_within
from askfirst.reasoning.outcomes import Conflict, GaveUp
from askfirst.reasoning.premises import Facts
from askfirst.reasoning.reasoner import Reasoner
from askfirst.reasoning.replay import Open, Replay

MAX_REMEMBERED = 4096
"""How many of the Reasoner's outcomes are kept, for cases that come again."""


class _Watched(dict[Any, Any]):
    """Facts or a memo that note each key that is looked up."""

    read: set[Any]

    def __getitem__(self, key: Any) -> Any:
        self.read.add(key)
        return dict.__getitem__(self, key)


class Decider:
    """Compiles a Problem's rules once. It is safe to share between threads."""

    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner = reasoner
        self._problem = problem = reasoner.problem
        self._rules = Functions(reasoner, nullable=False)
        self._takes_null = problem.origin == "dmn"
        self._remembered: dict[Hashable, Outcome] = {}
        personal(self)

    def cache_clear(self) -> None:
        """Forget the cases that it was given."""
        self._remembered.clear()

    @cached_property
    def _rules_with_null(self) -> Functions:
        return Functions(self._reasoner, nullable=True)

    def shapes(self) -> dict[str, Shape]:
        """What each goal's values can be."""
        return {goal.name: self._rules.program.shape(goal.expr) for goal in self._problem.goals}

    def tables(self) -> dict[str, Table]:
        """The table of each definition that has one outermost: a memo has its rows that fired."""
        found = {}
        for name, definition in self._problem.definitions.items():
            if table := outermost_table(definition.expr):
                found[name] = table
        return found

    def recall(self, memo: Memo, names: Iterable[str]) -> dict[str, Value]:
        """The values of those of some definitions that a case's evaluation reached."""
        return {name: plain(memo[name]) for name in names if name in memo}

    def used(self, goal: str, facts: Facts, memo: Memo) -> set[Any]:
        """The facts and definitions that a goal's own rule read, in a case that gave this memo."""
        given = _Watched(facts)
        worked = _Watched({k: v for k, v in memo.items() if type(k) is str and k != goal})
        given.read = worked.read = read = set[Any]()
        self._rules_for(facts).goals[goal](given, worked)
        return read

    def _rules_for(self, facts: Facts) -> Functions:
        return self._rules_with_null if self._takes_null and None in facts.values() else self._rules

    def decide(self, known: Known) -> Outcome:
        """The outcome of facts and bounds that keep to their variables' types and ranges."""
        if Bound in map(type, known.values()):
            return self._bounded(known)
        facts = cast(Facts, known)
        rules = self._rules_for(facts) if self._takes_null else self._rules
        memo: Memo = {}
        try:
            for holds in rules.constraints:
                if holds(facts, memo) is not True:
                    return Outcome({}, stop="conflict")
            return Outcome({name: value(facts, memo) for name, value in rules.goals.items()}, memo)
        except KeyError:
            found = Search(rules, facts, memo).outcome()
        except TROUBLE:
            found = self._replayed(facts)
        return found or self._reasoned(facts)

    def one_would_do(self, facts: Known) -> bool:
        """Whether any reply for one fact would settle every open goal."""
        return self._reasoner.sufficient_slot(facts) is not None

    def _bounded(self, known: Known) -> Outcome:
        """The compiled rules are never shown a bound, but only each kind of value within it."""
        facts, bounds = split_known(known)
        rules, variables = self._rules, self._problem.variables
        points = [values_within(variables[n], rules.trials.get(n), b) for n, b in bounds.items()]
        if not all(points) or math.prod(map(len, points)) > MAX_TRIALS or None in facts.values():
            return self._replayed(facts) or self._reasoned(known)
        results: dict[Hashable, Outcome] = {}
        try:
            for values in product(*points):
                world = facts | dict(zip(bounds, values, strict=True))
                memo: Memo = {}
                if all(holds(world, memo) is True for holds in rules.constraints):
                    settled = {name: value(world, memo) for name, value in rules.goals.items()}
                    results[identity(tuple(settled.values()))] = Outcome(settled)
        except (KeyError, *TROUBLE):
            results.clear()
        return results.popitem()[1] if len(results) == 1 else self._reasoned(known)

    def _replayed(self, facts: Facts) -> Outcome | None:
        replay = Replay(facts, self._problem.definitions)
        if not all(replay(each.expr) is True for each in self._problem.constraints):
            return None
        results = {goal.name: replay(goal.expr) for goal in self._problem.goals}
        settled = {name: each for name, each in results.items() if not isinstance(each, Open)}
        return Outcome(settled) if len(settled) == len(results) else None

    def _reasoned(self, facts: Known) -> Outcome:
        key = frozenset((n, v if isinstance(v, Bound) else identity(v)) for n, v in facts.items())
        if (outcome := self._remembered.get(key)) is None:
            outcome = self._by_reasoner(facts)
            if len(self._remembered) >= MAX_REMEMBERED:
                self._remembered.clear()
            self._remembered[key] = outcome
        return outcome

    def _by_reasoner(self, facts: Known) -> Outcome:
        """Choosing a question and minimising a conflict are most of `examine`, so it comes last."""
        reasoner = self._reasoner
        settled = reasoner.settled(facts)
        if settled is None:
            return Outcome({}, stop="conflict")
        if not isinstance(settled, GaveUp):
            if len(settled) == len(self._problem.goals):
                return Outcome(settled)
            if needs := reasoner.needs(facts):
                return Outcome(settled, None, needs, None)
        found = reasoner.examine(facts)
        if isinstance(found, Conflict | GaveUp):
            return Outcome({}, stop=found.cause if isinstance(found, GaveUp) else "conflict")
        if found.next_slot is None:
            return Outcome(found.settled)
        return Outcome(found.settled, None, reasoner.needs(facts) or (found.next_slot,), None)
