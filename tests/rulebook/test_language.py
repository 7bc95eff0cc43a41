import pytest

from tests.rulebook.books import ENGINE, answer, interview, parse

BOOK = """
facts:
  x: number
  n: {type: integer, min: 0, max: 3}
  ok: boolean
  born: date
  note: text
  band: {type: choice, choices: [low, high, no]}
  excess: {type: choice, choices: [100, 250]}
  extras: {type: choice, many: true, choices: {ski: Skiing, golf: Golf, dive: Diving}}
  monthly: {type: number, unit: GBP/month}
  people:
    type: list
    max: 4
    of:
      age: integer
      wage: {type: number, when: age >= 16, otherwise: 0}
      pets: {type: list, max: 2, of: {legs: integer}}
    rules:
      adult: age >= 18
      over_x: age > x
constants:
  third: 0.333
  start: 2026-04-06
  steps: [10, 20, 30]
  price: {ski: 5, golf: 7, dive: 11}
  grid: {low: {0: 1, 1: 2, 2: 3}, high: {0: 4, 1: 5, 2: 6}}
  plans: {low: {fee: 1, covers: [ski]}, high: {fee: 9, covers: [ski, golf]}}
  by_flag: {true: 1, false: 2}
  from_json: {"2": two}
rules:
  minors: '[p for p in people if not p.adult]'
  result: |
    EXPRESSION
goal: result
"""
FACTS = {
    "x": 2.5,
    "n": 2,
    "ok": True,
    "born": "2008-02-29",
    "note": "héllo # there",
    "band": "high",
    "excess": 250,
    "extras": ["ski", "dive"],
    "monthly": 100,
    "people": [
        {"age": 40, "wage": 300, "pets": [{"legs": 4}, {"legs": 2}]},
        {"age": 7, "wage": 999, "pets": []},
        {"age": 16, "wage": 20, "pets": [{"legs": 0}]},
    ],
}


def book(expression):
    return parse(BOOK.replace("EXPRESSION", expression))


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("0.1 + 0.2", "3/10"),
        ("0.1234567890123456789012345 * 1e25", "1234567890123456789012345"),
        ("third * 1_000", "333"),
        ("7 / 2 - 1 - 2 + 3 * 2", "13/2"),
        ("-7 // 2", "-4"),
        ("-7 % 3", "2"),
        ("10%3", "1"),
        ("max(5,100)", "100"),
        ("-n ** 2 + 2 ** -1", "-7/2"),
        ("round(x) * 10 + round(-x)", "27"),
        ("round(2.675, 2)", "67/25"),
        ("floor(x) + ceil(x) + abs(-x)", "15/2"),
        ("min(x, n, 9) + max([x, n])", "9/2"),
        ("1 < n <= 2 != x", True),
        ("not ok or true and False", False),
        ("1 if x > 3 else 2 if x > 2 else 3", "2"),
        ('note == "héllo # there" and x == 2.5', True),
        ('band in ["low", "no"]', False),
        ('band not in ("low",)', True),
        ("excess * 2", "500"),
        ('"ski" in extras and "golf" not in extras', True),
        ("len(extras)", "2"),
        ("sum(price[e] for e in extras)", "16"),
        ("grid[band][n]", "6"),
        ("grid.low[0] + plans[band].fee", "10"),
        ('"golf" in plans[band].covers', True),
        ("all(e in plans[band].covers for e in extras)", False),
        ("band in grid", True),
        ("steps[n] + sum(steps)", "90"),
        ("by_flag[ok]", "1"),
        ("from_json[n]", "two"),
        ("len(people)", "3"),
        ("len(minors) + sum(p.age for p in minors)", "25"),
        ("sum(p.adult for p in people)", "1"),
        ("sum(p.wage for p in people)", "320"),
        ("all(p.over_x for p in people)", True),
        ("any(p.age > 50 for p in people)", False),
        ("min(p.age for p in people if p.age > 10)", "16"),
        ("max((p.age for p in people if p.age > 50), default=-1)", "-1"),
        ("sum(pet.legs for p in people for pet in p.pets)", "6"),
        ("len([a for a in people for b in people if a != b])", "6"),
        ("7 in [p.age for p in people]", True),
        ("people[2].age + people[0].pets[1].legs", "18"),
        ("years_between(born, today())", "17"),
        ("months_between(born, start)", "217"),
        ('days_between(start, date("2026-04-01"))', "-5"),
        ("add_years(born, 18)", "2026-02-28"),
        ("max(born, add_days(start, n))", "2026-04-08"),
        ("date(year(today()), month(start), day(born))", "2026-04-29"),
        ("weekday(start)", "1"),
        ("2026-12-25", "2026-12-25"),
        ('convert(monthly, "GBP/year")', "1200"),
    ],
)
def test_the_value_of_an_expression(expression, expected):
    assert answer(book(expression), today="2026-02-28", **FACTS) == expected


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("x / (n - 2)", "division by zero"),
        ("steps[n + 1]", "the table `steps` has no entry"),
        ("people[3].age", "no item 4"),
        ("min(p.age for p in people if p.age > 50)", "empty list"),
        ("add_days(born, x)", "whole number"),
    ],
)
def test_an_undefined_value_is_refused_with_its_reason(expression, reason):
    turn = ENGINE.solve(book(expression), FACTS)
    assert (turn.terminal, turn.to_dict()["answers"]) == ("REFUSED", [])
    assert reason in turn.message


WHEN = """
facts:
  rents: boolean
  income: {type: number, min: 0}
  rent: {type: number, min: 1, when: rents OTHERWISE}
require:
  - rent <= income
goal: rent
"""


