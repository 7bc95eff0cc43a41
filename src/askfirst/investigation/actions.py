"""A request as JSON data, for the transcript and for telling a retry from a rival reply."""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from askfirst.investigation.moves import Request

_LONGEST_TEXT = 10_000
_MOST_BITS = 2_000
_DEEPEST = 20
_LARGEST_PLAIN = 2**53


def action_of(request: Request, waiting: str | None) -> dict[str, Any]:
    """What the user did, and to which slot."""
    slot = waiting if request.kind in ("reply", "skip") else request.slot
    value, facts = plain(request.value), plain(request.facts)
    return {"kind": request.kind, "slot": plain(slot), "value": value, "facts": facts}


def plain(value: object, depth: int = 0) -> Any:
    """Anything that a caller may pass, as JSON data. What JSON cannot hold exactly is text."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    if isinstance(value, int) and abs(value) < _LARGEST_PLAIN:
        return int(value)
    too_long = isinstance(value, int | Fraction) and (
        max(abs(value.numerator), value.denominator).bit_length() > _MOST_BITS
    )
    if too_long or depth > _DEEPEST:
        return "…"
    if isinstance(value, Mapping):
        return {str(name): plain(item, depth + 1) for name, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [plain(item, depth + 1) for item in value]
    return str(value)[:_LONGEST_TEXT]
