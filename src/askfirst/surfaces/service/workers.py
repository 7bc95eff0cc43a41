"""Who does a server's work: threads for interviews, and processes for all that could stall them."""

from __future__ import annotations

import asyncio
import threading
import time
from asyncio import FIRST_COMPLETED
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from queue import SimpleQueue
from typing import Any, TypeVar, cast

from askfirst.errors import InputError
from askfirst.forgetting import forget
from askfirst.runtime.lanes import CURRENT, Lane, NeedsLane
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.options import Deadlines
from askfirst.surfaces.service.processes import Crowd, Job, NoRoom, WorkProcess
from askfirst.tools.processes import cores

Result = TypeVar("Result")
Leaving = Callable[[], Awaitable[object]]
"""Returns once the client has gone."""

MAX_THREADS = 8
"""How many interviews are worked on at once. More would only contend for the interpreter."""
MAX_QUEUED_TURNS = 1_000
MAX_LIGHT_BYTES = 2**16
"""A larger request is heavy, whatever it asks for."""
MAX_CASES = 12
MAX_ANALYSES = 8
MAX_READINGS = 8
MAX_WAITING = 100
"""How many requests may wait for the processes of one lane."""
WAIT_SECONDS = 2
"""How long they may wait. None does if every process has already been on its job for this long."""
IDLE_SECONDS = 60
"""A process unused for this long is ended, unless it has loaded a model."""
SWEEP_SECONDS = 2
"""How often what has been deleted, by any process, is cleared out of memory."""
SWEEPS_TO_FORGET = 30
"""After so many the personal caches are emptied anyway, for investigations no longer at hand."""

_BUSY = "the server has no room for this kind of work now; send the same request again shortly"


class Workers:
    """Runs each call in the first lane that will do for it. Use it from one event loop."""

    def __init__(self, service: Service, deadlines: Deadlines) -> None:
        self._service = service
        self._turns: SimpleQueue[tuple[Any, ...] | None] = SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._closed = threading.Event()
        work, model, crowd = deadlines.work, deadlines.reading, self._crowd
        self._pools = {
            Lane.CASE: _Pool(service, Lane.CASE, MAX_CASES, work, crowd),
            Lane.ANALYSIS: _Pool(service, Lane.ANALYSIS, MAX_ANALYSES, work, crowd),
            Lane.MODEL: _Pool(service, Lane.MODEL, MAX_READINGS, model, crowd)
            if service.engine.config.model_url
            # A model that runs here is loaded once, and one reply of its keeps every core busy.
            else _Pool(
                service, Lane.MODEL, 1, model, lambda _: cores(), MAX_READINGS, model, is_kept=True
            ),
        }

    async def run(
        self, call: Callable[..., Result], *args: Any, size: int = 0, leaving: Leaving | None = None
    ) -> Result:
        """`call(service, *args)`, all of which must pickle, for a request of `size` bytes.

        Raises NoRoom, PastDeadline and, if the client leaves during heavy work, Abandoned.
        """
        if not self._threads:
            self._start()
        lane = Lane.CASE if size > MAX_LIGHT_BYTES else Lane.INTERVIEW
        while True:
            try:
                if lane is Lane.INTERVIEW:
                    return cast(Result, await self._among_interviews(call, args))
                job = Job(call, args, threading.Event())
                return cast(Result, await self._pools[lane].run(job, leaving))
            except NeedsLane as needed:
                lane = needed.lane

    def close(self) -> None:
        """Wait for the interviews' turns under way, and stop all else."""
        self._closed.set()
        for pool in self._pools.values():
            pool.close()
        for _ in self._threads:
            self._turns.put(None)
        for thread in self._threads:
            thread.join()

    def _start(self) -> None:
        """Not before the first call, so that a server may be forked until then."""
        for target in (self._keep_sweeping, *[self._take_turns] * MAX_THREADS):
            self._threads.append(threading.Thread(target=target, daemon=True))
            self._threads[-1].start()

    def _among_interviews(self, call: Callable[..., Any], args: Any) -> asyncio.Future[Any]:
        """An executor's two futures and its locks would slow each turn."""
        if self._turns.qsize() >= MAX_QUEUED_TURNS:
            raise NoRoom(_BUSY)
        result = asyncio.get_running_loop().create_future()
        self._turns.put((result, call, self._service, *args))
        return result

    def _take_turns(self) -> None:
        CURRENT.set(Lane.INTERVIEW)
        for turn in iter(self._turns.get, None):
            _fulfil(*turn)
            del turn  # An idle thread must not hold on to what a user said.

    def _crowd(self, is_long: bool) -> int:
        """A brief job counts for half. One that waits for a model's server does not count."""
        busy = [*self._pools[Lane.CASE].busy, *self._pools[Lane.ANALYSIS].busy]
        long = sum(process.is_long for process in busy)
        return (len(busy) - long) // 2 + (long if is_long else 0)

    def _keep_sweeping(self) -> None:
        """A process that had an investigation is ended with it, as any of its caches may too."""
        sweeps = count(1)
        while not self._closed.wait(SWEEP_SECONDS):
            if next(sweeps) % SWEEPS_TO_FORGET == 0:
                forget()
            held = {p: {*p.investigations} for pool in self._pools.values() for p in pool.all()}
            with suppress(InputError):  # While the database is down, nothing can be deleted.
                gone = self._service.engine._sweep(set().union(*held.values()))
                for process, ids in held.items():
                    if ids & gone:
                        process.is_spent = True
            for pool in self._pools.values():
                pool.retire()


