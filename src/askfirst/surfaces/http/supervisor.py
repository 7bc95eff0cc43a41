"""Keeps several copies of the server running on one socket, so that it uses every core."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from socket import socket

from askfirst.surfaces.http.monitoring import Metrics
from askfirst.tools.processes import serve_parent

STOPS = (signal.SIGINT, signal.SIGTERM)
_RESTART_SECONDS = 1

log = logging.getLogger("askfirst.http")


def supervise(serve: Callable[[], None], count: int, listener: socket, metrics: Metrics) -> None:
    """Fork `count` workers and replace any that dies, until a signal has stopped them all.

    Call it with no thread running, no connection open, and the stopping signals blocked.
    """
    workers: dict[int, BaseProcess] = {}
    stopping = False

    def stop(*_: object) -> None:
        nonlocal stopping
        stopping = True
        listener.close()
        for worker in workers.values():
            worker.terminate()

    def work(place: int) -> None:
        serve_parent()
        metrics.worker_pids[place] = os.getpid()
        serve()

    for number in STOPS:
        signal.signal(number, stop)
    while workers or not stopping:
        signal.pthread_sigmask(signal.SIG_BLOCK, STOPS)
        for place in range(count):
            if place not in workers and not stopping:
                fork = multiprocessing.get_context("fork").Process(target=work, args=(place,))
                fork.start()
                workers[place] = fork
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPS)
        wait([worker.sentinel for worker in workers.values()], _RESTART_SECONDS)
        for place, worker in [*workers.items()]:
            if worker.exitcode is not None:
                del workers[place]
                metrics.forget_worker(worker.pid)
                if not stopping:
                    log.error("a worker died", extra={"exit_code": worker.exitcode})
                    time.sleep(_RESTART_SECONDS)
