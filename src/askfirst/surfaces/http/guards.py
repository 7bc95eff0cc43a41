"""ASGI middleware that turns requests away before their bodies are read."""

from __future__ import annotations

import math
import mmap
import secrets
from time import monotonic
from typing import Any

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from askfirst.surfaces.http.failures import failure

_GUARDED = ("/v1", "/metrics")
"""These need the token in a header. The page asks for it by itself."""
_UNCOUNTED = ("/static", "/docs", "/openapi.json", "/healthz")


def _is_under(prefixes: tuple[str, ...], scope: Scope) -> bool:
    path: str = scope.get("path", "").removeprefix(scope.get("root_path", ""))
    return path.startswith(prefixes)


class KnownHost(TrustedHostMiddleware):
    """Gives 400 for an unlisted Host, except to health probes, which name a machine by address."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_probe = scope.get("path", "").removeprefix(scope.get("root_path", "")) == "/healthz"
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


class RateLimit:
    """Gives 429 to a client address that has used up this minute's requests.

    The page gives its own, in words for a person, when the scope has a `retry_after`.
    """

    def __init__(self, app: ASGIApp, per_minute: int, counts: RequestCounts) -> None:
        self._app = app
        self._per_minute = per_minute
        self._counts = counts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        address, _ = scope.get("client") or ("", 0)
        counts = scope["type"] == "http" and not _is_under(_UNCOUNTED, scope)
        scope["retry_after"] = wait = counts and self._wait_for(address)
        if wait and _is_under(_GUARDED, scope):
            detail = f"more than {self._per_minute} requests in a minute; try again in {wait} s"
            app = failure(429, detail, {"Retry-After": str(wait)})
        await app(scope, receive, send)

    def _wait_for(self, address: str) -> int:
        """Count a request, and give the seconds until it would be allowed."""
        count, left = self._counts.add(address)
        return 0 if count <= self._per_minute else math.ceil(left)


class RequireToken:
    """Gives 401 to a request without the bearer token."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app = app
        self._token = token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if _is_under(_GUARDED, scope) and not self._is_authorised(Headers(scope=scope)):
            detail = "this server needs its token, sent as `Authorization: Bearer TOKEN`"
            app = failure(401, detail, {"WWW-Authenticate": "Bearer"})
        await app(scope, receive, send)

    def _is_authorised(self, headers: Headers) -> bool:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        return scheme.lower() == "bearer" and secrets.compare_digest(token.encode(), self._token)


class BodyLimit:
    """Gives 413 as soon as a body is known to be too large.

    Starlette's own limit answers in plain text, and does not say what the limit is.
    """

    def __init__(self, app: ASGIApp, most: int) -> None:
        self._app = app
        self._most = most

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            self._admit(int(Headers(scope=scope).get("content-length", 0)))
            message = await receive()
            received += len(message.get("body", b""))
            self._admit(received)
            return message

        await self._app(scope, receive_within_limit if scope["type"] == "http" else receive, send)

    def _admit(self, size: int) -> None:
        if size > self._most:
            raise HTTPException(413, f"a request's body may have {self._most:,} bytes at most")


def declare_token(openapi: dict[str, Any]) -> None:
    """Mark the guarded routes in an OpenAPI document, so that its page offers to send a token."""
    openapi["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    for path, operations in openapi["paths"].items():
        if path.startswith(_GUARDED):
            for operation in operations.values():
                operation["security"] = [{"token": []}]
