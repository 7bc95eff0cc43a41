from fractions import Fraction as F

import pytest

from askfirst.errors import InputError
from askfirst.problem import Choice, Const, Definition, Problem, Record, Variable
from askfirst.readers.facts import read_facts

HOMES = (Choice("owned", "owned"), Choice("rented", "rented"))
VARIABLES = [
    Variable("age", "integer", "Your age", min=0, max=120),
    Variable("net_income", "number", "income", unit="GBP/year"),
    Variable("home", "choice", "home", choices=HOMES),
    Variable("tier", "choice", "tier", choices=(Choice("gold", "gold"),), open=True),
    Variable("note", "text", "note"),
    Variable("data", "any", "data"),
    Variable("children", "list", "children", max=2),
    *(Variable(f"children[{n}].age", "integer", "age of the child") for n in range(2)),
    Variable("Loan.rate", "number", "rate"),
    Variable("Loan.term", "number", "term"),
]


def problem(origin="rulebook"):
    rules = {"eligible": Definition("eligible", Const(True), "eligible")}
    return Problem(origin, "Title", {each.name: each for each in VARIABLES}, (), rules)


@pytest.mark.parametrize(
    ("facts", "values"),
    [
        ({"age": "seventy", "home": "Rented"}, {"age": 70, "home": "rented"}),
        ({" Net Income": 0.1, "your age": 7}, {"net_income": F(1, 10), "age": 7}),
        ({"age": None, "home": "", "net_income": "n/a", "children": None}, {}),
        ({"tier": "bronze", "note": "unknown"}, {"tier": "bronze", "note": "unknown"}),
        ({"children": [{"age": 3}, {}]}, {"children": 2, "children[0].age": 3}),
        ({"children": '[{"age": 3}]'}, {"children": 1, "children[0].age": 3}),
        ({"children": "1", "children[0].age": 3}, {"children": 1, "children[0].age": 3}),
        ({"Loan": {"rate": 0.5}}, {"Loan.rate": F(1, 2)}),
        ({"data": [{"a": 1.5}]}, {"data": (Record((("a", F(3, 2)),)),)}),
    ],
)
def test_facts_become_exact_values(facts, values):
    assert read_facts(problem(), facts) == values
    assert read_facts(problem(), values) == values


def test_none_is_null_in_a_dmn_model():
    values = read_facts(problem("dmn"), {"age": None, "Loan": None})
    assert values == {"age": None, "Loan.rate": None, "Loan.term": None}


def test_a_dmn_structure_is_present_when_any_part_of_it_is_given():
    model = problem("dmn")
    model.variables["Loan"] = Variable("Loan", "boolean", "loan")
    assert read_facts(model, {"Loan.rate": 1}) == {"Loan": True, "Loan.rate": 1}
    assert read_facts(model, {"Loan": {}}) == {"Loan": True}
    assert read_facts(model, {"Loan": None}) == {
        "Loan": False,
        "Loan.rate": None,
        "Loan.term": None,
    }


@pytest.mark.parametrize("origin", ["dmn", "table"])
def test_letter_case_never_makes_a_named_choice_something_else(origin):
    assert read_facts(problem(origin), {"tier": "GOLD"}) == {"tier": "gold"}


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"agee": 1}, 'did you mean "age"'),
        ({"zzz": 1}, "the facts are age, net_income"),
        ({"eligible": True}, "worked out by the rules"),
        ({"age": 121}, "age: 121 is too high"),
        ({"age": True}, "not a number"),
        ({"age": 1, "Age": 2}, "twice"),
        ({"home": 2}, "not one of the choices"),
        ({"children": [{}, {}, {}]}, "the most it can be is 2"),
        ({"children": [{"height": 1}]}, r"children\[0\].height"),
        ({"Loan": 5}, "rate, term"),
        ([("age", 1)], "map names to values"),
    ],
)
def test_a_bad_fact_is_named(facts, message):
    with pytest.raises(InputError, match=message):
        read_facts(problem(), facts)


def test_a_storys_inner_quantities_cannot_be_given():
    with pytest.raises(InputError, match="no fact"):
        read_facts(problem("text"), {"age": 1})
