from fractions import Fraction

import pytest

from askfirst.readers.literals import (
    conversion,
    factor,
    in_declared_unit,
    is_known_unit,
    parse_unit,
    units_named,
)


@pytest.mark.parametrize(
    ("number", "written", "declared", "expected"),
    [
        (1000, "a month", "GBP/year", 12000),
        (1000, "£ per month", "GBP/year", 12000),
        (1000, "pounds monthly", "GBP per year", 12000),
        (1000, "£ pounds p.a.", "GBP/month", Fraction(250, 3)),
        (1250, "£", "GBP/year", 1250),
        (1250, "$", "USD", 1250),
        (1250, "USD", "dollars", 1250),
        (50, "p", "GBP", Fraction(1, 2)),
        (2, "kg", "g", 2000),
        (10, "pounds", "kg", Fraction("4.5359237")),
        (10, "lbs", "pounds", 10),
        (18, "months", "years", Fraction(3, 2)),
        (70, "years old", "years", 70),
        (3, "Weeks", "days", 21),
        (2, "hours a day", "hours/week", 14),
        (100, "square feet", "m²", Fraction("9.290304")),
        (30, "mph", "km/h", Fraction("48.28032")),
        (20, "per cent", "%", 20),
        (1, "person", "people", 1),
        (1, "box", "boxes", 1),
        (2, "inches", "cm", Fraction("5.08")),
    ],
)
def test_a_number_is_converted_exactly(number, written, declared, expected):
    assert in_declared_unit(number, written, declared) == expected


@pytest.mark.parametrize(
    ("written", "declared"),
    [
        ("a week", "GBP/year"),
        ("days", "months"),
        ("$", "GBP/year"),
        ("EUR", "USD"),
        ("£ dollars", "GBP"),
        ("a month", "GBP"),
        ("months", "GBP/year"),
        ("kg", "EUR"),
        ("F", "°C"),
        ("%", "GBP"),
        ("%", ""),
        ("m", "months"),
        ("ms", "m"),
        ("pears", "apples"),
        ("every 2 months", "GBP/year"),
    ],
)
def test_what_has_no_exact_conversion_is_not_converted(written, declared):
    assert in_declared_unit(1, written, declared) is None


def test_spellings_of_one_unit_agree():
    assert conversion(parse_unit("£ a year"), parse_unit("GBP/years")) == 1
    assert str(parse_unit("GBP/hour") * parse_unit("hours per week")) == "GBP/week"


def test_things_counted_are_not_known_units():
    assert is_known_unit("kg") and is_known_unit("a month")
    assert not is_known_unit("apples") and not is_known_unit("")


@pytest.mark.parametrize(
    ("source", "target", "size"),
    [
        ("Feet", "inch", 12),
        ("pound", "ounces", 16),
        ("pounds", "pence", 100),
        ("quarters", "cents", 25),
        ("quarter", "months", 3),
        ("pennies", "dollar", Fraction(1, 100)),
        ("gallon", "cups", 16),
        ("acre", "square yards", 4840),
        ("litre", "cm3", 1000),
        ("month", "days", None),
        ("pint", "litres", None),
    ],
)
def test_a_unit_is_found_by_its_word(source, target, size):
    assert factor(source, target) == size


def test_a_word_with_two_meanings_gives_both():
    assert {unit.measure for unit in units_named("pounds")} == {"money", "weight"}
    assert units_named("apples") == ()
