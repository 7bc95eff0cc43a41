import random
from datetime import date, timedelta
from fractions import Fraction

import pytest

from askfirst.problem import Undefined
from askfirst.problem.operators.calendar import OPERATORS


def apply(name, *args):
    args = [date.fromisoformat(arg) if isinstance(arg, str) else arg for arg in args]
    return OPERATORS[name].apply(*args)


@pytest.mark.parametrize(
    ("name", "args", "expected"),
    [
        ("years_between", ("2008-03-01", "2026-02-27"), 17),
        ("years_between", ("2008-03-01", "2026-03-01"), 18),
        ("years_between", ("2008-02-29", "2026-02-28"), 17),
        ("years_between", ("2008-02-29", "2026-03-01"), 18),
        ("years_between", ("2026-02-27", "2008-03-01"), -17),
        ("months_between", ("2026-01-31", "2026-02-28"), 0),
        ("days_between", ("2024-02-01", "2024-03-01"), 29),
        ("add_months", ("2026-01-31", 1), date(2026, 2, 28)),
        ("add_months", ("2026-01-31", -2), date(2025, 11, 30)),
        ("add_years", ("2024-02-29", 4), date(2028, 2, 29)),
        ("weekday", ("2026-12-27",), 7),
        ("date", (2026, 4, 6), date(2026, 4, 6)),
    ],
)
def test_known_values(name, args, expected):
    assert apply(name, *args) == expected


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("add_days", ("2026-01-01", Fraction(1, 2))),
        ("add_days", ("2026-01-01", 10**50)),
        ("add_years", ("2026-01-01", 10**50)),
        ("add_years", ("2026-01-01", -2026)),
        ("date", (2026, 2, 29)),
    ],
)
def test_a_day_that_does_not_exist_is_undefined(name, args):
    assert isinstance(apply(name, *args), Undefined)


def test_age_is_the_number_of_birthdays_walked_past():
    rng = random.Random(1)
    births = [date(2000, 1, 1) + timedelta(rng.randrange(999)) for _ in range(5)]
    for born in [date(2000, 2, 29), *births]:
        age, yesterday = 0, born
        for today in (born + timedelta(n) for n in range(1, 2000)):
            birthday = (today.year, born.month, born.day)
            age += born.year < today.year and (
                yesterday.timetuple()[:3] < birthday <= today.timetuple()[:3]
            )
            yesterday = today
            assert apply("years_between", born, today) == age
