"""What differs between SQLite and PostgreSQL.

Connections are in autocommit, so that one statement is one round trip and is committed when it
returns. Work of several statements opens a transaction with the backend's `begin`.
"""

from __future__ import annotations

import sqlite3
import time
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from threading import Lock
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Executable,
    QueuePool,
    create_engine,
    event,
    make_url,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, OperationalError

from askfirst.errors import InputError
from askfirst.storage.files import make_private_folder
from askfirst.storage.tables import problems

CONNECTIONS = 16
"""The most that one store holds open."""
CONNECT_SECONDS = 3
WAIT_SECONDS = 10
"""How long to wait for a free connection, for SQLite's lock, or for a server that has vanished."""

_CREATING_FILE = Lock()
"""Closing a file drops every lock that the process has on it, SQLite's included."""


class Backend:
    """A database, and the steps that only some kinds of database need."""

    name: str
    """For messages. It never holds a password."""
    engine: Engine
    begin: str
    add_problem: Executable
    """Inserts a problem or, if another writer just has, holds that one until the commit."""
    writing: AbstractContextManager[Any] = nullcontext()
    """Held by each writer in this process."""
    chains_inserts = False
    """Whether one statement can insert into two tables, which saves a transaction's round trips."""

    def create(self) -> None:
        """Make the database exist, before the first connection."""

    def exclude_migrators(self, connection: Connection) -> None:
        """Keep other processes from migrating until this transaction ends."""

    def tune(self, connection: Connection) -> None:
        """Change the database's own settings, once it is known to be ours."""

    def scrub(self, connection: Connection) -> None:
        """Remove the traces of deleted rows."""


class Sqlite(Backend):
    """A file. `BEGIN IMMEDIATE` excludes every other writer, migrators included."""

    begin = "BEGIN IMMEDIATE"

    def __init__(self, url: URL) -> None:
        in_memory = url.database in (None, "", ":memory:")
        self._file = None if in_memory else Path(str(url.database)).absolute()
        self.name = str(self._file or ":memory:")
        self.add_problem = sqlite.insert(problems)
        # Threads queue here, since SQLite makes its own waiters sleep and poll.
        self.writing = Lock()
        self.engine = _engine(
            URL.create("sqlite", database=self.name),
            connections=1 if in_memory else CONNECTIONS,
            connect_args={"timeout": WAIT_SECONDS, "check_same_thread": False},
        )
        event.listen(self.engine, "connect", self._configure)

    @staticmethod
    def _configure(connection: sqlite3.Connection, _: object) -> None:
        for setting in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
            connection.execute(f"PRAGMA {setting}")

    def create(self) -> None:
        # SQLite gives its journals the permissions of the file.
        if self._file:
            make_private_folder(self._file.parent)
            with _CREATING_FILE, suppress(FileExistsError):
                self._file.touch(mode=0o600, exist_ok=False)

    def tune(self, connection: Connection) -> None:
        self._insist(connection, "PRAGMA journal_mode = WAL")

    def scrub(self, connection: Connection) -> None:
        self._insist(connection, "PRAGMA wal_checkpoint(TRUNCATE)")

    @staticmethod
    def _insist(connection: Connection, pragma: str) -> None:
        """Repeat a pragma that, unlike other statements, does not always wait for a busy file."""
        deadline = time.monotonic() + WAIT_SECONDS
        while time.monotonic() < deadline:
            try:
                # A checkpoint that was blocked reports 1.
                if connection.exec_driver_sql(pragma).scalar() != 1:
                    return
            except OperationalError as error:
                if getattr(error.orig, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                    raise
            time.sleep(0.01)


class Postgres(Backend):
    """A server that any number of replicas share."""

    begin = "BEGIN ISOLATION LEVEL READ COMMITTED"
    chains_inserts = True
    _MIGRATION_LOCK = int.from_bytes(b"askfirst")

    def __init__(self, url: URL) -> None:
        if "@" in (url.host or ""):
            raise InputError("In the database URL, write an @ in the password as %40.")
        self.name = str(URL.create("postgresql", None, None, url.host, url.port, url.database))
        self.add_problem = postgresql.insert(problems).on_conflict_do_update(
            index_elements=[problems.c.key], set_={"key": problems.c.key}
        )
        defaults = {
            "application_name": "askfirst",
            "connect_timeout": CONNECT_SECONDS,
            "keepalives_idle": WAIT_SECONDS // 2,
            "keepalives_interval": 1,
            "tcp_user_timeout": WAIT_SECONDS * 1000,
        }
        try:
            self.engine = _engine(
                url.set(drivername="postgresql+psycopg"),
                connections=CONNECTIONS,
                connect_args={
                    key: value for key, value in defaults.items() if key not in url.query
                },
            )
        except ImportError:
            raise InputError("PostgreSQL needs an extra: pip install 'askfirst[all]'.") from None

    def exclude_migrators(self, connection: Connection) -> None:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({self._MIGRATION_LOCK})")


_BACKENDS = {"sqlite": Sqlite, "postgresql": Postgres, "postgres": Postgres}


def backend_for(url: str | URL) -> Backend:
    """The database at a URL, not yet connected. Errors do not echo the URL, for its password."""
    with suppress(ArgumentError):
        parsed = _parse(url)
        if parsed and (backend := _BACKENDS.get(parsed.get_backend_name())):
            return backend(parsed)
    raise InputError(
        "The database URL must look like postgresql://user:password@host:5432/name "
        "or sqlite:///path/to/file.db."
    )


def _parse(url: str | URL) -> URL | None:
    try:
        return make_url(url)
    except ValueError:
        return None


def _engine(url: URL, *, connections: int, connect_args: dict[str, Any]) -> Engine:
    return create_engine(
        url,
        connect_args=connect_args,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        poolclass=QueuePool,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=WAIT_SECONDS,
        pool_use_lifo=True,
    )
