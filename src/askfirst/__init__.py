"""askfirst answers when the facts settle the answer, and otherwise asks the question that matters.

These names are the whole public API. Each is imported when first used, so that a program that
only calls `assess` loads neither the readers nor the solver.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from askfirst.asking.gate import ask_serving_enabled
    from askfirst.assessment import assess
    from askfirst.behaviour import select_behaviour
    from askfirst.errors import InputError
    from askfirst.investigation.turn import Turn
    from askfirst.runtime.config import RuntimeConfig
    from askfirst.runtime.deciding import Decision
    from askfirst.runtime.engine import Engine
    from askfirst.runtime.investigation import Investigation
    from askfirst.runtime.rulebook import Rulebook
    from askfirst.tools.check import check
    from askfirst.tools.diff import diff

__all__ = [
    "Decision",
    "Engine",
    "InputError",
    "Investigation",
    "Rulebook",
    "RuntimeConfig",
    "Turn",
    "ask_serving_enabled",
    "assess",
    "check",
    "diff",
    "select_behaviour",
]

_HOMES = {
    "Decision": "runtime.deciding",
    "Engine": "runtime.engine",
    "InputError": "errors",
    "Investigation": "runtime.investigation",
    "Rulebook": "runtime.rulebook",
    "RuntimeConfig": "runtime.config",
    "Turn": "investigation.turn",
    "ask_serving_enabled": "asking.gate",
    "assess": "assessment",
    "check": "tools.check",
    "diff": "tools.diff",
    "select_behaviour": "behaviour",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'askfirst' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"askfirst.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
