import pytest

from askfirst import InputError
from askfirst.readers.rulebook import read_rulebook

BOOK = """
facts:
  yearly: {type: number, unit: GBP/year}
  also_yearly: {type: number, unit: £ a year}
  monthly: {type: number, unit: GBP/month}
  weekly: {type: number, unit: GBP/week}
  fee: {type: number, unit: GBP}
  euros: {type: number, unit: EUR}
  weight: {type: number, unit: kg}
  per_kg: {type: number, unit: GBP/kg}
  rate: {type: number, unit: "%"}
  guests: {type: integer, unit: guests}
  term: {type: integer, unit: years}
  bare: number
  born: date
rules:
  by_hand: monthly * 12
  result: RULE
goal: result
"""


def unit_of(rule):
    return read_rulebook(BOOK.replace("RULE", rule)).problem.goals[0].unit


@pytest.mark.parametrize(
    ("rule", "unit"),
    [
        ("yearly - also_yearly + 5 + bare", "GBP/year"),
        ('convert(monthly, "GBP/year") + yearly', "GBP/year"),
        ("weight * per_kg + fee", "GBP"),
        ("fee / weight", "GBP/kg"),
        ("yearly * term - fee", "GBP"),
        ("fee / fee + weight", "kg"),
        ("round(max(fee, 0)) if bare > 1 else 0", "GBP"),
        ("years_between(born, today()) + term", "year"),
        ("monthly * 12", None),
        ("monthly * 12 + yearly", "GBP/year"),
        ("yearly - by_hand", "GBP/year"),
        ("weekly * 52 + yearly", "GBP/year"),
        ("weekly * 52 / 12 + monthly", "GBP/month"),
        ("weight * 0.45 + fee", "GBP"),
        ("fee * guests + fee", "GBP"),
        ("fee * (1 + rate / 100) + fee", "GBP"),
        ("fee * rate / 100 + fee", "GBP"),
        ("{value: monthly * 11, unit: GBP/year}", "GBP/year"),
        ('{value: 100 * fee / fee, unit: "%"}', "%"),
    ],
)
def test_units_that_agree_and_the_unit_that_is_shown(rule, unit):
    shown = unit_of(rule)
    assert (shown and shown.removesuffix("s")) == unit


@pytest.mark.parametrize(
    ("rule", "hint"),
    [
        ("yearly + monthly", 'convert(x, "GBP/year")'),
        ("yearly < monthly", "convert"),
        ("yearly == monthly", "convert"),
        ("min(yearly, monthly)", "convert"),
        ("sum([yearly, monthly])", "convert"),
        ("yearly if bare > 1 else monthly", "convert"),
        ("yearly + monthly / 2", "convert"),
        ("yearly + 1 + bare - monthly", "convert"),
        ("yearly + weekly * 12", "do not convert exactly"),
        ('convert(weekly, "GBP/year")', "do not convert exactly"),
        ('convert(by_hand, "GBP/year")', "no certain unit"),
        ('convert(euros, "GBP")', "rate"),
        ("fee + euros", "rate"),
        ("fee + monthly * term", "convert"),
        ("fee + fee * rate", "divide it by 100"),
        ("{value: fee * rate, unit: GBP}", "divide it by 100"),
        ("{value: monthly, unit: GBP/year}", "convert"),
        ("days_between(born, today()) > term", "do not convert exactly"),
        ("add_months(born, term)", "convert"),
    ],
)
def test_units_that_disagree_are_an_error_that_says_what_to_do(rule, hint):
    with pytest.raises(InputError) as raised:
        unit_of(rule)
    assert hint in raised.value.message
