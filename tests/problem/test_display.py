from datetime import timedelta
from fractions import Fraction

import pytest

from askfirst.problem import Months, Record
from askfirst.problem.display import show_quantity, to_json


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (8, "apples", "8 apples"),
        (1, "apples", "1 apple"),
        (1, "boxes of pens", "1 box of pens"),
        (1, "feet", "1 foot"),
        (1, "cookies", "1"),
        (Fraction(9, 2), "dollars", "$4.50"),
        (-12_500, "GBP/year", "-£12,500/year"),
        (Fraction(1, 8), "USD", "$0.125"),
        (Fraction(7, 3), "miles", "7/3 miles (about 2.33)"),
        (Fraction(10**20, 3**30), "USD", "about $485,693.57"),
        (25, "percent", "25%"),
        (Fraction(1, 5), "fraction", "20%"),
        (True, "years", "yes"),
        ((Record((("a", 1),)), "b"), None, "(a = 1), b"),
        (Months(-14), None, "-P1Y2M"),
        (timedelta(days=1, seconds=90), None, "P1DT1M30S"),
    ],
)
def test_values_are_shown_exactly(value, unit, text):
    assert show_quantity(value, unit) == text


def test_a_fraction_too_large_for_a_float_is_still_a_json_number():
    assert to_json(Fraction(10**400 + 1, 10)) == 10**399
