"""Teaching closes the loop on the sinks."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from askfirst import Engine, InputError, RuntimeConfig
from askfirst.tools.teach import Teacher

STAMPS = "Mia has 9 stamps. She blorps 4 stamps. How many stamps does she have now?"


def askfirst(*arguments):
    return subprocess.check_output(
        [Path(sys.executable).parent / "askfirst", *arguments], text=True
    )


def test_the_listed_command_makes_the_same_input_answered_until_it_is_forgotten(tmp_path):
    config = RuntimeConfig(data_dir=tmp_path / "my data")
    engine, teacher = Engine(config), Teacher(config)
    assert [engine.solve(STAMPS).terminal for _ in range(2)] == ["PROPOSAL_EMITTED"] * 2
    listing = askfirst("teach", "--data-dir", config.data_dir)
    assert "blorp (verb, 2 times)" in listing
    (command,) = [line for line in listing.splitlines() if "blorp loss" in line]
    askfirst(*shlex.split(command, comments=True)[1:])
    assert engine.solve(STAMPS).answers[0].value == 5
    assert teacher.review().proposals == ()
    forgot = askfirst("teach", "--json", "--data-dir", config.data_dir, "forget", "Blorp")
    assert json.loads(forgot) == [{"kind": "verb", "word": "blorp", "meaning": "loss"}]
    assert engine.solve(STAMPS).terminal == "PROPOSAL_EMITTED"
    assert teacher.clear() == 2


def test_wording_is_reviewed_only_with_the_gate_on(tmp_path):
    asking = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)
    wording = Engine(asking).solve(STAMPS).question.text
    assert Teacher(asking).review().questions[0].examples[0].question in wording
    assert (
        Teacher(RuntimeConfig(data_dir=tmp_path)).review().questions[0].examples[0].question is None
    )


def test_a_bad_lesson_is_refused_and_a_phrasal_verb_is_not(tmp_path):
    teacher = Teacher(RuntimeConfig(data_dir=tmp_path))
    for word, meaning in [("", "loss"), ("b4", "loss"), ("x" * 61, "loss"), ("blorp", "less")]:
        with pytest.raises(InputError):
            teacher.accept_verb(word, meaning)
    assert teacher.lessons() == ()
    assert teacher.accept_verb(" Blorp  up", "Gain").word == "blorp up"
