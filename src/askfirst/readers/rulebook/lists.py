"""Lists, written out: each member that could be there, guarded by whether it is."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from dataclasses import replace

from askfirst.problem import Const, Expr, Op, Row, Source, Table, Undefined, op
from askfirst.readers.rulebook import anyone, lookups
from askfirst.readers.rulebook.arithmetic import total
from askfirst.readers.rulebook.context import Context, Shared
from askfirst.readers.rulebook.fields import ORDERED, Kind
from askfirst.readers.rulebook.meanings import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Meaning,
    Member,
    Scope,
    Series,
    Term,
    Varied,
    all_of,
    any_of,
    constant,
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


def sliced(at: Context, node: ast.Subscript) -> Series:
    """`items[start:stop]`, counting only the members that are there."""
    series, ends = at.compile(node.value), node.slice
    assert isinstance(ends, ast.Slice)
    if isinstance(series, Varied):
        series = Series(tuple(lookups.members(at, series, node.value)))
    if ends.step or not isinstance(series, Series):
        raise at.fault("type", "a slice is `[start:stop]` of a list, with no step", node)
    at.spend(3 * len(series.members), node)
    packed = series.length or all(member.present is TRUE for member in series.members)
    limits: list[tuple[str, Expr, int | None]] = []
    for how, written in (("ge", ends.lower), ("lt", ends.upper)):
        if written:
            if not isinstance(end := at.term(written, "number").fixed_number, int):
                raise at.fault("type", "each end of a slice is a fixed whole number", written)
            from_last = op("sub", length(at, series, node.value).expr, Const(-end))
            limits.append((how, from_last, None) if end < 0 else (how, Const(end), end))
    kept: list[Member] = []
    before: Expr = ZERO
    for index, member in enumerate(series.members):
        place = Const(index) if packed else before
        before = op("add", before, provided(member.present, ONE, ZERO))
        fixed = [(how, end) for how, _, end in limits if packed and end is not None]
        if all((index >= end) == (how == "ge") for how, end in fixed):
            tests = (op(how, place, limit) for how, limit, end in limits if (how, end) not in fixed)
            kept.append(Member(all_of([member.present, *tests]), member.meaning))
    if series.overflow:
        kept = kept or [replace(series.members[0], present=FALSE)]
        kept[0] = replace(kept[0], present=op("or", series.overflow, kept[0].present))
    return Series(tuple(kept))


def collected(shared: Shared, series: Series, at: Source) -> Term | None:
    """A list as one value, which has the kind of its members. An item stands as its name."""
    rows, kinds = [], set()
    for member in series.members:
        if isinstance(found := member.meaning, Scope):
            name_by = found.section.name_by
            named = shared.named(found, name_by) if name_by else None
            found = shared.used(named or constant(str(found.title), "text"), lambda: at)
        if not isinstance(found, Term):
            return None
        kinds.add(found.kind)
        rows.append(Row(member.present, found.expr, ""))
    if len(kinds) > 1:
        return None
    terms = (each.meaning for each in series.members if isinstance(each.meaning, Term))
    measures = {term.measure for term in terms}
    expr = Table(tuple(rows), "collect", Const(())) if rows else Const(())
    return Term(expr, next(iter(kinds), "text"), measures.pop() if len(measures) == 1 else None)


def length(at: Context, series: Meaning, node: ast.expr) -> Term:
    """`len`."""
    if isinstance(series, Series) and series.length:
        return Term(series.length, "number")
    members = lookups.members(at, series, node)
    at.spend(len(members), node)
    return Term(total([provided(member.present, ONE, ZERO) for member in members]), "number")


def some(at: Context, node: ast.expr) -> Term:
    """`any`."""
    terms = _terms(at, node, "boolean")
    if screen := anyone.stands_for(at.shared, terms):
        return Term(screen, "boolean")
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
    terms = _terms(at, node, *ORDERED)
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
