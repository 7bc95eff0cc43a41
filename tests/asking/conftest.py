import pytest

from askfirst.asking import render


@pytest.fixture
def break_rendering(monkeypatch):
    """Call it to make every story's slot unmapped from then on."""
    return lambda: monkeypatch.setattr(render, "STORY_FORMS", {})
