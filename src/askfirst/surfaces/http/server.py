"""Runs the app on uvicorn until it is told to stop."""

from __future__ import annotations

import gc
import logging
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn

from askfirst import Engine, InputError, RuntimeConfig
from askfirst.errors import StoreUnavailable
from askfirst.surfaces.http.app import create_app
from askfirst.surfaces.http.monitoring import Metrics, log_as_json
from askfirst.surfaces.http.settings import ServerSettings
from askfirst.surfaces.http.supervisor import STOPS, supervise
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.catalog import RulebookCatalog
from askfirst.surfaces.service.processes import get_ready
from askfirst.tools.processes import cores

SHUTDOWN_SECONDS = 20
"""How long requests in flight are given to finish."""
MAX_DEFAULT_WORKERS = 8
"""Each has its own connections to the database. Heavy work uses any further cores."""

log = logging.getLogger("askfirst.http")


def run(config: RuntimeConfig, settings: ServerSettings, rules: Path | None) -> None:
    """Serve until SIGINT or SIGTERM, then finish the requests in flight and return."""
    log_as_json()
    count = _count_workers(config, settings.workers)
    with Engine(config) as engine, listen(settings) as listener, _shared_metrics(count) as metrics:
        service = Service(engine, RulebookCatalog(rules))
        if count == 1:
            get_ready(config)
        _warm_up(service)
        app = create_app(service, settings, metrics)
        server = uvicorn.Server(
            uvicorn.Config(
                app,
                log_config=None,
                access_log=False,
                server_header=False,
                ws="none",
                timeout_graceful_shutdown=SHUTDOWN_SECONDS,
            )
        )
        server.config.load()

        def serve() -> None:
            # uvicorn raises the signal again once it has stopped. This handler then absorbs it,
            # so that the engine is closed and the exit status is 0.
            for stop in STOPS:
                signal.signal(stop, server.handle_exit)
            if count > 1:
                signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPS)
                get_ready(config)
            else:
                print(greeting, flush=True)
            with closing(engine):
                server.run([listener])

        _calm_the_collector()
        url = f"http://{settings.url_host}:{listener.getsockname()[1]}"
        gate = "on" if service.asking else "off (--ask turns it on)"
        greeting = f"askfirst is at {url} with asking {gate}. Ctrl-C stops it."
        if count == 1:
            serve()
        else:
            engine.close()  # Each worker opens its own connections.
            signal.pthread_sigmask(signal.SIG_BLOCK, STOPS)
            print(greeting, flush=True)
            supervise(serve, count, listener, metrics)
    log.info("stopped")


def _count_workers(config: RuntimeConfig, wanted: int | None) -> int:
    """By default one where forking is unsafe, or where each would load its own copy of a model."""
    url = (config.database_url or "").partition("?")[0]
    if url.startswith("sqlite") and url.endswith(("/", ":memory:")):
        return 1  # Workers could not share a database that is in memory.
    is_alone = sys.platform != "linux" or (config.model and not config.model_url)
    return wanted or (1 if is_alone else min(cores(), MAX_DEFAULT_WORKERS))


@contextmanager
def _shared_metrics(workers: int) -> Iterator[Metrics]:
    if workers == 1:
        yield Metrics()
        return
    with TemporaryDirectory(prefix="askfirst-metrics-") as folder:
        yield Metrics(workers, folder)


def _warm_up(service: Service) -> None:
    """Migrate the database and read the rulebooks. Either may be mended while the server runs."""
    try:
        service.engine.ping()
    except StoreUnavailable as error:
        log.warning("database unavailable", extra={"cause": error.message})
    for entry in service.list_rulebooks()["rulebooks"]:
        if entry["error"]:
            log.warning("rulebook unusable", extra={"cause": entry["error"]})


def _calm_the_collector() -> None:
    """Turns make many small objects and few cycles, so the default pace of collection is waste."""
    gc.freeze()
    gc.set_threshold(20_000)


def listen(settings: ServerSettings) -> socket.socket:
    """A listening socket, or an error that says why there can be none."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise InputError(
            f"cannot listen on {settings.url_host}:{settings.port}: {cause}. "
            "Choose another with --host or --port"
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
