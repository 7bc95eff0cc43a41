"""Facts that are given for a model's lists, structures and allowed values."""

import pytest

from askfirst import InputError
from askfirst.forgetting import forget
from askfirst.problem.operators.feel import patterns
from tests.tables.models import (
    ASKING,
    answer,
    decision,
    fact,
    feel,
    item,
    load_dmn,
    table,
    text,
)


def echo(folder, inner, *, collection=True):
    """A model whose result is its one fact."""
    declared = item("T", inner, collection=collection)
    return load_dmn(folder, declared, fact("x", "T"), decision("D", feel("x")))


@pytest.mark.parametrize(
    ("inner", "typed", "expected"),
    [
        ("number", "1,2,3", [1, 2, 3]),
        ("number", "100, 200, 300", [100, 200, 300]),
        ("number", "[1500, 2.5]", [1500, 2.5]),
        ("number", "1500", [1500]),
        ("string", "red, dark green", ["red", "dark green"]),
        ("string", "red\ngreen", ["red", "green"]),
        ("string", '"red, white and blue", green', ["red, white and blue", "green"]),
        ("string", "['a', 'b']", ["a", "b"]),
        ("string", "O'Neill, d'Arc", ["O'Neill", "d'Arc"]),
        ("Any", '1, "2", x', [1, "2", "x"]),
    ],
)
def test_a_list_as_it_is_typed(tmp_path, inner, typed, expected):
    assert answer(echo(tmp_path, inner), x=typed) == expected


@pytest.mark.parametrize(
    ("inner", "typed"),
    [
        *(("number", each) for each in ("1,000, 2,500", "100,200,300", "1,500", "1,5, 2")),
        *(("string", each) for each in ("red and green", "a; b", "none", "[a], [b]", '"a, b')),
    ],
)
def test_a_list_with_two_readings_is_asked_for_again(tmp_path, inner, typed):
    rules = echo(tmp_path, inner)
    with pytest.raises(InputError, match="items are not clear"):
        answer(rules, x=typed)
    investigation = ASKING.start(rules)
    investigation.reply(typed)
    assert investigation.turn.question.slot == "x"


def test_a_misspelt_field_of_an_item_is_not_null(tmp_path):
    rules = echo(tmp_path, {"size": "number"})
    assert answer(rules, x=[{"size": 2, "more": 1}]) == [{"size": 2, "more": 1}]
    with pytest.raises(InputError, match="no field `Size`: it has size"):
        answer(rules, x=[{"Size": 2}])


def test_a_list_of_itself_has_only_lists_in_it(tmp_path):
    rules = echo(tmp_path, "T")
    assert answer(rules, x=[[], [[]]]) == [[], [[]]]
    with pytest.raises(InputError, match="must be a list"):
        answer(rules, x=[1])


@pytest.mark.parametrize(
    "inner",
    [
        text("allowedValues", "1, 2"),
        "<typeRef>number</typeRef>" + text("allowedValues", '>= "a", 2'),
    ],
)
def test_allowed_values_bind_whatever_their_kind(tmp_path, inner):
    rules = echo(tmp_path, inner, collection=False)
    assert answer(rules, x=2) == 2
    assert not ASKING.solve(rules, facts={"x": 5}).answers


def test_allowed_values_may_name_an_input_that_nothing_else_does(tmp_path):
    inner = "<typeRef>number</typeRef>" + text("allowedValues", "<= limit")
    rules = echo(tmp_path, inner, collection=False)
    assert answer(rules, x=2, limit=3) == 2
    assert not ASKING.solve(rules, facts={"x": 5, "limit": 3}).answers


def test_an_input_with_a_field_is_a_structure_whatever_its_column_says(tmp_path):
    column = "<input>" + text("inputExpression", "x", 'typeRef="dateTime"') + "</input>"
    rules = load_dmn(tmp_path, decision("D", table([column], ["-|x.size"])))
    assert answer(rules, x={"size": 3}) == 3


def test_a_pattern_that_is_a_fact_can_be_forgotten(tmp_path):
    rules = load_dmn(tmp_path, decision("D", feel('matches("aa", p)')))
    assert answer(rules, p="a+") is answer(rules, p=r"(a)\1") is True
    assert patterns.xpath.cache_info().currsize
    forget()
    assert not patterns.xpath.cache_info().currsize


def test_a_field_that_is_used_first_is_no_fact_if_the_whole_is_then_compared(tmp_path):
    rules = load_dmn(tmp_path, decision("D", feel('[a.days, a > 0, a > @"2030-01-01"]')))
    assert answer(rules, a=1) == [None, True, None]
