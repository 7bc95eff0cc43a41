"""Routes whose JSON bodies are read without floats, so that 0.1 is exactly a tenth."""

from __future__ import annotations

from codecs import BOM_UTF8
from collections.abc import Callable, Coroutine
from typing import Any

import jiter
from fastapi import HTTPException, Request, Response
from fastapi.routing import APIRoute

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

        async def handle_exactly(request: Request) -> Response:
            return await handle(_ExactRequest(request.scope, request.receive))

        return handle_exactly
