"""`Engine.decide` as a caller meets it."""

import pickle
import shutil
from datetime import date
from fractions import Fraction
from itertools import count, islice
from random import Random

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig
from askfirst.readers.facts import CaseReader, read_facts
from askfirst.runtime.rulebook import EXAMPLES, SUFFIXES
from benchmarks.decide import TODAY, random_case

HOUSEHOLD = """
facts:
  pay: {type: number, min: 0, unit: GBP/month, label: Monthly pay}
  owner: boolean
  children:
    type: list
    max: 3
    of: {age: {type: integer, min: 0, max: 17}}
rules:
  young: sum(1 for child in children if child.age < 5)
  share: pay / len(children)
  grant: 0 if owner else 0.1 * 3 + young
require:
  - pay < 9000 or owner
goal: [share, grant]
"""


@pytest.fixture(scope="module")
def rules():
    return Rulebook.parse(HOUSEHOLD)


def as_solved(engine, rules, case):
    try:
        turn = engine.solve(rules, case, today=TODAY)
    except InputError as error:
        return "REFUSED", {}, set(), None, str(error)
    values = {goal.name: goal.value for goal in turn.goals if goal.status == "determined"}
    needs = {name for goal in turn.goals for name in goal.needs or ()}
    return turn.terminal, values, None if turn.question else needs, turn.family, None


def check(rules, cases, *, asking):
    engine = Engine(RuntimeConfig(ask_serving_enabled=asking))
    for case, each in zip(cases, engine.decide(rules, cases, today=TODAY), strict=True):
        needs = None if each.terminal == "QUESTION_NEEDED" else set(each.needs)
        ours = each.terminal, each.values, needs, each.family, each.error
        assert ours == as_solved(engine, rules, case), case


CASES = [
    {"pay": 100, "owner": False, "children": [{"age": 2}, {"age": 9}, {"age": 4}]},
    {"Monthly pay": "£1,200.50", "owner": "yes", "children": 2},
    {"pay": 100, "owner": False, "children": 1, "children[0].age": "7"},
    {"pay": 100, "owner": False, "children": '[{"age": 2}]'},
    {"pay": 100, "owner": False, "children": [3, 8]},
    {"pay": 100, "owner": False, "children": [{"age": 2}, {}]},
    {"pay": 100, "owner": False, "children": [{"age": None}]},
    {"pay": 100, "owner": True, "children": []},
    {"pay": 9000, "owner": False, "children": 1},
    {"pay": 9000, "children": 1},
    {"pay": None, "owner": True, "children": 2},
    {"pay": 100, "owner": False},
    {},
    {"pay": -1},
    {"pay": 1, "Monthly pay": 2},
    {"pey": 1},
    {"children": [{"age": 2}] * 4},
    {"children": [{"height": 2}]},
    {"children": [{"age": 2}], "children[0].age": 3},
    {1: 2},
    ["pay"],
]


@pytest.mark.parametrize("asking", [False, True])
def test_every_way_that_a_case_can_end_is_as_solve_has_it(rules, asking):
    check(rules, CASES, asking=asking)


@pytest.mark.parametrize("path", [p for p in sorted(EXAMPLES.iterdir()) if p.suffix in SUFFIXES])
def test_the_examples_are_decided_as_solve_does(path):
    rules, random = Rulebook.load(path), Random(1)
    cases = [random_case(rules.describe()["facts"], random) for _ in range(12)]
    for case in cases[4:]:
        del case[random.choice(list(case))]
    check(rules, cases[:8], asking=False)
    check(rules, cases[8:], asking=True)


@pytest.mark.parametrize("case", CASES)
def test_a_case_is_read_as_read_facts_reads_it(rules, case):
    def attempt(read):
        try:
            return read(case)
        except InputError as error:
            return str(error)

    problem, today = rules._book.problem, date(2020, 1, 1)
    reader = CaseReader(problem, today)
    expected = attempt(lambda case: read_facts(problem, case, today=today))
    assert attempt(reader) == attempt(reader) == expected


def test_values_are_json_and_exact_has_the_fractions(rules):
    (decision,) = Engine().decide(rules, CASES[:1])
    assert decision.values == {"share": 100 / 3, "grant": 2.3}
    assert decision.exact == {"share": Fraction(100, 3), "grant": Fraction(23, 10)}
    assert pickle.loads(pickle.dumps(decision)) == decision


def test_cases_are_taken_one_at_a_time(rules):
    endless = ({"pay": pay, "owner": True, "children": 1} for pay in count())
    assert [d.values["share"] for d in islice(Engine().decide(rules, endless), 3)] == [0, 1, 2]


def test_nothing_is_written(rules, tmp_path):
    list(Engine(RuntimeConfig(data_dir=tmp_path)).decide(rules, CASES))
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.parametrize("cases", [{"pay": 1}, "cases.csv", None])
def test_what_is_not_many_cases_is_refused_at_once(rules, cases):
    with pytest.raises(InputError, match="cases must be dicts of facts"):
        Engine().decide(rules, cases)


def chain(length, step):
    lines = [f"  r{n + 1}: {step.format(f'r{n}')}" for n in range(length)]
    return Rulebook.parse("\n".join(["facts: {r0: number}", "rules:", *lines, f"goal: r{length}"]))


def test_rules_may_chain_deeper_than_python_calls():
    (decision,) = Engine().decide(chain(1500, "{} + 1"), [{"r0": 0.5}])
    assert decision.values == {"r1500": 1500.5}


def test_a_number_that_outgrows_the_limit_is_undefined_as_in_solve():
    decisions = Engine().decide(chain(40, "{0} * {0}"), [{"r0": 1}, {"r0": 3}, {"r0": 0.5}])
    assert [each.family for each in decisions] == [None, "undefined_result", "undefined_result"]


def test_an_authors_text_is_never_run():
    text = """'); raise SystemExit #"""
    rules = Rulebook.parse(f'facts: {{x: text}}\nrules:\n  r: >\n    x == "{text}"\ngoal: r')
    assert [d.values["r"] for d in Engine().decide(rules, [{"x": text}, {"x": "a"}])] == [
        True,
        False,
    ]


@pytest.mark.parametrize("path", [p for p in sorted(EXAMPLES.iterdir()) if p.suffix in SUFFIXES])
def test_a_rulebook_pickles_without_its_file(path, tmp_path):
    copy = tmp_path / path.name
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    rules = Rulebook.load(copy)
    case = random_case(rules.describe()["facts"], Random(0))
    expected = list(Engine().decide(rules, [case], today=TODAY))
    pickled = pickle.dumps(rules)
    copy.unlink()
    restored = pickle.loads(pickled)
    assert restored.describe() == rules.describe()
    assert list(Engine().decide(restored, [case], today=TODAY)) == expected
    one, other = (Engine().solve(each, case, today=TODAY) for each in (rules, restored))
    assert (one.message, one.explanation) == (other.message, other.explanation)
