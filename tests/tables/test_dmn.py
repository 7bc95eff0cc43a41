"""DMN models through the public API."""

import socket
from datetime import datetime

import pytest

from askfirst import InputError, Rulebook, check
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

RANKED = f'<output name="out">{text("outputValues", "30, 10, 20")}</output>'
STEPS = ["> 1|10", "> 2|20", "> 3|30", "> 4|10"]


def types_of(rules):
    return {each["name"]: each["type"] for each in rules.describe()["facts"]}


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        ("FIRST", 10),
        ("PRIORITY", 30),
        ("COLLECT", [10, 20, 30, 10]),
        ("RULE ORDER", [10, 20, 30, 10]),
        ("OUTPUT ORDER", [30, 10, 10, 20]),
        ("COLLECT/SUM", 70),
        ("COLLECT/MIN", 10),
        ("COLLECT/MAX", 30),
        ("COLLECT/COUNT", 4),
    ],
)
def test_hit_policies(tmp_path, policy, expected):
    rules = load_dmn(tmp_path, decision("D", table(["x"], STEPS, outputs=[RANKED], policy=policy)))
    assert answer(rules, x=5) == expected
    nothing = [] if isinstance(expected, list) else 0 if policy == "COLLECT/COUNT" else None
    assert answer(rules, x=0) == nothing


def test_two_rows_under_unique_are_a_refusal_that_names_them(tmp_path):
    rules = load_dmn(tmp_path, decision("D", table(["x"], ["< 0|1", "> 1|2", "> 2|2"])))
    turn = ASKING.solve(rules, facts={"x": 3})
    assert turn.terminal == "REFUSED"
    assert "row 2 and row 3" in turn.message


def test_any_allows_only_rows_that_agree(tmp_path):
    rules = load_dmn(
        tmp_path, decision("D", table(["x"], ["> 1|1", "> 2|1", "> 3|2"], policy="ANY"))
    )
    assert answer(rules, x=3) == 1
    assert ASKING.solve(rules, facts={"x": 4}).terminal == "REFUSED"


def test_explanations_name_the_rows_and_say_when_none_matched(tmp_path):
    rules = load_dmn(tmp_path, decision("Fee", table(["x"], STEPS, policy="COLLECT/SUM")))
    explanation = " ".join(ASKING.solve(rules, facts={"x": 3}).explanation)
    assert "row 1" in explanation and "row 2" in explanation and "row 3" not in explanation
    assert "no row" in ASKING.solve(rules, facts={"x": 0}).message.lower()


def test_defaults_and_several_outputs(tmp_path):
    grade = f'<output name="grade">{text("defaultOutputEntry", "low")}</output>'.replace(
        "low", '"low"'
    )
    rules = load_dmn(
        tmp_path, decision("D", table(["x"], ['> 1|"high"|x * 2'], outputs=[grade, "n"]))
    )
    assert answer(rules, x=2) == {"grade": "high", "n": 4}
    assert answer(rules, x=0) == {"grade": "low", "n": None}


@pytest.mark.parametrize(
    ("cell", "passes", "fails"),
    [
        ("[1..5)", [1, 4.99], [5, 0, None]),
        ("]1..5[", [2], [1, 5]),
        ("< 0, > 10, 5", [-1, 11, 5], [0, None]),
        ("not(< 0, 5)", [0], [-1, 5, None]),
        ('not("a", "b")', ["c", None], ["a", "A", "b"]),
        ("not(null)", [0], [None]),
        ("null, 3", [None, 3], [4]),
        ("-", [None, 1], []),
        ("!= 3", [4, None], [3]),
        ("-3", [-3], [3]),
        ("? * 2 > 10 and ? < 8", [6], [5, 8]),
        ('starts with(?, "ab"), "z"', ["abc", "z"], ["b"]),
        ('not(contains(?, "x"))', ["a"], ["axe"]),
        ("[1, 2, 3]", [2], [4]),
        ("x > 3", [4], [3]),
        ("cellInput > 3", [4], [3]),
        ("1 + 1", [2], [1]),
        ("false", [False], [True, None]),
        ('< date("2030-01-01")', ["2029-12-31"], ["2030-01-01"]),
        ("> today()", ["2030-06-16"], ["2030-06-15"]),
        ('[time("09:00:00")..time("17:00:00"))', ["9:00", "16:59:59"], ["17:00"]),
        ('>= duration("P2D")', ["PT48H"], ["P1D"]),
        (
            '< date and time("2030-01-01T12:00:00")',
            [datetime(2030, 1, 1, 11), "2030-01-01"],
            ["2030-01-01T12:00"],
        ),
        ('list contains(?, "a")', [["a", "b"], "b, a"], [["b"]]),
    ],
)
def test_unary_tests(tmp_path, cell, passes, fails):
    rules = load_dmn(tmp_path, decision("D", table(["x"], [f"{cell}|1", "-|0"], policy="FIRST")))
    assert [answer(rules, x=x) for x in passes + fails] == [1] * len(passes) + [0] * len(fails)


