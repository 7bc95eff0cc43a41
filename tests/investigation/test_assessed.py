"""What the assessment says of askfirst's own interviews is true of them."""

import random
from dataclasses import replace

import pytest

from askfirst import InputError, Rulebook, assess
from askfirst.investigation.moves import Move, Request
from askfirst.investigation.state import Change
from askfirst.runtime.investigation import Investigation
from benchmarks.assessed_conversations import measure
from tests.asking import stories
from tests.investigation.books import PASS, SERVICE, SUM, book, booleans


def said(turn, dimension):
    return turn.assessment[dimension]["value"]


def test_good_conversations_are_not_called_troubled_and_bad_ones_are_flagged():
    counts = measure(seed=1, count=12, files=[])
    good = [n for (fault, group), n in counts.items() if fault == "good"]
    assert sum(n["troubled"] for n in good) <= 0.05 * sum(n["turns"] for n in good)
    bad = [n for (fault, _), n in counts.items() if fault != "good"]
    assert [n["flagged"] for n in bad] == [n["conversations"] for n in bad]
    assert len(bad) == 5


@pytest.mark.parametrize(
    ("size", "phases"),
    [
        (4, "orienting focusing synthesising concluding"),
        (12, "orienting exploring deepening focusing synthesising concluding"),
    ],
)
def test_the_phases_follow_the_interview(asking, size, phases):
    investigation = asking.start(booleans(size))
    turns = [investigation.turn, *(investigation.reply(True) for _ in range(size))]
    assert [*dict.fromkeys(said(turn, "phase") for turn in turns)] == phases.split()


def test_evidence_quality_tells_an_exact_answer_from_a_bound(asking):
    investigation = asking.start(book(PASS), {"student": False})
    assert said(investigation.reply(70), "evidenceQuality") == "strong"
    turn = investigation.revise("age", "over 70")
    assert (turn.terminal, said(turn, "evidenceQuality")) == ("ANSWERED", "mixed")
    assert said(investigation.revise("age", 71), "evidenceQuality") == "strong"


def test_evidence_quality_tells_a_models_reading_until_the_user_gives_the_fact(asking):
    investigation = asking.start(book(PASS), {"student": False})
    move = Move(Request("tell"), Change({"age": 70}, quoted={"age": "I am seventy"}), "fact_given")
    checkpoint, turn = investigation._runner.advance(investigation._checkpoint, move)
    assert said(turn, "evidenceQuality") == "mixed"
    investigation = Investigation(investigation._runner, checkpoint)
    assert said(investigation.revise("student", False), "evidenceQuality") == "mixed"
    assert said(investigation.revise("age", 70), "evidenceQuality") == "strong"


def test_evidence_quality_tells_how_a_story_was_read(asking, monkeypatch):
    plain = "Tom has 5 apples. He buys 3 more. How many apples does he have?"
    assert said(asking.solve(plain), "evidenceQuality") == "strong"
    assumed = asking.solve("Tom buys 5 apples. He eats 3 apples. How many apples does he have?")
    assert assumed.assumptions
    assert said(assumed, "evidenceQuality") == "mixed"
    read = replace(asking._runner.reader.read(plain), model="some model")
    monkeypatch.setattr(asking._runner.reader, "read", lambda _: read)
    assert said(asking.solve(plain), "evidenceQuality") == "mixed"


def test_going_back_and_giving_other_facts_lose_no_question(asking):
    investigation = asking.start(booleans(6))
    for _ in range(3):
        investigation.reply(True)
        assert investigation.back().question.slot == "f0"
    for _ in range(4):
        turn = investigation.revise("f5", True)
        assert (turn.question.slot, "aside" in turn.message) == ("f0", False)


@pytest.mark.parametrize("seed", range(8))
def test_every_behaviour_is_one_that_readiness_allows(asking, seed):
    rng = random.Random(seed)
    sources = [*map(book, (PASS, SERVICE, SUM)), booleans(5, joined_by=None), booleans(1)]
    sources += [stories.ONE_SLOT, Rulebook.example("support-triage"), "Gibberish."]
    for source in sources:
        investigation = asking.start(source, key=rng.choice([None, None, 3]))
        for _ in range(12):
            turn = investigation.turn
            readiness = turn.assessment["behaviourReadiness"]["evidence"]
            assert turn.behaviour in readiness["preconditionsMet"], turn.message
            if turn.terminal == "ANSWERED":
                assert turn.behaviour == "conclude"
            reply = rng.choice(["purple", "why?", "skip", "yes", "no", "1", "30", "under 50"])
            try:
                investigation.reply(reply) if turn.question else investigation.back()
            except InputError:
                break


def test_a_turns_assessment_is_that_of_its_snapshots(asking):
    investigation = asking.start(booleans(5))
    for _ in range(5):
        turn = investigation.reply(True)
        *history, snapshot = investigation.snapshots
        found = assess(snapshot, history, version="v0.2")
        assert found | {"assessedAt": ""} == turn.assessment | {"assessedAt": ""}
        meta = snapshot["facilitatorView"]["_meta"]
        assert meta["unresolvedUnknownsCount"] == found["phase"]["evidence"]["activeUnknownCount"]
