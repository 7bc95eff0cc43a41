"""The renderer's wording for bands, and for asking again about a fact that is only bounded."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from askfirst.asking.limitation import MissingSlot
from askfirst.problem import Bound, Variable
from askfirst.problem.bound_display import show_bound
from askfirst.problem.bounds import End
from askfirst.problem.phrases import capitalised
from askfirst.problem.values import exact

MAX_BANDS = 6
"""More are no easier to choose from than it is to give the number."""


def as_shown(bands: Sequence[Bound], variable: Variable, known: Bound | None) -> list[Bound]:
    """Bands whose ends can be written as decimals. An end that cannot moves into its band."""
    ends = (end for band in bands for end in (band.low, band.high))
    if all(not isinstance(end, Fraction) or _is_decimal(end) for end in ends):
        return list(bands)
    for places in range(2, 12):
        shown = [_rounded(band, places) for band in bands]
        if not any((band & (known or Bound())).within(variable).is_empty for band in shown):
            return shown
    return list(bands)


def _rounded(band: Bound, places: int) -> Bound:
    scale = 10**places
    if band.only is not None:
        return band
    if isinstance(band.low, Fraction) and not _is_decimal(band.low):
        band = replace(
            band, low=exact(Fraction(math.ceil(band.low * scale), scale)), low_strict=False
        )
    if isinstance(band.high, Fraction) and not _is_decimal(band.high):
        high = exact(Fraction(math.floor(band.high * scale), scale))
        band = replace(band, high=high, high_strict=False)
    return band


def _is_decimal(number: Fraction) -> bool:
    return 10**6 % number.denominator == 0


def band_texts(slot: MissingSlot) -> tuple[str, ...]:
    """The bands as replies, if they are few enough to offer."""
    few = slot.bands if len(slot.bands) <= MAX_BANDS else ()
    return tuple(show_bound(band, slot.variable.unit) for band in few)


def either_side(bands: Sequence[Bound]) -> Bound | None:
    """The first of two bands, if whatever is not in it is in the second."""
    return bands[0] if len(bands) == 2 and bands[0].opposite == bands[1] else None


def offer(variable: Variable, proposed: Bound | None, bands: Sequence[str]) -> str:
    """What follows a question: the bound that a yes would give, or else the bands."""
    if proposed:
        closed = proposed.opposite is None and proposed.only is None
        lead = "from " if closed and not proposed.low_strict else ""
        return f" Is it {lead}{show_bound(proposed, variable.unit)}?"
    return f" A range will do: {_either(bands)}." if bands else ""


def set_aside_lines(facts: Sequence[tuple[str, MissingSlot]]) -> list[str]:
    """What an ending says of the skipped facts that it needs, each given with its label."""
    lines = [f"- {capitalised(label)}{_what_will_do(slot)}" for label, slot in facts]
    which = "this, and can give it" if len(lines) == 1 else "these, and can give them"
    return [f"You set aside {which} now or later:", *lines] if lines else []


def _what_will_do(slot: MissingSlot) -> str:
    if bands := band_texts(slot):
        return f" (a range will do: {_either(bands)})"
    if slot.known:
        return f" (so far “{show_bound(slot.known, slot.variable.unit)}”)"
    is_an_amount = slot.variable.type in ("number", "date")
    return " (a range may be enough)" if is_an_amount and not slot.sets_amount else ""


def _either(bands: Sequence[str]) -> str:
    joint = ", " if len(bands) == 2 else "; "
    return f"{joint.join(bands[:-1])}{joint}or {bands[-1]}"


def why_narrower(slot: MissingSlot, known: Bound, *, from_story: bool) -> str:
    """Why a bound was not enough."""
    unit = slot.variable.unit
    goal = "the answer" if from_story else f"“{slot.goal}”"
    shown, figure = show_bound(known, unit), f"the exact {_noun(slot.variable)}"
    if slot.sets_amount:
        result = "the answer" if from_story else "a result"
        return (
            f"“{capitalised(shown)}” is not enough, because {result} is worked out from {figure}."
        )
    if not slot.bands:
        return (
            f"{capitalised(goal)} is still too close to call. "
            f"Please narrow your earlier “{shown}”, or give {figure}."
        )
    said = f"“{capitalised(shown)}” does not settle {goal}"
    if len(slot.bands) == 2 and (limit := _limit(*slot.bands)) is not None:
        return f"{said}, because there is a limit at {show_bound(Bound(limit, limit), unit)}."
    return f"{said}, because there are limits within that range."


def why_not_roughly(slot: MissingSlot, said: str) -> str:
    """What is said to an estimate."""
    if slot.proposed or band_texts(slot):
        return f"{said} is not exact, but a range {'will do' if slot.bands else 'may be enough'}."
    otherwise = "say that you do not know" if slot.known else "a range that it is surely in"
    return (
        f"{said} is not exact, and the exact {_noun(slot.variable)} can change the result. "
        f"Give it if you can, or else {otherwise}."
    )


def why_only_a_band(slot: MissingSlot) -> str:
    """What is said to someone who does not know the value."""
    return f"The exact {_noun(slot.variable)} is not needed."


def _limit(lower: Bound, upper: Bound) -> End | None:
    """The figure that two bands meet at."""
    return (
        upper.low
        if lower.high_strict or (lower.only is None and not upper.low_strict)
        else lower.high
    )


def _noun(variable: Variable) -> str:
    return "date" if variable.type == "date" else "figure"
