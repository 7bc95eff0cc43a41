"""Functions, constants that change by date, `marginal` and `band`."""

import random
from datetime import date
from fractions import Fraction

import pytest

from askfirst import InputError
from tests.rulebook.books import ENGINE, answer, parse

HEAD = """
facts:
  pay: {type: number, unit: GBP}
  status: {type: choice, choices: [single, joint]}
  day: date
  kids: {type: list, max: 3, of: {age: integer}}
constants:
  allowance:
    unit: GBP
    source: Act 1
    from: {2026-04-06: {value: 1200, source: Act 2}, 2024-04-06: 1000, 2030-01-01: null}
  scale:
    unit: "%"
    from:
      2024-04-06: {single: {0: 10}, joint: {0: 5, 100: 10}}
      2026-04-06: {single: {0: 10, 500: 30}, joint: {0: 1}}
  holidays: {from: {2024-01-01: [a], 2026-01-01: [a, b]}}
  hours: {from: 9, to: 17}
functions:
  excess(amount, limit): max(0, amount - limit)
  taxable(): excess(pay, allowance)
  under(people, age): '[p for p in people if p.age < age]'
"""


def book(value, more=""):
    return parse(f"{HEAD}{more}\nrules:\n  x: >\n    {value}\ngoal: x")


@pytest.mark.parametrize(
    ("value", "today", "expected"),
    [
        ("taxable()", "2026-04-05", "1000"),
        ("taxable()", "2026-04-06", "800"),
        ("excess(limit=500, amount=pay)", "2020-01-01", "1500"),
        ("len(under(kids, 5))", "2020-01-01", "1"),
        ("sum(excess(pay.age, 2) for pay in kids)", "2020-01-01", "8"),
        ("allowance - as_of(allowance, day)", "2027-01-01", "200"),
        ("marginal(taxable(), scale[status])", "2025-01-01", "100"),
        ("marginal(taxable(), scale[status])", "2027-01-01", "140"),
        ('marginal(pay, as_of(scale, day)["joint"])', "2027-01-01", "195"),
        ("marginal(pay, {allowance: 0.5, 1500: 1})", "2027-01-01", "650"),
        ("band(pay, {2000: 0, 0: 300, 1000: 150})", "2020-01-01", "0"),
        ('band(day, {date("2020-01-01"): "old", date("2025-01-02"): "new"})', "2020-01-01", "old"),
        ("len(band(pay, {0: [1], 10: [1, 2], 5000: []}))", "2020-01-01", "2"),
        ('"b" in holidays', "2025-01-01", False),
        ('"b" in holidays', "2026-01-01", True),
        ('500 in scale["single"]', "2025-01-01", False),
        ('hours["from"]', "2020-01-01", "9"),
    ],
)
def test_values(value, today, expected):
    facts = {"pay": 2000, "status": "single", "day": "2025-01-01", "kids": [3, 9]}
    assert answer(book(value), date.fromisoformat(today), **facts) == expected


@pytest.mark.parametrize(
    ("value", "today", "reason"),
    [
        ("allowance", "2024-04-05", "no value in force"),
        ("allowance", "2030-01-01", "no value in force"),
        ("len(holidays)", "2023-01-01", "no value in force"),
        ("marginal(pay, scale[status])", "2023-01-01", "no value in force"),
        ("band(pay, {3000: 1})", "2025-01-01", "below the first band"),
        ("marginal(pay, {allowance: 1, 1100: 2})", "2027-01-01", "do not rise"),
    ],
)
def test_no_value(value, today, reason):
    turn = ENGINE.solve(book(value), {"pay": 2000, "status": "joint"}, today=today)
    assert not turn.answers
    assert reason in turn.message


