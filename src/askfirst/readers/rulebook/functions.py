"""The functions that an expression can call."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from askfirst.problem import TODAY, Const, Op, Ref, op
from askfirst.problem.values import exact
from askfirst.readers.literals import parse_unit
from askfirst.readers.literals.periods import scheme_conversion
from askfirst.readers.rulebook import fields, lists, macros, scales
from askfirst.readers.rulebook.constants import constant_on
from askfirst.readers.rulebook.context import Context, unit_hint
from askfirst.readers.rulebook.faults import quoted, suggestion
from askfirst.readers.rulebook.fields import MAX_NAME, Kind
from askfirst.readers.rulebook.meanings import Meaning, Term, constant
from askfirst.readers.rulebook.measures import Measure

_TODAY = Term(Ref(TODAY), "date")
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


@dataclass(frozen=True, slots=True)
class Function:
    """How a function is written, how many arguments it takes, and what compiles it."""

    usage: str
    arity: range | tuple[int, ...]
    compile: Callable[[Context, str, ast.Call], Meaning]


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


def _over_list(aggregate: Callable[[Context, ast.expr], Term], usage: str) -> Function:
    return Function(usage, (1,), lambda at, _, node: aggregate(at, node.args[0]))


def _extreme(at: Context, name: str, node: ast.Call) -> Term:
    if len(node.args) == 1:
        default = node.keywords[0].value if node.keywords else None
        return lists.extreme(at, name, node.args[0], default)
    terms = [(at.term(arg, "number", "date"), arg) for arg in node.args]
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


def _today(at: Context, _: str, node: ast.Call) -> Term:
    at.shared.uses_today = True
    return _TODAY


def _as_of(at: Context, _: str, node: ast.Call) -> Meaning:
    name = at.formula.text(node.args[0])
    at.compile(node.args[0])
    if name not in at.shared.dated or name in at.bound or at.scope.holder(name):
        message = f"{quoted(name)} is not the name of a constant that changes by date"
        raise at.fault("type", message, node.args[0])
    return constant_on(name, at.term(node.args[1], "date").expr, at.shared)


def _date(at: Context, _: str, node: ast.Call) -> Term:
    if len(node.args) == 3:
        parts = tuple(at.term(arg, "number").expr for arg in node.args)
        return Term(Op("calendar.date", parts, at.formula.source(node)), "date")
    try:
        day = fields.iso_date(str(at.term(node.args[0], "text").fixed))
    except ValueError as error:
        raise at.fault("value", str(error), node.args[0]) from None
    if day is None:
        raise at.fault("value", 'write a date as year-month-day: date("2026-04-06")', node.args[0])
    return constant(day, "date")


def _calendar(usage: str, kinds: tuple[Kind, ...], unit: str | None = None) -> Function:
    """A function that counts in `unit`: what it gives or, if it gives a date, what it takes."""
    measure = None if unit is None else Measure(parse_unit(unit), unit, implied=True)

    def compile_call(at: Context, name: str, node: ast.Call) -> Term:
        terms = [at.term(arg, kind) for arg, kind in zip(node.args, kinds, strict=True)]
        expr = Op(f"calendar.{name}", tuple(term.expr for term in terms))
        if kinds[-1] == "date":
            return Term(expr, "number", measure)
        at.measure([(Term(expr, "number", measure), node), (terms[-1], node.args[-1])])
        return Term(expr, "date")

    return Function(usage, (len(kinds),), compile_call)


_SPANS = ("days", "months", "years")
FUNCTIONS: dict[str, Function] = {
    **{
        name: Function(f"{name}(a, b) or {name}(list, default=0)", range(1, 10**6), _extreme)
        for name in ("min", "max")
    },
    **{name: Function(f"{name}(x)", (1,), _of_number) for name in ("abs", "floor", "ceil")},
    "round": Function("round(x) or round(x, places)", (1, 2), _of_number),
    "sum": _over_list(lists.summed, "sum(x.age for x in people) or sum([a, b])"),
    "any": _over_list(lists.some, "any(x.age < 5 for x in people) or any([a, b])"),
    "all": _over_list(lists.every, "all(x.age < 5 for x in people) or all([a, b])"),
    "len": _over_list(lists.length, "len(people) or len(x for x in people if x.age < 5)"),
    "convert": Function('convert(x, "GBP/year")', (2,), _convert),
    "marginal": Function("marginal(amount, {0: 0.1, 500: 0.3})", (2,), scales.marginal),
    "band": Function("band(amount, {0: 300, 1000: 150})", (2,), scales.band),
    "as_of": Function("as_of(constant, date)", (2,), _as_of),
    "today": Function("today()", (0,), _today),
    "date": Function('date("2026-04-06") or date(year, month, day)', (1, 3), _date),
    **{
        f"{span}_between": _calendar(f"{span}_between(start, end)", ("date", "date"), span)
        for span in _SPANS
    },
    **{
        f"add_{span}": _calendar(f"add_{span}(date, n)", ("date", "number"), span)
        for span in _SPANS
    },
    **{name: _calendar(f"{name}(date)", ("date",)) for name in ("year", "month", "day", "weekday")},
}
