import json
import os
import re
import select
import signal

import pytest

CHAT = ("chat", "--ask", "--rules", "pass.yaml")
RESIDENT = """\
facts:
  age: {type: integer, min: 0, max: 120}
  years_here: {type: integer, min: 0, max: 120, label: Years lived here}
rules: {eligible: age >= 66}
require: [years_here <= age]
goal: eligible
"""


def slots(turns):
    return [turn["question"] and turn["question"]["slot"] for turn in turns]


def test_json_is_one_turn_a_line_and_nothing_else(askfirst):
    run = askfirst(*CHAT, "--json", stdin="why\nstatus\nhelp\nforty\n\nsight\n1000 a month\n")
    turns = [json.loads(line) for line in run.stdout.splitlines()]
    assert slots(turns) == ["age", "trouble", "income", None]
    assert (run.returncode, turns[-1]["answers"][0]["value"]) == (0, True)
    assert turns[0]["question"]["why"] in run.stderr
    assert "Phase" in run.stderr


def test_a_story_is_finished_by_a_sentence_about_the_right_person(askfirst):
    story = "Sara had some apples. She gave 3 apples to Tom. How many apples does she have now?"
    turns = askfirst.json(
        "chat", "--ask", "--json", stdin=f"{story}\nhe had 5\nshe had 12 at first"
    )
    assert (len(turns), turns[-1]["answers"][0]["value"]) == (3, 9)


def test_a_choice_outranks_a_command_unless_it_has_a_slash(askfirst):
    turns = askfirst.json(*CHAT, "--json", stdin="40\n/back\n41\nback\nback\nskip\nquit\n")
    assert slots(turns) == ["age", "trouble", "age", "trouble", "income", "trouble", "income"]


def test_a_conflict_is_mended_by_changing_an_answer(askfirst):
    (askfirst.folder / "pass.yaml").write_text(RESIDENT)
    run = askfirst(*CHAT, "--fact", "years_here=50", stdin="40\nchange 9 1\nchange age\n70\n")
    assert run.returncode == 0
    assert "cannot all be true" in run.stdout
    assert "names none of your answers" in run.stderr


def test_choices_are_listed_once_more_after_a_slip_and_not_twice(askfirst):
    again = askfirst(*CHAT, "--fact", "age=40", stdin="site\n").stdout.split("> site")[1]
    assert "sight" in again
    assert "3. sight" not in again


def test_with_the_gate_off_a_reply_is_told_how_to_turn_asking_on(askfirst):
    askfirst(*CHAT, "--fact", "age=40")
    [[saved]] = askfirst.json("list", "--json")
    run = askfirst("chat", "--resume", saved["id"], stdin="sight\n")
    assert "No question was asked" in run.stderr


def test_an_answer_keeps_its_number_when_it_is_changed(askfirst):
    lines = "40\nsight\nchange 1 41\nchange 1 70\n"
    assert askfirst.json(*CHAT, "--json", stdin=lines)[-1]["terminal"] == "ANSWERED"


def test_an_investigation_is_resumed_listed_exported_and_deleted(askfirst):
    first = askfirst(*CHAT, stdin="40\n")
    [[saved]] = askfirst.json("list", "--json")
    assert first.returncode == 3
    assert f"askfirst chat --ask --resume {saved['id']}" in first.stderr
    assert "What makes travel hard?" not in askfirst("export", saved["id"]).stdout
    turns = askfirst.json("chat", "--ask", "--json", "--resume", saved["id"], stdin="none\n")
    assert (slots(turns), turns[-1]["answers"][0]["value"]) == (["trouble", None], False)
    assert askfirst("export", saved["id"], "--format", "mermaid").stdout.startswith("flowchart")
    assert askfirst("delete", saved["id"]).returncode == 0
    assert saved["id"] not in askfirst("list").stdout


class Terminal:
    """A command whose three streams are a pseudo-terminal."""

    def __init__(self, askfirst, *arguments, env=()):
        self.keyboard, screen = pytest.importorskip("pty").openpty()
        self.child = askfirst.start(*arguments, env=env, stdin=screen, stdout=screen, stderr=screen)
        os.close(screen)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.kill()
        self.child.wait()
        os.close(self.keyboard)

    def interrupt(self):
        """Press Ctrl-C until it shows: readline misses one that comes just as it starts to wait."""
        for _ in range(20):
            self.child.send_signal(signal.SIGINT)
            if select.select([self.keyboard], [], [], 3)[0]:
                return

    def read_until(self, pattern):
        shown = ""
        while not re.search(pattern, shown):
            assert select.select([self.keyboard], [], [], 60)[0], shown
            shown += os.read(self.keyboard, 4096).decode(errors="replace")
        return shown


def test_ctrl_c_loses_nothing_and_says_how_to_resume(askfirst):
    with Terminal(askfirst, *CHAT) as terminal:
        assert re.search(r"\x1b\[36m.*How old", terminal.read_until("> "))
        os.write(terminal.keyboard, b"40\n")
        shown = terminal.read_until(r"(?s)3\. sight.*> ")
        assert "Question 2 of at most 3" in shown
        terminal.interrupt()
        saved = re.search(r"--resume (\w+)", terminal.read_until(r"--resume \w+\W"))[1]
        assert terminal.child.wait(60) == 130
    assert slots(askfirst.json("chat", "--ask", "--json", "--resume", saved)) == ["trouble"]


def test_no_color_is_obeyed_on_a_terminal(askfirst):
    arguments = ("solve", "--rules", "pass.yaml", "--fact", "age=70")
    with Terminal(askfirst, *arguments, env={"NO_COLOR": "1"}) as terminal:
        assert "\x1b" not in terminal.read_until("Because")


def test_batch_shows_progress_and_a_summary_on_a_terminal(askfirst):
    (askfirst.folder / "in.csv").write_text("age\n70\n80\n")
    with Terminal(
        askfirst, "batch", "in.csv", "--rules", "pass.yaml", "--out", "o.csv"
    ) as terminal:
        assert "━" in terminal.read_until("2 answered")


FAMILY = """\
facts:
  people:
    {type: list, min: 1, max: 4, item: person, of: {pay: {type: number, min: 0, label: pay}}}
rules: {total: sum(p.pay for p in people)}
goal: total
"""


def test_bands_are_shown_and_a_bound_is_a_fact(askfirst):
    run = askfirst(*CHAT, "--fact", "trouble=back", stdin="under 66\nunder 25k\nyes\n")
    assert "A range will do: under 66 years · 66 years or more" in run.stdout
    assert "Is it under £20,000/year?" in run.stdout
    assert run.returncode == 0
    assert askfirst("solve", "--rules", "pass.yaml", "--fact", "age=>=66").returncode == 0


def test_an_item_is_removed_by_name_and_answers_that_do_not_count_are_marked(askfirst):
    (askfirst.folder / "family.yaml").write_text(FAMILY)
    lines = "4\n1\n20\n300\nremove person\nremove person 2\nchange 1 1\n"
    run = askfirst("chat", "--ask", "--rules", "family.yaml", stdin=lines)
    assert "name one item" in run.stderr
    assert re.search(r"Total: 1\b", run.stdout) and run.returncode == 0
    lines = "3\n1\n20\nchange 1 4\nremove person 1\ntell people[3].pay=5\nstatus\n"
    run = askfirst("chat", "--ask", "--rules", "family.yaml", stdin=lines)
    assert re.search(r"person 1\)?: 20\n", run.stdout)
    assert re.search(r"person 4\)?: 5 \(no longer counts\)", run.stdout)
