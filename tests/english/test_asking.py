"""What the reader leaves for the user to settle, and how it words that."""

import pytest

from askfirst import Engine, RuntimeConfig
from askfirst.asking.story_forms import STORY_FORMS
from askfirst.problem import Lesson, Problem, Unreadable
from askfirst.readers.english import read_text
from askfirst.readers.english.plain.sheet import CONVENTIONS
from askfirst.reasoning import Reasoner

STRICT = Engine(RuntimeConfig(ask_serving_enabled=True, strict=True))


@pytest.mark.parametrize(
    ("text", "question", "family", "reply", "answer"),
    [
        (
            "Max had 9 pins. He lost a few pins. How many pins does he have now?",
            "How many pins did Max lose?",
            "missing_quantity",
            4,
            5,
        ),
        (
            "Max lost 4 pins. How many pins does he have now?",
            "How many pins did Max have at first?",
            "missing_start",
            9,
            5,
        ),
        (
            "Max found 4 more pins. How many pins does he have now?",
            "How many pins did Max have at first?",
            "missing_start",
            9,
            13,
        ),
        (
            "Max earned $9. He spent $4. How much money does he have now?",
            "How many dollars did Max have at first?",
            "missing_start",
            1,
            6,
        ),
        (
            "Ida has 3 more pins than Max. How many pins does Max have?",
            "How many pins does Ida have?",
            "missing_quantity",
            9,
            6,
        ),
        (
            "Max bought 3 pens. How much did he spend?",
            "How much did each pen cost, in dollars?",
            "missing_rate",
            2,
            6,
        ),
        (
            "Each box holds 6 cups. How many cups are there in all?",
            "How many boxes are there?",
            "missing_quantity",
            2,
            12,
        ),
        (
            "Max has at least 5 pins. He buys 2 more. How many pins does he have now?",
            "How many pins does Max have?",
            "missing_quantity",
            7,
            9,
        ),
        (
            "Ida has 3 pins. Ann has 4 pins. She loses 1 pin. How many pins does Ann have?",
            'In "She loses 1 pin", who is "She"?',
            "ambiguous_reading",
            "Ann",
            3,
        ),
        (
            "Max has 3 bags with 12 nuts. How many nuts does he have?",
            'Is "with 12 nuts" about each of the bags, or all of them together?',
            "ambiguous_reading",
            "each",
            36,
        ),
        (
            "Max had 9 pins. He glorped 4 pins. How many pins does he have now?",
            'After "He glorped 4 pins", does Max have more pins, fewer or the same?',
            "unknown_verb",
            "fewer",
            5,
        ),
    ],
)
def test_one_question_settles_the_story(asking, text, question, family, reply, answer):
    investigation = asking.start(text)
    assert investigation.turn.question, investigation.turn.message
    assert (investigation.turn.question.text, investigation.turn.family) == (question, family)
    assert [one.value for one in investigation.reply(reply).answers] == [answer]


def test_a_doubt_that_cannot_change_the_answer_is_not_asked(asking):
    turn = asking.solve(
        "Ida has 3 pins. Ann has 4 pins. She finds 2 pins. How many pins do they have in all?"
    )
    assert [answer.value for answer in turn.answers] == [9]


def settled(text, *lessons):
    problem = read_text(text, lessons=lessons)
    return list(Reasoner(problem).examine({}).settled.values())


@pytest.mark.parametrize(("meaning", "answer"), [("gain", 13), ("loss", 5), ("neither", 9)])
@pytest.mark.parametrize("taught", ["glorp", "glorped", "glorps"])
def test_a_taught_verb_makes_the_same_text_answered(taught, meaning, answer):
    text = "Max had 9 pins. He glorped 4 pins. How many pins does he have now?"
    assert read_text(text).lessons == (Lesson("verb", "glorp"),)
    assert settled(text, Lesson("verb", taught, meaning)) == [answer]


@pytest.mark.parametrize(("kind", "answer"), [("fruit", 9), ("fruits", 9), ("tool", 6)])
def test_a_taught_noun_makes_the_same_text_answered(kind, answer):
    text = "Max has 3 snorbs, 4 pears and 2 plums. How many fruits does he have?"
    unread = read_text(text)
    assert isinstance(unread, Unreadable)
    assert (unread.family, unread.lessons) == ("unknown_word", (Lesson("noun", "snorb"),))
    assert settled(text, Lesson("noun", "snorb", kind)) == [answer]


BY_CONVENTION = {
    "empty_start": ("Ida picked 9 figs. She ate 2. How many figs does she have?", 0, 7),
    "no_others": (
        "Max has 8 red pins and some blue pins. He has 20 pins in all. "
        "How many blue pins does he have?",
        True,
        12,
    ),
    "steady_rate": ("3 pens cost $6. How much do 5 pens cost?", True, 10),
    "rectangle": ("A lawn is 8 meters long and 5 meters wide. What is its area?", True, 40),
    "usual_parts": ("Max has 3 goats. How many legs do they have?", True, 12),
    "times_more": (
        "Max has 4 pins. Ida has 3 times more pins than Max. How many pins does Ida have?",
        True,
        12,
    ),
    "one_stock": (
        "Max had 9 figs. The birds ate 4 figs. How many figs does Max have left?",
        True,
        5,
    ),
    "every_day": ("Ida reads 5 pages a day. How many pages does she read in 2 weeks?", True, 70),
    "first_less_second": (
        "The difference between 20 and a number is 6. Find the number.",
        True,
        14,
    ),
}


def test_every_convention_has_an_example_and_a_question():
    assert BY_CONVENTION.keys() == CONVENTIONS.keys()
    assert CONVENTIONS.keys() - STORY_FORMS.keys() == {"empty_start"}


@pytest.mark.parametrize("name", BY_CONVENTION)
def test_a_convention_is_reported_and_is_a_question_when_strict(asking, name):
    text, reply, answer = BY_CONVENTION[name]
    turn = asking.solve(text)
    assert [one.value for one in turn.answers] == [answer], turn.message
    assert turn.assumptions
    problem = read_text(text, strict=True)
    assert isinstance(problem, Problem)
    assert all(constraint.kind != "convention" for constraint in problem.constraints)
    investigation = STRICT.start(text)
    assert investigation.turn.terminal == "QUESTION_NEEDED", investigation.turn.message
    assert [one.value for one in investigation.reply(reply).answers] == [answer]
