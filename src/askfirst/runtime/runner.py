"""What surrounds every turn of one Engine: its registry, its store, its sinks and its gate."""

from __future__ import annotations

import logging
import secrets
import threading
import time
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from askfirst.asking.delivery import DeliveredQuestion
from askfirst.asking.families import Registry, RetirementError
from askfirst.asking.gate import ask_serving_enabled
from askfirst.asking.retirement import retire_carve_out
from askfirst.investigation.history import History
from askfirst.investigation.interview import Interview
from askfirst.investigation.moves import Move
from askfirst.investigation.open_cases.turns import OpenCase
from askfirst.investigation.pipeline import Setting, Taken, ask_again
from askfirst.language import speaking
from askfirst.runtime.archive import Archive, Checkpoint, Recent, draft_latest
from askfirst.runtime.common_turns import CACHED_TURNS, WorkedTurn, common_key
from askfirst.runtime.config import RuntimeConfig
from askfirst.runtime.lanes import paced
from askfirst.runtime.reading import TextReader
from askfirst.runtime.serving import Served, serve, with_fallback, withholds
from askfirst.storage.places import Places

if TYPE_CHECKING:
    from askfirst.investigation.turn import Turn

_log = logging.getLogger("askfirst")


def take_turn(setting: Setting, past: History, move: Move) -> Taken:
    """The history with the turn that a move leads to."""
    if move.aside:
        return ask_again(past, move, move.aside)
    return (Interview if move.nodes is None else OpenCase)(setting, past, move).take()


class TurnRunner:
    """Takes a turn, commits it, tells the sinks, and serves it: always in that order."""

    def __init__(self, config: RuntimeConfig) -> None:
        self.config = config
        url, data_dir = config.database_url, config.data_dir
        self.places = Places(url, data_dir) if url or data_dir is not None else None
        self.reader = TextReader(config, self.places)
        self._archive: Archive | None = None
        self._common: Recent[WorkedTurn] = Recent(CACHED_TURNS)
        self._lock = threading.Lock()
        self.registry = self._own_registry()

    def archive(self) -> Archive | None:
        """The store, if one is configured. It is opened late, because `solve` never needs it."""
        if self._archive is None and self.places:
            with self._lock:
                self._archive = self._archive or Archive(
                    self.places.store(), self.registry, self.config
                )
        return self._archive

    def serve(self, checkpoint: Checkpoint, number: int) -> Served:
        """One of the checkpoint's turns, through the gate."""
        history = checkpoint.history
        case = checkpoint.setting.case.in_language(history.records[number - 1].turn.language)
        with speaking(case.language):
            return serve(case, history, number, self.config, self.registry)

    def begin(
        self, setting: Setting, today: date, move: Move, *, kept: bool = True
    ) -> tuple[Checkpoint, Turn]:
        """As `advance`, for a first move. Unless it is `kept`, it has no id and is not stored."""
        id = secrets.token_hex(16) if kept else ""
        return self.advance(Checkpoint(id, setting, History(), today), move)

    def advance(self, checkpoint: Checkpoint, move: Move) -> tuple[Checkpoint, Turn]:
        """The checkpoint with the turn that the move leads to, and that turn as it is served."""
        key = common_key(checkpoint, move)
        if common := self._common.get(key):
            worked = self._common.put(key, common).made_now(checkpoint.history)
        else:
            started = time.monotonic()
            worked = paced(checkpoint.setting.case.original, partial(self._work, checkpoint, move))
            if key and worked.can_be_shared(time.monotonic() - started):
                worked = self._common.put(key, worked._replace(path=object()))
        taken, draft, path = worked
        checkpoint = replace(checkpoint, history=taken.history, path=path)
        served = self.serve(checkpoint, len(taken.history.records))
        if draft and (archive := self.archive()):
            checkpoint = archive.commit(checkpoint, draft)
        if move.outcome != "reply_rejected":
            self._record(checkpoint, taken.delivered, served.turn)
        return checkpoint, served.turn

    def close(self) -> None:
        """Release the database's connections, and the model."""
        self.reader.close()
        if self.places:
            self.places.close()

    def _work(self, checkpoint: Checkpoint, move: Move) -> WorkedTurn:
        case, is_stored = checkpoint.setting.case, checkpoint.id and self.places
        with speaking(case.language):
            taken = take_turn(checkpoint.setting, checkpoint.history, move)
            withheld = withholds(taken.history.records[-1], self.config, self.registry)
            if withheld or is_stored:
                taken = Taken(
                    with_fallback(case, taken.history, withheld=withheld), taken.delivered
                )
        return WorkedTurn(
            taken, draft_latest(checkpoint.link, taken.history) if is_stored else None
        )

    def _record(
        self, checkpoint: Checkpoint, delivered: DeliveredQuestion | None, turn: Turn
    ) -> None:
        if not self.places:
            return
        if turn.proposal:
            self.places.teaching.proposals.record(dict(turn.proposal))
        fallback = checkpoint.history.records[-1].fallback
        # A slot in quotes may be a key that the caller wrote, which a delete could not find there.
        if delivered and fallback and '["' not in delivered.question.slot.variable.name:
            self.places.teaching.questions.record(
                {
                    "family": delivered.family,
                    "text": checkpoint.setting.case.original.problem.title,
                    "reason": fallback.reason,
                    "lessons": turn.proposal["lessons"] if turn.proposal else [],
                    "slot": delivered.question.slot.variable.name,
                    "question": delivered.question.bare,
                }
            )

    def _own_registry(self) -> Registry:
        registry, sinks = Registry(), self.places and self.places.local_sinks
        if not ask_serving_enabled(self.config):
            return registry
        folders = (sinks.questions.path, sinks.proposals.path) if sinks else ()
        try:
            return retire_carve_out(registry, self.config, folders)
        except RetirementError as error:
            _log.warning("The carve-out stays in force: %s", error)
            return registry
