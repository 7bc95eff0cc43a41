"""Running it: the command, its logs and metrics, retention, replicas and a failing database."""

import json
import logging
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from fastapi.testclient import TestClient
from prometheus_client.parser import text_string_to_metric_families

from askfirst.surfaces.http.monitoring import LogFormatter
from askfirst.surfaces.service.calls import Service
from tests.servers.running import environment, serve

TRIP = {"rulebook": "trip"}


def start(client):
    return "/v1/investigations/" + client.post("/v1/investigations", json=TRIP).json()["id"]


def reply(client, path, turn_number, value):
    return client.post(f"{path}/replies", json={"turn_number": turn_number, "value": value})


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize("workers", [1, 3])
def test_the_command_logs_no_answers_and_finishes_requests_before_it_stops(tmp_path, workers):
    with (
        serve(tmp_path, "--ask", workers=workers) as server,
        httpx.Client(base_url=server.url, timeout=60) as client,
    ):
        assert "asking on" in server.greeting
        path = start(client)
        reply(client, path, 1, "aubergine")
        client.post("/v1/solve", json=TRIP | {"facts": {"age": "aubergine"}})
        client.get("/aubergine?aubergine")

        body = json.dumps(TRIP).encode()
        with socket.create_connection(("127.0.0.1", server.port)) as slow:
            slow.sendall(
                b"POST /v1/investigations HTTP/1.1\r\nHost: localhost\r\n"
                b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n" % len(body)
            )
            eventually(lambda: "askfirst_requests_in_flight 2.0" in client.get("/metrics").text)
            server.process.send_signal(signal.SIGTERM)
            eventually(lambda: not accepts_connections(server.port))
            slow.sendall(body)
            assert slow.recv(12) == b"HTTP/1.1 201"
        assert server.process.wait(60) == 0

        assert "aubergine" not in server.log
        assert path.rpartition("/")[2] not in server.log
        lines = [json.loads(line) for line in server.log.splitlines()]
    assert (lines[1]["route"], lines[1]["status"]) == ("/v1/investigations/{id}/replies", 200)
    assert lines[-1]["message"] == "stopped"


