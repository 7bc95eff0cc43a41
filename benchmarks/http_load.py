"""Turns a second over HTTP on loopback, beside a bare FastAPI route that makes one insert.

    python -m benchmarks.http_load [--seconds 12] [--clients 50] [--rulebook NAME] [--workers 1]
    python -m benchmarks.http_load --heavy

Both servers are one process with the same durability and connection pool. The client is a few
lines over a socket: a full HTTP client would be the bottleneck, and flatter the ratio. With
`--heavy`, interviews are timed alone and then beside eight clients that keep sending heavy work.
"""

import argparse
import asyncio
import random
import socket
import statistics
import tempfile
import time
from itertools import count
from pathlib import Path

import psutil
import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel
from pydantic_core import from_json, to_json
from sqlalchemy import Column, Integer, MetaData, Table, Text, insert

from askfirst.runtime.rulebook import EXAMPLES
from askfirst.storage.backends import backend_for
from tests.postgres import Postgres
from tests.servers.running import Served, serve

_FLAGS = ("--ask", "--rate-limit", 10**9)
WARM_UP_SECONDS = 2
ROUNDS = 4
HEAVY_CLIENTS = 8
_OWN_RULES = (EXAMPLES / "household-support.yaml").read_text("utf-8")
HEAVY = {
    "checks": lambda n: ("/v1/check", {"rulebook": "household-support"}),
    "large solves": lambda n: ("/v1/solve", {"rulebook": "city-benefits"}),
    "own rules": lambda n: ("/v1/solve", {"rules": f"{_OWN_RULES}\n# {n}"}),
}


class Connection:
    """One keep-alive connection that times its requests."""

    def __init__(self, streams, times):
        self._reader, self._writer = streams
        self._times = times

    async def post(self, path, body):
        started, data = time.perf_counter(), to_json(body)
        self._writer.write(
            b"POST %b HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
            b"Content-Length: %d\r\n\r\n%b" % (path.encode(), len(data), data)
        )
        head = await self._reader.readuntil(b"\r\n\r\n")
        reply = await self._reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{head.splitlines()[0]} {reply}")
        self._times.append(time.perf_counter() - started)
        return from_json(reply)


def some_reply(question, rng):
    """A reply that fits the question."""
    kind, low, high = question["type"], question["min"], question["max"]
    if kind == "boolean":
        return rng.random() < 0.5
    if question["choices"]:
        choice = rng.choice(question["choices"])
        return [choice] if question["many"] else choice
    if kind == "date":
        return min(high or "9999", max(low or "", f"{rng.randint(1945, 2005)}-06-15"))
    if kind == "text":
        return rng.choice(["Ada", "Ben", "Cleo"])
    low = int(low or 0)
    return rng.randint(low, low + 2 if kind == "list" else int(high or low + 2000))


def interviewing(rulebook):
    async def interview(connection, rng, running):
        progress = await connection.post("/v1/investigations", {"rulebook": rulebook})
        while running() and (question := progress["turn"]["question"]):
            body = {"turn_number": progress["turn_number"], "value": some_reply(question, rng)}
            progress = await connection.post(f"/v1/investigations/{progress['id']}/replies", body)

    return interview


async def insert_a_row(connection, rng, running):
    await connection.post("/rows", {"value": str(rng.random())})


async def drive(port, work, clients, seconds, seed):
    """Each request's time, and the time that they took in all."""
    times, started = [], time.perf_counter()

    def running():
        return time.perf_counter() < started + seconds

    async def client(number):
        streams = await asyncio.open_connection("127.0.0.1", port)
        connection, rng = Connection(streams, times), random.Random(f"{seed} {number}")
        while running():
            await work(connection, rng, running)
        streams[1].close()

    await asyncio.gather(*map(client, range(clients)))
    return times, time.perf_counter() - started


class Row(BaseModel):
    value: str


def serve_bare(url):
    backend = backend_for(url)
    rows = Table("bare", MetaData(), Column("id", Integer, primary_key=True), Column("value", Text))
    with backend.engine.connect() as connection:
        backend.tune(connection)
        rows.create(connection)
    app, add = FastAPI(), insert(rows)

    @app.post("/rows")
    def add_row(row: Row):
        with backend.engine.connect() as connection, backend.writing:
            connection.execute(add, {"value": row.value})
        return {"ok": True}

    listener = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def processor_seconds(server):
    process = psutil.Process(server.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children()))


