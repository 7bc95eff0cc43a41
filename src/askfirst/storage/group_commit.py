"""One commit for the writes of all the threads that are waiting, where writers must take turns."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from askfirst.errors import StoreUnavailable
from askfirst.storage import backends
from askfirst.storage.connections import Connections


@dataclass
class _Write:
    run: Callable[[Connection], bool]
    deadline: float
    outcome: bool | StoreUnavailable | None = None


class GroupCommit:
    """Whoever finds no commit under way makes the next, so a lone writer waits for nobody."""

    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._changed = threading.Condition(threading.Lock())
        self._waiting: list[_Write] = []
        self._is_committing = False

    def __call__(self, run: Callable[[Connection], bool]) -> bool:
        """True once the write is committed. If False it is not, and must be tried by itself.

        `run` says whether it wrote. Should any write in a group break a constraint, none is kept.
        """
        write, group = _Write(run, time.monotonic() + backends.WAIT_SECONDS), []
        with self._changed:
            self._waiting.append(write)
            while self._is_committing and write.outcome is None:
                self._changed.wait()
            if write.outcome is None:
                group, self._waiting, self._is_committing = self._waiting, [], True
        if group:
            self._commit(group)
        if isinstance(write.outcome, StoreUnavailable):
            raise StoreUnavailable(write.outcome.message)
        return bool(write.outcome)

    def _commit(self, group: list[_Write]) -> None:
        def work(connection: Connection) -> list[bool]:
            try:
                with self._connections.transaction(connection):
                    return [write.run(connection) for write in group]
            except IntegrityError:
                return [False] * len(group)

        outcomes: list[bool | StoreUnavailable] = [False] * len(group)
        try:
            seconds = max(0.001, group[0].deadline - time.monotonic())
            outcomes = [*self._connections.run(work, seconds)]
        except StoreUnavailable as error:
            outcomes = [error] * len(group)
        finally:
            with self._changed:
                for write, outcome in zip(group, outcomes, strict=True):
                    write.outcome = outcome
                self._is_committing = False
                self._changed.notify_all()
