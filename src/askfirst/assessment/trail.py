"""The turns so far, summarised so that adding one never reads the others again."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from askfirst.assessment.digests import Digest

RECENT_STEPS = 3
"""How far back the trends look."""


class Step(NamedTuple):
    """From one turn to the next."""

    before: Digest
    opened: int
    """Unknowns that the turn before did not have."""
    resolved: int
    """Nodes that are resolved, and were not in the turn before."""


@dataclass(frozen=True, slots=True)
class Trail:
    """An immutable summary of an investigation's turns. `Trail()` has none."""

    turns: int = 0
    latest: Digest | None = None
    steps: tuple[Step, ...] = ()
    """The recent steps, oldest first."""
    asked: Mapping[str, int] = field(default_factory=dict)
    """How many turns asked about each node."""
    patterns: Mapping[str, int] = field(default_factory=dict)
    """How many questions had each reasoning pattern."""
    resolved_by: Mapping[str, int] = field(default_factory=dict)
    """How many active unknowns were resolved straight after a question of each pattern."""

    def after(self, turn: Digest) -> Trail:
        """This trail with one more turn."""
        before, steps, resolved_by = self.latest, self.steps, self.resolved_by
        if before is not None:
            opened, resolved = turn.unknowns - before.unknowns, turn.resolved - before.resolved
            steps = (*steps, Step(before, len(opened), len(resolved)))[-RECENT_STEPS:]
            resolved_by = _add(resolved_by, before.pattern, len(resolved & before.active))
        return Trail(
            turns=self.turns + 1,
            latest=turn,
            steps=steps,
            asked=_add(self.asked, turn.target, 1),
            patterns=_add(self.patterns, turn.pattern, 1),
            resolved_by=resolved_by,
        )


def _add(tally: Mapping[str, int], key: str | None, amount: int) -> Mapping[str, int]:
    return tally if key is None or not amount else {**tally, key: tally.get(key, 0) + amount}
