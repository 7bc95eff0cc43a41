"""The turns so far, summarised so that adding one never reads the others again."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from askfirst.assessment.digests import Digest

RECENT_STEPS = 3
"""How far back the trends look."""

_NONE: Mapping[str, int] = MappingProxyType({})


class Step(NamedTuple):
    """From one turn to the next."""

    before: Digest
    opened: int
    """Unknowns that the turn before did not have."""
    resolved: int
    """Nodes that are resolved, and were not in the turn before."""


class Trail(NamedTuple):
    """An immutable summary of an investigation's turns. `Trail()` has none."""

    turns: int = 0
    latest: Digest | None = None
    steps: tuple[Step, ...] = ()
    """The recent steps, oldest first."""
    asked: Mapping[str, int] = _NONE
    """How many turns asked about each node."""
    patterns: Mapping[str, int] = _NONE
    """How many questions had each reasoning pattern."""
    resolved_by: Mapping[str, int] = _NONE
    """How many active unknowns were resolved straight after a question of each pattern."""

    def after(self, turn: Digest) -> Trail:
        """This trail with one more turn."""
        turns, before, steps, asked, patterns, resolved_by = self
        if before is not None:
            opened, resolved = turn.unknowns - before.unknowns, turn.resolved - before.resolved
            steps = (*steps, Step(before, len(opened), len(resolved)))[-RECENT_STEPS:]
            resolved_by = _add(resolved_by, before.pattern, len(resolved & before.active))
        asked, patterns = _add(asked, turn.target, 1), _add(patterns, turn.pattern, 1)
        return Trail(turns + 1, turn, steps, asked, patterns, resolved_by)


def _add(tally: Mapping[str, int], key: str | None, amount: int) -> Mapping[str, int]:
    return tally if key is None or not amount else {**tally, key: tally.get(key, 0) + amount}
