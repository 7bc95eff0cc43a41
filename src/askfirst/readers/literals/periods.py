"""How many of one period make another, for an amount that comes every so often.

Pay by the hour is not paid for 24 hours a day, nor a week's rent 4 times a month. So only the
periods within one of the groups below convert by themselves; the rest need the author's figure.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from askfirst.problem.model import Conversion
from askfirst.readers.literals.unit_table import UNITS
from askfirst.readers.literals.units import Unit, conversion

_GROUPS = (
    ("second", "minute", "hour"),
    ("day",),
    ("week", "fortnight"),
    ("month", "quarter", "year", "decade", "century"),
)
_GROUP_OF = {name: group for group in _GROUPS for name in group}
PERIODS = tuple(_GROUP_OF)
USUAL_YEAR: Conversion = ("year", 52, "week")


def are_alike(one: str, other: str) -> bool:
    """Whether two periods convert with no figure from the author."""
    return other in _GROUP_OF.get(one, ())


def periods_per(whole: str, part: str, conversions: Sequence[Conversion]) -> Fraction | None:
    """How many of `part` there are in one `whole`, by the fewest conversions; None if unknown."""
    if are_alike(whole, part):
        return UNITS[whole].size / UNITS[part].size
    steps = [(one, Fraction(count), other) for one, count, other in conversions]
    steps += [(other, 1 / count, one) for one, count, other in steps]
    # A figure for the very period that is wanted outranks one for another of its group.
    steps.sort(key=lambda step: (step[0] != whole) + (step[2] != part))
    sizes = {whole: Fraction(1)}
    for _ in _GROUPS:
        for start, size in list(sizes.items()):
            for one, count, other in steps:
                if are_alike(start, one) and not any(are_alike(other, each) for each in sizes):
                    sizes[other] = size * UNITS[start].size / UNITS[one].size * count
        for reached, size in sizes.items():
            if are_alike(reached, part):
                return size * UNITS[reached].size / UNITS[part].size
    return None


def scheme_conversion(
    source: Unit, target: Unit, conversions: Sequence[Conversion]
) -> Fraction | None:
    """As `conversion`, but the author's figures come first where one period becomes another."""
    changed = [term for term in (source * target**-1).terms if term[0] in PERIODS]
    if conversions and len(changed) == 2 and changed[0][1] == -changed[1][1]:
        size = periods_per(changed[0][0], changed[1][0], conversions)
        rest = conversion(source * Unit(tuple(changed)) ** -1, target)
        if size and rest:
            return size ** changed[0][1] * rest
    return conversion(source, target)
