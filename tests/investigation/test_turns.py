"""The Turn, its snapshot, and keys."""

import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError
from datetime import date
from fractions import Fraction

import pytest
from pydantic import ConfigDict, TypeAdapter

import askfirst
from askfirst import Engine, InputError, Rulebook, RuntimeConfig, assess
from askfirst.investigation.attempts import PATTERNS
from askfirst.runtime.shapes import TurnDict
from benchmarks.interviewer import reply_to
from tests.asking import stories
from tests.investigation.books import PASS, SERVICE, SUM, book, booleans

STORIES = [text for name, text in vars(stories).items() if name.isupper() and isinstance(text, str)]
DIVIDE = "facts:\n  n: {type: integer}\nrules:\n  share: 7 / n\ngoal: share"
AGE = """
facts:
  born: {type: date}
rules:
  age: years_between(born, today())
goal: age
"""


def test_the_public_api_is_these_names():
    assert askfirst.__all__ == [
        *("Decision", "Engine", "InputError", "Investigation", "Rulebook", "RuntimeConfig", "Turn"),
        *("ask_serving_enabled", "assess", "check", "diff", "select_behaviour"),
    ]
    members = {
        "Engine": "close config decide delete investigations open ping purge resume "
        "solve start verify",
        "Investigation": "alternatives answers at back export id language mermaid note origin "
        "remove reply revise set_language skip snapshots tell title "
        "transcript turn turn_number",
        "Rulebook": "describe example from_schema languages load parse title with_goal",
    }
    for name, public in members.items():
        assert [m for m in dir(getattr(askfirst, name)) if m[0] != "_"] == public.split()


