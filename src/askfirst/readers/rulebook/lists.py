"""Lists, written out: each member that could be there, guarded by whether it is."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from dataclasses import replace

from askfirst.problem import Const, Expr, Op, Undefined, op
from askfirst.readers.rulebook import lookups
from askfirst.readers.rulebook.arithmetic import total
from askfirst.readers.rulebook.context import Context
from askfirst.readers.rulebook.fields import Kind
from askfirst.readers.rulebook.meanings import (
    ONE,
    TRUE,
    ZERO,
    Meaning,
    Member,
    Series,
    Term,
    all_of,
    any_of,
    provided,
)


def literal(at: Context, node: ast.List | ast.Tuple | ast.Set) -> Series:
    """`[a, b, c]`."""
    return Series(tuple(Member(TRUE, at.compile(each)) for each in node.elts))


def comprehension(at: Context, node: ast.ListComp | ast.GeneratorExp) -> Series:
    """`x for item in items if test`, with any number of `for` and `if` clauses."""
    cases: list[tuple[Expr, Mapping[str, Meaning]]] = [(TRUE, at.bound)]
    for clause in node.generators:
        if not isinstance(clause.target, ast.Name) or clause.is_async:
            raise at.fault("syntax", "write `for item in items`, with one name", clause.target)
        outer, cases = cases, []
        for present, bound in outer:
            for member in lookups.members(at, at.compile(clause.iter, bound), clause.iter):
                at.spend(1 + len(bound) // 8, node)
                inner = {**bound, clause.target.id: member.meaning}
                tests = [at.expect(at.compile(test, inner), test, "boolean") for test in clause.ifs]
                cases.append((all_of([present, member.present, *(t.expr for t in tests)]), inner))
    return Series(tuple(Member(present, at.compile(node.elt, bound)) for present, bound in cases))


def length(at: Context, node: ast.expr) -> Term:
    """`len`."""
    series = at.compile(node)
    if isinstance(series, Series) and series.length:
        return Term(series.length, "number")
    members = lookups.members(at, series, node)
    at.spend(len(members), node)
    return Term(total([provided(member.present, ONE, ZERO) for member in members]), "number")


def some(at: Context, node: ast.expr) -> Term:
    """`any`."""
    terms = _terms(at, node, "boolean")
    return Term(any_of(all_of([present, term.expr]) for present, term in terms), "boolean")


def every(at: Context, node: ast.expr) -> Term:
    """`all`."""
    tests = (
        term.expr if present is TRUE else op("or", op("not", present), term.expr)
        for present, term in _terms(at, node, "boolean")
    )
    return Term(all_of(tests), "boolean")


def summed(at: Context, node: ast.expr) -> Term:
    """`sum`, which counts those that hold if the members are yes or no."""
    terms = _terms(at, node, "number", "boolean")
    parts = [
        provided(all_of([present, term.expr]), ONE, ZERO)
        if term.kind == "boolean"
        else provided(present, term.expr, ZERO)
        for present, term in terms
    ]
    return Term(total(parts), "number", at.measure([(term, node) for _, term in terms]))


def extreme(at: Context, name: str, node: ast.expr, default: ast.expr | None) -> Term:
    """`min` or `max` of a list, which is undefined if the list is empty and has no default."""
    terms = _terms(at, node, "number", "date")
    results = [(term, node) for _, term in terms]
    empty: Expr = Const(Undefined(f"there is no {name} of an empty list; give it a `default=`"))
    if default is not None:
        results.append((at.term(default), default))
        empty = results[-1][0].expr
    if not terms:
        return results[0][0] if results else Term(empty, "number")
    # An absent member stands in as the first that is present, which changes nothing.
    first = terms[-1][1].expr
    for present, term in reversed(terms[:-1]):
        first = provided(present, term.expr, first)
    best = Op(name, tuple(provided(present, term.expr, first) for present, term in terms))
    source = at.formula.source(node) if default is None else None
    expr = Op("if", (any_of(present for present, _ in terms), best, empty), source)
    return replace(at.either(results, expr), options=None)


def _terms(at: Context, node: ast.expr, *kinds: Kind) -> list[tuple[Expr, Term]]:
    members = lookups.members(at, at.compile(node), node)
    at.spend(len(members), node)
    each = node.elt if isinstance(node, ast.ListComp | ast.GeneratorExp) else node
    return [(member.present, at.expect(member.meaning, each, *kinds)) for member in members]
