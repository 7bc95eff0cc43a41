"""Problems written to draw a wrong answer: each may be refused, and none may be got wrong."""

from pathlib import Path

LINES = Path(__file__).with_name("awkward.txt").read_text(encoding="utf-8").splitlines()
PROBLEMS = [line.rsplit(" | ", 1) for line in LINES if not line.startswith("#")]


def test_no_awkward_problem_is_answered_wrongly(asking):
    given = [
        (text, answer.exact, right.split(","))
        for text, right in PROBLEMS
        for answer in asking.start(text).turn.answers
    ]
    assert [(text, exact) for text, exact, right in given if exact not in right] == []
    assert len(given) >= 60
