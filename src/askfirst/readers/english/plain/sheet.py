"""The Problem as it is written down: variables, the equations among them, and conventions."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from askfirst.problem import (
    Const,
    Constraint,
    Expr,
    Goal,
    Number,
    Op,
    Problem,
    Ref,
    Variable,
    Wording,
    op,
)
from askfirst.problem.expressions import names
from askfirst.problem.operators import CORE
from askfirst.problem.values import exact
from askfirst.readers.english.plain.readings import shape
from askfirst.readers.english.plain.refusal import Span
from askfirst.readers.english.plain.setting import Setting

CONVENTIONS = {
    "empty_start": "There were no {things} before the story began",
    "no_others": "There are no {things} but {parts}",
    "steady_rate": 'The rate in "{words}" stays the same throughout',
    "rectangle": "The shape of {who} is a rectangle",
    "usual_parts": "All the {things} have the usual number of {parts}",
    "times_more": 'In "{words}", "times more" means "times as many"',
    "one_stock": 'In "{words}", those are among the {things} counted before',
    "every_day": '"{words}" holds on every day of the week',
    "first_less_second": '"{words}" is the first less the second',
}
"""All that the reader may assume. With `strict`, a key is the form of the question put instead."""


def total(terms: Sequence[Expr]) -> Expr:
    """The sum of one or more terms."""
    return terms[0] if len(terms) == 1 else op("add", *terms)


def scaled(expr: Expr, by: Number) -> Expr:
    """The expression times a constant, written as a person would."""
    by = Fraction(by)
    if by.numerator == 1:
        return expr if by == 1 else op("div", expr, Const(by.denominator))
    return op("mul", expr, Const(exact(by)))


class Sheet:
    """One reading's variables and constraints."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.variables: dict[str, Variable] = {}
        self._constraints: dict[Hashable, Constraint] = {}
        self._values: dict[str, Number] = {}

    def variable(self, label: str, *, whole: bool, span: Span | None = None, **fields: Any) -> Ref:
        """A new variable, named after its label. It is not negative unless `min` says so."""
        name = base = "_".join(re.findall(r"[^\W_]+", label.lower())) or "amount"
        for copy in range(2, len(self.variables) + 3):
            if name not in self.variables:
                break
            name = f"{base}_{copy}"
        source = span and self.setting.source(span)
        self.variables[name] = Variable(
            name, "integer" if whole else "number", label, source=source, **{"min": 0, **fields}
        )
        return Ref(name)

    def state(self, left: Expr, right: Expr, span: Span, test: str = "eq") -> None:
        """Write down what the words in the span say."""
        text, source = self.setting.quote(span), self.setting.source(span)
        self._add(Constraint(op(test, left, right), "stated", text, source))

    def imply(self, left: Expr, right: Expr, text: str, test: str = "eq") -> None:
        """Write down what follows from the meaning of the words."""
        self._add(Constraint(op(test, left, right), "implied", text))

    def assume(self, convention: str, left: Expr, right: Expr, span: Span, **terms: str) -> None:
        """Take two things to be equal by convention or, with `strict`, if the user says so."""
        terms["words"] = self.setting.quote(span)
        text, fact = CONVENTIONS[convention].format_map(terms), op("eq", left, right)
        if not self.setting.strict:
            return self._add(Constraint(fact, "convention", text))
        name = f"{convention}_{span.start}"
        self.variables[name] = Variable(
            name,
            "boolean",
            f"whether {text[0].lower()}{text[1:]}",
            askable=True,
            family="ambiguous_reading",
            wording=Wording(convention, terms, (self.setting.source(span).text,)),
        )
        self._note(fact)
        return self._add(Constraint(op("or", op("not", Ref(name)), fact), "implied", text))

    def _add(self, constraint: Constraint) -> None:
        self._constraints.setdefault((shape(constraint.expr), constraint.text), constraint)
        self._note(constraint.expr)

    def _note(self, expr: Expr) -> None:
        match expr:
            case Op("eq", (Ref(name), right)) if (value := self.value(right)) is not None:
                self._values.setdefault(name, value)

    def value(self, expr: Expr) -> Number | None:
        """The value, if the equations so far give it without any solving."""
        if isinstance(expr, Ref):
            return self._values.get(expr.name)
        if isinstance(expr, Op):
            operands = [self.value(operand) for operand in expr.args]
            result = None if None in operands else CORE[expr.name].apply(*operands)
        else:
            result = expr.value if isinstance(expr, Const) else None
        return result if isinstance(result, int | Fraction) else None

    def tied_to(self, roots: Iterable[Expr]) -> set[str]:
        """The variables that some chain of constraints links to these expressions."""
        groups = [set(names(constraint.expr)) for constraint in self._constraints.values()]
        tied = set(names(*roots))
        while touching := [group for group in groups if not tied.isdisjoint(group)]:
            groups = [group for group in groups if tied.isdisjoint(group)]
            tied.update(*touching)
        return tied

    def problem(self, goals: Sequence[Goal]) -> Problem:
        """The finished Problem. What is asked is never asked back."""
        variables = dict(self.variables)
        for goal in goals:
            if isinstance(goal.expr, Ref):
                variables[goal.expr.name] = replace(variables[goal.expr.name], askable=False)
        constraints = tuple(self._constraints.values())
        return Problem("text", self.setting.text, variables, tuple(goals), constraints=constraints)
