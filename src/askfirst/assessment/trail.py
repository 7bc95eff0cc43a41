"""The turns so far, summarised so that adding one never reads the others again."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from askfirst.assessment.digests import Digest

RECENT_STEPS = 3
"""How far back the trends look."""

LOOP_TURNS = 3
"""A node that is asked about in this many turns, and is still unresolved, is repeated."""

_NONE: Mapping[str, int] = MappingProxyType({})


class Step(NamedTuple):
    """From one turn to the next."""

    before: Digest
    opened: int
    """Unknowns that the turn before did not have."""
    resolved: int
    """Nodes that are resolved, and were not in the turn before."""
    closed: int
    """Those, and the unknowns that gave way to something known, as some programs resolve them."""


class Trail(NamedTuple):
    """An immutable summary of an investigation's turns. `Trail()` has none.

    All but `latest` and `steps` is stored with each turn, so it is JSON data.
    """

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
    idle: int = 0
    """How many steps in a row, up to the latest, closed nothing."""
    tries: Mapping[str, int] = _NONE
    """How many turns asked about each node since it was last resolved."""
    loops: Mapping[str, int] = _NONE
    """The tries of each node that was tried too often, and again since anything was closed."""
    has_asked: bool = False

    def after(self, turn: Digest) -> Trail:
        """This trail with one more turn."""
        turns, before, steps, asked, patterns, resolved_by, idle, tries, loops, has_asked = self
        if before is not None:
            opened, resolved = turn.unknowns - before.unknowns, turn.resolved - before.resolved
            closed = len(resolved)
            if dropped := before.active - turn.nodes:
                closed += max(0, min(len(dropped), turn.known - before.known))
            steps = (*steps, Step(before, len(opened), len(resolved), closed))[-RECENT_STEPS:]
            resolved_by = _add(resolved_by, before.pattern, len(resolved & before.active))
            idle = 0 if closed else idle + 1
            if closed:
                loops = _NONE
                tries = {node: times for node, times in tries.items() if node not in resolved}
        if (target := turn.target) is not None:
            asked, tries = _add(asked, target, 1), _add(tries, target, 1)
            if tries[target] >= LOOP_TURNS:
                loops = {**loops, target: tries[target]}
        patterns, has_asked = _add(patterns, turn.pattern, 1), has_asked or bool(turn.has_question)
        return Trail(
            turns + 1, turn, steps, asked, patterns, resolved_by, idle, tries, loops, has_asked
        )


def _add(tally: Mapping[str, int], key: str | None, amount: int) -> Mapping[str, int]:
    return tally if key is None or not amount else {**tally, key: tally.get(key, 0) + amount}
