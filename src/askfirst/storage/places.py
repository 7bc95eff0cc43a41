"""Where things are kept: in the database that a URL names or, without one, in a data directory."""

from __future__ import annotations

import threading
from contextlib import suppress
from datetime import datetime
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from askfirst.errors import InputError, StoreUnavailable
from askfirst.storage.lexicon import UserLexicon
from askfirst.storage.readings import ReadingCache
from askfirst.storage.sinks import Sink, Sinks

if TYPE_CHECKING:
    from askfirst.storage.connections import Connections
    from askfirst.storage.database import Store
    from askfirst.storage.shared import SharedLexicon, SharedReadings
    from askfirst.storage.shared_sinks import SharedSink


class Teaching(NamedTuple):
    """All that is kept besides investigations."""

    questions: Sink | SharedSink
    proposals: Sink | SharedSink
    lexicon: UserLexicon | SharedLexicon
    readings: ReadingCache | SharedReadings


class Places:
    """One of `url` and `data_dir` is needed. Nothing is imported or opened until it is used."""

    def __init__(self, url: str | None, data_dir: str | PathLike[str] | None) -> None:
        self._url = url
        self._folder = None if data_dir is None else Path(data_dir).expanduser()
        self.local_sinks = Sinks.under(self._folder) if self._folder else None
        self._store: Store | None = None
        self._lock = threading.Lock()
        self._is_adopted = self._folder is None

    def store(self) -> Store:
        """The investigations."""
        if self._store is None:
            from askfirst.storage.database import Store

            url, folder = self._url, self._folder
            with self._lock:
                if self._store is None:
                    self._store = Store(url) if url else Store.in_directory(folder or "")
        return self._store

    @cached_property
    def teaching(self) -> Teaching:
        """The sinks, the lexicon and the readings."""
        folder, local = self._folder, self.local_sinks
        if folder and local and not self._url:
            return Teaching(
                local.questions, local.proposals, UserLexicon(folder), ReadingCache(folder)
            )
        from askfirst.storage import shared, tables
        from askfirst.storage.shared_sinks import SharedSink

        return Teaching(
            SharedSink(tables.questions, self._connect),
            SharedSink(tables.proposals, self._connect),
            shared.SharedLexicon(partial(self._connect, needs_lexicon=True)),
            shared.SharedReadings(self._connect),
        )

    def ping(self) -> None:
        """Raise InputError if the store cannot be used. A server's first ping shares its files."""
        self.store().ping()
        if self._url:
            with suppress(InputError):  # It is raised again where a text is read.
                self.teaching.lexicon.lessons()

    def forget(self, texts: set[str]) -> None:
        """Remove these texts from the data directory. The store sees to the database."""
        try:
            if self._folder and (sinks := self.local_sinks):
                for files in (sinks.questions, sinks.proposals, ReadingCache(self._folder)):
                    files.forget(texts)
        except OSError as error:
            raise InputError(f"Nothing was deleted, as a copy cannot be removed: {error}") from None

    def purge(self, before: datetime) -> int:
        """Remove what was last used before this moment, and count the investigations."""
        self.teaching.readings.purge(before)
        return self.store().purge(before, self.forget)

    def close(self) -> None:
        """Write what is waiting, and release the database's connections."""
        if self._store:
            for sink in self.teaching[:2] if self._url else ():
                sink.flush()
            self._store.close()

    def _connect(self, *, needs_lexicon: bool = False) -> Connections:
        """The database, once it has what the data directory held."""
        connections = self.store().connections
        if not self._is_adopted and self._folder:
            from askfirst.storage.adoption import adopt

            try:
                adopt(self._folder, connections)
                self._is_adopted = True
            except InputError as error:
                if needs_lexicon or isinstance(error, StoreUnavailable):
                    raise
        return connections
