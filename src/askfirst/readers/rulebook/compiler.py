"""A syntax tree to a typed expression. What has no entry in `_FORMS` is not in the language."""

from __future__ import annotations

import ast
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from askfirst.problem import Const, Expr, Op, op
from askfirst.problem.display import show
from askfirst.readers.rulebook import arithmetic, fields, functions, lists, lookups
from askfirst.readers.rulebook.context import STEPS_IN_A_PART, Context, Shared
from askfirst.readers.rulebook.faults import quoted, suggestion
from askfirst.readers.rulebook.meanings import (
    FALSE,
    TRUE,
    Meaning,
    Scope,
    Series,
    Term,
    Varied,
    all_of,
    any_of,
    constant,
    describe,
)
from askfirst.readers.rulebook.syntax import Formula

_ORDERS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
TRUTHS = {"true": True, "false": False}


def context_for(shared: Shared, formula: Formula, scope: Scope) -> Context:
    """Where the compiling of an expression starts."""
    return Context(shared, formula, scope, _dispatch, {})


def _dispatch(at: Context, node: ast.expr) -> Meaning:
    if type(node) not in _FORMS:
        hint = "; a table goes under `constants`" if isinstance(node, ast.Dict) else ""
        raise at.fault("syntax", f"{at.quote(node)} is not part of the rule language{hint}", node)
    return _FORMS[type(node)](at, node)


