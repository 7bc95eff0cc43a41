"""The studio's addresses: its own page, its buttons, and the public page's interview."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from urllib.parse import urlencode

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from askfirst import InputError, RuntimeConfig
from askfirst.problem import TODAY
from askfirst.surfaces.http.guards import KnownHost
from askfirst.surfaces.http.page.interview import (
    PAGES,
    RESULTS,
    Interview,
    alternatives_to,
    interview_page,
)
from askfirst.surfaces.http.page.routes import is_from_another_site, with_form
from askfirst.surfaces.http.page.visit import STATIC, Visit
from askfirst.surfaces.http.server import listen
from askfirst.surfaces.http.settings import ServerSettings
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.catalog import RulebookCatalog
from askfirst.surfaces.studio.session import Notice, Session
from askfirst.surfaces.studio.view import page
from askfirst.tools.authoring.keeping import keep
from askfirst.tools.authoring.trial import answers_in

_OWN = Path(__file__).with_name("static")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'self'",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def run(path: Path, config: RuntimeConfig, port: int) -> None:
    """Serve until interrupted."""
    session = Session(Path(os.path.abspath(path)), config)  # noqa: PTH100 - links stay links
    with listen(ServerSettings(port=port)) as listener:
        gate = "on" if config.ask_serving_enabled else "off (--ask turns it on)"
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        print(f"The studio is at {url} with asking {gate}. Ctrl-C stops it.", flush=True)
        settings = uvicorn.Config(
            create_app(session), log_level="warning", ws="none", timeout_graceful_shutdown=2
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(settings).run([listener])


def create_app(session: Session) -> Starlette:
    """The studio as an ASGI app."""
    settings = ServerSettings()
    service = Service(session.engine, RulebookCatalog(session.path))

    def route(path: str, respond: Callable[[Session, Visit], Response], *methods: str) -> Route:
        async def endpoint(request: Request) -> Response:
            visit = Visit(request, FormData(), service, settings)
            if visit.posted and is_from_another_site(visit):
                return PlainTextResponse("That form came from another website.", 403, _HEADERS)
            visit, _ = await with_form(visit)
            response = await run_in_threadpool(respond, session, visit)
            response.headers.update(_HEADERS)
            return response

        return Route(path, endpoint, methods=methods or ["GET"])

    theme = settings.organisation.theme + (_OWN / "frame.css").read_text("utf-8")
    logo = (STATIC / "icon.svg").read_bytes()
    interview = [
        route("/", _interview),
        route("/interviews/{id}", _interview),
        route("/interviews/{id}/{page}", _interview, "GET", "POST"),
        route("/static/theme.css", lambda *_: Response(theme, media_type="text/css")),
        route("/static/logo", lambda *_: Response(logo, media_type="image/svg+xml")),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    return Starlette(
        routes=[
            route("/", _home, "GET", "POST"),
            route("/stamp", lambda *_: PlainTextResponse(session.stamp())),
            Mount("/static", StaticFiles(directory=_OWN)),
            Mount("/try", routes=interview),
        ],
        middleware=[Middleware(KnownHost, settings.host_names, www_redirect=False)],
    )


def _home(session: Session, visit: Visit) -> Response:
    if not visit.posted:
        return HTMLResponse(page(session, visit.sent("rule")))
    with session.lock:
        try:
            text, worked = _press(session, visit), True
        except InputError as error:
            verb = "written" if "keep" in visit.form else "done"
            text, worked = f"Nothing was {verb}: {error.message}.", False
        session.notice = Notice(text, worked, session.stamp()) if text else None
    return RedirectResponse(f"/?{urlencode({'rule': visit.sent('rule')})}", 303)


def _press(session: Session, visit: Visit) -> str | None:
    """Do what a button asks, provided that the author was looking at things as they now are."""
    if visit.sent("stamp") != session.stamp() or (trial := session.trial) is None:
        raise InputError("the rules or the answers had just changed; look again first")
    if "keep" in visit.form:
        line = keep(session.path, trial, " ".join(visit.sent("name").split()))
        return f"Kept as an example, at {session.path.name}:{line}."
    if "example" in visit.form:
        runs = {str(at): run for at, run in enumerate(session.report()[0].examples)}
        if visit.sent("stamp") != session.stamp() or not (run := runs.get(visit.sent("example"))):
            raise InputError("the examples had just changed; look again first")
        day = run.facts.get(TODAY)
        session.restart(
            answers_in(trial.case.problem, run.facts), day if isinstance(day, date) else None
        )
    elif "day" in visit.form:
        try:
            session.restart(trial.answers(), date.fromisoformat(visit.sent("today")))
        except ValueError:
            raise InputError("today must be a date, such as 2030-01-31") from None
    else:
        session.restart({})
    return None


class _Interview(Interview):
    """The public page's interview, of which the studio has just one, begun already."""

    def _start_page(self) -> str:
        return self._visit.url(f"{self._path}/delete")


def _interview(session: Session, visit: Visit) -> Response:
    id, name = (visit.request.path_params.get(part) for part in ("id", "page"))

    def respond() -> Response:
        found = alternatives_to(visit.service, current) if name in RESULTS else None
        return interview_page(name or "onward", replace(visit, alternatives=found), _Interview)

    with session.lock:
        session.follow()
        if (trial := session.trial) is None or name not in (None, *PAGES):
            return PlainTextResponse("There is nothing here until the rules load.", 404)
        current = trial.investigation.id
        if id != current:
            # A form that was made for other rules is dropped: its choices and units may differ.
            address = f"/try/interviews/{current}/{name or 'result'}?{visit.request.url.query}"
            return RedirectResponse(address, 303)
        if visit.posted and name == "delete":
            session.restart({})
            return visit.go()
        if visit.posted:
            return respond()
    return respond()
