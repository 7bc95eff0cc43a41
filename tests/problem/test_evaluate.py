from datetime import date
from fractions import Fraction

import pytest

from askfirst.problem import Const, Definition, Record, Ref, Row, Table, Undefined, op
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.values import identity

UNDEFINED = Undefined("")


def value_of(name, *args):
    return Evaluation({}, {})(op(name, *map(Const, args)))


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (("add", Fraction(1, 10), Fraction(2, 10)), Fraction(3, 10)),
        (("div", 7, 2), Fraction(7, 2)),
        (("div", 1, 0), UNDEFINED),
        (("mod", -7, 3), 2),
        (("mod", 1, 0), UNDEFINED),
        (("round", Fraction(5, 2)), 3),
        (("round", Fraction(-5, 2)), -3),
        (("round", Fraction(1005, 1000), 2), Fraction(101, 100)),
        (("pow", 2, -2), Fraction(1, 4)),
        (("pow", Fraction(9, 4), Fraction(1, 2)), Fraction(3, 2)),
        (("pow", 2, Fraction(1, 2)), UNDEFINED),
        (("pow", 0, -1), UNDEFINED),
        (("pow", 10, 10**9), UNDEFINED),
        (("lcm", 4, 6), 12),
        (("gcd", 4, Fraction(1, 2)), UNDEFINED),
        (("add", 1, None), None),
        (("add", 1, True), None),
        (("eq", 1, True), None),
        (("eq", None, None), True),
        (("eq", 1, None), False),
        (("lt", date(2020, 1, 1), date(2020, 1, 2)), True),
        (("lt", 1, "2"), None),
        (("in", 1, (True, 2)), False),
        (("field", Record((("a", 1),)), "a"), 1),
        (("and", False, UNDEFINED), False),
        (("and", UNDEFINED, False), UNDEFINED),
        (("and", None, False), False),
        (("or", None, False), None),
        (("or", None, True), True),
        (("if", None, 1, 2), 2),
        (("if", True, 1, UNDEFINED), 1),
        (("if", UNDEFINED, 1, 1), UNDEFINED),
    ],
)
def test_operators(call, expected):
    value = value_of(*call)
    assert (type(value), value) == (type(expected), expected)


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        ("first", 4),
        ("unique", UNDEFINED),
        ("any", UNDEFINED),
        ("collect", (4, 2)),
        ("sum", 6),
        ("min", 2),
        ("max", 4),
        ("count", 2),
    ],
)
def test_hit_policies(policy, expected):
    cells = [(None, 9), (True, 4), (False, 9), (True, 2)]
    rows = tuple(Row(Const(when), Const(then), f"row {n}") for n, (when, then) in enumerate(cells))
    assert Evaluation({}, {})(Table(rows, policy, Const(0))) == expected
    assert Evaluation({}, {})(Table(rows[:1], policy, Const(0))) == 0


def test_rules_may_chain_far_deeper_than_python_recurses():
    rules = {
        f"r{n}": Definition(f"r{n}", op("add", Ref(f"r{n - 1}"), Const(1)), "")
        for n in range(1, 5001)
    }
    assert Evaluation({"r0": 0}, rules)(Ref("r5000")) == 5000


def test_identity_tells_booleans_from_numbers_at_any_depth():
    assert identity((1, (0,))) != identity((1, (False,)))
    assert identity(Record((("a", 1), ("b", 2)))) == identity(Record((("b", 2), ("a", 1))))
