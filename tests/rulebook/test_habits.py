"""What authors write out of habit is read as they meant it, or they are told what to write."""

import pytest

from askfirst import Engine, InputError, Rulebook
from askfirst.tools.check import inspect_text
from tests.rulebook.books import ENGINE, answer, parse

BOOK = """
facts:
  ok: boolean
  start: date
  end: date
  fee: {type: number, unit: GBP}
  rent: {type: number, unit: GBP/month}
  nights: {type: integer, unit: nights}
  rooms: {type: choice, choices: [1, 2, more]}
  agrees: {type: choice, choices: [yes, no, maybe]}
  owns: {type: choice, choices: {true: I own it, false: I do not}}
  extras: {type: choice, choices: [ski, golf, dive], many: true}
  guests: {type: list, max: 9}
  pets: {type: list, of: {legs: integer}}
  plan: {type: choice, choices: [basic, full], when: ok, otherwise: "'basic'"}
  cover: {type: choice, choices: [basic, full], when: not ok, otherwise: "usual[ok]"}
  tip: {type: number, when: ok, otherwise: null}
  netPay: number
constants:
  steps: [3, 5, 7]
  usual: {true: full, false: basic}
  yearly: monthly * 12
goal: result
rules:
  result: >
    """
BOUNDED = "{type: integer, min: 0, max: 9}"
STAY = {"start": "2030-01-01", "end": "2030-03-02"}


@pytest.mark.parametrize(
    ("expression", "facts", "expected"),
    [
        ("end.year + end.month + end.day", STAY, "2035"),
        ("days_between(start, end) * fee + fee", {**STAY, "fee": 2}, "122"),
        ("months_between(start, end) * rent + fee", {**STAY, "rent": 5, "fee": 2}, "12"),
        ("days_between(start, end) > nights", {**STAY, "nights": 59}, True),
        ("rooms in [1, 2]", {"rooms": 2}, True),
        ("rooms == 1", {"rooms": "more"}, False),
        ('agrees == "yes"', {"agrees": True}, True),
        ("not owns", {"owns": "I do not"}, True),
        ("extras == []", {"extras": []}, True),
        ('extras == ["dive", "ski"]', {"extras": ["ski", "dive"]}, True),
        ('extras != ["ski"]', {"extras": ["ski", "dive"]}, True),
        ('extras == ["dive", "ski"]', {"extras": ["ski"]}, False),
        ("len(guests) * 2", {"guests": 4}, "8"),
        ("steps[-1]", {}, "7"),
        ('plan == "basic"', {"ok": False}, True),
        ("cover", {"ok": True}, "full"),
        ("tip if ok else 0", {"ok": False}, "0"),
    ],
)
def test_it_is_read_as_meant(expression, facts, expected):
    assert answer(parse(BOOK + expression), **facts) == expected


@pytest.mark.parametrize(
    ("expression", "advice"),
    [
        ("age(start)", "years_between(born, today())"),
        ("weeks_between(start, end)", "days_between(start, end) // 7"),
        ("add_weeks(start, 2)", "add_days(date, n)"),
        ("days_since(start)", "days_between(start, today())"),
        ("usual.get(ok, 0)", "table[key] if key in table else 0"),
        ("nights in range(3)", "low <= x < high"),
        ("fee > yearly", "a formula goes under `rules`"),
        ("days_between(start, end) * rent + fee", "mixes day with month"),
        ("days_between(start, end) > fee", "what it meets is in"),
    ],
)
def test_the_author_is_told_what_to_write(expression, advice):
    with pytest.raises(InputError) as caught:
        parse(BOOK + expression)
    assert advice in caught.value.message


def test_more_items_than_a_list_without_max_holds():
    with pytest.raises(InputError, match="pets: The rules allow for 20 at most"):
        ENGINE.solve(parse(BOOK + "len(pets)"), {"pets": [{"legs": 4}] * 21})


def test_a_name_in_camel_case_is_shown_as_words():
    turn = ENGINE.solve(parse(BOOK + "netPay > 1"), {"netPay": 2})
    assert "net pay" in " ".join(turn.explanation).lower()


@pytest.mark.parametrize(
    ("requirements", "codes"),
    [("a / b > 2", ["zero_divisor"]), ("b == 0 or a / b > 2", []), ("b > 0, a / b > 2", [])],
)
def test_check_finds_a_divisor_in_a_requirement(requirements, codes):
    text = f"facts: {{a: {BOUNDED}, b: {BOUNDED}}}\nrequire: [{requirements}]\ngoal: [a, b]"
    assert [finding.code for finding in inspect_text(text).findings] == codes


@pytest.mark.parametrize("choices", ["[1,500, 2,250]", "[1,500,2,250]", "[500, 1,000]", "[£1,500]"])
def test_a_thousands_comma_never_splits_a_choice(choices):
    with pytest.raises(InputError, match="a comma ends a value"):
        Rulebook.parse(f"facts: {{x: {{type: choice, choices: {choices}}}}}\ngoal: x")


def test_rising_numbers_need_no_spaces():
    book = Rulebook.parse("facts: {x: {type: choice, choices: [50,100,200]}}\ngoal: x")
    assert Engine().solve(book, {"x": 100}).answers[0].value == 100


@pytest.mark.parametrize(
    ("rule", "value"), [('"b" in people[1].gets', True), ("sum(p.age for p in people[1].pets)", 7)]
)
def test_an_item_picked_by_place_has_its_lists(rule, value):
    book = Rulebook.parse(f"""
facts:
  people:
    type: list
    max: 2
    of:
      gets: {{type: choice, many: true, choices: [a, b]}}
      pets: {{type: list, max: 2, of: {{age: integer}}}}
rules: {{result: '{rule}'}}
goal: result""")
    second = {"gets": ["b"], "pets": [{"age": 3}, {"age": 4}]}
    assert Engine().solve(book, {"people": [{}, second]}).answers[0].value == value
    assert not Engine().solve(book, {"people": [{}]}).answers
