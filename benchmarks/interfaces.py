"""One interview on each shape of rulebook, through Python, the command line, HTTP and MCP.

    python -m benchmarks.interfaces [--shapes survey tree] [--through python http]

Each shape is run at its usual size and at ten times that, and all interfaces must agree. Times are
the CPU time of the process that takes the turns, as Linux counts it. The first turn includes
loading and, on the command line, start-up. All but Python store each turn in SQLite.
"""

from __future__ import annotations

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from askfirst import Rulebook
from benchmarks.interviewer import ENGINE, play
from benchmarks.shaped_rulebooks import SHAPES
from tests.servers.running import serve

SEED = 1
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}


def cpu_clock(pid):
    """Reads the CPU time of another process, by the id that `clock_getcpuclockid` would give."""
    return lambda: time.clock_gettime(~pid << 3 | 2)


def askfirst(folder, *arguments):
    """The command as a child process, which keeps its data in the folder."""
    command = [sys.executable, "-m", "askfirst", *arguments]
    env = {**os.environ, "ASKFIRST_DATA_DIR": str(folder / "data")}
    return subprocess.Popen(command, env=env, text=True, **PIPES)


def exchange(process, line):
    """Send a line, and read a line of JSON."""
    print(line, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


@contextmanager
def python(folder):
    def run(name):
        held = []

        def first():
            held.append(ENGINE.start(Rulebook.load(folder / f"{name}.yaml")))
            return held[0].turn.to_dict()

        return play(first, lambda reply: held[0].reply(reply).to_dict(), SEED)

    yield run


@contextmanager
def cli(folder):
    def run(name):
        with askfirst(
            folder, "chat", "--ask", "--json", "--rules", folder / f"{name}.yaml"
        ) as chat:

            def respond(reply):
                typed = ("yes" if reply else "no") if isinstance(reply, bool) else reply
                return turn_of(exchange(chat, typed))

            def first():
                return turn_of(json.loads(chat.stdout.readline()))

            return play(first, respond, SEED, clock=cpu_clock(chat.pid))

    yield run


def turn_of(data):
    """The turn in a reply, which may wrap it."""
    return data.get("turn", data)


def by_requests(start, reply, pid):
    """Runs an interview through a server, given its two calls."""

    def run(name):
        latest = {}

        def first():
            latest.update(start({"rulebook": name}))
            return latest["turn"]

        def respond(value):
            latest.update(
                reply(latest["id"], {"turn_number": latest["turn_number"], "value": value})
            )
            return latest["turn"]

        return play(first, respond, SEED, clock=cpu_clock(pid))

    return run


@contextmanager
def http(folder):
    with (
        serve(folder / "data", "--ask", rules=folder) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{server.port}/v1", timeout=None) as client,
    ):

        def post(path, body):
            return client.post(f"/investigations{path}", json=body).raise_for_status().json()

        yield by_requests(
            lambda body: post("", body),
            lambda id, body: post(f"/{id}/replies", body),
            server.process.pid,
        )


@contextmanager
def mcp(folder):
    with askfirst(folder, "mcp", "--ask", "--rules", folder) as server:

        def request(method, params):
            message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            return exchange(server, json.dumps(message))["result"]

        def call(name, arguments):
            return request("tools/call", {"name": name, "arguments": arguments})[
                "structuredContent"
            ]

        client = {"name": "benchmark", "version": "1"}
        request(
            "initialize",
            {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client},
        )
        print('{"jsonrpc": "2.0", "method": "notifications/initialized"}', file=server.stdin)
        yield by_requests(
            lambda body: call("start_investigation", body),
            lambda id, body: call("reply", {"id": id, **body}),
            server.pid,
        )


def main():
    interfaces = {each.__name__: each for each in (python, cli, http, mcp)}
    shapes = {each.__name__: each for each in SHAPES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="+", choices=shapes, default=shapes)
    parser.add_argument("--through", nargs="+", choices=interfaces, default=interfaces)
    options = parser.parse_args()
    titles = "".join(f" | {name:>21}" for name in options.through)
    print(f"ms: the first turn, then the median and the worst reply\n{'':18}turns{titles}")
    with tempfile.TemporaryDirectory() as temporary, ExitStack() as stack:
        folder, names = Path(temporary), []
        for shape in map(shapes.get, options.shapes):
            for size in (SHAPES[shape], 10 * SHAPES[shape]):
                names.append(f"{shape.__name__}-{size}")
                (folder / f"{names[-1]}.yaml").write_text(shape(size))
        runs = [stack.enter_context(interfaces[name](folder)) for name in options.through]
        for name in names:
            results = [run(name) for run in runs]
            settled = [each["settled"] for each in results]
            if not settled[0] or settled.count(settled[0]) < len(settled):
                sys.exit(f"{name} ends in {settled}")
            line = f"{name:18}{len(results[0]['asked']):5}"
            for first, *replies in (each["ms"] for each in results):
                line += f" | {first:6.0f} {statistics.median(replies):7.1f} {max(replies):6.0f}"
            print(line, flush=True)


if __name__ == "__main__":
    main()
