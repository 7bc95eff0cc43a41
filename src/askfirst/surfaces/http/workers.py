"""The threads that the engine runs on, so that the event loop never waits for it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")

MAX_WORKERS = 8
"""How many requests are worked on at once. More threads would only contend for the interpreter."""
MAX_COMPILING = 4
"""How many more may be working on rulebooks that clients sent, which can take seconds each."""


class Workers:
    """Two pools, so that a flood of hard rulebooks cannot hold up the interviews under way."""

    def __init__(self) -> None:
        self._usual = ThreadPoolExecutor(MAX_WORKERS, "askfirst")
        self._compiling = ThreadPoolExecutor(MAX_COMPILING, "askfirst-compiling")

    async def run(
        self, call: Callable[..., Result], *args: object, compiles: bool = False
    ) -> Result:
        """Make the call on a worker thread."""
        pool = self._compiling if compiles else self._usual
        return await asyncio.get_running_loop().run_in_executor(pool, call, *args)

    def close(self) -> None:
        """Wait for the calls under way, and drop those not begun."""
        for pool in (self._usual, self._compiling):
            pool.shutdown(cancel_futures=True)
