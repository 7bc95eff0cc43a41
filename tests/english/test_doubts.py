"""The last stage withholds readings that cannot be trusted, and lets plain ones through."""

from fractions import Fraction

import pytest

from askfirst import Engine, RuntimeConfig
from askfirst.problem import Problem, Unreadable
from askfirst.readers.english import read_text
from askfirst.readers.english.doubts import raise_doubts
from askfirst.readers.english.doubts.arithmetic import work_out
from askfirst.readers.english.doubts.reading import Reading
from askfirst.readers.english.doubts.table import DOUBTS
from askfirst.readers.english.refusal import Refusal
from askfirst.readers.english.syntax.numerals import read_numerals
from askfirst.readers.english.syntax.tokens import split_sentences
from askfirst.readers.english.world import model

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

TREACHEROUS = [
    ("A pen has 6 goats and 9 ducks. How many legs do the goats have?", 24),
    ("Ada bought 3 figs and 5 plums. Each item costs $2. How much did the figs cost?", 6),
    ("Ada has 5 figs. Her aunt has 9 figs. How many figs do the children have?", 5),
    ("It takes 3 painters 8 hours to paint a shed. How many hours would it take 6 painters?", 4),
    ("Ada invites 7 guests. Each guest brings 1 friend. How many people come?", 14),
    ("Ada ran 2 miles on Monday, 4 on Tuesday and 7 on Friday. How far did she run by Tuesday?", 6),
    ("Ada made 18 cards in two days. She made 7 cards on Monday. How many cards did she make?", 18),
    ("Ada has $40 in the bank. She takes out $9 and spends $4. How much is in the bank?", 31),
    ("Ada has 9 cats at home and 4 cats at work. How many cats does she have at home?", 9),
    ("Ada had $40. Her aunt paid $10 for her lunch. How much does Ada have left?", 40),
    ("Ada has 60 figs and Ben has 40 figs. Each pie takes 20 figs. How many pies can Ben make?", 2),
    ("Ada had 70 figs. She used 20 figs. Each pie takes 10 figs. How many pies did she make?", 2),
    ("Ada had $30. She saved $12 and spent the rest. How much did she spend?", 18),
    ("Ada has 11 yams. She cooks 3 yams. How many yams does she have left?", 8),
    ("Ada has 11 newts. She feeds 3 newts. How many newts does she have?", 11),
    ("Ada has $11. She is given 4 quarters. How much does she have?", 12),
    ("Ada has $11. She gets a $3 map. How much does she have?", 8),
    ("Ada has 9 figs. Ben has 7 figs. They lose 4 figs. How many figs does Ada have?", None),
    ("It takes 9 minutes to bake 1 bun. How long does it take to bake 4 buns together?", 9),
    ("Ada netted 19 moths. She let 6 go. How many moths does she still have?", 13),
    ("A stair has 20 steps. Ada is on the 12th step. How many steps are above her?", 8),
    ("Ada buys 4 pies for $6 each and splits the cost with Ben. How much does she pay?", 12),
    ("Ada bought 3 lamps at $40 each. She got a $15 refund. What did the lamps cost her?", 105),
    (
        "A herd has 42 goats. For every 6 white goats there is 1 black goat. "
        "How many white goats are there?",
        36,
    ),
    ("A yard has 30 elms. Ada will plant 8 more tomorrow. How many elms does it have today?", 30),
    ("A hut has 17 hikers. 6 check out and 9 check in. How many hikers are at the hut now?", 20),
    ("A shelf had 40 atlases. 9 were returned. How many atlases are on the shelf now?", 49),
    (
        "Six cousins order 2 cakes of 9 slices each. Each cousin eats 2 slices. "
        "How many slices are left?",
        6,
    ),
    ("Ada has 4 figs. Ben has 9 figs. How many more figs does Ada have than Ben?", None),
    (
        "Ada cut 36 tulips. She threw away the bent ones and made bunches of 4. "
        "How many bunches did she make?",
        None,
    ),
    ("Ada put nuts in 12 buns and had 20 nuts left. How many nuts did she have at first?", None),
]

EATING = "Ada has 9 figs. She eats 4 figs. How many figs does she have left?"
TRAYS = "Each tray holds 6 buns. Ada has 7 trays. How many buns does she have?"
COMPARING = "Ada has 6 figs. Ben has 2 more figs than Ada. How many figs does Ben have?"


def answer(text):
    answers = Engine(RuntimeConfig()).solve(text).answers
    return Fraction(answers[0].exact) if answers else None


