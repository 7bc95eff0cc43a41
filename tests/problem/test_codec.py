import json
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction

import pytest

from askfirst import InputError, Rulebook
from askfirst.problem import Const, Goal, Months, Problem, Record, Undefined, op
from askfirst.problem.codec import dump_problem, dump_value, load_problem, load_value
from askfirst.readers.english import read_text
from askfirst.runtime.rulebook import EXAMPLES
from tests.asking import stories


def through_json(data):
    return json.loads(json.dumps(data))


@pytest.mark.parametrize(
    "value",
    [
        *(None, True, 0, -(10**99), Fraction(-7, 3), "", "\x00"),
        *(date(2020, 2, 29), datetime(2020, 1, 1, 5, tzinfo=UTC), time(1, 2, 3, 4)),
        *(timedelta(days=-3, microseconds=1), Months(14), Undefined("why")),
        (1, (True, "a"), Record((("number", Fraction(1, 2)), ("node", None)))),
    ],
    ids=repr,
)
def test_values_survive(value):
    assert repr(load_value(through_json(dump_value(value)))) == repr(value)


@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("*.yaml")), ids=lambda file: file.stem)
def test_rulebooks_survive(file):
    dumped = dump_problem(Rulebook.load(file)._book.problem)
    assert dump_problem(load_problem(through_json(dumped))) == dumped


@pytest.mark.parametrize("text", [stories.UNKNOWN_VERB, stories.MISSING_TOTAL_COUNT])
def test_stories_survive(text):
    problem = read_text(text)
    assert repr(load_problem(through_json(dump_problem(problem)))) == repr(problem)


def test_shared_nodes_stay_shared():
    expr = Const(1)
    for _ in range(3000):
        expr = op("add", expr, expr)
    dumped = through_json(dump_problem(Problem("rulebook", "", {}, (Goal("g", expr, "g"),))))
    left, right = load_problem(dumped).goals[0].expr.args
    assert left is right


def test_a_newer_format_is_refused():
    with pytest.raises(InputError, match="newer"):
        load_problem({"format": 99})
