from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from askfirst import Engine, RuntimeConfig
from askfirst.surfaces.http.app import create_app
from askfirst.surfaces.http.settings import ServerSettings
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.shelf import Shelf
from tests.servers.running import RULEBOOKS


@pytest.fixture
def connect(tmp_path):
    """Makes a server in this process, and gives its client. Those of one test share a store."""
    with ExitStack() as stack:

        def connect(*, ask=True, rules=RULEBOOKS, database_url=None, **settings):
            config = RuntimeConfig(
                ask_serving_enabled=ask, data_dir=tmp_path / "data", database_url=database_url
            )
            service = Service(stack.enter_context(Engine(config)), Shelf(rules))
            app = create_app(service, ServerSettings(**settings))
            return stack.enter_context(TestClient(app, base_url="http://localhost"))

        yield connect


@pytest.fixture
def client(connect):
    return connect()


@pytest.fixture
def stored(connect, database_url):
    """A client of a server on each database."""
    return connect(database_url=database_url)
