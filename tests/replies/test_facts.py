import random
from fractions import Fraction as F

import pytest

from askfirst import Engine, Rulebook
from askfirst.errors import InputError
from askfirst.problem import Choice, Const, Definition, Problem, Record, Variable
from askfirst.readers.facts import UNKNOWN, fact_reader, read_facts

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


def test_a_near_miss_is_never_something_else_unless_it_is_quoted():
    with pytest.raises(InputError, match='close to "gold"'):
        read_facts(problem(), {"tier": "glod"})
    assert read_facts(problem(), {"tier": '"glod"'}) == {"tier": "glod"}


def test_two_texts_that_are_compared_never_differ_by_case_alone():
    book = Rulebook.parse("facts: {a: text, b: text}\nrules: {same: a == b}\ngoal: same")
    assert Engine().solve(book, {"a": "Leeds", "b": "LEEDS"}).answers[0].value is True


@pytest.mark.parametrize("name", ["age", "net_income", "home", "tier", "note"])
def test_the_quick_reader_of_a_column_agrees_with_the_reader_of_facts(name):
    rng, rules = random.Random(1), problem()
    cells = [None, "", "n/a", True, "Rented", "glod", "1k a month", "007", "٣", 1e300, 10**100]
    for _ in range(300):
        number = round(rng.uniform(-20, 150), rng.randrange(4))
        cells += [number, str(number), int(number), str(int(number))]

    def outcome(read, cell):
        try:
            return repr(read(cell))
        except InputError as error:
            return str(error)

    quick = fact_reader(rules, name)
    for cell in cells:
        slow = outcome(lambda raw: read_facts(rules, {name: raw}).get(name, UNKNOWN), cell)
        assert outcome(quick, cell) == slow


def test_a_files_notation_settles_what_would_be_doubtful():
    assert fact_reader(problem(), "net_income", decimal=",")("1.250") == 1250
    assert fact_reader(problem(), "net_income", decimal=",")("1,250") == F(5, 4)
    assert fact_reader(problem(), "net_income", decimal=".")("1.250") == F(5, 4)
