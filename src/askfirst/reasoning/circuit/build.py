"""A Problem's expressions as terms."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

from askfirst.problem import Const, Expr, Op, Problem, Ref, Table, Undefined
from askfirst.problem.domains import unbounded
from askfirst.problem.expressions import children, names
from askfirst.problem.steps import LOOPS, Meter
from askfirst.problem.values import identity
from askfirst.reasoning.circuit.restriction import Restriction
from askfirst.reasoning.circuit.simplify import apply, connective, first, table
from askfirst.reasoning.circuit.terms import Term, constant, picked, support_of, variable
from askfirst.reasoning.premises import Facts


class Circuit:
    """The terms of a Problem before any fact is known. If `loose`, variables have no ranges."""

    def __init__(self, problem: Problem, *, loose: bool = False) -> None:
        declared = (
            map(unbounded, problem.variables.values()) if loose else problem.variables.values()
        )
        self.indexed = [variable(each, index) for index, each in enumerate(declared)]
        self.variables = dict(zip(problem.variables, self.indexed, strict=True))
        self._problem = problem
        self._names = list(problem.variables)
        builder = Builder(self.variables)
        self.definitions: dict[str, Term] = {}
        for name, definition in problem.definitions.items():
            self.definitions[name] = builder.names[name] = builder.term(definition.expr)
        self.goals = {goal: builder.term(goal.expr) for goal in problem.goals}
        self.constraints = [builder.term(constraint.expr) for constraint in problem.constraints]
        self.whens = {
            term: builder.term(term.value.when) for term in self.indexed if term.value.when
        }
        self.conditional = sum(term.support for term in self.whens)
        self.unaskable = sum(term.support for term in self.indexed if not term.value.askable)

    @cached_property
    def mentions(self) -> dict[Hashable, tuple[int, list[str]]]:
        """The variables and definitions that each definition, by name, and each goal names."""
        roots: dict[Hashable, Expr] = {n: e.expr for n, e in self._problem.definitions.items()}
        roots |= {goal: goal.expr for goal in self._problem.goals}
        found: dict[Hashable, tuple[int, list[str]]] = {}
        for key, root in roots.items():
            named = names(root)
            found[key] = self.support(named), [name for name in named if name not in self.variables]
        return found

    def support(self, names: Iterable[str]) -> int:
        """The support of those of some names that are variables."""
        return support_of(filter(None, map(self.variables.get, names)))

    def given(self, facts: Facts) -> Restriction:
        """What the terms come to under these facts."""
        return Restriction(
            {self.variables[name]: value for name, value in facts.items() if name in self.variables}
        )

    def within(self, support: int) -> list[Term]:
        """The variables of a support, in declared order."""
        return picked(self.indexed, support)

    def names(self, support: int) -> list[str]:
        """The names of the variables of a support, in declared order."""
        return picked(self._names, support)


class Builder:
    """Converts each expression once, and gives equal expressions one term."""

    def __init__(self, variables: dict[str, Term]) -> None:
        self._variables = variables
        self.names = dict(variables)
        self._terms: dict[Expr, Term] = {}
        self._shared: dict[Hashable, Term] = {}
        self._meter = Meter()

    def term(self, root: Expr) -> Term:
        terms = self._terms
        stack = [root]
        while stack:
            expr = stack[-1]
            parts = () if expr in terms else children(expr)
            if waiting := [part for part in parts if part not in terms]:
                stack += waiting
            elif stack.pop() not in terms:
                terms[expr] = self._convert(expr, [terms[part] for part in parts])
        return terms[root]

    def _convert(self, expr: Expr, args: Sequence[Term]) -> Term:
        if isinstance(expr, Ref):
            return self.names[expr.name]
        if isinstance(expr, Table):
            return first(args) if expr.policy == "first" else table(expr, expr.rows, args)
        if isinstance(expr, Const) and isinstance(expr.value, Undefined):
            return constant(expr.value)
        key = (expr.name, *args) if isinstance(expr, Op) else (Const, identity(expr.value))
        term = self._shared.get(key)
        if term is None:
            term = self._meter.run(_new, expr, args) if key[0] in LOOPS else _new(expr, args)
            self._shared[key] = term
        return term


def _new(expr: Op | Const, args: Sequence[Term]) -> Term:
    if isinstance(expr, Const):
        return constant(expr.value)
    if expr.name in ("and", "or"):
        return connective(expr.name, args)
    return first(args) if expr.name == "if" else apply(expr.name, args)
