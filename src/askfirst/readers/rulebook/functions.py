"""The functions that an expression can call."""

from __future__ import annotations

import ast
import re
from dataclasses import replace

from askfirst.problem import Const, Op, op
from askfirst.problem.patterns import compiled
from askfirst.problem.values import exact
from askfirst.readers.literals import parse_unit
from askfirst.readers.literals.periods import scheme_conversion
from askfirst.readers.rulebook import lists, macros, scales
from askfirst.readers.rulebook.constants import constant_on
from askfirst.readers.rulebook.context import Context, Function, unit_hint
from askfirst.readers.rulebook.dates import DATE_FUNCTIONS
from askfirst.readers.rulebook.faults import quoted, suggestion
from askfirst.readers.rulebook.fields import MAX_NAME, ORDERED
from askfirst.readers.rulebook.meanings import Conditional, Meaning, Scope, Term, constant
from askfirst.readers.rulebook.measures import Measure

_INSTEAD = {
    r"count|length|size": "len(list)",
    r"now|current_date": "today()",
    r"int|trunc|math\.floor": "floor(x)",
    r"avg|average|mean": "sum(list) / len(list)",
    r"pow|power|sqrt": "x ** n",
    r"range|between": "low <= x < high",
    r"if+|IF|iif": "a if test else b",
    r".*\.get": "table[key] if key in table else 0",
    r"weeks?(?:_\w+)?": "days_between(start, end) // 7",
    r"add_weeks?|timedelta|date_?add": "add_days(date, n)",
    r"(?:\w+_)?age(?:_\w+)?|years?(?:_since|_until)?": "years_between(born, today())",
    r"months?(?:_since|_until)?": "months_between(start, today())",
    r"days?(?:_since|_until)?|date_?diff": "days_between(start, today())",
}
"""What to write in place of the functions that authors expect from elsewhere."""


def call(at: Context, node: ast.Call) -> Meaning:
    """A call of one of FUNCTIONS, or of the author's own."""
    name = at.formula.text(node.func)
    if name in at.shared.macros:
        return macros.expand(at, name, node)
    if name not in FUNCTIONS:
        known = (usage for names, usage in _INSTEAD.items() if re.fullmatch(names, name[:MAX_NAME]))
        hint = suggestion(name, [*at.shared.macros, *FUNCTIONS])
        hint = f"; write {usage}" if (usage := next(known, None)) else hint
        raise at.fault("unknown_name", f"there is no function {quoted(name)}{hint}", node)
    function = FUNCTIONS[name]
    keywords = ["default"] if name in ("min", "max") and len(node.args) == 1 else []
    if len(node.args) not in function.arity or [k.arg for k in node.keywords] not in ([], keywords):
        raise at.fault("type", f"{quoted(name)} is written {function.usage}", node)
    return function.compile(at, name, node)


def _extreme(at: Context, name: str, node: ast.Call) -> Term:
    if len(node.args) == 1:
        return lists.aggregate(at, name, node)
    terms = [(at.term(arg, *ORDERED), arg) for arg in node.args]
    return replace(at.either(terms, Op(name, tuple(term.expr for term, _ in terms))), options=None)


def _of_number(at: Context, name: str, node: ast.Call) -> Term:
    terms = [at.term(arg, "number") for arg in node.args]
    if len(terms) > 1 and not isinstance(terms[1].fixed_number, int | None):
        raise at.fault("type", "the number of places must be whole", node.args[1])
    return Term(Op(name, tuple(term.expr for term in terms)), "number", terms[0].measure)


def _convert(at: Context, _: str, node: ast.Call) -> Term:
    value, unit = node.args
    term, name = at.term(value, "number"), at.term(unit, "text").fixed
    if not isinstance(name, str) or not 0 < len(name) <= MAX_NAME:
        raise at.fault("unit", 'the unit is short, fixed text, such as "GBP/year"', unit)
    if term.measure is None or term.measure.shown is None:
        message = f"{at.quote(value)} has no certain unit to convert from; convert a fact or rule "
        raise at.fault("unit", message + "that has a `unit`, and multiply afterwards", value)
    target = Measure(parse_unit(name), name)
    factor = scheme_conversion(term.measure.unit, target.unit, at.shared.conversions)
    if factor is None:
        message = f"{term.measure.name} does not convert to {name}"
        raise at.fault("unit", message + unit_hint(term.measure, target), node)
    if factor.numerator == 1 and factor != 1:
        return Term(op("div", term.expr, Const(factor.denominator)), "number", target)
    return Term(op("mul", term.expr, Const(exact(factor))), "number", target)


