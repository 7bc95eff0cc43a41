"""Premises: the facts, constraints and ranges that a proof or a check may rely on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeAlias

from askfirst.problem import Bound, Constraint, Problem, Value, Variable
from askfirst.problem.domains import admits, unbounded
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.values import is_number
from askfirst.readonly import readonly

Facts: TypeAlias = Mapping[str, Value]
Statement: TypeAlias = str | Constraint | Variable
"""A fact by its name, a constraint, or a variable for its range and wholeness."""
HAIR = Fraction(1, 10**24)
"""How far inside a strict end a narrowed range stops.

So every sample of the range keeps to the bound. What folding finds is checked against the bound.
"""


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class GivenBound(Constraint):
    """A fact that the user gave as a bound, as a constraint on its variable."""

    slot: str
    bound: Bound


@readonly
class Premises:
    """Facts, constraints and ranges: all of a Problem's, or some of them."""

    problem: Problem
    facts: Facts
    constraints: tuple[Constraint, ...]
    loose: frozenset[str] = field(default=frozenset())
    """The variables whose range and wholeness are set aside."""

    @classmethod
    def of(cls, problem: Problem, facts: Facts, bounds: Mapping[str, Bound]) -> Premises:
        """All of a Problem's, with what the user has said."""
        given = (
            GivenBound(bound.condition(slot), "stated", slot, slot=slot, bound=bound)
            for slot, bound in bounds.items()
        )
        return cls(problem, facts, (*problem.constraints, *given))

    @property
    def given_bounds(self) -> dict[str, Bound]:
        """The facts that are known only as bounds."""
        return {each.slot: each.bound for each in self.constraints if isinstance(each, GivenBound)}

    def variable(self, name: str) -> Variable:
        """A variable, with its range only if that is a premise."""
        variable = self.problem.variables[name]
        return unbounded(variable) if name in self.loose else variable

    def given(self, facts: Facts) -> Premises:
        """These premises and some more facts."""
        return Premises(self.problem, {**self.facts, **facts}, self.constraints, self.loose)

    def only(self, statements: Iterable[Statement]) -> Premises:
        """Just these of the premises."""
        facts, constraints, bounds = sort_out(list(statements))
        return replace(
            self,
            facts={name: self.facts[name] for name in facts},
            constraints=constraints,
            loose=frozenset(self.problem.variables).difference(bounds),
        )

    def hold_in(self, world: Facts) -> Evaluation | None:
        """The evaluation of a world, if every range and constraint holds in it."""
        if not all(admits(self.variable(name), value) for name, value in world.items()):
            return None
        evaluation = Evaluation(world, self.problem.definitions)
        holds = all(evaluation(constraint.expr) is True for constraint in self.constraints)
        return evaluation if holds else None


def narrowed_variable(variable: Variable, bound: Bound) -> Variable:
    """A variable with its range cut down to a bound."""
    inside = bound.within(variable)
    low, high = inside.low, inside.high
    hair = min(HAIR, Fraction(high - low, 3)) if is_number(low) and is_number(high) else HAIR
    return replace(
        variable,
        min=low + hair if inside.low_strict and is_number(low) else low,
        max=high - hair if inside.high_strict and is_number(high) else high,
        nullable=False,
    )


def sort_out(
    statements: Sequence[Statement],
) -> tuple[tuple[str, ...], tuple[Constraint, ...], tuple[str, ...]]:
    """The facts, the constraints, and the variables whose ranges are meant."""
    return (
        tuple(each for each in statements if isinstance(each, str)),
        tuple(each for each in statements if isinstance(each, Constraint)),
        tuple(each.name for each in statements if isinstance(each, Variable)),
    )
