"""Each of the nine behaviours changes what the user gets, and every investigation ends."""

import random

import pytest

from askfirst import InputError
from askfirst.investigation.interview import MAX_MISFITS
from tests.asking import stories
from tests.investigation.books import PASS, SERVICE, SUM, book, booleans


def flagged(turn):
    assessment = turn.assessment
    return (
        assessment["progress"]["value"] == "looping"
        or assessment["conversationHealth"]["value"] == "repetitive"
    )


def test_give_context_puts_the_reason_before_the_question(asking):
    turn = asking.start(book(PASS)).turn
    assert (turn.behaviour, turn.question.text) == ("give_context", "How old are you?")
    assert turn.message == f"{turn.question.why}\nHow old are you?"
    assert "Travel pass" in turn.question.why


def test_a_user_who_simply_answers_is_just_asked(asking):
    investigation = asking.start(booleans(8))
    turns = [investigation.reply(True) for _ in range(8)]
    assert [turn.behaviour for turn in turns] == ["give_context", *["ask"] * 6, "conclude"]
    assert turns[-2].assessment["conversationHealth"]["value"] == "healthy"
    assert turns[-2].message == turns[-2].question.text
    assert turns[-1].assessment["phase"]["value"] == "concluding"


def test_conclude_gives_the_authors_words_and_only_what_decided(asking):
    investigation = asking.start(book(PASS))
    investigation.reply(30)
    turn = investigation.reply("Yes.")
    assert (turn.behaviour, turn.message) == ("conclude", "You can have a pass.")
    assert turn.explanation == (
        "Student: yes (given).",
        "Travel pass: yes, as “student” is yes [Byelaw 4].",
    )


def test_rephrase_says_why_and_gives_the_range(asking):
    turn = asking.start(book(PASS)).reply("200")
    assert (turn.behaviour, turn.question.slot) == ("rephrase", "age")
    assert "120" in turn.notice
    assert turn.question.text == "How old are you? Please give a whole number from 0 to 120."


@pytest.mark.parametrize("shrug", [lambda i: i.skip(), lambda i: i.reply("skip")])
def test_move_on_reaches_the_answer_by_another_route(asking, shrug):
    investigation = asking.start(book(PASS))
    turn = shrug(investigation)
    assert (turn.behaviour, turn.question.slot) == ("move_on", "student")
    assert "“age”" in turn.notice
    assert investigation.reply(True).answers[0].value is True


def test_move_on_leaves_a_loop_and_history_records_the_slot_really_asked(asking):
    investigation = asking.start(book(PASS))
    investigation.reply("purple")
    turn = investigation.reply("purple")
    assert (turn.behaviour, turn.question.slot) == ("move_on", "student")
    assert turn.assessment["progress"]["evidence"]["repeatedNodeIds"] == ["fact:age"]
    assert investigation.snapshots[-1]["selectedQuestion"]["nodeId"] == "fact:student"


def test_summarise_says_where_we_stand_before_a_last_try(asking):
    investigation = asking.start(book(PASS), {"student": False})
    investigation.reply("purple")
    turn = investigation.reply("purple")
    assert (turn.behaviour, turn.question.slot) == ("summarise", "age")
    assert (
        "So far we have this. Student: no. Without this answer we cannot settle “Travel pass”."
        in turn.notice
    )
    assert investigation.reply(70).terminal == "ANSWERED"


def test_narrow_takes_one_goal_at_a_time(asking):
    investigation = asking.start(booleans(5, joined_by=None))
    turn = investigation.turn
    assert turn.assessment["phase"]["evidence"]["activeUnknownCount"] == 3
    assert (turn.behaviour, turn.question.slot) == ("narrow", "f0")
    assert turn.notice == "There are 5 things to work out. This question is about “not f0”."
    turn = investigation.reply(True)
    assert turn.behaviour == "summarise"
    assert turn.notice.startswith(
        "That settles one thing. Not f0: no. We still have to work out “not f1”, "
    )


def test_resolve_conflict_names_the_statements_and_revise_mends_it(asking):
    investigation = asking.start(book(SERVICE), {"pets": 1, "age": 20})
    turn = investigation.reply(30)
    assert (turn.terminal, turn.behaviour) == ("CONTRADICTION_DETECTED", "resolve_conflict")
    assert {statement.slot for statement in turn.conflict} == {None, "age", "years_worked"}
    with pytest.raises(InputError, match="revise"):
        investigation.reply(3)
    assert investigation.revise("age", 50).answers[0].value == 81


