"""Declared types, boxes, decision services, recursion and the clock, through the public API."""

import random
from datetime import date, datetime, timedelta

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig
from askfirst.problem.moments import DAY, Moment, midnight, moment_of, native
from askfirst.problem.operators import operator_named
from askfirst.problem.values import Months, Range
from askfirst.readers.dmn import read_dmn
from tests.tables.models import (
    ASKING,
    answer,
    decision,
    fact,
    feel,
    interview,
    item,
    knowledge,
    load_dmn,
    table,
    text,
    write_dmn,
)

SIZES = "<typeRef>string</typeRef>" + text("allowedValues", '"S", "L"')
TYPES = [
    item("Size", SIZES),
    item("Sizes", "Size", collection=True),
    item("Box", {"size": "Size", "weight": "number"}),
    fact("n", "number"),
    fact("s", "string"),
    fact("loose", "Any"),
]


def decided(rules, facts):
    """The one goal's value, which must be the same from `solve` and from `decide`."""
    (case,) = ASKING.decide(rules, [facts])
    assert list(case.to_dict()["values"].values()) == [answer(rules, facts)]
    return answer(rules, facts)


@pytest.mark.parametrize(
    ("declared", "expression", "expected"),
    [
        ("string", "n", None),
        ("number", "[n]", 2),
        ("number", "[n, n]", None),
        ("number", 'if n > 1 then "many" else n', None),
        ("Size", "s", "L"),
        ("Size", 's + "!"', None),
        ("Sizes", "s", ["L"]),
        ("Sizes", '[s, "M"]', None),
        ("Sizes", "[s, n]", None),
        ("Box", "{size: s, weight: n, more: 1}", {"size": "L", "weight": 2, "more": 1}),
        ("Box", "{size: s}", None),
        ("Box", '{size: "M", weight: n}', None),
        ("Box", '{size: s, weight: if n > 1 then "heavy" else 1}', None),
        ("date and time", "date(2030, n, 1)", "2030-02-01T00:00:00+00:00"),
    ],
)
def test_a_result_conforms_to_its_type_or_is_null(tmp_path, declared, expression, expected):
    rules = load_dmn(tmp_path, *TYPES, decision("D", feel(expression), type_ref=declared))
    assert decided(rules, {"n": 2, "s": "L"}) == expected


def test_a_type_that_cannot_fail_adds_nothing_for_the_reasoner_to_see_through(tmp_path):
    logic = table(["n"], ['< 5|"S"', '>= 5|"L"'])
    typed, plain = (
        read_dmn(write_dmn(tmp_path, *TYPES, decision("D", logic, type_ref=each))).problem
        for each in ("Size", "")
    )
    assert typed.definitions.keys() == plain.definitions.keys() == {"D"}


def test_check_reports_a_result_that_is_never_of_its_type(tmp_path):
    book = read_dmn(write_dmn(tmp_path, *TYPES, decision("D", feel("n"), type_ref="string")))
    assert [note.code for note in book.notes] == ["wrong_type"]


def test_a_type_that_contains_itself_binds_at_every_depth(tmp_path):
    types = [item("Kin", {"born": "date", "children": "Kins", "twin": "Kin"})]
    types += [item("Kins", "Kin", collection=True), fact("root", "Kin")]
    youngest = typed_knowledge("Kin", "max(append(for c in p.children return f(c), p.born))")
    bad = "{born: null, twin: null, children: [{born: null, twin: null, children: [1]}]}"
    logic = feel(
        f"[f(root), root.twin.twin.born.year, root instance of Kin, {bad} instance of Kin]"
    )
    rules = load_dmn(tmp_path, *types, youngest, decision("D", logic))

    def kin(year, *children, twin=None):
        return {"born": f"{year}-01-01", "children": children, "twin": twin}

    root = kin(1940, kin(1970, kin(2000, kin(2029))), twin=kin(1941, twin=kin(1942)))
    assert decided(rules, {"root": root}) == ["2029-01-01", 1942, True, False]