def _settings(options, url):
    return {"rules": options.rules, "workers": options.workers, "database_url": url}


async def beside(request, port, options, seed):
    """The interviews' times while heavy requests run, and how many of those were answered."""
    numbers, answered, streams = count(seed * 10**6), [], []

    async def client():
        streams.append(await asyncio.open_connection("127.0.0.1", port))
        connection = Connection(streams[-1], answered)
        while not done:
            await connection.post(*request(next(numbers)))

    done = False
    clients = [asyncio.create_task(client()) for _ in range(HEAVY_CLIENTS if request else 0)]
    work = interviewing(options.rulebook)
    times, elapsed = await drive(port, work, options.clients, options.seconds / ROUNDS, seed)
    done, meanwhile = True, len(answered)
    await asyncio.gather(*clients)
    for _, writer in streams:
        writer.close()
    return times, elapsed, meanwhile


def compare_heavy(name, new_database, folder, options):
    """The loads take turns. The first round, in which the server starts processes, is left out."""
    with serve(folder, *_FLAGS, **_settings(options, new_database())) as server:
        runs = {label: [] for label in ("nothing", *HEAVY)}
        for seed in range(ROUNDS + 1):
            for label, measured in runs.items():
                measured.append(asyncio.run(beside(HEAVY.get(label), server.port, options, seed)))
    alone = None
    for label, (_, *measured) in runs.items():
        times = [each for run in measured for each in run[0]]
        cuts, elapsed = statistics.quantiles(times, n=100), sum(run[1] for run in measured)
        alone = alone or cuts[98]
        figures = f"{len(times) / elapsed:9.0f}{cuts[49] * 1000:11.1f}{cuts[98] * 1000:8.1f}"
        heavy = sum(run[2] for run in measured)
        print(f"{name:12}{label:12}{figures}{cuts[98] / alone:7.2f}{heavy:8}", flush=True)


def compare(name, new_database, folder, options):
    """The two servers take turns, so that a change in the machine's load touches both."""
    with (
        Served(["benchmarks.http_load", "--bare", new_database()]) as bare,
        serve(folder, *_FLAGS, **_settings(options, new_database())) as ours,
    ):
        loads = {
            "one insert": (bare, insert_a_row),
            "askfirst": (ours, interviewing(options.rulebook)),
        }
        runs = {label: [] for label in loads}
        for seed, seconds in enumerate([WARM_UP_SECONDS, *[options.seconds / ROUNDS] * ROUNDS]):
            for label, (server, work) in loads.items():
                before = processor_seconds(server)
                run = asyncio.run(drive(server.port, work, options.clients, seconds, seed))
                runs[label].append((*run, processor_seconds(server) - before))
    bare_rate = None
    for label, (_, *measured) in runs.items():
        times = [each for run in measured for each in run[0]]
        rate = len(times) / sum(run[1] for run in measured)
        cost = sum(run[2] for run in measured) / len(times) * 1000
        bare_rate = bare_rate or rate
        cuts = statistics.quantiles(times, n=100)
        figures = f"{rate:9.0f}{cuts[49] * 1000:11.0f}{cuts[98] * 1000:8.0f}{rate / bare_rate:7.2f}"
        print(f"{name:12}{label:12}{figures}{cost:8.2f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=12, help="for each server and database")
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--rules", type=Path, help="a folder, in place of the shipped examples")
    parser.add_argument("--rulebook", default="support-triage")
    parser.add_argument("--workers", type=int, default=1, help="askfirst's; the bare route has one")
    parser.add_argument("--heavy", action="store_true", help="beside heavy work, not a bare route")
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    parser.add_argument("--bare", metavar="URL", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.bare:
        return serve_bare(options.bare)
    print(f"{options.clients} concurrent interviews of {options.rulebook}")
    measure, what, last = compare, "server", "CPU ms"
    if options.heavy:
        measure, what, last = compare_heavy, "beside", "heavy"
    print(f"{'database':12}{what:12} a second  median ms  p99 ms  ratio{last:>8}")
    with tempfile.TemporaryDirectory() as folder:
        files = iter(["bare.db", "askfirst.db"])
        if options.only != "postgresql":
            measure("SQLite", lambda: f"sqlite:///{Path(folder, next(files))}", folder, options)
        if options.only != "sqlite":
            with Postgres() as postgres:
                measure("PostgreSQL", postgres.new_database, folder, options)
    return None


if __name__ == "__main__":
    main()
