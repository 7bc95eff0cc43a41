"""Assessment and behaviour selection in one call, for programs that keep their own graph."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from askfirst.assessment import assess
from askfirst.behaviour import select_behaviour


def advise(
    snapshot: Mapping[str, Any],
    history: Sequence[Mapping[str, Any]] = (),
    outcome: str | None = None,
) -> dict[str, Any]:
    """How the investigation is going, what to do next, and why."""
    assessment = assess(snapshot, history, version="v0.2")
    behaviour = select_behaviour(assessment, outcome)
    return {"assessment": assessment, "behaviour": behaviour.name, "reason": behaviour.reason}