def test_null_does_not_abort_a_table(tmp_path):
    rules = load_dmn(tmp_path, decision("D", table(["x"], [">= 5|1", "< 5|2", "null|3"])))
    assert answer(rules, x=None) == 3
    assert interview(rules, {"x": "null"})[1]["answers"][0]["value"] == 3


def test_a_missing_input_is_asked_for_and_never_falls_to_the_last_row(tmp_path):
    rules = load_dmn(tmp_path, decision("D", table(["age"], [">= 18|1", "-|0"], policy="FIRST")))
    assert ASKING.solve(rules).question.slot == "age"
    assert answer(rules, age=None) == 0


def test_a_fact_may_turn_out_null_only_where_the_model_tests_for_it(tmp_path):
    assert answer(load_dmn(tmp_path, decision("D", feel("age > 18 or age <= 18")))) is True
    tested = load_dmn(tmp_path, decision("D", feel("age != null and (age > 18 or age <= 18)")))
    assert ASKING.solve(tested).question.slot == "age"


def test_undeclared_inputs_take_their_types_from_their_uses(tmp_path):
    logic = feel(
        'if vip and tier = "gold" and since < date("2030-01-01") and count(tags) > 0 '
        "then upper case(name) + suffix else string(a + b * limit.amount)"
    )
    assert types_of(load_dmn(tmp_path, decision("D", logic))) == {
        "vip": "boolean",
        "tier": "choice",
        "since": "date",
        "tags": "any",
        "name": "text",
        "suffix": "text",
        "a": "number",
        "b": "number",
        "limit.amount": "number",
    }


def test_two_undeclared_inputs_added_are_strings_if_the_result_is(tmp_path):
    rules = load_dmn(tmp_path, decision("D", feel("first + last"), type_ref="string"))
    assert answer(rules, first="Jo", last="1") == "Jo1"


def test_undeclared_inputs_subtracted_are_dates_if_the_result_is_a_duration(tmp_path):
    for logic in ("(end - start).days > 3", 'end - start > duration("P3D")'):
        rules = load_dmn(tmp_path, decision("D", feel(logic)))
        assert answer(rules, start="2030-01-01", end="2030-01-05") is True


def test_arithmetic_outranks_what_merely_stands_beside_an_input(tmp_path):
    logic = feel('[if go then x else "n/a", x * 2]')
    assert answer(load_dmn(tmp_path, decision("D", logic)), go=True, x=4) == [4, 8]
    total = table(["go"], ["-|a + b"], outputs=['<output typeRef="string"/>'])
    assert answer(load_dmn(tmp_path, decision("D", total)), a=1, b=2) == 3


def test_cells_outrank_a_column_left_at_the_default_type(tmp_path):
    column = f"""<input>{text("inputExpression", "Years in post", 'typeRef="string"')}</input>"""
    rules = load_dmn(tmp_path, decision("D", table([column], ["< 5|1", ">= 5|2"])))
    assert answer(rules, {"Years in post": 7}) == 2


