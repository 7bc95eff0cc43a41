import pytest

from askfirst import Engine, RuntimeConfig


@pytest.fixture(scope="session")
def asking():
    return Engine(RuntimeConfig(ask_serving_enabled=True))
