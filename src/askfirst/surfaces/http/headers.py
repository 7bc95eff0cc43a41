"""Response headers that keep a browser from running, framing or remembering what it should not."""

from __future__ import annotations

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = (
    b"default-src 'none'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    b"frame-ancestors 'none'; "
)
_PAGE_POLICY = _POLICY + (
    b"script-src 'self'; style-src 'self'; img-src 'self'; require-trusted-types-for 'script'"
)
# Swagger UI starts from an inline script, and has inline styles and icons.
_DOCS_POLICY = _POLICY + (
    b"script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
)


class SafeHeaders:
    """Adds the headers to every response."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_headers(scope["path"])]
            await send(message)

        await self._app(scope, receive, send_with_headers)


def _headers(path: str) -> list[tuple[bytes, bytes]]:
    return [
        (b"content-security-policy", _DOCS_POLICY if path == "/docs" else _PAGE_POLICY),
        (b"cache-control", b"no-store" if path.startswith("/v1") else b"no-cache"),
        (b"x-content-type-options", b"nosniff"),
        (b"referrer-policy", b"no-referrer"),
    ]
