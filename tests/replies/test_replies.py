from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askfirst.problem import OTHER, Choice, Problem, Record, Source, Variable
from askfirst.readers import replies
from askfirst.readers.replies import Given, Misfit, Offer, Prompt, Unsure

STORY = Problem("text", "", {}, ())


def read_reply(variable, raw, question=None):
    """The reply to a question of no wording, or to a story's question."""
    return replies.read_reply(Prompt(variable, question or "", problem=question and STORY), raw)


def fact(type="number", label="amount", choices=(), **more):
    pairs = choices.items() if isinstance(choices, dict) else ((c, str(c)) for c in choices)
    return Variable("x", type, label, choices=tuple(Choice(*pair) for pair in pairs), **more)


NUMBER = fact()
COUNT = fact("integer", unit="apples", min=0)
AGE = fact("integer", "age", unit="years", min=0, max=120)
INCOME = fact(unit="GBP/year", min=0)
DOLLARS = fact(unit="dollars")
DAY = fact("date")
YES_NO = fact("boolean")
HOME = fact("choice", choices=["owned", "rented", "care home"])
SIZE = fact("choice", choices=[2, 4, 8])
TIER = fact("choice", choices=["gold", "silver", OTHER], open=True)
FOOD = fact("choice", choices=["eggs", "fish and chips", "nuts"], many=True)

READ = [
    *((NUMBER, text, 1250) for text in ["1250", "1,250", "1 250", "1'250", "1.25k"]),
    *((NUMBER, text, F(7, 2)) for text in ["3.5", "3,5", "3 1/2", "3½", "7/2", "three and a half"]),
    *((NUMBER, text, -5) for text in ["-5", "−5", "minus five"]),
    *((DOLLARS, text, -5) for text in ["-$5", "$-5"]),
    *((COUNT, text, 12) for text in ["twelve", "Twelve.", "12 apples", "a dozen", " 12 ", 12.0]),
    *((COUNT, text, 0) for text in ["none", "zero", "no apples"]),
    (NUMBER, "1.234,5", F(2469, 2)),
    (NUMBER, "1,234.5", F(2469, 2)),
    (NUMBER, "1,00,000", 100_000),
    (NUMBER, "0,125", F(1, 8)),
    (NUMBER, "1.234", F(1234, 1000)),
    (NUMBER, "1.5 million", 1_500_000),
    (NUMBER, "a hundred and five", 105),
    (NUMBER, "twenty-one", 21),
    (NUMBER, "two point five", F(5, 2)),
    (NUMBER, "two thirds", F(2, 3)),
    (NUMBER, "1e3", 1000),
    (DOLLARS, "1.500e+03", 1500),
    (NUMBER, "１２．５", F(25, 2)),
    (NUMBER, 0.1, F(1, 10)),
    (NUMBER, Decimal("0.30"), F(3, 10)),
    (COUNT, "2 dozen", 24),
    (COUNT, "half a dozen", 6),
    (COUNT, "two and a half dozen apples", 30),
    (fact(unit="dozens"), "2 dozen", 2),
    (fact(unit="quarters"), "three quarters", 3),
    (AGE, "70 years old", 70),
    (AGE, "24 months", 2),
    (AGE, "70 yrs old", 70),
    (fact("list", "children"), "one child", 1),
    (fact(unit="minutes"), "an hour and a half", 90),
    *((INCOME, text, 12_000) for text in ["1000 a month", "£1,000 pcm", "£12k", "1k/month"]),
    (fact(label="yearly income", unit="GBP"), "£1000 a month", 12_000),
    (fact(label="monthly rent"), "800 a month", 800),
    (DOLLARS, "50 cents", F(1, 2)),
    (DOLLARS, "$4.50", F(9, 2)),
    (DOLLARS, "2 dollars and 50 cents", F(5, 2)),
    (DOLLARS, "half a dollar", F(1, 2)),
    (fact(unit="cents"), "$1.50", 150),
    (fact(unit="minutes"), "2 hours 30 minutes", 150),
    (fact(unit="minutes"), "half an hour", 30),
    (fact(unit="cm"), "5'10\"", F("177.8")),
    (fact(unit="kg"), "500g", F(1, 2)),
    (fact(unit="%"), "20%", 20),
    (fact(unit="fraction"), "20%", F(1, 5)),
    (fact(min=0, max=1), "20%", F(1, 5)),
    *((YES_NO, text, True) for text in ["Yes.", "y", "TRUE", "yes, I do", True]),
    *((YES_NO, text, False) for text in ["n", "No!", "nope", "no, I don't", False]),
    *(
        (DAY, text, date(2020, 3, 14))
        for text in [
            *("2020-03-14", "14/03/2020", "3/14/2020", "14.3.2020", "14 March 2020", "20200314"),
            *("March 14th, 2020", "Sat, the 14th of Mar 2020", "14-Mar-2020", "2020-03-14 00:00"),
            datetime(2020, 3, 14),
        ]
    ),
    (DAY, "04/04/2020", date(2020, 4, 4)),
    *((HOME, text, "care home") for text in ["Care Home", "3", 3, "3.", "#3", "the third one"]),
    (fact("choice", choices={"a": "Own it", "b": "Rent it"}), "rent it", "b"),
    (fact("choice", choices=["yes", "no", "unknown"]), "Unknown", "unknown"),
    (fact("choice", choices=["yes", "no", "unknown"]), "y", "yes"),
    (fact("choice", choices=["none", "some"], nullable=True), "none", "none"),
    (fact("choice", choices=["more", "fewer", "the same"]), "less", "fewer"),
    (fact("choice", choices=["3", "2", "1"]), 1, "1"),
    *((SIZE, text, 2) for text in ["2", 2, "two", "#1"]),
    (fact("choice", choices=["Café", "Bar"]), "cafe\u0301", "Café"),
    (TIER, "bronze", "bronze"),
    (TIER, "other", OTHER),
    (FOOD, "nuts, Fish and chips and eggs", ("eggs", "fish and chips", "nuts")),
    (FOOD, "3 1", ("eggs", "nuts")),
    (FOOD, ["nuts", "eggs"], ("eggs", "nuts")),
    (FOOD, "none", ()),
    (fact(nullable=True), "null", None),
    (fact("text"), " Na ", "Na"),
    (fact("any"), '{"a": [1.5]}', Record((("a", (F(3, 2),)),))),
]

