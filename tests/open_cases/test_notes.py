import pytest

from askfirst import Engine, InputError, RuntimeConfig

TOPIC = "Why are complaints up?"
ASKING = RuntimeConfig(ask_serving_enabled=True)
FIRST = {
    "observations": [
        {"id": "rise", "label": "Complaints doubled in March", "quote": "they doubled in March"},
        {"id": "hunch", "label": "The new courier is slow", "status": "provisional"},
    ],
    "unknowns": [
        {"id": "cause", "label": "the main cause", "dependsOn": ["kind"]},
        {"id": "kind", "label": "What are the complaints about?", "affects": ["hunch"]},
        {"id": "where", "label": "the regions affected"},
    ],
}


@pytest.fixture
def case():
    case = Engine(ASKING).open(TOPIC)
    case.note(**FIRST)
    return case


def nodes(case):
    return {node["id"]: node for node in case.snapshots[-1]["situationGraph"]["nodes"]}


def test_it_opens_by_asking_what_is_known_and_the_first_notes_take_over():
    case = Engine(ASKING).open(TOPIC)
    assert case.turn.question.text == "What do you know so far about “Why are complaints up”?"
    assert (case.title, case.origin, [*nodes(case)]) == (TOPIC, "open", ["topic"])
    turn = case.note(**FIRST)
    assert [*nodes(case)] == ["rise", "hunch", "cause", "kind", "where"]
    assert (turn.question.slot, turn.question.text) == ("kind", "What are the complaints about?")
    assert turn.question.why == "“The new courier is slow” and 1 other thing depend on this."


def test_it_ends_with_a_summary_that_keeps_stated_from_supposed_and_proves_nothing(case):
    assert (
        case.reply("Late parcels").question.text == "What can you tell me about “the main cause”?"
    )
    turn = case.note(resolved={"cause": {"label": "the courier", "confidence": 0.3}, "where": 3})
    assert (turn.terminal, turn.family, turn.behaviour) == ("REFUSED", "unproven", "conclude")
    assert (turn.answers, turn.reasons, turn.explanation) == ((), (), ())
    assert turn.message.splitlines() == [
        "Summary: Why are complaints up?",
        "Stated:",
        "  - Complaints doubled in March (“they doubled in March”)",
        "  - What are the complaints about: Late parcels",
        "  - the regions affected: 3",
        "Only supposed:",
        "  - The new courier is slow",
        "  - the main cause: the courier",
        "This is a record of what was said. Nothing was checked.",
    ]
    assert case.note(unknowns=["Since when?"]).question.slot == "u1"


def test_a_case_resumes_whole_in_another_engine(tmp_path):
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)
    with Engine(config) as first, Engine(config) as second:
        case, twin = first.open(TOPIC), Engine(ASKING).open(TOPIC)
        for each in (case, twin):
            each.note(**FIRST)
            each.reply("why?")
            each.reply("Late parcels")
            each.note(["It rained"])
        resumed = second.resume(case.id)
        assert resumed.export() == case.export()
        turn, expected = resumed.note(["It snowed"]), twin.note(["It snowed"])
        assert turn.question.slot == "where"
        assert turn.message == expected.message
        assert turn.assessment["progress"] == expected.assessment["progress"]
        assert first.resume(case.id).turn == turn


def test_a_note_is_safe_to_retry(case):
    turn = case.note(["It rained"], turn_number=2)
    assert case.note(["It rained"], turn_number=2) == turn
    with pytest.raises(InputError, match="Another reply took turn 2"):
        case.note(["It snowed"], turn_number=2)
