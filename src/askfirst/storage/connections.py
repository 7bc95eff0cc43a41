"""Running work on a database that is up, and at this release's revision."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from askfirst.errors import StoreUnavailable
from askfirst.storage import migrations
from askfirst.storage.backends import Backend

T = TypeVar("T")


class Connections:
    """Migrates on first use, and turns each failure of the database into StoreUnavailable."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._ready = False

    def run(self, work: Callable[[Connection], T]) -> T:
        """Give `work` a connection, and a fresh one if the first had died in the pool."""
        try:
            try:
                return self._attempt(work)
            except DBAPIError as error:
                if not error.connection_invalidated:
                    raise
                return self._attempt(work)
        except DBAPIError as error:
            cause = str(error.orig).strip().partition("\n")[0]
        except PoolTimeout:
            cause = "every connection is busy"
        except OSError as error:
            cause = str(error)
        raise StoreUnavailable(f"The database {self._backend.name} cannot be used: {cause}")

    @contextmanager
    def transaction(self, connection: Connection) -> Iterator[None]:
        """Commit all of the statements inside, or none."""
        with self._backend.writing:
            connection.exec_driver_sql(self._backend.begin)
            try:
                yield
                connection.commit()
            except BaseException:
                connection.rollback()
                raise

    def _attempt(self, work: Callable[[Connection], T]) -> T:
        if not self._ready:
            self._prepare()
        with self._backend.engine.connect() as connection:
            return work(connection)

    def _prepare(self) -> None:
        self._backend.create()
        with self._backend.engine.connect() as connection:
            if self._is_behind(connection):
                with self.transaction(connection):
                    self._backend.exclude_migrators(connection)
                    if self._is_behind(connection):
                        migrations.upgrade(connection)
            self._backend.tune(connection)
        self._ready = True

    def _is_behind(self, connection: Connection) -> bool:
        revisions = migrations.revisions_of(connection)
        for revision in revisions:
            if revision not in migrations.REVISIONS:
                raise StoreUnavailable(
                    f"The database {self._backend.name} is from a newer release of askfirst, or "
                    f"from another program (its revision is {revision!r}). It has not been "
                    "changed. Upgrade askfirst, or use another database."
                )
        return migrations.REVISIONS[-1] not in revisions
