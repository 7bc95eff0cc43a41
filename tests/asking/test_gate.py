"""The gate, and the served behaviour matrix."""

import json
from types import SimpleNamespace

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig, ask_serving_enabled
from askfirst.runtime import serving
from tests.asking import stories

RULES = """
facts:
  age: {type: integer, min: 0, ask: "How old is the applicant?", help: "Ask their carer."}
  member: {type: boolean, ask: "Are they in the club?"}
rules:
  free: age < 5 or member
goal: free
"""


def engine(gate, **settings):
    return Engine(RuntimeConfig(ask_serving_enabled=gate, **settings))


def test_gate_defaults_to_false():
    assert RuntimeConfig().ask_serving_enabled is False
    assert ask_serving_enabled(RuntimeConfig()) is False
    assert ask_serving_enabled(Engine().config) is False


@pytest.mark.parametrize(
    "config", [None, object(), SimpleNamespace(), {"ask_serving_enabled": True}]
)
def test_missing_config_field_is_false(config):
    assert ask_serving_enabled(config) is False


@pytest.mark.parametrize("value", [None, False, 1, "true", "True", [True]])
def test_only_an_explicit_true_opens_the_gate(value):
    assert ask_serving_enabled(RuntimeConfig(ask_serving_enabled=value)) is False
    assert engine(value).solve(stories.ONE_SLOT).question is None
    assert ask_serving_enabled(RuntimeConfig(ask_serving_enabled=True)) is True


def test_the_library_ignores_the_environment(monkeypatch):
    monkeypatch.setenv("ASKFIRST_ASK_SERVING_ENABLED", "true")
    assert Engine().solve(stories.ONE_SLOT).terminal == "REFUSED"


def test_gate_overrides_a_delivered_question(tmp_path):
    turn = engine(False, data_dir=tmp_path).solve(stories.ONE_SLOT)
    (delivered,) = (tmp_path / "teaching" / "questions").glob("*.json")
    assert "How many stamps" in delivered.read_text()
    assert (turn.terminal, turn.question, turn.finished) == ("REFUSED", None, True)
    assert "starting amount" in turn.message or "quantity" in turn.message
    assert "--ask" in turn.message
    assert turn.goals[0].needs


def test_matrix_renderable_ask_gate_enabled():
    turn = engine(True).solve(stories.ONE_SLOT)
    assert (turn.terminal, turn.finished, turn.proposal) == ("QUESTION_NEEDED", False, None)
    assert "stamps" in turn.question.text
    assert "Nia" in turn.question.text


def test_matrix_renderable_ask_gate_disabled():
    assert engine(False).solve(stories.ONE_SLOT).terminal == "REFUSED"
    assert engine(False).solve(stories.UNKNOWN_VERB).terminal == "PROPOSAL_EMITTED"


@pytest.mark.parametrize("gate", [False, True])
def test_matrix_unrenderable_ask_is_never_served(gate, break_rendering):
    server = engine(gate)
    break_rendering()
    for turn in (server.solve(stories.ONE_SLOT), server.start(stories.ONE_SLOT).turn):
        assert (turn.terminal, turn.question, turn.behaviour) == (
            "REFUSED",
            None,
            "conclude_partly",
        )


@pytest.mark.parametrize(
    ("text", "terminal"),
    [
        (stories.COMPLETE, "ANSWERED"),
        (stories.IMPOSSIBLE, "CONTRADICTION_DETECTED"),
        (stories.NOT_A_PROBLEM, "REFUSED"),
    ],
)
def test_matrix_non_ask_is_unaffected_by_the_gate(text, terminal):
    off, on = (engine(gate).solve(text).to_dict() for gate in (False, True))
    del off["assessment"]["assessedAt"], on["assessment"]["assessedAt"]
    assert off == on
    assert off["terminal"] == terminal


