"""A model's server as it really behaves, the cache, and each surface."""

import json
import logging
import pickle
import socket
import subprocess
import sys
import threading
import time
from datetime import UTC, datetime, timedelta
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from mcp import Client, StdioServerParameters

from askfirst.errors import ModelUnavailable
from askfirst.readers.models import server as client
from tests.model.servers import completion
from tests.model.test_checks import JAM, KEPT, SHELLS, SOLD, takings
from tests.servers.running import environment, serve

KEY = "sk-a-very-secret-key"
AT_ONCE = {"Retry_After_Ms": 1}
FAULTS = {
    "rate": lambda r: r.send({}, 429, **AT_ONCE),
    "500": lambda r: r.send({"error": {"message": f"no room for {KEY}"}}, 500, **AT_ONCE),
    "permission": lambda r: r.send({"error": {"message": f"bad key {KEY[:12]}"}}, 401),
    "no such model": lambda r: r.send({}, 404),
    "whole chat completion": lambda r: r.send(b"<html>Welcome</html>"),
    "completion": lambda r: r.send(completion(KEPT, finish=None)),
    "broke off": lambda r: r.send(b'{"choices": [', Content_Length=500),
    "in time": lambda r: time.sleep(0.6),
}


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_named_and_costs_nothing(server, engine, tmp_path, monkeypatch, caplog, cause):
    monkeypatch.setattr(client, "REPLY_SECONDS", 0.3 if cause == "in time" else 60)
    monkeypatch.setattr(client, "RETRIES", 0)
    caplog.set_level(logging.DEBUG)
    reader = engine(data_dir=tmp_path, model_key=KEY)
    server.script = FAULTS[cause]
    with pytest.raises(ModelUnavailable, match=cause) as raised:
        reader.start(SHELLS)
    assert not list(reader.investigations())
    server.says(KEPT, "28")
    monkeypatch.setattr(client, "REPLY_SECONDS", 60)
    assert engine(data_dir=tmp_path, model_key=KEY).start(SHELLS).turn.answers[0].value == 28
    assert server.requests[-1].headers["Authorization"] == f"Bearer {KEY}"
    assert KEY[:12] not in f"{raised.value}{caplog.text}{reader.config}"
    assert KEY.encode() not in everything_in(tmp_path) + pickle.dumps(reader)


def test_a_server_that_is_down(engine, monkeypatch):
    monkeypatch.setattr(client, "RETRIES", 0)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unanswered.getsockname()[1]}/v1"
        with pytest.raises(ModelUnavailable, match="cannot be reached"):
            engine(model_url=url).solve(SHELLS)


def test_a_passing_rate_limit_is_waited_out(server, engine):
    server.says(KEPT, "28")
    usual = server.script
    server.script = lambda r: usual(r) if len(server.requests) % 2 == 0 else FAULTS["rate"](r)
    assert engine().solve(SHELLS).answers[0].value == 28


def test_a_reply_that_ran_past_its_length_is_not_used(server, engine):
    server.script = lambda r: r.send(completion(f"{KEPT}\n# Answer: 28", finish="length"))
    assert not engine().solve(SHELLS).answers


def test_a_setting_that_the_model_rejects_is_left_out(server, engine):
    server.says(KEPT, "28")
    usual, error = server.script, {"error": {"message": "unsupported", "param": "temperature"}}
    server.script = lambda r: r.send(error, 400) if "temperature" in r.body else usual(r)
    assert engine().solve(SHELLS).answers[0].value == 28


