"""A teaching sink as a table, which every replica on the database writes to.

A busy server sees the same question on turn after turn, and a second write would double the
database's work for each. So it counts those repeats in memory, and adds them up once a second.
"""

from __future__ import annotations

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import partial
from typing import Any

from sqlalchemy import Connection, Executable, Table, bindparam, case, delete, func, select, update

from askfirst.errors import InputError
from askfirst.storage import sinks
from askfirst.storage.backends import Backend
from askfirst.storage.connections import Connections
from askfirst.storage.records import Document, digest, to_json

WRITES_A_SECOND = 20
"""Past this many sightings in a second, repeats wait for the end of it."""
PATIENCE_SECONDS = 2
"""How long a turn waits for its sink; and, after a failure, how long the sink is left alone."""
_REMEMBERED = 10_000

_log = logging.getLogger(sinks.__name__)


class SharedSink:
    """Does what `Sink` does. `connect` gives the database, and may raise InputError."""

    def __init__(self, table: Table, connect: Callable[[], Connections]) -> None:
        self._table, self._connect = table, connect
        self._lock = threading.Lock()
        self._stored: set[str] = set()
        self._repeats: Counter[str] = Counter()
        self._timer: threading.Timer | None = None
        self._second = self._sightings = 0
        self._failed_at: float | None = None
        self._unmeasured = sinks.MAX_SINK_BYTES
        """How much this process has added since the table's size was last checked."""

    def record(self, item: Mapping[str, Any]) -> None:
        """Count one more sighting of an item. A spell of failures is logged, and never raised."""
        key, now = sinks.key_of(item), time.monotonic()
        with self._lock:
            self._sightings = self._sightings + 1 if int(now) == self._second else 1
            self._second = int(now)
            if self._sightings > WRITES_A_SECOND and key in self._stored:
                self._repeats[key] += 1
                if self._timer is None:
                    self._timer = threading.Timer(1, self.flush)
                    self._timer.daemon = False  # A process that ends waits for its counts.
                    self._timer.start()
                return
        if (size := _size(item)) > sinks.MAX_SINK_BYTES // 10:
            _log.warning("An item of %d bytes is too large for %s", size, self._table.name)
        elif self._failed_at is None or now > self._failed_at + PATIENCE_SECONDS:
            self._quietly(partial(self._write, key, item, datetime.now(UTC)))

    def flush(self) -> None:
        """Add the repeats that are waiting. An item that was deleted meanwhile stays deleted."""
        with self._lock:
            repeats, self._repeats = self._repeats, Counter()
            if self._timer:
                self._timer.cancel()
            self._timer = None
        its, now = self._table.c, datetime.now(UTC)
        add = update(self._table).where(its.key == bindparam("which"), its.last_seen != now)
        add = add.values(seen=its.seen + bindparam("more"), last_seen=now)

        def work(connections: Connections, connection: Connection) -> None:
            with connections.transaction(connection):
                for key, more in sorted(repeats.items()):
                    if not connection.execute(add, {"which": key, "more": more}).rowcount:
                        self._stored.discard(key)

        if repeats:
            self._quietly(work)

    def items(self) -> list[Document]:
        """The items with their `count` and `last_seen` time, the most frequent first."""
        self.flush()
        its = self._table.c
        query = select(its.item, its.seen, its.last_seen)
        query = query.order_by(its.seen.desc(), its.last_seen.desc())
        return [
            {**item, "count": seen, "last_seen": last_seen.isoformat(timespec="seconds")}
            for item, seen, last_seen in self._connect().run(lambda c: c.execute(query).all())
        ]

    def clear(self) -> int:
        """Remove every item, and count them."""
        self.flush()
        self._stored.clear()
        return self._connect().write(delete(self._table), scrub=True)

    def _write(
        self,
        key: str,
        item: Mapping[str, Any],
        now: datetime,
        connections: Connections,
        connection: Connection,
    ) -> None:
        backend = connections.backend
        add = sighting(backend, self._table, item, 1, now, once=True)
        with backend.queued(connection):
            if connection.scalar(add) == 1:
                self._unmeasured += _size(item)
            if self._unmeasured > sinks.MAX_SINK_BYTES // 100:
                self._make_room(connection)
        if len(self._stored) > _REMEMBERED:
            self._stored.clear()
        self._stored.add(key)

    def _make_room(self, connection: Connection) -> None:
        """Keep the latest items, and leave room for what is added before the next check."""
        its, self._unmeasured = self._table.c, 0
        used = func.sum(its.size).over(order_by=[its.last_seen.desc(), its.key]).label("used")
        sizes = select(its.key, used).subquery()
        oldest = select(sizes.c.key).where(sizes.c.used > sinks.MAX_SINK_BYTES * 9 // 10)
        connection.execute(delete(self._table).where(its.key.in_(oldest)))

    def _quietly(self, work: Callable[[Connections, Connection], None]) -> None:
        try:
            connections = self._connect()
            connections.run(partial(work, connections), PATIENCE_SECONDS)
        except InputError as error:
            if self._failed_at is None:
                _log.warning("Could not write to the sink %s: %s", self._table.name, error)
            self._failed_at = time.monotonic()
        else:
            self._failed_at = None


def sighting(
    backend: Backend,
    table: Table,
    item: Mapping[str, Any],
    seen: int,
    at: datetime,
    *,
    once: bool = False,
) -> Executable:
    """Adds to an item's count, and returns it. With `once`, a retry is told by its time."""
    row = {"key": sinks.key_of(item), "about": digest(item.get("text")), "size": _size(item)}
    its, add = table.c, backend.insert(table).values(**row, item=item, seen=seen, last_seen=at)
    later = case((its.last_seen < at, add.excluded.last_seen), else_=its.last_seen)
    return add.on_conflict_do_update(
        index_elements=[its.key],
        set_={"seen": its.seen + seen, "last_seen": later},
        where=its.last_seen != at if once else None,
    ).returning(its.seen)


def _size(item: Mapping[str, Any]) -> int:
    return sinks.on_disk(len(to_json(item)))