def test_strings_become_open_choices_unless_their_values_are_declared(tmp_path):
    logic = decision("D", table(["tier"], ['"gold"|1', '"tin"|1']))
    rules = load_dmn(tmp_path, fact("tier", "string"), logic)
    assert list(ASKING.solve(rules).question.choices) == ["gold", "tin", "something else"]
    assert answer(rules, tier="GOLD") == 1
    allowed = item("Tier", "<typeRef>string</typeRef>" + text("allowedValues", '"gold", "tin"'))
    closed = load_dmn(tmp_path, allowed, fact("tier", "Tier"), logic)
    assert answer(closed) == 1
    with pytest.raises(InputError, match="tier"):
        answer(closed, tier="lead")


def test_a_string_that_is_passed_on_is_text(tmp_path):
    rules = load_dmn(
        tmp_path, decision("D", table(["tier"], ['"gold"|"top"', "-|tier"], policy="FIRST"))
    )
    assert types_of(rules) == {"tier": "text"}
    assert answer(rules, tier="tin") == "tin"


def test_allowed_numbers_bound_a_fact(tmp_path):
    allowed = item("Score", "<typeRef>number</typeRef>" + text("allowedValues", "(0..10]"))
    rules = load_dmn(tmp_path, allowed, fact("s", "Score"), decision("D", feel("s > 0 and s < 11")))
    assert answer(rules) is True
    assert answer(rules, s=None) is None
    assert ASKING.solve(rules, facts={"s": 0}).terminal == "CONTRADICTION_DETECTED"
    with pytest.raises(InputError):
        answer(rules, s=11)


def test_a_computed_value_outside_the_input_values_matches_nothing(tmp_path):
    column = f"<input>{text('inputExpression', 'x * 2')}{text('inputValues', '[0..10]')}</input>"
    rules = load_dmn(tmp_path, decision("D", table([column], ["> 2|1"])))
    assert (answer(rules, x=5), answer(rules, x=6)) == (1, None)


LOAN = [item("Loan", {"sum": "number", "term": {"years": "number"}}), fact("loan", "Loan")]


def test_structures_go_in_as_dicts_and_only_the_fields_that_matter_are_asked(tmp_path):
    rules = load_dmn(tmp_path, *LOAN, decision("D", feel("loan.term.years * 12")))
    assert answer(rules, loan={"sum": 5, "term": {"years": 2}}) == 24
    assert answer(rules, loan=None) is None
    assert interview(rules, {"loan.term.years": 3})[0] == ["loan.term.years"]
    with pytest.raises(InputError, match="no field `rate`"):
        load_dmn(tmp_path, *LOAN, decision("D", feel("loan.rate")))


def test_structures_come_out_as_dicts(tmp_path):
    rules, loan = (
        load_dmn(tmp_path, *LOAN, decision("D", feel("loan"))),
        {"sum": 5, "term": {"years": 2}},
    )
    assert answer(rules, loan=loan) == loan
    assert answer(rules, loan=None) is None
    undeclared = load_dmn(tmp_path, decision("D", feel("if true then order else order.size")))
    assert answer(undeclared, order={"size": 2, "more": [1]}) == {"size": 2, "more": [1]}


def test_a_structure_that_is_tested_for_null(tmp_path):
    logic = feel('if loan = null then "none" else if loan.sum > 5 then "large" else "small"')
    rules = load_dmn(tmp_path, *LOAN, decision("D", logic))
    assert answer(rules, loan=None) == "none"
    assert answer(rules, loan={"sum": None, "term": None}) == "small"
    assert interview(rules, {"loan": "no"})[0] == ["loan"]
    assert interview(rules, {"loan": "yes", "loan.sum": 9})[1]["answers"][0]["value"] == "large"


def test_a_fact_that_does_not_fit_its_type_is_never_taken_for_null(tmp_path):
    rules = load_dmn(tmp_path, fact("at", "time"), decision("D", feel('at > time("12:00:00")')))
    with pytest.raises(InputError, match="09:30:00"):
        ASKING.solve(rules, facts={"at": "teatime"})
    investigation = ASKING.start(rules)
    assert investigation.reply("teatime").question.slot == "at"
    assert investigation.reply("16:00").answers[0].value is True


