import json
from datetime import date

import pytest
from typer.testing import CliRunner

from askfirst import InputError, Rulebook, diff
from askfirst.surfaces.cli.app import app

RULES = """\
facts:
  age: {type: integer, min: 0, max: 120}
  pay: {type: number, min: 0, unit: GBP/month}
  home: {type: choice, choices: [owned, rented]}
  extras: {type: choice, many: true, choices: [golf, ski]}
  code: {type: text, pattern: "^[0-9]{5}$"}
  kids: {type: list, max: 4, of: {age: {type: integer, min: 0, max: 17}}}
conversions: {month: 4.3 weeks}
rules:
  old: age >= 66
  poor: pay < 1000 or code == "12345"
  young: sum(k.age < 5 for k in kids)
  grant:
    value: (100 if old else 20 * young) + len(extras) if poor and home == "rented" else 0
    unit: GBP
goal: grant
"""


def after(*edits, rules=RULES, **options):
    text = rules
    for before, then in zip(edits[::2], edits[1::2], strict=True):
        assert before in text
        text = text.replace(before, then)
    return diff(Rulebook.parse(rules), Rulebook.parse(text), **options)


@pytest.mark.parametrize(
    "edits",
    [
        ("age >= 66", "age > 65"),
        ("age >= 66", "not age < 66 and age <= 120"),
        ("  old:", "  senior:", "if old", "if senior"),
        ('home == "rented"', 'home != "owned"'),
        ("[owned, rented]", "{rented: I rent, owned: I own}"),
        ("[golf, ski]", "[ski, golf]"),
        ("GBP/month", "GBP a month"),
        ("20 * young", "sum(20 for k in kids if k.age <= 4)"),
        ("min: 0, max: 120}", "max: 120}", "goal:", "require: age >= 0\ngoal:"),
        ("max: 120}", "max: 120, ask: How old?, cost: 4}"),
    ],
)
def test_another_way_to_say_the_same_is_proven_so(edits):
    assert after(*edits).to_dict()["same"] is True


@pytest.mark.parametrize(
    ("edits", "facts", "rule", "statuses"),
    [
        (("age >= 66", "age > 66"), {"age": 66}, "old", "value value"),
        (("pay < 1000", "pay <= 1000"), {"pay": 1000, "code": "00000"}, "poor", "value value"),
        (("k.age < 5", "k.age < 6"), {"kids": [{"age": 5}]}, "young", "value value"),
        (("20 * young", "20 * young * age / age"), {"age": 0}, "grant", "value undefined"),
        (("max: 120", "max: 119"), {"age": 120}, "age", "value rejected"),
        (
            ("age: {type: integer, min: 0, max: 120", "age: {type: number, min: 0, max: 120"),
            {},
            "age",
            "rejected value",
        ),
        (("max: 4", "max: 5"), {}, "kids", "rejected value"),
        (("max: 17", "max: 18"), {}, "kids.age", "rejected value"),
        (("owned, rented", "owned, rented, boat"), {"home": "boat"}, "home", "rejected value"),
        (("golf, ski", "golf"), {"extras": ["ski"]}, "extras", "value rejected"),
        (("goal:", "require: pay != 7\ngoal:"), {"pay": 7}, "pay != 7", "value conflict"),
        (("unit: GBP\n", "unit: USD\n"), {}, "grant", "value value"),
        (("GBP/month", "GBP/year"), {"pay": 1}, "pay", "value value"),
        (("4.3 weeks", "4 weeks"), {"pay": "1 per week"}, "pay", "value value"),
        (("{5}", "{5,6}"), {"code": "000000"}, "code", "rejected value"),
        (("max: 120", "max: 120, ask: false"), {}, "age", "value value"),
        (("goal: grant", "goal: [grant, old]"), {"age": 0}, "old", "absent value"),
        (("  home:", "  spare: boolean\n  home:"), {"spare": False}, "spare", "rejected value"),
    ],
)
def test_each_kind_of_change_has_its_case_and_its_cause(edits, facts, rule, statuses):
    result = after(*edits).to_dict()
    (found,) = result["differences"]
    assert result["same"] is False and not result["undecided"]
    assert {name: found["facts"].get(name) for name in facts} == facts
    assert [each["name"] for each in found["rules"]] == [rule]
    assert [found["old_status"], found["new_status"]] == statuses.split()
    assert found["old_text"] != found["new_text"]


def test_a_case_has_no_fact_to_spare_and_two_edits_are_both_shown():
    result = after("age >= 66", "age >= 67", "k.age < 5", "k.age < 4")
    assert {rule.name for each in result.differences for rule in each.rules} == {"old", "young"}
    (found,) = after("else 0", "else 1").differences
    assert found.facts == {"home": "owned"} and found.rules[0].old.line == 13


