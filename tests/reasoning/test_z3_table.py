"""Z3's table covers every operator and every type of fact, and agrees with evaluation."""

from datetime import date, datetime, time
from fractions import Fraction
from itertools import product
from random import Random
from typing import get_args

import pytest

from askfirst.problem import Const, Op, Problem, Ref, Variable
from askfirst.problem.domains import DOMAINS, any_value
from askfirst.problem.model import FactType
from askfirst.problem.operators import operator_named
from askfirst.reasoning.premises import Premises
from askfirst.reasoning.smt.operators import ENCODINGS
from askfirst.reasoning.smt.prover import Prover
from askfirst.reasoning.world import World
from tests.problem.test_operators import BY_SORT, TYPED, arities

LEFT_FREE = {"gcd", "lcm", "calendar.date"}
"""The operators, besides FEEL's, that have no encoding on purpose."""


def premises(*variables):
    return Premises(Problem("rulebook", "", {each.name: each for each in variables}, ()), {}, ())


def test_every_operator_is_encoded_or_left_free_on_purpose():
    assert ENCODINGS.keys() | LEFT_FREE == TYPED.keys()
    assert not ENCODINGS.keys() & LEFT_FREE


CLOCKS = [time(0), time(9, 30), time(9, 30, 0, 5), time(23, 59, 59)]
MOMENTS = [datetime.min, datetime(2026, 3, 1, 9, 30), datetime(2026, 2, 28, 9, 31, 7), datetime.max]
ALIKE = [*product(CLOCKS, repeat=2), *product(MOMENTS, repeat=2)]
OF_TIMES = {
    **dict.fromkeys(
        ("lt", "eq", "max", "calendar.hours_between", "calendar.minutes_between"), ALIKE
    ),
    **dict.fromkeys(("calendar.hour", "calendar.minute"), (*zip(CLOCKS + MOMENTS),)),
    **dict.fromkeys(("calendar.date_of", "calendar.time_of"), (*zip(MOMENTS),)),
    **dict.fromkeys(
        ("calendar.add_hours", "calendar.add_minutes"),
        (*product(MOMENTS, (-25, 0, Fraction(1, 7), Fraction(3, 2))),),
    ),
    "calendar.datetime": [*product([date(2026, 3, 1)], CLOCKS)],
    "in": [(each, (time(9, 30),)) for each in CLOCKS],
}


@pytest.mark.parametrize("name", OF_TIMES)
def test_times_are_encoded_as_they_are_evaluated(name):
    unknown = premises(Variable("x", "number", "x", 0, 1))
    for first, *rest in OF_TIMES[name]:
        subject = Op("if", (Op("ge", (Ref("x"), Const(0))), Const(first), Const(None)))
        expr, value = (
            Op(name, (subject, *map(Const, rest))),
            operator_named(name).apply(first, *rest),
        )
        assert Prover().other(unknown, expr, [value]) is None, (first, rest)


@pytest.mark.parametrize(
    "name",
    [n for n in ENCODINGS if arities(n) and n != "field" and not ("." in n and n in OF_TIMES)],
)
def test_an_encoding_proves_the_value_that_evaluation_gives(name):
    operator, random, checked = operator_named(name), Random(name), 0
    while checked < 8:
        sorts = [random.choice(("number", "date", "boolean", "list")) for _ in range(3)]
        sorts = sorts[: random.choice(arities(name))]
        if "business" in name:
            sorts = ["date", "date" if "between" in name else "number", "list"]
        if not (operator.accepts(*sorts) or name == "list"):
            continue
        first, *rest = args = [random.choice(BY_SORT[sort]) for sort in sorts]
        if name in ("pow", "round") and Fraction(args[-1]).denominator > 1:
            continue
        if name == "pow" and rest[0] > 8:
            continue
        # The first argument is an unknown that has only one value, so that Z3 does the work.
        if sorts[0] in ("number", "date"):
            unknown, subject = Variable("x", sorts[0], "x", first, first), Ref("x")
        else:
            unknown = Variable("x", "integer", "x", 0, 0)
            subject = Op("if", (Op("eq", (Ref("x"), Const(0))), Const(first), Const(None)))
        expr = Op(name, (subject, *map(Const, rest)))
        assert Prover().other(premises(unknown), expr, [operator.apply(*args)]) is None, args
        assert isinstance(Prover().other(premises(unknown), expr, [date.min]), World)
        checked += 1


@pytest.mark.parametrize("kind", get_args(FactType))
def test_every_type_of_fact_has_a_domain_that_z3_can_range_over(kind):
    variable = Variable("x", kind, "x")
    assert kind in DOMAINS
    world = Prover().other(premises(variable), Ref("x"), [any_value(variable)])
    assert world["x"] != any_value(variable)
