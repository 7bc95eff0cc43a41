"""Puts the routes, the page and the guards together."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from importlib.metadata import metadata

from fastapi import FastAPI
from fastapi.middleware import Middleware
from fastapi.middleware.cors import CORSMiddleware
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi_offline import FastAPIOffline

from askfirst import Engine, InputError
from askfirst.surfaces.http.failures import documented, handle_failures
from askfirst.surfaces.http.guards import Admission, KnownHost, RequestCounts, declare_token
from askfirst.surfaces.http.headers import SafeHeaders
from askfirst.surfaces.http.monitoring import Metrics, Monitor
from askfirst.surfaces.http.page.routes import add_page
from askfirst.surfaces.http.routes import add_routes
from askfirst.surfaces.http.settings import ServerSettings
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.workers import Workers

log = logging.getLogger("askfirst.http")


def create_app(
    service: Service, settings: ServerSettings, metrics: Metrics | None = None
) -> FastAPI:
    """The whole server as an ASGI app. It starts no thread until it runs, so it may be forked."""
    workers, metrics = Workers(service, settings.deadlines), metrics or Metrics()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        purging = asyncio.create_task(_keep_purging(service.engine, settings.keep_days))
        yield
        purging.cancel()
        workers.close()

    package = metadata("askfirst")
    app = FastAPIOffline(
        title="askfirst",
        version=package["Version"],
        summary=package["Summary"],
        redoc_url=None,
        docs_url=None,
        generate_unique_id_function=lambda route: route.name,
        responses=documented(413, 415, 422, 429),
        middleware=_middleware(settings, metrics),
        # FastAPI's own traces would carry ids and error messages out of the process.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        lifespan=lifespan,
    )
    app.state.settings, app.state.workers, app.state.metrics = settings, workers, metrics
    handle_failures(app, service)
    add_routes(app.router, service, metrics)
    add_page(app, service, settings, workers, metrics)
    _add_reference(app)
    if settings.token is not None:
        declare_token(app.openapi())
    return app


async def _keep_purging(engine: Engine, days: float | None) -> None:
    """Purge now, and then often enough that nothing outlives its days by much."""
    while days:
        period = timedelta(days)
        try:
            if deleted := await asyncio.to_thread(engine.purge, datetime.now(UTC) - period):
                log.info("purged", extra={"investigations": deleted})
        except (InputError, OSError) as error:
            log.warning("purge postponed", extra={"cause": str(error)})
        await asyncio.sleep(max(1, min(3600, period.total_seconds() / 10)))


def _add_reference(app: FastAPI) -> None:
    """Swagger UI, with only relative addresses, so that it works under any path prefix."""

    @app.get("/docs", include_in_schema=False)
    async def reference() -> HTMLResponse:
        return get_swagger_ui_html(
            openapi_url="docs.json",
            title="askfirst API",
            swagger_js_url="static-offline-docs/swagger-ui-bundle.js",
            swagger_css_url="static-offline-docs/swagger-ui.css",
            swagger_favicon_url="static/icon.svg",
            swagger_ui_parameters={"validatorUrl": None, "defaultModelsExpandDepth": 0},
        )

    @app.get("/docs.json", include_in_schema=False)
    async def schema() -> JSONResponse:
        return JSONResponse({**app.openapi(), "servers": [{"url": "."}]})


def _middleware(settings: ServerSettings, metrics: Metrics) -> list[Middleware]:
    """Outermost first."""
    origins = settings.organisation.origins or []
    cors = Middleware(
        CORSMiddleware,
        origins,
        allow_methods=("GET", "POST", "DELETE"),
        allow_headers=("Authorization",),
        expose_headers=("Retry-After",),
    )
    return [
        Middleware(Monitor, metrics),
        Middleware(SafeHeaders, origins),
        Middleware(KnownHost, settings.host_names, www_redirect=False),
        *([cors] if origins else []),
        Middleware(Admission, settings, RequestCounts()),
    ]
