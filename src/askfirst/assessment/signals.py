"""The sentences that support a value. They hold numbers, and never a word from the snapshot."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from askfirst.assessment.measures import Measures

Table: TypeAlias = Iterable[tuple[str, object, Sequence[str | int]]]
"""Rows of a value, whether it holds, and its signals; the first row that holds wins.

A signal that supports the value only some of the time is written `condition and sentence`, and so
may be 0 or False.
"""

CANNOT_DETERMINE = "cannot_determine"


class Sentences:
    """Those that several rows share."""

    def __init__(self, m: Measures) -> None:
        self.known = f"The graph has {count(m.known, 'known node')}."
        self.active = f"The graph has {count(m.active, 'active unknown')}."
        self.observations = f"The graph has {count(m.observations, 'observation')}."
        self.resolved = f"The investigation has resolved {m.resolved} of {count(m.total, 'node')}."
        self.question = "1 question is waiting." if m.question else "0 questions are waiting."
        self.last_turn = f"The last turn resolved {count(m.just_resolved, 'node')}."
        self.idle = f"The last {m.trail.idle} steps resolved 0 nodes."


def count(number: int, noun: str) -> str:
    """Such as "1 node" and "2 nodes"."""
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"
