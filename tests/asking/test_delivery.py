"""The renderer, `deliver_ask`, `pass_manager` and the sinks."""

import ast
import inspect
import logging
from dataclasses import replace

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig
from askfirst.asking import delivery, pass_manager, render
from askfirst.asking.delivery import DeliveredQuestion, Terminal, deliver_ask
from askfirst.asking.families import FAMILIES, Registry
from askfirst.asking.limitation import ComprehensionAttempt, MissingSlot, assess_limitation
from askfirst.asking.pass_manager import run_pass
from askfirst.problem import Choice, Variable, Wording
from askfirst.storage.sinks import Sinks
from tests.asking import stories

STORY = "A stall sold 40 red kites and some blue kites."


@pytest.fixture
def plain_form(monkeypatch):
    monkeypatch.setattr(render, "STORY_FORMS", {"count": "how many {thing} were sold?"})


def attempt(thing="blue kites", grounded=("blue kites",), form="count", family="missing_quantity"):
    wording = Wording(form, {"thing": thing}, grounded)
    slot = MissingSlot(Variable("x", "integer", "kites", min=1, wording=wording), "kites")
    return ComprehensionAttempt(STORY, family, "A quantity is lacking.", missing=(slot,))


def worded(style="plain", type="number", label="Income", **fields):
    slot = MissingSlot(Variable("x", type, label, **fields), "Help", "rules_out", "Low income")
    asked = ComprehensionAttempt("Title", "missing_fact", "", False, (slot,), style=style)
    return render.render_question(assess_limitation(asked, Registry()))


def test_a_renderable_ask_is_question_needed(plain_form):
    outcome = run_pass(attempt(), Registry())
    assert outcome.terminal is Terminal.QUESTION_NEEDED
    assert outcome.delivered.question.text == "How many blue kites were sold?"
    assert assess_limitation(attempt(), Registry()).grounded_terms == ("blue kites",)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        (replace(attempt(), missing=()), "multi_slot"),
        (replace(attempt(), missing=attempt().missing * 2), "multi_slot"),
        (replace(attempt(), one_reply_will_do=False), "multi_slot"),
        (attempt(form="no such form"), "unmapped"),
        (replace(attempt(), missing=(MissingSlot(Variable("x", "integer", "x"), ""),)), "unmapped"),
        (attempt(grounded=()), "ungrounded"),
        (attempt(grounded=(" ",)), "ungrounded"),
        (attempt(grounded=("kites", "balloons")), "ungrounded"),
        (attempt(thing="total_count"), "unsafe"),
        (attempt(thing="of the 41 kites"), "unsafe"),
    ],
)
def test_unrenderable_ask_never_emits_question_needed(asked, cause, plain_form):
    outcome = run_pass(asked, Registry())
    assert (outcome.terminal, outcome.delivered) == (Terminal.REFUSED, None)
    assert (outcome.unrenderable.cause, outcome.unrenderable.code) == (
        cause,
        "question_unrenderable",
    )


def test_a_question_may_repeat_a_number_that_the_user_stated(plain_form):
    assert run_pass(attempt(thing="of the 40 kites"), Registry()).delivered


def test_an_open_gate_still_requires_a_rendered_question(asking, break_rendering):
    assert asking.solve(stories.ONE_SLOT).terminal == "QUESTION_NEEDED"
    break_rendering()
    assert asking.solve(stories.ONE_SLOT).terminal == "REFUSED"


def test_no_contentless_question_needed(asking, plain_form):
    question = run_pass(attempt(), Registry()).delivered.question
    for empty in (replace(question, text=" "), None, "How many?"):
        with pytest.raises(ValueError, match="content"):
            DeliveredQuestion(empty, "missing_quantity")
    turn = asking.solve(stories.COMPLETE)
    with pytest.raises(ValueError, match="question"):
        replace(turn, terminal=Terminal.QUESTION_NEEDED)
    assert worded(label=" _ ").cause == "unmapped"


