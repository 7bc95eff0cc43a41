"""A finished reading is withheld if it cannot be trusted, and its plain neighbour is not."""

from fractions import Fraction

import pytest

from askfirst.problem import Unreadable
from askfirst.readers.english import read_text
from askfirst.readers.english.world import leaps, model

PLAIN = [
    ("Ada has 9 figs. She eats 4 figs. How many figs does she have left?", 5),
    ("Ada has 8 figs. She eats 4 figs. How many figs does she have left?", 4),
    ("Ada has 9 figs and 6 plums. She eats 4 figs. How many figs does she have left?", 5),
    ("Ada has 9 figs. Ben has 7 figs. Ada eats 4 figs. How many figs does Ada have?", 5),
    ("Ada had 30 figs. She ate 4 figs and sold 9 figs. How many more did she sell than eat?", 5),
    ("Ada had $20. She bought a kite for $8. How much money does she have left?", 12),
    ("Each tray holds 6 buns. Ada has 7 trays. How many buns does she have?", 42),
    ("A press prints 12 maps a minute. How many minutes does it take to print 60 maps?", 5),
    ("Ada has 6 figs. Ben has twice as many figs as Ada. How many do they have in all?", 18),
    ("Ada is 8. Ben is 3 times as old as Ada. How old will Ben be in 4 years?", 28),
    ("Ada pays $9 for 4 pens. How much does each pen cost?", Fraction(9, 4)),
    ("Ada has 1 fig. " + "She buys 3 more. " * 20 + "How many figs does she have?", 61),
]

WITHHELD = {
    "a number with no place": (
        "Ada has 9 figs. She eats 4 figs. She does that 2 times. How many figs are left?",
        "2 times",
        "bears on the question",
    ),
    "one number repeated": (
        "Ada had 9 figs. How many figs does she have in all?",
        "How many figs",
        "only repeat",
    ),
    "fewer, where more are asked for": (
        "Ada has 4 figs. Ben has 9 figs. How many more figs does Ada have than Ben?",
        "How many more",
        "unlikely answer",
    ),
    "sevenths of an hour": (
        "Ada walks 7 miles each hour. How many hours does it take her to walk 10 miles?",
        "How many hours",
        "unlikely answer",
    ),
    "a rate that may be its neighbour's too": (
        "A town had 800 people. 60 moved in and 25 moved out each year. "
        "How many people does it have after 4 years?",
        "60 moved in",
        "bears on the question",
    ),
}

BARE = (
    "Ada has 3 trays. Each tray holds 6 buns. Her brother has 4 buns. "
    "How many more buns does Ada have than her brother?"
)
WORDY = "Ada was getting ready for the fair in her village. " + BARE
ONE_LEAP = "Ada has 9 figs and 6 plums. She eats 4 figs. How many figs does she have left?"


def answers(engine, text):
    return [Fraction(answer.exact) for answer in engine.solve(text).answers]


@pytest.mark.parametrize(("text", "expected"), PLAIN)
def test_plain_problems_are_answered(asking, text, expected):
    assert answers(asking, text) == [expected]


@pytest.mark.parametrize(("text", "expected"), PLAIN)
def test_the_quick_arithmetic_agrees_with_the_reasoner(monkeypatch, text, expected):
    worked_out = []
    monkeypatch.setattr(model, "raise_doubts", lambda _, __, value, ___: worked_out.append(value))
    read_text(text)
    assert worked_out == [expected]


@pytest.mark.parametrize("name", WITHHELD)
def test_a_doubtful_reading_is_refused_in_the_users_words(name):
    text, words, reason = WITHHELD[name]
    refused = read_text(text)
    assert isinstance(refused, Unreadable)
    assert words in refused.reason
    assert reason in refused.reason


def test_several_steps_are_borne_in_a_bare_story_and_not_in_a_wordy_one(asking):
    assert answers(asking, BARE) == [14]
    assert "not sure enough" in read_text(WORDY).reason


def test_it_is_only_its_cost_that_stops_the_wordy_story(asking, monkeypatch):
    monkeypatch.setattr(leaps, "MAX_COST", leaps.MAX_COST_IF_PLAIN)
    assert answers(asking, WORDY) == [14]


def test_the_refusal_points_to_the_leap(asking, monkeypatch):
    assert answers(asking, ONE_LEAP) == [5]
    monkeypatch.setattr(leaps, "MAX_COST_IF_PLAIN", 0)
    assert "6 plums" in read_text(ONE_LEAP).reason


def test_a_closing_amount_with_nothing_before_it_is_refused():
    text = (
        "The class made 41 masks and 6 crowns. If he currently has 11 g of wax and the feathers "
        "require a total of 492 g of wax, how many more grams of wax does he need? "
        "How many days will 115 pounds of hay last the goat? If 17 masks are lions and the rest "
        "are birds how many more bird masks than lion masks are there?"
    )
    assert isinstance(read_text(text), Unreadable)