@pytest.mark.parametrize(("otherwise", "expected"), [("0", "0"), ("income / 4", "25")])
def test_a_fact_that_does_not_apply_is_its_otherwise_whatever_was_given(otherwise, expected):
    rules = parse(WHEN.replace(" OTHERWISE", f", otherwise: {otherwise}"))
    assert answer(rules, rents=False, rent=70, income=100) == expected


@pytest.mark.parametrize(
    ("otherwise", "expected"), [("none", "none"), ("home", "uk"), ("'\"n/a\"'", "n/a")]
)
def test_the_otherwise_of_a_choice_is_text_unless_it_is_plainly_an_expression(otherwise, expected):
    rules = parse(f"""
        facts:
          away: boolean
          home: {{type: choice, choices: [uk, fr]}}
          now: {{type: choice, choices: [uk, fr], when: away, otherwise: {otherwise}}}
        goal: now
    """)
    assert answer(rules, away=False, home="uk") == expected


def test_without_otherwise_it_has_no_value_and_a_requirement_does_not_force_it_to_apply():
    rules = parse(WHEN.replace(" OTHERWISE", ""))
    assert ENGINE.solve(rules, {"rents": False, "income": 5}).message == "Rent: not applicable."
    using = parse(WHEN.replace(" OTHERWISE", "") + "rules: {dear: rent > 5}", goal="dear")
    turn = ENGINE.solve(using, {"rents": False, "income": 5})
    assert turn.terminal == "REFUSED" and "does not apply" in turn.message
    assert ENGINE.solve(rules.with_goal("rents")).question.slot == "rents"
    clash = ENGINE.solve(rules, {"rents": True, "rent": 9, "income": 5})
    assert clash.terminal == "CONTRADICTION_DETECTED"


def test_requirements_pin_down_facts_that_are_never_asked():
    rules = parse("""
        facts:
          hens: {type: integer, min: 0, ask: false}
          goats: {type: integer, min: 0, ask: no}
          heads: integer
          legs: integer
        require: [hens + goats == heads, 2 * hens + 4 * goats == legs]
        goal: goats
    """)
    asked, turn = interview(rules, {"heads": 10, "legs": 26})
    assert (set(asked), turn.answers[0].value) == ({"heads", "legs"}, 3)


def test_each_question_about_an_item_says_which():
    rules = parse("""
        facts:
          children:
            type: list
            max: 3
            name_by: called
            of:
              called: {type: text, ask: "What is child {n} called?"}
              age: {type: integer, min: 0, ask: "How old is {name}?"}
              height: {type: integer, min: 0, ask: "How tall?"}
              shoe_size: {type: integer, min: 0}
        rules: {total: sum(c.age + c.height + c.shoe_size for c in children)}
        goal: total
    """)
    item = {"called": "Ada", "age": 1, "height": 2, "shoe_size": 3}
    asked, _ = interview(rules, {"children": 1} | {f"children[0].{k}": v for k, v in item.items()})
    assert list(asked.values())[:2] == ["How many children are there?", "What is child 1 called?"]
    assert set(list(asked.values())[2:]) == {
        "How old is Ada?",
        "Child 1: How tall?",
        "What is the shoe size of child 1?",
    }


def test_a_list_without_max_never_answers_from_only_some_of_its_items():
    rules = parse("""
        facts: {guests: {type: list, of: {paid: boolean}}}
        rules: {crowd: len(guests) > 25, all_paid: all(g.paid for g in guests)}
        require: all(g.paid or not g.paid for g in guests)
        goal: crowd
    """)
    assert ENGINE.solve(rules).question.slot == "guests"
    paid = {f"guests[{n}].paid": True for n in range(20)}
    assert answer(rules.with_goal("all_paid"), guests=20, **paid) is True
    assert ENGINE.solve(rules.with_goal("all_paid"), {"guests": 21, **paid}).terminal == "REFUSED"


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        ({"rents": True, "rent": 80}, "You get £40 towards £80, up to £50."),
        ({"rents": False, "rent": 80}, "Nothing towards £0."),
    ],
)
def test_outcome_wording_is_filled_with_what_the_rules_used(facts, said):
    rules = parse("""
        facts:
          rents: boolean
          rent: {type: number, min: 0, unit: GBP, when: rents, otherwise: 0}
        constants: {cap: {value: 50, unit: GBP}}
        rules:
          help:
            value: min(rent / 2, cap)
            unit: GBP
            say:
              otherwise: You get {help} towards {rent}, up to {cap}.
              0: Nothing towards {rent}.
        goal: help
    """)
    assert said in ENGINE.solve(rules, facts).message


def test_aliases_merges_and_windows_line_ends_are_read():
    text = "facts:\n  a: &m {type: number, min: 5}\n  b: {<<: *m, min: 7}\n"
    text += "rules:\n  r: a + b >= 12\ngoal: r\n"
    assert answer(parse("\ufeff" + text.replace("\n", "\r\n"))) is True


def test_long_chains_and_long_sums_need_no_deep_stack():
    chain = "".join(f"  r{n}: r{n + 1} + 1\n" for n in range(3000))
    assert answer(parse(f"rules:\n{chain}  r3000: {' + '.join('1' * 1500)}\ngoal: r0")) == "4500"


def test_a_power_of_a_power_is_explained_with_its_brackets():
    turn = ENGINE.solve(parse("facts: {n: number}\nrules: {r: (n ** 2) ** 3}\ngoal: r"), {"n": 2})
    assert "[2 (n) ^ 2] ^ 3" in turn.reasons[0]
