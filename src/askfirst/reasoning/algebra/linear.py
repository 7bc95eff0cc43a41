"""Expressions as linear forms in their unknowns, and exact elimination."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from askfirst.problem import Const, Expr, Number, Op, Ref, Undefined, Value
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.expressions import children
from askfirst.problem.operators import operator_named
from askfirst.problem.values import exact, is_number

ONE = ""
"""The key of a form's constant term."""

Form: TypeAlias = dict[str, Number]
"""Coefficients by name. Only the constant term may be zero, and it is always there."""


class Nonlinear(frozenset[str]):
    """The unknowns of an expression that is not linear in them."""


Reduced: TypeAlias = "Value | Form | Nonlinear"


def reduce(expr: Expr, values: Mapping[str, Value]) -> Reduced:
    """The value of an expression or, if it has unknowns, its form."""
    if type(expr) is Ref:
        value = values.get(expr.name, expr)
        return {expr.name: 1, ONE: 0} if isinstance(value, Ref) else value
    if type(expr) is Const:
        return expr.value
    if not isinstance(expr, Op) or expr.name in ("if", "and", "or"):
        return _guarded(expr, values)
    args = [reduce(arg, values) for arg in expr.args]
    known = [arg for arg in args if not isinstance(arg, dict | Nonlinear)]
    if len(known) == len(args):
        undefined = (arg for arg in known if isinstance(arg, Undefined))
        return next(undefined, None) or operator_named(expr.name).apply(*known)
    if all(map(is_number, known)) and (form := _linear(expr.name, args)) is not None:
        return form if len(form) > 1 else exact(form[ONE])
    return Nonlinear(name for arg in args for name in unknowns(arg))


def _guarded(expr: Expr, values: Mapping[str, Value]) -> Reduced:
    if isinstance(expr, Op) and expr.name == "if":
        test = reduce(expr.args[0], values)
        if type(test) is bool:
            return reduce(expr.args[1 if test else 2], values)
    try:
        return Evaluation(values, {})(expr)
    except KeyError:
        return Nonlinear(name for name in mentions(expr) if name not in values)


def _linear(name: str, args: list[Reduced]) -> Form | None:
    forms = [form for form in map(as_form, args) if form is not None]
    if len(forms) < len(args):
        return None
    linear = operator_named(name).linear
    found = linear(*(form[ONE] if len(form) == 1 else None for form in forms)) if linear else None
    if found is None:
        return None
    weighted = zip(found.weights, (form for form in forms if len(form) > 1), strict=True)
    return combination([*weighted, (1, {ONE: found.constant})])


def as_form(reduced: Reduced) -> Form | None:
    """A form, or a number as one."""
    if isinstance(reduced, dict):
        return reduced
    return {ONE: reduced} if is_number(reduced) else None


def unknowns(reduced: Reduced) -> Iterable[str]:
    """The names that it still depends on."""
    return filter(None, reduced) if isinstance(reduced, dict | Nonlinear) else ()


def mentions(expr: Expr) -> list[str]:
    """The names in an expression, as often as they occur."""
    if type(expr) is Ref:
        return [expr.name]
    return [name for child in children(expr) for name in mentions(child)]


def quotient(top: Number, bottom: Number) -> Number:
    """Exact division."""
    return top * bottom if bottom in (1, -1) else exact(Fraction(top, bottom))


def combination(parts: Iterable[tuple[Number, Form]]) -> Form:
    """A weighted sum of forms."""
    total: Form = {ONE: 0}
    for weight, form in parts:
        for name, coefficient in form.items():
            summed = total.get(name, 0) + weight * coefficient
            if summed or not name:
                total[name] = summed
            else:
                total.pop(name, None)
    return total


class Equation(NamedTuple):
    """A form that is zero, and the multiples of the original equations that add up to it."""

    form: Form
    recipe: Form

    def less(self, weight: Number, other: Equation) -> Equation:
        """This equation less a multiple of another."""
        return Equation(
            *(combination([(1, a), (-weight, b)]) for a, b in zip(self, other, strict=True))
        )


def eliminate(
    equations: Iterable[Equation], is_whole: Callable[[str], bool]
) -> dict[str, Equation] | None:
    """Each pivot in terms of the free unknowns, or None if the equations are inconsistent.

    A pivot is the unknown most likely to come out whole when whole numbers are put for the rest.
    """
    rows: dict[str, Equation] = {}
    for equation in equations:
        for name in [name for name in equation.form if name in rows]:
            equation = equation.less(
                quotient(equation.form[name], rows[name].form[name]), rows[name]
            )
        form = equation.form
        if len(form) == 1:
            if form[ONE]:
                return None
            continue
        pivot = min((is_whole(name), max(c, -c), name) for name, c in form.items() if name)[2]
        for name, row in rows.items():
            if pivot in row.form:
                rows[name] = row.less(quotient(row.form[pivot], form[pivot]), equation)
        rows[pivot] = equation
    return rows