def test_a_fact_that_changes_its_type_is_never_the_same():
    rules = "facts: {x: integer}\nrules: {r: x == x}\ngoal: r"
    assert after("integer", "date", rules=rules).same is False
    assert after("integer", "boolean", rules=rules).same is False


def test_a_label_that_moves_to_another_choice_is_a_change():
    rules = "facts: {c: {type: choice, choices: {a: Tenant, b: Owner}}}\ngoal: c"
    (found,) = after("Tenant, b: Owner", "Owner, b: Tenant", rules=rules).differences
    assert (found.facts, found.old.value, found.new.value) == ({"c": "Owner"}, "b", "a")


def test_not_applicable_is_neither_zero_nor_no_answer():
    rules = "facts: {a: boolean, c: {type: integer, when: a}}\ngoal: c"
    (found,) = after("when: a", "when: a, otherwise: 0", rules=rules).differences
    assert (found.old.status, found.new.value, found.facts) == ("not_applicable", 0, {"a": False})


def test_one_question_for_anyone_is_the_same_as_asking_each():
    rules = """\
facts:
  some_ill: boolean
  people: {type: list, max: 3, of: {ill: {type: boolean, anyone: some_ill}}}
rules: {r: any(p.ill for p in people)}
goal: r
"""
    assert after("any(p.ill for p in people)", "sum(p.ill for p in people) > 0", rules=rules).same
    assert after("any(p.ill for p in people)", "some_ill", rules=rules).same
    assert after("any(", "all(", rules=rules).same is False


def test_every_day_is_compared_and_today_is_preferred():
    rules = "constants: {c: {from: {2020-01-01: 1, 2031-05-06: 2}}}\nrules: {r: c}\ngoal: r"
    (found,) = after("05-06", "05-07", rules=rules).differences
    assert (found.today, found.old.value, found.new.value) == (date(2031, 5, 6), 2, 1)
    (found,) = after(": 1,", ": 3,", rules=rules, today="2024-02-03").differences
    assert found.today == date(2024, 2, 3)


def test_a_number_that_no_float_holds_is_given_exactly():
    rules = "facts: {x: number}\nrules: {r: 3 * x > 1}\ngoal: r"
    assert after(">", ">=", rules=rules).differences[0].facts == {"x": "1/3"}


