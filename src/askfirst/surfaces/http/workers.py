"""The threads that the engine runs on, so that the event loop never waits for it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, TypeAlias, TypeVar

Result = TypeVar("Result")
Work: TypeAlias = Literal["usual", "compiling", "model"]

MAX_WORKERS = 8
"""How many requests are worked on at once. More threads would only contend for the interpreter."""
MAX_COMPILING = 4
"""How many more may be working on clients' own rulebooks or on alternatives, which take long."""
MAX_READING = 8
"""How many more may be waiting for a language model."""


class Workers:
    """A pool for each kind of work, so that slow kinds cannot hold up the interviews under way."""

    def __init__(self) -> None:
        sizes = {"usual": MAX_WORKERS, "compiling": MAX_COMPILING, "model": MAX_READING}
        self._pools = {
            work: ThreadPoolExecutor(size, f"askfirst-{work}") for work, size in sizes.items()
        }

    async def run(self, call: Callable[..., Result], *args: object, work: Work = "usual") -> Result:
        """Make the call on a worker thread."""
        return await asyncio.get_running_loop().run_in_executor(self._pools[work], call, *args)

    def close(self) -> None:
        """Wait for the calls under way, and drop those not begun."""
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)
