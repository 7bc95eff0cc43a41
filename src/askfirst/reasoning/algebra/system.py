"""Solving what can be solved: one equation at a time, then several together."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from askfirst.problem import Const, Constraint, Expr, Number, Op, Ref, Value, op
from askfirst.problem.domains import admits, is_numeric
from askfirst.problem.values import exact
from askfirst.reasoning.algebra.linear import (
    ONE,
    Equation,
    Form,
    Nonlinear,
    as_form,
    combination,
    eliminate,
    quotient,
    reduce,
    unknowns,
)
from askfirst.reasoning.premises import Premises

MAX_PENDING = 30
"""Elimination and examples are cubic at worst, so more unsolved clauses than this are Z3's."""
MAX_PASSES = 100

_SIGNS = {"eq": 1, "ge": 1, "gt": 1, "le": -1, "lt": -1}


class Clause(NamedTuple):
    """A part of a constraint that must be true, given the tests that led to it."""

    expr: Expr
    constraint: Constraint
    guards: tuple[Expr, ...] = ()


class Deduction(NamedTuple):
    """A value, and the multiples of equations that add up to it."""

    name: str
    value: Number
    sources: tuple[tuple[Number, Clause], ...]


def sides(equation: Op) -> tuple[Expr, Expr]:
    """The sides of an equation, with a division by anything but a constant multiplied out."""
    left, right = equation.args
    for side, other in ((left, right), (right, left)):
        if isinstance(side, Op) and side.name == "div" and not isinstance(side.args[1], Const):
            return op("mul", other, side.args[1]), side.args[0]
    return left, right


class System:
    """Premises, solved as far as they go. It does not change once made."""

    def __init__(
        self,
        premises: Premises,
        values: Mapping[str, Value],
        clauses: list[Clause],
        deductions: tuple[Deduction, ...] = (),
    ) -> None:
        self.premises = premises
        self.values = dict(values)
        self.deductions = deductions
        self.broken = False
        """Whether the premises were shown not to hold together."""
        self.pending: list[tuple[Clause, Form | Nonlinear]] = []
        """The clauses that still have unknowns. An inequality's form is at least zero."""
        self.rows: dict[str, Equation] = {}
        for _ in range(MAX_PASSES):
            if self.broken or not clauses:
                break
            solved = len(self.deductions)
            self.pending = []
            for clause in clauses:
                self._take(clause)
            if len(self.deductions) == solved and not self._solve_together():
                break
            # Stories run forwards or backwards from what is known, so each pass turns round.
            clauses = [clause for clause, _ in reversed(self.pending)]

    @classmethod
    def of(cls, premises: Premises) -> System:
        """Solve from the start."""
        clauses = [Clause(constraint.expr, constraint) for constraint in premises.constraints]
        return cls(premises, {}, []).assume(premises.facts, *clauses)

    def assume(self, values: Mapping[str, Value], *more: Clause) -> System:
        """The system with more values, or more clauses."""
        if self.broken:
            return self
        clauses = [*(clause for clause, _ in self.pending), *more]
        system = System(self.premises, {**values, **self.values}, clauses, self.deductions)
        for name, value in values.items():
            if system.values[name] != value or not admits(self.premises.variable(name), value):
                system.broken = True
        return system

    @property
    def given(self) -> set[str]:
        """The names whose values were told or assumed, not deduced."""
        return self.values.keys() - {deduction.name for deduction in self.deductions}

    def _take(self, clause: Clause) -> None:
        expr = clause.expr
        if isinstance(expr, Op) and expr.name in ("and", "or", "if"):
            if (parts := self._parts(expr, clause)) is not None:
                for part in parts:
                    self._take(part)
                return
        elif isinstance(expr, Op) and expr.name in _SIGNS and (form := self._form(expr)):
            if expr.name == "eq" and len(form) == 2:
                self._solve(form, ((1, clause),))
                if sides(expr)[0] is not expr.args[0]:
                    self._take(clause)
                return
            if len(form) > 1:
                self.pending.append((clause, form))
                return
            if sides(expr)[0] is expr.args[0] and (form[ONE] or expr.name == "eq"):
                self.broken |= form[ONE] != 0 if expr.name == "eq" else form[ONE] < 0
                return
        result = reduce(expr, self.values)
        if isinstance(result, dict | Nonlinear):
            self.pending.append((clause, Nonlinear(unknowns(result))))
        elif result is not True:
            self.broken = True

    def _parts(self, expr: Op, clause: Clause) -> list[Clause] | None:
        """What must be true for a guarded clause to be; None until the guards are known."""
        _, constraint, guards = clause
        if expr.name == "and":
            return [Clause(arg, constraint, guards) for arg in expr.args]
        tests = expr.args[:1] if expr.name == "if" else expr.args[:-1]
        for test in tests:
            result = reduce(test, self.values)
            if result is True:
                return [Clause(expr.args[1], constraint, (*guards, test))] * (expr.name == "if")
            if result is not False:
                return None
        return [Clause(expr.args[-1], constraint, (*guards, *tests))]

    def _form(self, relation: Op) -> Form | None:
        left, right = sides(relation) if relation.name == "eq" else relation.args
        one, other = as_form(reduce(left, self.values)), as_form(reduce(right, self.values))
        if one is None or other is None:
            return None
        sign = _SIGNS[relation.name]
        form = combination(((sign, one), (-sign, other)))
        variables = self.premises.problem.variables
        choices = (name in variables and not is_numeric(variables[name]) for name in form)
        return None if any(choices) else form

    def _solve(self, form: Form, sources: tuple[tuple[Number, Clause], ...]) -> None:
        (name,) = unknowns(form)
        value = self.values[name] = exact(quotient(-form[ONE], form[name]))
        self.deductions += (Deduction(name, value, sources),)
        if name in self.premises.problem.variables:
            self.broken |= not admits(self.premises.variable(name), value)

    def _solve_together(self) -> bool:
        """Eliminate, and take one value that comes out: a goal's, or else the most simply had."""
        if len(self.pending) > MAX_PENDING:
            return False
        equations = [
            Equation(form, {str(index): 1})
            for index, (clause, form) in enumerate(self.pending)
            if isinstance(form, dict) and is_equation(clause)
        ]
        rows = eliminate(equations, self.is_whole)
        self.broken |= rows is None
        self.rows = rows or {}
        solved = [name for name, row in self.rows.items() if len(row.form) == 2]
        if not solved:
            return False
        wanted = [goal.expr.name for goal in self.premises.problem.goals if type(goal.expr) is Ref]
        name = min(solved, key=lambda name: (len(self.rows[name].recipe), name not in wanted))
        form, recipe = self.rows[name]
        self._solve(
            form, tuple((recipe[key], self.pending[int(key)][0]) for key in unknowns(recipe))
        )
        self.rows = {}
        return True

    def is_whole(self, name: str) -> bool:
        """Whether an unknown must be whole."""
        variables = self.premises.problem.variables
        return name in variables and self.premises.variable(name).type != "number"


def is_equation(clause: Clause) -> bool:
    """Whether a clause says that two things are equal."""
    return isinstance(clause.expr, Op) and clause.expr.name == "eq"
