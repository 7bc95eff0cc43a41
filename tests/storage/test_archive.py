"""Turns that are stored as changes resume as if they had never left memory."""

import json
import random
import shutil
from dataclasses import replace

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig
from askfirst.reasoning import Reasoner
from benchmarks import storage, tool_calls
from benchmarks.interviewer import TODAY, reply_to
from benchmarks.kills import rulebook
from tests.asking import stories
from tests.stored.test_stored import VERSIONS

EXAMPLES = ["household-support", "support-triage", "travel-insurance"]


@pytest.fixture
def fresh(tmp_path):
    """Call it for another Engine on the same data directory."""
    return lambda ask=True: Engine(RuntimeConfig(ask_serving_enabled=ask, data_dir=tmp_path))


def undated(export):
    for entry in export["transcript"]:
        entry["turn"]["assessment"]["assessedAt"] = None
    return json.dumps(export | {"id": None})


def move(investigation, seed):
    """Any move at all, which depends only on the seed and the waiting question."""
    rng, question = random.Random(seed), investigation.turn.question
    kind = rng.choice(["reply"] * 6 + ["skip", "back", "why?", "blah blah"])
    if question is None or (kind == "back" and investigation.answers):
        return investigation.back()
    if kind == "skip":
        return investigation.skip()
    return investigation.reply(reply_to(question.to_dict(), seed) if kind == "reply" else kind)


@pytest.mark.parametrize("example", EXAMPLES)
def test_any_engine_at_any_turn_gives_the_same_conversation(fresh, asking, example):
    rules, rng = Rulebook.example(example), random.Random(example)
    straight, id = asking.start(rules, today=TODAY), fresh().start(rules, today=TODAY).id
    replicas = [fresh() for _ in range(4)]
    for seed in range(40):
        move(straight, seed)
        move(rng.choice([*replicas, fresh()]).resume(id), seed)
    for engine in (*replicas, fresh()):
        assert undated(engine.resume(id).export()) == undated(straight.export())


def test_modifying_a_turn_changes_nothing_that_is_stored(fresh, asking):
    straight, id = asking.start(rulebook("Sum")), fresh().start(rulebook("Sum")).id
    investigation = fresh().resume(id)
    for value in range(3):
        investigation.turn.assessment.update(straight.reply(value).assessment)
        investigation.reply(value)
    assert undated(fresh().resume(id).export()) == undated(straight.export())


def test_three_hundred_turns_take_ten_times_the_room_of_thirty(tmp_path):
    sizes = []
    for questions in (30, 300):
        url = f"sqlite:///{tmp_path}/{questions}.db"
        assert storage.interviewed(url, storage.survey(questions))[1] == questions + 1
        sizes.append(storage.stored_bytes(url))
    assert sizes[1] <= min(600_000, 12 * sizes[0])


def test_a_turn_is_never_added_to_a_history_that_the_database_has_lost(fresh, tmp_path):
    with fresh() as stale:
        investigation = stale.start(rulebook("Sum"))
    file = tmp_path / "investigations.db"
    backup = file.read_bytes()
    with stale:
        investigation.reply(1)
    file.write_bytes(backup)
    with pytest.raises(InputError, match="the latest turn is 1"):
        stale.resume(investigation.id, turn_number=2).reply(2, turn_number=2)
    fresh().resume(investigation.id).reply(10)
    with pytest.raises(InputError, match="came first"):
        investigation.reply(2)
    investigation.reply(20)
    assert [each["value"] for each in fresh().resume(investigation.id).answers] == [10, 20]


def needs(turn):
    return {goal["name"]: set(goal["needs"]) for goal in turn["goals"] if goal["status"] == "open"}


@pytest.mark.parametrize(
    "source", [*EXAMPLES, stories.ONE_SLOT, stories.MISSING_TOTAL_COUNT], ids=range(5)
)
def test_the_gate_off_reads_every_needed_fact_and_reasons_about_nothing(fresh, monkeypatch, source):
    source = Rulebook.example(source) if source in EXAMPLES else source
    investigation, proven = fresh().start(source, today=TODAY), []
    while question := investigation.turn.question:
        facts = {each["slot"]: each["value"] for each in investigation.answers}
        proven.append(needs(Engine().start(source, facts, TODAY).turn.to_dict()))
        investigation.reply(reply_to(question.to_dict(), 3))
    for name in ("_analysis", "live", "compiled"):
        monkeypatch.setattr(Reasoner, name, None)
    transcript = fresh(ask=False).resume(investigation.id).export()["transcript"]
    for entry, exact in zip(transcript[:-1], proven, strict=True):
        listed = needs(entry["turn"])
        assert listed.keys() == exact.keys()
        assert all(exact[goal] <= listed[goal] for goal in exact)
        assert all(goal["unproven"] for goal in entry["turn"]["goals"] if goal["name"] in exact)
    assert proven


def test_the_gate_off_reads_every_argument_that_a_call_needed(fresh):
    for seed in range(40):
        schema, truth, given = tool_calls.case(seed)
        rules = Rulebook.from_schema(schema)
        call, proven = fresh().start(rules, given), []
        twin = Engine().start(rules, given)
        while question := call.turn.question:
            proven.append(twin.turn.goals[0])
            value = tool_calls.at(truth, tool_calls.steps(question.slot))
            call.reply(value := len(value) if question.type == "list" else value)
            twin.tell({question.slot: value})
        read = fresh(ask=False).resume(call.id).transcript[:-1]
        assert [each["turn"]["goals"][0]["needs"] for each in read] == [
            list(goal.needs) for goal in proven
        ]
        assert not any(goal.unproven for goal in proven)


@pytest.mark.parametrize("version", VERSIONS, ids=lambda folder: folder.name)
def test_nor_does_it_reason_about_what_an_earlier_release_stored(tmp_path, monkeypatch, version):
    config = RuntimeConfig(data_dir=shutil.copytree(version / "data", tmp_path / "data"))
    for name in ("_analysis", "live", "compiled"):
        monkeypatch.setattr(Reasoner, name, None)
    with Engine(config) as off, Engine(replace(config, ask_serving_enabled=True)) as on:
        for each in off.investigations():
            both = zip(on.resume(each.id).transcript, off.resume(each.id).transcript, strict=True)
            for served, withheld in both:
                if (question := served["turn"]["question"]) and served["turn"]["goals"]:
                    assert question["slot"] in set().union(*needs(withheld["turn"]).values())