CUBES = """\
facts: {x: {type: integer, min: 1}, y: {type: integer, min: 1}, z: {type: integer, min: 1}}
rules: {cubes: x ** 9 + y ** 9 == z ** 9, r: cubes or x < 0}
goal: r
"""
SHEET = "Order total,Zone,Fee (output)\n< 50,UK,4\n>= 50,UK,0\n-,EU,9\n"
YAML = """\
facts:
  order_total: number
  zone: {type: choice, choices: [uk, eu]}
rules: {fee: 9 if zone == "eu" else 4 if order_total < 50 else 0}
goal: fee
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*arguments, **files):
        for name, text in files.items():
            (tmp_path / name.replace("_", ".")).write_text(text)
        return CliRunner().invoke(app, ["diff", *arguments])

    return command


def test_what_it_cannot_tell_names_the_rule(run):
    done = run("a.yaml", "b.yaml", a_yaml=CUBES, b_yaml=CUBES.replace("== z ** 9", "== 0"))
    assert done.exit_code == 3 and "look at cubes (a.yaml:2, b.yaml:2)" in done.output
    assert json.loads(run("a.yaml", "b.yaml", "--json").output)["same"] is None


def test_a_sheet_is_proven_equal_to_the_yaml_that_replaces_it(run):
    assert run("a.csv", "b.yaml", a_csv=SHEET, b_yaml=YAML).exit_code == 0
    assert run("b.yaml", "a.csv").exit_code == 0
    done = run("a.csv", "b.yaml", "--json", b_yaml=YAML.replace("< 50", "<= 50"))
    (found,) = json.loads(done.output)["differences"]
    assert (done.exit_code, found["old"], found["new"]) == (1, 0, 4)
    assert found["facts"] == {"Order total": 50, "Zone": "UK"}
    assert found["rules"][0]["old"] == {"file": "a.csv", "line": 3}


def test_a_range_that_the_sheet_lacks_is_a_difference_unless_only_common_cases_count(run):
    bounded = YAML.replace("number", "{type: number, min: 0}")
    done = run("a.csv", "b.yaml", a_csv=SHEET, b_yaml=bounded)
    assert done.exit_code == 1 and "Order total = -1" in done.output
    assert run("a.csv", "b.yaml", "--common").exit_code == 0


def test_versions_with_nothing_in_common_are_not_alike_in_it():
    rules = "facts: {x: {type: integer, min: 0, max: 1}}\nrules: {r: x}\ngoal: r"
    assert after("0, max: 1", "2, max: 3", rules=rules, common=True).same is False
    assert after("goal: r", "goal: x", rules=rules, common=True).same is False


TAX = "facts: {pay: number}\nrules: {tax: {value: pay * 0.2, unit: GBP}}\ngoal: tax"
REFORM = TAX.replace("pay * 0.2", "'max(pay - 100, 0) * 0.3 if works else 0'").replace(
    "number}", "number, works: boolean}"
)


@pytest.mark.parametrize(
    "file",
    [
        {"c_csv": "id,pay,works\nann,100,yes\nbo,300,yes\ncy,1000,yes\ndi,lots,yes\n"},
        {
            "c_jsonl": "".join(
                json.dumps({"id": name, "pay": pay, "works": True}) + "\n"
                for name, pay in [("ann", 100), ("bo", 300), ("cy", 1000), ("di", "lots")]
            )
        },
    ],
)
def test_who_gains_and_who_loses(run, file):
    arguments = ["a.yaml", "b.yaml", "--cases", next(iter(file)).replace("_", "."), "--cost", "tax"]
    impact = json.loads(run(*arguments, "--json", a_yaml=TAX, b_yaml=REFORM, **file).output)[
        "impact"
    ]
    changes = [(each["id"], each["effect"], each["by"]) for each in impact["changes"]]
    assert changes == [("ann", "gain", -20), ("cy", "loss", 70)]
    assert (impact["cases"], len(impact["unread"]), impact["goals"][0]["lost"]) == (4, 1, 70)
    assert "tax: 1 loses £70 in all" in run(*arguments).output


def test_bad_arguments_are_named():
    book = Rulebook.parse(TAX)
    with pytest.raises(InputError, match="'fee' is not a goal"):
        diff(book, book, cases=[], costs=["fee"])
    with pytest.raises(InputError, match="must be a Rulebook or a file"):
        diff(book, 3)


def test_an_id_of_any_shape_is_shown():
    cases = [{"id": ["north", 7], "pay": 100}]
    assert "1 of 1 cases comes out" in str(after("0.2", "0.3", rules=TAX, cases=cases))


WITH_CONSTANTS = """\
facts:
  age: {type: integer, min: 0, max: 120}
  zone: {type: choice, choices: [a, b]}
  kids: {type: list, max: 2, of: {years: integer}, rules: {extra: bonus if years < 5 else 0}}
constants:
  allowance: {from: {2026-04-01: 100, 2027-04-01: 130}}
  limit: 66
  rates: {a: 7, b: 8}
  scale: {0: 0.1, 50: 0.2}
  lucky: [17, 27]
  bonus: 11
functions:
  old(n): n >= limit
rules:
  base: allowance if old(age) else rates[zone]
  tax: marginal(age, scale) + (1 if age in lucky else 0)
  grant: base - tax + sum(k.extra for k in kids)
goal: grant
"""


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        (("130", "135"), {("allowance", 6)}),
        (("2027-04-01", "2027-05-01"), {("allowance", 6)}),
        (("66", "67"), {("limit", 7)}),
        (("b: 8", "b: 9"), {("rates", 8)}),
        (("50:", "60:"), {("scale", 9)}),
        (("27]", "28]"), {("lucky", 10)}),
        (("bonus: 11", "bonus: 12"), {("bonus", 11)}),
        (("n >= limit", "n > limit"), {("base", 15)}),
        (("else rates", "else 2 * rates", "66", "{value: 66, label: Age}"), {("base", 15)}),
        (("if old", "+ 1 if old", "100", "200", "130", "230"), {("allowance", 6), ("base", 15)}),
    ],
)
def test_an_edited_constant_is_named_with_its_line(edits, expected):
    causes = [c for each in after(*edits, rules=WITH_CONSTANTS).differences for c in each.rules]
    assert {(c.name, c.old.line) for c in causes} == expected
    assert all(c.new.line == c.old.line for c in causes)


def test_an_edited_constant_that_the_case_does_not_read_is_not_named():
    for each in after("130", "135", "b: 8", "b: 9", rules=WITH_CONSTANTS).differences:
        assert [c.name for c in each.rules] == ["allowance" if each.facts["age"] >= 66 else "rates"]
