"""Every claim in an operator's record, against what `apply` gives for sampled arguments."""

import inspect
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from askfirst.problem import Months, Record, Undefined
from askfirst.problem.operators import CORE, Operator, calendar, feel, operator_named
from askfirst.problem.operators.core import TOO_LARGE
from askfirst.problem.operators.feel.signatures import TOO_LONG
from askfirst.problem.shapes import ANY, join, position, shape_of
from askfirst.problem.values import identity, is_number

NUMBERS = [-7, -2, Fraction(-3, 2), 0, Fraction(1, 4), 1, 2, Fraction(5, 2), 12]
DATES = [date(2000, 2, 29), date(2019, 1, 31), date(2020, 2, 28), date(2020, 3, 1)]
BY_SORT = {
    "number": NUMBERS,
    "date": DATES,
    "text": ["a", "b", "(", ""],
    "boolean": [True, False],
    "list": [(), (1, "a"), (True, 2, 2)],
}
ODD = [None, Record((("a", 1),)), Months(3), timedelta(hours=5), time(9), time(9, tzinfo=UTC)]
ODD += [datetime(2020, 1, 1), datetime(2020, 1, 1, tzinfo=UTC), "P1Y2D", "09:00:00@Europe/Rome"]
EVERYTHING = [*(value for values in BY_SORT.values() for value in values), *ODD]

TYPED = {**CORE, **{f"calendar.{name}": each for name, each in calendar.OPERATORS.items()}}
UNARY = {"neg", "abs", "floor", "ceil", "not", "len"}
UNARY |= {f"calendar.{part}" for part in ("year", "month", "day", "weekday")}
UNARY |= {f"calendar.{part}" for part in ("hour", "minute", "date_of", "time_of")}


def arities(name):
    if name in ("add", "mul", "min", "max", "list"):
        return (1, 2, 3)
    special = {"round": (1, 2), "calendar.date": (3,), "record": ()}
    return special.get(name, (1,) if name in UNARY else (3,) if "business" in name else (2,))


def within(value, shape):
    if value is None or isinstance(value, Undefined):
        return shape.nullable if value is None else shape.risky
    own = shape_of(value)
    return shape.sort == "any" or (
        own.sort == shape.sort
        and (shape.low is None or shape.low <= own.low)
        and (shape.high is None or own.high <= shape.high)
        and (own.whole or not shape.whole)
    )


def some_values(random, sort):
    values = random.sample(BY_SORT[sort], random.choice((1, 2, 2)))
    return [*values, None] if random.random() < 0.1 else values


@pytest.mark.parametrize("name", TYPED)
def test_every_result_is_within_the_shape_that_the_record_gives(name):
    operator, random = operator_named(name), Random(name)
    for arity, _ in product(arities(name), range(400)):
        usual = random.choice([*BY_SORT, "number", "number", "date"])
        sorts = [
            usual if random.random() < 0.7 else random.choice([*BY_SORT]) for _ in range(arity)
        ]
        options = [some_values(random, sort) for sort in sorts]
        shapes = [join(map(shape_of, values)) for values in options]
        for at, values in enumerate(options):
            if len(values) > 1 and random.random() < 0.3:
                shapes[at] = shapes[at]._replace(**{random.choice(("low", "high")): None})
        operands = [v[0] if len(v) == 1 else s for v, s in zip(options, shapes, strict=True)]
        shape = operator.result(shapes, operands)
        for args in product(*options):
            assert within(operator.apply(*args), shape), (args, shape)


@pytest.mark.parametrize("name", [name for name, each in TYPED.items() if each.linear])
def test_a_linear_form_gives_what_apply_gives(name):
    operator, checked = operator_named(name), 0
    for arity in arities(name):
        for args, hidden in product(product(NUMBERS[:5], repeat=arity), range(1, 2**arity)):
            unknown = [arg for at, arg in enumerate(args) if hidden >> at & 1]
            form = operator.linear(*(None if hidden >> at & 1 else a for at, a in enumerate(args)))
            if form:
                terms = (weight * arg for weight, arg in zip(form.weights, unknown, strict=True))
                assert sum(terms) + form.constant == operator.apply(*args)
                checked += 1
    assert checked


@pytest.mark.parametrize("name", [name for name, each in TYPED.items() if each.trend])
def test_a_result_moves_with_a_date_as_its_trend_says(name):
    operator = operator_named(name)
    days = [date(2019, 1, 1) + timedelta(days) for days in range(800)]
    for at, trend in enumerate(operator.trend):
        for other in (DATES if operator.sort == "number" else (-13, 1, 12)) if trend else ():
            rows = ([day if n == at else other for n in range(2)] for day in days)
            rows = ([*args, tuple(days[:99:4])][: len(operator.trend)] for args in rows)
            results = [trend * position(operator.apply(*args)) for args in rows]
            assert results == sorted(results)


@pytest.mark.parametrize("name", [name for name, each in TYPED.items() if each.python])
def test_the_python_of_an_operator_gives_what_apply_gives(name):
    operator = operator_named(name)
    for arity, (sort, values) in product(arities(name), BY_SORT.items()):
        names = [f"args[{at}]" for at in range(arity)]
        code = operator.python.format(*names, args=", ".join(names))
        code = code if "{" in operator.python else f" {code} ".join(names)
        for args in product(values, repeat=arity) if operator.accepts(*[sort] * arity) else ():
            try:
                result = eval(code, {"args": args, "rational": Fraction})
            except ArithmeticError:
                result = Undefined("")
            assert identity(result) == identity(operator.apply(*args))


def test_an_operator_that_claims_nothing_may_fail_and_is_unbounded():
    bare = Operator(abs, "number")
    one = shape_of(1)
    assert bare.result([one], [one])[1:] == (True, True, None, None, False)


def _feel_arity(operator):
    return inspect.getclosurevars(operator.apply).nonlocals.get("arity")


@pytest.mark.parametrize("name", [n for n, each in feel.OPERATORS.items() if _feel_arity(each)])
def test_a_feel_function_is_undefined_only_where_its_record_allows(name):
    if name == "conform":
        pytest.skip("a value that does not fit its type is not one that a fact can have")
    operator, random = feel.OPERATORS[name], Random(name)
    for _ in range(600):
        args = [random.choice(EVERYTHING) for _ in range(_feel_arity(operator))]
        if name.endswith(("matches", "replace", "split")) and name != "list_replace":
            args = [random.choice(["a", "(", "i"]) for _ in args]
        if name in ("instance_of", "coerce"):
            args[1] = random.choice(("string", "datetime", ("number",), ("range", "date")))
        if name == "cast":
            args[1:] = random.choice(("string", "number", "date")), "x"
        result = operator.apply(*args)
        if isinstance(result, Undefined) and result is not TOO_LARGE and result is not TOO_LONG:
            for form in (lambda arg: arg, shape_of, lambda arg: ANY):
                assert operator.fails(*map(form, args)), args


@pytest.mark.parametrize("places", [-2, 0, 1, 3])
def test_rounding_takes_halves_away_from_zero(places):
    step = Fraction(10) ** -places
    for quarters, nearest in [(1, 0), (2, 1), (3, 1), (5, 1), (6, 2), (10, 3)]:
        for sign in (1, -1):
            result = CORE["round"].apply(sign * step * quarters / 4, places)
            assert is_number(result) and result == sign * nearest * step