def _fulfil(result: asyncio.Future[Any], call: Callable[..., Any], *args: Any) -> None:
    if result.cancelled():
        return
    try:
        outcome = result.set_result, call(*args)
    except Exception as error:
        outcome = result.set_exception, error
    with suppress(RuntimeError):  # The loop has closed.
        result.get_loop().call_soon_threadsafe(_settle, result, *outcome)


def _settle(result: asyncio.Future[Any], put: Callable[[Any], None], value: object) -> None:
    if not result.cancelled():
        put(value)


@dataclass
class _Pool:
    """The processes of one lane, started as they are needed, and the short queue for them."""

    service: Service
    lane: Lane
    size: int
    deadline: float
    crowd: Crowd
    waiting: int = MAX_WAITING
    patience: float = WAIT_SECONDS
    is_kept: bool = False
    """Whether a process is too dear to replace only for being idle."""
    busy: list[WorkProcess] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._attendants = ThreadPoolExecutor(self.size, f"askfirst-{self.lane.name.lower()}")
        self._idle: list[WorkProcess] = []
        self._lock = threading.Lock()
        self._admitted: set[threading.Event] = set()
        self._last_begun = 0.0

    async def run(self, job: Job, leaving: Leaving | None) -> Any:
        ahead, now = len(self._admitted) - self.size, time.monotonic()
        if ahead >= self.waiting or (ahead >= 0 and now > self._last_begun + self.patience):
            raise NoRoom(_BUSY)
        if ahead < 0:
            self._last_begun = now
        self._admitted.add(job.abandoned)
        queued = self._attendants.submit(self._do, job)
        result = asyncio.wrap_future(queued)
        left = asyncio.ensure_future(leaving() if leaving else asyncio.Future())
        left.add_done_callback(lambda _: job.abandoned.set())
        try:
            if ahead >= 0:
                await asyncio.wait(
                    [result, left], timeout=self.patience, return_when=FIRST_COMPLETED
                )
                if queued.cancel():
                    raise NoRoom(_BUSY)
            return await result
        finally:
            result.cancel()
            left.cancel()
            job.abandoned.set()
            self._admitted.remove(job.abandoned)

    def all(self) -> list[WorkProcess]:
        with self._lock:
            return self._idle + self.busy

    def retire(self) -> None:
        """End the idle processes that are spent, or have long had no job."""
        stale = time.monotonic() - IDLE_SECONDS
        with self._lock:
            ended = [
                p for p in self._idle if p.is_spent or (p.last_used < stale and not self.is_kept)
            ]
            self._idle = [process for process in self._idle if process not in ended]
        for process in ended:
            process.stop()

    def close(self) -> None:
        for abandoned in self._admitted:
            abandoned.set()
        self._attendants.shutdown(cancel_futures=True)
        for process in self.all():
            process.is_spent = True
        self.retire()

    def _do(self, job: Job) -> Any:
        self._last_begun = time.monotonic()
        process = self._fit_process() or WorkProcess(self.service, self.lane)
        self.busy.append(process)
        try:
            return process.do(job, self.deadline, self.crowd)
        finally:
            with self._lock:
                self.busy.remove(process)
                self._idle.append(process)

    def _fit_process(self) -> WorkProcess | None:
        """The latest that is idle, if its priority is not far lower than this job's would be."""
        most = 3 * max(len(self._admitted), self.crowd(True))
        with self._lock:
            for process in reversed(self._idle):
                process.is_spent = process.is_spent or process.has_died()
                if not process.is_spent and process.crowd <= most:
                    self._idle.remove(process)
                    return process
            if self._idle and len(self._idle) + len(self.busy) >= self.size:
                self._idle.pop(0).stop()
        return None