def typed_knowledge(type_ref, body):
    return knowledge("f", ["p"], feel(body)).replace('name="p"', f'name="p" typeRef="{type_ref}"')


def test_an_undeclared_structure_passes_for_a_typed_parameter_field_by_field(tmp_path):
    parts = [*TYPES, typed_knowledge("Box", "p.weight > 5"), decision("D", feel("f(parcel)"))]
    asked, turn = interview(load_dmn(tmp_path, *parts), {"parcel.weight": 7})
    assert (asked, turn["answers"][0]["value"]) == (["parcel.weight"], True)


def test_a_typed_parameter_does_not_make_other_fields_matter(tmp_path):
    parts = [fact("b", "Box"), typed_knowledge("Box", "p.weight > 5"), decision("D", feel("f(b)"))]
    assert interview(load_dmn(tmp_path, *TYPES, *parts), {"b.weight": 7})[0] == ["b.weight"]


def test_a_list_with_an_item_that_is_not_allowed_is_refused(tmp_path):
    rules = load_dmn(tmp_path, *TYPES, fact("all", "Sizes"), decision("D", feel("count(all)")))
    assert decided(rules, {"all": ["S", "L"]}) == 2
    turn = ASKING.solve(rules, facts={"all": ["S", "M"]})
    assert turn.terminal == "REFUSED"
    assert "does not allow" in turn.message


@pytest.mark.parametrize(
    ("box", "good", "bad"),
    [
        ("<conditional><if>{}</if><then>{one}</then><else>{one}</else></conditional>", 1, None),
        ("<filter><in>{ones}</in><match>{}</match></filter>", [1], None),
        ('<some iteratorVariable="x"><in>{ones}</in><satisfies>{}</satisfies></some>', True, None),
    ],
)
def test_a_box_whose_test_is_not_a_truth_is_null(tmp_path, box, good, bad):
    logic = box.format(feel('if n > 0 then true else "no"'), one=feel("1"), ones=feel("[1]"))
    rules = load_dmn(tmp_path, *TYPES, decision("D", logic))
    assert (decided(rules, {"n": 1}), decided(rules, {"n": 0})) == (good, bad)


def service(name, **parts):
    inner = "".join(f'<{tag} href="#{each}"/>' for tag, ids in parts.items() for each in ids)
    return f'<decisionService name="{name}"><variable name="{name}"/>{inner}</decisionService>'


PRICING = [
    fact("hours", "number").replace("<inputData", '<inputData id="hours"'),
    fact("senior", "boolean"),
    decision("Rate", feel("if senior then 90 else 50"), type_ref="number"),
    decision("Net", feel("hours * Rate"), requires=["Rate"]),
    decision("Gross", feel("Net * 1.2"), requires=["Net"]),
    service("Quote", outputDecision=["Gross"], inputDecision=["Rate"], inputData=["hours"]),
    service("Both", outputDecision=["Net", "Gross"], inputData=["hours"]),
]


def test_a_service_as_a_goal_asks_for_its_input_decisions(tmp_path):
    asked, turn = interview(load_dmn(tmp_path, *PRICING, goal="Quote"), {"hours": 2, "Rate": 10})
    assert (sorted(asked), turn["answers"][0]["value"]) == (["Rate", "hours"], 24)
    both = load_dmn(tmp_path, *PRICING, goal="Both")
    assert decided(both, {"hours": 1, "senior": False}) == {"Net": 50, "Gross": 60}


def test_a_service_as_a_function_leaves_the_models_own_values_alone(tmp_path):
    calls = "[Quote(1, 10), Quote(Rate: 5, hours: 2), Gross, for h in 1..hours return Both(h).Net]"
    rules = load_dmn(tmp_path, *PRICING, decision("D", feel(calls), requires=["Gross"]))
    assert decided(rules, {"hours": 2, "senior": True}) == [12, 12, 216, [90, 180]]
    only = load_dmn(tmp_path, *PRICING, decision("D", feel("Quote(1, 10)")), goal="D")
    assert interview(only, {})[1]["answers"][0]["value"] == 12


