"""Replicas on one database share the sinks, the lexicon and a model's readings."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime

import pytest

from askfirst import Engine, InputError, RuntimeConfig
from askfirst.errors import StoreUnavailable
from askfirst.problem import Lesson
from askfirst.storage import lexicon, shared_sinks, sinks
from askfirst.storage.places import Places
from askfirst.tools.teach import Teacher
from tests.asking import stories
from tests.storage.test_teach import STAMPS, askfirst

LOSS, GAIN = Lesson("verb", "blorp", "loss"), Lesson("verb", "blorp", "gain")


@pytest.fixture
def replica(database_url, tmp_path):
    """Makes an Engine, a Teacher or the Places of a replica with its own data directory."""
    with ExitStack() as stack:

        def make(kind, name, url=database_url):
            config = RuntimeConfig(data_dir=name and tmp_path / name, database_url=url)
            made = Places(url, config.data_dir) if kind is Places else kind(config)
            return stack.enter_context(closing(made))

        yield make


def counts(sink):
    return {item["text"]: item["count"] for item in sink.items()}


def test_a_word_taught_to_one_is_known_to_all_at_once(replica, database_url, monkeypatch):
    engines, teacher = [replica(Engine, "a"), replica(Engine, None)], replica(Teacher, None)

    def results():
        turns = [engine.solve(STAMPS) for engine in engines]
        return [turn.answers[0].value if turn.answers else None for turn in turns]

    assert results() == [None, None]
    monkeypatch.setenv("ASKFIRST_DATABASE_URL", database_url)
    assert "blorp (verb, 2 times)" in askfirst("teach")
    teacher.accept_verb("blorp", "loss")
    assert results() == [5, 5]
    teacher.accept_verb("blorp", "gain")
    assert results() == [13, 13]
    assert teacher.forget("blorp") == (GAIN,)
    assert results() == [None, None]


def test_the_two_sinks_stay_distinct_and_leave_no_file(replica, tmp_path):
    replica(Engine, "a").solve(stories.ONE_SLOT)
    replica(Engine, "b").solve(stories.NOT_A_PROBLEM)
    kept = replica(Places, "c").teaching
    kept.proposals.record({"text": "only proposed"})
    assert stories.ONE_SLOT in counts(kept.questions)
    assert "only proposed" not in counts(kept.questions)
    assert kept.questions.clear() == 1
    assert "only proposed" in counts(kept.proposals)
    assert not list(tmp_path.glob("[abc]/**/*.json"))


def test_a_delete_on_one_reaches_what_another_recorded(replica, monkeypatch):
    monkeypatch.setattr(shared_sinks, "WRITES_A_SECOND", 0)
    one, kept = replica(Engine, "a"), replica(Places, "c").teaching
    id = one.start(STAMPS).id
    one.solve(STAMPS)  # This repeat waits in memory, and must not bring the text back.
    for text in (STAMPS, "another"):
        kept.proposals.record({"text": text})
        kept.readings.put(text, "prompt", "reply")
    replica(Engine, "b").delete(id)
    one.close()
    assert (counts(kept.questions), counts(kept.proposals)) == ({}, {"another": 1})
    assert [kept.readings.get(text, "prompt") for text in (STAMPS, "another")] == [None, "reply"]
    one.purge(datetime.now(UTC))
    assert kept.readings.get("another", "prompt") is None


def test_busy_replicas_lose_no_count_and_need_no_closing(replica):
    writers = [replica(Places, name).teaching.questions for name in "ab"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: writers[n % 2].record({"text": str(n % 3)}), range(600)))
    reader, deadline = replica(Places, None).teaching.questions, time.monotonic() + 30
    while sum(counts(reader).values()) < 600 and time.monotonic() < deadline:
        time.sleep(0.05)
    assert counts(reader) == {"0": 200, "1": 200, "2": 200}


def test_the_limits_hold_in_a_database_too(replica, monkeypatch, caplog):
    monkeypatch.setattr(sinks, "MAX_SINK_BYTES", 20 * sinks.BLOCK_BYTES)
    monkeypatch.setattr(lexicon, "MAX_LESSONS", 1)
    kept = replica(Places, None).teaching
    for number in range(30):
        kept.questions.record({"text": str(number)})
    kept.questions.record({"text": "x" * 3 * sinks.BLOCK_BYTES})
    assert sorted(map(int, counts(kept.questions))) == list(range(12, 30))
    assert "too large" in caplog.text
    kept.lexicon.add(LOSS)
    kept.lexicon.add(GAIN)
    with pytest.raises(InputError, match="is full"):
        kept.lexicon.add(Lesson("noun", "blorp", "fruit"))


def test_what_the_folders_held_is_taken_in_once(replica, tmp_path, caplog):
    salak = Lesson("noun", "salak", "fruit")
    for name, lessons in {"a": [LOSS], "b": [GAIN, salak]}.items():
        alone = replica(Places, name, url=None).teaching
        for text in ("both", "both", name):
            alone.questions.record({"text": text})
        alone.proposals.record({"text": "proposed"})
        alone.readings.put(name, "prompt", f"read by {name}")
        for lesson in lessons:
            alone.lexicon.add(lesson)
    for _ in range(2):
        replica(Engine, "a").ping()
        replica(Engine, "b").solve(stories.COMPLETE)
    kept = replica(Places, None).teaching
    kept.questions.record({"text": "both"})
    assert counts(kept.questions) == {"both": 5, "a": 1, "b": 1}
    assert counts(kept.proposals) == {"proposed": 2}
    assert kept.readings.get("b", "prompt") == "read by b"
    assert kept.lexicon.lessons() == (LOSS, salak)
    assert caplog.text.count("lexicon.json for: blorp") == 1
    assert {file.name for file in tmp_path.rglob("*.json")} == {"lexicon.json"}
    kept.lexicon.remove("salak")
    assert replica(Teacher, "b").lessons() == (LOSS,)
    assert replica(Teacher, "b", url=None).lessons() == (GAIN, salak)


def test_a_damaged_lexicon_file_stops_only_what_needs_it(replica, tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/lexicon.json").write_text("{")
    engine = replica(Engine, "a")
    engine.ping()
    with pytest.raises(InputError, match=r"lexicon\.json"):
        engine.solve(STAMPS)


def test_with_the_database_down_a_text_is_never_read_without_its_lessons(postgres, caplog):
    config = RuntimeConfig(database_url=postgres.new_schema())
    with closing(Teacher(config)) as teacher, Engine(config) as warm, Engine(config) as cold:
        teacher.accept_verb("blorp", "loss")
        warm.ping()
        postgres.stop()
        assert warm.solve(STAMPS).answers[0].value == 5
        assert warm.solve(stories.ONE_SLOT).lacking
        assert "Could not write to the sink" in caplog.text
        with pytest.raises(StoreUnavailable):
            cold.solve(STAMPS)


@pytest.mark.parametrize("shared", [True, False])
def test_an_open_case_takes_its_notes_with_it_though_another_has_its_topic(
    replica, database_url, shared
):
    url = database_url if shared else None
    engine, questions = replica(Engine, "a", url), replica(Places, "a", url).teaching.questions
    gone, kept = engine.open("Why is it slow?"), engine.open("Why is it slow?")
    gone.note(["Zebulon is ill"], ["what Zebulon takes"])
    assert "Zebulon" in str(questions.items())
    engine.delete(gone.id)
    assert "Zebulon" not in str(questions.items())
    assert replica(Engine, "a", url).resume(kept.id).title == kept.title
