"""Declared units, such as GBP/year: reading, comparing and exactly converting them.

Months, quarters and years convert among themselves, and so do seconds up to fortnights, but the
two never meet: a month is not so many days. Nor does one currency become another. A word that is
not in the table, such as "guests", is a unit of its own.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product

from askfirst.problem.values import Number, exact

# Dimension -> (size, spellings). The first spelling is the one shown; plurals follow by rule.
_TABLE: dict[str, tuple[tuple[str, str], ...]] = {
    "calendar": (
        ("1", "month, mo, mth, calendar month"),
        ("3", "quarter"),
        ("12", "year, yr, y, annum, year old, year of age"),
    ),
    "clock": (
        ("1", "second, sec, s"),
        ("60", "minute, min"),
        ("3600", "hour, hr, h"),
        ("86400", "day, d"),
        ("604800", "week, wk"),
        ("1209600", "fortnight"),
    ),
    "mass": (
        ("1/1000000", "mcg, µg, microgram"),
        ("1/1000", "mg, milligram"),
        ("1", "g, gram, gramme"),
        ("1000", "kg, kilo, kilogram, kilogramme"),
        ("1000000", "tonne, t"),
        ("28.349523125", "oz, ounce"),
        ("453.59237", "lb"),
        ("6350.29318", "stone, st"),
    ),
    "length": (
        ("1/1000", "mm, millimetre, millimeter"),
        ("1/100", "cm, centimetre, centimeter"),
        ("1", "m, metre, meter"),
        ("1000", "km, kilometre, kilometer"),
        ("0.0254", "inch, in"),
        ("0.3048", "ft, foot, feet"),
        ("0.9144", "yard, yd"),
        ("1609.344", "mile, mi"),
    ),
    "volume": (
        ("1/1000", "ml, millilitre, milliliter"),
        ("1/100", "cl, centilitre, centiliter"),
        ("1", "litre, liter, l"),
    ),
    "energy": (("1", "Wh"), ("1000", "kWh"), ("1000000", "MWh")),
    "celsius": (("1", "°C, c, celsius, degree celsius, degree c"),),
    "fahrenheit": (("1", "°F, f, fahrenheit, degree fahrenheit, degree f"),),
    "GBP": (("1", "GBP, £, quid, sterling, pound sterling"), ("1/100", "pence, penny, p")),
    "EUR": (("1", "EUR, €, euro"),),
    "USD": (("1", "USD, us$, us dollar"),),
    "CAD": (("1", "CAD"),),
    "AUD": (("1", "AUD"),),
    "NZD": (("1", "NZD"),),
    "CHF": (("1", "CHF"),),
    "JPY": (("1", "JPY, yen"),),
    "INR": (("1", "INR, ₹"),),
    "dollar": (("1", "dollar, $, buck"), ("1/100", "cent, ¢")),
    "pound": (("1", "pound"),),
    "": (("1/100", "%, percent, per cent, pct"),),
}
_SIZES = {
    spellings.split(", ")[0]: (dimension, Fraction(size))
    for dimension, units in _TABLE.items()
    for size, spellings in units
}
_SYMBOLS = {
    spelling.casefold(): spellings.split(", ")[0]
    for units in _TABLE.values()
    for _, spellings in units
    for spelling in spellings.split(", ")
}
_MAY_MEAN = {"dollar": ("USD", "CAD", "AUD", "NZD"), "pound": ("GBP", "lb")}
"""Words that name one of several units; the unit beside them says which."""
_SHORTHAND = {
    "hourly": "/hour",
    "daily": "/day",
    "weekly": "/week",
    "pw": "/week",
    "fortnightly": "/fortnight",
    "monthly": "/month",
    "pcm": "/month",
    "quarterly": "/quarter",
    "yearly": "/year",
    "annually": "/year",
    "annual": "/year",
    "pa": "/year",
    "mph": "mile/hour",
    "kph": "km/hour",
    "sqm": "m2",
    "sqft": "ft2",
}
_IRREGULAR = {"people": "person", "children": "child"}
_PER = re.compile(r"/|\b(?:per(?! cent\b)|an?|each|every)\s")
_POWER = re.compile(r"(?:(square|sq|cubic) )?(.*?)(?:\^?([23²³]))?")
_POWERS = {"square": 2, "sq": 2, "2": 2, "²": 2, "cubic": 3, "3": 3, "³": 3}
_SECONDS_IN_A_MEAN_MONTH = 2_629_746


@dataclass(frozen=True, slots=True)
class Unit:
    """A product of named units, each to a power."""

    terms: tuple[tuple[str, int], ...] = ()

    @staticmethod
    def of(terms: Iterable[tuple[str, int]]) -> Unit:
        """The product of these terms, with whatever cancels left out."""
        return Unit(_collected(terms))

    def __mul__(self, other: Unit) -> Unit:
        return Unit.of(self.terms + other.terms)

    def __pow__(self, power: int) -> Unit:
        return Unit.of((symbol, each * power) for symbol, each in self.terms)

    def __str__(self) -> str:
        above = "*".join(_raised(symbol, power) for symbol, power in self.terms if power > 0)
        below = [_raised(symbol, -power) for symbol, power in self.terms if power < 0]
        return "/".join([above or "1", *below])

    def without_counts(self) -> Unit:
        """This unit less the words, such as "guests", that only say what is counted."""
        return Unit(tuple(term for term in self.terms if term[0] in _SIZES))


PERCENT = Unit((("%", 1),))


@lru_cache(maxsize=1024)
def parse_unit(text: str) -> Unit:
    """The unit that some text names: "GBP/year", "hours a week", "m2". Any text names one."""
    above, below = _sides(text)
    return above * below


@lru_cache(maxsize=1024)
def conversion(source: Unit, target: Unit) -> Fraction | None:
    """What to multiply by to turn `source` into `target`, or None if nothing exact does."""
    for reading in _readings(source * target**-1):
        dimensions, size = _measure(reading)
        if not dimensions:
            return size
    return None


def rough_conversion(source: Unit, target: Unit) -> Fraction | None:
    """As `conversion`, but taking a month at its mean length. For judging, never for a value."""
    dimensions, size = _measure(source * target**-1)
    months = dimensions.pop("calendar", 0)
    if months + dimensions.pop("clock", 0) or dimensions:
        return None
    return size * Fraction(_SECONDS_IN_A_MEAN_MONTH) ** months


def in_declared_unit(number: Number, written: str, declared: str) -> Number | None:
    """A number that came with the words `written`, in the declared unit; None if it cannot be.

    What the words leave out is as declared: for GBP/year, "£" and "a month" both fit.
    """
    above, below = _sides(written)
    declared_above, declared_below = _sides(declared)
    source = (above if above.terms else declared_above) * (below if below.terms else declared_below)
    target = declared_above * declared_below
    if (PERCENT.terms[0] in source.terms) != (PERCENT.terms[0] in target.terms):
        return None
    factor = conversion(source, target)
    return None if factor is None else exact(number * factor)


def is_known_unit(text: str) -> bool:
    """Whether the text names measures, money or periods only, rather than things counted."""
    unit = parse_unit(text)
    return bool(unit.terms) and unit == unit.without_counts()


def _sides(text: str) -> tuple[Unit, Unit]:
    words = text.casefold().replace(".", "").split()
    above, *below = _PER.split(" ".join(_SHORTHAND.get(word, word) for word in words))
    return _side([above]), _side(below) ** -1


def _side(parts: list[str]) -> Unit:
    terms = []
    for part in parts:
        for factor in part.split("*"):
            named = [_term(word) for word in factor.split()]
            # "£ pounds" says one thing twice; "square metres" is one name in two words.
            if named and all(conversion(Unit((term,)), Unit((named[0],))) == 1 for term in named):
                terms.append(named[0])
            elif named:
                terms.append(_term(factor.strip()))
    return Unit.of(term for term in terms if term[0] != "1")


def _term(name: str) -> tuple[str, int]:
    parts = _POWER.fullmatch(name)
    if parts and (power := parts[1] or parts[3]) and _symbol(parts[2]) in _SIZES:
        return _symbol(parts[2]), _POWERS[power]
    return _symbol(name), 1


def _symbol(name: str) -> str:
    one = " ".join(map(singular, name.split()))
    return _SYMBOLS.get(name) or _SYMBOLS.get(one, one)


def singular(word: str) -> str:
    """The singular of a lower-case noun, by the common rules."""
    if word in _IRREGULAR or len(word) < 3:
        return _IRREGULAR.get(word, word)
    return re.sub(r"(?<=ch|sh|ss|.x)es$|(?<!s)s$", "", re.sub(r"(?<=..)ies$", "y", word))


def _readings(unit: Unit) -> Iterable[Unit]:
    options = [
        [(meaning, power) for meaning in (symbol, *_MAY_MEAN.get(symbol, ()))]
        for symbol, power in unit.terms
    ]
    return map(Unit.of, product(*options))


def _measure(unit: Unit) -> tuple[dict[str, int], Fraction]:
    sized = [(*_SIZES.get(symbol, (f"a {symbol}", Fraction(1))), n) for symbol, n in unit.terms]
    dimensions = _collected((dimension, power) for dimension, _, power in sized if dimension)
    return dict(dimensions), math.prod((size**n for _, size, n in sized), start=Fraction(1))


def _collected(terms: Iterable[tuple[str, int]]) -> tuple[tuple[str, int], ...]:
    powers: Counter[str] = Counter()
    for name, power in terms:
        powers[name] += power
    return tuple(sorted(term for term in powers.items() if term[1]))


def _raised(symbol: str, power: int) -> str:
    return symbol if power == 1 else f"{symbol}^{power}"
