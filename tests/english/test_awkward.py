"""Problems written to draw a wrong answer: each may be refused, and none may be got wrong."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(("name", "least"), [("awkward.txt", 50), ("misread.txt", 30)])
def test_no_awkward_problem_is_answered_wrongly(asking, name, least):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    problems = [line.rsplit(" | ", 1) for line in lines if not line.startswith("#")]
    given = [
        (text, answer.exact, right.split(","))
        for text, right in problems
        for answer in asking.start(text).turn.answers
    ]
    assert [(text, exact) for text, exact, right in given if exact not in right] == []
    assert len(given) >= least