def test_pass_manager_uses_deliver_ask_not_direct_rendering(monkeypatch):
    sentinel = object()
    monkeypatch.setattr(pass_manager, "deliver_ask", lambda assessment: sentinel)
    assert run_pass(attempt(), Registry()) is sentinel
    source = inspect.getsource(pass_manager)
    for forbidden in ("render", "DeliveredQuestion", "QUESTION_NEEDED"):
        assert forbidden not in source


def test_pass_manager_holds_no_prose():
    tree = ast.parse(inspect.getsource(pass_manager))
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    texts = {
        node.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings
    }
    assert texts == {"ask_question"}
    assert not any(isinstance(node, ast.JoinedStr) for node in ast.walk(tree))


def test_each_turn_renders_exactly_once_and_serves_that_text(asking, monkeypatch):
    rendered = []
    real = delivery.render_question
    monkeypatch.setattr(
        delivery, "render_question", lambda a: rendered.append(real(a)) or rendered[-1]
    )
    investigation = asking.start(stories.TWO_SLOTS)
    turns = [investigation.turn, investigation.reply("pink"), investigation.reply(9)]
    assert [question.text for question in rendered] == [turn.question.text for turn in turns]
    assert all(turn.message.endswith(turn.question.text) for turn in turns)


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)
def test_only_asking_families_are_delivered(family, plain_form):
    outcome = run_pass(attempt(family=family.name), Registry())
    expected = {
        "ask_question": "QUESTION_NEEDED",
        "emit_proposal": "PROPOSAL_EMITTED",
        "refuse": "REFUSED",
        "report_conflict": "CONTRADICTION_DETECTED",
    }
    assert outcome.terminal == expected[family.resolution_action]
    assert (outcome.standing.proposal is not None) == family.proposal_allowed
    if family.resolution_action != "ask_question":
        with pytest.raises(ValueError, match="not resolved by asking"):
            deliver_ask(assess_limitation(attempt(family=family.name), Registry()))


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"unit": "GBP/year"}, "What is the income, in GBP/year?"),
        ({"label": "your VAT rate", "unit": "fraction"}, "What is your VAT rate?"),
        ({"label": "Claims"}, "What is the value of “Claims”?"),
        ({"label": "has_a_job", "type": "boolean"}, "Has a job: yes or no?"),
        ({"label": "Member?", "type": "boolean"}, "Member?"),
        ({"label": "Children", "type": "list"}, "How many children are there?"),
        ({"ask": " Your pay, please "}, "Your pay, please"),
    ],
)
def test_a_fact_is_worded_by_its_author_or_from_its_label(fields, text):
    assert worded(**fields).text == text


def test_styles_are_inputs_to_the_renderer():
    plain, reasoned = worded(), worded("with_reason")
    assert plain.preface is None
    assert (
        reasoned.preface
        == plain.why
        == "We need this to work out “Low income”, which affects “Help”."
    )
    assert worded("with_examples", min=0, max=9).text.endswith("a number from 0 to 9.")
    choices = (Choice("a", "Owned"), Choice("b", "Rented"))
    assert worded("with_examples", "choice", choices=choices).text.endswith(
        "one of: Owned; Rented."
    )


def test_a_rephrased_story_question_gives_no_number_away(plain_form):
    text = run_pass(replace(attempt(), style="with_examples"), Registry()).delivered.question.text
    assert "whole number" in text
    assert not any(map(str.isdigit, text))


def written(folder, sink):
    return [file.read_text() for file in (folder / "teaching" / sink).glob("*.json")]


@pytest.mark.parametrize("text", [stories.ONE_SLOT, stories.MISSING_TOTAL_COUNT])
def test_question_only_not_proposal_only(text, tmp_path):
    turn = Engine(RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)).solve(text)
    (item,) = written(tmp_path, "questions")
    assert turn.question.text in item
    assert written(tmp_path, "proposals") == []


