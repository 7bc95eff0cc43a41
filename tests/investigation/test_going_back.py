"""`back` withdraws the latest answer, or undoes a removal that came after it."""

import random

import pytest

from askfirst import Engine, InputError, Rulebook, RuntimeConfig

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


def test_back_withdraws_a_revised_answer(asking):
    investigation = answered(asking, 2, 1, 10)
    investigation.revise("kids[0].age", 7)
    assert investigation.back().question.slot == "kids[0].age"


def test_with_no_move_left_the_opening_facts_are_withdrawn(asking):
    investigation = asking.start(RULES, {"kids": [{"age": 5}]})
    assert investigation.back().question.slot == "kids[0].age"
    assert investigation.back().question.slot == "kids"
    with pytest.raises(InputError, match="no earlier answer"):
        investigation.back()


@pytest.mark.parametrize("seed", range(10))
def test_replies_skips_and_removals_are_undone_in_turn(asking, seed):
    rng, investigation, earlier = random.Random(seed), asking.start(RULES), []
    for _ in range(30):
        item, number = f"kids[{rng.randrange(3)}]", rng.randrange(1, 5)
        move, *arguments = rng.choice(
            [
                *[("reply", number), ("back",)] * 2,
                *[("skip",), ("remove", item), ("remove", item)],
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
