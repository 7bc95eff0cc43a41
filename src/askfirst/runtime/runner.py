"""What surrounds every turn of one Engine: its registry, its store, its sinks and its gate."""

from __future__ import annotations

import logging
import threading
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from askfirst.asking.delivery import DeliveredQuestion
from askfirst.asking.families import Registry, RetirementError
from askfirst.asking.gate import ask_serving_enabled
from askfirst.asking.retirement import retire_carve_out
from askfirst.errors import InputError
from askfirst.investigation.moves import Move
from askfirst.investigation.pipeline import take_turn
from askfirst.language import speaking
from askfirst.runtime.archive import Archive, Checkpoint
from askfirst.runtime.config import RuntimeConfig
from askfirst.runtime.reading import TextReader
from askfirst.runtime.serving import Served, serve, with_outlook, withholds
from askfirst.storage.sinks import Sinks

if TYPE_CHECKING:
    from askfirst.investigation.turn import Turn

_log = logging.getLogger("askfirst")


class TurnRunner:
    """Takes a turn, commits it, tells the sinks, and serves it: always in that order."""

    def __init__(self, config: RuntimeConfig) -> None:
        self.config = config
        self._folder = None if config.data_dir is None else Path(config.data_dir).expanduser()
        self._sinks = self._folder and Sinks.under(self._folder)
        self.reader = TextReader(config, self._folder)
        self._archive: Archive | None = None
        self._lock = threading.Lock()
        self.registry = self._own_registry()

    def archive(self) -> Archive | None:
        """The store, if one is configured. It is opened late, because `solve` never needs it."""
        url, folder = self.config.database_url, self._folder
        if self._archive is None and (url or folder):
            from askfirst.storage.database import Store

            with self._lock:
                if self._archive is None:
                    store = Store.in_directory(folder) if folder and not url else Store(str(url))
                    self._archive = Archive(store, self.registry)
        return self._archive

    def forget(self, texts: set[str]) -> None:
        """Remove these problems from the sinks and from the cache of readings."""
        try:
            for sink in (self._sinks.questions, self._sinks.proposals) if self._sinks else ():
                sink.forget(texts)
            if self.reader.cache:
                self.reader.cache.forget(texts)
        except OSError as error:
            raise InputError(f"Nothing was deleted, as a copy cannot be removed: {error}") from None

    def serve(self, checkpoint: Checkpoint, number: int) -> Served:
        """One of the checkpoint's turns, through the gate."""
        history = checkpoint.history
        case = checkpoint.setting.case.in_language(history.records[number - 1].turn.language)
        with speaking(case.language):
            return serve(case, history, number, self.config, self.registry)

    def advance(self, checkpoint: Checkpoint, move: Move) -> tuple[Checkpoint, Turn]:
        """The checkpoint with the turn that the move leads to, and that turn as it is served."""
        with speaking(checkpoint.setting.case.language):
            taken = take_turn(checkpoint.setting, checkpoint.history, move)
            history = taken.history
            if withholds(history.records[-1], self.config, self.registry):
                history = with_outlook(checkpoint.setting.case, history)
        checkpoint = replace(checkpoint, history=history)
        served = self.serve(checkpoint, len(history.records))
        if checkpoint.id and (archive := self.archive()):
            checkpoint = archive.commit(checkpoint)
        if move.outcome != "reply_rejected":
            self._record(checkpoint, taken.delivered, served.turn)
        return checkpoint, served.turn

    def close(self) -> None:
        """Release the database's connections, and the model."""
        self.reader.close()
        if self._archive:
            self._archive.store.close()

    def _record(
        self, checkpoint: Checkpoint, delivered: DeliveredQuestion | None, turn: Turn
    ) -> None:
        if not self._sinks:
            return
        if turn.proposal:
            self._sinks.proposals.record(dict(turn.proposal))
        fallback = checkpoint.history.records[-1].fallback
        if delivered and fallback:
            self._sinks.questions.record(
                {
                    "family": delivered.family,
                    "text": checkpoint.setting.case.problem.title,
                    "reason": fallback.reason,
                    "lessons": turn.proposal["lessons"] if turn.proposal else [],
                    "slot": delivered.question.slot.variable.name,
                    "question": delivered.question.bare,
                }
            )

    def _own_registry(self) -> Registry:
        registry, sinks = Registry(), self._sinks
        if not ask_serving_enabled(self.config):
            return registry
        folders = (sinks.questions.path, sinks.proposals.path) if sinks else ()
        try:
            return retire_carve_out(registry, self.config, folders)
        except RetirementError as error:
            _log.warning("The carve-out stays in force: %s", error)
            return registry
