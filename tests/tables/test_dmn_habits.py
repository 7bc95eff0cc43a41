"""Empty results, values that do not convert, and the habits of authors and of Camunda."""

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig
from tests.tables.models import (
    ASKING,
    answer,
    decision,
    fact,
    feel,
    interview,
    load_csv,
    load_dmn,
    table,
    text,
    write_dmn,
)

CAMUNDA_7 = 'exporter="Camunda Modeler"'
CAMUNDA_8 = f'{CAMUNDA_7} executionPlatform="Camunda Cloud"'


def saved_by(folder, mark, *parts):
    path = write_dmn(folder, *parts)
    path.write_text(path.read_text().replace('name="Model"', f'name="Model" {mark}'))
    return Rulebook.load(path)


def column(name, type_ref):
    typed = f'typeRef="{type_ref}"'
    return f"<input>{text('inputExpression', name, typed)}</input>"


@pytest.mark.parametrize(
    ("policy", "empty"),
    [("COLLECT", []), ("RULE ORDER", []), ("COLLECT/COUNT", 0), ("COLLECT/SUM", None)],
)
def test_no_matching_row(tmp_path, policy, empty):
    rules = load_dmn(tmp_path, decision("D", table(["x"], ["> 5|1"], policy=policy)))
    assert answer(rules, x=1) == empty
    sheet = f"Hit policy: {policy.replace('/', ' ')}\nX,Result: Y\n> 5,1\n"
    assert answer(load_csv(tmp_path, sheet), X=1) == empty


@pytest.mark.parametrize(
    ("policy", "standard", "camunda"),
    [
        ("COLLECT", [None, 4, 2], [4, 2]),
        ("COLLECT/SUM", None, 6),
        ("COLLECT/MIN", None, 2),
        ("COLLECT/COUNT", 3, 2),
        ("FIRST", None, None),
    ],
)
def test_a_blank_output(tmp_path, policy, standard, camunda):
    model = decision("D", table(["x"], ["> 0|", "> 1|4", "> 2|2"], policy=policy))
    assert answer(load_dmn(tmp_path, model), x=3) == standard
    assert answer(saved_by(tmp_path, CAMUNDA_7, model), x=3) == camunda


def test_camunda_collects_one_output_without_its_blanks(tmp_path):
    rows = table(["x"], ['> 0||"a"', '> 1|4|"b"'], outputs=["fee", "why"], policy="COLLECT")
    parts = decision("Fees", rows), decision("D", feel("sum(fee)"), requires=["Fees"])
    assert answer(saved_by(tmp_path, CAMUNDA_7, *parts), x=3) == 4


@pytest.mark.parametrize(
    ("declared", "typed", "cell", "value"),
    [
        ("string", "integer", "> 3", "5"),
        ("number", "string", '"5"', 5),
        ("string", "boolean", "true", "true"),
    ],
)
def test_camunda_7_converts_a_value_to_its_column(tmp_path, declared, typed, cell, value):
    rows = table([column("s", typed)], [f"{cell}|1", "-|2"], policy="FIRST")
    parts = fact("s", declared), decision("D", rows)
    assert answer(saved_by(tmp_path, CAMUNDA_7, *parts), s=value) == 1
    assert answer(saved_by(tmp_path, CAMUNDA_8, *parts), s=value) == 2


def test_what_camunda_cannot_convert_picks_no_row(tmp_path):
    def load(declared, typed):
        rows = table([column("s", typed)], ["> 3|1", "-|2"], policy="FIRST")
        return saved_by(tmp_path, CAMUNDA_7, fact("s", declared), decision("D", rows))

    assert not ASKING.solve(load("string", "integer"), {"s": "many"}).answers
    with pytest.raises(InputError, match="change the column's type"):
        load("number", "string")


def test_camunda_7_converts_a_result(tmp_path):
    rows = table(["x"], ['-|"7"'], outputs=['<output name="n" typeRef="integer"/>'])
    assert answer(saved_by(tmp_path, CAMUNDA_7, decision("D", rows))) == 7


@pytest.mark.parametrize(
    ("test", "good"),
    [
        ('date(?) >= date("2025-01-01")', "1 March 2025"),
        ("number(?) > 1000", "1,500"),
        ('duration(?) > duration("P1D")', "P2D"),
    ],
)
def test_text_that_the_model_cannot_convert_is_asked_again(tmp_path, test, good):
    rows = table([column("s", "string")], [f"{test}|1", "-|2"], policy="FIRST")
    investigation = ASKING.start(load_dmn(tmp_path, fact("s", "string"), decision("D", rows)))
    assert investigation.reply("soonish").question.slot == "s"
    assert investigation.reply(good).answers[0].value == 1


@pytest.mark.parametrize(
    ("logic", "facts"),
    [
        ("date(substring(s, 1, 10)) > today()", {"s": "next week"}),
        ("date(2031, m, 31) > today()", {"m": 2}),
    ],
)
def test_a_failed_conversion_never_picks_a_branch(tmp_path, logic, facts):
    rules = load_dmn(tmp_path, decision("D", feel(f'if {logic} then "later" else "sooner"')))
    turn = ASKING.solve(rules, facts)
    assert (turn.terminal, "date() cannot read" in turn.message) == ("REFUSED", True)


@pytest.mark.parametrize("test", ["date(s) != null", "date(s) instance of date"])
def test_a_model_may_ask_whether_text_converts(tmp_path, test):
    logic = feel(f"if {test} then date(s).year else 0")
    rules = load_dmn(tmp_path, fact("s", "string"), decision("D", logic))
    assert [answer(rules, s=s) for s in ("soon", "2031-02-03")] == [0, 2031]


@pytest.mark.parametrize(
    ("logic", "value"),
    [
        ("[1 < 2 <= 2, 1 < 3 < 2, 9 > 5 > 1, 1 < 2 = true]", [True, False, True, True]),
        ("[True, FALSE, Null, {True: 1}.True]", [True, False, None, 1]),
        ('[{item: "a", n: 1}, {item: "b", n: 2}][item = "b"].n', [2]),
        ('[{item: "a"}, {item: "b", n: 2}][item = "b"].n', [2]),
        ('string(@"2030-03-30T12:00:00@Europe/Rome" + @"P1M")', "2030-04-30T12:00:00@Europe/Rome"),
        ('(@"2030-03-30T12:00:00@Europe/Rome" + @"P1D").hour', 13),
        ('(@"2030-03-31T12:00:00@Europe/Rome" - @"2030-03-30T12:00:00@Europe/Rome").hours', 23),
        ('date and time("2030-01-01T00:00:00@Europe")', None),
    ],
)
def test_feel_as_it_is_meant(tmp_path, logic, value):
    assert answer(load_dmn(tmp_path, decision("D", feel(logic)))) == value


def test_a_fact_may_be_called_true(tmp_path):
    rules = load_dmn(tmp_path, fact("True", "number"), decision("D", feel("True + 1")))
    assert interview(rules, {"True": 1})[1]["answers"][0]["value"] == 2


def test_a_named_zone_survives_being_stored(tmp_path):
    logic = feel('(@"2030-03-30T12:00:00@Europe/Rome" + @"P1D" * n).hour')
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)
    with Engine(config) as engine:
        name = engine.start(load_dmn(tmp_path, decision("D", logic))).id
    with Engine(config) as engine:
        assert engine.resume(name).reply(2).answers[0].value == 13
