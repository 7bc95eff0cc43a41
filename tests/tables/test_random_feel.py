"""Random FEEL, interviewed: an early answer must be the one that all the facts would give."""

import random
from datetime import date
from fractions import Fraction

import pytest

from askfirst.problem import Undefined
from askfirst.problem.display import to_json
from askfirst.problem.evaluate import Evaluation
from askfirst.readers.facts import read_facts
from tests.tables.models import ASKING, decision, fact, feel, item, load_dmn

FACTS = {
    "x": ("number", [0, 1, -2, Fraction(5, 2)]),
    "y": ("number", [0, 3, -1]),
    "p": ("boolean", [True, False]),
    "q": ("boolean", [True, False]),
    "s": ("string", ["red", "blue"]),
    "d": ("date", [date(2030, 1, 31), date(2028, 2, 29)]),
    "xs": ("Numbers", [[1], [0, 5]]),
}
# N stands for a number, B for a boolean, S for a string and D for a date.
LEAVES = {
    "N": ["x", "y", "x", "0", "2", "null"],
    "B": ["p", "q", "true", "x = null", "s != null"],
    "S": ["s", '"red"', '"re"'],
    "D": ["d", '@"2029-01-01"'],
}
FORMS = {
    "N": [
        *("N + N", "N - N", "N * 2", "N / N", "max(N, N)", "floor(N)", "modulo(N, 2)", "D.year"),
        *("if B then N else N", "string length(S)", "sum(xs)", "decimal(N, 0)", "[N, N][N]"),
        *("{a: N, b: N}.a", "count(xs[item > N])", "(D - D).days"),
    ],
    "B": [
        *("B and B", "B or B", "not(B)", "N < N", "N = N", "N != N", "S = S", "D < D", "B = B"),
        *("N in [0..2)", 'S in ("red", "blue")', "contains(S, S)", "N in xs", "N = null"),
        *("if B then B else B", "some i in xs satisfies i > N", "[N, B] = [N, B]"),
    ],
    "S": ["if B then S else S", "S + S", "upper case(S)", "string(N)"],
    "D": ["if B then D else D", 'D + @"P1M"', "max(D, D)"],
}


def expression(rng, kind, depth):
    if depth == 0 or rng.random() < 0.15:
        return f"({rng.choice(LEAVES[kind])})"
    parts = (expression(rng, c, depth - 1) if c in FORMS else c for c in rng.choice(FORMS[kind]))
    return f"({''.join(parts)})"


def check(folder, seed):
    rng = random.Random(seed)
    logic = expression(rng, rng.choice("NBBS"), 3)
    declared = [fact(name, type_ref) for name, (type_ref, _) in FACTS.items()]
    numbers = item("Numbers", "number", collection=True)
    rules = load_dmn(folder, numbers, *declared, decision("D", feel(logic)))
    problem = rules._book.problem
    case = {name: rng.choice(values) for name, (_, values) in FACTS.items()}
    given = {name: None for name in case if rng.random() < 0.1}
    case |= {name: None for name in case if problem.variables[name].nullable and rng.random() < 0.3}
    case |= given
    investigation = ASKING.start(rules, given)
    for _ in case:
        if question := investigation.turn.question:
            value = case[question.slot]
            listed = value is None or not question.choices or value in question.choices
            investigation.reply(value if listed else "something else")
    expected = Evaluation(read_facts(problem, case), problem.definitions)(problem.goals[0].expr)
    assert not isinstance(expected, Undefined)
    values = [each["value"] for each in investigation.turn.to_dict()["answers"]]
    assert values == [to_json(expected)], (logic, case, investigation.turn.message)


@pytest.mark.parametrize("seed", range(60))
def test_an_interview_ends_with_the_value_of_the_whole_case(tmp_path, seed):
    check(tmp_path, seed)
