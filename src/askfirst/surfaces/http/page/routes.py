"""The page's addresses, who may use them, and what a person is told when one fails."""

from __future__ import annotations

import hmac
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from urllib.parse import parse_qsl

from fastapi import FastAPI
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from askfirst.errors import (
    InputError,
    ModelUnavailable,
    StoreUnavailable,
    TurnTaken,
    UnknownInvestigation,
)
from askfirst.language import speaking
from askfirst.runtime.shapes import TurnDict
from askfirst.surfaces.http.monitoring import Metrics
from askfirst.surfaces.http.organisation import LOGO_TYPES
from askfirst.surfaces.http.page import entrance
from askfirst.surfaces.http.page.interview import PAGES, Interview, OpenCase
from askfirst.surfaces.http.page.visit import STATIC, Visit
from askfirst.surfaces.http.settings import ServerSettings
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.catalog import UnknownRulebook
from askfirst.surfaces.service.processes import NoRoom, PastDeadline
from askfirst.surfaces.service.replies import Alternatives
from askfirst.surfaces.service.workers import WAIT_SECONDS, Workers, weigh_request

MAX_FORM_FIELDS = 5_000
COOKIE = "askfirst"
_RESULTS = ("result", "saved")

Page = Callable[[Visit], Response]

log = logging.getLogger("askfirst.http")

_TROUBLES: dict[type[InputError], tuple[int, str]] = {
    UnknownInvestigation: (404, "gone"),
    UnknownRulebook: (404, "missing"),
    TurnTaken: (409, "busy"),
    StoreUnavailable: (503, "busy"),
    ModelUnavailable: (503, "busy"),
    NoRoom: (503, "busy"),
    PastDeadline: (504, "slow"),
}
_SCOPE = ("type", "method", "path", "root_path", "path_params", "query_string", "headers")
"""What a page needs of a request, all of which can be sent to another process."""


