"""Limits and ranges as people type them."""

from datetime import date, timedelta
from fractions import Fraction as F
from itertools import product
from random import Random

import pytest

from askfirst.problem import Bound, Problem, Variable
from askfirst.problem.bound_display import show_bound
from askfirst.readers.replies import Bounded, Given, Misfit, Offer, Prompt, read_reply

TODAY = date(2027, 1, 15)


def fact(type, ask, label="amount", **more):
    return Variable("x", type, label, ask=ask, **more)


PAY = fact("number", "How much do you earn?", "pay", unit="GBP/month", min=0)
PLAIN = fact("number", "What is the reading?")
AGE = fact("integer", "How old are you?", "age", unit="years", min=0, max=120)
CHILDREN = fact("list", "How many children do you have?", "children", max=10)
HEIGHT = fact("number", "How tall are you?", "height", unit="inches", min=0)
SHARE = fact("number", "What share do you own?", "share", unit="%")
TRIP = fact("number", "How long does it take?", "time", unit="minutes", min=0)
BORN = fact("date", "When were you born?", "date of birth")
MOVED = fact("date", "When did you move in?", "date moved in")
WEEK = F(43, 10)
RULES = Problem("rulebook", "", {}, (), conversions=(("month", WEEK, "week"),))


def under(end):
    return Bound(high=end, high_strict=True)


def over(end):
    return Bound(end, low_strict=True)


def read(variable, text):
    return read_reply(Prompt(variable, variable.ask, TODAY, RULES), text)


def each(variable, bound, *texts):
    return [(variable, text, bound) for text in texts]


