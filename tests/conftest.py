import os

import pytest

from askfirst import Engine, RuntimeConfig

pytest_plugins = ["tests.postgres"]


@pytest.fixture(autouse=True)
def _private_settings(monkeypatch, tmp_path_factory):
    """No test sees the developer's settings, or writes to their data directory."""
    for name in [name for name in os.environ if name.startswith("ASKFIRST_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "home"))


@pytest.fixture
def asking():
    """An Engine with the gate on, which stores nothing."""
    return Engine(RuntimeConfig(ask_serving_enabled=True))
