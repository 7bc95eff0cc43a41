"""The sinks: one whole file for each distinct item, within a limit, whoever else is writing."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from askfirst.errors import InputError
from askfirst.storage.sinks import BLOCK_BYTES, Sink, Sinks

WRITER = """
import sys
from askfirst.storage.sinks import Sinks
sink = Sinks.under(sys.argv[1]).proposals
for number in range(60):
    sink.record({"text": str(number % 3)})
"""


def counts(sink):
    return {item["text"]: item["count"] for item in sink.items()}


def test_each_distinct_item_is_one_file_with_a_count(tmp_path):
    sinks = Sinks.under(tmp_path / "data")
    assert sinks.questions.items() == []
    assert sinks.questions.clear() == 0
    assert not list(tmp_path.iterdir())
    odd = "../nul\0 \ud800 🍎"
    sinks.questions.record({"text": "rare", "family": "f"})
    sinks.questions.record({"text": odd, "family": "f"})
    sinks.questions.record({"family": "f", "text": odd})
    assert list(counts(sinks.questions).items()) == [(odd, 2), ("rare", 1)]
    assert len(list((tmp_path / "data/teaching/questions").iterdir())) == 2
    assert sinks.proposals.items() == []
    assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}


def test_threads_and_processes_lose_no_count(tmp_path):
    sink = Sinks.under(tmp_path).proposals
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, tmp_path]) for _ in range(3)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(sink.record, [{"text": str(number % 3)} for number in range(60)]))
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert counts(sink) == {"0": 80, "1": 80, "2": 80}


def test_a_frequent_item_stays_one_small_file_of_json(tmp_path):
    sink = Sink(tmp_path / "sink")
    for _ in range(3 * BLOCK_BYTES):
        sink.record({"text": "again"})
    assert counts(sink) == {"again": 3 * BLOCK_BYTES}
    (file,) = sink.path.iterdir()
    assert file.stat().st_size <= BLOCK_BYTES
    assert json.loads(file.read_text())["text"] == "again"


def test_the_first_format_is_read(tmp_path):
    (tmp_path / "item.json").write_text('{"version": 1, "text": "old", "seen": 40}\n  ')
    assert counts(Sink(tmp_path)) == {"old": 42}


def test_a_full_sink_drops_what_was_seen_longest_ago(tmp_path):
    folder = tmp_path / "sink"
    for number in range(70):
        sink = Sink(folder, max_bytes=20 * BLOCK_BYTES)
        sink.record({"text": "common"})
        sink.record({"text": str(number)})
        assert len(list(folder.iterdir())) <= 20
        for file in folder.iterdir():
            os.utime(file, (0, file.stat().st_mtime - 1))
    kept = counts(sink)
    assert kept.pop("common") == 70
    assert len(kept) >= 18
    assert sorted(map(int, kept)) == list(range(70 - len(kept), 70))


def test_files_removed_by_hand_free_their_room(tmp_path):
    sink = Sink(tmp_path / "sink", max_bytes=20 * BLOCK_BYTES)
    for _ in range(3):
        for number in range(15):
            sink.record({"text": str(number)})
        assert len(sink.items()) == 15
        for file in sink.path.iterdir():
            file.unlink()


def test_an_item_too_large_to_keep_displaces_nothing(tmp_path, caplog):
    sink = Sink(tmp_path / "sink", max_bytes=20 * BLOCK_BYTES)
    sink.record({"text": "small"})
    sink.record({"text": "x" * 19 * BLOCK_BYTES})
    assert counts(sink) == {"small": 1}
    assert "too large" in caplog.text


def test_a_sink_that_cannot_be_written_is_logged_once_and_recovers(tmp_path, caplog):
    (tmp_path / "teaching").write_text("in the way")
    sink = Sinks.under(tmp_path).questions
    sink.record({"text": "private words"})
    sink.record({"text": "private words"})
    assert len(caplog.records) == 1
    assert str(sink.path) in caplog.text
    assert "private words" not in caplog.text
    (tmp_path / "teaching").unlink()
    sink.record({"text": "later"})
    assert counts(sink) == {"later": 1}


def test_damaged_foreign_and_newer_files_are_passed_over(tmp_path):
    sink = Sink(tmp_path / "sink")
    sink.record({"text": "mine"})
    (mine,) = sink.path.iterdir()
    newer = json.dumps(json.loads(mine.read_text()) | {"version": 2})
    for name, content in {"newer": newer, "list": "[]", "deep": "[" * 10**5}.items():
        (sink.path / f"{name}.json").write_text(content)
    mine.write_text("")
    assert sink.items() == []
    sink.record({"text": "mine"})
    assert counts(sink) == {"mine": 1}
    assert (sink.path / "newer.json").read_text() == newer


def test_clear_removes_every_item(tmp_path):
    sink = Sink(tmp_path / "sink")
    sink.record({"text": "one"})
    sink.record({"text": "two"})
    assert sink.clear() == 2
    assert not list(sink.path.iterdir())


def test_two_paths_to_one_folder_are_rejected(tmp_path):
    (tmp_path / "link").symlink_to("questions")
    for _ in ("before the folder exists", "and after"):
        for other in ("questions", "x/../questions", "link"):
            with pytest.raises(InputError, match="one folder"):
                Sinks(tmp_path / "questions", tmp_path / other)
        (tmp_path / "questions").mkdir(exist_ok=True)