def test_conclude_partly_keeps_settled_goals_and_says_what_is_possible(asking):
    turn = asking.start(book(SUM), {"x": 950}).skip()
    assert (turn.terminal, turn.behaviour, turn.answers) == ("REFUSED", "conclude_partly", ())
    total, large = turn.to_dict()["goals"]
    assert (large["status"], large["value"]) == ("determined", True)
    assert (total["status"], total["needs"], total["min"], total["max"]) == (
        "open",
        ["y"],
        950,
        1000,
    )
    assert "between 950 and 1000" in turn.message
    assert turn.assumptions


def test_conclude_partly_lists_outcomes_and_a_late_fact_reopens_it(asking):
    investigation = asking.start(book(PASS))
    investigation.skip()
    turn = investigation.reply(False)
    assert (turn.goals[0].needs, set(turn.goals[0].possible)) == (("age",), {True, False})
    assert investigation.tell({"age": 70}).terminal == "ANSWERED"


@pytest.mark.parametrize("source", [stories.ONE_SLOT, booleans(1), booleans(40, joined_by="or")])
def test_a_user_who_never_gives_a_usable_reply_is_let_go(asking, source):
    investigation = asking.start(source)
    turns = []
    while not investigation.turn.finished:
        turns.append(investigation.reply("purple"))
        assert len(turns) <= MAX_MISFITS
    assert turns[0].behaviour == "rephrase"
    assert any(map(flagged, turns[:3]))
    assert (turns[-1].terminal, turns[-1].behaviour) == ("REFUSED", "conclude_partly")


def test_revise_keeps_other_answers_and_asks_nothing_twice(asking):
    investigation = asking.start(booleans(3))
    for _ in range(3):
        investigation.reply(True)
    assert investigation.revise("f0", False).answers[0].value is False
    assert investigation.revise("F0", "yes").answers[0].value is True


def test_back_asks_again_however_often_it_is_used(asking):
    investigation = asking.start(booleans(3))
    with pytest.raises(InputError, match="no earlier answer"):
        investigation.back()
    investigation.reply(True)
    for _ in range(4):
        investigation.reply(True)
        assert investigation.back().question.slot == "f1"
    investigation.skip()
    assert investigation.back().question.slot == "f1"
    assert [(given["slot"], given["shown"]) for given in investigation.answers] == [("f0", "yes")]


def test_a_fact_can_be_revised_to_unknown(asking):
    investigation = asking.start(book(PASS), {"age": 70})
    assert investigation.revise("age", None).question.slot == "age"
    assert investigation.revise("age", "not sure").question.slot == "student"


@pytest.mark.parametrize("facts", [{"agee": 1}, {"age": 200}, {"age": "blue"}, None, [1]])
def test_a_bad_fact_is_an_error_and_no_turn(asking, facts):
    investigation = asking.start(book(PASS))
    with pytest.raises(InputError):
        investigation.tell(facts)
    assert investigation.turn_number == 1


def test_a_sentence_is_a_reply(asking):
    assert asking.start(stories.ONE_SLOT).reply("she had 12 at first").answers[0].value == 8


@pytest.mark.parametrize("seed", range(30))
def test_whatever_the_user_does_an_answer_follows_from_the_facts_that_stand(asking, seed):
    rng = random.Random(seed)
    investigation = asking.start(booleans(5, joined_by="or"))
    for _ in range(25):
        moves = [lambda: investigation.revise(f"f{rng.randrange(5)}", rng.random() < 0.2)]
        moves += [investigation.back] * bool(investigation.answers)
        if not investigation.turn.finished:
            moves += [
                investigation.skip,
                lambda: investigation.reply(rng.choice(["no", "eh?"])),
            ] * 3
        turn = rng.choice(moves)()
        given = {a["slot"]: a["value"] for a in investigation.answers if not a["skipped"]}
        expected = [True] if any(given.values()) else [False] if len(given) == 5 else []
        assert [answer.value for answer in turn.answers] == expected
        assert turn.finished or turn.question.slot not in given


def test_a_requirement_does_not_put_a_dear_question_before_a_cheap_one(asking):
    rules = """
facts:
  age: {type: integer, min: 0, max: 120}
  trouble: {type: choice, choices: [none, back, sight], cost: 5}
  income: {type: number, min: 0, cost: 30}
  years_here: {type: integer, min: 0, max: 120}
rules:
  eligible: age >= 66 or (trouble != "none" and income < 20000)
require:
  - years_here <= age
goal: eligible
"""
    assert asking.start(book(rules)).turn.question.slot == "age"
