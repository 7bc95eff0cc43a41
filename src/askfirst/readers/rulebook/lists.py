"""Lists, written out: each member that could be there, guarded by whether it is."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping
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

_Terms = list[tuple[Expr, Term]]
"""Whether each member is there, and its value."""


def literal(at: Context, node: ast.List | ast.Tuple | ast.Set) -> Series:
    """`[a, b, c]`."""
    return Series(tuple(Member(TRUE, at.compile(each)) for each in node.elts))


def comprehension(at: Context, node: ast.ListComp | ast.GeneratorExp) -> Series:
    """`x for item in items if test`, with any number of `for` and `if` clauses."""
    cases: list[tuple[Expr, Mapping[str, Meaning]]] = [(TRUE, at.bound)]
    faults = []
    for clause in node.generators:
        if not isinstance(clause.target, ast.Name) or clause.is_async:
            raise at.fault("syntax", "write `for item in items`, with one name", clause.target)
        outer, cases = cases, []
        for present, bound in outer:
            series = lookups.listed(at, at.compile(clause.iter, bound), clause.iter)
            if series.untested is not FALSE:
                faults.append(all_of([present, series.fault]))
            for member in series.members:
                at.spend(1 + len(bound) // 8, node)
                inner = {**bound, clause.target.id: member.meaning}
                tests = [at.expect(at.compile(test, inner), test, "boolean") for test in clause.ifs]
                cases.append((all_of([present, member.present, *(t.expr for t in tests)]), inner))
    members = [Member(present, at.compile(node.elt, bound)) for present, bound in cases]
    return Series.of(members, any_of(faults))


def sliced(at: Context, node: ast.Subscript) -> Series:
    """`items[start:stop]`, counting only the members that are there."""
    series, ends = at.compile(node.value), node.slice
    assert isinstance(ends, ast.Slice)
    if isinstance(series, Varied):
        series = lookups.listed(at, series, node.value)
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
    return Series.of(kept, series.fault)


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
    measures = [term.measure for term in terms]
    # One member that awaits a conversion keeps the whole from being a goal.
    pending = next((each for each in measures if each and each.pending), None)
    measure = measures[0] if len(set(measures)) == 1 else pending
    expr = Table(tuple(rows), "collect", Const(())) if rows else series.gives(Const(()))
    return Term(expr, next(iter(kinds), "text"), measure)


def length(at: Context, meaning: Meaning, node: ast.expr) -> Term:
    """`len`."""
    series = lookups.listed(at, meaning, node)
    if series.length:
        return Term(series.length, "number")
    at.spend(len(series.members), node)
    count = total([provided(member.present, ONE, ZERO) for member in series.members])
    return Term(series.gives(count), "number")


def aggregate(at: Context, name: str, call: ast.Call) -> Term:
    """`any`, `all`, `sum`, `min` or `max` of a list."""
    node, (combine, kinds) = call.args[0], _AGGREGATES[name]
    series = lookups.listed(at, at.compile(node), node)
    at.spend(len(series.members), node)
    each = node.elt if isinstance(node, ast.ListComp | ast.GeneratorExp) else node
    terms = [(member.present, at.expect(member.meaning, each, *kinds)) for member in series.members]
    result = combine(at, terms, call)
    return replace(result, expr=series.gives(result.expr))


def _some(at: Context, terms: _Terms, _: ast.Call) -> Term:
    tests = (all_of([present, term.expr]) for present, term in terms)
    return Term(anyone.stands_for(at.shared, terms) or any_of(tests), "boolean")


def _every(_: Context, terms: _Terms, __: ast.Call) -> Term:
    tests = (
        term.expr if present is TRUE else op("or", op("not", present), term.expr)
        for present, term in terms
    )
    return Term(all_of(tests), "boolean")


def _sum(at: Context, terms: _Terms, call: ast.Call) -> Term:
    """It counts those that hold if the members are yes or no."""
    parts = [
        provided(all_of([present, term.expr]), ONE, ZERO)
        if term.kind == "boolean"
        else provided(present, term.expr, ZERO)
        for present, term in terms
    ]
    return Term(total(parts), "number", at.measure([(term, call.args[0]) for _, term in terms]))


def _extreme(at: Context, terms: _Terms, call: ast.Call) -> Term:
    """It is undefined if the list is empty and there is no default."""
    name, node = at.formula.text(call.func), call.args[0]
    results = [(term, node) for _, term in terms]
    empty: Expr = Const(Undefined(f"there is no {name} of an empty list; give it a `default=`"))
    for default in call.keywords:
        results.append((at.term(default.value), default.value))
        empty = results[-1][0].expr
    if not terms:
        return results[0][0] if results else Term(empty, "number")
    # An absent member stands in as the first that is present, which changes nothing.
    first = terms[-1][1].expr
    for present, term in reversed(terms[:-1]):
        first = provided(present, term.expr, first)
    best = Op(name, tuple(provided(present, term.expr, first) for present, term in terms))
    source = None if call.keywords else at.formula.source(node)
    expr = Op("if", (any_of(present for present, _ in terms), best, empty), source)
    return replace(at.either(results, expr), options=None)


_AGGREGATES: dict[str, tuple[Callable[[Context, _Terms, ast.Call], Term], tuple[Kind, ...]]] = {
    "any": (_some, ("boolean",)),
    "all": (_every, ("boolean",)),
    "sum": (_sum, ("number", "boolean")),
    "min": (_extreme, ORDERED),
    "max": (_extreme, ORDERED),
}