def test_a_decision_with_no_logic_is_asked_for(tmp_path):
    parts = [decision("Approved", "", type_ref="boolean")]
    parts += [decision("Pay", feel("if Approved then 5 else 0"), requires=["Approved"])]
    asked, turn = interview(load_dmn(tmp_path, *parts), {"Approved": "yes"})
    assert (asked, turn["answers"][0]["value"]) == (["Approved"], 5)


def test_functions_may_call_each_other_and_are_asked_about_only_if_they_matter(tmp_path):
    parts = [
        knowledge("ping", ["k"], feel('if k = 0 then "ping" else pong(k - 1)')),
        knowledge("pong", ["k"], feel('if k = 0 then "pong" else ping(k - 1)')),
        fact("play", "boolean"),
        decision("D", feel('if play then ping(n) else "off"')),
    ]
    rules = load_dmn(tmp_path, *TYPES, *parts)
    assert interview(rules, {"play": False})[0] == ["play"]
    assert interview(rules, {"play": True, "n": 301})[1]["answers"][0]["value"] == "pong"
    assert "2,000 deep" in ASKING.solve(rules, facts={"play": True, "n": -1}).message


def test_a_recursion_that_cannot_change_the_result_is_not_asked_about(tmp_path):
    triangle = knowledge("sum to", ["k"], feel("if k <= 0 then 0 else k + sum to(k - 1)"))
    logic = decision("D", feel('sum to(n) > 20 and s = "open"'))
    assert answer(load_dmn(tmp_path, *TYPES, triangle, logic), s="shut") is False


def test_the_step_limit_is_for_all_the_loops_of_an_evaluation(tmp_path, monkeypatch):
    monkeypatch.setattr("askfirst.problem.operators.feel.loops.MAX_STEPS", 1_000)
    loops = " + ".join(f"count(for i in 1..n return i * {k})" for k in range(10))
    logic = feel(f'if s = "a" then {loops} else 0')
    rules = load_dmn(tmp_path, *TYPES, decision("D", logic))
    for _ in range(3):
        assert decided(rules, {"n": 40, "s": "a"}) == 400
    assert "steps" in ASKING.solve(rules, facts={"n": 100, "s": "a"}).message
    assert "steps" in interview(rules, {"n": 100, "s": "a"})[1]["message"]
    assert next(ASKING.decide(rules, [{"n": 100, "s": "a"}])).terminal == "REFUSED"


def test_now_is_fixed_at_the_start_and_never_asked(tmp_path):
    rules = load_dmn(tmp_path, *TYPES, decision("D", feel("if n > 0 then now() else null")))
    assert [each["name"] for each in rules.describe()["facts"]] == ["n", "s", "loose"]
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path / "data")
    investigation = Engine(config).start(rules, today="2031-02-03")
    first = investigation.reply(1).answers[0].value
    moment = datetime.fromisoformat(first)
    assert (moment.date(), moment.utcoffset() is None) == (date(2031, 2, 3), False)
    assert Engine(config).resume(investigation.id).revise("n", 2).answers[0].value == first
    assert next(ASKING.decide(rules, [{"n": 1}])).to_dict()["values"]["D"][:10] == "2030-06-15"
    with pytest.raises(InputError, match="fixed at the start"):
        ASKING.solve(rules, facts={"now()": "2030-01-01T00:00:00Z"})


