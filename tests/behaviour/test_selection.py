from typing import get_args

import pytest

from askfirst import InputError, assess, select_behaviour
from askfirst.behaviour import Outcome
from askfirst.runtime.advice import advise
from tests.assessment.graphs import conversations
from tests.assessment.graphs import snapshot as s


def assessment(phase="exploring", progress="steady", health="healthy", resolved=1, repeated=()):
    evidence = {"recentResolutionsLastTurn": resolved, "repeatedNodeIds": list(repeated)}
    return {
        "phase": {"value": phase},
        "progress": {"value": progress, "evidence": evidence},
        "conversationHealth": {"value": health},
    }


@pytest.mark.parametrize(
    ("situation", "outcome", "name"),
    [
        ({}, None, "ask"),
        ({"health": "cannot_determine", "progress": "stalled"}, None, "ask"),
        ({"health": "user_under_informed"}, None, "give_context"),
        ({"health": "too_narrow"}, None, "give_context"),
        ({"health": "repetitive"}, None, "ask"),
        ({"health": "repetitive", "resolved": 0}, None, "summarise"),
        ({"health": "user_overloaded"}, None, "summarise"),
        ({"health": "too_broad"}, None, "narrow"),
        ({"progress": "spiralling"}, None, "narrow"),
        ({"progress": "looping", "health": "repetitive", "resolved": 0}, None, "move_on"),
        ({"progress": "looping"}, "fact_given", "ask"),
        ({"phase": "concluding"}, None, "conclude"),
        ({"health": "repetitive", "resolved": 0}, "reply_rejected", "rephrase"),
        ({"repeated": ["a"]}, "reply rejected", "move_on"),
        ({"health": "too_broad"}, "skipped", "move_on"),
        ({"phase": "concluding"}, "conflict", "resolve_conflict"),
        ({"phase": "concluding"}, "ANSWERED", "conclude"),
        ({}, "answered", "ask"),
        ({}, "goal_settled", "conclude_partly"),
        ({"phase": "concluding"}, "exhausted", "conclude_partly"),
    ],
)
def test_the_first_rule_that_holds_wins(situation, outcome, name):
    behaviour = select_behaviour(assessment(**situation), outcome)
    assert behaviour.name == name
    assert behaviour.reason.endswith(".")


@pytest.mark.parametrize("version", ["v0.1", "v0.2"])
def test_a_program_with_its_own_graph_learns_that_it_is_going_in_circles(version):
    nodes = [
        {"id": "a", "kind": "observation", "status": "resolved"},
        {"id": "b", "kind": "unknown"},
    ]
    snapshot = {"situationGraph": {"nodes": nodes}, "selectedQuestion": {"nodeId": "b"}}
    assert select_behaviour(assess(snapshot, [snapshot] * 2, version=version)).name == "move_on"


def test_it_never_picks_what_readiness_rules_out():
    outcomes = [None, *(each for each in get_args(Outcome) if each != "conflict")]
    picked = set()
    for *history, snapshot in conversations():
        found = assess(snapshot, history, version="v0.2")
        names = {select_behaviour(found, outcome).name for outcome in outcomes}
        assert names <= set(found["behaviourReadiness"]["evidence"]["preconditionsMet"])
        picked |= names
        if found["progress"]["value"] in ("looping", "spiralling", "stalled"):
            assert "ask" not in names
    assert len(picked) == 9


@pytest.mark.parametrize("outcome", [None, "answered", "goal_settled", "exhausted", "fact_given"])
def test_it_does_not_conclude_over_a_contradicted_node(outcome):
    assert advise(s("OOOx"), outcome=outcome)["behaviour"] == "resolve_conflict"


@pytest.mark.parametrize("version", ["v0.1", "v0.2"])
@pytest.mark.parametrize(
    ("snapshot", "name"),
    [
        (s("oU"), "conclude"),
        (s("oU", 1), "summarise"),
        (s("oo"), "summarise"),
        (s(""), "give_context"),
    ],
)
def test_it_does_not_ask_when_nothing_is_open(snapshot, name, version):
    assert select_behaviour(assess(snapshot, version=version)).name == name


@pytest.mark.parametrize("outcome", [None, "fact_given", "answered", "reply_rejected"])
@pytest.mark.parametrize("version", ["v0.1", "v0.2"])
def test_the_same_question_eight_times_calls_for_moving_on(outcome, version):
    found = assess(s("u", 0), [s("u", 0)] * 7, version=version)
    assert select_behaviour(found, outcome).name == "move_on"


def test_answered_is_not_taken_for_a_reply_and_the_reason_says_what_to_pass():
    advice = advise(s("ooUu", 3), [s("ouu", 1)], "answered")
    assert advice["behaviour"] == "ask"
    assert 'pass "fact_given"' in advice["reason"]


@pytest.mark.parametrize("bad", [None, {}, {"progress": 3}, "fine"])
def test_what_is_not_an_assessment_is_an_error(bad):
    with pytest.raises(InputError, match="phase"):
        select_behaviour(bad)


def test_an_unknown_outcome_is_an_error():
    with pytest.raises(InputError, match="outcome='done'"):
        select_behaviour(assessment(), "done")