CHAIN = [
    decision("Offer", feel("Terms.rate * 100"), requires=["Terms"]),
    decision("Terms", table(["risk"], ["< 5|0.1|cap", ">= 5|0.2|0"], outputs=["rate", "limit"])),
]


def test_the_goals_are_the_decisions_that_nothing_requires(tmp_path):
    asked, turn = interview(load_dmn(tmp_path, *CHAIN), {"risk": 1})
    assert asked == ["risk"]
    assert [(each["name"], each["value"]) for each in turn["answers"]] == [("Offer", 10)]
    assert "row 1" in " ".join(turn["explanation"])


def test_goal_overrides_them(tmp_path):
    assert answer(load_dmn(tmp_path, *CHAIN, goal="Terms"), risk=9) == {"rate": 0.2, "limit": 0}
    assert answer(load_dmn(tmp_path, *CHAIN, goal="rate"), risk=1) == 0.1
    with pytest.raises(InputError, match="did you mean 'Terms'"):
        load_dmn(tmp_path, *CHAIN, goal="Term")


def test_camunda_names_a_result_by_its_output_and_an_input_by_its_variable(tmp_path):
    column = (
        f'<input label="Load" camunda:inputVariable="kilos">{text("inputExpression", "")}</input>'
    )
    band = table([column], ['< 5|"light"', '>= 5|"heavy"'], outputs=["band"])
    fee = decision("Fee", table(["band"], ['"light"|1', '"heavy"|2']), requires=["d1"])
    rules = load_dmn(tmp_path, f'<decision id="d1" name="Weigh it">{band}</decision>', fee)
    assert answer(rules, kilos=8) == 2
    assert "load" in ASKING.solve(rules).question.text.lower()


def test_a_decision_named_like_its_own_logic_is_not_taken_for_an_input(tmp_path):
    first = decision("pay - tax", feel("pay - tax"))
    second = decision("Top", feel("pay - tax * 2"), requires=["pay - tax"])
    assert answer(load_dmn(tmp_path, first, second), pay=10, tax=1) == 18


def test_a_column_left_at_the_default_type_may_be_a_structure_or_a_test(tmp_path):
    def column(expression):
        return f"""<input>{text("inputExpression", expression, 'typeRef="string"')}</input>"""

    logic = table([column("person"), column("a and b")], ["?.age > 17|true|1"])
    assert answer(load_dmn(tmp_path, decision("D", logic)), person={"age": 20}, a=True, b=True) == 1


def test_camunda_dates_may_have_a_time(tmp_path):
    rules = load_dmn(tmp_path, fact("at", "date"), decision("D", feel("at.hour > 11")))
    assert answer(rules, at="2030-01-31T13:00:00") is True


def test_an_undeclared_date_is_not_taken_for_a_structure(tmp_path):
    rules = load_dmn(tmp_path, decision("D", feel("[d.year, day of week(d)]")))
    assert answer(rules, d="2030-01-31") == [2030, "Thursday"]


def test_an_output_name_never_hides_a_decision_or_stands_for_two(tmp_path):
    one = decision("One", table(["x"], ["-|1|2"], outputs=["Two", "out"]))
    two = decision("Two", table(["x"], ["-|3"]))
    top = decision("Top", feel("Two"), requires=["One", "Two"])
    assert answer(load_dmn(tmp_path, one, two, top)) == 3
    with pytest.raises(InputError, match="goal='out'"):
        load_dmn(tmp_path, one, two, top, goal="out")


def test_an_input_may_share_its_name_with_its_decision(tmp_path):
    assert (
        answer(load_dmn(tmp_path, decision("size", table(["size"], ["> 1|size + 1"]))), size=2) == 3
    )


def entry(name, logic):
    variable = f'<variable name="{name}"/>' if name else ""
    return f"<contextEntry>{variable}{logic}</contextEntry>"


