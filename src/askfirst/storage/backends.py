"""What differs between SQLite and PostgreSQL.

Connections are in autocommit, so that one statement is one round trip and is committed when it
returns. Work of several statements opens a transaction with the backend's `begin`.
"""

from __future__ import annotations

import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from threading import Lock
from typing import Any, cast
from urllib.parse import unquote

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Executable,
    QueuePool,
    Table,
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
"""How long to wait in all for a free connection and for locks."""

_CREATING_FILE = Lock()
"""Closing a file drops every lock that the process has on it, SQLite's included."""


class Backend:
    """A database, and the steps that only some kinds of database need."""

    name: str
    """For messages. It never holds a password."""
    engine: Engine
    begin: str
    insert: Callable[[Table], postgresql.Insert | sqlite.Insert]
    """The dialect's own, which can say what to do on a conflict."""
    add_problem: Executable
    """Inserts a problem or, if another writer just has, holds that one until the commit."""
    writing: AbstractContextManager[Any] = nullcontext()
    """Held by each writer in this process."""
    chains_inserts = False
    """Whether one statement can insert into two tables, which saves a transaction's round trips."""
    has_one_writer = False
    """Whether writers take turns, and so gain by sharing a commit."""

    def wait_until(self, connection: Connection, deadline: float) -> None:
        """Make this connection give up on a lock at that `time.monotonic()`."""

    def queued(self, connection: Connection) -> AbstractContextManager[object]:
        """Wait for this process's other writers, where the database takes one at a time."""
        return self.writing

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
    has_one_writer = True

    def __init__(self, url: URL) -> None:
        in_memory = url.database in (None, "", ":memory:")
        self._file = None if in_memory else Path(str(url.database)).absolute()
        self.name = str(self._file or ":memory:")
        self.insert = sqlite.insert
        self.add_problem = sqlite.insert(problems)
        # Threads queue here, since SQLite makes its own waiters sleep and poll.
        self.writing = self._writer = Lock()
        self.engine = _engine(
            URL.create("sqlite", database=self.name),
            1 if in_memory else CONNECTIONS,
            connect_args={"timeout": WAIT_SECONDS, "check_same_thread": False},
        )
        event.listen(self.engine, "connect", self._configure)

    @staticmethod
    def _configure(connection: sqlite3.Connection, _: object) -> None:
        for setting in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
            connection.execute(f"PRAGMA {setting}")

    def wait_until(self, connection: Connection, deadline: float) -> None:
        connection.info["deadline"] = deadline

    @contextmanager
    def queued(self, connection: Connection) -> Iterator[None]:
        deadline = connection.info["deadline"]
        if not self._writer.acquire(timeout=max(0, deadline - time.monotonic())):
            raise TimeoutError("database is locked")
        try:
            seconds = max(1, round(deadline - time.monotonic()))
            if seconds != connection.info.get("seconds", WAIT_SECONDS):
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {seconds * 1000}")
                connection.info["seconds"] = seconds
            yield
        finally:
            self._writer.release()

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
        try:
            from askfirst.storage import libpq
        except ImportError:
            raise InputError("PostgreSQL needs an extra: pip install 'askfirst[all]'.") from None
        defaults = {
            "application_name": "askfirst",
            "connect_timeout": CONNECT_SECONDS,
            "keepalives_idle": 5,
            "keepalives_interval": 1,
            "tcp_user_timeout": WAIT_SECONDS * 1000,
        }
        self.name, connect = libpq.connector(url, defaults)
        self.insert = postgresql.insert
        self.add_problem = postgresql.insert(problems).on_conflict_do_update(
            index_elements=[problems.c.key], set_={"key": problems.c.key}
        )
        self.engine = _engine(
            "postgresql+psycopg://", CONNECTIONS, creator=connect, use_native_hstore=False
        )
        event.listen(self.engine, "handle_error", libpq.leave_a_standby)

    def wait_until(self, connection: Connection, deadline: float) -> None:
        cast(Any, connection.connection.driver_connection).deadline = deadline

    def exclude_migrators(self, connection: Connection) -> None:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({self._MIGRATION_LOCK})")


_SEVERAL_HOSTS = re.compile(
    r"(?P<start>postgres[\w+]*://(?:[^:/@]*(?::[^@]*)?@)?+)"
    r"(?P<hosts>[^/?@]*,[^/?@]*)(?P<rest>(?:[/?].*)?)"
)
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
    """SQLAlchemy's reading, once libpq's `host:port,host:port` has been moved to the query."""
    several = _SEVERAL_HOSTS.fullmatch(url) if isinstance(url, str) else None
    try:
        if several is None:
            return make_url(url)
        parsed = make_url(several["start"] + several["rest"])
        hosts = several["hosts"].split(",")
        return parsed.update_query_dict({"host": list(map(unquote, hosts))}, append=True)
    except ValueError:
        return None


def _engine(url: URL | str, connections: int, **options: Any) -> Engine:
    return create_engine(
        url,
        **options,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        poolclass=QueuePool,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=WAIT_SECONDS,
        pool_use_lifo=True,
    )
