"""Who does a server's work: threads for interviews, and processes for all that could stall them."""

from __future__ import annotations

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar
from queue import SimpleQueue
from typing import Any, TypeVar, cast

from askfirst.runtime.lanes import CURRENT, Lane, NeedsLane
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.options import Deadlines
from askfirst.surfaces.service.processes import Job, NoRoom, WorkProcess

Result = TypeVar("Result")

MAX_THREADS = 8
"""How many interviews are worked on at once. More would only contend for the interpreter."""
MAX_QUEUED_TURNS = 1_000
MAX_LIGHT_BYTES = 2**16
MAX_CASES = 12
MAX_ANALYSES = 8
MAX_READINGS = 8
MAX_WAITING = 100
"""How many requests may wait for the processes of one lane."""
WAIT_SECONDS = 2
"""How long they may wait. None does if every process has already been on its job for this long."""
IDLE_SECONDS = 60
"""A process unused for this long is ended when its lane next finishes a job."""

_BUSY = "the server has no room for this kind of work now; send the same request again shortly"
_FIRST_LANE = ContextVar("first_lane", default=Lane.INTERVIEW)


def weigh_request(size: int) -> None:
    """Note how many bytes the request in hand has. A large one is heavy, whatever it asks for."""
    _FIRST_LANE.set(Lane.CASE if size > MAX_LIGHT_BYTES else Lane.INTERVIEW)


class Workers:
    """Runs each call in the first lane that will do for it. Use it from one event loop."""

    def __init__(self, service: Service, deadlines: Deadlines) -> None:
        self._service = service
        self._threads = _Threads(service)
        self._pools = {
            Lane.CASE: _Pool(service, Lane.CASE, MAX_CASES, deadlines.work),
            Lane.ANALYSIS: _Pool(service, Lane.ANALYSIS, MAX_ANALYSES, deadlines.work),
            # A model that runs here is loaded once, and one reply of its keeps every core busy.
            Lane.MODEL: _Pool(service, Lane.MODEL, MAX_READINGS, deadlines.model)
            if service.engine.config.model_url
            else _Pool(service, Lane.MODEL, 1, deadlines.model, MAX_READINGS, deadlines.model),
        }

    async def run(
        self, call: Callable[..., Result], *args: Any, lane: Lane | None = None
    ) -> Result:
        """`call(service, *args)`, all of which must pickle. Raises NoRoom and PastDeadline."""
        lane = lane or _FIRST_LANE.get()
        try:
            if lane is not Lane.INTERVIEW:
                return cast(Result, await self._pools[lane].run(Job(call, args, threading.Event())))
            return cast(Result, await self._threads.run(call, args))
        except NeedsLane as needed:
            lane = needed.lane
        return await self.run(call, *args, lane=lane)

    def close(self) -> None:
        """Wait for the interviews' turns under way, and stop all else."""
        for pool in self._pools.values():
            pool.close()
        self._threads.close()


class _Threads:
    """The interviews' lane. An executor's two futures and its locks would slow each turn."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._calls: SimpleQueue[tuple[Callable[..., Any], Any, asyncio.Future[Any]] | None]
        self._calls = SimpleQueue()
        self._threads: list[threading.Thread] = []

    def run(self, call: Callable[..., Any], args: tuple[Any, ...]) -> asyncio.Future[Any]:
        if self._calls.qsize() >= MAX_QUEUED_TURNS:
            raise NoRoom(_BUSY)
        while len(self._threads) < MAX_THREADS:
            self._threads.append(threading.Thread(target=self._work, daemon=True))
            self._threads[-1].start()
        result = asyncio.get_running_loop().create_future()
        self._calls.put((call, args, result))
        return result

    def close(self) -> None:
        for _ in self._threads:
            self._calls.put(None)
        while self._threads:
            self._threads.pop().join()

    def _work(self) -> None:
        CURRENT.set(Lane.INTERVIEW)
        for call, args, result in iter(self._calls.get, None):
            if result.cancelled():
                continue
            try:
                outcome = result.set_result, call(self._service, *args)
            except Exception as error:
                outcome = result.set_exception, error
            with suppress(RuntimeError):  # The loop has closed.
                result.get_loop().call_soon_threadsafe(_settle, result, *outcome)


def _settle(result: asyncio.Future[Any], put: Callable[[Any], None], value: object) -> None:
    if not result.cancelled():
        put(value)


class _Pool:
    """The processes of one lane, started as they are needed, and the short queue for them."""

    def __init__(
        self,
        service: Service,
        lane: Lane,
        size: int,
        deadline: float,
        waiting: int = MAX_WAITING,
        patience: float = WAIT_SECONDS,
    ) -> None:
        self._service, self._lane, self._size = service, lane, size
        self._deadline, self._waiting, self._patience = deadline, waiting, patience
        self._attendants = ThreadPoolExecutor(size, f"askfirst-{lane.name.lower()}")
        self._idle: deque[WorkProcess] = deque()
        self._lock = threading.Lock()
        self._admitted: set[threading.Event] = set()
        self._last_begun = 0.0

    async def run(self, job: Job) -> Any:
        ahead, now = len(self._admitted) - self._size, time.monotonic()
        if ahead >= self._waiting or (ahead >= 0 and now > self._last_begun + self._patience):
            raise NoRoom(_BUSY)
        if ahead < 0:
            self._last_begun = now
        self._admitted.add(job.abandoned)
        queued = self._attendants.submit(self._do, job)
        result = asyncio.wrap_future(queued)
        try:
            if ahead >= 0:
                await asyncio.wait([result], timeout=self._patience)
                if queued.cancel():
                    raise NoRoom(_BUSY)
            return await result
        finally:
            result.cancel()
            job.abandoned.set()
            self._admitted.remove(job.abandoned)

    def close(self) -> None:
        for abandoned in self._admitted:
            abandoned.set()
        self._attendants.shutdown(cancel_futures=True)
        while self._idle:
            self._idle.pop().stop()

    def _do(self, job: Job) -> Any:
        self._last_begun = time.monotonic()
        with self._lock:
            while self._idle and self._idle[-1].has_died():
                self._idle.pop().stop()
            process = self._idle.pop() if self._idle else None
        process = process or WorkProcess(self._service, self._lane)
        try:
            return process.do(job, self._deadline)
        finally:
            if (now := process.idle_since) is not None:
                with self._lock:
                    self._idle.append(process)
                    while (self._idle[0].idle_since or now) < now - IDLE_SECONDS:
                        self._idle.popleft().stop()
