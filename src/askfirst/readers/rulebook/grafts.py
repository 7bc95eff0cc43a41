"""A result of an included table or model, with the rulebook's values in place of its inputs."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from askfirst.language import in_english
from askfirst.problem import (
    OTHER,
    TODAY,
    Const,
    Definition,
    Expr,
    Op,
    Ref,
    Table,
    Undefined,
    Variable,
    op,
)
from askfirst.problem.display import show
from askfirst.problem.domains import listed
from askfirst.problem.expressions import names, walk
from askfirst.problem.model import inside
from askfirst.readers.rulebook import measures
from askfirst.readers.rulebook.context import Context, unit_hint
from askfirst.readers.rulebook.declarations import Result, kind_of
from askfirst.readers.rulebook.document import Scalar
from askfirst.readers.rulebook.faults import quoted
from askfirst.readers.rulebook.meanings import Term, all_of, checked, describe

_ONE_ROW = ("first", "unique", "any")


@in_english
def grafted(
    result: Result,
    prefix: str,
    context: Callable[[Scalar], Context],
    rules: Mapping[str, Definition],
) -> tuple[Term, list[Definition]]:
    """The result's value, which is undefined where the model gives null, and what that rests on."""
    model, root = result.model, result.goal.expr
    own = model.problem.definitions
    if isinstance(root, Ref) and root.name in own:
        root = own[root.name].expr
    copies: dict[Expr, Expr] = {}
    inputs: dict[str, Expr] = {TODAY: Ref(TODAY)}
    definitions = []
    for expr in walk(root, parts=partial(inside, own)):
        if isinstance(expr, Ref) and expr.name in own:
            name, inner = f"{prefix}{model.key}:{expr.name}", own[expr.name]
            definitions.append(replace(inner, name=name, expr=copies[inner.expr]))
            copies[expr] = Ref(name)
        elif isinstance(expr, Ref):
            if expr.name not in inputs:
                at = context(model.inputs[expr.name])
                inputs[expr.name] = _input(at, result, expr.name, rules)
            copies[expr] = inputs[expr.name]
        else:
            copies[expr] = _copy(expr, copies)
    value = _never_null(copies[root], result.goal.label)
    texts, are_all = _texts(root, own)
    words = texts if are_all and len(texts) > 1 else None
    return Term(value, result.kind, measures.declared(result.goal.unit), words), definitions


def _texts(root: Expr, own: Mapping[str, Definition]) -> tuple[tuple[str, ...], bool]:
    """The written texts that an expression can come to, and whether it can come to no others."""

    def branches(expr: Expr) -> Sequence[Expr]:
        if isinstance(expr, Table) and expr.policy in _ONE_ROW:
            return [*(row.then for row in expr.rows), expr.default]
        if isinstance(expr, Op) and expr.name == "if":
            return expr.args[1:]
        return inside(own, expr) if isinstance(expr, Ref) else ()

    ends = [each for each in walk(root, parts=branches) if not branches(each)]
    values = [each.value for each in ends if isinstance(each, Const)]
    texts = tuple(dict.fromkeys(each for each in values if isinstance(each, str)))
    return texts, len(values) == len(ends)


def _copy(expr: Expr, copies: dict[Expr, Expr]) -> Expr:
    if isinstance(expr, Table):
        rows = (replace(row, when=copies[row.when], then=copies[row.then]) for row in expr.rows)
        return replace(expr, rows=tuple(rows), default=copies[expr.default])
    if isinstance(expr, Op):
        return replace(expr, args=tuple(copies[arg] for arg in expr.args))
    return expr


def _never_null(expr: Expr, label: str, reason: str | None = None) -> Expr:
    """Rules know no null: they would take it for a no."""
    reason = reason or f"the model gives “{label}” no value"
    if isinstance(expr, Const):
        return Const(Undefined(reason)) if expr.value is None else expr
    if isinstance(expr, Table) and expr.policy in _ONE_ROW:
        rows = tuple(replace(row, then=_never_null(row.then, label)) for row in expr.rows)
        default = _never_null(expr.default, label, f"no row of the table for “{label}” matches")
        return replace(expr, rows=rows, default=default)
    return checked(op("not", op("eq", expr, Const(None))), expr, reason)


def _input(at: Context, result: Result, name: str, rules: Mapping[str, Definition]) -> Expr:
    """What the rulebook gives for an input; undefined where the model does not allow that."""
    problem, node = result.model.problem, at.formula.tree
    variable, term = problem.variables[name], at.term(node)
    takes = f"the input {quoted(name)}"
    if (kind := kind_of(variable)) not in (None, term.kind):
        message = f"{at.quote(node)} is {describe(term.kind)}, but {takes} is {describe(kind)}"
        raise at.fault("type", message, node)
    at.finished(term, node)
    wanted = measures.declared(variable.unit)
    if wanted and term.measure and not measures.fits(term.measure, wanted):
        message = f"{at.quote(node)} is in {term.measure.name}, but {takes} is in {wanted.name}"
        raise at.fault("unit", f"{message}{unit_hint(term.measure, wanted)}, under `with`", node)
    value = _respelt(at, term, result, name, rules) if term.kind == "text" else term.expr
    tests = _limits(variable, value)
    for constraint in problem.constraints:
        if names(constraint.expr) == [name]:
            copies: dict[Expr, Expr] = {}
            for expr in walk(constraint.expr):
                copies[expr] = value if isinstance(expr, Ref) else _copy(expr, copies)
            tests.append(copies[constraint.expr])
    reason = f"“{variable.label}” is not one of the values that “{problem.title}” allows"
    return checked(all_of(tests), value, reason, at.formula.source(node))


def _limits(variable: Variable, value: Expr) -> list[Expr]:
    ends = (("ge", variable.min), ("le", variable.max))
    tests: list[Expr] = [op(how, value, Const(end)) for how, end in ends if end is not None]
    if variable.choices and not variable.open:
        tests.append(op("in", value, Const(tuple(choice.value for choice in variable.choices))))
    if variable.type == "integer":
        tests.append(op("eq", op("floor", value), value))
    return tests


def _respelt(
    at: Context, term: Term, result: Result, name: str, rules: Mapping[str, Definition]
) -> Expr:
    """A choice as the model spells it, lest `self_employed` miss the row for "Self-employed"."""
    from askfirst.readers.replies.spellings import comparisons

    problem = result.model.problem
    words = dict.fromkeys(str(c.value) for c in problem.variables[name].choices if c.value != OTHER)
    words |= comparisons(problem, name).words
    plain = {_plain(word): word for word in words}
    written = (each for each in _texts(term.expr, rules)[0] if _plain(each) in plain)
    spelt = {
        option: option if option in words else plain.get(_plain(show(option)))
        for option in term.options or written
    }
    unmet = [word for word in words if word not in spelt.values()]
    if unmet and None in spelt.values():
        stray = next(option for option, word in spelt.items() if word is None)
        message = f"the input {quoted(name)} is tested for {quoted(unmet[0])}, which "
        message += f"{at.quote(at.formula.tree)} never is, and not for {quoted(show(stray))}; "
        raise at.fault("unknown_choice", message + "spell them alike", at.formula.tree)
    value, rest = term.expr, OTHER if OTHER in listed(problem.variables[name]) else None
    for option, spelling in spelt.items():
        if (word := spelling or rest) not in (None, option):
            value = Op("if", (op("eq", term.expr, Const(option)), Const(word), value))
    return value


def _plain(word: str) -> str:
    return re.sub(r"(?<=\w)[\s_-]+(?=[^\W\d])", " ", word.casefold())
