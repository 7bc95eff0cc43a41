"""Faults that users of other rule engines have reported, each of which must be impossible here."""

import pytest

from askfirst import InputError
from askfirst.tools.check import inspect_text
from tests.rulebook.books import ENGINE, answer, interview, parse


def test_only_the_goals_own_fact_is_asked():
    rules = parse("{facts: {car: number, bus: number}, rules: {total: car + bus}, goal: bus}")
    asked, turn = interview(rules, {"bus": 4})
    assert (list(asked), turn.answers[0].value) == (["bus"], 4)


def test_a_fact_that_cannot_change_the_goal_is_not_asked():
    assert answer(parse("{facts: {age: integer}, rules: {r: age > 18 or age <= 18}, goal: r}"))


def test_decimals_are_exact():
    assert answer(parse("{rules: {r: 1.1 * 3 <= 3.3}, goal: r}")) is True


@pytest.mark.parametrize("rule", ["0.2 * 50 - 4", "rate / 100 * 50 - 4", "50 * rate / 100 - 4"])
def test_a_percentage_does_not_leak_into_a_number(rule):
    rules = parse(
        f'{{facts: {{rate: {{type: number, unit: "%"}}}}, rules: {{r: {rule}}}, goal: r}}'
    )
    (result,) = ENGINE.solve(rules, {"rate": "20%"}).answers
    assert (result.value, result.unit) == (6, None)


def test_the_period_of_a_reply_is_never_ignored():
    rules = parse("{facts: {income: {type: number, unit: GBP/year}}, goal: income}")
    assert ENGINE.start(rules).reply("1000 a month").answers[0].value == 12000
    assert ENGINE.start(rules).reply("1000 a week").question.slot == "income"


def test_leap_days_do_not_make_someone_older():
    rules = parse('{facts: {born: date}, rules: {age: "years_between(born, today())"}, goal: age}')
    assert answer(rules, today="2026-02-27", born="2008-03-01") == "17"


def test_a_missing_input_is_asked_for():
    rules = parse("{facts: {age: integer}, rules: {adult: age >= 18}, goal: adult}")
    assert ENGINE.solve(rules, {"age": None}).question.slot == "age"


def test_a_shared_rule_is_no_cycle():
    users = "".join(f"  r{n}: shared + {n}\n" for n in range(20))
    total = " + ".join(f"r{n}" for n in range(20))
    text = f"facts: {{x: number}}\nrules:\n{users}  shared: x * 2\n  total: {total}\ngoal: total"
    assert inspect_text(text).findings == []


def test_going_back_keeps_later_answers():
    rules = parse("{facts: {a: number, b: number}, rules: {r: a + b}, goal: r}")
    investigation = ENGINE.start(rules)
    first = investigation.turn.question.slot
    investigation.reply(1)
    investigation.reply(20)
    assert investigation.revise(first, 3).answers[0].value == 23


def test_units_cannot_be_mixed():
    facts = "{weight: {type: number, unit: kg}, price: {type: number, unit: EUR}}"
    with pytest.raises(InputError, match=r"EUR.*kg"):
        parse(f"{{facts: {facts}, rules: {{r: weight + price}}, goal: r}}")
