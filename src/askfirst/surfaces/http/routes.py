"""The routes. Each hands its body to the service and its reply to the client."""

from importlib.metadata import version
from typing import Annotated

from fastapi import APIRouter, Body, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.openapi.models import Example
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic_core import to_json
from typing_extensions import TypedDict

from askfirst.runtime.shapes import TurnDict, VerdictDict
from askfirst.surfaces.http.failures import documented
from askfirst.surfaces.http.monitoring import Metrics
from askfirst.surfaces.service.bodies import (
    AdviseBody,
    AssessBody,
    CaseBody,
    CheckBody,
    DiffBody,
    NoteBody,
    OpenBody,
    ReplyBody,
    VerifyBody,
)
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.replies import (
    Advice,
    Alternatives,
    Assessment,
    CheckReport,
    DiffReport,
    InvestigationRecord,
    Latest,
    PastTurn,
    Progress,
    RulebookDescription,
    RulebookList,
)
from askfirst.surfaces.service.workers import Workers

_RULES = "facts:\n  age: {type: integer, min: 0}\nrules:\n  adult: age >= 18\ngoal: adult\n"
_CASES = {
    "A word problem": Example(
        value={"text": "Tom has some apples. He buys 3 more. How many apples does he have?"}
    ),
    "Rules of your own": Example(value={"rules": _RULES, "facts": {"age": 20}}),
}
_REPLIES = {
    "A reply": Example(value={"turn_number": 1, "value": "twelve"}),
    "I don't know": Example(value={"turn_number": 1, "skip": True}),
    "A changed answer": Example(value={"turn_number": 1, "slot": "age", "value": 17}),
}
Case = Annotated[CaseBody, Body(openapi_examples=_CASES)]
Reply = Annotated[ReplyBody, Body(openapi_examples=_REPLIES)]


class About(TypedDict):
    """The release, and whether the server was started with asking on."""

    version: str
    asking: bool


class Health(TypedDict):
    """The server and its database are working."""

    status: str


def _json(reply: object, status: int = 200) -> Response:
    """The runtime's replies already have their declared shape, so they are not validated again."""
    return Response(to_json(reply), status, media_type="application/json")


def add_turn_routes(api: APIRouter, workers: Workers, metrics: Metrics) -> None:
    """Solving, and investigations. No route lists them: an id is the only way to one."""
    stored = documented(404, 503, 504)

    @api.post("/v1/solve", response_model=TurnDict, responses=stored)
    async def solve(body: Case) -> Response:
        """Answer in one shot if the facts settle the goal, or say what is lacking."""
        turn = await workers.run(Service.solve, body)
        metrics.count_turn(turn)
        return _json(turn)

    @api.post("/v1/investigations", status_code=201, response_model=Progress, responses=stored)
    async def start_investigation(body: Case) -> Response:
        """Begin an interview that asks one question a turn."""
        progress = await workers.run(Service.start, body)
        metrics.count_turn(progress["turn"])
        return _json(progress, 201)

    @api.post(
        "/v1/investigations/{id}/replies",
        response_model=Progress,
        responses=stored | documented(409),
    )
    async def reply(id: str, body: Reply) -> Response:
        """Take the next turn. A retry gets the same result; a different reply to it gets 409."""
        progress = await workers.run(Service.reply, id, body)
        metrics.count_turn(progress["turn"])
        return _json(progress)

    @api.post("/v1/cases", status_code=201, response_model=Progress, responses=documented(503, 504))
    async def open_case(body: OpenBody) -> Response:
        """Begin an open case: an investigation with no rules, whose graph is built from notes."""
        progress = await workers.run(Service.open, body)
        metrics.count_turn(progress["turn"])
        return _json(progress, 201)

    @api.post(
        "/v1/investigations/{id}/notes", response_model=Progress, responses=stored | documented(409)
    )
    async def note(id: str, body: NoteBody) -> Response:
        """Add notes to an open case, and get the unknown to ask about next."""
        progress = await workers.run(Service.note, id, body)
        metrics.count_turn(progress["turn"])
        return _json(progress)

    @api.get("/v1/investigations/{id}", response_model=InvestigationRecord, responses=stored)
    async def get_investigation(id: str) -> Response:
        """The latest turn, with the answers given, the transcript and the snapshots."""
        return _json(await workers.run(Service.record, id))

    @api.get("/v1/investigations/{id}/latest", response_model=Latest, responses=stored)
    async def get_latest(id: str) -> Response:
        """The latest turn and the answers given, without the earlier turns."""
        return _json(await workers.run(Service.latest, id))

    @api.get("/v1/investigations/{id}/turns/{number}", response_model=PastTurn, responses=stored)
    async def get_turn(id: str, number: int) -> Response:
        """One turn, counting from 1, with its snapshot."""
        return _json(await workers.run(Service.past_turn, id, number))

    @api.get("/v1/investigations/{id}/alternatives", response_model=Alternatives, responses=stored)
    async def get_alternatives(id: str) -> Response:
        """The nearest changes to the facts that would alter the outcome, each proven."""
        return _json(await workers.run(Service.alternatives, id))

    @api.delete("/v1/investigations/{id}", status_code=204, responses=stored)
    async def delete_investigation(id: str) -> None:
        """Delete it, with every answer in it and the copies of its text."""
        await workers.run(Service.delete, id)


def add_rulebook_routes(api: APIRouter, workers: Workers) -> None:
    """The served rulebooks, and checking."""

    @api.get("/v1/rulebooks")
    async def list_rulebooks(language: str | None = None) -> RulebookList:
        """The names that `rulebook` can take."""
        return await workers.run(Service.list_rulebooks, language)

    @api.get("/v1/rulebooks/{name}", responses=documented(404))
    async def describe_rulebook(name: str, language: str | None = None) -> RulebookDescription:
        """Its facts and goals."""
        return await workers.run(Service.describe_rulebook, name, language)

    @api.post("/v1/verify", responses=documented(404, 503, 504))
    async def verify(body: VerifyBody) -> VerdictDict:
        """Whether rules and facts prove or refute a claim, or leave it open."""
        return await workers.run(Service.verify, body)

    @api.post("/v1/check", responses=documented(404, 503, 504))
    async def check_rulebook(body: CheckBody) -> CheckReport:
        """Lint a rulebook and run its examples."""
        return await workers.run(Service.check, body)

    @api.post("/v1/diff", responses=documented(404, 503, 504))
    async def diff_rulebooks(body: DiffBody) -> DiffReport:
        """Prove that two versions decide every case alike, or give cases on which they differ."""
        return await workers.run(Service.diff, body)


def add_assessment_routes(api: APIRouter, workers: Workers) -> None:
    """For programs that keep their own situation graph."""

    @api.post("/v1/assess", responses=documented(503, 504))
    async def assess(body: AssessBody) -> Assessment:
        """The phase, progress and health of a conversation."""
        return await workers.run(Service.assess, body)

    @api.post("/v1/advise", responses=documented(503, 504))
    async def advise(body: AdviseBody) -> Advice:
        """The assessment, and the behaviour to take next."""
        return await workers.run(Service.advise, body)


def add_server_routes(api: APIRouter, service: Service, metrics: Metrics) -> None:
    """For operators. These answer even while every worker is busy."""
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