def test_each_artifact_goes_to_its_own_sink(tmp_path, asking):
    Engine(RuntimeConfig(data_dir=tmp_path)).solve(stories.MISSING_TOTAL_COUNT)
    question = asking.solve(stories.MISSING_TOTAL_COUNT).question.text
    (asked,), (proposed,) = written(tmp_path, "questions"), written(tmp_path, "proposals")
    assert question in asked
    assert question not in proposed
    assert "missing_total_count" in proposed


def test_an_unknown_verb_asks_and_also_leaves_a_proposal(tmp_path):
    engine = Engine(RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path))
    turn = engine.solve(stories.UNKNOWN_VERB)
    assert (turn.terminal, turn.question.type) == ("QUESTION_NEEDED", "choice")
    assert turn.proposal["lessons"][0]["kind"] == "verb"
    assert len(written(tmp_path, "proposals")) == 1


@pytest.mark.parametrize("gate", [False, True])
def test_sinks_that_are_one_folder_are_rejected(gate, tmp_path):
    (tmp_path / "teaching" / "questions").mkdir(parents=True)
    (tmp_path / "teaching" / "proposals").symlink_to("questions")
    with pytest.raises(InputError):
        Engine(RuntimeConfig(ask_serving_enabled=gate, data_dir=tmp_path))


def test_a_sink_that_cannot_be_written_does_not_cost_the_turn(tmp_path, caplog):
    (tmp_path / "teaching").write_text("in the way")
    with caplog.at_level(logging.WARNING):
        turn = Engine(RuntimeConfig(data_dir=tmp_path)).solve(stories.MISSING_TOTAL_COUNT)
    assert turn.terminal == "PROPOSAL_EMITTED"
    assert caplog.records


def test_without_a_data_directory_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    turn = Engine().start(stories.MISSING_TOTAL_COUNT).turn
    assert turn.proposal["family"] == "missing_total_count"
    assert list(tmp_path.iterdir()) == []


def test_the_question_sink_keeps_nothing_that_the_user_replied(tmp_path):
    book = Rulebook.parse("""
facts:
  kids:
    type: list
    max: 2
    name_by: name
    of:
      name: {type: text}
      age: {type: integer, min: 0, ask: "How old is {name}?"}
rules:
  young: any(kid.age < 5 for kid in kids)
goal: young
""")
    engine = Engine(RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path))
    investigation = engine.start(book, {"kids": 1})
    assert investigation.reply("Zebedee").question.text == "How old is Zebedee?"
    assert "Zebedee" not in "".join(written(tmp_path, "questions"))


def test_the_sinks_hold_what_a_teacher_needs_and_count_no_rephrasing(tmp_path):
    engine = Engine(RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path))
    investigation = engine.start(stories.UNKNOWN_VERB)
    turn = investigation.turn
    investigation.reply("purple")
    sinks = Sinks.under(tmp_path)
    (asked,), (proposed,) = sinks.questions.items(), sinks.proposals.items()
    (lesson,) = turn.proposal["lessons"]
    assert lesson["word"].startswith("blorp")
    assert "blorped" in turn.proposal["reason"]
    assert (turn.proposal["text"], turn.proposal["family"]) == (
        stories.UNKNOWN_VERB,
        "unknown_verb",
    )
    assert proposed.items() >= {**turn.proposal, "count": 1}.items()
    question = {"slot": turn.question.slot, "question": turn.question.text, "count": 1}
    assert asked.items() >= {**turn.proposal, **question}.items()


def test_grounding_ignores_case_quotes_spacing_and_thousands_marks(plain_form):
    asked = attempt(thing="of Jo's 1200 kites ", grounded=("jo's kites",))
    outcome = run_pass(replace(asked, text="Jo’s  Kites: 1,200."), Registry())
    assert outcome.delivered.question.text == "How many of Jo's 1200 kites were sold?"
    assert "not given" in outcome.delivered.question.why
