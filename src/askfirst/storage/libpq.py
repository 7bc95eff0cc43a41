"""Connections to PostgreSQL that keep no state on the server, and never wait for ever.

A pooler in transaction mode, such as PgBouncer, gives each transaction to any server connection.
So nothing is prepared, and the lock timeout is sent with each statement, in the same round trip.
"""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Self
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import make_conninfo
from psycopg.pq import TransactionStatus
from sqlalchemy import URL
from sqlalchemy.engine import ExceptionContext

from askfirst.errors import InputError

GRACE_SECONDS = 5
"""How much longer than for a lock to wait for a server, or a pooler, that says nothing."""

_ADDRESS = re.compile(r"\[(.*)\](?::(\d*))?|([^:]*):(\d*)|(.*)", re.DOTALL)


class _Connection(psycopg.Connection[Any]):
    deadline: float | None = None

    def seconds_left(self) -> int:
        return max(1, round(self.deadline - time.monotonic())) if self.deadline else GRACE_SECONDS

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or self.seconds_left() + GRACE_SECONDS)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status != TransactionStatus.ACTIVE:
                raise
            self.pgconn.finish()
            raise psycopg.OperationalError("the server did not answer in time") from None


class _Cursor(psycopg.ClientCursor[Any]):
    def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
        assert isinstance(self.connection, _Connection)
        limit = f"SET LOCAL lock_timeout = '{self.connection.seconds_left()}s'; "
        super().execute(limit + query, params, **options)
        self.nextset()
        return self


def connector(url: URL, defaults: Mapping[str, object]) -> tuple[str, Callable[[], Any]]:
    """The database's name, without its password, and a function that connects to it."""
    if "@" in (url.host or ""):
        raise InputError("In the database URL, write an @ in the password as %40.")
    given = {"user": url.username, "password": url.password, "dbname": url.database}
    given |= {"host": url.host and unquote(url.host), "port": (url.port and str(url.port)) or None}
    given |= {key: ",".join(values) for key, values in url.normalized_query.items()}
    given.pop("prepare_threshold", None)
    found = [_ADDRESS.fullmatch(each) for each in (given["host"] or "").split(",")]
    hosts = [each[1] or each[3] or each[5] or "" for each in found if each]
    ports = [each[2] or each[4] or "" for each in found if each]
    given |= {"host": ",".join(hosts), "port": ",".join(ports) if any(ports) else given["port"]}
    settings: dict[str, Any] = {**defaults}
    if len(hosts) > 1:
        settings["target_session_attrs"] = "read-write"
    settings |= {key: value for key, value in given.items() if value}
    # Only ASCII is stored, so this suits a database of any encoding, even one that has none.
    settings["client_encoding"] = "UTF8"
    try:
        conninfo = make_conninfo("", **settings)
    except (psycopg.Error, TypeError, ValueError):
        known = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
        odd = ", ".join(sorted(key for key in settings.keys() - known if key.isidentifier()))
        raise InputError(f"The database URL has a parameter that libpq lacks: {odd}") from None
    place = ":".join(filter(None, (given["host"], given["port"])))
    connect = partial(_Connection.connect, conninfo, autocommit=True, cursor_factory=_Cursor)
    return f"postgresql://{place}/{given['dbname'] or ''}", connect


def leave_a_standby(context: ExceptionContext) -> None:
    """A server that has turned read-only counts as lost, so that the retry finds the primary."""
    if isinstance(context.original_exception, psycopg.errors.ReadOnlySqlTransaction):
        context.is_disconnect = True