def test_new_kinds_of_value_are_stored_and_shown(tmp_path):
    values = '[[1..n), function(a) a + n, date(-n, 1, 1), @"10:00:00@Asia/Tokyo"]'
    rules = load_dmn(tmp_path, *TYPES, decision("D", feel(values)))
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path / "data")
    started = Engine(config).start(rules)
    started.reply(5)
    turn = Engine(config).resume(started.id).turn
    shown = ["[1..5)", "function(a)", "-0005-01-01", "10:00:00@Asia/Tokyo"]
    assert turn.to_dict()["answers"][0]["value"] == shown


def test_the_same_instant_in_two_zones_is_not_one_value(tmp_path):
    either = 'if n > 0 then @"2030-01-01T12:00:00+01:00" else @"2030-01-01T11:00:00Z"'
    rules = load_dmn(tmp_path, *TYPES, decision("D", feel(f"({either}).hour")))
    assert [interview(rules, {"n": n})[1]["answers"][0]["value"] for n in (1, 0)] == [12, 11]


def test_only_what_the_goal_requires_is_compiled(tmp_path):
    many = [decision(f"D{k}", feel(f"n + {k}")) for k in range(50)]
    path = write_dmn(tmp_path, *TYPES, *many, decision("Other", feel("person.age > 1")))
    assert read_dmn(path, goal="D7").problem.definitions.keys() == {"D7", "Other"}
    assert answer(Rulebook.load(path, goal="D7"), n=1, person={"age": 3}) == 8


@pytest.mark.parametrize(
    ("name", "title"),
    [("DRD", "Fee"), ("", "Fee"), ("Definitions_0ab12cd", "Fee"), ("Model rules", "Model rules")],
)
def test_a_model_whose_name_says_nothing_goes_by_its_decision(tmp_path, name, title):
    path = write_dmn(tmp_path, decision("Fee", feel("1")))
    path.write_text(path.read_text().replace('name="Model"', f'name="{name}"'))
    assert Rulebook.load(path).title == title


def test_far_years_keep_the_calendar():
    rng, add = random.Random(1), operator_named("feel.add").apply
    for _ in range(500):
        day = date.min + timedelta(rng.randrange(400_000, 3_000_000))
        cycles = rng.randint(-1000, 1000)
        far = Moment("date", midnight(day.year + 400 * cycles, day.month, day.day))
        step = rng.choice([Months(rng.randint(-999, 999)), timedelta(rng.randint(-9999, 9999))])
        assert moment_of(add(native(far), step)).seconds - moment_of(add(day, step)).seconds == (
            cycles * 146_097 * DAY
        )
        assert str(far).endswith(f"{abs(day.year + 400 * cycles):04}-{day:%m-%d}")
        moment = datetime.min + timedelta(seconds=rng.uniform(0, 3e11))
        assert native(moment_of(moment)) == moment


def test_the_relations_of_ranges_agree_with_the_points_in_them():
    spans = [
        Range(f, a, b) for f in ("[]", "[)", "(]", "()") for a in range(4) for b in range(a + 1, 4)
    ]

    def points(span):
        return {*range(2 * span.start + 1 - span.start_included, 2 * span.end + span.end_included)}

    for one, other in ((one, other) for one in spans for other in spans):
        a, b = points(one), points(other)
        expected = {
            "before": max(a) < min(b),
            "after": min(a) > max(b),
            "overlaps": bool(a & b),
            "overlaps_before": bool(a & b) and min(a) < min(b) and max(a) <= max(b),
            "includes": a >= b,
            "during": a <= b,
            "starts": a <= b and min(a) == min(b),
            "finished_by": a >= b and max(a) == max(b),
            "coincides": a == b,
        }
        assert {n: operator_named(f"feel.{n}").apply(one, other) for n in expected} == expected


def test_a_boxed_loop_sees_the_results_so_far_after_a_comment(tmp_path):
    body = feel('// each 12" length\ncount(partial)')
    box = f'<for iteratorVariable="i"><in>{feel("[5, 6]")}</in><return>{body}</return></for>'
    assert answer(load_dmn(tmp_path, decision("D", box))) == [0, 1]
