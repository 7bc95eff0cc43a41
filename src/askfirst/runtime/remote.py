"""An Engine that may be killed at any moment, because another process does all of its storing.

It holds no connection, lock or file. Each read and write is a message to an ordinary Engine.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, cast

from askfirst.runtime.config import RuntimeConfig
from askfirst.runtime.engine import Engine
from askfirst.storage.places import Places
from askfirst.storage.records import Encoded, to_json

_WRITES = ("store.create", "store.append", "store.delete")


class Errand(NamedTuple):
    """A call of a method of the store, or of something else that is kept."""

    method: str
    args: tuple[Any, ...]
    options: dict[str, Any]

    @property
    def commits(self) -> bool:
        """Whether it changes an investigation, after which the client should get its reply."""
        return self.method in _WRITES

    def run(self, engine: Engine) -> Any:
        """Make the call, for the Engine that asked."""
        places = engine._runner.places
        assert places is not None
        if self.method == "store.delete":
            return engine.delete(self.args[0])
        part, _, method = self.method.partition(".")
        owner = places.store() if part == "store" else places.teaching
        return attrgetter(method)(owner)(*self.args, **self.options)


def remote_engine(config: RuntimeConfig, send: Callable[[Errand], Any]) -> Engine:
    """An Engine whose errands `send` has run, returning their results or raising their errors."""
    engine = Engine(config)
    if engine._runner.places:
        engine._runner.places = engine._runner.reader.places = cast(Places, _RemotePlaces(send))
    return engine


class _Remote:
    def __init__(self, send: Callable[[Errand], Any], name: str) -> None:
        self._send, self._name = send, name

    def __getattr__(self, name: str) -> _Remote:
        return _Remote(self._send, f"{self._name}.{name}")

    def __call__(self, *args: Any, **options: Any) -> Any:
        if "problem" in options:  # It may be large, and the other process is serving interviews.
            options["problem"] = Encoded(to_json(options["problem"]))
        return self._send(Errand(self._name, args, options))


class _RemotePlaces:
    forget = None
    """The other Engine uses its own."""

    def __init__(self, send: Callable[[Errand], Any]) -> None:
        self.store = partial(_Remote, send, "store")
        self.teaching = _Remote(send, "teaching")
