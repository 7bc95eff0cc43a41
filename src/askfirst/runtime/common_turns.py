"""Turns that many interviews on one server have in common, each worked out only once.

But for its time, a turn depends only on the rules, the language, the date and the replies so far.
So interviews that begin with no facts, and pick the same answers from those offered, have the same
turns. Sharing ends for good at the first reply that is anything else: no figure or text that a
person typed is kept here.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from askfirst.investigation.history import History
from askfirst.investigation.moves import Move
from askfirst.investigation.pipeline import Taken
from askfirst.problem import CLOCK
from askfirst.runtime.archive import Checkpoint, Draft
from askfirst.runtime.lanes import CURRENT, Lane

CACHED_TURNS = 1_000
UNHURRIED_SECONDS = 1
"""A slower turn may have been cut short by one of the solver's clocks, so it is not shared."""


class WorkedTurn(NamedTuple):
    """A turn, ready to be stored."""

    taken: Taken
    draft: Draft | None
    path: object = None
    """If the turn is shared, it stands for the way there."""

    def can_be_shared(self, seconds: float) -> bool:
        """Whether it was made in good time, and its own time stands just once in what is stored."""
        stamp = self.taken.history.records[-1].turn.assessment["assessedAt"].encode()
        is_restampable = self.draft is not None and self.draft.change.count(stamp) == 1
        return is_restampable and seconds < UNHURRIED_SECONDS

    def made_now(self, past: History) -> WorkedTurn:
        """The shared turn as the next in another interview, with the time of that one's reply."""
        assert self.draft is not None
        history, (document, change) = self.taken.history, self.draft
        record, now = history.records[-1], datetime.now(UTC).isoformat()
        then = record.turn.assessment["assessedAt"]
        assessment = {**record.turn.assessment, "assessedAt": now}
        record = replace(record, turn=replace(record.turn, assessment=assessment))
        history = History((*past.records, record), history.state, history.trail)
        document = {**document, "turn": {**document["turn"], "assessment": assessment}}
        draft = Draft(document, change.replace(then.encode(), now.encode()))
        return WorkedTurn(Taken(history, self.taken.delivered), draft, self.path)


def common_key(checkpoint: Checkpoint, move: Move) -> Hashable | None:
    """What names the turn that this move leads to; None if the turn is this interview's alone.

    Only a server's interviews share, since a program may modify the turns that it is given.
    """
    request, setting, records = move.request, checkpoint.setting, checkpoint.history.records
    if CURRENT.get() is not Lane.INTERVIEW or not checkpoint.id or move.nodes is not None:
        return None
    if not records:
        is_told = request.facts or move.change.set_aside or move.change.given.keys() - CLOCK
        is_blank = not is_told and setting.key is None
        return (setting.case, checkpoint.today, repr(request)) if is_blank else None
    question, value = records[-1].turn.question, request.value
    if checkpoint.path is None or question is None or question.secret or request.kind != "reply":
        return None
    picks = value if isinstance(value, list) else [value]
    is_offered = all(type(pick) is bool or pick in (question.choices or ()) for pick in picks)
    return (
        (checkpoint.path, repr(value))
        if is_offered and not (move.complaint or move.aside)
        else None
    )
