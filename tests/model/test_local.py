"""A real model in this process. It is downloaded, so these run only if TEST_MODEL names one."""

import os
import sys

import pytest

from askfirst import Engine, RuntimeConfig
from askfirst.errors import ModelUnavailable
from askfirst.readers.models import Prompt
from askfirst.readers.models.local import LocalModel
from tests.model.test_checks import SHELLS

MODEL = os.environ.get("TEST_MODEL")
real = pytest.mark.skipif(not MODEL, reason="TEST_MODEL names no model")


def asking(question, most_tokens=60):
    system = {"role": "system", "content": "Reply in one short sentence."}
    return Prompt([system, {"role": "user", "content": question}], most_tokens)


@real
def test_reusing_the_opening_of_a_prompt_does_not_change_the_reply():
    model, france = LocalModel(MODEL), asking("What is the capital of France?")
    first = model.complete(france)
    assert "Paris" in first
    assert "Rome" in model.complete(asking("What is the capital of Italy?"))
    assert model.complete(france) == model.complete(france) == first
    assert model.complete(asking("What is the capital of France?", 2)) == ""


@real
def test_a_weak_model_is_right_or_declined(tmp_path):
    with Engine(RuntimeConfig(model=MODEL, data_dir=tmp_path)) as engine:
        turn = engine.solve(SHELLS)
    assert turn.reading.model == MODEL
    assert [answer.value for answer in turn.answers] in ([28], [])
    assert len([*(tmp_path / "readings").rglob("*.json")]) >= 2


@real
def test_a_folder_that_holds_no_model(tmp_path):
    with pytest.raises(ModelUnavailable, match="cannot be loaded"):
        Engine(RuntimeConfig(model=str(tmp_path))).solve(SHELLS)


def test_without_the_extra_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ModelUnavailable, match=r"\.\[local\]"):
        Engine(RuntimeConfig(model="any")).solve(SHELLS)
