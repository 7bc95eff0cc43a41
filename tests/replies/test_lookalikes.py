"""Replies that look like one value and are not."""

from datetime import date
from fractions import Fraction as F

import pytest

from askfirst.language import speaking
from askfirst.problem import Bound, Choice, Variable
from askfirst.readers.replies import Bounded, Given, Misfit, Offer, Prompt, read_reply

TODAY = date(2027, 1, 15)


def read(text, type="number", choices=(), ask="Which?", language="en", **more):
    choices = tuple(Choice(each, each) for each in choices)
    with speaking(language):
        return read_reply(
            Prompt(Variable("x", type, "x", choices=choices, **more), ask, TODAY), text
        )


@pytest.mark.parametrize(
    "between", ["max", "under", "not over", "maybe", "nearly", "a month", "~", "on the dot"]
)
@pytest.mark.parametrize(("one", "other"), [("500", "600"), ("twenty", "five")])
def test_two_numbers_are_not_joined_by_cutting_out_the_words_between(one, between, other):
    reply = read(f"{one} {between} {other}", unit="GBP/month", ask="Roughly what do you earn?")
    assert isinstance(reply, Misfit)


def test_a_band_holds_only_what_its_label_says():
    terms, pay = ["6 or 12 months", "24 months"], ["£20-30k", "over £30k"]
    assert read("12 months", "choice", terms) == Given(terms[0])
    assert isinstance(read("9 months", "choice", terms), Misfit)
    assert read("£25,000", "choice", pay) == Given(pay[0])
    assert isinstance(read("£5,000", "choice", pay), Misfit)


def test_a_bare_ordinal_may_be_a_name_that_is_not_listed():
    cabins = ["economy", "business"]
    assert isinstance(read("first", "choice", cabins), Offer)
    assert read("the first one", "choice", cabins) == Given("economy")


@pytest.mark.parametrize("text", ["sorry", "thanks", ","])
def test_a_courtesy_alone_is_not_none_of_the_choices(text):
    assert isinstance(read(text, "choice", ["eggs", "nuts"], many=True), Misfit)


@pytest.mark.parametrize(
    ("language", "over", "backwards"),
    [
        ("en", "over 18 months", "18 to 14 months"),
        ("es", "más de 18 meses", "de 18 a 14 meses"),
        ("fr", "plus de 18 mois", "de 18 à 14 mois"),
    ],
)
def test_a_converted_end_of_a_whole_number_is_widened(language, over, backwards):
    assert read(over, "integer", unit="years", language=language) == Bounded(Bound(1))
    assert read(over, unit="years", language=language) == Bounded(Bound(F(3, 2), None, True))
    assert isinstance(read(backwards, "integer", unit="years", language=language), Misfit)


@pytest.mark.parametrize(
    ("language", "ask", "labels"),
    [
        ("es", "¿Hijos?", ["Ninguno", "Uno", "Varios"]),
        ("es", "¿Cuántos hijos tiene?", ["Ninguno", "Un hijo", "Varios"]),
        ("fr", "Des visites ?", ["Jamais", "Une fois", "Souvent"]),
    ],
)
def test_among_amounts_in_words_a_figure_is_not_taken_for_a_place(language, ask, labels):
    assert isinstance(read("1", "choice", labels, ask, language), Offer)
    assert read("#1", "choice", labels, ask, language) == Given(labels[0])


def test_labels_that_differ_only_in_accents_are_not_guessed_between():
    labels = ["pêche", "péché"]
    assert read("péché", "choice", labels, language="fr", many=True) == Given(("péché",))
    assert isinstance(read("peche", "choice", labels, language="fr", many=True), Misfit)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("2 days after tomorrow", {"type": "date"}),
        ("a week before tomorrow", {"type": "date"}),
        ("5 ft under 10", {"unit": "cm"}),
        ("12.15 in the evening", {"type": "any", "shape": "time"}),
    ],
)
def test_words_that_shift_a_value_are_not_dropped(text, kind):
    assert isinstance(read(text, **kind), Misfit)


@pytest.mark.parametrize(
    ("language", "text", "day"),
    [("fr", "avant-hier", 13), ("fr", "après-demain", 17), ("es", "antes de ayer", 13)],
)
def test_the_name_of_a_day_is_no_bound(language, text, day):
    assert read(text, "date", language=language) == Given(TODAY.replace(day=day))


def test_a_minus_belongs_to_its_own_end():
    assert read("minus 5 to 5") == Bounded(Bound(-5, 5))
    assert read("minus 10 to minus 5") == Bounded(Bound(-10, -5))


@pytest.mark.parametrize("text", ["#", "# or more", "1 to #"])
def test_a_hash_sign_is_no_number_in_a_band(text):
    assert not isinstance(read(text, "choice", ["under 5", "5 or more"]), Given)
