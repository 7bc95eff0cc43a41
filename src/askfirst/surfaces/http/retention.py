"""Deletes investigations that nobody has touched for the retention period."""

from __future__ import annotations

import asyncio
import logging
from datetime import UTC, datetime, timedelta
from typing import NoReturn

from askfirst import Engine
from askfirst.errors import StoreUnavailable

log = logging.getLogger("askfirst.http")

_LONGEST_WAIT = timedelta(hours=1)
_SHORTEST_WAIT = timedelta(seconds=1)


async def keep_purging(engine: Engine, period: timedelta) -> NoReturn:
    """Purge now, and then often enough that nothing outlives the period by much."""
    wait = max(_SHORTEST_WAIT, min(_LONGEST_WAIT, period / 10))
    while True:
        try:
            if deleted := await asyncio.to_thread(engine.purge, datetime.now(UTC) - period):
                log.info("purged", extra={"investigations": deleted})
        except StoreUnavailable as error:
            log.warning("purge postponed", extra={"cause": error.message})
        await asyncio.sleep(wait.total_seconds())
