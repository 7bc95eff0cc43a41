"""The limit on the steps that loops and recursion may take in one evaluation."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

MAX_STEPS = 300_000
"""A step is one operator in the body of a loop or a function, or ten items handled there."""
LOOPS = frozenset(
    f"feel.{name}" for name in ("for", "scan", "filter", "sort", "call", "call_by_name")
)
"""The operators that take steps. An evaluator applies them through its Meter."""

_Result = TypeVar("_Result")


class Meter:
    """Counts the steps of one evaluation."""

    __slots__ = ("taken",)

    def __init__(self) -> None:
        self.taken = 0

    def run(self, function: Callable[..., _Result], *args: object) -> _Result:
        """Call a function. Its steps count here, unless they are part of a larger evaluation."""
        token = RUNNING.set(RUNNING.get() or self)
        try:
            return function(*args)
        finally:
            RUNNING.reset(token)


RUNNING: ContextVar[Meter | None] = ContextVar("meter", default=None)
