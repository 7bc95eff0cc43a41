"""Runs the app on uvicorn until it is told to stop."""

from __future__ import annotations

import gc
import logging
import os
import signal
import socket
from contextlib import closing
from pathlib import Path

import uvicorn

from askfirst import Engine, InputError, RuntimeConfig
from askfirst.errors import StoreUnavailable
from askfirst.surfaces.http.app import create_app
from askfirst.surfaces.http.monitoring import log_as_json
from askfirst.surfaces.http.settings import ServerSettings
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.catalog import RulebookCatalog
from askfirst.surfaces.service.processes import get_ready

SHUTDOWN_SECONDS = 20
"""How long requests in flight are given to finish."""

log = logging.getLogger("askfirst.http")


def run(config: RuntimeConfig, settings: ServerSettings, rules: Path | None) -> None:
    """Serve until SIGINT or SIGTERM, then finish the requests in flight and return."""
    log_as_json()
    with closing(Engine(config)) as engine, listen(settings) as listener:
        service = Service(engine, RulebookCatalog(rules))
        get_ready(config)
        _warm_up(service)
        server = uvicorn.Server(
            uvicorn.Config(
                create_app(service, settings),
                log_config=None,
                access_log=False,
                server_header=False,
                ws="none",
                timeout_graceful_shutdown=SHUTDOWN_SECONDS,
            )
        )
        # uvicorn raises the signal again once it has stopped. This handler then absorbs it, so
        # that the engine is closed and the exit status is 0.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, server.handle_exit)
        _calm_the_collector()
        url = f"http://{settings.url_host}:{listener.getsockname()[1]}"
        gate = "on" if service.asking else "off (--ask turns it on)"
        print(f"askfirst is at {url} with asking {gate}. Ctrl-C stops it.", flush=True)
        server.run([listener])
    log.info("stopped")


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
