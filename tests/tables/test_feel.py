"""FEEL's meaning, expression by expression."""

from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest

from askfirst import InputError
from askfirst.problem import TODAY, Undefined
from askfirst.problem.codec import dump_problem, load_problem
from askfirst.problem.evaluate import Evaluation
from askfirst.problem.operators.feel.conversions import to_text
from askfirst.readers.dmn import read_dmn
from askfirst.readers.facts import read_facts
from tests.tables.models import decision, fact, feel, item, write_dmn

DECLARED = [
    item("Numbers", "number", collection=True),
    item("Crates", {"size": "number", "packed": "date"}, collection=True),
    fact("n", "number"),
    fact("zero", "number"),
    fact("s", "string"),
    fact("d", "date"),
    fact("yes", "boolean"),
    fact("nothing", "number"),
    fact("ns", "Numbers"),
    fact("crates", "Crates"),
    fact("loose", "Any"),
    fact("at", "date and time"),
    fact("Years in post", "number"),
    fact("Pre-tax pay/month", "number"),
]


def value_of(folder, expression):
    problem = read_dmn(write_dmn(folder, *DECLARED, decision("D", feel(expression)))).problem
    problem = load_problem(dump_problem(problem))
    crates = [{"size": 2, "packed": "2030-01-05"}, {"size": 7, "packed": "2029-01-05"}]
    given = {"ns": [3, 1, 2], "crates": crates, "loose": crates, "at": "2030-01-31 22:30"}
    facts = {"n": 7, "zero": 0, "s": "Hello", "d": date(2024, 2, 29), "yes": True, "nothing": None}
    facts |= {"Years in post": 4, "Pre-tax pay/month": 100, TODAY: date(2030, 6, 15)}
    return Evaluation(facts | read_facts(problem, given), problem.definitions)(
        problem.goals[0].expr
    )


# Each line is an expression, `==>`, and its value as FEEL writes it.
CASES = Path(__file__).with_name("feel_cases.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_value(tmp_path, case):
    expression, _, expected = case.partition(" ==> ")
    assert (to_text(value_of(tmp_path, expression)) or "null") == expected


def test_division_is_exact(tmp_path):
    assert value_of(tmp_path, "n / 3") == Fraction(7, 3)
    assert value_of(tmp_path, "n / 3 * 3 = n") is True


def test_a_long_sum_or_chain_of_conditions_is_not_deep(tmp_path):
    assert value_of(tmp_path, "".join(f"if n = -{i} then 1 else " for i in range(400)) + "2") == 2
    assert value_of(tmp_path, " + ".join(["n"] * 2000)) == 14_000


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ('at > date and time("2030-01-01T00:00:00Z")', "time zone"),
        ('matches(s, "(?=H)")', "not valid in XPath"),
        ("10 ** (n * -500)", "too small"),
        ("at - d", "midnight UTC"),
        ('@"10:00:00@Asia/Tokyo" < @"11:00:00Z"', "without a date"),
        ("{f: function(x) f(x + 1), r: f(n)}.r", "steps|deep"),
        ("{f: function(g) g(g), r: f(f)}.r", "steps|deep"),
        ("{f: function(x) f([x, x]), r: f(n)}.r", "past|steps"),
        ("{f: function(x) f(= [x, x]), r: f(n)}.r", "past|steps"),
        ("loose[weight > 1]", "no `weight`"),
        ("for i in 1..n * 1000000000 return i", "grown past"),
        (
            "count(for i in 1..n * 300 return count(for j in 1..n * 300 return [i,i,i,j]))",
            "past|steps",
        ),
        ("10 ** (n * 1000000)", "too large"),
    ],
)
def test_what_cannot_be_decided_is_undefined_and_not_null(
    tmp_path, monkeypatch, expression, reason
):
    monkeypatch.setattr("askfirst.problem.operators.feel.loops.MAX_STEPS", 5_000)
    value = value_of(tmp_path, expression)
    assert isinstance(value, Undefined)
    assert any(part in value.reason for part in reason.split("|"))


@pytest.mark.parametrize(
    ("expression", "named"),
    [
        ("partition(ns, 2)", "no function `partition`"),
        ("uppercase(s)", "did you mean `upper case`"),
        ("n == 7", "single ="),
        ("n > 1 && yes", "`and`"),
        ("yes AND yes", "lower case"),
        ("not yes", "not(...)"),
        ("s = 'Hello'", "double quotes"),
        ("${n}", "JUEL"),
        ('"open', "never closed"),
        ("1 +", "ends too soon"),
        ("1, 2", "square brackets"),
        ("? > 1", "unary test"),
        ("substring(s)", "cannot take 1"),
        ("substring(text: s)", "no parameter `text`"),
        ("s.length()", "no field `length`"),
        ("customer.age(1)", "only a function"),
        ("n instance of Nothing", "no type `Nothing`"),
        ("n instance of list<number", "expected"),
        ('function(x) external {java: {class: "java.lang.Math"}}', "Java"),
        ('matches("a", "(a)\\2")', "no group 2"),
        ('split("abc", "x*")', "matches empty text"),
        ('replace("a", "a", "$")', "stray $"),
        ("{a: 1, a: 2}", "distinct"),
        ('duration("P1Y2D")', "P1Y2D"),
        ('@"2030-02-30"', "not a valid literal"),
        ("1e999999", "digits"),
        ("{a0: n, " + ", ".join(f"a{i + 1}: [a{i}, a{i}]" for i in range(40)) + "}", "parts"),
        ("{a: for i in 1..1000 return i, b: [" + "a, " * 200 + "a]}", "parts"),
        ('{"' + '\\"' * 45_000, "never closed"),
        ("-" * 5000 + "n", "nest"),
        ("[" * 5000 + "]" * 5000, "nest"),
        ("n in " + "[" * 5000 + "]" * 5000, "nest"),
    ],
    ids=lambda value: value[:30],
)
def test_anything_else_names_the_construct_and_the_decision(tmp_path, expression, named):
    with pytest.raises(InputError) as caught:
        value_of(tmp_path, expression)
    assert named in caught.value.message
    assert 'in "D"' in caught.value.message
    assert (caught.value.file, caught.value.line) == (str(tmp_path / "model.dmn"), 2)


def test_a_type_that_doubles_is_refused_though_its_value_is_not_written_out(tmp_path, monkeypatch):
    monkeypatch.setattr("askfirst.readers.feel.terms.MAX_SIZE", 500)
    entries = (f"a{i + 1}: {{x: [a{i}][1], y: [a{i}][1]}}" for i in range(40))
    with pytest.raises(InputError, match="parts"):
        value_of(tmp_path, f"{{a0: n, {', '.join(entries)}}}")
