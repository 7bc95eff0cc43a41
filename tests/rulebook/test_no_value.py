"""What has no value is refused with its reason: it is never empty, cut short or a contradiction."""

import pytest

from askfirst import InputError, Rulebook
from tests.rulebook.books import ENGINE, answer, parse

EMPTY = """
facts:
  key: text
  picks: {type: choice, choices: [1, 2], many: true}
constants:
  dated: {from: {2024-01-01: []}}
  table: {a: [], b: []}
rules:
  r: >
    RULE
goal: r
"""
USES = {
    "len(LIST)": "0",
    "sum(LIST)": "0",
    "any(x > 1 for x in LIST)": False,
    "all(x > 1 for x in LIST)": True,
    "max(LIST, default=3)": "3",
    "1 in LIST": False,
    "len(LIST[1:])": "0",
    "picks == [x for x in LIST]": True,
    "[x for x in LIST]": [],
    "len([y for x in [1, 2] for y in LIST])": "0",
    "len(LIST if key != 'c' else [1])": "0",
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("written", "reason"), [("dated", "no value in force"), ("table[key]", "no entry")]
)
def test_a_list_that_is_always_empty_can_still_have_no_value(use, written, reason):
    rules = parse(EMPTY.replace("RULE", use.replace("LIST", written)))
    assert answer(rules, "2025-01-01", key="a", picks=[]) == USES[use]
    turn = ENGINE.solve(rules, {"key": "other", "picks": []}, today="2020-01-01")
    assert turn.terminal == "REFUSED" and reason in turn.message


def test_a_slice_of_an_items_list_neither_stops_short_nor_outlives_the_item():
    rules = parse("""
        facts: {homes: {type: list, max: 1, of: {pets: list}}}
        rules: {r: 'len(homes[0].pets[1:])', late: 'len(homes[0].pets[30:])'}
        goal: r
    """)
    assert answer(rules, **{"homes": 1, "homes[0].pets": 20}) == "19"
    assert "20 pets at most" in ENGINE.solve(rules, {"homes": 1, "homes[0].pets": 25}).message
    assert "no item 1" in ENGINE.solve(rules.with_goal("late"), {"homes": 0}).message


def test_a_policy_that_slices_a_list_does_not_pass_the_items_beyond_its_limit():
    schema = {"properties": {"xs": {"type": "array", "items": {"type": "integer"}}}}
    rules = Rulebook.from_schema(schema, "require: ['all(x < 5 for x in xs[1:])']")
    assert ENGINE.solve(rules, {"xs": [9] + [1] * 99}).terminal == "ANSWERED"
    assert ENGINE.solve(rules, {"xs": [1] * 100 + [9]}).terminal != "ANSWERED"


@pytest.mark.parametrize(
    ("required", "terminal", "words"),
    [
        ("total < cap", "REFUSED", "“total < cap” has no defined value: “cap” has no value in"),
        ("total / n > 1", "REFUSED", "division by zero"),
        ("unknown / n > 1", "REFUSED", "division by zero"),
        ("total / n > 1, n > 0", "CONTRADICTION_DETECTED", "cannot all be true"),
    ],
)
def test_a_requirement_with_no_value_is_not_a_contradiction(required, terminal, words):
    rules = parse(f"""
        facts: {{total: integer, n: integer, unknown: number}}
        constants: {{cap: {{from: {{2024-01-01: 9}}}}}}
        require: [{required}]
        goal: total
    """)
    facts = {"total": 3, "n": 0}
    turn = ENGINE.solve(rules, facts, today="2020-01-01")
    (decision,) = ENGINE.decide(rules, [facts], today="2020-01-01")
    assert turn.terminal == decision.terminal == terminal
    assert words in turn.message


def test_a_null_in_a_constant_is_not_taken_for_a_word():
    book = "facts: {a: {type: choice, choices: [x, y]}}\nrules: {g: 't[a]'}\ngoal: g\n"
    with pytest.raises(InputError, match="has a null"):
        Rulebook.parse(book + "constants: {t: {x: gold, y: null}}")
    quoted = Rulebook.parse(book + "constants: {t: {x: gold, y: 'null'}}")
    assert ENGINE.solve(quoted, facts={"a": "y"}).answers[0].value == "null"