def _literal(at: Context, node: ast.Constant) -> Term:
    if isinstance(node.value, bool):
        return constant(node.value, "boolean")
    if isinstance(node.value, str):
        at.spend(len(node.value) // STEPS_IN_A_PART, node)
        return constant(node.value, "text")
    try:
        number = fields.decimal(at.formula.text(node))
    except ValueError as error:
        raise at.fault("limit", str(error), node) from None
    if number is None:
        message = f"{at.quote(node)} is not a value; a fact that is not given is asked for"
        raise at.fault("syntax", message, node)
    return constant(number, "number")


def _name(at: Context, node: ast.Name) -> Meaning:
    if node.id in TRUTHS:
        return constant(TRUTHS[node.id], "boolean")
    meaning = at.bound.get(node.id) or at.shared.named(at.scope, node.id)
    if meaning is None:
        raise at.unknown(node)
    return at.shared.used(meaning, lambda: at.formula.source(node))


def _connective(at: Context, node: ast.BoolOp) -> Term:
    tests = tuple(at.term(value, "boolean").expr for value in node.values)
    return Term(Op("and" if isinstance(node.op, ast.And) else "or", tests), "boolean")


def _unary(at: Context, node: ast.UnaryOp) -> Term:
    if isinstance(node.op, ast.Not):
        return Term(op("not", at.term(node.operand, "boolean").expr), "boolean")
    return arithmetic.signed(at, node)


def _branches(at: Context, node: ast.IfExp) -> Meaning:
    tests, found = [], []
    rest: ast.expr = node
    while isinstance(rest, ast.IfExp):
        tests.append((at.term(rest.test, "boolean").expr, at.formula.source(rest.test)))
        found.append((at.compile(rest.body), rest.body))
        rest = rest.orelse
    found.append((at.compile(rest), rest))
    if len({describe(each) for each, _ in found}) == 1 and not isinstance(found[0][0], Term):
        cases = zip([*(test for test, _ in tests), TRUE], (each for each, _ in found), strict=True)
        return lookups.chosen(at, Varied(tuple(cases), None, "band"), node)
    *results, (last, _) = ((at.expect(*each), each[1]) for each in found)
    expr = last.expr
    for (test, source), (result, _) in zip(reversed(tests), reversed(results), strict=True):
        expr = Op("if", (test, result.expr, expr), source)
    return at.either([*results, (last, rest)], expr)


def _comparison(at: Context, node: ast.Compare) -> Term:
    operands = [(at.compile(each), each) for each in (node.left, *node.comparators)]
    tests = []
    for how, (left, right) in zip(node.ops, pairwise(operands), strict=True):
        if isinstance(how, ast.Is | ast.IsNot):
            raise at.fault("syntax", "write `==` or `!=` rather than `is`", node)
        if type(how) in _ORDERS:
            pair = [(at.expect(*side, *fields.ORDERED), side[1]) for side in (left, right)]
            at.either(pair, TRUE)
            test: Expr = op(_ORDERS[type(how)], pair[0][0].expr, pair[1][0].expr)
        elif isinstance(how, ast.Eq | ast.NotEq):
            test = _equal(at, left, right)
        else:
            test = _member(at, left, right)
        tests.append(op("not", test) if isinstance(how, ast.NotEq | ast.NotIn) else test)
    return Term(all_of(tests), "boolean")


_Operand = tuple[Meaning, ast.expr]


def _equal(at: Context, left: _Operand, right: _Operand) -> Expr:
    if isinstance(left[0], Scope) and isinstance(right[0], Scope):
        return TRUE if left[0] is right[0] else FALSE
    if isinstance(left[0], Series) and isinstance(right[0], Series) and _is_set(left, right):
        return all_of([_within(at, left, right), _within(at, right, left)])
    one, other = at.expect(*left), at.expect(*right)
    one, other = _as_choice(one, other), _as_choice(other, one)
    if one.kind != other.kind:
        message = f"{at.quote(left[1])} is {describe(one.kind)} and {at.quote(right[1])} is "
        message += f"{describe(other.kind)}, so they are never equal"
        raise at.fault("type", message, right[1])
    at.measure([(one, left[1]), (other, right[1])])
    _check_option(at, one, left[1], other, right[1])
    _check_option(at, other, right[1], one, left[1])
    return op("eq", one.expr, other.expr)


def _is_set(*lists: _Operand) -> bool:
    """Whether order and repeats cannot matter: one list is of choices picked, or is empty."""
    return any(isinstance(each, Series) and (each.picked or not each.members) for each, _ in lists)


def _within(at: Context, some: _Operand, others: _Operand) -> Expr:
    series = lookups.listed(at, *some)
    tests = (
        any_of([op("not", member.present), _member(at, (member.meaning, some[1]), others)])
        for member in series.members
    )
    return series.gives(all_of(tests))


def _as_choice(literal: Term, choice: Term) -> Term:
    """A number as the choice that is spelt like it, such as the 1 of [0, 1, more]."""
    whole = isinstance(literal.expr, Const) and isinstance(literal.fixed_number, int)
    if whole and choice.is_choice and choice.kind == "text":
        spelt = str(literal.fixed_number)
        return constant(spelt, "text") if spelt in (choice.options or ()) else literal
    return literal


def _check_option(at: Context, term: Term, node: ast.expr, value: Term, written: ast.expr) -> None:
    """Catch a literal that the term can never be: nearly always a slip of spelling."""
    worded = term.kind == "text" and term.fixed is None
    if not isinstance(written, ast.Constant) or not term.options or not (term.is_choice or worded):
        return
    at.spend(len(term.options) // STEPS_IN_A_PART, written)
    if value.fixed in term.options:
        return
    at.spend(len(term.options), written)
    message = f"{at.quote(node)} is never {quoted(show(value.fixed))}"
    message += suggestion(show(value.fixed), map(show, term.options))
    if term.is_choice:
        raise at.fault("unknown_choice", message, written)
    at.shared.report.note("unknown_choice", message, at.formula.source(written))


def _member(at: Context, item: _Operand, within: _Operand) -> Expr:
    series, node = within
    if isinstance(series, Series) and series.picked:
        sought = at.expect(_as_choice(at.expect(*item), series.picked), item[1], series.picked.kind)
        _check_option(at, series.picked, node, sought, item[1])
        if isinstance(sought.expr, Const):
            return op("in", sought.expr, series.picked.expr)
    series = lookups.listed(at, series, node, like=item[0])
    literal = isinstance(node, ast.List | ast.Tuple | ast.Set)
    nodes = node.elts if literal else [node] * len(series.members)  # type: ignore[attr-defined]
    at.spend(len(nodes), node)
    tests = (
        all_of([member.present, _equal(at, item, (member.meaning, each))])
        for member, each in zip(series.members, nodes, strict=True)
    )
    return series.gives(any_of(tests))


_FORMS: dict[type[ast.expr], Callable[[Context, Any], Meaning]] = {
    ast.Constant: _literal,
    ast.Name: _name,
    ast.BoolOp: _connective,
    ast.UnaryOp: _unary,
    ast.BinOp: arithmetic.binary,
    ast.IfExp: _branches,
    ast.Compare: _comparison,
    ast.Call: functions.call,
    ast.Attribute: lookups.path,
    ast.Subscript: lambda at, node: (lists.sliced if lookups.is_slice(node) else lookups.path)(
        at, node
    ),
    ast.List: lists.literal,
    ast.Tuple: lists.literal,
    ast.Set: lists.literal,
    ast.ListComp: lists.comprehension,
    ast.GeneratorExp: lists.comprehension,
}
