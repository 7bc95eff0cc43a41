"""A process that does heavy work for a server, and is killed if that passes its deadline.

It stores nothing itself. The thread that waits for it runs its errands, and is also the one that
kills it, so no deadline falls in the middle of a write.
"""

from __future__ import annotations

import logging
import math
import multiprocessing
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from askfirst import InputError, RuntimeConfig
from askfirst.runtime.lanes import CURRENT, Lane, NeedsLane
from askfirst.runtime.remote import Errand, remote_engine
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.catalog import RulebookCatalog
from askfirst.tools.processes import serve_parent

GRACE_SECONDS = 10
"""Work that has stored its turn has at least this long to hand its reply over."""
BRIEF_SECONDS = 0.25
"""A job that has taken longer than this is long, and gives way to those that are still brief."""
MAX_INVESTIGATIONS = 200
"""A process is replaced once it has had this many, since a note is kept of each."""
_GLANCE_SECONDS = 0.1
_INTERRUPTED = "the work was interrupted; send the same request again"

Crowd = Callable[[bool], int]
"""Among how many a job must share the processor, given whether it is long."""

log = logging.getLogger("askfirst")


class NoRoom(InputError):
    """The server cannot take this work now. It is safe to send again."""


class PastDeadline(InputError):
    """The work took too long and was stopped. Nothing was stored."""


class Abandoned(InputError):
    """The work was stopped because nobody was waiting for it any more."""


class Job(NamedTuple):
    """A call, which takes the Service and then the arguments."""

    call: Callable[..., Any]
    args: tuple[Any, ...]
    abandoned: threading.Event


class _Outcome(NamedTuple):
    value: Any = None
    error: Exception | None = None

    def unwrap(self) -> Any:
        if self.error:
            raise self.error
        return self.value


class WorkProcess:
    """Does one job at a time, and keeps the rules that it has read for the next."""

    def __init__(self, service: Service, lane: Lane) -> None:
        self._engine, config = service.engine, service.engine.config
        self._pipe, theirs = multiprocessing.Pipe()
        args = theirs, lane, config, service.catalog.place
        self._process = _context(config).Process(target=_work, args=args, daemon=True)
        with theirs:
            self._process.start()
        self.investigations: set[str] = set()
        """The ids of those that it may still have in memory."""
        self.crowd = 1
        """The largest that it has shared the processor with. A priority cannot be raised again."""
        self.is_spent = False
        """Whether it may take no further job."""
        self.last_used = time.monotonic()

    @property
    def is_long(self) -> bool:
        """Whether the job in hand is no longer brief."""
        return time.monotonic() > self.last_used + BRIEF_SECONDS

    def do(self, job: Job, seconds: float, crowd: Crowd) -> Any:
        """The job's result. Past the deadline the process is dead by the time that this raises."""
        self.last_used = time.monotonic()
        try:
            outcome = self._attend(job, seconds, crowd)
        except BaseException as error:
            self.stop()
            if not isinstance(error, EOFError | ConnectionError):
                raise
            log.warning("a process for heavy work died; memory may be short")
            raise NoRoom(_INTERRUPTED) from None
        self.last_used = time.monotonic()
        self.is_spent |= len(self.investigations) >= MAX_INVESTIGATIONS
        return outcome.unwrap()

    def has_died(self) -> bool:
        """An idle process sends nothing, so all that there can be to read is the pipe's end."""
        return self._pipe.poll()

    def stop(self) -> None:
        """Kill it, and wait until it has gone."""
        self.is_spent = True
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _attend(self, job: Job, seconds: float, crowd: Crowd) -> _Outcome:
        deadline, has_committed = self.last_used + seconds, False
        self._pipe.send((job.call, job.args))
        while (now := time.monotonic()) < deadline:
            if job.abandoned.is_set():
                raise Abandoned("the client has gone")
            self._share_with(crowd(self.is_long))
            if not self._pipe.poll(min(deadline - now, _GLANCE_SECONDS)):
                continue
            match self._pipe.recv():
                case _Outcome() as outcome:
                    return outcome
                case (int(level), str(message)):
                    log.log(level, message)
                case Errand() as errand:
                    self._pipe.send(self._run(errand))
                    if errand.commits:
                        has_committed = True
                        deadline = max(deadline, time.monotonic() + GRACE_SECONDS)
        if has_committed:
            raise NoRoom(_INTERRUPTED)
        raise PastDeadline(
            f"this took more than the server's deadline of {seconds:g} s, so it was stopped and "
            "nothing was stored"
        )

    def _run(self, errand: Errand) -> _Outcome:
        try:
            result = errand.run(self._engine)
        except InputError as error:
            return _Outcome(error=error)
        if errand.method in ("store.create", "store.load"):
            self.investigations.add(errand.args[0])
        return _Outcome(result)

    def _share_with(self, crowd: int) -> None:
        """Take so low a priority that the whole crowd weighs half as much as the server.

        Each step of niceness takes a fifth off a process's share of a busy core.
        """
        if crowd > self.crowd and hasattr(os, "setpriority"):
            self.crowd = crowd
            niceness = os.nice(0) + math.ceil(math.log(2 * crowd, 1.25))
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, niceness)


def get_ready(config: RuntimeConfig) -> None:
    """Begin loading, in the background, what these processes will be forked from."""
    if _context(config).get_start_method() == "forkserver":
        from multiprocessing import forkserver

        forkserver.ensure_running()


def _context(config: RuntimeConfig) -> Any:
    """Never a plain fork: a server has threads, connections and a solver with state of its own."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    ours = [name for name in [*sys.modules] if name.startswith("askfirst.surfaces.")]
    model = ["askfirst.readers.models.server"] if config.model_url else []
    context.set_forkserver_preload([*ours, *model, f"{__package__}.preloaded"])
    return context


class _ToServer(logging.Handler):
    def __init__(self, pipe: Connection) -> None:
        super().__init__()
        self._pipe = pipe

    def emit(self, record: logging.LogRecord) -> None:
        self._pipe.send((record.levelno, record.getMessage()))


def _work(pipe: Connection, lane: Lane, config: RuntimeConfig, rules: Path) -> None:
    serve_parent()
    os.dup2(2, 1)  # Standard output may be carrying MCP.
    log.addHandler(_ToServer(pipe))
    CURRENT.set(lane)

    def send(errand: Errand) -> Any:
        pipe.send(errand)
        return pipe.recv().unwrap()

    service = Service(remote_engine(config, send), RulebookCatalog(rules))
    with suppress(EOFError, ConnectionError):
        while True:
            call, args = pipe.recv()
            try:
                pipe.send(_Outcome(call(service, *args)))
            except (InputError, NeedsLane) as error:
                pipe.send(_Outcome(error=error))
            except Exception as error:  # Its message is left out, as it may quote an answer.
                log.error("".join([*traceback.format_tb(error.__traceback__), repr(type(error))]))
                pipe.send(_Outcome(error=RuntimeError("heavy work failed; see the log")))
