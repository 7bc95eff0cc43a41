"""Positions, slices, goals that list who, "does anyone…?", and goals that do not apply."""

from itertools import product

import pytest

from askfirst import InputError
from askfirst.tools.check import inspect_text
from tests.rulebook.books import ENGINE, answer, interview, parse

HOME = """
facts:
  anyone_disabled: {type: boolean, ask: "Is anyone disabled?"}
  people:
    type: list
    min: 1
    max: 4
    of:
      age: {type: integer, min: 0, max: 120}
      dependant: {type: boolean, when: position() > 1, otherwise: false}
      disabled: {type: boolean, anyone: anyone_disabled}
rules:
  dependants: sum(p.dependant for p in people)
  premium: 50 if any(p.disabled for p in people) else 0
  children: sum(p.age < 18 for p in people)
  child_premium: sum(30 for p in people if p.age < 18 and p.disabled)
  oldest: max(position(p) for p in people if p.age == max(q.age for q in people))
  seniors:
    value: '[p for p in people if p.age >= 66]'
    say: {none: Nobody qualifies., otherwise: "A pass for {seniors}."}
"""


def replies(*people, **more):
    each = {f"people[{n}].{k}": v for n, p in enumerate(people) for k, v in p.items()}
    return {"people": len(people), **each, **more}


def test_the_applicant_is_not_asked_whether_they_are_their_own_dependant():
    asked, turn = interview(parse(HOME, goal="dependants"), replies({}, {"dependant": True}))
    assert (list(asked), turn.answers[0].value) == (["people", "people[1].dependant"], 1)
    assert answer(parse(HOME, goal="oldest"), people=[{"age": a} for a in (5, 50, 7)]) == "2"


@pytest.mark.parametrize("of", ["n", "[k for k in n if k.v > 1]"])
@pytest.mark.parametrize("ends", ["1:", ":2", "1:3", ":-1", "-2:", "1:-1", "-3:1", "5:", ":"])
def test_a_slice_is_as_in_python(of, ends):
    rules = parse(f"""
        facts: {{n: {{type: list, max: 4, of: {{v: integer}}}}}}
        rules: {{x: '[k.v for k in {of}[{ends}]]'}}
        goal: x
    """)
    cases = [[*each] for size in range(5) for each in product((1, 2), repeat=size)]
    cases = [[v * 10**at if v > 1 else v for at, v in enumerate(case)] for case in cases]
    start, stop = (int(end) if end else None for end in ends.split(":"))
    for case, decision in zip(cases, ENGINE.decide(rules, [{"n": c} for c in cases]), strict=True):
        assert list(decision.values["x"]) == [v for v in case if v > 1 or of == "n"][start:stop]


def test_a_slice_of_a_list_with_no_max_does_not_stop_short():
    rules = parse("facts: {n: list}\nrules: {x: 'len(n[1:])'}\ngoal: x")
    assert answer(rules, n=20) == "19"
    assert not ENGINE.solve(rules, {"n": 21}).answers


def test_a_goal_lists_who_qualifies():
    rules = parse(HOME, goal="seniors")
    _, turn = interview(rules, replies({"age": 70}, {"age": 3}, {"age": 66}))
    assert turn.answers[0].value == ["person 1", "person 3"]
    assert turn.message == "A pass for person 1, person 3."
    assert ENGINE.solve(rules, {"people": [{"age": 3}]}).message == "Nobody qualifies."
    named = HOME.replace("    of:", "    name_by: name\n    of:\n      name: text")
    people = [{"name": "Ann", "age": 70}, {"age": 3}]
    assert answer(parse(named, goal="seniors"), people=people) == ["Ann"]


@pytest.mark.parametrize("anyone", [True, False])
def test_one_question_serves_where_no_rule_needs_to_know_who(anyone):
    told = replies({"age": 30}, {"age": 3}, anyone_disabled=anyone)
    asked, turn = interview(parse(HOME, goal=["premium", "children"]), told)
    assert set(asked) == set(told)
    assert [each.value for each in turn.answers] == [50 * anyone, 1]
    assert not turn.assumptions or "agrees" not in " ".join(turn.assumptions)