@pytest.mark.parametrize(
    ("value", "more", "words"),
    [
        ("1", "  f(x): f(x)", "f -> f"),
        ("f(1)", "  f(x): g(x)\n  g(x): 1 + f(x)", "calls itself"),
        ("f()", "  f(): x", "depends on itself"),
        ("1", "  f(a): b", "nothing is called `b`"),
        ("sum(f() for k in kids)", "  f(): k.age", "nothing is called `k`"),
        ("1", "  f(a, a): a", "same name"),
        ("1", "  min(a): a", "built in"),
        ("1", "  pay(a): a", "declared already"),
        ("1", "  f: 1", "excess.amount, limit"),
        ("excess(1)", "", "is written excess.amount, limit"),
        ("excess(1, 2, 3)", "", "is written"),
        ("excess(1, amount=2)", "", "is written"),
        ("excess(day, 1)", "", r"is a date.*in the call `excess\(day, 1\)`"),
        ("exces(1, 2)", "", "did you mean `excess`"),
        ("as_of(pay, day)", "", "not the name of a constant"),
        ("band(pay, {})", "", "no entries"),
        ("band(pay, {1: 1, 1.0: 2})", "", "threshold twice"),
        ("band(pay, [1])", "", "table of thresholds"),
        ('marginal(pay, {0: "a"})', "", "a number is needed"),
        (
            "f0(1)",
            "".join(f"  f{n}(v): f{n + 1}(v) + f{n + 1}(v)\n" for n in range(30)) + "  f30(v): v",
            "parts",
        ),
    ],
)
def test_faults(value, more, words):
    with pytest.raises(InputError, match=words):
        book(value, more)


@pytest.mark.parametrize(
    ("constant", "words"),
    [
        ("{from: {2024-02-30: 1}}", "not on the calendar"),
        ("{from: {2024-01-01: 1, soon: 2}}", "must be a date"),
        ("{from: {2024-01-01: 1, 2024-1-1: 2}}", "given twice"),
        ("{from: {2024-01-01: 1, 2025-01-01: x}}", "the first value is a number"),
        ("{from: {2024-01-01: 1}, until: 2025-01-01}", "no key `until`"),
    ],
)
def test_faults_in_dates(constant, words):
    with pytest.raises(InputError, match=words):
        parse(f"constants: {{c: {constant}}}\nrules: {{x: c}}\ngoal: x")


def test_scales_against_counting_unit_by_unit():
    rng = random.Random(1)
    for _ in range(15):
        table = {start: rng.randint(0, 9) for start in rng.sample(range(-5, 20), rng.randint(1, 5))}
        rules = f"facts: {{n: number}}\nrules: {{m: 'marginal(n, {table})', b: 'band(n, {table})'}}"
        marginal, band = (parse(rules, goal=goal) for goal in "mb")
        rate = {n: table[max(s for s in table if s <= n)] for n in range(min(table), 25)}
        cases = [{"n": n} for n in range(-7, 25)]
        for n, one, other in zip(
            range(-7, 25), ENGINE.decide(marginal, cases), ENGINE.decide(band, cases), strict=True
        ):
            assert Fraction(one.values["m"]) == sum(r for unit, r in rate.items() if unit < n)
            assert other.values.get("b") == rate.get(n)


def test_an_explanation_shows_the_rate_in_force_and_each_slice():
    facts = {"pay": 2000, "status": "single"}
    turn = ENGINE.solve(book("marginal(pay, scale[status]) + allowance"), facts, today="2027-01-01")
    line = turn.explanation[-1]
    assert "£500 [the slice from £0 to £500] × 10% (scale in force from 6 April 2026)" in line
    assert "£1,500 [the slice from £500 to £2,000 (pay)] × 30%" in line
    assert "£1,200 (allowance in force from 6 April 2026, Act 2)" in line


def test_a_branch_picks_a_table_or_a_list():
    facts = {"pay": 200, "status": "joint", "kids": [1, 9]}
    value = 'marginal(pay, scale["joint"] if len(kids) > 1 else scale["single"])'
    assert answer(book(value), date(2025, 1, 1), **facts) == "15"
    assert answer(book("len(under(kids, 5) if pay > 100 else kids)"), **facts) == "1"
