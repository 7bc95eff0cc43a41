import pytest

from askfirst import InputError, assess, select_behaviour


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
        ({"health": "too_broad"}, "ANSWERED", "conclude"),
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


@pytest.mark.parametrize("bad", [None, {}, {"progress": 3}, "fine"])
def test_what_is_not_an_assessment_is_an_error(bad):
    with pytest.raises(InputError, match="phase"):
        select_behaviour(bad)


def test_an_unknown_outcome_is_an_error():
    with pytest.raises(InputError, match="outcome='done'"):
        select_behaviour(assessment(), "done")
