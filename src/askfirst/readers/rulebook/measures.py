"""The unit of a computed number, and whether two numbers may meet.

A bare number fits any unit, so a bare factor may be a rate: `miles * 0.45` can be added to GBP.
Between units of one kind it has to be the conversion: `monthly * 12` fits GBP/year, and
`monthly / 2` does not. A percentage is its face value until it is divided by 100.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from askfirst.problem import Number
from askfirst.readers.literals.units import PERCENT, Unit, conversion, parse_unit, rough_conversion

_DAY = parse_unit("day")
_HUNDREDTH = Fraction(1, 100)
_LEEWAY = Fraction(1, 10)
"""How far an author's own weeks to a month, or days to a year, may be from the mean."""
_MOST_FACTORS = 8
_HIGHEST_POWER = 12


@dataclass(frozen=True, slots=True)
class Measure:
    """A unit, and the bare factors that the quantity has since been multiplied by."""

    unit: Unit
    name: str
    factors: frozenset[Number] | None = None
    """None if it was never scaled; otherwise those factors that are fixed numbers."""
    implied: bool = False
    """It comes from a calendar function, so the author never declared it."""

    @property
    def shown(self) -> str | None:
        """The unit to show with a value: none after scaling, which may have changed it."""
        return self.name if self.factors is None else None

    @property
    def has_percent(self) -> bool:
        """Whether a percentage is among its factors, still at face value."""
        return PERCENT.terms[0] in self.unit.terms


def declared(unit: str | None) -> Measure | None:
    """The measure of something with this `unit`."""
    return None if unit is None else Measure(parse_unit(unit), unit)


def fits(measure: Measure, target: Measure) -> bool:
    """Whether a quantity can stand where one of the target's unit does."""
    if measure.implied and not target.unit.without_counts().terms:
        return True  # The days of a stay are its "nights".
    exact = conversion(measure.unit, target.unit)
    if exact == 1 or measure.factors is None:
        return exact == 1
    if exact is not None:
        return exact in measure.factors
    if (rough := rough_conversion(measure.unit, target.unit)) is not None:
        return any(abs(factor / rough - 1) <= _LEEWAY for factor in measure.factors)
    return measure.has_percent == target.has_percent


def can_be_declared(measure: Measure, target: Measure) -> bool:
    """Whether a rule may give the target as its unit: after scaling, the author's word stands."""
    scaled = measure.factors is not None and (target.has_percent or not measure.has_percent)
    return scaled or fits(measure, target)


def common(left: Measure, right: Measure) -> Measure | None:
    """The measure of a sum or comparison of the two, or None if their units disagree."""
    if right.factors is None and fits(left, right):
        return left if left.factors is None else right
    if fits(right, left):
        return left
    return right if fits(left, right) else None


def scaled(measure: Measure | None, factor: Number | None) -> Measure | None:
    """The measure times a bare number, which is None unless it is fixed."""
    if measure is None:
        return None
    factors = measure.factors or frozenset()
    if factor is not None and len(factors) < _MOST_FACTORS:
        factors |= {factor, *(factor * earlier for earlier in factors)}
    if measure.has_percent and _HUNDREDTH in factors:
        return _derived(measure.unit * PERCENT**-1, frozenset(), measure)
    return replace(measure, factors=factors)


def product(left: Measure, right: Measure) -> Measure | None:
    """The measure of one quantity times another."""
    unit = left.unit * right.unit
    for span, price in ((left, right), (right, left)):
        # A fee in GBP times the days of a loan is a fee for each day.
        if span.implied and not price.implied and _has_no_time(price.unit):
            return scaled(price, None)
    factors = None
    if left.factors is not None or right.factors is not None:
        factors = frozenset(sorted({*(left.factors or ()), *(right.factors or ())})[:_MOST_FACTORS])
    # Nobody declares a price "per guest" just to multiply it by the guests.
    if len(unit.terms) > 1 and unit != unit.without_counts():
        unit, factors = unit.without_counts(), factors or frozenset()
    return _derived(unit, factors, left, right)


def _has_no_time(unit: Unit) -> bool:
    symbols = (Unit(((symbol, 1),)) for symbol, _ in unit.terms)
    return all((conversion(each, _DAY) or rough_conversion(each, _DAY)) is None for each in symbols)


def power(measure: Measure, exponent: int) -> Measure | None:
    """The measure of a quantity raised to a whole power; -1 gives its reciprocal."""
    factors = measure.factors
    if factors is not None:
        factors = frozenset(1 / Fraction(each) for each in factors if each and exponent == -1)
    return _derived(measure.unit**exponent, factors, measure)


def _derived(unit: Unit, factors: frozenset[Number] | None, *sources: Measure) -> Measure | None:
    too_complex = sum(abs(power) for _, power in unit.terms) > _HIGHEST_POWER
    if not unit.terms or too_complex:
        return None
    name = next((source.name for source in sources if source.unit == unit), str(unit))
    return Measure(unit, name, factors)
