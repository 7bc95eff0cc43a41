from datetime import date
from fractions import Fraction as F

import pytest

from askfirst.errors import InputError
from askfirst.readers.keys import check_key


@pytest.mark.parametrize(
    ("key", "answer", "unit", "verdict"),
    [
        (9, 9, "apples", "right"),
        ("nine apples.", 9, "apples", "right"),
        ("9 red apples", 9, "apples", "right"),
        ("9 (apples)", 9, "apples", "right"),
        ("x = 9", 9, None, "right"),
        ("1,250", 1250, "apples", "right"),
        ("$4.50", F(9, 2), "dollars", "right"),
        ("450 cents", F(9, 2), "dollars", "right"),
        ("$0.75", 75, "cents", "right"),
        ("3 1/2", F(7, 2), "cups", "right"),
        ("three and a half", F(7, 2), "cups", "right"),
        ("25%", F(1, 4), None, "right"),
        ("25%", 25, "percent", "right"),
        ("1 hour and 30 minutes", 90, "minutes", "right"),
        ("2 dozen", 24, "eggs", "right"),
        ("2 dozen", 2, "dozen", "right"),
        ("Yes", True, None, "right"),
        ("14 March 2020", date(2020, 3, 14), None, "right"),
        ("GOLD", "gold", None, "right"),
        (0.83, F(5, 6), None, "rounded"),
        ("0,83", F(5, 6), None, "rounded"),
        (5 / 6, F(5, 6), None, "rounded"),
        (0.1 + 0.2, F(3, 10), None, "rounded"),
        ("0.830", F(5, 6), None, "wrong"),
        ("83.3%", F(5, 6), None, "rounded"),
        ("$3.33", F(10, 3), "dollars", "rounded"),
        (0.84, F(5, 6), None, "wrong"),
        (8, 9, "apples", "wrong"),
        ("8 apples", 9, "apples", "wrong"),
        ("8.9", 9, "apples", "wrong"),
        ("1/2", F(1, 3), None, "wrong"),
        ("$4.50", 450, "dollars", "wrong"),
        ("90 hours", 90, "minutes", "wrong"),
        ("no", True, None, "wrong"),
        ("0.66", F(2, 3), None, "unclear"),
        (3, F(10, 3), None, "unclear"),
        ("1.250", 1250, "apples", "unclear"),
        ("0.75", 75, "cents", "unclear"),
        ("4.5", 270, "minutes", "unclear"),
        ("25%", 25, None, "unclear"),
        ("50 cents", F(1, 2), None, "unclear"),
        ("3 dimes", 30, "cents", "right"),
        ("5 + 4 = 9", 9, "apples", "right"),
        ("9 pears", 9, "apples", "unclear"),
        ("£9", 9, "dollars", "unclear"),
        ("9 or 10", 9, None, "unclear"),
        ("not 9", 9, None, "unclear"),
        ("9, 4", 9, None, "unclear"),
        ("see page 9", 9, None, "unclear"),
        ("7 R2", 7, None, "unclear"),
        ("7 R2", 9, None, "wrong"),
    ],
)
def test_one_key(key, answer, unit, verdict):
    assert check_key(key, [answer], [unit]) == verdict


@pytest.mark.parametrize(
    ("key", "verdict"),
    [
        *(
            (key, "right")
            for key in ["7, 2", "7,2", "7; 2", "7 and 2", [7, 2], "7 R2", "a) 7; b) 2"]
        ),
        ("2 hens and 7 cows", "right"),
        ("7 hens and 2 cows", "unclear"),
        *((key, "unclear") for key in ["2, 7", [2, 7], "7", 2]),
        *((key, "wrong") for key in ["7, 3", [8, 2], "7 R3"]),
    ],
)
def test_several_keys(key, verdict):
    assert check_key(key, [7, 2], ["cows", "hens"]) == verdict


@pytest.mark.parametrize(
    ("key", "answer", "text", "verdict"),
    [
        ("7 R2", F(37, 5), "Share 37 pens among 5.", "right"),
        ("7 r 2", 7, "Share 37 pens among 5.", "right"),
        ("7 R3", F(37, 5), "Share 37 pens among 5.", "wrong"),
        ("7 R2", F(15, 2), "Share 15 pens among 2.", "unclear"),
    ],
)
def test_a_remainder_is_right_only_for_the_problems_own_divisor(key, answer, text, verdict):
    assert check_key(key, [answer], [None], text=text) == verdict


@pytest.mark.parametrize("key", ["", " ? ", [], float("inf"), object(), 10**200])
def test_what_is_no_key_at_all_is_an_error(key):
    with pytest.raises(InputError, match="key"):
        check_key(key, [], [])
