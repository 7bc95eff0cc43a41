"""What turns a request away: its host, its rate, its token and the size of its body."""

from __future__ import annotations

import math
import mmap
import secrets
from time import monotonic
from typing import Any

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from askfirst.surfaces.http.failures import failure
from askfirst.surfaces.http.settings import ServerSettings
from askfirst.surfaces.service.processes import Abandoned

_GUARDED = ("/v1", "/metrics")
"""These need the token in a header. The page asks for it by itself."""
_UNCOUNTED = ("/static", "/docs", "/openapi.json", "/healthz")


def path_of(scope: Scope) -> str:
    """Where a request is, below any prefix that the app is mounted at."""
    return str(scope.get("path", "")).removeprefix(scope.get("root_path", ""))


class KnownHost(TrustedHostMiddleware):
    """Gives 400 for an unlisted Host, except to health probes, which name a machine by address."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_probe = path_of(scope) == "/healthz"
        await (self.app if is_probe else super().__call__)(scope, receive, send)


class RequestCounts:
    """This minute's requests by address, in memory that workers forked later will share.

    There is no lock for a dying worker to keep, so two requests at one instant may count as one.
    Two addresses share a count once in `_SLOTS` times, by a hash that is seeded at each start.
    """

    _SLOTS = 2**20

    def __init__(self) -> None:
        self._cells = memoryview(mmap.mmap(-1, 16 * self._SLOTS + 8)).cast("d")

    def add(self, address: str) -> tuple[float, float]:
        """Count a request. Gives the address's count, and the seconds left of the minute."""
        cells, now, at = self._cells, monotonic(), hash(address) % self._SLOTS * 2
        if now >= (ends := cells[-1]):
            cells[-1] = ends = now + 60
        count = cells[at + 1] + 1 if cells[at] == ends else 1
        cells[at], cells[at + 1] = ends, count
        return count, ends - now


class Admission:
    """Gives 429 to an address that has used up this minute's requests, and 401 without the token.

    The rate comes first, so that it also slows guessing. The page gives its own refusals, in words
    for a person, and finds the seconds to wait as the scope's `retry_after`.
    """

    def __init__(self, app: ASGIApp, settings: ServerSettings, counts: RequestCounts) -> None:
        self._app, self._counts = app, counts
        self._per_minute, self._token = settings.requests_per_minute, settings.token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, path, wait = self._app, path_of(scope), 0
        if scope["type"] == "http" and not path.startswith(_UNCOUNTED):
            address, _ = scope.get("client") or ("", 0)
            count, left = self._counts.add(address)
            scope["retry_after"] = wait = math.ceil(left) if count > self._per_minute else 0
        if wait and path.startswith(_GUARDED):
            detail = f"more than {self._per_minute} requests in a minute; try again in {wait} s"
            app = failure(429, detail, {"Retry-After": str(wait)})
        elif self._token and path.startswith(_GUARDED):
            scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
            if not (scheme.lower() == "bearer" and is_secret(token, self._token)):
                detail = "this server needs its token, sent as `Authorization: Bearer TOKEN`"
                app = failure(401, detail, {"WWW-Authenticate": "Bearer"})
        await app(scope, receive, send)


def is_secret(given: str, secret: str) -> bool:
    """Compared in a time that tells nothing of the secret."""
    return secrets.compare_digest(given.encode(), secret.encode())


async def body_of(request: Request, most: int) -> bytes:
    """A request's body, or 413 as soon as it is known to be too large.

    Starlette's own limit answers in plain text, and does not say what the limit is.
    """
    content, is_whole = bytearray(), False
    declared = int(request.headers.get("content-length", 0))
    while max(declared, len(content)) <= most:
        if is_whole:
            return bytes(content)
        if (message := await request.receive())["type"] == "http.disconnect":
            raise Abandoned("the client has gone")
        content += message.get("body", b"")
        is_whole = not message.get("more_body")
    raise HTTPException(413, f"a request's body may have {most:,} bytes at most")


async def until_gone(request: Request) -> None:
    """Return once the client has closed its connection. Read the body first."""
    while (await request.receive())["type"] != "http.disconnect":
        pass


def declare_token(openapi: dict[str, Any]) -> None:
    """Mark the guarded routes in an OpenAPI document, so that its page offers to send a token."""
    openapi["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    for path, operations in openapi["paths"].items():
        if path.startswith(_GUARDED):
            for operation in operations.values():
                operation["security"] = [{"token": []}]
