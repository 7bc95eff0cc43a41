"""Which kind of worker a server needs for the work in hand.

A server tries each request among the interviews. Code that is about to do heavier work says so with
`require`, which is always before anything is stored, and the server begins the request again in
that lane. Outside a server there is no lane, and nothing here has any effect.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from contextvars import ContextVar
from enum import IntEnum
from typing import TypeVar
from weakref import WeakKeyDictionary

from askfirst.investigation.case import Case
from askfirst.problem import Problem

USUAL_TURN_SECONDS = 0.05
"""The processor time that a turn among the interviews may take, on average."""
MAX_OVERRUN_SECONDS = 5
"""Once the turns of some rules have taken this much more than that, the rules are slow."""
SLOW_FOR_SECONDS = 60

_Result = TypeVar("_Result")


class Lane(IntEnum):
    """Each may also do the work of those before it."""

    INTERVIEW = 0
    CASE = 1
    ANALYSIS = 2
    MODEL = 3


class NeedsLane(Exception):
    """The request must begin again in another lane."""

    def __init__(self, lane: Lane) -> None:
        super().__init__(lane)
        self.lane = lane


CURRENT: ContextVar[Lane | None] = ContextVar("lane", default=None)
_OVERRUN: WeakKeyDictionary[Case, float] = WeakKeyDictionary()
_SLOW_UNTIL: WeakKeyDictionary[Case, float] = WeakKeyDictionary()


def require(lane: Lane) -> None:
    """Go on only in this lane, or in a later one."""
    if (current := CURRENT.get()) is not None and current < lane:
        raise NeedsLane(lane)


def is_from_a_client(problem: Problem) -> bool:
    """Whether a server was sent this Problem, and did not read it from one of its own files."""
    from_a_file = any(goal.source and goal.source.file for goal in problem.goals)
    return bool(CURRENT.get()) and problem.origin != "open" and not from_a_file


def paced(case: Case, turn: Callable[[], _Result]) -> _Result:
    """Work a turn out among the interviews, unless these rules have lately been slow."""
    if CURRENT.get() is not Lane.INTERVIEW:
        return turn()
    if time.monotonic() < _SLOW_UNTIL.get(case, 0):
        raise NeedsLane(Lane.CASE)
    started = time.thread_time()
    result = turn()
    overrun = time.thread_time() - started - USUAL_TURN_SECONDS + _OVERRUN.pop(case, 0)
    if overrun > MAX_OVERRUN_SECONDS:
        _SLOW_UNTIL[case] = time.monotonic() + SLOW_FOR_SECONDS
    if overrun > 0:
        _OVERRUN[case] = min(overrun, MAX_OVERRUN_SECONDS)
    return result
