"""Declared units, such as GBP/year: reading, comparing and exactly converting them.

Months, quarters and years convert among themselves, and so do seconds up to fortnights, but the
two never meet: a month is not so many days. Nor does one currency become another. A word that is
not in the table, such as "guests", is a unit of its own.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product

from askfirst.forgetting import personal
from askfirst.problem.values import Number, exact
from askfirst.readers.literals.unit_table import ADVERBS, MAY_MEAN, UNITS, unit_name, units_named

_SHORTHAND = {
    **{adverb: f"/{period}" for adverb, period in ADVERBS.items()},
    "pw": "/week",
    "pcm": "/month",
    "pa": "/year",
    "mph": "mile/hour",
    "kph": "km/hour",
    "sqm": "m2",
    "sqft": "ft2",
}
_LENGTH_POWERS = {"area": 2, "volume": 3}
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
        return Unit(tuple(term for term in self.terms if term[0] in UNITS))


PERCENT = Unit((("%", 1),))


@personal
@lru_cache(maxsize=1024)
def parse_unit(text: str) -> Unit:
    """The unit that some text names: "GBP/year", "hours a week", "m2". Any text names one."""
    above, below = _sides(text)
    return above * below


@personal
@lru_cache(maxsize=1024)
def conversion(source: Unit, target: Unit) -> Fraction | None:
    """What to multiply by to turn `source` into `target`, or None if nothing exact does."""
    for reading in _readings(source * target**-1):
        dimensions, size = _measure(reading)
        if not dimensions:
            return size
    return None


def factor(source: str, target: str) -> Fraction | None:
    """How many of `target` make one of `source`, if that is fixed: 12 for "foot" and "inches"."""
    for have, want in product(units_named(source), units_named(target)):
        if have.system == want.system:
            return have.size / want.size
    return conversion(parse_unit(source), parse_unit(target))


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
    size = conversion(source, target)
    return None if size is None else exact(number * size)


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
        for name in part.split("*"):
            named = [_term(word) for word in name.split()]
            # "£ pounds" says one thing twice; "square metres" is one name in two words.
            if named and all(conversion(Unit((term,)), Unit((named[0],))) == 1 for term in named):
                terms.append(named[0])
            elif named:
                terms.append(_term(name.strip()))
    return Unit.of(term for term in terms if term[0] != "1")


def _term(name: str) -> tuple[str, int]:
    parts = _POWER.fullmatch(name)
    if parts and (power := parts[1] or parts[3]) and unit_name(parts[2]) in UNITS:
        return unit_name(parts[2]), _POWERS[power]
    return unit_name(name), 1


def _readings(unit: Unit) -> Iterable[Unit]:
    options = [[(each, power) for each in _meanings(symbol)] for symbol, power in unit.terms]
    return map(Unit.of, product(*options))


def _meanings(symbol: str) -> tuple[str, ...]:
    return symbol, *MAY_MEAN.get(symbol, ())


def _measure(unit: Unit) -> tuple[dict[str, int], Fraction]:
    dimensions, size = [], Fraction(1)
    for symbol, power in unit.terms:
        named = UNITS.get(symbol)
        system = named.system if named else f"a {symbol}"
        size *= named.size**power if named else 1
        if system in _LENGTH_POWERS:
            dimensions.append(("length", power * _LENGTH_POWERS[system]))
        elif system:
            dimensions.append((system, power))
    return dict(_collected(dimensions)), size


def _collected(terms: Iterable[tuple[str, int]]) -> tuple[tuple[str, int], ...]:
    powers: Counter[str] = Counter()
    for name, power in terms:
        powers[name] += power
    return tuple(sorted(term for term in powers.items() if term[1]))


def _raised(symbol: str, power: int) -> str:
    return symbol if power == 1 else f"{symbol}^{power}"
