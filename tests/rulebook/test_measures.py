import pytest

from askfirst import Engine, InputError, Rulebook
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
  plank: {type: number, unit: m}
  piece: {type: number, unit: cm}
  dose: {type: number, unit: mg}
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
        ("monthly * 12 / yearly > 0.3", None),
        ("12 * (monthly / yearly) + 1", None),
        ("monthly / (yearly / 12) + 1", None),
        ("weekly * 52 / 12 / monthly + 1", None),
        ("weekly * days_between(born, today()) / 7 + fee", "GBP"),
        ('convert(plank, "cm") // piece + 2', None),
        ('convert(monthly * term, "GBP")', "GBP"),
        ("{value: dose / weight, unit: mg/kg}", "mg/kg"),
        ("max(plank / piece, 0) * 100 + 1", None),
        ("round(fee * rate) / 100 + fee", "GBP"),
        ("fee * rate / 1200 + fee", "GBP"),
        ("fee * (100 - rate) / 100 + fee", "GBP"),
        ("fee * 100 / rate + fee", "GBP"),
        ("fee * rate * rate / 10000 + fee", "GBP"),
        ("rate / 12 > 1", None),
        ('{value: rate * 2, unit: "%"}', "%"),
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
        ("plank / piece + 2", "mixes m with cm"),
        ("plank // piece", "mixes m with cm"),
        ("plank * piece > 2", "mixes m with cm"),
        ("plank * 10 / piece > 2", "mixes m with cm"),
        ("monthly / yearly > 0.3", "mixes month with year"),
        ("weekly / monthly > 0.3", "mixes week with month"),
        ("weekly * days_between(born, today())", "mixes week with day"),
        ('{value: 100 * monthly / yearly, unit: "%"}', "mixes month with year"),
        ("2 ** (plank / piece)", "mixes m with cm"),
        ("'[1, 2][plank // piece]'", "mixes m with cm"),
        ("'[fee, fee * rate]'", "divide it by 100"),
        ("round(rate * fee)", "divide it by 100"),
        ("bare * rate > 5", "divide it by 100"),
        ("1000 * rate", "divide it by 100"),
        ("fee * (1 - rate)", "divide it by 100"),
        ("fee / rate > 5", "divide it by 100"),
        ("fee * rate * rate / 100", "divide it by 100"),
        ("fee * (1 + rate) ** term", "divide it by 100"),
    ],
)
def test_units_that_disagree_are_an_error_that_says_what_to_do(rule, hint):
    with pytest.raises(InputError) as raised:
        unit_of(rule)
    assert hint in raised.value.message


def test_convert_uses_the_rulebooks_own_conversions():
    text = "conversions: {month: 4.3 weeks}" + BOOK.replace("RULE", 'convert(weekly, "GBP/month")')
    assert Engine().solve(Rulebook.parse(text), {"weekly": 100}).answers[0].value == 430


@pytest.mark.parametrize(
    ("conversions", "hint"),
    [
        ("{month: 4.3}", "month: 4.3 weeks"),
        ("{moth: 4.3 weeks}", "month"),
        ("{week: 4.3 months}", "wrong way round"),
        ("{year: 13 months}", "always 12"),
    ],
)
def test_a_bad_conversion_is_named(conversions, hint):
    with pytest.raises(InputError, match=hint):
        read_rulebook(f"conversions: {conversions}" + BOOK.replace("RULE", "fee"))
