"""Heavy work is kept apart from interviews, has a deadline, and leaves nothing half stored."""

import asyncio
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import httpx
import psutil
import pytest

from askfirst import Engine, RuntimeConfig
from askfirst.runtime import lanes
from askfirst.runtime.lanes import CURRENT, Lane, require
from askfirst.surfaces.service import workers as lanes_of_workers
from askfirst.surfaces.service.bodies import CaseBody, ReplyBody
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.catalog import RulebookCatalog
from askfirst.surfaces.service.options import Deadlines
from askfirst.surfaces.service.processes import NoRoom, PastDeadline
from askfirst.surfaces.service.workers import MAX_READINGS, Workers
from tests.model.servers import ScriptedServer
from tests.servers.running import RULEBOOKS, serve
from tests.servers.test_operation import eventually

pytestmark = pytest.mark.anyio
TRIP = {"rulebook": "trip"}
OWN = {"rules": (RULEBOOKS / "trip.yaml").read_text()}
FOR_A_MODEL = "Of the 42 shells that Ida had, a third went to her sister. How many did she keep?"


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def service(tmp_path):
    with Engine(RuntimeConfig(ask_serving_enabled=True, data_dir=tmp_path)) as engine:
        yield Service(engine, RulebookCatalog(RULEBOOKS))


@pytest.fixture
def workers(service):
    with closing(Workers(service, Deadlines())) as workers:
        yield workers


def where(service, name, *args):
    result = getattr(service, name)(*args)
    return CURRENT.get(), result


def pid(service):
    require(Lane.CASE)
    return os.getpid()


def spin(service):
    require(Lane.CASE)
    while True:
        pass


def doze(service, seconds):
    require(Lane.CASE)
    time.sleep(seconds)
    return os.nice(0)


def start_then_linger(service, seconds):
    started = service.start_investigation(CaseBody(**OWN))
    time.sleep(seconds)
    return started


def fail(service):
    require(Lane.CASE)
    int("auber" + "gine")


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


@pytest.mark.parametrize(
    ("case", "first", "then"),
    [
        (TRIP, Lane.INTERVIEW, Lane.INTERVIEW),
        (TRIP | {"goal": "fee"}, Lane.CASE, Lane.INTERVIEW),
        (OWN, Lane.CASE, Lane.CASE),
        ({"schema": {"required": ["to"]}}, Lane.CASE, Lane.CASE),
        ({"text": "Al has some pens. He buys 3 pens. How many pens has he?"}, Lane.CASE, Lane.CASE),
    ],
)
async def test_what_a_client_brought_stays_apart_on_every_turn(workers, case, first, then):
    lane, started = await workers.run(where, "start_investigation", CaseBody(**case))
    later, _ = await workers.run(where, "get_latest", started["id"])
    assert (lane, later) == (first, then)


async def test_served_rules_that_prove_slow_are_moved_apart(workers, monkeypatch):
    monkeypatch.setattr(lanes, "USUAL_TURN_SECONDS", -6)
    lane, started = await workers.run(where, "start_investigation", CaseBody(**TRIP))
    reply = ReplyBody(turn_number=1, value=False)
    later, done = await workers.run(where, "reply", started["id"], reply)
    assert (lane, later, done["turn"]["answers"][0]["value"]) == (Lane.INTERVIEW, Lane.CASE, 20)


async def test_a_process_past_its_deadline_is_dead_and_another_takes_its_place(workers):
    first = await workers.run(pid)
    workers._pools[Lane.CASE].deadline = 0.2
    with pytest.raises(PastDeadline):
        await workers.run(spin)
    assert not is_running(first)
    workers._pools[Lane.CASE].deadline = 60
    assert await workers.run(pid) not in (first, os.getpid())


async def test_a_turn_is_stored_just_when_its_client_is_told_so(workers, service):
    told, stopped = set(), 0
    for step in range(14):
        workers._pools[Lane.CASE].deadline = 0.001 * 2**step
        try:
            told.add((await workers.run(start_then_linger, 0.05))["id"])
        except PastDeadline:
            stopped += 1
    assert told and stopped
    assert {each.id for each in service.engine.investigations()} == told


async def test_a_process_that_dies_costs_one_request_at_most(workers):
    os.kill(first := await workers.run(pid), signal.SIGKILL)
    while is_running(first):
        await asyncio.sleep(0.01)
    second = await workers.run(pid)
    spinning = asyncio.ensure_future(workers.run(spin))
    await asyncio.sleep(0.3)
    os.kill(second, signal.SIGKILL)
    with pytest.raises(NoRoom):
        await spinning
    assert await workers.run(pid) not in (first, second)


async def test_work_that_is_cancelled_is_stopped(workers):
    first = await workers.run(pid)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(workers.run(spin), 0.5)
    async with asyncio.timeout(30):
        while is_running(first):
            await asyncio.sleep(0.01)


