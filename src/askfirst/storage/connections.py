"""Running work on a database that is up, and at this release's revision."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from sqlalchemy import Connection, Executable
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from askfirst.errors import StoreUnavailable
from askfirst.storage import backends, migrations
from askfirst.storage.backends import Backend

T = TypeVar("T")


class Connections:
    """Migrates on first use, and turns each failure of the database into StoreUnavailable."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._ready = False

    def run(self, work: Callable[[Connection], T], seconds: float | None = None) -> T:
        """Give `work` a connection, and a fresh one if the first dies.

        The first may die after a commit and before its acknowledgement, so `work` must be safe to
        repeat. All the waiting, for connections and for locks, shares one limit.
        """
        deadline = time.monotonic() + (seconds or backends.WAIT_SECONDS)
        try:
            try:
                return self._attempt(work, deadline)
            except DBAPIError as error:
                if not error.connection_invalidated or time.monotonic() > deadline:
                    raise
                return self._attempt(work, deadline)
        except DBAPIError as error:
            cause = str(error.orig).strip().partition("\n")[0]
        except PoolTimeout:
            cause = "every connection is busy"
        except OSError as error:
            cause = str(error)
        raise StoreUnavailable(f"The database {self.backend.name} cannot be used: {cause}")

    def write(self, statement: Executable, *, scrub: bool = False) -> int:
        """Commit one statement that is safe to repeat, and count the rows that it touched."""

        def work(connection: Connection) -> int:
            with self.backend.queued(connection):
                count = connection.execute(statement).rowcount
            if scrub:
                self.backend.scrub(connection)
            return count

        return self.run(work)

    @contextmanager
    def transaction(self, connection: Connection) -> Iterator[None]:
        """Commit all of the statements inside, or none."""
        with self.backend.queued(connection):
            connection.exec_driver_sql(self.backend.begin)
            try:
                yield
                connection.commit()
            except BaseException:
                connection.rollback()
                raise

    def _attempt(self, work: Callable[[Connection], T], deadline: float) -> T:
        if not self._ready:
            self.backend.create()
        with self.backend.engine.connect() as connection:
            self.backend.wait_until(connection, deadline)
            if not self._ready:
                self._prepare(connection)
            return work(connection)

    def _prepare(self, connection: Connection) -> None:
        if self._is_behind(connection):
            with self.transaction(connection):
                self.backend.exclude_migrators(connection)
                if self._is_behind(connection):
                    migrations.upgrade(connection)
        self.backend.tune(connection)
        self._ready = True

    def _is_behind(self, connection: Connection) -> bool:
        revisions = migrations.revisions_of(connection)
        for revision in revisions:
            if revision not in migrations.REVISIONS:
                raise StoreUnavailable(
                    f"The database {self.backend.name} is from a newer release of askfirst, or "
                    f"from another program (its revision is {revision!r}). It has not been "
                    "changed. Upgrade askfirst, or use another database."
                )
        return migrations.REVISIONS[-1] not in revisions
