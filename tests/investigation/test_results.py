"""Reasons, steps, ranges and alternatives, as a person reads them."""

from datetime import date

import pytest

from askfirst import Engine, Rulebook
from askfirst.problem.phrases import asserted, mid_sentence
from tests.investigation.books import book

TODAY = date(2026, 6, 1)
FOOD = """
facts:
  north: {type: boolean, label: You live in the north}
  elderly: {type: boolean, label: You are elderly}
  savings: {type: number, min: 0, unit: USD, label: Savings}
  pay: {type: number, min: 0, unit: USD/month, label: Your pay}
  heating: {type: boolean, label: You pay for heating}
rules:
  allowance: {value: 300 if heating else 0, unit: USD/month}
  net: {value: 'max(0, pay - allowance)', unit: USD/month, label: Net income}
  line: {value: 1400 if north else 1200, unit: USD/month, label: Poverty line}
  asset_test: savings <= (3500 if elderly else 2250)
  eligible: {value: asset_test and net < line, label: SNAP eligibility}
  benefit: {value: 500 - net / 3 if eligible else 0, unit: USD/month, label: SNAP benefit}
goal: [eligible, benefit]
"""
PROGRAMMES = """
facts:
  savings: {type: number, min: 0, unit: USD, label: Your savings}
  age: {type: integer, min: 0, label: Your age}
rules:
  food: savings < 5000
  rent: savings < 5000 and age > 20
  travel: age >= 66
goal: [food, rent, travel]
"""
DISCOUNTS = "Customer,Order,Discount\nTrade,>= £500,15%\nTrade,< £500,5%\nRetail,-,0%\n"


def solved(text, **facts):
    return Engine().solve(book(text), facts)


def test_a_refusal_gives_the_limit_though_it_is_not_known_which_applies():
    assert solved(FOOD, savings=3658).reasons == (
        "Savings of $3,658 are over a limit of at most $3,500.",
    )


def test_a_fact_that_the_proof_could_do_without_still_gives_the_limit():
    turn = solved(FOOD, savings=3658, elderly=False)
    assert turn.reasons[0] == "Savings of $3,658 are over $2,250."
    assert any(line.startswith("You are elderly: no") for line in turn.explanation)


def test_a_rule_that_is_not_known_has_its_range_and_its_sum():
    turn = solved(FOOD, pay=2000, north=False)
    assert turn.reasons[0].startswith(
        "Net income (at least $1,700/month) is over the poverty line of $1,200/month"
    )
    assert turn.explanation[2:4] == (
        "Allowance: between $0/month and $300/month, depending on whether you pay for heating.",
        "Net income: between $1,700/month and $2,000/month"
        " = $2,000 (your pay) − allowance (between $0/month and $300/month).",
    )


def test_money_is_marked_if_rounded_and_an_acronym_survives():
    turn = solved(FOOD, savings=0, pay=1000, heating=False, north=True, elderly=True)
    assert turn.explanation[-1] == (
        "SNAP benefit: about $166.67/month = $500 − $1,000 (net income) ÷ 3,"
        " given that “SNAP eligibility” is yes."
    )


def test_a_floor_that_bit_is_named():
    turn = solved(FOOD, savings=0, pay=100, heating=True, north=True, elderly=True)
    wanted = "Net income: $0/month = $100 (your pay) − $300 (allowance), raised to the floor of $0."
    assert wanted in turn.explanation


def test_equal_figures_look_equal():
    rules = "facts: {x: {type: number, unit: GBP}}\nrules: {y: x + 0, ok: x >= y}\ngoal: [y, ok]"
    assert not any(
        "about" in line and "at least" in line for line in solved(rules, x=39.999).reasons
    )


def test_reasons_name_their_goals_when_the_grounds_differ():
    assert solved(PROGRAMMES, savings=6000, age=70).reasons == (
        "Food and Rent: no, as your savings of $6,000 are at least $5,000.",
        "Travel: yes, as your age (70) is at least 66.",
    )


def test_dates_are_written_out():
    facts = {"born": "1950-03-14"}
    turn = Engine().solve(Rulebook.example("household-support"), facts, today=TODAY)
    assert turn.reasons == (
        "Your age (76 years) is at least 66 years.",
        "Your age: 76 years = the whole years from 14 March 1950 (your date of birth)"
        " to 1 June 2026 (today).",
    )


def test_a_table_keeps_its_formats_and_a_change_that_matches_no_row_is_left_out(tmp_path):
    (tmp_path / "discounts.csv").write_text(DISCOUNTS, "utf-8")
    rules = Rulebook.load(tmp_path / "discounts.csv")
    order = Engine().start(rules, {"Customer": "Trade", "Order": 499.9})
    assert order.turn.reasons[0] == "Order of £499.90 is under £500."
    assert [each.text for each in order.alternatives()] == [
        "If order were £500 instead of £499.90: Discount: 15%.",
        "If customer were Retail instead of Trade: Discount: 0%.",
    ]


