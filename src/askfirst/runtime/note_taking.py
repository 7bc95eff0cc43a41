"""The one place where a user's own words become an open case's notes."""

from __future__ import annotations

from askfirst.investigation.open_cases.moves import Said, verbatim
from askfirst.investigation.open_cases.notes import Notes
from askfirst.runtime.runner import TurnRunner


def take_notes(runner: TurnRunner, said: Said) -> Notes:
    """The notes that the words give. They are stored with the turn, and never taken again."""
    return verbatim(said)