def _as_of(at: Context, _: str, node: ast.Call) -> Meaning:
    name = at.formula.text(node.args[0])
    at.compile(node.args[0])
    if name not in at.shared.dated or name in at.bound or at.scope.holder(name):
        message = f"{quoted(name)} is not the name of a constant that changes by date"
        raise at.fault("type", message, node.args[0])
    return constant_on(name, at.term(node.args[1], "date").expr, at.shared)


def _length(at: Context, _: str, node: ast.Call) -> Term:
    found = at.compile(node.args[0])
    if isinstance(found, Term) and found.kind == "text" and not found.is_choice:
        return Term(op("feel.string_length", found.expr), "number")
    return lists.length(at, found, node.args[0])


def _matches(at: Context, _: str, node: ast.Call) -> Term:
    text, pattern = (at.term(arg, "text") for arg in node.args)
    try:
        if not isinstance(pattern.fixed, str):
            raise ValueError("the pattern must be fixed text")
        compiled(pattern.fixed)
    except ValueError as error:
        raise at.fault("value", str(error), node.args[1]) from None
    return Term(op("feel.matches", text.expr, Const(pattern.fixed), Const("i")), "boolean")


def _position(at: Context, _: str, node: ast.Call) -> Term:
    item = at.compile(node.args[0]) if node.args else at.scope
    if not isinstance(item, Scope) or item.parent is None:
        message = "`position` is for an item of a list: position() in its own facts and rules, "
        raise at.fault("type", message + "and position(x) in `for x in people`", node)
    return constant(item.number, "number")


def _applies(at: Context, _: str, node: ast.Call) -> Term:
    (named,) = node.args
    scope, name = at.scope, at.formula.text(named)
    if isinstance(named, ast.Attribute) and isinstance(item := at.compile(named.value), Scope):
        scope, name = item, named.attr
    at.compile(named)
    found = None if name in at.bound else at.shared.named(scope, name)
    if not isinstance(found, Conditional):
        message = f"{at.quote(named)} is not a fact or rule that has `when` and no `otherwise`"
        raise at.fault("type", message, named)
    return Term(found.applies, "boolean")


FUNCTIONS: dict[str, Function] = {
    **{
        name: Function(f"{name}(a, b) or {name}(list, default=0)", range(1, 10**6), _extreme)
        for name in ("min", "max")
    },
    **{name: Function(f"{name}(x)", (1,), _of_number) for name in ("abs", "floor", "ceil")},
    "round": Function("round(x) or round(x, places)", (1, 2), _of_number),
    "sum": Function("sum(x.age for x in people) or sum([a, b])", (1,), lists.aggregate),
    "any": Function("any(x.age < 5 for x in people) or any([a, b])", (1,), lists.aggregate),
    "all": Function("all(x.age < 5 for x in people) or all([a, b])", (1,), lists.aggregate),
    "len": Function("len(people) or len(x for x in people if x.age < 5)", (1,), _length),
    "convert": Function('convert(x, "GBP/year")', (2,), _convert),
    "marginal": Function("marginal(amount, {0: 0.1, 500: 0.3})", (2,), scales.marginal),
    "band": Function("band(amount, {0: 300, 1000: 150})", (2,), scales.band),
    "as_of": Function("as_of(constant, date)", (2,), _as_of),
    "position": Function("position() or position(item)", (0, 1), _position),
    "applies": Function("applies(name)", (1,), _applies),
    "matches": Function('matches(text, "^SW[0-9]")', (2,), _matches),
    **DATE_FUNCTIONS,
}