REFUSED = [
    (DAY, "03/04/2020", "4 March 2020 or 3 April 2020"),
    (DAY, "14/03/20", "four digits"),
    (DAY, "14 March", "whole date"),
    (DAY, "30 February 2020", "calendar"),
    (DAY, "Monday 14 March 2020", "Saturday"),
    (NUMBER, "1234,567", "thousands or decimals"),
    (COUNT, "12.000", "thousands or decimals"),
    (fact(unit="EUR"), "1.234", "thousands or decimals"),
    (NUMBER, "20%", "declare the `unit`"),
    (NUMBER, "50 cents", "declare the `unit`"),
    (NUMBER, "1000 a month", "declare the `unit`"),
    (NUMBER, "5m", "declare the `unit`"),
    (DOLLARS, "£5", "in dollars"),
    (fact(unit="GBP/week"), "£10 an hour", "in a whole week"),
    (fact(label="hours worked each day", unit="hours"), "35 hours a week", "in a whole day"),
    (COUNT, "o", "not a number"),
    (INCOME, "200 a week", "52 a year"),
    (fact(unit="km"), "5k", "not a number"),
    (fact(unit="fraction"), "20", "%"),
    (COUNT, "5 pears", "something else"),
    (COUNT, "2.5", "whole"),
    (COUNT, "-1", "too low"),
    (AGE, "121", "120 years"),
    (COUNT, "about 12", "not an exact"),
    (COUNT, "12?", "not an exact"),
    (COUNT, "a couple", "not an exact"),
    (COUNT, "not 12", "is not"),
    *((COUNT, text, "more than one") for text in ["12 or 13", "1 2", "3 + 4"]),
    *(
        (NUMBER, text, "")
        for text in ["1,2,3", "1/0", "two fifty", "no", "", "1.2.3", "5 4/3", "5²"]
    ),
    (NUMBER, "a million and a half", ""),
    (NUMBER, True, "not a number"),
    (NUMBER, float("nan"), "not a number"),
    *((NUMBER, raw, "100 digits") for raw in ["9" * 101, "1e999999999", Decimal("1e999999999")]),
    (NUMBER, "x" * 20_000, "10,000 characters"),
    *(
        (YES_NO, raw, "yes or no")
        for raw in ["maybe", "yes and no", "not no", "yes, I don't", "2", 1]
    ),
    (HOME, "boat", "owned, rented, care home"),
    (HOME, "4", "not one of"),
    (HOME, "not rented", "not one of"),
    (SIZE, "1", "#1"),
    (SIZE, 3, "#3"),
    (fact("choice", choices=["2 beds", "3 beds"]), "1", "#1"),
    *((TIER, text, '"gold"') for text in ["glod", "gold plus"]),
    (fact(nullable=True), "none", "0 or null"),
]


