"""Every failure as a status and one JSON shape."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from askfirst.errors import (
    InputError,
    ModelUnavailable,
    StoreUnavailable,
    TurnTaken,
    UnknownInvestigation,
)
from askfirst.surfaces.service.bodies import describe_faults
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.catalog import UnknownRulebook
from askfirst.surfaces.service.processes import NoRoom, PastDeadline
from askfirst.surfaces.service.workers import WAIT_SECONDS

log = logging.getLogger("askfirst.http")

_STATUSES: dict[type[InputError], int] = {
    UnknownInvestigation: 404,
    UnknownRulebook: 404,
    TurnTaken: 409,
    PastDeadline: 504,
}


class Failure(BaseModel):
    """Why a request was not served."""

    detail: str = Field(description="The cause, for a person to read.")


def failure(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    """The response for a request that was not served."""
    return JSONResponse({"detail": detail}, status, headers)


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """These failures, as a route declares them to OpenAPI."""
    return {code: {"model": Failure, "description": HTTPStatus(code).phrase} for code in statuses}


def handle_failures(app: FastAPI, service: Service) -> None:
    """Have the app answer each of our errors with its status."""

    @app.exception_handler(InputError)
    async def bad_input(request: Request, error: InputError) -> JSONResponse:
        return failure(_STATUSES.get(type(error), 422), service.explain(error))

    @app.exception_handler(RequestValidationError)
    async def bad_body(request: Request, error: RequestValidationError) -> JSONResponse:
        if isinstance(error.body, bytes):
            return failure(415, "send JSON, with the header `Content-Type: application/json`")
        return failure(422, describe_faults(error.errors()))

    @app.exception_handler(StoreUnavailable)
    async def database_down(request: Request, error: StoreUnavailable) -> JSONResponse:
        log.warning("database unavailable", extra={"cause": error.message})
        detail = "the database is unavailable; it is safe to send the same request again"
        return failure(503, detail, {"Retry-After": "1"})

    @app.exception_handler(ModelUnavailable)
    async def model_down(request: Request, error: ModelUnavailable) -> JSONResponse:
        log.warning("model unavailable", extra={"cause": error.message})
        detail = "the language model is unavailable; it is safe to send the same request again"
        return failure(503, detail, {"Retry-After": "5"})

    @app.exception_handler(NoRoom)
    async def no_room(request: Request, error: NoRoom) -> JSONResponse:
        return failure(503, error.message, {"Retry-After": str(WAIT_SECONDS)})

    @app.exception_handler(Exception)
    async def fault(request: Request, error: Exception) -> JSONResponse:
        return failure(500, "askfirst failed on this request; the server's log has the place")
