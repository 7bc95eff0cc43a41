"""What a release stored opens, whole, in every later one.

Each numbered folder is a data directory as that format version wrote it, with what its
investigations showed then. They are never edited or written again.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from askfirst import Engine, RuntimeConfig
from askfirst.investigation.case import HIDDEN
from askfirst.storage.places import Places
from askfirst.storage.sinks import Sinks

VERSIONS = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))


@pytest.fixture(params=VERSIONS, ids=lambda folder: folder.name)
def stored(request, tmp_path):
    shutil.copytree(request.param / "data", tmp_path / "data")
    expected = json.loads((request.param / "expected.json").read_text(encoding="utf-8"))
    with Engine(RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path / "data")) as engine:
        yield engine, expected


def holds(now, then):
    """Whether all that was there still is. A later release may add keys, and hide secrets."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now in (then, HIDDEN)


def test_there_is_a_fixture():
    assert VERSIONS


def test_every_turn_reads_as_it_was_shown(stored):
    engine, expected = stored
    assert len(engine.investigations()) == len(expected)
    for case in expected:
        assert holds(engine.resume(case["export"]["id"]).export(), case["export"])


def test_every_investigation_carries_on_to_its_answer(stored):
    engine, expected = stored
    for case in expected:
        resumed = engine.resume(case["export"]["id"])
        turn = resumed.tell(case["tell"]) if "tell" in case else resumed.reply(case["reply"])
        if "exact" in case:
            assert turn.answers[0].exact == case["exact"]
        else:
            assert turn.finished
            assert [answer["value"] for answer in turn.to_dict()["answers"]] == case["values"]


@pytest.mark.parametrize("stored", VERSIONS[:1], indirect=True, ids=["1"])
def test_the_sinks_and_the_lexicon_are_kept(stored):
    engine, _ = stored
    sinks = Sinks.under(engine.config.data_dir)
    assert [item["family"] for item in sinks.proposals.items()] == ["missing_total_count"]
    assert len(list(sinks.questions.items())) == 5
    turn = engine.solve(
        "Nia had 9 stamps. She blorped 4 stamps. How many stamps does she have now?"
    )
    assert turn.answers[0].value == 5


def test_what_replicas_shared_is_kept(tmp_path):
    file = shutil.copy(Path(__file__).parent / "2/data/investigations.db", tmp_path)
    with closing(Places(f"sqlite:///{file}", None)) as places:
        kept = places.teaching
        assert [lesson.word for lesson in kept.lexicon.lessons()] == ["salak", "blorp"]
        assert {item["family"] for item in kept.proposals.items()} == {"unknown_verb"}
        assert "What is your pay?" in str(kept.questions.items())
