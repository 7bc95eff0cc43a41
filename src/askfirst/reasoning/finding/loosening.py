"""Easier questions for Z3: with parts left free, to prove; with facts fixed, to find a case."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from askfirst.problem import Const, Expr, Op, Ref, Undefined, Variable, op
from askfirst.problem.expressions import children, walk
from askfirst.problem.model import FactType
from askfirst.reasoning.circuit.terms import Term, support_of
from askfirst.reasoning.finding.graph import Graph, Question

_TYPES: dict[str, FactType] = {"boolean": "boolean", "number": "number", "date": "date"}
_HARD_OF_TWO = (
    "mul",
    *(
        f"calendar.{name}"
        for name in ("years_between", "months_between", "add_years", "add_months")
    ),
)


def can_be_freed(term: Term) -> bool:
    """Whether a variable can stand for a term, and is simpler."""
    return bool(term.args) and term.shape.sort in _TYPES


def stand_in(name: str, expr: Expr, term: Callable[[Expr], Term]) -> tuple[Expr, list[Variable]]:
    """An expression that can have every value that a node can, and its new variables."""
    shape = term(expr).shape
    free = Variable(name, _TYPES[shape.sort], name, nullable=shape.nullable)
    if shape.sort == "number":
        kind: FactType = "integer" if shape.whole else "number"
        free = replace(free, type=kind, min=shape.low, max=shape.high)
    if isinstance(expr, Op) and hard_support(expr, term) and not (shape.risky or shape.nullable):
        zeros = [op("eq", arg, Const(0)) for arg in expr.args if expr.name == "mul"]
        return op("if", op("or", *zeros), Const(0), Ref(name)) if zeros else Ref(name), [free]
    if not shape.risky:
        return Ref(name), [free]
    defined = Variable(f"{name}?", "boolean", name)
    return op("if", Ref(defined.name), Ref(name), Const(Undefined(""))), [free, defined]


def named_rules(
    graph: Graph, question: Question, others: Sequence[Expr], term: Callable[[Expr], Term]
) -> list[Expr]:
    """The rules that a question names, and that a variable can stand for.

    A rule under only one side of a pair is passed through, since that is where they may differ.
    """
    one_sided = {expr for one, other in question.apart for expr in {*walk(one)} ^ {*walk(other)}}

    def is_edge(expr: Expr) -> bool:
        return expr in graph.rules and expr not in one_sided and can_be_freed(term(expr))

    found = walk(*question.roots, *others, parts=lambda e: () if is_edge(e) else children(e))
    return [*filter(is_edge, found)]


def hard_support(expr: Expr, term: Callable[[Expr], Term]) -> int:
    """The variables to fix so that an operation is linear in the rest; none if it is already."""
    if not isinstance(expr, Op):
        return 0
    if expr.name in ("div", "mod", "pow"):
        fixed = [term(expr.args[expr.name != "pow"])]
    elif expr.name in _HARD_OF_TWO:
        # Of two factors with as many variables, the later is fixed: `today()`, or the hours.
        unknown = (each for each in map(term, expr.args) if not _is_constant(each))
        fixed = sorted(unknown, key=lambda each: -_amounts(each).bit_count())[1:]
    else:
        return 0
    support = 0
    for each in fixed:
        support |= 0 if _is_constant(each) else _amounts(each)
    return support


def _amounts(term: Term) -> int:
    """The variables that a term's value is made of, less those that only pick a branch."""
    results = (*term.args[1::2], term.args[-1]) if term.op == "first" else ()
    return support_of(results) or term.support


def _is_constant(term: Term) -> bool:
    """Whether it is a constant, or picks one of several."""
    waiting = [term]
    for each in waiting:
        if each.op == "first" and len(waiting) < 200:
            waiting += (*each.args[1::2], each.args[-1])
        elif each.support:
            return False
    return True
