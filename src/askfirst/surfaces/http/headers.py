"""Response headers that keep a browser from running, framing or remembering what it should not."""

from __future__ import annotations

from collections.abc import Sequence

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = "default-src 'none'; base-uri 'none'; "
_PAGE_POLICY = _POLICY + (
    "script-src 'self'; style-src 'self'; img-src 'self'; form-action 'self'; "
    "require-trusted-types-for 'script'; frame-ancestors "
)
# Swagger UI starts from an inline script, and has inline styles and icons.
_DOCS_POLICY = _POLICY + (
    "script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'none'; frame-ancestors 'none'"
)


class SafeHeaders:
    """Adds the headers to every response. Only pages of `origins` may frame ours."""

    def __init__(self, app: ASGIApp, origins: Sequence[str] = ()) -> None:
        self._app = app
        self._page_policy = (_PAGE_POLICY + (" ".join(origins) or "'none'")).encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *self._headers(scope["path"])]
            await send(message)

        await self._app(scope, receive, send_with_headers)

    def _headers(self, path: str) -> list[tuple[bytes, bytes]]:
        policy = _DOCS_POLICY.encode() if path == "/docs" else self._page_policy
        return [
            (b"content-security-policy", policy),
            (b"cache-control", b"no-cache" if path.startswith("/static") else b"no-store"),
            (b"x-content-type-options", b"nosniff"),
            (b"referrer-policy", b"same-origin"),
        ]
