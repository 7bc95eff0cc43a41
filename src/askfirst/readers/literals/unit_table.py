"""The units that have a size, and the words for them."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from askfirst.readers.literals.text import singular

# (what is measured, system) -> (size, spellings). Units convert only within a system. The first
# spelling is the one shown; plurals follow by rule.
_TABLE: dict[tuple[str, str], tuple[tuple[str, str], ...]] = {
    ("time", "calendar"): (
        ("1", "month, mo, mth, mnth, calendar month"),
        ("3", "quarter, qtr"),
        ("12", "year, yr, y, annum, year old, year of age"),
        ("120", "decade"),
        ("1200", "century"),
    ),
    ("time", "clock"): (
        ("1", "second, sec, s"),
        ("60", "minute, min"),
        ("3600", "hour, hr, h"),
        ("86400", "day, d"),
        ("604800", "week, wk"),
        ("1209600", "fortnight"),
    ),
    ("weight", "mass"): (
        ("1/1000000", "mcg, µg, microgram"),
        ("1/1000", "mg, milligram"),
        ("1", "g, gram, gramme"),
        ("1000", "kg, kilo, kilogram, kilogramme"),
        ("1000000", "tonne, t"),
        ("28.349523125", "oz, ounce"),
        ("453.59237", "lb"),
        ("6350.29318", "stone, st"),
    ),
    ("length", "length"): (
        ("1/1000", "mm, millimetre, millimeter"),
        ("1/100", "cm, centimetre, centimeter"),
        ("1/10", "decimetre, decimeter"),
        ("1", "m, metre, meter, mtr"),
        ("1000", "km, kilometre, kilometer"),
        ("0.0254", "inch, in"),
        ("0.3048", "ft, foot, feet"),
        ("0.9144", "yard, yd"),
        ("1609.344", "mile, mi"),
    ),
    ("area", "area"): (("4046.8564224", "acre"), ("10000", "hectare, ha")),
    ("volume", "volume"): (
        ("1/1000000", "ml, millilitre, milliliter"),
        ("1/100000", "cl, centilitre, centiliter"),
        ("1/1000", "litre, liter, l, ltr"),
    ),
    # These differ between countries, so they are no fixed number of litres or kilograms.
    ("volume", "pints"): (("1", "cup"), ("2", "pint"), ("4", "quart"), ("16", "gallon, gal")),
    ("volume", "spoons"): (("1", "teaspoon, tsp"), ("3", "tablespoon, tbsp")),
    ("weight", "tons"): (("1", "ton"),),
    ("energy", "energy"): (("1", "Wh"), ("1000", "kWh, kilowatt hour"), ("1000000", "MWh")),
    ("temperature", "celsius"): (
        ("1", "°C, c, celsius, centigrade, degree celsius, degree centigrade, degree c, deg c"),
    ),
    ("temperature", "fahrenheit"): (("1", "°F, f, fahrenheit, degree fahrenheit, degree f"),),
    ("temperature", "degrees"): (("1", "degree, deg, °"),),
    ("money", "GBP"): (("1", "GBP, £, quid, sterling, pound sterling"), ("1/100", "pence, p")),
    ("money", "EUR"): (("1", "EUR, €, euro"), ("1/100", "euro cent")),
    ("money", "USD"): (("1", "USD, us$, us dollar"), ("1/100", "US cent")),
    ("money", "CAD"): (("1", "CAD, canadian dollar"), ("1/100", "Canadian cent")),
    ("money", "AUD"): (("1", "AUD, australian dollar"), ("1/100", "Australian cent")),
    ("money", "NZD"): (("1", "NZD"), ("1/100", "NZ cent")),
    ("money", "CHF"): (("1", "CHF, swiss franc"),),
    ("money", "JPY"): (("1", "JPY, yen, ¥"),),
    ("money", "INR"): (("1", "INR, ₹, rupee"),),
    ("money", "dollar"): (
        ("1", "dollar, $, buck"),
        ("1/100", "cent, ¢"),
        ("1/20", "nickel"),
        ("1/10", "dime"),
        ("1/4", "quarter dollar"),
    ),
    ("", "pound"): (("1", "pound"),),
    ("", "penny"): (("1", "penny"),),
    ("percent", ""): (("1/100", "%, percent, per cent, pct, pc"),),
}


class NamedUnit(NamedTuple):
    """A unit. One of it is `size` of its system's base, and only a system's own units convert."""

    name: str
    measure: str
    """money, time, length, area, volume, weight, energy, temperature or percent."""
    system: str
    size: Fraction


UNITS = {
    (name := spellings.split(", ")[0]): NamedUnit(name, measure, system, Fraction(size))
    for (measure, system), units in _TABLE.items()
    for size, spellings in units
}
_NAMES = {
    spelling.casefold(): spellings.split(", ")[0]
    for units in _TABLE.values()
    for _, spellings in units
    for spelling in spellings.split(", ")
}
ADVERBS = {
    f"{period}ly": period for period in ("hour", "week", "fortnight", "month", "quarter", "year")
} | {"daily": "day", "annual": "year", "annually": "year"}
"""How often an amount comes, in one word."""
MAY_MEAN = {
    "dollar": ("USD", "CAD", "AUD", "NZD"),
    "pound": ("GBP", "lb"),
    "penny": ("pence", "cent"),
    "cent": ("euro cent", "US cent", "Canadian cent", "Australian cent", "NZ cent"),
    "degree": ("°C", "°F"),
}
"""Words that name one of several units; the unit beside them says which."""


def unit_name(words: str) -> str:
    """The table's name for a unit in lower-case words, or else those words in the singular."""
    one = " ".join(map(singular, words.split()))
    return _NAMES.get(words) or _NAMES.get(one, one)


def units_named(word: str) -> tuple[NamedUnit, ...]:
    """Each unit that a word or sign can stand for: one for "Feet", two for "pounds", or none."""
    name = unit_name(word.casefold())
    if name == "quarter":
        return UNITS[name], UNITS["quarter dollar"]
    if name in UNITS and not UNITS[name].measure:
        return tuple(UNITS[each] for each in MAY_MEAN[name])
    return (UNITS[name],) if name in UNITS else ()