def test_assessing_loads_neither_the_solver_nor_a_reader():
    program = (
        "import sys; from askfirst import assess, select_behaviour;"
        "select_behaviour(assess({'situationGraph': {'nodes': []}})); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert "askfirst.assessment" in loaded
    for heavy in ("z3", "askfirst.readers", "askfirst.reasoning", "askfirst.problem"):
        assert heavy not in loaded


@pytest.mark.parametrize("gate", [False, True])
@pytest.mark.parametrize("source", [*STORIES, "", book(SUM), book(PASS)])
def test_every_turn_is_json_of_the_published_shape(source, gate):
    engine = Engine(RuntimeConfig(ask_serving_enabled=gate))
    shape = TypeAdapter(list[TurnDict], config=ConfigDict(extra="forbid", strict=True))
    for turn in (engine.solve(source), engine.start(source).turn):
        data = turn.to_dict()
        assert shape.validate_python([data]) == [json.loads(json.dumps(data))]
        assert bool(data["answers"]) == (data["terminal"] == "ANSWERED")
        assert data["assessment"]["version"] == "v0.2"
        assert pickle.loads(pickle.dumps(turn)) == turn


def test_a_turn_cannot_be_changed_through_what_it_hands_out(asking):
    investigation = asking.start(book(PASS))
    before = investigation.export()
    investigation.turn.to_dict()["assessment"]["phase"].clear()
    investigation.snapshots[0]["situationGraph"]["nodes"][0].clear()
    assert investigation.export() == before
    with pytest.raises(FrozenInstanceError):
        investigation.turn.message = ""


def emptied(data):
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            emptied(part)
        data.clear()


@pytest.mark.parametrize("source", [stories.TWO_SLOTS, Rulebook.example("household-support")])
def test_no_part_of_a_turn_is_shared_with_its_dict(asking, source):
    investigation = asking.start(source)
    for _ in range(40):
        turn, before = investigation.turn, repr(investigation.turn)
        emptied(turn.to_dict())
        assert repr(investigation.turn) == before
        if turn.finished:
            break
        investigation.reply(reply_to(turn.question.to_dict(), 0))


def test_numbers_are_json_numbers_and_exact(asking):
    (answer,) = asking.solve(book(DIVIDE), {"n": 3}).to_dict()["answers"]
    assert (answer["value"], answer["exact"]) == (7 / 3, "7/3")


def test_division_by_zero_is_never_an_answer(asking):
    turn = asking.solve(book(DIVIDE), {"n": 0})
    assert (turn.terminal, turn.family) == ("REFUSED", "undefined_result")
    assert "division by zero" in turn.message


@pytest.mark.parametrize("source", [stories.TWO_SLOTS, book(SERVICE), booleans(6)])
def test_each_turn_carries_the_assessment_of_its_own_snapshot(asking, source):
    investigation = asking.start(source)
    replies = iter([9, 4, 4])
    while question := investigation.turn.question:
        investigation.reply(True if question.type == "boolean" else next(replies))
    snapshots = investigation.snapshots
    for index, entry in enumerate(investigation.transcript):
        expected = assess(snapshots[index], snapshots[:index], version="v0.2")
        assert {**entry["turn"]["assessment"], "assessedAt": ""} == {**expected, "assessedAt": ""}
        nodes = snapshots[index]["situationGraph"]["nodes"]
        links = {target for node in nodes for target in node["affects"] + node["dependsOn"]}
        assert links <= {node["id"] for node in nodes}
        assert snapshots[index]["diagnostics"]["reasoningPattern"] in {None, *PATTERNS.values()}
    assert investigation.turn.assessment["phase"]["value"] == "concluding"


def test_a_fact_is_a_node_only_once_the_conversation_has_opened_it(asking):
    (snapshot,) = asking.start(booleans(30)).snapshots
    nodes = snapshot["situationGraph"]["nodes"]
    assert [node["id"] for node in nodes if node["kind"] == "unknown"] == ["fact:f0", "goal:result"]


def test_labels_stay_text_in_mermaid(asking):
    rules = PASS.replace("label: Travel pass", """label: 'a"] --> <b>`x`</b>'""")
    chart = asking.start(book(rules)).mermaid()
    assert chart.startswith("flowchart LR\n")
    assert "#34;#93; --#62; #60;b#62;#96;x#96;" in chart
    assert chart.count("-->") == 2


def test_the_explanation_quotes_the_story_and_marks_it(asking):
    turn = asking.solve(stories.COMPLETE)
    assert "Nia had 9 stamps" in turn.explanation[0]
    assert "9 − 4 = 5" in turn.explanation[-1]
    assert any(
        "lost 4" in stories.COMPLETE[m.start : m.end] for m in turn.marks if m.role == "used"
    )


@pytest.mark.parametrize("key", [5, 5.0, "five", "5 stamps", Fraction(5)])
def test_a_key_that_agrees(asking, key):
    turn = asking.solve(stories.COMPLETE, key=key)
    assert (turn.terminal, turn.key) == ("ANSWERED", "right")


@pytest.mark.parametrize("key", [6, 0, "5.5"])
def test_a_key_that_differs_is_a_contradiction(asking, key):
    turn = asking.solve(stories.COMPLETE, key=key)
    assert (turn.terminal, turn.answers, turn.key) == ("CONTRADICTION_DETECTED", (), "wrong")
    assert turn.conflict[-1].text == f"The key says {key}."


def test_a_key_never_supplies_a_missing_fact(asking):
    assert asking.solve(stories.ONE_SLOT, key=5).terminal == "QUESTION_NEEDED"
    assert asking.start(stories.ONE_SLOT, key=5).reply(10).key == "wrong"


def test_today_can_be_set_in_the_config_or_for_one_call():
    engine = Engine(RuntimeConfig(today=date(2026, 2, 27)))
    facts = {"born": "2008-03-01"}
    assert engine.solve(book(AGE), facts).answers[0].value == 17
    assert engine.solve(book(AGE), facts, today="2026-03-01").answers[0].value == 18
    with pytest.raises(InputError, match="today='soon'"):
        engine.solve(book(AGE), facts, today="soon")


@pytest.mark.parametrize("source", [None, 5, b"bytes"])
def test_a_source_of_the_wrong_type_is_an_error(asking, source):
    with pytest.raises(InputError, match="text or a Rulebook"):
        asking.solve(source)


def test_an_engine_and_a_rulebook_are_shared_between_threads(asking):
    shared = book(SERVICE)

    def interview(age):
        investigation = asking.start(shared)
        while question := investigation.turn.question:
            investigation.reply({"age": age, "years_worked": 5, "pets": 1}[question.slot])
        return investigation.turn.answers[0].value

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(interview, range(20, 60))) == list(range(26, 66))