@pytest.fixture
def reading_of(monkeypatch):
    """What the reader hands to the last stage for a text that it reads well."""

    def read(text):
        handed = []
        monkeypatch.setattr(model, "raise_doubts", lambda *parts: handed.append(parts))
        assert isinstance(read_text(text), Problem)
        (parts,) = handed
        raise_doubts(*parts)
        return parts

    return read


def holding(sheet, goal, sentences):
    reading = Reading(sheet, goal, sentences)
    return {doubt.__name__ for doubt in DOUBTS if doubt(reading)}


@pytest.mark.parametrize(("text", "expected"), PLAIN)
def test_plain_problems_are_answered(text, expected):
    assert answer(text) == expected


@pytest.mark.parametrize(("text", "expected"), PLAIN)
def test_the_quick_arithmetic_agrees_with_the_reasoner(reading_of, text, expected):
    assert work_out(Reading(*reading_of(text)), {}) == expected


@pytest.mark.parametrize(("text", "expected"), TREACHEROUS)
def test_treacherous_problems_are_answered_rightly_or_not_at_all(text, expected):
    assert answer(text) in (expected, None)


@pytest.mark.parametrize(
    ("was", "became", "doubt", "blamed"),
    [
        ("4 figs.", "7 figs.", "number_without_trace", "7"),
        ("4 figs.", "4 each.", "word_without_trace", "each"),
        ("4 figs.", "4 less.", "word_without_trace", "less"),
        ("She eats", "Not eats", "word_without_trace", "Not"),
        ("4 figs.", "4 10th.", "rank_without_trace", "10th"),
        ("left?", "left? It rains.", "sentence_without_trace", "It rains"),
        ("left?", "left? Ben lost it.", "change_without_trace", "lost"),
    ],
)
def test_a_word_that_the_reading_lacks_is_pointed_at(reading_of, was, became, doubt, blamed):
    sheet, goal, _ = reading_of(EATING)
    text = EATING.replace(was, became)
    sentences = [read_numerals(tokens) for tokens in split_sentences(text)]
    assert doubt in holding(sheet, goal, sentences)
    with pytest.raises(Refusal) as refusal:
        raise_doubts(sheet, goal, sentences)
    assert text[slice(*refusal.value.span)].rstrip(".") == blamed


@pytest.mark.parametrize("text", [EATING, TRAYS])
@pytest.mark.parametrize("at", [0, 1])
def test_a_needed_number_has_no_ground_to_be_left_out(reading_of, text, at):
    sheet, goal, sentences = reading_of(text)
    sheet.used.remove(sheet.story.mentions[at])
    assert "number_left_out" in holding(sheet, goal, sentences)


@pytest.mark.parametrize(
    ("text", "at", "misreading", "doubt"),
    [
        (EATING, 1, lambda m: {"tense": "future"}, "moment_unclear"),
        (
            EATING,
            1,
            lambda m: {"who": None, "relation": "return", "marks": {"passive"}},
            "giver_unknown",
        ),
        (TRAYS, 0, lambda m: {"per": (m.thing,)}, "rate_per_itself"),
        (TRAYS, 0, lambda m: {"marks": {"total"}}, "total_as_rate"),
        (TRAYS, 0, lambda m: {"marks": {"not"}}, "rate_with_exceptions"),
        (COMPARING, 1, lambda m: {"who": m.comparison.standard.who}, "compared_with_itself"),
    ],
)
def test_a_misread_quantity_is_doubted(reading_of, text, at, misreading, doubt):
    sheet, goal, sentences = reading_of(text)
    mention = sheet.story.mentions[at]
    for field, value in misreading(mention).items():
        setattr(mention, field, value)
    assert doubt in holding(sheet, goal, sentences)


def test_one_strain_is_borne_and_two_are_not(reading_of):
    sheet, goal, sentences = reading_of(EATING)
    had, eaten = sheet.story.mentions
    eaten.effect = "unknown"
    assert "overstrained" not in holding(sheet, goal, sentences)
    had.marks |= {"soft"}
    assert "overstrained" in holding(sheet, goal, sentences)


def test_an_unlikely_answer_is_refused_in_the_users_words():
    text = "Ada walks 7 miles each hour. How many hours does it take her to walk 10 miles?"
    assert answer(text.replace("10", "14")) == 2
    refused = read_text(text)
    assert isinstance(refused, Unreadable)
    assert "unlikely answer" in refused.reason
    assert "How many hours" in refused.reason
