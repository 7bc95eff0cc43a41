"""Premises that no proof can leave out, found by changing one and seeing a goal change.

Each is a cheap evaluation, and spares the search for a minimal proof a fold or a call of Z3.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from fractions import Fraction
from functools import cached_property, partial
from itertools import pairwise
from random import Random

from askfirst.problem import Goal, Value, Variable
from askfirst.problem.domains import listed
from askfirst.problem.values import exact, is_number
from askfirst.reasoning.circuit.build import Circuit
from askfirst.reasoning.circuit.sample import Sample
from askfirst.reasoning.circuit.terms import Term
from askfirst.reasoning.compiled_rules import CompiledRules
from askfirst.reasoning.planning.prior import FAR, extremes
from askfirst.reasoning.planning.search import Pair, drawing, greatest, ordinary
from askfirst.reasoning.premises import Facts

MAX_CHOICES = 4
"""How many other values of a choice are tried."""


class Counterexamples:
    """About goals that `facts` settle. Its samples keep to the constraints only if `consistent`."""

    def __init__(
        self, rules: CompiledRules, facts: Facts, goals: Iterable[Goal], *, consistent: bool = False
    ) -> None:
        self._compiled = rules
        self._facts = facts
        self._goals = list(goals)
        self._consistent = consistent

    @cached_property
    def _samples(self) -> list[Sample]:
        """The facts, with the other variables at ordinary values, at their greatest, and random."""
        draw = drawing(self._compiled.prior, Random(0))
        return [Sample({}, partial(self._fill, other)) for other in (ordinary, greatest, draw)]

    def _fill(self, other: Callable[[Term], Value], variable: Term) -> Value:
        name = variable.value.name
        if name in self._facts:
            return self._facts[name]
        return other(self._compiled.circuit.variables[name])

    def needed_facts(self, among: Iterable[str]) -> set[str]:
        """Those of some facts that the goals need, even with all the others and every range."""
        return self._needed(among, self._compiled.circuit, self._others)

    def needed_ranges(self, among: Iterable[str]) -> set[str]:
        """Those of some unknown variables whose ranges the goals need."""
        return self._needed(among, self._compiled.loose, self._outside)

    def varies(self, definition: str) -> bool:
        """Whether a definition was seen to have two values."""
        circuit = self._compiled.circuit
        samples = [sample for sample in self._samples if self._holds(sample, circuit)]
        return any(Pair(*two).splits(circuit.definitions[definition]) for two in pairwise(samples))

    def _needed(
        self, among: Iterable[str], circuit: Circuit, changes: Callable[[str], Iterable[Value]]
    ) -> set[str]:
        goals = [circuit.goals[goal] for goal in self._goals]
        waiting = {circuit.variables[name]: name for name in among}
        found = set()
        for sample in self._samples:
            if not waiting or not self._holds(sample, circuit):
                continue
            for goal in goals:
                sample(goal)
            for variable in [each for each in sample.variables() if each in waiting]:
                for value in changes(waiting[variable]):
                    pair = Pair(sample, sample.but(variable, value))
                    if any(map(pair.splits, goals)) and self._holds(pair.other, circuit):
                        found.add(waiting.pop(variable))
                        break
        return found

    def _holds(self, sample: Sample, circuit: Circuit) -> bool:
        return not self._consistent or all(sample(each) is True for each in circuit.constraints)

    def _others(self, name: str) -> Iterator[Value]:
        """A few values of a fact besides the one that it has."""
        variable, given = self._compiled.problem.variables[name], self._facts[name]
        values: Sequence[Value] = listed(variable)
        if variable.many:
            values = [(), tuple(values)]
        elif variable.type == "date":
            values = [variable.min or date(1800, 1, 1), variable.max or date(2200, 1, 1)]
        elif not values:
            values = extremes(variable)[::-1]
        return (value for value in values[: MAX_CHOICES + 1] if value != given)

    def _outside(self, name: str) -> Iterator[Value]:
        """Numbers that a variable's range, or its being whole, rules out."""
        variable: Variable = self._compiled.problem.variables[name]
        low, high = variable.min, variable.max
        if variable.choices:
            return
        if is_number(low) and variable.type != "list":
            yield low - FAR
        elif low and variable.type == "list":
            yield 0
        if is_number(high):
            yield high + FAR
        if variable.type == "integer":
            yield exact((low if is_number(low) else 0) + Fraction(1, 2))
