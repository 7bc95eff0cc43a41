"""The checks on recorded readings: what SmolLM3-3B really replied, played back by a server."""

import json

import pytest

from tests.model.recorded import FILE, PROBLEMS, outcome

REPLIES = json.loads(FILE.read_text("utf-8"))["replies"]


@pytest.mark.parametrize(("text", "reply", "values"), PROBLEMS)
def test_recorded_readings(server, engine, text, reply, values):
    server.script = lambda request: REPLIES[f"{request.style}: {request.text}"]
    assert outcome(engine(), text, reply) == values
    assert server.requests
