"""Replies about a number or a date that fall short of its value, or that follow one which did."""

from __future__ import annotations

import math
from collections.abc import Container
from dataclasses import replace
from datetime import date
from fractions import Fraction

from askfirst.asking.band_forms import as_shown, either_side
from askfirst.asking.limitation import MissingSlot
from askfirst.investigation.case import Case
from askfirst.investigation.state import State
from askfirst.problem import Bound, Number, Variable
from askfirst.problem.bounds import End

ROUGHLY = Fraction(1, 10)
"""How far to each side of an estimate the range reaches that is put up for a yes."""


def banded(case: Case, state: State, slot: MissingSlot, settled: Container[str]) -> MissingSlot:
    """The slot with what is known of it, and its bands. A secret has neither."""
    if slot.variable.secret:
        return slot
    variable, known = slot.variable, state.bounds.get(slot.variable.name)
    found = case.reasoner.banding(state.known, variable.name, settled)
    if not (found.bands or known or found.sets_amount):
        return slot
    bands = tuple(as_shown(found.bands, variable, known))
    return replace(slot, known=known, bands=bands, sets_amount=found.sets_amount)


def near(
    case: Case, state: State, slot: MissingSlot, settled: Container[str], estimate: End
) -> Bound | None:
    """What to put up for a yes after an estimate: its band, or a range that may be enough."""
    if slot.bands:
        inside = (band for band in slot.bands if estimate in band and band.only is None)
        return next(inside, None) or either_side(slot.bands)
    if slot.known or isinstance(estimate, date) or -10 < estimate < 10:
        return None
    around, name = _around(estimate), slot.variable.name
    found = case.reasoner.banding({**state.known, name: around}, name, settled)
    return None if found.sets_amount else around


def _around(estimate: Number) -> Bound:
    """A range in round figures."""
    size = abs(Fraction(estimate))
    step, reach = 10 ** (len(str(int(size))) - 2) * 5, size * ROUGHLY
    step = step if step <= reach else step // 5
    return Bound(
        math.floor((estimate - reach) / step) * step, math.ceil((estimate + reach) / step) * step
    )


def together(variable: Variable, known: Bound, said: Bound) -> End | Bound | None:
    """What two bounds come to: a bound, or one value, or None if both cannot be true."""
    inside = (known & said).within(variable)
    return None if inside.is_empty else known & said if inside.only is None else inside.only
