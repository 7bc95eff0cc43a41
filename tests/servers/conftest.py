from contextlib import ExitStack, contextmanager

import pytest
from fastapi.testclient import TestClient

from askfirst import Engine, RuntimeConfig
from askfirst.surfaces.http.app import create_app
from askfirst.surfaces.http.settings import ServerSettings
from askfirst.surfaces.service.calls import Service
from askfirst.surfaces.service.catalog import RulebookCatalog
from tests.servers.running import RULEBOOKS


@contextmanager
def connected(data_dir, *, ask=True, rules=RULEBOOKS, database_url=None, **settings):
    """The client of a new server in this process."""
    config = RuntimeConfig(ask_serving_enabled=ask, data_dir=data_dir, database_url=database_url)
    with Engine(config) as engine:
        app = create_app(Service(engine, RulebookCatalog(rules)), ServerSettings(**settings))
        with TestClient(app, base_url="http://localhost") as client:
            yield client


@pytest.fixture
def connect(tmp_path):
    """Makes servers for this test alone, which share a store."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(connected(tmp_path / "data", **options))


@pytest.fixture(scope="session")
def client(tmp_path_factory):
    """A client of a server that the tests share."""
    with connected(tmp_path_factory.mktemp("served")) as client:
        yield client


@pytest.fixture(scope="session")
def _on_postgresql(_postgres_server, tmp_path_factory):
    _postgres_server.start()
    url = _postgres_server.new_schema()
    with connected(tmp_path_factory.mktemp("served"), database_url=url) as client:
        yield client


@pytest.fixture(params=["sqlite", "postgresql"])
def stored(request):
    """A client of a shared server on each database."""
    if request.param == "sqlite":
        return request.getfixturevalue("client")
    request.getfixturevalue("postgres")
    return request.getfixturevalue("_on_postgresql")
