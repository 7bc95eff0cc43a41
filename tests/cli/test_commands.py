import json
import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from askfirst.errors import InputError
from askfirst.surfaces.cli.console import harmless
from askfirst.surfaces.settings import load_config

WHOLE = "Tom has 5 apples. He buys 3 more. How many apples does he have?"
LACKING = "Tom had some apples. He ate 3 apples. How many apples does he have now?"
SNAPSHOT = {"situationGraph": {"nodes": [{"id": "a", "kind": "observation"}]}}


def test_solve_prints_the_answer_and_its_steps(askfirst):
    run = askfirst("solve", WHOLE)
    assert run.returncode == 0
    answer, steps = run.stdout.split("Because:")
    assert "8 apples" in answer
    assert "5 apples" in steps


def test_a_question_is_shown_only_with_the_gate_open(askfirst):
    [turn] = askfirst.json("solve", "--ask", "--json", stdin=LACKING)
    shut = askfirst("solve", LACKING, ASKFIRST_ASK_SERVING_ENABLED="1")
    assert shut.returncode == 3
    assert turn["question"]["text"] not in shut.stdout + shut.stderr
    assert "--ask" in shut.stdout
    opened = askfirst("solve", LACKING, ASKFIRST_ASK_SERVING_ENABLED="true")
    assert turn["question"]["text"] in opened.stdout


def test_a_wrong_key_is_not_an_answer(askfirst):
    run = askfirst("solve", WHOLE, "--key", "9", "--json")
    assert (run.returncode, json.loads(run.stdout)["key"]) == (3, "wrong")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "--rules", "pass.yaml", "--fact", "agee=70"], 'did you mean "age"'),
        (["solve", "--rules", "pass.yaml", "--fact", "age"], "name=value"),
        (["solve", "--rules", "nowhere.yaml"], "nowhere.yaml"),
        (["solve", "--rules", "."], "this is a folder"),
        (["solve", "pass.yaml"], "--rules"),
        (["chat", "--resume", "nobody"], "nobody"),
        (["check", "nowhere.yaml"], "nowhere.yaml"),
        (["assess", "pass.yaml"], "pass.yaml:1:1: not valid JSON"),
        (["examples", "nothing"], "there are"),
    ],
)
def test_bad_input_is_named_and_exits_with_2(askfirst, arguments, cause):
    run = askfirst(*arguments)
    assert (run.returncode, run.stdout) == (2, "")
    assert cause in run.stderr


def test_check_exits_with_1_on_a_finding(askfirst):
    rules = "facts:\n  age: {type: integer}\nrules:\n  old: %s > 65\ngoal: old\n"
    (askfirst.folder / "good.yaml").write_text(rules % "age")
    (askfirst.folder / "bad.yaml").write_text(rules % "agee")
    assert askfirst("check", "good.yaml").returncode == 0
    run = askfirst("check", ".", "support-triage")
    assert run.returncode == 1
    assert "good.yaml: no findings" in run.stdout
    assert "support-triage: no findings" in run.stdout
    assert "bad.yaml:4:8" in run.stdout


def test_assess_takes_the_history_from_an_array(askfirst):
    [assessment] = askfirst.json("assess", "-", "--json", stdin=json.dumps([SNAPSHOT] * 3))
    assert assessment["progress"]["evidence"]["turnCount"] == 3
    assert "Conversation health" in askfirst("assess", "-", stdin=json.dumps(SNAPSHOT)).stdout


def test_an_example_and_a_schema_can_be_copied_out(askfirst):
    name, suffix = askfirst("examples").stdout.splitlines()[1].split()[:2]
    (askfirst.folder / f"mine.{suffix}").write_text(askfirst("examples", name).stdout, "utf-8")
    by_name = askfirst("solve", "--rules", name)
    assert by_name.stdout == askfirst("solve", "--rules", f"mine.{suffix}").stdout != ""
    assert "facts" in json.loads(askfirst("schemas", "rulebook").stdout)["properties"]


def test_help_version_and_completion(askfirst):
    assert "Examples:\n    askfirst solve" in askfirst("solve", "--help").stdout
    assert re.fullmatch(r"askfirst \d+\.\d+\.\d+\n", askfirst("--version").stdout)
    words = {"_ASKFIRST_COMPLETE": "complete_bash", "COMP_WORDS": "askfirst ch", "COMP_CWORD": "1"}
    assert askfirst(**words).stdout.split() == ["chat", "check"]


def test_the_commands_load_nothing_heavy_until_run():
    script = "import sys, askfirst.surfaces.cli.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"z3", "sqlalchemy", "fastapi", "mcp", "openpyxl", "rich.console"} & set(loaded)


@pytest.mark.parametrize(("text", "status"), [(WHOLE, 0), (LACKING, 3), ("pass.yaml", 2)])
def test_the_process_exits_with_the_commands_status(askfirst, text, status):
    assert askfirst.start("solve", text, stdout=subprocess.DEVNULL).wait(60) == status


def test_a_closed_pipe_is_quiet(askfirst):
    child = askfirst.start("solve", WHOLE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    child.stdout.close()
    with child:
        assert child.stderr.read() == b""


def test_control_characters_never_reach_the_terminal():
    assert harmless("a\x1b[2J\x9b\rb\u202e\n[red]é") == "a\\x1b[2J\\x9b\\rb\\u202e\n[red]é"


@pytest.mark.parametrize("value", ["1", "yes", "TRUE", "true ", "false", ""])
def test_only_true_opens_the_gate(monkeypatch, value):
    monkeypatch.setenv("ASKFIRST_ASK_SERVING_ENABLED", value)
    assert load_config().ask_serving_enabled is False
    assert load_config(ask=True).ask_serving_enabled is True


def test_flags_outrank_variables(monkeypatch):
    monkeypatch.setenv("ASKFIRST_TODAY", "2030-01-01")
    monkeypatch.setenv("ASKFIRST_DATA_DIR", "there")
    assert (load_config().today, load_config().data_dir) == (date(2030, 1, 1), Path("there"))
    config = load_config(today="2031-02-03", data_dir="here")
    assert (config.today, config.data_dir) == (date(2031, 2, 3), Path("here"))
    with pytest.raises(InputError, match="--today"):
        load_config(today="tomorrow")


def test_alternatives_follow_a_solve_and_a_saved_chat(askfirst):
    rules = ("--rules", "pass.yaml", "--fact", "age=70")
    wanted = "If age were 65 years instead of 70 years"
    assert wanted in askfirst("solve", *rules, "--alternatives").stdout
    (turn,) = askfirst.json("solve", *rules, "--alternatives", "--json")
    assert turn["alternatives"][0]["facts"]["age"] == 65
    chat = askfirst("chat", "--ask", "--rules", "pass.yaml", stdin="alternatives\n70\n")
    assert "Nothing is settled yet" in chat.stdout
    saved = askfirst("list").stdout.splitlines()[-1].split()[0]
    assert wanted in askfirst("alternatives", saved).stdout
    assert askfirst.json("alternatives", saved, "--json")[0][0]["answers"][0]["value"] is False