READ = [
    *each(AGE, Bound(30, 39), "in my thirties", "I'm in my late 30s", "in my mid-thirties"),
    *each(BORN, Bound(date(1980, 1, 1), date(1989, 12, 31)), "1980s", "I was born in the 1980s"),
    *each(
        PAY, under(1500), "under 1500", "Less than £1,500.", "<1500", "< £1.5k", "below 1500 pcm"
    ),
    *each(PAY, under(1500), "just under 1500", "I earn under £1,500 a month", "well below 1500"),
    *each(PAY, under(1500), "under fifteen hundred", "it's less than 1500", "under 18k a year"),
    *each(PAY, Bound(high=1500), "at most 1500", "up to £1500", "1500 or less", "<= 1500", "≤1500"),
    *each(PAY, Bound(high=1500), "not more than 1500", "no more than 1500", "not over 1,500"),
    *each(PAY, Bound(high=1500), "I don't earn more than 1500", "never more than 1500", "1500 max"),
    *each(PAY, Bound(high=1500), "£1,500 a month or less", "1500 or less a month", "max 1500"),
    *each(PAY, Bound(high=1500), "it isn't more than 1500", "less than or equal to 1500"),
    *each(PAY, over(1500), "over 1500", "more than £1500", ">1500", "I earn a bit over 1500"),
    *each(PAY, Bound(1500), "at least 1500", "1500+", "£1,500 or more", ">=1500", "1500 plus"),
    *each(PAY, Bound(1500), "no less than 1500", "not under 1500", "1500 and over"),
    *each(PAY, Bound(1000, 1200), "1000 to 1200", "1000-1200", "£1,000 – £1,200", "1000..1200"),
    *each(PAY, Bound(1000, 1200), "between 1000 and 1200", "from £1000 to £1200 a month"),
    *each(PAY, Bound(1000, 1200), "somewhere between 1,000 and 1,200", "12000 to 14400 a year"),
    *each(PAY, Bound(1000, 1200), "I earn between £1000 and £1200", "at least 1000, at most 1200"),
    *each(PAY, Bound(1000, 2000), "1 to 2k", "£1-2k", "1k-2k", "between one and two thousand"),
    *each(PAY, Bound(500, 2000), "500 to 2k", "between five hundred and two thousand"),
    *each(PAY, Bound(1000, 1200, True, True), "over 1000 but under 1200", ">1000 and <1200"),
    *each(PAY, Bound(1000, 1200, True), "more than 1000 but not more than 1200"),
    *each(PAY, Bound(1000, 1200, False, True), "1000 to under 1200", "1000 or more but below 1200"),
    *each(PAY, Bound(1000, 1200, True, True), "under 1200 but over 1000"),
    *each(PAY, under(300 * WEEK), "under £300 a week", "less than 300pw", "under 300 weekly"),
    *each(PAY, Bound(100 * WEEK, 200 * WEEK), "between 100 and 200 a week", "£100-£200/week"),
    *each(PAY, Bound(100 * WEEK, 200 * WEEK), "100 a week to 200", "£100 to 200 pounds a week"),
    *each(PAY, Bound(100 * WEEK, 1000), "100 a week to 12000 a year"),
    *each(PAY, Bound(F(1, 2) * WEEK, 2 * WEEK), "50p to £2 a week"),
    *each(PLAIN, under(-5), "below -5", "less than minus five"),
    *each(PLAIN, Bound(-5, 5), "-5 to 5", "between -5 and 5"),
    *each(PLAIN, Bound(-10, -5), "-10 to -5"),
    *each(
        AGE, under(18), "under 18", "I'm under eighteen", "younger than 18", "under 18 years old"
    ),
    *each(AGE, Bound(65), "65 or older", "65+", "I am at least 65", "I'm not under 65"),
    *each(AGE, over(17), "over 17", "older than 17"),
    *each(AGE, Bound(1), "over 18 months"),
    *each(AGE, Bound(2), "over 24 months"),
    *each(AGE, Bound(25, 30), "twenty-five to thirty", "25-30", "25 to 30 years"),
    *each(CHILDREN, over(2), "more than two", "I have more than 2 children"),
    *each(HEIGHT, Bound(60, 72), "5 to 6 feet", "5 ft to 6 ft", "between 60 inches and 6 feet"),
    *each(HEIGHT, under(74), "under 6 ft 2"),
    *each(SHARE, Bound(10, 20), "10-20%", "10% to 20%", "10 to 20 percent"),
    *each(TRIP, under(60), "under an hour", "less than 1 hour"),
    *each(TRIP, Bound(30, 120), "30 minutes to 2 hours"),
    *each(TRIP, Bound(high=30), "30 min or less", "at most half an hour"),
    *each(BORN, under(date(1990, 1, 1)), "before 1990", "I was born before 1990", "< 1990-01-01"),
    *each(BORN, over(date(1990, 12, 31)), "after 1990", "later than December 1990"),
    *each(BORN, Bound(date(1990, 1, 1)), "1990 or later", "not before 1990", "in or after 1990"),
    *each(BORN, Bound(high=date(1990, 3, 5)), "on or before 5 March 1990", "by March 5, 1990"),
    *each(BORN, Bound(high=date(1990, 3, 5)), "no later than 5 March 1990"),
    *each(BORN, Bound(date(1990, 1, 1), date(1990, 12, 31)), "in 1990", "I was born in 1990"),
    *each(BORN, Bound(date(1992, 2, 1), date(1992, 2, 29)), "sometime in February 1992"),
    *each(BORN, Bound(date(1992, 2, 1), date(1992, 2, 29)), "Feb 1992"),
    *each(BORN, Bound(date(1980, 1, 1), date(1990, 12, 31)), "1980-1990", "between 1980 and 1990"),
    *each(MOVED, Bound(date(2024, 3, 1), date(2024, 4, 5)), "1 March to 5 April 2024"),
    *each(MOVED, Bound(date(2024, 3, 1), date(2024, 4, 5)), "2024-03-01 to 2024-04-05"),
    *each(MOVED, Bound(date(2024, 3, 1), date(2024, 4, 5)), "2024-03-01 - 2024-04-05"),
    *each(MOVED, under(date(2025, 1, 15)), "more than 2 years ago", "over two years ago"),
    *each(MOVED, Bound(date(2027, 1, 1), TODAY, True), "less than 2 weeks ago"),
    *each(MOVED, Bound(date(2026, 12, 16), TODAY), "in the last 30 days"),
    *each(MOVED, under(date(2030, 1, 1)), "before 2030"),
]


@pytest.mark.parametrize(("variable", "text", "bound"), READ, ids=[text for _, text, _ in READ])
def test_a_bound_is_read(variable, text, bound):
    assert read(variable, text) == Bounded(bound)


