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
from askfirst.storage.sinks import Sink, Sinks

AT_ONCE = 100

_log = logging.getLogger(__name__)


def adopt(folder: Path, connections: Connections) -> None:
    """Take in all that the folder holds. The lexicon is last, since its file may be damaged."""
    sinks = Sinks.under(folder)
    _sink(sinks.questions, tables.questions, connections)
    _sink(sinks.proposals, tables.proposals, connections)
    _readings(ReadingCache(folder), connections)
    _lexicon(UserLexicon(folder), connections)


def _sink(sink: Sink, table: Table, connections: Connections) -> None:
    """Move a folder's items into a table, adding their counts to those that are there."""
    moves = {}
    for file, item, seen, stat in sink.files():
        key = digest([str(file), seen, stat.st_ino, stat.st_mtime_ns])
        moves[key] = file, sighting(connections.backend, table, item, seen, _changed(stat.st_mtime))
    _apply(connections, {key: statement for key, (_, statement) in moves.items()})
    _remove([file for file, _ in moves.values()])


def _readings(cache: ReadingCache, connections: Connections) -> None:
    """Move a folder's readings."""
    for file, reply, made in cache.files():
        row = new_reading(connections.backend, file.parent.name, file.stem, reply, _changed(made))
        connections.write(row)
        _remove([file])


def _lexicon(mine: UserLexicon, connections: Connections) -> None:
    """Copy the lessons that the database has never had. Where they differ, the database's stay."""
    add = connections.backend.insert(tables.lessons).on_conflict_do_nothing()
    lessons = {digest(asdict(each)): each for each in mine.lessons()}
    adds: dict[str, Executable] = {key: add.values(lesson_row(it)) for key, it in lessons.items()}
    if new := _apply(connections, adds):
        shared = set(SharedLexicon(lambda: connections).lessons())
        if others := [lessons[key].word for key in new if lessons[key] not in shared]:
            message = "The database's lessons are used in place of those in %s for: %s"
            _log.warning(message, mine.path, ", ".join(others))


def _apply(connections: Connections, statements: dict[str, Executable]) -> list[str]:
    """Run each statement unless its key shows that some process has, and list those that ran."""

    def work(keys: list[str], connection: Connection) -> list[str]:
        claim = connections.backend.insert(tables.adopted).values([{"key": key} for key in keys])
        with connections.transaction(connection):
            connections.backend.exclude_migrators(connection)
            new = set(connection.scalars(claim.on_conflict_do_nothing().returning(tables.adopted)))
            for key in (ran := [key for key in keys if key in new]):
                connection.execute(statements[key])
        return ran

    every = list(statements)
    batches = (every[start : start + AT_ONCE] for start in range(0, len(every), AT_ONCE))
    return [key for keys in batches for key in connections.run(partial(work, keys))]


def _remove(files: list[Path]) -> None:
    try:
        for file in files:
            file.unlink(missing_ok=True)
    except OSError as error:
        _log.warning("A file is now in the database, but cannot be removed: %s", error)


def _changed(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)