@pytest.mark.parametrize(("variable", "raw", "value"), READ, ids=lambda raw: str(raw)[:20])
def test_a_reply_is_read_exactly(variable, raw, value):
    reply = read_reply(variable, raw)
    assert reply == Given(value)
    assert type(reply.value) is type(value)


def test_money_for_a_fact_with_no_unit_is_only_offered_with_what_to_declare():
    rules = Problem("rulebook", "", {}, ())
    reply = replies.read_reply(Prompt(NUMBER, "", problem=rules), "$1,250")
    assert isinstance(reply, Offer) and reply.value == 1250
    assert "declare the `unit` of `x`" in reply.reason
    assert read_reply(NUMBER, "$1,250", "How much did Max have?") == Given(1250)


@pytest.mark.parametrize(("variable", "raw", "why"), REFUSED, ids=lambda raw: str(raw)[:20])
def test_a_doubtful_reply_is_a_misfit_that_says_why(variable, raw, why):
    reply = read_reply(variable, raw)
    assert isinstance(reply, Misfit | Offer)
    assert why in reply.reason


@pytest.mark.parametrize("raw", ["I don't know", "I don’t know.", "idk", "not sure", "?", None])
@pytest.mark.parametrize("variable", [NUMBER, YES_NO, HOME, TIER, fact("text")])
def test_not_knowing_is_not_a_value(variable, raw):
    assert read_reply(variable, raw) == Unsure()


AT_FIRST = "How many apples did Sara have at first?"
GIFT = "How many apples did Tom give to Sara?"


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        (AT_FIRST, "she had 12 at first"),
        (AT_FIRST, "Sara had twelve apples to begin with."),
        (AT_FIRST, "At first, she had a dozen"),
        (AT_FIRST, "She started with 12"),
        (AT_FIRST, "oh, it was 12"),
        (AT_FIRST, "12 at the start"),
        ("How many apples did Sara start with?", "she had 12 at first"),
        (GIFT, "Tom gave Sara 12"),
        (GIFT, "Tom gave 12 apples to Sara"),
        (GIFT, "Tom gave 12"),
        (GIFT, "he gave her 12"),
        ("How many apples did Sara have?", "she had 12 at first"),
        ("How many apples were sold in all?", "12 were sold in total"),
        ("How many apples were sold in all?", "they sold 12"),
        ("How many apples were there at first?", "there were 12"),
        ("How many apples are in each box?", "there are 12 in each box"),
        ("How many apples are in each box?", "12 each"),
        ("How many apples did Tom pick on Monday?", "he picked 12"),
        ("How many more apples does Tom have than Sara?", "Tom has 12 more than Sara"),
        ("How many apples do you have?", "I have 12"),
        ("How old are you?", "I'm 12"),
        ("I need one more thing. How many apples did Mrs. Lee have? Say, 3.", "Mrs. Lee had 12"),
    ],
)
def test_a_sentence_that_says_the_question_back_is_read(question, sentence):
    assert read_reply(COUNT, sentence, question=question) == Given(12)


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        (AT_FIRST, "she didn't have 12"),
        (AT_FIRST, "I think she had 12"),
        (AT_FIRST, "she had 12 and lost 3"),
        (AT_FIRST, "Tom had 12 at first"),
        (AT_FIRST, "she had 12 pears at first"),
        (AT_FIRST, "she has 12"),
        (AT_FIRST, "she had 12 left"),
        (AT_FIRST, "she had 12 more"),
        (AT_FIRST, "she bought 12"),
        (AT_FIRST, "they had 12"),
        (AT_FIRST, "he had 12 at first"),
        (AT_FIRST, "there were 12"),
        (AT_FIRST, "her brother had 12"),
        ("How many apples did he have at first?", "she had 12"),
        ("How many apples did Sara have left?", "she had 12"),
        ("How many apples did Sara's brother have?", "Sara had 12"),
        ("How many apples did Tom and Sara have?", "Tom had 12"),
        ("How many apples did Tom pick on Monday?", "he picked 12 on Tuesday"),
        ("How many more apples does Tom have than Sara?", "Tom has 12"),
        ("How many more apples does Tom have than Sara?", "Tom has 12 fewer than Sara"),
        ("How many apples are in each box?", "there are 12"),
        ("How many apples are in each box?", "12 in all"),
        ("How many apples fell off?", "there were 12"),
        ("How many apples did Tom buy?", "12 each"),
        (GIFT, "Sara gave Tom 12"),
        (GIFT, "she gave 12"),
        (GIFT, "he gave him 12"),
        ("How many apples did Tom give to Ben?", "he gave 12"),
        ("How many apples did Sara have on Friday?", "she had 12 at first"),
        (GIFT, "Tom gave 12 to Ann"),
    ],
)
def test_a_sentence_about_anything_else_is_not(question, sentence):
    reply = read_reply(COUNT, sentence, question=question)
    assert isinstance(reply, Misfit | Offer)
    assert question not in reply.reason


