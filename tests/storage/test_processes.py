"""Investigations shared between real processes, through the public API, on both databases."""

import subprocess
import sys

import pytest

from askfirst import Engine, RuntimeConfig
from benchmarks import kills

WRITER = """
import sys
from askfirst import Engine, InputError, RuntimeConfig
url, id, value = sys.argv[1:]
with Engine(RuntimeConfig(ask_serving_enabled=True, database_url=url)) as engine:
    investigation = engine.resume(id)
    print(investigation.turn.question.slot, flush=True)
    input()
    try:
        print(investigation.reply(value).question.slot)
    except InputError as error:
        print(type(error).__name__)
"""


@pytest.fixture
def engine(database_url):
    with Engine(RuntimeConfig(ask_serving_enabled=True, database_url=database_url)) as engine:
        yield engine


def test_two_processes_resume_one_turn_and_one_wins_and_the_other_is_told(engine, database_url):
    investigation = engine.start(kills.rulebook("Sum"), {"part_a": 1, "part_b": 2, "part_c": 3})
    investigation.reply(4)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", WRITER, database_url, investigation.id]
    writers = {value: subprocess.Popen([*command, str(value)], **pipes) for value in (100, 200)}
    assert [writer.stdout.readline() for writer in writers.values()] == ["part_e\n"] * 2
    for writer in writers.values():
        print(file=writer.stdin, flush=True)
    told = {writer.communicate()[0].strip(): value for value, writer in writers.items()}
    assert set(told) == {"part_f", "TurnTaken"}
    assert engine.resume(investigation.id).reply(0).answers[0].value == 10 + told["part_f"]


def test_a_reply_that_no_database_likes_is_kept_as_it_was_typed(engine):
    investigation = engine.start(kills.rulebook("Sum"))
    investigation.reply("nul\0 and \ud800")
    with Engine(engine.config) as other:
        assert other.resume(investigation.id).transcript == investigation.transcript


@pytest.mark.parametrize("where", ["data directory", "pgbouncer"])
def test_kills_lose_no_acknowledged_reply_and_leave_no_half_written_file(
    where, request, pytestconfig
):
    command = [sys.executable, "-m", "benchmarks.kills", "--kills=5"]
    if where == "pgbouncer":
        command += ["--database-url", request.getfixturevalue(where).new_database()]
    table = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True)
    tally = dict(line.rsplit(maxsplit=1) for line in table.splitlines())
    assert tally["replies acknowledged"] != "0"
    assert ("sink files read" in tally) == (where == "data directory")
    assert [tally[fault] for fault in kills.FAULTS] == ["0", "0", "0"]


def test_the_audit_of_kills_sees_a_lost_reply_and_a_torn_file(engine, tmp_path):
    investigation = engine.start(kills.rulebook("Sum"))
    investigation.reply(7)
    assert kills.audit_interview(engine, investigation.id, [7, 8])["replies lost"] == 1
    (tmp_path / "teaching/questions").mkdir(parents=True)
    (tmp_path / "teaching/questions/torn.json").write_text('{"version": 1, "fam')
    assert kills.audit_sinks(tmp_path)["half-written sink files"] == 1