def test_workers_share_the_rate_limit_and_the_metrics_and_are_replaced(tmp_path, database_url):
    flags = "--ask", "--rate-limit", 40
    with serve(tmp_path, *flags, workers=2, database_url=database_url) as server:
        parent = psutil.Process(server.process.pid)
        eventually(lambda: len(parent.children()) == 2)
        first, second = parent.children()

        def client():
            return httpx.Client(base_url=server.url, timeout=60)

        second.suspend()
        with client() as on_first:
            path = start(on_first)
            on_first.get("/healthz")
        second.resume()
        first.kill()
        with client() as on_second:
            assert reply(on_second, path, 1, False).json()["turn"]["terminal"] == "ANSWERED"
            eventually(lambda: len(parent.children()) == 2 and first not in parent.children())
            metrics = on_second.get("/metrics").text
            assert 'route="/v1/investigations",status="201"} 1.0' in metrics
            assert 'route="/v1/investigations/{id}/replies",status="200"} 1.0' in metrics
            assert 'process_cpu_seconds_total{worker="' in metrics
            assert on_second.post("/v1/check", json=TRIP).status_code == 200
            statuses = [on_second.get("/v1/server").status_code for _ in range(37)]
            assert statuses == [200] * 36 + [429]
        descendants = parent.children(recursive=True)
    eventually(lambda: not any(map(is_alive, descendants)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def accepts_connections(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def complaint(*arguments, **settings):
    command, variables = [sys.executable, *arguments], environment(**settings)
    done = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    return done.stderr


def test_a_port_in_use_is_a_clear_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = complaint("-m", "askfirst", "serve", data_dir=tmp_path, port=port)
    assert f"cannot listen on 127.0.0.1:{port}" in said


def test_a_malformed_database_url_stops_the_server_starting(tmp_path):
    said = complaint("-m", "askfirst", "serve", data_dir=tmp_path, port=0, database_url="nonsense")
    assert "database URL" in said


@pytest.mark.parametrize(("command", "library"), [("serve", "uvicorn"), ("mcp", "mcp")])
def test_without_the_extras_a_server_says_how_to_install_them(command, library):
    script = (
        f"import sys; sys.modules['{library}'] = None; import askfirst.surfaces.cli as c; c.main()"
    )
    assert 'pip install ".[all]"' in complaint("-c", script, command)


def test_a_fault_is_logged_by_its_place_and_not_its_message():
    answer = "aubergine"
    try:
        int(answer)
    except ValueError:
        record = logging.makeLogRecord({"msg": "failed", "exc_info": sys.exc_info()})
    line = LogFormatter().format(record)
    assert "test_operation.py" in line
    assert "ValueError" in line
    assert answer not in line


def test_a_fault_is_a_500_that_gives_nothing_away(client, monkeypatch):
    monkeypatch.setattr(Service, "solve", lambda *_: int("aubergine"))
    quiet = TestClient(client.app, base_url="http://localhost", raise_server_exceptions=False)
    response = quiet.post("/v1/solve", json=TRIP)
    assert response.status_code == 500
    assert "aubergine" not in response.json()["detail"]


def test_metrics_count_requests_by_route_and_turns_by_ending(connect):
    client = connect()
    for path in (start(client), start(client)):
        reply(client, path, 1, False)
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(client.get("/metrics").text)
        for sample in family.samples
    }
    assert samples["askfirst_requests_total", "POST", "/v1/investigations/{id}/replies", "200"] == 2
    assert samples["askfirst_request_seconds_count", "/v1/investigations"] == 2
    assert samples["askfirst_turns_total", "conclude", "ANSWERED"] == 2


def test_retention_deletes_only_what_has_outlived_it(connect, database_url):
    keeper = connect(database_url=database_url, keep_days=1)
    path = start(keeper)
    assert connect(database_url=database_url, keep_days=1).get(path).status_code == 200
    connect(database_url=database_url, keep_days=1e-9)
    eventually(lambda: keeper.get(path).status_code == 404)


def test_replicas_that_start_together_take_each_others_turns(connect, database_url):
    replicas = [connect(database_url=database_url) for _ in range(3)]
    with ThreadPoolExecutor() as together:
        paths = list(together.map(start, replicas))
    reply(replicas[1], paths[0], 1, True)
    assert reply(replicas[2], paths[0], 2, 30).json()["turn"]["answers"][0]["value"] == 8
    assert len({replica.get(paths[0]).text for replica in replicas}) == 1
    replicas[1].delete(paths[0])
    assert replicas[2].get(paths[0]).status_code == 404


def test_a_replica_that_is_behind_learns_so_from_its_write(connect, database_url):
    behind, other = (connect(database_url=database_url) for _ in range(2))
    taken, repeated, deleted = (start(behind) for _ in range(3))
    reply(other, taken, 1, True)
    first = reply(other, repeated, 1, True)
    other.delete(deleted)
    assert reply(behind, taken, 1, False).status_code == 409
    assert reply(behind, repeated, 1, True).json() == first.json()
    assert reply(behind, deleted, 1, True).status_code == 404


def test_of_rival_replies_on_two_replicas_exactly_one_wins(connect, database_url):
    replicas = [connect(database_url=database_url) for _ in range(2)]
    path = start(replicas[0])
    reply(replicas[0], path, 1, True)
    with ThreadPoolExecutor(8) as rivals:
        sent = rivals.map(lambda age: reply(replicas[age % 2], path, 2, age), range(8))
        statuses = [response.status_code for response in sent]
    assert sorted(statuses) == [200] + [409] * 7
    assert replicas[1].get(path).json()["answers"][-1]["value"] == statuses.index(200)


def test_with_the_database_down_requests_get_503_and_then_recover(connect, postgres):
    url = postgres.new_database()
    client = connect(database_url=url)
    path = start(client)
    postgres.stop()
    latecomer = connect(database_url=url, keep_days=1)
    failed = [
        client.get("/healthz"),
        client.get(path),
        reply(client, path, 1, False),
        latecomer.post("/v1/investigations", json=TRIP),
    ]
    assert [response.status_code for response in failed] == [503] * 4
    assert not any(str(postgres.port) in response.text for response in failed)
    assert client.post("/v1/solve", json=TRIP).status_code == 200
    postgres.start()
    assert reply(client, path, 1, False).json()["turn"]["terminal"] == "ANSWERED"
    assert latecomer.get(path).json()["turn_number"] == 2