def test_who_is_asked_only_after_a_yes():
    rules = parse(HOME, goal="child_premium")
    assert list(interview(rules, {"anyone_disabled": False})[0]) == ["anyone_disabled"]
    told = replies({"age": 30, "disabled": False}, {"age": 3, "disabled": True})
    asked, turn = interview(rules, {**told, "anyone_disabled": True})
    assert (next(iter(asked)), turn.answers[0].value) == ("anyone_disabled", 30)


def test_what_is_given_of_each_answers_for_anyone_and_cannot_differ_from_it():
    for goal, amount in (("premium", 50), ("child_premium", 30)):
        rules = parse(HOME, goal=goal)
        for disabled in product((True, False), repeat=2):
            people = [{"age": 3, "disabled": each} for each in disabled]
            count = sum(disabled) if goal == "child_premium" else any(disabled)
            assert answer(rules, people=people) == str(amount * count)
            clash = {"people": people, "anyone_disabled": not any(disabled)}
            assert ENGINE.solve(rules, clash).terminal == "CONTRADICTION_DETECTED"


RENT = """
facts:
  rents: boolean
  rent: {type: number, min: 0, when: rents}
  deposit: {type: number, when: rent > 100}
rules:
  help:
    when: rents
    value: rent / 2
    say: {not applicable: You pay no rent., otherwise: "You get {help}."}
  plain: {when: rents, value: rent > 5, say: "It is {plain}."}
  total: 10 + (help if applies(help) else 0)
  padded: {when: rents, value: rent, otherwise: 7}
"""


@pytest.mark.parametrize(
    ("goal", "message", "otherwise"),
    [
        ("rent", "Rent: not applicable.", 8),
        ("deposit", "Deposit: not applicable.", None),
        ("help", "You pay no rent.", 4),
        ("plain", "Plain: not applicable.", True),
    ],
)
def test_a_goal_that_does_not_apply_is_a_result(goal, message, otherwise):
    rules = parse(RENT, goal=goal)
    asked, turn = interview(rules, {"rents": False})
    assert (list(asked), turn.terminal, turn.message) == (["rents"], "ANSWERED", message)
    assert (turn.answers[0].value, turn.answers[0].shown) == (None, "not applicable")
    cases = [{"rents": False}, {"rents": True, "rent": 8}]
    assert [each.values for each in ENGINE.decide(rules, cases)] == [
        {goal: None},
        {goal: otherwise},
    ]


def test_a_rule_that_does_not_apply_is_neither_zero_nor_no():
    assert answer(parse(RENT, goal="total"), rents=False) == "10"
    assert answer(parse(RENT, goal="total"), rents=True, rent=8) == "14"
    assert answer(parse(RENT, goal="padded"), rents=False) == "7"
    assert (
        ENGINE.solve(
            parse(RENT + "  careless: 10 + help", goal="careless"), {"rents": False}
        ).terminal
        == "REFUSED"
    )


def test_examples_expect_lists_and_what_does_not_apply():
    example = "goal: [help, deposit]\nexamples: [{facts: {rents: false}, expect: {help: %s}}]"
    assert inspect_text(RENT + example % "not applicable").findings == []
    assert "is not applicable, not 0" in inspect_text(RENT + example % 0).findings[0].message
    example = "goal: [seniors, dependants, child_premium]\n"
    example += "examples: [{facts: {people: [{age: 70}]}, expect: {seniors: %s}}]"
    assert inspect_text(HOME + example % "[person 1]").findings == []
    assert [each.code for each in inspect_text(HOME + example % "[]").findings] == ["example"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HOME + "  x: position()", "for an item of a list"),
        (HOME + "  x: len(people[::2])", "no step"),
        (HOME + "  x: len(people[children:])", "fixed whole number"),
        (HOME + "  x: applies(children)", "has `when`"),
        (
            HOME.replace("anyone: anyone_disabled", "anyone: premium") + "  x: 1",
            "must name a boolean fact",
        ),
        ("facts: {a: boolean, x: {type: boolean, anyone: a}}", "only for a fact of a list"),
    ],
)
def test_faults(text, words):
    with pytest.raises(InputError, match=words):
        parse(text, goal="x")


