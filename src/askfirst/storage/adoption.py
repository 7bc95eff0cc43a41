"""Bringing what a data directory holds into a shared database.

Sink items and readings are moved, so that a delete on any replica reaches them. Lessons are
copied. The table `adopted` is written in the same transaction as what it names, so a process may
be killed at any point, and nothing is counted twice or taught again after it was forgotten.
"""

from __future__ import annotations

import logging
from dataclasses import asdict
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, Executable, Table

from askfirst.storage import tables
from askfirst.storage.connections import Connections
from askfirst.storage.lexicon import UserLexicon
from askfirst.storage.readings import ReadingCache
from askfirst.storage.records import digest
from askfirst.storage.shared import SharedLexicon, lesson_row, new_reading
from askfirst.storage.shared_sinks import sighting
from askfirst.storage.sinks import Sink

AT_ONCE = 100

_log = logging.getLogger(__name__)


def adopt_sink(sink: Sink, table: Table, connections: Connections) -> None:
    """Move a folder's items into a table, adding their counts to those that are there."""
    moves = {}
    for file, item, seen, stat in sink.files():
        key = digest([str(file), seen, stat.st_ino, stat.st_mtime_ns])
        moves[key] = file, sighting(connections.backend, table, item, seen, _changed(stat.st_mtime))
    _apply(connections, {key: statement for key, (_, statement) in moves.items()})
    _remove([file for file, _ in moves.values()])


def adopt_readings(cache: ReadingCache, connections: Connections) -> None:
    """Move a folder's readings."""
    for file, reply, made in cache.files():
        row = new_reading(connections.backend, file.parent.name, file.stem, reply, _changed(made))
        connections.write(row)
        _remove([file])


def adopt_lexicon(mine: UserLexicon, connections: Connections) -> None:
    """Copy the lessons that the database has never had. Where they differ, the database's stay."""
    add = connections.backend.insert(tables.lessons).on_conflict_do_nothing()
    if lessons := mine.lessons():
        _apply(connections, {digest(asdict(it)): add.values(lesson_row(it)) for it in lessons})
        shared = {(it.kind, it.word): it for it in SharedLexicon(lambda: connections).lessons()}
        if others := [it.word for it in lessons if shared.get((it.kind, it.word), it) != it]:
            message = "The database's lessons are used in place of those in %s for: %s"
            _log.warning(message, mine.path, ", ".join(others))


def _apply(connections: Connections, statements: dict[str, Executable]) -> None:
    """Run each statement unless its key shows that some process has."""

    def work(keys: list[str], connection: Connection) -> None:
        claim = connections.backend.insert(tables.adopted).values([{"key": key} for key in keys])
        with connections.transaction(connection):
            connections.backend.exclude_migrators(connection)
            new = set(connection.scalars(claim.on_conflict_do_nothing().returning(tables.adopted)))
            for key in filter(new.__contains__, keys):
                connection.execute(statements[key])

    every = list(statements)
    for start in range(0, len(every), AT_ONCE):
        connections.run(partial(work, every[start : start + AT_ONCE]))


def _remove(files: list[Path]) -> None:
    try:
        for file in files:
            file.unlink(missing_ok=True)
    except OSError as error:
        _log.warning("A file is now in the database, but cannot be removed: %s", error)


def _changed(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)
