"""The unit of a computed number, and whether two numbers may meet.

A bare number fits any unit, so a bare factor may be a rate: `miles * 0.45` can be added to GBP.
Between units of one kind it has to be the conversion: `monthly * 12` fits GBP/year, and
`monthly / 2` does not. A percentage is its face value until it is divided by 100.

Nothing is converted unasked, since the author may be about to do it: `rent / pay * 12`. A product
of metres and centimetres, or of a percentage and anything, is *pending* until the right factor
comes, and may not be a goal or meet another number before then.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from askfirst.problem import Number, Source
from askfirst.readers.literals.units import PERCENT, Unit, conversion, parse_unit, rough_conversion
from askfirst.readers.rulebook.faults import Fault

_DAY = parse_unit("day")
FACE_VALUE = ("%", "")
"""The pair that is pending while a percentage is a factor and has not been divided by 100."""
_LEEWAY = Fraction(1, 10)
"""How far an author's own weeks to a month, or days to a year, may be from the mean."""
_MOST_FACTORS = 32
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
    pending: frozenset[tuple[str, str]] = frozenset()
    """Pairs of units in it, one of which still has to be converted to the other."""

    @property
    def shown(self) -> str | None:
        """The unit to show with a value: none after scaling, which may have changed it."""
        return self.name if self.factors is None else None

    @property
    def has_percent(self) -> bool:
        """Whether a percentage is among its factors, still at face value."""
        return PERCENT.terms[0] in self.unit.terms


def unfinished(measure: Measure, subject: str, where: Source) -> Fault:
    """The fault of a pending measure that is used as it is."""
    if FACE_VALUE in measure.pending:
        message = (
            f"{subject} uses a percentage at face value (20, not 0.2); divide it by 100, or give "
            'its rule `unit: "%"` if the result is a percentage itself'
        )
        return Fault("percentage", message, where)
    one, other = min(measure.pending)
    message = (
        f"{subject} mixes {one} with {other}; convert one side first with convert(x, unit) or by "
        "your own figure (a rate that is meant, such as mg/kg, needs a rule with that `unit`)"
    )
    return Fault("unit", message, where)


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
    if measure.pending:
        return conversion(measure.unit, target.unit) == 1
    scaled = measure.factors is not None and (target.has_percent or not measure.has_percent)
    return scaled or fits(measure, target)


def common(left: Measure, right: Measure) -> Measure | None:
    """The measure of a sum or comparison of the two, or None if their units disagree."""
    if left.pending or right.pending:
        alike = conversion(left.unit, right.unit) == 1
        return min(left, right, key=lambda each: len(each.pending)) if alike else None
    if right.factors is None and fits(left, right):
        return left if left.factors is None else right
    if fits(right, left):
        return left
    return right if fits(left, right) else None


def scaled(
    measure: Measure | None, factor: Number | None, *, dividing: bool = False
) -> Measure | None:
    """The measure times a bare number, which is None unless it is fixed.

    `dividing` says that the number is a divisor's reciprocal: a twelfth of a percentage is one too.
    """
    if measure is None:
        return None
    factors = _combined(measure.factors, None if factor is None else frozenset([factor]))
    pending = measure.pending
    if _power_of("%", measure.unit) and not (dividing and measure.has_percent):
        pending |= {FACE_VALUE}
    return _settled(replace(measure, factors=factors or frozenset(), pending=pending))


def product(left: Measure, right: Measure) -> Measure | None:
    """The measure of one quantity times another."""
    unit = left.unit * right.unit
    for span, price in ((left, right), (right, left)):
        # A fee in GBP times the days of a loan is a fee for each day.
        if span.implied and not price.implied and _has_no_time(price.unit):
            return scaled(price, None)
    factors = _combined(left.factors, right.factors)
    pending = left.pending | right.pending | _clashes(left.unit, right.unit)
    # A rate in %/year times years is a percentage, and a percentage over years is such a rate.
    is_rate = unit == PERCENT or (left.has_percent and all(n < 0 for _, n in right.unit.terms))
    if _power_of("%", unit) and not is_rate:
        pending |= {FACE_VALUE}
    # Nobody declares a price "per guest" just to multiply it by the guests.
    if len(unit.terms) > 1 and unit != unit.without_counts():
        unit, factors = unit.without_counts(), factors or frozenset()
    measure = _derived(unit, factors, left, right)
    return measure and _settled(replace(measure, pending=pending))