@pytest.mark.parametrize("path", ["/v1/solve", "/try"])
def test_work_is_stopped_when_its_client_disconnects(tmp_path, path):
    asked, released = threading.Event(), threading.Event()
    with ScriptedServer() as model:
        model.script = lambda _: (asked.set(), released.wait(120), "")[-1]
        with serve(tmp_path, "--model", "scripted", "--model-url", model.url) as server:
            body = {"json" if path == "/v1/solve" else "data": {"text": FOR_A_MODEL}}
            request = httpx.Request("POST", server.url + path, **body)
            client = HTTPConnection("127.0.0.1", server.port)
            client.request("POST", path, request.content, dict(request.headers))
            assert asked.wait(60)
            working = psutil.Process(server.process.pid).children(recursive=True)
            client.close()
            eventually(lambda: '"status": 499' in server.log)
            assert sum(not is_running(process.pid) for process in working) == 1
        released.set()


async def test_long_jobs_share_one_priority_and_a_lone_job_keeps_its_own(workers):
    def niceness(process):
        return os.getpriority(os.PRIO_PROCESS, process._process.pid) - os.nice(0)

    busy = workers._pools[Lane.CASE].busy
    crowd = [asyncio.ensure_future(workers.run(doze, 2.5)) for _ in range(4)]
    async with asyncio.timeout(60):
        while [*map(niceness, busy)] != [10] * 4:
            await asyncio.sleep(0.02)
    await asyncio.gather(*crowd)
    assert await workers.run(doze, 0.6) == os.nice(0)


async def test_a_burst_of_quick_work_waits_its_turn(service, monkeypatch):
    monkeypatch.setattr(lanes_of_workers, "MAX_CASES", 2)
    with closing(Workers(service, Deadlines())) as workers:
        await asyncio.gather(workers.run(pid), workers.run(pid))
        assert len(set(await asyncio.gather(*(workers.run(pid) for _ in range(50))))) <= 2


async def test_a_fault_in_a_process_is_logged_by_its_place_alone(workers, caplog):
    with pytest.raises(RuntimeError):
        await workers.run(fail)
    assert "in fail" in caplog.text
    assert "aubergine" not in caplog.text


def test_the_api_and_the_page_say_when_the_deadline_has_passed(connect, tmp_path):
    client = connect(deadlines=Deadlines(work=1e-6))
    versions = {"old": TRIP, "new": TRIP}
    heavy = {"solve": TRIP, "check": TRIP, "diff": versions, "verify": TRIP | {"claim": "fee > 1"}}
    heavy |= {"investigations": OWN, "assess": {"snapshot": {"padding": " " * 2**16}}}
    for route, body in heavy.items():
        response = client.post(f"/v1/{route}", json=body)
        assert (response.status_code, "deadline" in response.json()["detail"]) == (504, True)
    page = client.post("/try", data=OWN)
    assert (page.status_code, "took too long" in page.text) == (504, True)
    assert not Engine(RuntimeConfig(data_dir=tmp_path / "data")).investigations()

    done = client.post("/v1/investigations", json=TRIP | {"facts": {"member": False}}).json()["id"]
    assert client.get(f"/v1/investigations/{done}/alternatives").status_code == 504
    result = client.get(f"/interviews/{done}/result")
    assert (result.status_code, "What would change it" in result.text) == (200, False)
    assert "What would change it" in connect().get(f"/interviews/{done}/result").text


def test_a_model_that_hangs_holds_up_nothing_else_and_a_full_lane_says_so(tmp_path):
    asked, released = threading.Semaphore(0), threading.Event()
    with ScriptedServer() as model, ThreadPoolExecutor(MAX_READINGS) as clients:
        model.script = lambda _: (asked.release(), released.wait(120), "")[-1]
        flags = "--ask", "--model", "scripted", "--model-url", model.url
        with serve(tmp_path, *flags) as server, httpx.Client(base_url=server.url) as client:
            client.timeout = 120
            case = client.post("/v1/cases", json={"topic": "Why are sales down?"}).json()["id"]
            trip = client.post("/v1/investigations", json=TRIP).json()["id"]
            words = {"turn_number": 1, "text": "I joined the club when I was thirty"}
            calls = [(f"/v1/investigations/{id}/replies", words) for id in (case, trip)]
            calls += [("/v1/solve", {"text": FOR_A_MODEL})] * (MAX_READINGS - 2)
            hanging = [clients.submit(client.post, path, json=body) for path, body in calls]
            assert all(asked.acquire(timeout=60) for _ in hanging)

            full = client.post("/v1/solve", json={"text": FOR_A_MODEL})
            page = client.post("/try", data={"text": FOR_A_MODEL})
            for response in (full, page):
                assert (response.status_code, response.headers["Retry-After"]) == (503, "2")
            for body in (TRIP, OWN):
                assert client.post("/v1/investigations", json=body).status_code == 201
            assert client.post("/v1/check", json=OWN).status_code == 200
            assert not any(request.done() for request in hanging)
            released.set()
            assert {request.result().status_code for request in hanging} == {200}