def test_knowledge_models_contexts_and_invocations(tmp_path):
    binding = f'<binding><parameter name="age"/>{feel("years + 1")}</binding>'
    logic = entry("Next year's band", f"<invocation>{feel('Band of age')}{binding}</invocation>")
    logic += entry(
        "", feel("Next year's band + Band of age(1) + sum(for a in ages return Band of age(a))")
    )
    rules = load_dmn(
        tmp_path,
        knowledge("Band of age", ["age"], table(["age"], ["< 18|1", ">= 18|10"])),
        decision("D", f"<context>{logic}</context>"),
    )
    assert answer(rules, years=17, ages=[3, 30, 40]) == 32
    assert check(tmp_path / "model.dmn").findings == []


def test_the_other_boxes(tmp_path):
    rows = "".join(
        f"<row>{feel(size)}{feel(cost)}</row>" for size, cost in [("1", "size"), ("2", "9")]
    )
    relation = f'<relation><column name="size"/><column name="cost"/>{rows}</relation>'
    chosen = f"<filter><in>{relation}</in><match>{feel('size > 0')}</match></filter>"
    costs = f'<for iteratorVariable="r"><in>{chosen}</in><return>{feel("r.cost")}</return></for>'
    other = f"<list>{feel('0')}</list>"
    logic = (
        f"<conditional><if>{feel('go')}</if><then>{costs}</then><else>{other}</else></conditional>"
    )
    rules = load_dmn(tmp_path, decision("D", logic))
    assert (answer(rules, go=True, size=5), answer(rules, go=False)) == ([5, 9], [0])


def test_a_list_of_one_becomes_the_value_that_is_declared(tmp_path):
    rules = load_dmn(tmp_path, decision("D", feel("[1, 5][item > x]"), type_ref="number"))
    assert answer(rules, x=2) == 5


@pytest.mark.parametrize(
    ("namespace", "number"),
    [
        ("http://www.omg.org/spec/DMN/20151101/dmn.xsd", "feel:number"),
        ("http://www.omg.org/spec/DMN/20180521/MODEL/", "number"),
        ("https://www.omg.org/spec/DMN/20211108/MODEL/", "double"),
        ("https://www.omg.org/spec/DMN/20230324/MODEL/", "tns:Amount"),
    ],
)
def test_versions(tmp_path, namespace, number):
    parts = [item("Amount", "number"), fact("x", number), decision("D", feel("x"))]
    rules = Rulebook.load(write_dmn(tmp_path, *parts, namespace=namespace))
    assert answer(rules, x="2.5") == 2.5


@pytest.mark.parametrize(
    ("parts", "named"),
    [
        ([decision("D", "")], "no decision table or expression"),
        ([fact("n", "number"), decision("D", feel("n.size"))], "no field `size`"),
        (
            [decision("D", text("literalExpression", "a + 1", 'expressionLanguage="/B-FEEL/"'))],
            "B-FEEL",
        ),
        ([decision("D", feel("1"), requires=["gone"])], "requires #gone"),
        (
            [decision("D", text("literalExpression", "a ? 1 : 2", 'expressionLanguage="groovy"'))],
            "groovy",
        ),
        (
            ['<import name="lib" namespace="urn:l"/>', decision("D", feel("lib.rate"))],
            "import `lib`",
        ),
        (
            ['<import name="lib" namespace="urn:l"/>', decision("D", feel("lib.f(1)"))],
            "import `lib`",
        ),
        (['<decisionService name="S"/>', decision("D", feel("S(1)"))], "decision service `S`"),
        ([decision("D", table(["x"], ["1|2"], policy="PRIORITY"))], "output values"),
        ([decision("D", table(["x"], ["1|x"], outputs=[RANKED], policy="PRIORITY"))], "row 1"),
        ([decision("D", table(["x"], ["1|2"], policy="BEST"))], "BEST"),
        ([decision("D", table(["x"], ["1"]))], "row 1"),
        (
            [decision("D", table(["x"], ["1|2|3"], outputs=["a", "b"], policy="COLLECT/SUM"))],
            "one output",
        ),
    ],
)
def test_what_is_not_supported_is_named(tmp_path, parts, named):
    with pytest.raises(InputError) as caught:
        load_dmn(tmp_path, *parts)
    assert named in caught.value.message
    assert '"D"' in caught.value.message


