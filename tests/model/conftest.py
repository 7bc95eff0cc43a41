from contextlib import ExitStack

import pytest

from askfirst import Engine, RuntimeConfig
from tests.model.servers import ScriptedServer


@pytest.fixture
def server():
    with ScriptedServer() as server:
        yield server


@pytest.fixture
def engine(server):
    """Makes Engines whose model is the scripted server, with the gate on."""
    settings = {"ask_serving_enabled": True, "model": "scripted", "model_url": server.url}
    with ExitStack() as stack:
        yield lambda **more: stack.enter_context(Engine(RuntimeConfig(**settings | more)))