def _combined(
    left: frozenset[Number] | None, right: frozenset[Number] | None
) -> frozenset[Number] | None:
    """The factors of both sides, and their products."""
    if left is None or right is None:
        return right if left is None else left
    both = {one * other for one in left for other in right}
    return frozenset(sorted(left | right | both, key=_digits)[:_MOST_FACTORS])


def _digits(number: Number) -> int:
    return number.numerator.bit_length() + number.denominator.bit_length()


def _clashes(left: Unit, right: Unit) -> set[tuple[str, str]]:
    """Each unit of one side with a unit of the other that measures the same in another size."""
    unit = left * right
    powers = dict(unit.terms)
    return {
        (one, other)
        for one, _ in left.terms
        for other, _ in right.terms
        if one in powers and other in powers and _size(one, other) not in (None, 1)
        # Pay per week per hour worked has nothing to cancel.
        if _has_no_time(_single(one)) or powers[one] * powers[other] < 0
    }


def _settled(measure: Measure) -> Measure | None:
    """The measure with each conversion made whose factor it has been multiplied by."""
    unit, factors = measure.unit, measure.factors or frozenset()
    hundreds = _power_of("%", unit)
    # Dividing by 1,200 takes a yearly percentage to a monthly share.
    if hundreds and any(each and _is_in_hundreds(each, hundreds) for each in factors):
        unit, factors = unit * PERCENT**-hundreds, factors - {Fraction(1, 100) ** hundreds}
    for pair in sorted(measure.pending - {FACE_VALUE}):
        for old, new in (pair, pair[::-1]):
            power, size = _power_of(old, unit), _size(old, new)
            if power and size and _power_of(new, unit):
                leeway = 0 if conversion(_single(old), _single(new)) else _LEEWAY
                if any(abs(each / size**power - 1) <= leeway for each in factors):
                    unit *= (_single(new) * _single(old) ** -1) ** power
    pending = (pair for pair in measure.pending if all(_power_of(s, unit) for s in pair if s))
    found = measure if unit == measure.unit else _derived(unit, factors, measure)
    return found and replace(found, pending=frozenset(pending))


def _is_in_hundreds(factor: Number, power: int) -> bool:
    size = Fraction(factor) ** (-1 if power > 0 else 1)
    return (size / Fraction(100) ** abs(power)).denominator == 1


def _size(one: str, other: str) -> Fraction | None:
    units = _single(one), _single(other)
    return conversion(*units) or rough_conversion(*units)


def _single(symbol: str) -> Unit:
    return Unit(((symbol, 1),))


def _power_of(symbol: str, unit: Unit) -> int:
    return dict(unit.terms).get(symbol, 0)


def _has_no_time(unit: Unit) -> bool:
    symbols = (_single(symbol) for symbol, _ in unit.terms)
    return all((conversion(each, _DAY) or rough_conversion(each, _DAY)) is None for each in symbols)


def power(measure: Measure, exponent: int) -> Measure | None:
    """The measure of a quantity raised to a whole power; -1 gives its reciprocal."""
    factors = measure.factors
    if factors is not None:
        factors = frozenset(1 / Fraction(each) for each in factors if each and exponent == -1)
    raised = _derived(measure.unit**exponent, factors, measure)
    return raised and replace(raised, pending=measure.pending)


def _derived(unit: Unit, factors: frozenset[Number] | None, *sources: Measure) -> Measure | None:
    too_complex = sum(abs(power) for _, power in unit.terms) > _HIGHEST_POWER
    if not unit.terms or too_complex:
        return None
    name = next((source.name for source in sources if source.unit == unit), str(unit))
    return Measure(unit, name, factors)
