"""The API's routes: one for each of the service's operations, and three for operators."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Coroutine
from importlib.metadata import version
from inspect import signature
from typing import Any

import jiter
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import ValidationError, create_model
from pydantic_core import to_json
from typing_extensions import TypedDict

from askfirst.surfaces.http.failures import documented
from askfirst.surfaces.http.guards import body_of, until_gone
from askfirst.surfaces.http.monitoring import Metrics
from askfirst.surfaces.service.bodies import describe_faults
from askfirst.surfaces.service.calls import Service

_STORED = (404, 503, 504)
# No route lists the investigations: an id is the only way to one.
_ROUTES: dict[str, tuple[Callable[..., Any], int, tuple[int, ...]]] = {
    "POST /v1/solve": (Service.solve, 200, _STORED),
    "POST /v1/investigations": (Service.start_investigation, 201, _STORED),
    "POST /v1/investigations/{id}/replies": (Service.reply, 200, (*_STORED, 409)),
    "POST /v1/cases": (Service.open_case, 201, (503, 504)),
    "POST /v1/investigations/{id}/notes": (Service.note, 200, (*_STORED, 409)),
    "GET /v1/investigations/{id}": (Service.get_investigation, 200, _STORED),
    "GET /v1/investigations/{id}/latest": (Service.get_latest, 200, _STORED),
    "GET /v1/investigations/{id}/turns/{number}": (Service.get_turn, 200, _STORED),
    "GET /v1/investigations/{id}/alternatives": (Service.get_alternatives, 200, _STORED),
    "DELETE /v1/investigations/{id}": (Service.delete_investigation, 204, _STORED),
    "GET /v1/rulebooks": (Service.list_rulebooks, 200, ()),
    "GET /v1/rulebooks/{name}": (Service.describe_rulebook, 200, (404,)),
    "POST /v1/verify": (Service.verify, 200, _STORED),
    "POST /v1/check": (Service.check_rulebook, 200, _STORED),
    "POST /v1/diff": (Service.diff_rulebooks, 200, _STORED),
    "POST /v1/assess": (Service.assess, 200, (503, 504)),
    "POST /v1/advise": (Service.advise, 200, (503, 504)),
}
"""Each route's operation, its status, and the failures that not every route has."""

_RULES = "facts:\n  age: {type: integer, min: 0}\nrules:\n  adult: age >= 18\ngoal: adult\n"
_CASES = {
    "A word problem": {
        "text": "Tom has some apples. He buys 3 more. How many apples does he have?"
    },
    "Rules of your own": {"rules": _RULES, "facts": {"age": 20}},
}
_REPLIES = {
    "A reply": {"turn_number": 1, "value": "twelve"},
    "I don't know": {"turn_number": 1, "skip": True},
    "A changed answer": {"turn_number": 1, "slot": "age", "value": 17},
}
_EXAMPLES: dict[str, Any] = {"solve": _CASES, "start_investigation": _CASES, "reply": _REPLIES}
_JSON = re.compile(r"application/([^;]*\+)?json\s*(;|$)", re.IGNORECASE)


class About(TypedDict):
    """The release, and whether the server was started with asking on."""

    version: str
    asking: bool


class Health(TypedDict):
    """The server and its database are working."""

    status: str


class _Operation(APIRoute):
    """FastAPI documents the service's method, but it is the app's workers that call it."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        fields: dict[str, Any] = {
            name: (each.annotation, ... if each.default is each.empty else each.default)
            for name, each in signature(self.endpoint, eval_str=True).parameters.items()
        }
        parameters, status = create_model("Parameters", **fields), self.status_code or 200

        async def handle(request: Request) -> Response:
            call, state = getattr(Service, self.name), request.app.state
            content = await body_of(request, state.settings.max_body_bytes)
            given = _json_body(request, content) if "body" in fields else request.query_params
            try:
                valid = parameters.model_validate(
                    {**given, **request.path_params}, from_attributes=True
                )
            except ValidationError as error:
                raise HTTPException(422, describe_faults(error.errors())) from None
            reply = await state.workers.run(
                call, *vars(valid).values(), size=len(content), leaving=lambda: until_gone(request)
            )
            if "body" in fields and "terminal" in (turn := reply.get("turn", reply)):
                state.metrics.count_turn(turn)
            # The runtime's replies already have their declared shape, so they are not validated.
            return Response(reply and to_json(reply), status, media_type="application/json")

        return handle


def _json_body(request: Request, content: bytes) -> dict[str, Any]:
    """Read without floats, so that 0.1 is exactly a tenth. A key that is given twice is refused."""
    if not content:
        return {}
    if not _JSON.match(request.headers.get("content-type", "")):
        raise HTTPException(415, "send JSON, with the header `Content-Type: application/json`")
    try:
        body = jiter.from_json(
            content.removeprefix(BOM_UTF8),
            float_mode="decimal",
            allow_inf_nan=False,
            catch_duplicate_keys=True,
        )
    except ValueError as error:
        raise HTTPException(422, f"the body is not usable JSON: {error}") from error
    return {"body": body}


def add_routes(api: APIRouter, service: Service, metrics: Metrics) -> None:
    """Those for operators answer even while every worker is busy."""
    for route, (call, status, failures) in _ROUTES.items():
        method, path = route.split()
        examples = {
            title: {"value": body} for title, body in _EXAMPLES.get(call.__name__, {}).items()
        }
        described = {"requestBody": {"content": {"application/json": {"examples": examples}}}}
        api.add_api_route(
            path,
            getattr(service, call.__name__),
            methods=[method],
            status_code=status,
            responses=documented(*failures),
            openapi_extra=described if examples else None,
            route_class_override=_Operation,
        )
    about = About(version=version("askfirst"), asking=service.asking)

    @api.get("/v1/server")
    async def describe_server() -> About:
        """The release, and whether asking is on."""
        return about

    @api.head("/healthz", include_in_schema=False)
    @api.get("/healthz", responses=documented(503))
    async def health() -> Health:
        """200 while the database can be reached."""
        await run_in_threadpool(service.engine.ping)
        return Health(status="ok")

    @api.get("/metrics", response_class=Response)
    async def read_metrics() -> Response:
        """Prometheus metrics."""
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)
