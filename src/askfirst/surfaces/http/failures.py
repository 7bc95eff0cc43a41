"""Every failure as a status and one JSON shape."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from askfirst.errors import (
    InputError,
    ModelUnavailable,
    StoreUnavailable,
    TurnTaken,
    UnknownInvestigation,
)
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.catalog import UnknownRulebook
from askfirst.surfaces.service.processes import Abandoned, NoRoom, PastDeadline
from askfirst.surfaces.service.workers import WAIT_SECONDS

log = logging.getLogger("askfirst.http")

_STATUSES: dict[type[Exception], int] = {
    UnknownInvestigation: 404,
    UnknownRulebook: 404,
    TurnTaken: 409,
    Abandoned: 499,  # As proxies log it. Nobody is there to be sent it.
    StoreUnavailable: 503,
    ModelUnavailable: 503,
    NoRoom: 503,
    PastDeadline: 504,
}
_OUTAGES: dict[type[Exception], tuple[str, str, int]] = {
    StoreUnavailable: ("database", "the database", 1),
    ModelUnavailable: ("model", "the language model", 5),
}
"""What is down, as the log and the client are told, and the seconds after which to try again."""


class Failure(BaseModel):
    """Why a request was not served."""

    detail: str = Field(description="The cause, for a person to read.")


def failure(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    """The response for a request that was not served."""
    return JSONResponse({"detail": detail}, status, headers)


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """These failures, as a route declares them to OpenAPI."""
    return {code: {"model": Failure, "description": HTTPStatus(code).phrase} for code in statuses}


def status_of(error: Exception, otherwise: int) -> tuple[int, dict[str, str]]:
    """An error's status and headers. The cause of an outage is logged, and is not for clients."""
    status, wait = _STATUSES.get(type(error), otherwise), WAIT_SECONDS
    if outage := _OUTAGES.get(type(error)):
        name, _, wait = outage
        log.warning("%s unavailable", name, extra={"cause": str(error)})
    return status, {"Retry-After": str(wait)} if status == 503 else {}


def handle_failures(app: FastAPI, service: Service) -> None:
    """Have the app answer each of our errors with its status."""

    @app.exception_handler(InputError)
    async def bad_input(request: Request, error: InputError) -> JSONResponse:
        (status, headers), detail = status_of(error, 422), service.explain(error)
        if outage := _OUTAGES.get(type(error)):
            detail = f"{outage[1]} is unavailable; it is safe to send the same request again"
        return failure(status, detail, headers)

    @app.exception_handler(Exception)
    async def fault(request: Request, error: Exception) -> JSONResponse:
        return failure(500, "askfirst failed on this request; the server's log has the place")
