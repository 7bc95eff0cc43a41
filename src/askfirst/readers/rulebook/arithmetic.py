"""Arithmetic, with the unit of each result."""

from __future__ import annotations

import ast
from dataclasses import replace
from fractions import Fraction

from askfirst.problem import Const, Expr, Op, op
from askfirst.problem.operators.core import CORE, TOO_LARGE
from askfirst.problem.values import is_number
from askfirst.readers.rulebook import measures
from askfirst.readers.rulebook.context import STEPS_IN_A_PART, Context
from askfirst.readers.rulebook.meanings import Term, constant
from askfirst.readers.rulebook.measures import FACE_VALUE, Measure

MAX_EXPONENT = 1_000
"""The greatest fixed exponent. A computed one that makes too large a number is undefined."""


def signed(at: Context, node: ast.UnaryOp) -> Term:
    """`-x` or `+x`."""
    if isinstance(node.op, ast.Invert):
        raise at.fault("syntax", "write `not`", node)
    term = at.term(node.operand, "number")
    if isinstance(node.op, ast.UAdd):
        return term
    if isinstance(term.expr, Const) and term.fixed_number is not None:
        return constant(-term.fixed_number, "number", term.measure)
    return _result(at, node, op("neg", term.expr), [term], term.measure)


def binary(at: Context, node: ast.BinOp) -> Term:
    """A run of operators, from the left. It is a loop, since a sum may have thousands of terms."""
    steps = [node]
    while isinstance(steps[-1].left, ast.BinOp):
        steps.append(steps[-1].left)
    total = at.term(steps[-1].left, "number")
    while steps:
        step = steps.pop()
        terms = [(total, step.left), (at.term(step.right, "number"), step.right)]
        while steps and isinstance(step.op, ast.Add) and isinstance(steps[-1].op, ast.Add):
            step = steps.pop()
            terms.append((at.term(step.right, "number"), step.right))
        total = _apply(at, step, terms)
    return total


def _apply(at: Context, node: ast.BinOp, operands: list[tuple[Term, ast.expr]]) -> Term:
    terms = [term for term, _ in operands]
    left, right = terms[:2]
    args = tuple(term.expr for term in terms)
    match node.op:
        case ast.Add() | ast.Sub():
            name = "add" if isinstance(node.op, ast.Add) else "sub"
            return _result(at, node, Op(name, args), terms, at.measure(operands))
        case ast.Mult():
            return _result(at, node, Op("mul", args), terms, _times(left, right))
        case ast.Div() | ast.FloorDiv():
            quotient = Op("div", args, at.formula.source(node.right))
            term = _result(
                at, node, quotient, terms, _times(left, _reciprocal(right), dividing=True)
            )
            if isinstance(node.op, ast.Div):
                return term
            return _result(at, node, op("floor", quotient), [term], term.measure)
        case ast.Mod():
            remainder = Op("mod", args, at.formula.source(node.right))
            return _result(at, node, remainder, terms, at.measure(operands))
        case ast.Pow():
            return _power(at, node, left, right)
    raise at.fault("syntax", f"{at.quote(node)} is not part of the rule language", node)


def at_rate(at: Context, node: ast.expr, amount: Term, rate: Term) -> Term:
    """An amount times a rate, which is divided by 100 if it is a percentage."""
    term = _result(
        at, node, op("mul", amount.expr, rate.expr), [amount, rate], _times(amount, rate)
    )
    if not (rate.measure and rate.measure.has_percent):
        return term
    hundred = constant(100, "number")
    measure = _times(term, _reciprocal(hundred), dividing=True)
    return _result(at, node, op("div", term.expr, hundred.expr), [term, hundred], measure)


def _power(at: Context, node: ast.BinOp, base: Term, exponent: Term) -> Term:
    fixed = exponent.fixed_number
    if fixed is not None and not -MAX_EXPONENT <= fixed <= MAX_EXPONENT:
        raise at.fault("limit", f"an exponent can be at most {MAX_EXPONENT:,}", node.right)
    for term, written in ((base, node.left), (exponent, node.right)):
        if term.measure and term.measure.has_percent:
            term = replace(term, measure=replace(term.measure, pending=frozenset([FACE_VALUE])))
        at.finished(term, written)
    measure = None
    if base.measure and isinstance(fixed, int):
        measure = measures.power(base.measure, fixed)
    power = Op("pow", (base.expr, exponent.expr), at.formula.source(node))
    return _result(at, node, power, [base, exponent], measure)


def _reciprocal(term: Term) -> Term:
    fixed = term.fixed_number
    measure = term.measure and measures.power(term.measure, -1)
    return Term(term.expr, "number", measure, (1 / Fraction(fixed),) if fixed else None)


def _times(left: Term, right: Term, *, dividing: bool = False) -> Measure | None:
    if left.measure and right.measure:
        return measures.product(left.measure, right.measure)
    quantity, bare = (left, right) if left.measure else (right, left)
    return measures.scaled(quantity.measure, bare.fixed_number, dividing=dividing)


def _result(
    at: Context, node: ast.expr, expr: Op, operands: list[Term], measure: Measure | None
) -> Term:
    """The term for an operation, whose value is noted if no fact bears on it."""
    values = [operand.fixed_number for operand in operands]
    bits = sum(n.numerator.bit_length() + n.denominator.bit_length() for n in values if n)
    at.spend(bits // STEPS_IN_A_PART, node)
    value = None if None in values else CORE[expr.name].apply(*values)
    if value is TOO_LARGE:
        raise at.fault("limit", f"{at.quote(node)} is too large to work with exactly", node)
    return Term(expr, "number", measure, (value,) if is_number(value) else None)


def total(terms: list[Expr]) -> Expr:
    """The sum of any number of terms."""
    if len(terms) > 1:
        return Op("add", tuple(terms))
    return terms[0] if terms else Const(0)