@pytest.mark.parametrize(
    ("things", "said", "fits"),
    [
        ("hens and cows", "12 hens and cows", True),
        ("hens and cows", "12 hens", False),
        ("hens and cows", "there are 12 hens", False),
        ("red pens or blue pens", "12 red", False),
        ("red pens or blue pens", "12 red pens", False),
        ("red pens", "12 red", True),
        ("apple trees", "12 apples", False),
        ("boxes of eggs and ham", "12 boxes", True),
    ],
)
def test_a_count_of_only_some_of_the_things_is_not_the_count(things, said, fits):
    reply = read_reply(fact("integer"), said, question=f"How many {things} are there in all?")
    assert (reply == Given(12)) if fits else isinstance(reply, Misfit)


@pytest.mark.parametrize(
    ("goal", "said", "fits"),
    [
        ("adult tickets were sold", "12 tickets were sold", True),
        ("adult tickets were sold", "They sold a total of 12 tickets", True),
        ("adult tickets were sold", "there were 12", True),
        ("adult tickets were sold", "The total is 12", True),
        ("adult tickets were sold", "12 adult tickets were sold", False),
        ("adult tickets were sold", "12 tickets were not sold", False),
        ("adult tickets were sold", "12 tickets were lost", False),
        ("adult tickets did Tom buy", "Tom bought 12 tickets", False),
        ("dollars were spent", "12 were spent", False),
    ],
)
def test_a_total_count_may_be_given_in_the_storys_own_verb(goal, said, fits):
    total = fact("integer", family="missing_total_count", source=Source(f"How many {goal}"))
    reply = read_reply(total, said, question="How many tickets are there in all?")
    assert (reply == Given(12)) if fits else isinstance(reply, Misfit)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 10**12), st.integers(0, 99), st.sampled_from([",.", " .", " ,", ".,", "'."]))
def test_money_reads_back_in_every_countrys_spelling(whole, cents, marks):
    text = f"{whole:,}.{cents:02}".translate(str.maketrans(",.", marks))
    assert read_reply(DOLLARS, f"${text}") == Given(whole + F(cents, 100))


@settings(derandomize=True, deadline=None)
@given(
    st.dates(date(1000, 1, 1)), st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d %b %Y", "%Y/%m/%d"])
)
def test_a_date_is_never_read_as_another(day, style):
    reply = read_reply(DAY, day.strftime(style))
    if style.endswith("/%Y") and day.day <= 12 and day.day != day.month:
        assert isinstance(reply, Misfit)
    else:
        assert reply == Given(day)


@pytest.mark.parametrize(
    ("names", "text", "is_other"),
    [
        (["FR", "DE"], "Germany", False),
        (["M", "F"], "male", False),
        (["United Kingdom"], "UK", False),
        (["US", "Canada"], "United States", False),
        (["SW1", "N1"], "SW1A 1AA", False),
        (["winter", "summer"], "January", False),
        (["FR", "DE"], "ES", True),
        (["SW1", "N1"], "SW19", True),
        (["June", "July"], "March", True),
    ],
)
def test_another_way_to_write_a_tables_word_is_not_something_else(names, text, is_other):
    column = fact("choice", choices=names, open=True)
    reply = replies.read_reply(Prompt(column, problem=Problem("table", "", {}, ())), text)
    assert reply == Given(text) if is_other else isinstance(reply, Misfit | Offer)


def test_a_unit_per_hour_may_be_written_as_it_is_declared():
    assert read_reply(fact(unit="km/h"), "2 km/h") == Given(2)
