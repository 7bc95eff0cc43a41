"""Logs and metrics. Neither ever holds a user's words, answers or investigation id."""

from __future__ import annotations

import json
import logging
import mmap
import os
import time
import traceback
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, partial
from http import HTTPMethod
from typing import Any, TextIO

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Metric,
    ProcessCollector,
    values,
)
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead
from pythonjsonlogger.json import JsonFormatter
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from askfirst.runtime.shapes import TurnDict

log = logging.getLogger("askfirst.http")
_REQUEST_LOG: list[TextIO] = []


class Metrics:
    """One server's Prometheus metrics. Several workers add theirs up through files in `folder`."""

    def __init__(self, workers: int = 1, folder: str | None = None) -> None:
        registry = self.registry = CollectorRegistry()
        self._folder = folder
        self.worker_pids = memoryview(mmap.mmap(-1, 8 * workers)).cast("q")
        if folder is None:
            ProcessCollector(registry=registry)
        else:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            values.ValueClass = values.get_value_class()  # type: ignore[no-untyped-call]
            MultiProcessCollector(registry, folder)  # type: ignore[no-untyped-call]
            registry.register(self)
            registry = CollectorRegistry()
        self.requests = Counter(
            "askfirst_requests",
            "Requests answered.",
            ["method", "route", "status"],
            registry=registry,
        )
        self.seconds = Histogram(
            "askfirst_request_seconds", "Time to answer a request.", ["route"], registry=registry
        )
        self.in_flight = Gauge(
            "askfirst_requests_in_flight",
            "Requests being answered.",
            multiprocess_mode="livesum",
            registry=registry,
        )
        self._turns = Counter(
            "askfirst_turns", "Turns served.", ["terminal", "behaviour"], registry=registry
        )

    def collect(self) -> Iterable[Metric]:
        """The processor time, memory and files of each worker."""
        families: dict[str, Metric] = {}
        for place, pid in enumerate(self.worker_pids):
            for own in ProcessCollector(pid=partial(int, pid), registry=None).collect():
                family = families.setdefault(
                    own.name, Metric(own.name, own.documentation, own.type)
                )
                for sample in own.samples:
                    family.add_sample(sample.name, {"worker": str(place)}, sample.value)
        return families.values()

    def forget_worker(self, pid: int | None) -> None:
        """A worker that has died has no request in flight."""
        mark_process_dead(pid, self._folder)  # type: ignore[no-untyped-call]

    def count_turn(self, turn: TurnDict) -> None:
        """Count a turn by how it ended."""
        self._turns.labels(turn["terminal"], turn["behaviour"]).inc()


class Monitor:
    """Logs and counts each request under its route's pattern: the path would give away an id."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics
        self._series = cache(self._new_series)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        status = 500

        async def send_noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        started = time.perf_counter()
        self._metrics.in_flight.inc()
        try:
            return await self._app(scope, receive, send_noting_status)
        finally:
            self._metrics.in_flight.dec()
            self._record(scope, status, time.perf_counter() - started)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
        route = getattr(scope.get("route"), "path", None) or "other"
        counter, histogram, fields = self._series(method, route, status)
        counter.inc()
        histogram.observe(seconds)
        if _REQUEST_LOG and log.isEnabledFor(logging.INFO):
            now = datetime.now(UTC).isoformat()
            with suppress(OSError):
                _REQUEST_LOG[0].write(f'{fields}, "ms": {seconds * 1000:.1f}, "time": "{now}"}}\n')

    def _new_series(self, method: str, route: str, status: int) -> tuple[Counter, Histogram, str]:
        """With the start of its log line: `logging` would take a twentieth of each turn."""
        line = {"level": "INFO", "logger": log.name, "message": "request"}
        fields = json.dumps({**line, "method": method, "route": route, "status": status})[:-1]
        counter = self._metrics.requests.labels(method, route, status)
        return counter, self._metrics.seconds.labels(route), fields


class LogFormatter(JsonFormatter):
    """One JSON object a line."""

    def __init__(self) -> None:
        super().__init__(
            ["levelname", "name", "message"],
            rename_fields={"levelname": "level", "name": "logger"},
            timestamp="time",
        )

    def formatException(self, ei: Any) -> str:
        """The error's type and place. Its message is left out, as it may quote an answer."""
        kind, _, trace = ei
        return "".join([*traceback.format_tb(trace), kind.__name__])


def log_as_json() -> None:
    """Send the process's logs to standard error."""
    handler = logging.StreamHandler()
    _REQUEST_LOG[:] = [handler.stream]
    handler.setFormatter(LogFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("askfirst").setLevel(logging.INFO)
