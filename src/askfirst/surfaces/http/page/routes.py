"""The page's addresses, who may use them, and what a person is told when one fails."""

from __future__ import annotations

import hmac
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from fastapi import FastAPI
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from askfirst.errors import UnknownInvestigation
from askfirst.language import speaking
from askfirst.runtime.shapes import TurnDict
from askfirst.surfaces.http.failures import status_of
from askfirst.surfaces.http.guards import body_of, is_secret, until_gone
from askfirst.surfaces.http.monitoring import Metrics
from askfirst.surfaces.http.organisation import LOGO_TYPES
from askfirst.surfaces.http.page import entrance
from askfirst.surfaces.http.page.interview import PAGES, RESULTS, alternatives_to, interview_page
from askfirst.surfaces.http.page.visit import STATIC, Visit
from askfirst.surfaces.http.settings import ServerSettings
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.processes import NoRoom, PastDeadline
from askfirst.surfaces.service.replies import Alternatives
from askfirst.surfaces.service.workers import Workers

MAX_FORM_FIELDS = 5_000
COOKIE = "askfirst"

Page = Callable[[Visit], Response]

log = logging.getLogger("askfirst.http")

_TROUBLES = {403: "foreign", 404: "missing", 413: "large", 500: "broken", 504: "slow"}
"""What a person is told, by status. Any other means that the service is busy."""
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
                visit, size = await with_form(visit)
                if refusal := _refusal(visit, page):
                    return refusal
                run = partial(workers.run, size=size, leaving=partial(until_gone, request))
                scope = {key: request.scope[key] for key in _SCOPE if key in request.scope}
                found = None
                if has_result:
                    with suppress(NoRoom, PastDeadline):  # The result is of use without them.
                        found = await run(alternatives_to, request.path_params["id"])
                response, turns = await run(_show, page, scope, visit.form, settings, found)
                for turn in turns:
                    metrics.count_turn(turn)
                return response
            except HTTPException as error:
                return _trouble(visit, error.status_code)
            except Exception as error:
                status, headers = status_of(error, 500)
                if status == 500:
                    log.error("page failed", exc_info=error)
                return _trouble(visit, status, headers, isinstance(error, UnknownInvestigation))

        app.add_api_route(path, endpoint, methods=["GET", "HEAD", "POST"], include_in_schema=False)

    add("/", entrance.home)
    add("/try", entrance.own)
    add("/start/{name}", entrance.start)
    if service.engine.config.model:
        add("/think", entrance.think)
    add("/unlock", _unlock)
    add("/deleted", entrance.deleted)
    add("/interviews/{id}", partial(interview_page, "onward"))
    for name in PAGES:
        add(f"/interviews/{{id}}/{name}", partial(interview_page, name), has_result=name in RESULTS)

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
        return await _trouble(visit, 404)(scope, receive, send)

    app.router.default = not_found


async def with_form(visit: Visit) -> tuple[Visit, int]:
    """The visit with the fields that were posted, and how many bytes they took."""
    content = await body_of(visit.request, visit.settings.max_body_bytes)
    text = content.decode(errors="replace") if visit.posted else ""
    try:
        fields: Any = parse_qsl(text, keep_blank_values=True, max_num_fields=MAX_FORM_FIELDS)
    except ValueError:
        raise HTTPException(413) from None
    return replace(visit, form=FormData(fields)), len(content)


def _show(
    service: Service,
    page: Page,
    scope: Scope,
    form: FormData,
    settings: ServerSettings,
    alternatives: Alternatives | None,
) -> tuple[Response, list[TurnDict]]:
    visit = Visit(Request(scope), form, service, settings, alternatives)
    with speaking(visit.language()):
        return page(visit), visit.turns


def _trouble(
    visit: Visit, status: int, headers: dict[str, str] | None = None, is_gone: bool = False
) -> Response:
    trouble = "gone" if is_gone else _TROUBLES.get(status, "busy")
    with speaking(visit.language()):
        response = visit.render("trouble", status, trouble=trouble)
    response.headers.update(headers or {})
    return response


def _refusal(visit: Visit, page: Page) -> Response | None:
    """What is shown in place of a page that this request may not have."""
    request, token = visit.request, visit.settings.token
    if visit.posted and is_from_another_site(visit):
        return _trouble(replace(visit, form=FormData()), 403)
    if wait := request.scope.get("retry_after"):
        return _trouble(visit, 429, {"Retry-After": str(wait)})
    if token is None or page is _unlock or is_secret(request.cookies.get(COOKIE, ""), _pass(token)):
        return None
    then = visit.here().removeprefix(visit.root)
    with speaking(visit.language()):
        return visit.render("unlock", 403 if visit.path else 200, then=then, wrong=False)


def is_from_another_site(visit: Visit) -> bool:
    """Browsers say where a form was; over plain HTTP, only by its origin."""
    headers = visit.request.headers
    origin = headers.get("origin")
    if origin in (visit.settings.organisation.origins or ()):
        return False
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    return origin is not None and origin.partition("://")[2] != headers.get("host")


def _unlock(visit: Visit) -> Response:
    """Exchange the server's token for a cookie, which opens the page but not the API."""
    token, then = visit.settings.token, visit.sent("then")
    if token is None or not visit.posted:
        return visit.go()
    if not is_secret(visit.sent("token").strip(), token):
        return visit.render("unlock", 403, then=then, wrong=True)
    response = RedirectResponse(f"./{then}", 303)
    secure = visit.request.headers.get("origin", "").startswith("https:")
    # With no path, a browser keeps the cookie to the page's own prefix.
    response.set_cookie(COOKIE, _pass(token), path=None, secure=secure, httponly=True)
    return response


def _pass(token: str) -> str:
    return hmac.new(token.encode(), b"page", "sha256").hexdigest()