def test_a_decision_that_cannot_be_read_stops_only_the_goals_that_need_it(tmp_path):
    parts = [decision("Good", feel("1")), decision("Bad", feel("later()"))]
    assert answer(load_dmn(tmp_path, *parts, goal="Good")) == 1
    with pytest.raises(InputError, match='"Bad"'):
        load_dmn(tmp_path, *parts, decision("Top", feel("Bad"), requires=["Bad"]), goal="Top")


def test_paths_without_end_are_refused(tmp_path):
    with pytest.raises(InputError, match="nest"):
        load_dmn(tmp_path, decision("D", feel("a" + ".b" * 400)))


def test_an_undeclared_list_that_is_summed_holds_numbers(tmp_path):
    rules = load_dmn(tmp_path, decision("D", feel("sum(xs) / count(xs)")))
    assert answer(rules, xs="1, 2") == 1.5
    with pytest.raises(InputError, match="must be a number"):
        ASKING.solve(rules, facts={"xs": "some"})


def test_a_circle_is_shown(tmp_path):
    with pytest.raises(InputError, match="A needs B needs A"):
        load_dmn(
            tmp_path, decision("A", feel("B"), requires="B"), decision("B", feel("A"), requires="A")
        )


def test_functions_that_double_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("askfirst.readers.feel.compiler.MAX_EXPANSION", 2_000)
    layers = [knowledge(f"f{n}", ["x"], feel(f"f{n + 1}(x) + f{n + 1}(x)")) for n in range(30)]
    with pytest.raises(InputError, match="expand past"):
        load_dmn(
            tmp_path, *layers, knowledge("f30", ["x"], feel("x")), decision("D", feel("f0(y)"))
        )


@pytest.mark.parametrize(
    "doctype",
    [
        '<!DOCTYPE d [<!ENTITY a "1"><!ENTITY e "&a;&a;">]>',
        '<!DOCTYPE d [<!ENTITY e SYSTEM "{file}">]>',
        '<!DOCTYPE d SYSTEM "{url}">',
        '<!DOCTYPE d [<!ENTITY % p SYSTEM "{url}">%p;]>',
    ],
)
def test_entities_are_never_expanded_or_fetched(tmp_path, doctype):
    (secret := tmp_path / "secret.txt").write_text("4242")
    path = write_dmn(
        tmp_path, decision("D", "<literalExpression><text>&e;</text></literalExpression>")
    )
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/d.dtd"
        path.write_text(doctype.format(file=secret.as_uri(), url=url) + path.read_text())
        with pytest.raises(InputError, match="DOCTYPE"):
            Rulebook.load(path)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not well-formed"),
        (b"<definitions><decision>", "not well-formed"),
        (b"<html/>", "not a DMN model"),
        (b"<definitions/>", "no decision"),
        (b'<?xml version="1.0" encoding="nope"?><definitions/>', "encoding"),
        (b"<definitions>" + b"<a>" * 200, "nest"),
        (b" " * (33 * 2**20), "32 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_named(tmp_path, content, cause):
    (path := tmp_path / "bad.dmn").write_bytes(content)
    with pytest.raises(InputError, match=cause) as caught:
        Rulebook.load(path)
    assert caught.value.file == str(path)


def test_text_in_a_structure_stays_text_and_names_are_shown_as_words(tmp_path):
    rules = load_dmn(tmp_path, decision("Code", feel("homeAddress.postCode")))
    turn = ASKING.solve(rules, facts={"homeAddress": {"postCode": "12345"}})
    assert turn.answers[0].value == "12345"
    assert "home address post code" in " ".join(turn.explanation).lower()


def test_not_among_other_tests_is_refused(tmp_path):
    with pytest.raises(InputError, match="must enclose all"):
        load_dmn(tmp_path, decision("D", table(["x"], ["not(1), 2|1"])))