REFUSED = [
    *each(AGE, None, "60s", "over 60s", "not in my thirties", "my wife is in her thirties"),
    *each(AGE, None, "I was in my twenties", "in my thirties or forties"),
    *each(BORN, None, "the 80s", "the 1900s", "not in the 1980s", "my son was born in the 1990s"),
    *each(PAY, None, "in my thirties"),
    *each(PAY, None, "under", "1200 to 1000", "not between 1000 and 1200", "1000 or 1200"),
    *each(
        PAY, None, "1000 and 1200", "1000, 1200", "1000 plus 200", "1000 + 200", "1000 plus tips"
    ),
    *each(PAY, None, "under €1500", "my partner earns under 1500", "it used to be under 1500"),
    *each(PAY, None, "500 more than last year", "200 under the limit", "not at least 1500"),
    *each(PAY, None, "not not under 1500", "under 0", "under 1500 kg", "under 20 an hour"),
    *each(PAY, None, "1500 over 2 months", "under 1000 or over 2000", "not 1500 or more"),
    *each(PAY, None, "over 1000 and over 1200", "under 1500 unless I do overtime", "<>1500"),
    *each(PAY, None, "not much more than 1500", "not a lot less than 1500", "not just over 1500"),
    *each(PAY, None, "it went from 1000 to 1200", "up by 200", "not 1000 to 1200", "1000 - rent"),
    *each(AGE, None, "over 120", "over 17 but under 18", "my son is under 18", "18 over"),
    *each(HEIGHT, None, "5-10"),
    *each(TRIP, None, "quarter to 5"),
    *each(BORN, None, "before", "after the war", "before 03/04/1990", "1990 to 1980", "under 18"),
    *each(BORN, None, "not in 1990", "my wife was born before 1990", "2 days before 5 March 1990"),
    *each(MOVED, None, "in March", "not in the last 30 days", "a week after 5 March 2024"),
    *each(MOVED, None, "the day after 5 March 2024", "25 March", "last year"),
]


@pytest.mark.parametrize(("variable", "text", "_"), REFUSED, ids=[text for _, text, _ in REFUSED])
def test_what_is_no_sure_bound_is_refused(variable, text, _):
    assert isinstance(read(variable, text), Misfit | Offer)


@pytest.mark.parametrize(
    ("variable", "text", "value"),
    [(AGE, "under 1", 0), (PAY, "no more than 0", 0), (AGE, "over 17 but under 19", 18)],
)
def test_a_bound_with_one_value_is_that_value(variable, text, value):
    assert read(variable, text) == Given(value)


def test_an_impossible_bound_names_the_range():
    assert read(AGE, "over 130") == Misfit(
        "It cannot be over 130 years, since it must be 0 to 120 years."
    )


@pytest.mark.parametrize("text", ["under 1500, I think", "under about 1500", "probably under 1500"])
def test_a_hedged_bound_needs_confirming(text):
    assert read(PAY, text) == Bounded(under(1500), f'"{text}" is not a sure answer.')


def test_a_conversion_that_the_rules_do_not_give_needs_confirming():
    found = read_reply(Prompt(PAY, PAY.ask), "100 to 300 a week")
    assert found.bound == Bound(F("433.33"), 1300) and "52 a year" in found.doubt


@pytest.mark.parametrize("text", ["about 1200", "1200ish", "~1200", "nearly 1200", "1200 or so"])
def test_an_estimate_is_marked_as_rough(text):
    found = read(PAY, text)
    assert (type(found), found.value, found.rough) == (Offer, 1200, True)


UNITS = [None, "GBP", "USD/month", "EUR/year", "%", "kg", "years", "hours/week", "points", "mph"]


@pytest.mark.parametrize("unit", [*UNITS, "fraction", "dollars", "sq ft", "CAD/week", "m", "date"])
def test_every_bound_that_is_shown_reads_back_as_itself(unit):
    random = Random(unit)
    variable = fact("date" if unit == "date" else "number", "What is it?", unit=unit)
    for _ in range(8):
        low, high = sorted(random.sample([-20, 0, F(1, 4), 1, 2, F(2501, 100), 999, 16_000], 2))
        if unit == "date":
            low, high = (TODAY + timedelta(int(4 * end)) for end in (low, high))
        for ends, strict in product(
            [(low, high), (low, None), (None, high)], product((0, 1), (0, 1))
        ):
            flags = (bool(flag) and end is not None for flag, end in zip(strict, ends, strict=True))
            bound = Bound(*ends, *flags)
            if unit == "date" and None not in ends:
                bound = Bound(*ends)
            if unit != "fraction" or all(end is None or 0 <= end <= 1 for end in ends):
                assert read(variable, show_bound(bound, unit)) == Bounded(bound)