@pytest.mark.parametrize("gate", [False, True])
def test_matrix_multi_slot_falls_back(gate):
    turn = engine(gate).solve(stories.TWO_SLOTS)
    assert (turn.terminal, turn.question) == ("REFUSED", None)
    assert len(turn.goals[0].needs) == 2


def test_an_investigation_asks_for_several_slots_one_at_a_time(asking):
    investigation = asking.start(stories.TWO_SLOTS)
    assert investigation.reply(9).terminal == "QUESTION_NEEDED"
    assert investigation.reply(4).answers[0].value == 5


def test_one_shot_asks_only_if_any_reply_would_settle_the_goal(asking):
    book = Rulebook.parse(RULES)
    assert asking.solve(book).terminal == "REFUSED"
    assert asking.solve(book, {"age": 30}).question.slot == "member"


def test_with_the_gate_off_a_reply_is_an_error():
    investigation = engine(False).start(stories.ONE_SLOT)
    for move in (lambda: investigation.reply(9), investigation.skip):
        with pytest.raises(InputError, match="--ask"):
            move()
    assert investigation.turn_number == 1


def test_with_the_gate_off_facts_can_still_be_told():
    investigation = engine(False).start(Rulebook.parse(RULES))
    assert investigation.tell({"member": True}).answers[0].value is True


def test_turns_first_served_with_the_gate_on_are_read_without_their_wording(tmp_path):
    book = Rulebook.parse(RULES)
    first = engine(True, data_dir=tmp_path).start(book)
    first.reply("perhaps")
    first.tell({"age": 30})
    shut = engine(False, data_dir=tmp_path)
    again = shut.resume(first.id)

    def everything(investigation, config):
        views = [investigation.export(), investigation.answers, book.describe(config)]
        return json.dumps(views) + investigation.mermaid() + repr(investigation.turn)

    for wording in ("How old is", "in the club", "carer"):
        assert wording in everything(first, RuntimeConfig(ask_serving_enabled=True))
        assert wording not in everything(again, shut.config)
    assert {entry["turn"]["terminal"] for entry in again.transcript} == {"REFUSED"}
    assert again.turn.goals[0].needs == ("member",)


def test_a_turn_first_withheld_is_served_to_a_process_with_the_gate_on(tmp_path):
    id = engine(False, data_dir=tmp_path).start(stories.ONE_SLOT).id
    investigation = engine(True, data_dir=tmp_path).resume(id)
    assert investigation.turn.terminal == "QUESTION_NEEDED"
    assert investigation.reply(9).answers[0].value == 5


@pytest.mark.parametrize("text", [stories.ONE_SLOT, stories.TWO_SLOTS])
def test_how_to_turn_asking_on_is_said_only_where_it_is_off(text):
    assert "--ask" in engine(False).solve(text).message
    assert "--ask" not in engine(True).solve(text).message


def test_a_withheld_turn_keeps_its_slot_but_no_wording_around_the_question():
    investigation = engine(False).start(Rulebook.parse(RULES))
    (snapshot,) = investigation.snapshots
    assert snapshot["selectedQuestion"] == {
        "nodeId": "fact:member",
        "question": None,
        "reason": None,
    }
    assert investigation.turn.notice is None


def test_a_withheld_turn_reports_the_goals_as_they_stood_then(tmp_path):
    first = engine(True, data_dir=tmp_path).start(Rulebook.parse(RULES))
    first.tell({"age": 30})
    transcript = engine(False, data_dir=tmp_path).resume(first.id).transcript
    assert [entry["turn"]["goals"][0]["needs"] for entry in transcript] == [
        ["age", "member"],
        ["member"],
    ]


def test_a_withheld_turn_is_stored_as_it_was_shown(tmp_path, monkeypatch):
    first = engine(False, data_dir=tmp_path).start(Rulebook.parse(RULES))
    shown = first.turn
    monkeypatch.setattr(serving, "outlook", None)
    assert engine(False, data_dir=tmp_path).resume(first.id).turn == shown
