"""Routes whose JSON bodies are read without floats, so that 0.1 is exactly a tenth."""

from __future__ import annotations

from codecs import BOM_UTF8
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, get_type_hints

import jiter
from fastapi import HTTPException, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect

from askfirst.surfaces.service.workers import weigh_request


class _ExactRequest(Request):
    async def json(self) -> Any:
        weigh_request(len(body := await self.body()))
        try:
            return jiter.from_json(
                body.removeprefix(BOM_UTF8),
                float_mode="decimal",
                allow_inf_nan=False,
                catch_duplicate_keys=True,
            )
        except ValueError as error:
            raise HTTPException(422, f"the body is not usable JSON: {error}") from error


class ExactRoute(APIRoute):
    """Reads decimals as Decimal, and refuses a key that is given twice."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        hints = get_type_hints(self.endpoint)
        model, reply = hints.pop("body", None), hints.pop("return", None)
        is_plain = model and reply is Response and hints in ({}, {"id": str})

        async def handle_exactly(request: Request) -> Response:
            weigh_request(0)  # It may have inherited the context of the connection's last request.
            request = _ExactRequest(request.scope, request.receive)
            if is_plain and (sound := await _sound_body(request, model)):
                response: Response = await self.endpoint(**request.path_params, body=sound)
                return response
            return await handle(request)

        return handle_exactly


async def _sound_body(request: Request, model: type[BaseModel]) -> BaseModel | None:
    """FastAPI's way to a body costs a tenth of a turn, so it is taken only to report a fault."""
    if request.headers.get("content-type") == "application/json":
        with suppress(ValidationError, ClientDisconnect):
            return model.model_validate(await request.json()) if await request.body() else None
    return None
