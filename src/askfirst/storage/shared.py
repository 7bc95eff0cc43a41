"""The lexicon and a model's readings in a database, where every replica sees them."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime

from sqlalchemy import Connection, Executable, delete, func, select

from askfirst.errors import InputError, StoreUnavailable
from askfirst.problem.model import Lesson
from askfirst.storage import lexicon, tables
from askfirst.storage.backends import Backend
from askfirst.storage.connections import Connections
from askfirst.storage.records import digest

_log = logging.getLogger(__name__)

_lessons, _readings = tables.lessons.c, tables.readings.c
_LESSONS = select(_lessons.kind, _lessons.word, _lessons.meaning).order_by(_lessons.taught)
_EDITION = select(func.count(), func.sum(_lessons.taught % 10**12))


class SharedLexicon:
    """Does what `UserLexicon` does."""

    def __init__(self, connect: Callable[[], Connections]) -> None:
        self._connect = connect
        self._read: tuple[object, tuple[Lesson, ...]] = (None, ())

    def lessons(self) -> tuple[Lesson, ...]:
        """The lessons as they are now. They are fetched again only when they have changed.

        While the database is down nobody can teach, so those last fetched stand in.
        """

        def work(connection: Connection) -> tuple[Lesson, ...]:
            edition, read = connection.execute(_EDITION).one(), self._read
            if edition != read[0]:
                rows = connection.execute(_LESSONS)
                read = self._read = edition, tuple(Lesson(*row) for row in rows)
            return read[1]

        try:
            return self._connect().run(work)
        except StoreUnavailable:
            if self._read[0] is not None:
                return self._read[1]
            raise

    def add(self, lesson: Lesson) -> None:
        """Keep a lesson, in place of any earlier one for that word and kind."""
        others = [
            old for old in self.lessons() if (old.kind, old.word) != (lesson.kind, lesson.word)
        ]
        if len(others) >= lexicon.MAX_LESSONS:
            raise InputError(f"The lexicon is full: the limit is {lexicon.MAX_LESSONS:,} lessons.")
        connections, row = self._connect(), lesson_row(lesson)
        add = connections.backend.insert(tables.lessons).values(row)
        connections.write(add.on_conflict_do_update(index_elements=["kind", "word"], set_=row))

    def remove(self, word: str) -> tuple[Lesson, ...]:
        """Forget a word, and return the lessons that it had."""
        had = tuple(lesson for lesson in self.lessons() if lesson.word == word)
        self._connect().write(delete(tables.lessons).where(_lessons.word == word))
        return had


class SharedReadings:
    """Does what `ReadingCache` does. Deleting an investigation removes those of its text."""

    def __init__(self, connect: Callable[[], Connections]) -> None:
        self._connect = connect

    def get(self, text: str, request: object) -> str | None:
        """The reply to a request about the text; None if it is missing or cannot be reached."""
        query = select(_readings.reply).filter_by(about=digest(text), request=digest(request))
        with suppress(StoreUnavailable):
            reply: str | None = self._connect().run(lambda connection: connection.scalar(query))
            return reply
        return None

    def put(self, text: str, request: object, reply: str) -> None:
        """Keep a reply. A failure is logged, and does not cost the user the turn."""
        try:
            connections, keys = self._connect(), (digest(text), digest(request))
            connections.write(new_reading(connections.backend, *keys, reply, datetime.now(UTC)))
        except StoreUnavailable as error:
            _log.warning("Could not keep a model's reading: %s", error)

    def purge(self, before: datetime) -> None:
        """Remove the readings that were made before this moment."""
        self._connect().write(delete(tables.readings).where(_readings.created_at < before))


def lesson_row(lesson: Lesson) -> dict[str, object]:
    """A lesson, with the microsecond at which it is taught."""
    return {**asdict(lesson), "taught": time.time_ns() // 1000}


def new_reading(
    backend: Backend, about: str, request: str, reply: str, made: datetime
) -> Executable:
    """Keeps a reading, unless another replica has just kept its own."""
    row = {"about": about, "request": request, "reply": reply, "created_at": made}
    return backend.insert(tables.readings).values(row).on_conflict_do_nothing()
