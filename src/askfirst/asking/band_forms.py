"""The renderer's wording for bands, and for asking again about a fact that is only bounded."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from askfirst.asking.limitation import MissingSlot
from askfirst.language import tr, tr_n
from askfirst.problem import Bound, Variable
from askfirst.problem.bound_display import show_bound
from askfirst.problem.bounds import End
from askfirst.problem.phrases import capitalised, in_quotes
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
        shown = show_bound(proposed, variable.unit)
        if proposed.opposite is None and proposed.only is None and not proposed.low_strict:
            return " " + tr("Is it from {range}?", range=shown)
        return " " + tr("Is it {range}?", range=shown)
    return " " + tr("A range will do: {ranges}.", ranges=_either(bands)) if bands else ""


def set_aside_lines(facts: Sequence[tuple[str, MissingSlot]]) -> list[str]:
    """What an ending says of the skipped facts that it needs, each given with its label."""
    lines = [f"- {_what_will_do(capitalised(label), slot)}" for label, slot in facts]
    heading = tr_n(
        "You set aside this, and can give it now or later:",
        "You set aside these, and can give them now or later:",
        len(lines),
    )
    return [heading, *lines] if lines else []


def _what_will_do(label: str, slot: MissingSlot) -> str:
    if bands := band_texts(slot):
        return tr("{label} (a range will do: {ranges})", label=label, ranges=_either(bands))
    if slot.known:
        shown = show_bound(slot.known, slot.variable.unit)
        return tr("{label} (so far “{range}”)", label=label, range=shown)
    if slot.variable.type in ("number", "date") and not slot.sets_amount:
        return tr("{label} (a range may be enough)", label=label)
    return label


def _either(bands: Sequence[str]) -> str:
    if len(bands) == 2:
        return tr("{one}, or {other}", one=bands[0], other=bands[1])
    return tr("{some}; or {last}", some=tr("; ").join(bands[:-1]), last=bands[-1])


def why_narrower(slot: MissingSlot, known: Bound, *, from_story: bool) -> str:
    """Why a bound was not enough."""
    unit = slot.variable.unit
    goal = "the answer" if from_story else in_quotes(slot.goal)
    shown, figure = show_bound(known, unit), _exact(slot.variable)
    said = capitalised(shown)
    if slot.sets_amount and from_story:
        return f"“{said}” is not enough, because the answer is worked out from {figure}."
    if slot.sets_amount:
        return tr(
            "“{said}” is not enough, because a result is worked out from {figure}.",
            said=said,
            figure=figure,
        )
    if not slot.bands:
        return tr(
            "{goal} is still too close to call. "
            "Please narrow your earlier “{said}”, or give {figure}.",
            goal=capitalised(goal),
            said=shown,
            figure=figure,
        )
    if len(slot.bands) == 2 and (limit := _limit(*slot.bands)) is not None:
        at = show_bound(Bound(limit, limit), unit)
        return tr(
            "“{said}” does not settle {goal}, because there is a limit at {limit}.",
            said=said,
            goal=goal,
            limit=at,
        )
    return tr(
        "“{said}” does not settle {goal}, because there are limits within that range.",
        said=said,
        goal=goal,
    )


def why_not_roughly(slot: MissingSlot, said: str) -> str:
    """What is said to an estimate."""
    if slot.bands and (slot.proposed or band_texts(slot)):
        return tr("{said} is not exact, but a range will do.", said=said)
    if slot.proposed:
        return tr("{said} is not exact, but a range may be enough.", said=said)
    why = tr(
        "{said} is not exact, and {figure} can change the result.",
        said=said,
        figure=_exact(slot.variable),
    )
    if slot.known:
        return why + " " + tr("Give it if you can, or else say that you do not know.")
    return why + " " + tr("Give it if you can, or else a range that it is surely in.")


def why_only_a_band(slot: MissingSlot) -> str:
    """What is said to someone who does not know the value."""
    if slot.variable.type == "date":
        return tr("The exact date is not needed.")
    return tr("The exact figure is not needed.")


def _limit(lower: Bound, upper: Bound) -> End | None:
    """The figure that two bands meet at."""
    return (
        upper.low
        if lower.high_strict or (lower.only is None and not upper.low_strict)
        else lower.high
    )


def _exact(variable: Variable) -> str:
    return tr("the exact date") if variable.type == "date" else tr("the exact figure")
