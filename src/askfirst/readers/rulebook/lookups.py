"""Reaching into things: `child.age`, `children[0]`, `rates[band][zone]` and `plan.price`."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace

from askfirst.problem import Const, Expr, Op, Undefined, Value, op
from askfirst.problem.display import show
from askfirst.readers.rulebook import fields
from askfirst.readers.rulebook.context import Context
from askfirst.readers.rulebook.faults import Fault, quoted, suggestion
from askfirst.readers.rulebook.fields import Kind
from askfirst.readers.rulebook.meanings import (
    FALSE,
    TRUE,
    Lookup,
    Meaning,
    Member,
    Scope,
    Series,
    Term,
    Varied,
    all_of,
    any_of,
    constant,
    describe,
)
from askfirst.readers.rulebook.syntax import MAX_DEPTH, TOO_DEEP

_DATE_PARTS = ("year", "month", "day")
_Step = tuple[Term, ast.expr, ast.expr]
"""A key, where it is written, and what it is looked up in."""


def listed(at: Context, meaning: Meaning, node: ast.expr, like: Meaning | None = None) -> Series:
    """What can be gone through: a list, or a table's keys, read as `like`'s kind."""
    if isinstance(meaning, Varied):
        meaning = each_of(at, meaning, lambda each: listed(at, each, node, like), node)
    if isinstance(meaning, Series):
        return meaning
    if not isinstance(meaning, Lookup):
        message = f"{at.quote(node)} is {describe(meaning)}, but a list is needed here"
        raise at.fault("type", message + ", such as [a, b] or `x.age for x in people`", node)
    at.spend(len(meaning.entries), node)
    kinds = {fields.kind_of(key) for key, _ in meaning.entries}
    kind = like.kind if isinstance(like, Term) else kinds.pop() if len(kinds) == 1 else "text"
    return Series(tuple(Member(TRUE, constant(k, kind)) for k in index(at, meaning, kind, node)))


def is_slice(node: ast.expr) -> bool:
    """Whether this is `items[start:stop]`."""
    return isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice)


def path(at: Context, node: ast.Attribute | ast.Subscript) -> Meaning:
    """A whole run of `.name` and `[key]`."""
    steps: list[_Step] = []
    base: ast.expr = node
    while isinstance(base, ast.Attribute | ast.Subscript) and not is_slice(base):
        if isinstance(base, ast.Attribute):
            steps.append((constant(base.attr, "text"), base, base.value))
        else:
            at.finished(key := at.term(base.slice), base.slice)
            steps.append((key, base.slice, base.value))
        base = base.value
    if at.depth + len(steps) > MAX_DEPTH:
        raise at.fault("limit", TOO_DEEP, node)
    return _follow(at, at.compile(base), steps[::-1], node)


def _follow(at: Context, meaning: Meaning, steps: Sequence[_Step], whole: ast.expr) -> Meaning:
    if not steps:
        return meaning
    if isinstance(meaning, Varied):
        return each_of(at, meaning, lambda each: _follow(at, each, steps, whole), whole)
    (key, written, within), rest = steps[0], steps[1:]
    is_field = isinstance(written, ast.Attribute) and written.value is within
    if isinstance(meaning, Scope) and is_field:
        return _follow(at, _field(at, meaning, str(key.fixed), written), rest, whole)
    if isinstance(meaning, Term) and meaning.kind == "date" and key.fixed in _DATE_PARTS:
        part = Term(op(f"calendar.{key.fixed}", meaning.expr), "number")
        return _follow(at, part, rest, whole)
    if isinstance(meaning, Series) and not is_field and meaning.length:
        return _item(at, meaning, steps, whole)
    if isinstance(meaning, Lookup):
        return _select(at, meaning.name, index(at, meaning, key.kind, written), steps, whole)
    fixed_list = isinstance(meaning, Series) and all(m.present is TRUE for m in meaning.members)
    if isinstance(meaning, Series) and fixed_list and not is_field:
        at.expect(key, written, "number")
        at.spend(len(meaning.members) // 10, whole)
        entries: dict[Value, Meaning] = dict(enumerate(m.meaning for m in meaning.members))
        if isinstance(last := key.fixed_number, int) and -len(entries) <= last < 0:
            entries[last] = entries[len(entries) + last]
        return _select(at, at.formula.text(within)[:60], entries, steps, whole)
    message = (
        f"{at.quote(within)} is {describe(meaning)}, so nothing can be looked up in it this way"
    )
    if isinstance(meaning, Series):
        message += "; go through it, as in `sum(x.age for x in people)`"
    elif isinstance(meaning, Term) and meaning.kind == "date":
        message += "; it has .year, .month and .day"
    raise at.fault("type", message, within)


def _field(at: Context, item: Scope, name: str, node: ast.expr) -> Meaning:
    found = at.shared.named(item, name) if name in item.section.declared else None
    if found is None:
        message = f"a {item.section.noun} has no fact or rule called {quoted(name)}"
        raise at.fault("unknown_name", message + suggestion(name, item.section.declared), node)
    return at.shared.used(found, lambda: at.formula.source(node))


def _item(at: Context, series: Series, steps: Sequence[_Step], whole: ast.expr) -> Meaning:
    key, written, within = steps[0]
    items = series.members
    index = key.fixed_number
    if not isinstance(index, int) or index not in range(len(items)):
        message = f"an item is picked by a fixed whole number from 0 to {len(items) - 1}"
        raise at.fault("type", message, written)
    found = _follow(at, items[index].meaning, steps[1:], whole)
    found = found if isinstance(found, Series) else at.expect(found, whole)
    reason = f"{at.quote(within)} has no item {index + 1}"
    return at.shared.only_if(items[index].present, found, reason, at.formula.source(whole))


def _select(
    at: Context, name: str, entries: dict[Value, Meaning], steps: Sequence[_Step], whole: ast.expr
) -> Meaning:
    (key, written, _), rest = steps[0], steps[1:]
    if isinstance(key.expr, Const) and key.expr.value in entries:
        return _follow(at, entries[key.expr.value], rest, whole)
    if isinstance(key.expr, Const) and not key.is_choice:
        shown = show(key.expr.value)
        message = f"the table {quoted(name)} has no entry for {quoted(shown)}"
        raise at.fault("missing_key", message + suggestion(shown, map(show, entries)), written)
    at.spend(len(entries) + len(key.options or ()), whole)
    possible = None if key.options is None else set(key.options)
    cases = [
        (op("eq", key.expr, Const(value)), _follow(at, entry, rest, whole))
        for value, entry in entries.items()
        if possible is None or value in possible
    ]
    if not cases:
        message = f"the table {quoted(name)} has no entry for any value of {at.quote(written)}"
        raise at.fault("missing_key", message, written)
    missing = None
    if possible is None or len(cases) < len(possible):
        reason = f"the table {quoted(name)} has no entry for this value of {at.quote(written)}"
        missing = Const(Undefined(reason))
    source = at.formula.source(written) if missing else None
    return chosen(at, Varied(tuple(cases), missing, "key", source), whole)


def each_of(
    at: Context, varied: Varied, use: Callable[[Meaning], Meaning], node: ast.expr
) -> Meaning:
    """What comes of using whichever of several things is picked."""
    at.spend(len(varied.cases), node)
    cases = tuple((test, use(each)) for test, each in varied.cases)
    return chosen(at, replace(varied, cases=cases), node)


def chosen(at: Context, varied: Varied, node: ast.expr) -> Meaning:
    """Several values as one, or several lists as one. Tables stay apart until they are used."""
    found = [each for _, each in varied.cases]
    if any(isinstance(each, Term) for each in found):
        terms = [(at.expect(each, node), node) for each in found]
        term = at.either(terms, varied.expr())
        return term if varied.by == "key" or term.fixed is None else replace(term, options=None)
    lists = [(test, each) for test, each in varied.cases if isinstance(each, Series)]
    if len(lists) < len(found):
        return varied
    known: Expr = TRUE
    if varied.missing:
        some = Op("or", tuple(test for test, _ in varied.cases))
        known = Op("if", (some, TRUE, varied.missing), varied.source)
    joined: list[Member] = []
    faults: list[Expr] = []
    any_members = any(series.members for _, series in lists)
    for test, series in lists:
        joined += (Member(all_of([known, test, m.present]), m.meaning) for m in series.members)
        if series.untested is not FALSE or not any_members:
            faults.append(all_of([known, test, series.fault]))
        known = all_of([known, op("not", test)]) if varied.by == "band" else known
    at.spend(len(joined), node)
    return Series.of(joined, any_of(faults))


def index(at: Context, table: Lookup, kind: Kind, node: ast.expr) -> dict[Value, Meaning]:
    """A table's entries by their keys, read as this kind."""
    if kind not in table.indexes:
        found: dict[Value, Meaning] = {}
        for written, entry in table.entries:
            key = fields.try_as(written, kind)
            if key is None:
                message = f"{at.quote(node)} is {describe(kind)}, but the table "
                message += f"{quoted(table.name)} has the key {quoted(written.text)}"
                raise at.fault("type", message, node)
            if key in found:
                raise Fault("duplicate", "this key is given twice", written.source)
            found[key] = entry
        table.indexes[kind] = found
    return table.indexes[kind]
