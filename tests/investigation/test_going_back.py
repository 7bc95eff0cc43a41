"""`back` undoes the whole of the latest move."""

import random

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig
from askfirst.investigation.moves import Move, Request
from askfirst.investigation.state import Change

KIDS = """\
facts:
  kids: {type: list, max: 4, of: {age: {type: integer, min: 0}}}
rules:
  total: sum(k.age for k in kids)
goal: total
"""
RULES = Rulebook.parse(KIDS)


def answered(engine, *replies):
    investigation = engine.start(RULES)
    for reply in replies:
        investigation.reply(reply)
    return investigation


def test_back_undoes_a_removal_after_a_resume(tmp_path):
    config = RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)
    with Engine(config) as engine:
        investigation = answered(engine, 3, 1, 10, 100)
        answers = investigation.answers
        assert investigation.remove("kids[1]").answers[0].value == 101
    with Engine(config) as engine:
        assert engine.resume(investigation.id).back().answers[0].value == 111
    with Engine(config) as engine:
        resumed = engine.resume(investigation.id)
        assert resumed.answers == answers
        assert resumed.back().question.slot == "kids[2].age"


def test_back_restores_a_revised_value_and_a_wider_range(asking):
    investigation = answered(asking, 2, 1, "under 50", "under 20")
    investigation.revise("kids[0].age", 7)
    investigation.set_language("fr")
    investigation.back()
    assert investigation.back().question.slot == "kids[1].age"
    _, first, second = investigation.answers
    assert (first["value"], second["bound"]["max"]) == (1, 50)


def test_with_no_move_left_the_opening_facts_are_withdrawn(asking):
    investigation = asking.start(RULES, {"kids": [{"age": 5}]})
    assert investigation.back().question.slot == "kids[0].age"
    assert investigation.back().question.slot == "kids"
    with pytest.raises(InputError, match="no earlier answer"):
        investigation.back()


def test_a_stored_back_that_erased_one_answer_leaves_its_removal_to_undo(asking):
    investigation = answered(asking, 3, 1, 10, 100)
    investigation.remove("kids[1]")
    erasing = Move(Request("back"), Change(withdrawn=("kids[1].age",)), "fact_given")
    investigation._checkpoint, _ = asking._runner.advance(investigation._checkpoint, erasing)
    assert investigation.back().answers[0].value == 111


@pytest.mark.parametrize("seed", range(10))
def test_any_moves_are_undone_in_turn(asking, seed):
    rng, investigation, earlier = random.Random(seed), asking.start(RULES), []
    for _ in range(30):
        item, number = f"kids[{rng.randrange(3)}]", rng.randrange(1, 5)
        move, *arguments = rng.choice(
            [
                *[("reply", number), ("back",)] * 2,
                *[("skip",), ("remove", item), ("revise", "kids", number)],
                ("revise", f"{item}.age", rng.choice([number, None, "under 9", "I don't know"])),
                ("tell", {"kids": 3, f"{item}.age": number}),
            ]
        )
        question = investigation.turn.question
        before = investigation.answers, question and question.slot
        try:
            turn = getattr(investigation, move)(*arguments)
        except InputError:
            assert move != "back" or not earlier
            continue
        if move != "back":
            earlier.append(before)
        else:
            assert (investigation.answers, turn.question and turn.question.slot) == earlier.pop()
