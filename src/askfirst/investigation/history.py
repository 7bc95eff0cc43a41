"""The append-only record of an investigation."""

from __future__ import annotations

from dataclasses import field
from typing import Any

from askfirst.asking.delivery import Standing
from askfirst.assessment import Trail, digest
from askfirst.investigation.graph import Snapshot
from askfirst.investigation.state import Change, State
from askfirst.investigation.turn import GoalState, Turn
from askfirst.problem import Bound
from askfirst.readonly import readonly


@readonly
class Fallback:
    """What stands in for a turn's question when that may not be served."""

    standing: Standing
    reason: str
    """What is lacking, without the question's wording."""
    goals: tuple[GoalState, ...] | None = None
    """The goals as on a finished turn, if they have been worked out."""
    unknown: list[str] | None = None
    """Otherwise, the facts that the reasoner had not ruled out, if those were stored."""


@readonly
class Record:
    """One turn before the gate: what the user did, what that changed, and the response."""

    action: dict[str, Any]
    change: Change
    turn: Turn
    snapshot: Snapshot
    fallback: Fallback | None = None
    """Present exactly when the turn has a question."""
    focus: str | None = None
    proposed: Bound | None = None
    """The bound that the turn's question puts up for a yes or a no."""

    @property
    def asked(self) -> str | None:
        """The slot of the turn's question."""
        return self.turn.question.slot if self.turn.question else None

    @property
    def is_aside(self) -> bool:
        """Whether the reply was neither an answer nor a miss, as "why?" is. It is not assessed."""
        return self.action["kind"] in ("reply", "language") and self.change == Change()


@readonly
class History:
    """The records so far, with the state and the assessment's trail that they add up to."""

    records: tuple[Record, ...] = ()
    state: State = field(default_factory=State)
    trail: Trail = field(default_factory=Trail)

    def replaying(self, record: Record, *, assessed: bool = True) -> History:
        """The history with one more record. Unless it is `assessed`, the trail stays behind."""
        if record.is_aside:
            return History((*self.records, record), self.state, self.trail)
        state = self.state.after(record.change).asking(record.asked, record.focus)
        trail = self.trail.after(digest(record.snapshot, trusted=True)) if assessed else self.trail
        return History((*self.records, record), state, trail)
