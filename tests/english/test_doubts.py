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

ONE_LEAP = "Ada has 9 figs and 6 plums. She eats 4 figs. How many figs does she have left?"
SEVERAL_LEAPS = (
    "Ada has 9 figs, 6 plums and 2 hats. Ben has 5 figs. Ada has 3 cats. "
    "She eats 4.5 figs. How many figs does Ada have left?"
)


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


def test_one_leap_is_borne_and_several_are_not(asking):
    assert answers(asking, ONE_LEAP) == [5]
    assert "not sure enough" in read_text(SEVERAL_LEAPS).reason


def test_it_is_only_their_cost_that_stops_several_leaps(asking, monkeypatch):
    monkeypatch.setattr(leaps, "MAX_COST", 100)
    assert answers(asking, SEVERAL_LEAPS) == [Fraction(9, 2)]


def test_the_refusal_points_to_the_leap(monkeypatch):
    monkeypatch.setattr(leaps, "MAX_COST", 0)
    assert "6 plums" in read_text(ONE_LEAP).reason


def test_a_closing_amount_with_nothing_before_it_is_refused():
    text = (
        "The class made 41 masks. If he currently has 11 g of wax and the kites require a total of "
        "492 g of wax, how many more grams of wax does he need? "
        "How many days will 115 pounds of hay last the goat?"
    )
    assert isinstance(read_text(text), Unreadable)