def add_page(
    app: FastAPI, service: Service, settings: ServerSettings, workers: Workers, metrics: Metrics
) -> None:
    """Add the page's routes, which the API's reference leaves out."""

    def add(path: str, page: Page, *, has_result: bool = False) -> None:
        async def endpoint(request: Request) -> Response:
            visit = Visit(request, FormData(), service, settings)
            try:
                visit = replace(visit, form=await form_of(request))
                if refusal := _refusal(visit, page):
                    return refusal
                scope = {key: request.scope[key] for key in _SCOPE if key in request.scope}
                found = None
                if has_result:
                    with suppress(NoRoom, PastDeadline):  # The result is of use without them.
                        found = await workers.run(_alternatives, request.path_params["id"])
                response, turns = await workers.run(_show, page, scope, visit.form, settings, found)
                for turn in turns:
                    metrics.count_turn(turn)
                return response
            except HTTPException as error:
                return _trouble(visit, error.status_code, "large")
            except Exception as error:
                status, trouble = _TROUBLES.get(type(error), (500, "broken"))  # type: ignore[arg-type]
                if status >= 500 and not isinstance(error, NoRoom | PastDeadline):
                    log.error("page failed", exc_info=error)
                response = _trouble(visit, status, trouble)
                if status == 503:
                    response.headers["Retry-After"] = str(WAIT_SECONDS)
                return response

        app.add_api_route(path, endpoint, methods=["GET", "HEAD", "POST"], include_in_schema=False)

    add("/", entrance.home)
    add("/try", entrance.own)
    add("/start/{name}", entrance.start)
    if service.engine.config.model:
        add("/think", entrance.think)
    add("/unlock", _unlock)
    add("/deleted", _deleted)
    add("/interviews/{id}", partial(_interview, "onward"))
    for name in PAGES:
        add(f"/interviews/{{id}}/{name}", partial(_interview, name), has_result=name in _RESULTS)

    organisation = settings.organisation
    theme = organisation.theme

    @app.get("/static/theme.css", include_in_schema=False)
    async def accent() -> Response:
        return Response(theme, media_type="text/css")

    @app.get("/static/logo", include_in_schema=False)
    async def logo() -> Response:
        file = organisation.logo or STATIC / "icon.svg"
        return FileResponse(file, media_type=LOGO_TYPES[file.suffix.lower()])

    app.mount("/static", StaticFiles(directory=STATIC))
    others = app.router.default

    async def not_found(scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        if "text/html" not in request.headers.get("accept", ""):
            return await others(scope, receive, send)
        visit = Visit(request, FormData(), service, settings)
        return await _trouble(visit, 404, "missing")(scope, receive, send)

    app.router.default = not_found


async def form_of(request: Request) -> FormData:
    """The fields that were posted."""
    text = (await request.body()).decode(errors="replace") if request.method == "POST" else ""
    weigh_request(len(text))
    try:
        return FormData(parse_qsl(text, keep_blank_values=True, max_num_fields=MAX_FORM_FIELDS))  # type: ignore[arg-type]
    except ValueError:
        raise HTTPException(413) from None


def _show(
    service: Service,
    page: Page,
    scope: Scope,
    form: FormData,
    settings: ServerSettings,
    alternatives: Alternatives | None,
) -> tuple[Response, list[TurnDict]]:
    visit = Visit(Request(scope), form, service, settings, alternatives)
    return _spoken(page, visit), visit.turns


def _alternatives(service: Service, id: str) -> Alternatives | None:
    turn = service.engine.resume(id).turn
    return service.alternatives(id) if turn.answers and not turn.question else None


def _deleted(visit: Visit) -> Response:
    return visit.render("trouble", trouble="deleted")


def _spoken(page: Page, visit: Visit) -> Response:
    with speaking(visit.language()):
        return page(visit)


def _interview(name: str, visit: Visit) -> Response:
    investigation = visit.service.engine.resume(visit.request.path_params["id"])
    with speaking(investigation.language):
        pages = OpenCase if investigation.origin == "open" else Interview
        response: Response = getattr(pages(visit, investigation), name)()
        return response


def _trouble(visit: Visit, status: int, trouble: str) -> Response:
    return _spoken(lambda visit: visit.render("trouble", status, trouble=trouble), visit)


def _refusal(visit: Visit, page: Page) -> Response | None:
    """What is shown in place of a page that this request may not have."""
    request, token = visit.request, visit.settings.token
    if visit.posted and is_from_another_site(visit):
        return _trouble(replace(visit, form=FormData()), 403, "foreign")
    if wait := request.scope.get("retry_after"):
        response = _trouble(visit, 429, "busy")
        response.headers["Retry-After"] = str(wait)
        return response
    if token is None or page is _unlock or _same(request.cookies.get(COOKIE, ""), _pass(token)):
        return None
    then = visit.here().removeprefix(visit.root)
    status = 403 if visit.path else 200
    return _spoken(lambda visit: visit.render("unlock", status, then=then, wrong=False), visit)


def is_from_another_site(visit: Visit) -> bool:
    """Browsers say where a form was; over plain HTTP, only by its origin."""
    headers = visit.request.headers
    origin = headers.get("origin")
    if origin in visit.settings.organisation.origins:
        return False
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    return origin is not None and origin.partition("://")[2] != headers.get("host")


def _unlock(visit: Visit) -> Response:
    """Exchange the server's token for a cookie, which opens the page but not the API."""
    token, then = visit.settings.token, visit.sent("then")
    if token is None or not visit.posted:
        return visit.go()
    if not _same(visit.sent("token").strip(), token):
        return visit.render("unlock", 403, then=then, wrong=True)
    response = RedirectResponse(f"./{then}", 303)
    secure = visit.request.headers.get("origin", "").startswith("https:")
    # With no path, a browser keeps the cookie to the page's own prefix.
    response.set_cookie(COOKIE, _pass(token), path=None, secure=secure, httponly=True)
    return response


def _pass(token: str) -> str:
    return hmac.new(token.encode(), b"page", "sha256").hexdigest()


def _same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(), wanted.encode())