def test_a_range_is_not_claimed_of_a_goal_that_may_not_apply():
    rules = parse(RENT.replace("min: 0,", "min: 2, max: 8,"), goal="help")
    assert "between 1 and 4. That is only if it applies." in ENGINE.start(rules).skip().message


def test_anyone_is_asked_again_when_the_household_changes():
    rules = parse(HOME, goal="child_premium")
    facts = {"anyone_disabled": True, "people": [{"age": 3}, {"age": 40, "disabled": True}]}
    assert ENGINE.start(rules, facts).remove("people[1]").question.slot == "anyone_disabled"
    alone = ENGINE.start(rules, {"anyone_disabled": False, "people": 1})
    assert alone.revise("people", 1).answers
    assert not alone.revise("people", 2).answers


def test_a_goal_whose_when_rests_on_what_may_not_apply_is_explained():
    rules = parse("""
        facts: {renter: boolean, rent: {type: number, when: renter}}
        rules: {extra: {value: rent / 10, when: rent > 300}}
        goal: extra
    """)
    turn = ENGINE.solve(rules, {"renter": True, "rent": 400})
    assert turn.answers[0].value == 40
    assert "400 (rent)" in turn.reasons[0]
    assert answer(rules, renter=False) is None
    guarded = parse("""
        facts: {renter: boolean, rent: {type: number, when: renter}}
        rules: {extra: {value: 5, when: rent > 300}, paid: extra if applies(extra) else 0}
        goal: paid
    """)
    assert answer(guarded, renter=False) == "0"


def test_a_conditional_fact_that_is_worked_out_can_be_a_goal():
    rules = parse("""
        facts: {a: boolean, d: number, c: {type: number, when: a, ask: false}}
        require: [c == d]
        goal: c
    """)
    assert answer(rules, a=True, d=3) == "3"


def test_one_anyone_may_stand_for_several_lists():
    rules = parse("""
        facts:
          ill: boolean
          adults: {type: list, max: 2, of: {sick: {type: boolean, anyone: ill}}}
          kids: {type: list, max: 2, of: {sick: {type: boolean, anyone: ill}}}
        rules: {x: any(p.sick for p in adults)}
        goal: x
    """)
    assert answer(rules, adults=[{"sick": False}], kids=[{"sick": True}]) is False
    assert not ENGINE.solve(rules, {"ill": True}).answers


@pytest.mark.parametrize(
    "rule", ["'sum(1 for p in people[30:])'", "{value: 1, when: 'sum(1 for p in people) > 3'}"]
)
def test_a_list_longer_than_is_written_out_gives_no_answer(rule):
    facts = "facts: {people: {type: list, of: {age: integer}}}"
    turn = ENGINE.solve(parse(f"{facts}\nrules:\n  x: {rule}\ngoal: x"), {"people": 40})
    assert turn.family == "undefined_result"


def test_items_in_a_result_are_shown_in_the_language_of_the_interview():
    rules = parse("""
        facts: {kids: {type: list, max: 2, item: {en: child, es: hijo}, of: {age: integer}}}
        rules: {older: '[k for k in kids if k.age > 1]'}
        goal: older
    """)
    (found,) = ENGINE.solve(rules, {"kids": [1, 3]}, language="es").answers
    assert (found.value, found.shown) == (["child 2"], "hijo 2")


def test_the_lists_that_a_goal_could_be_are_told_apart():
    rules = parse("""
        facts: {a: boolean, b: boolean}
        rules: {x: '[n for n in [1, 2] if a and (b or n == 1)]'}
        goal: x
    """)
    assert "[1, 2]" in ENGINE.solve(rules).message