@pytest.mark.parametrize(
    "facts",
    [
        {"savings": 3658},
        {"savings": "over 4000", "elderly": True, "pay": 0, "heating": False},
        {"savings": 0, "pay": 2000, "north": False},
        {"savings": 0, "pay": 1000, "heating": False, "north": True, "elderly": True},
    ],
)
def test_telling_an_alternative_gives_its_answers(facts):
    claim = Engine().start(book(FOOD), facts)
    before, found = claim.turn, claim.alternatives()
    assert found and claim.turn == before
    for each in found:
        after = Engine().start(book(FOOD), facts).tell(each.facts)
        assert after.answers == each.answers and after.answers[0] != before.answers[0]


def test_an_amount_is_offered_though_it_calls_for_a_fact_that_was_never_given():
    facts = {"savings": 0, "pay": 1750, "north": True}
    assert Engine().start(book(FOOD), facts).alternatives()[0].text == (
        "If your pay were $1,699.99/month instead of $1,750/month and you pay for heating:"
        " SNAP eligibility: yes. SNAP benefit: about $33.34/month."
    )


def test_there_are_no_alternatives_to_a_word_problem_or_to_nothing():
    story = "Tom has 5 apples. He buys 3 more. How many apples does he have?"
    assert Engine().start(story).alternatives() == Engine().start(book(FOOD)).alternatives() == []


@pytest.mark.parametrize(
    ("value", "low", "high", "attained"),
    [("x - round(x * 0.2)", 0, 80, True), ("x if x < 50 else 0", 0, 50, False)],
)
def test_a_range_is_attained_or_said_to_be_only_a_bound(asking, value, low, high, attained):
    rules = f"facts: {{x: {{type: number, min: 0, max: 100}}}}\nrules: {{y: '{value}'}}\ngoal: y"
    turn = asking.start(book(rules)).skip()
    (goal,) = turn.goals
    assert goal.min <= low and high <= goal.max
    assert goal.attained is (attained and (goal.min, goal.max) == (low, high))
    assert ("only bounds" in turn.message) is not goal.attained


@pytest.mark.parametrize(
    ("label", "denial"),
    [
        ("Amy gets a disability benefit", "Amy does not get a disability benefit"),
        ("savings are within the limit", "savings are not within the limit"),
        ("person 1 has health insurance", "person 1 does not have health insurance"),
        ("someone is disabled", "no one is disabled"),
        ("you own a home that you do not use", "you do not own a home that you do not use"),
        ("person 1 has served abroad", None),
        ("person 1 has paid the fee", None),
        ("nobody is working", None),
        ("both are working", None),
        ("you do not work", None),
        ("you are old and you work", None),
    ],
)
def test_a_label_is_denied_only_where_that_is_safe(label, denial):
    assert asserted(label, False) == denial


@pytest.mark.parametrize("label", ["SNAP benefit", "X-ray cost", "Anglo-Saxon art", "eGFR"])
def test_capitals_that_matter_are_kept(label):
    assert mid_sentence(label) == label


def test_a_bound_is_shown_against_the_limit_of_the_row_that_it_matches(tmp_path):
    (tmp_path / "discounts.csv").write_text(DISCOUNTS, "utf-8")
    rules = Rulebook.load(tmp_path / "discounts.csv")
    turn = Engine().solve(rules, {"Customer": "Trade", "Order": "over 600"})
    assert turn.explanation[-1] == (
        "Discount: 15%, by row 2, where customer is Trade and order (over £600) is at least £500."
    )


@pytest.mark.parametrize(("test", "value"), [("!= 4", True), ("== 4", False), ("== 0", True)])
def test_a_match_is_explained_when_both_branches_give_the_same(test, value):
    rules = book(f"""
facts: {{a: {{type: boolean}}, m: {{type: integer}}, n: {{type: integer}}}}
rules: {{g: (m if a else n) {test}}}
goal: g
""")
    turn = Engine().solve(rules, {"m": 0, "n": 0})
    assert [answer.value for answer in turn.answers] == [value]
    assert turn.explanation[-1].endswith(", as m is 0 and n is 0.")


def test_an_alternative_adds_dates_that_a_person_could_give():
    rules = Rulebook.parse("""
facts: {member: boolean, leaves: date, returns: date}
rules: {covered: "member and days_between(leaves, returns) < 90"}
require: [leaves <= returns]
goal: covered
""")
    (found,) = Engine().start(rules, {"member": False}).alternatives()
    assert min(day for day in found.facts.values() if day is not True) >= "2000-01-01"