def test_credentials_for_another_service_are_not_sent(server, engine, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Token: {KEY}\nauthorization: {KEY}")
    engine().solve(SHELLS)
    assert KEY not in str(server.requests[0].headers)


def test_readings_are_cached_by_text_and_model(server, engine, tmp_path):
    server.says(KEPT, "28")
    for model, requests in (("one", 3), ("one", 3), ("other", 6)):
        assert engine(data_dir=tmp_path, model=model).solve(SHELLS).answers[0].value == 28
        assert len(server.requests) == requests


def test_a_damaged_reading_is_made_again(server, engine, tmp_path):
    server.says(KEPT, "28")
    engine(data_dir=tmp_path).solve(SHELLS)
    for file in (tmp_path / "readings").rglob("*.json"):
        file.write_text("{")
    assert engine(data_dir=tmp_path).solve(SHELLS).answers[0].value == 28


def test_resuming_needs_no_model(server, engine, tmp_path):
    server.says(SOLD, takings)
    id = engine(data_dir=tmp_path).start(JAM).id
    turn = engine(data_dir=tmp_path, model=None, model_url=None).resume(id).reply("2")
    assert (turn.answers[0].value, turn.reading.model) == (36, "scripted")


@pytest.mark.parametrize("how", ["delete", "purge"])
def test_deleting_leaves_no_copy_of_the_text(server, engine, tmp_path, how):
    reader = engine(data_dir=tmp_path)
    server.says(SOLD, takings)
    id = reader.start(JAM).id
    assert b"jars of jam" in everything_in(tmp_path / "teaching")
    if how == "delete":
        server.says(KEPT, "28")
        reader.start(SHELLS)
        reader.delete(id)
        assert b"given_away" in everything_in(tmp_path / "readings")
    else:
        reader.purge(datetime.now(UTC) + timedelta(seconds=5))
    assert b" jar" not in everything_in(tmp_path)


def run(server, folder, *arguments, stdin=""):
    settings = environment(data_dir=folder / "data", model="scripted", model_url=server.url)
    command = [sys.executable, "-m", "askfirst", *map(str, arguments)]
    return subprocess.run(command, env=settings, input=stdin, capture_output=True, text=True)


def test_chat(server, tmp_path):
    server.says(SOLD, takings)
    printed = run(server, tmp_path, "chat", "--ask", JAM, stdin="2\n").stdout
    assert "The answer is $36." in printed
    assert "scripted" in printed


def test_a_batch_keeps_the_server_busy_and_does_not_pay_twice(server, tmp_path):
    rows = tmp_path / "rows.jsonl"
    texts = [SHELLS.replace("42", str(n)) for n in range(42, 54)]
    rows.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    together, down, served = threading.Barrier(4, timeout=30), {texts[-1]}, []

    def script(request):
        if request.text in down:
            return request.send({}, 503, **AT_ONCE)
        if request.style == "equations" and request.text in texts[:4]:
            together.wait()
        served.append((request.style, request.text))
        count = 42 + texts.index(request.text)
        equations = KEPT.replace("42", str(count))
        return equations if request.style == "equations" else f"Answer: {count - 14}"

    server.script = script
    stopped = run(server, tmp_path, "batch", rows)
    assert stopped.returncode == 2
    assert "503" in stopped.stderr
    down.clear()
    turns = map(json.loads, run(server, tmp_path, "batch", rows).stdout.splitlines())
    assert [turn["answers"][0]["value"] for turn in turns] == list(range(28, 40))
    assert len(served) == len(set(served)) == 36


def test_http(server, tmp_path):
    def post(**body):
        headers = {"Content-Type": "application/json"}
        try:
            with urlopen(Request(f"{app.url}/v1/solve", json.dumps(body).encode(), headers)) as got:
                return json.load(got)
        except HTTPError as error:
            with error:
                return error.code

    with serve(tmp_path, "--model", "scripted", "--model-url", server.url, model_key=KEY) as app:
        server.script = FAULTS["permission"]
        assert post(text=SHELLS) == 503
        server.says(KEPT, "28")
        assert post(text=SHELLS)["reading"] == {"by": "model", "model": "scripted"}
        assert post(text=SHELLS, model="other") in (400, 422)
        assert KEY[:12] not in app.log


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.mark.anyio
async def test_mcp(server, tmp_path):
    server.says(KEPT, "28")
    arguments = ["-m", "askfirst", "mcp", "--model", "scripted", "--model-url", server.url]
    process = StdioServerParameters(
        command=sys.executable, args=arguments, env=environment(data_dir=tmp_path)
    )
    async with Client(process) as assistant:
        turn = (await assistant.call_tool("solve", {"text": SHELLS})).structured_content
    assert (turn["answers"][0]["value"], turn["reading"]["by"]) == (28, "model")
