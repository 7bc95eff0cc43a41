"""Investigations in a store, behind a cache that never stands in for it.

A read asks the store for the turns that the cache lacks, and a write fails if it was stale, so
any process can take any turn.
"""

from __future__ import annotations

import hashlib
import json
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from askfirst.asking.families import Registry
from askfirst.assessment.trail import RECENT_STEPS, Trail
from askfirst.errors import StoreUnavailable
from askfirst.investigation.case import Case
from askfirst.investigation.graph import Graph
from askfirst.investigation.history import History, Record
from askfirst.investigation.pipeline import Setting
from askfirst.investigation.turn import copied
from askfirst.problem.codec import dump_problem, load_problem
from askfirst.readonly import readonly
from askfirst.runtime.documents import dump_record, load_record
from askfirst.storage.deltas import FORMAT, is_packed, pack, unpack
from askfirst.storage.records import Document, StoredTurn, to_json

if TYPE_CHECKING:
    from askfirst.storage.database import Forget, Store

CACHED_INVESTIGATIONS = 512
CACHED_PROBLEMS = 64

_Item = TypeVar("_Item")


@readonly
class Checkpoint:
    """An investigation as of one turn."""

    id: str
    setting: Setting
    history: History
    today: date
    stored: StoredTurn | None = None
    """The latest turn in the store, with its whole document: the next is stored as a change."""


class _Recent(Generic[_Item]):
    """The items most recently put."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._items: dict[str, _Item] = {}
        self._lock = threading.Lock()

    def get(self, key: str) -> _Item | None:
        return self._items.get(key)

    def put(self, key: str, item: _Item) -> _Item:
        with self._lock:
            self._items.pop(key, None)
            self._items[key] = item
            if len(self._items) > self._size:
                del self._items[next(iter(self._items))]
        return item

    def drop(self, key: str) -> None:
        with self._lock:
            self._items.pop(key, None)


class Archive:
    """Turns checkpoints into the store's documents and back."""

    def __init__(self, store: Store, registry: Registry) -> None:
        self.store = store
        self._registry = registry
        self._checkpoints: _Recent[Checkpoint] = _Recent(CACHED_INVESTIGATIONS)
        self._cases: _Recent[Case] = _Recent(CACHED_PROBLEMS)
        self._dumps: WeakKeyDictionary[Case, tuple[str, dict[str, Any]]] = WeakKeyDictionary()

    def commit(self, checkpoint: Checkpoint) -> Checkpoint:
        """Store the latest turn. TurnTaken if another writer has stored one with its number."""
        history, case, before = (
            checkpoint.history,
            checkpoint.setting.case.original,
            checkpoint.stored,
        )
        latest = history.records[-1]
        document = dump_record(latest)
        document["tallies"] = _tallies(history.trail)
        change = pack(before.document if before else None, document)
        turn = StoredTurn(len(history.records), latest.turn.terminal.value, change)
        if before:
            self.store.append(checkpoint.id, turn, follows=before.created_at)
        else:
            key, problem = self._dump(case)
            opening = {
                "format": FORMAT,
                "key": checkpoint.setting.key,
                "today": str(checkpoint.today),
            }
            self.store.create(
                checkpoint.id,
                title=case.problem.title,
                problem=problem,
                problem_key=key,
                opening=opening,
                turn=turn,
            )
            self._cases.put(key, case)
        checkpoint = replace(checkpoint, stored=replace(turn, document=document))
        return self._checkpoints.put(checkpoint.id, checkpoint)

    def open(self, id: str, at: int | None = None) -> Checkpoint:
        """The investigation as the store has it now or, if that is at hand, as of turn `at`."""
        checkpoint = self._checkpoints.get(id)
        if checkpoint and (known := checkpoint.stored):
            if known.number == at:
                return checkpoint
            turns = self.store.load(id, after=known.number - 1).turns
            # Otherwise the database has gone back, to a backup or to a standby that was behind.
            if turns and turns[0].created_at == known.created_at:
                return self._extended(checkpoint, turns[1:]) if turns[1:] else checkpoint
        stored = self.store.load(id)
        case = self._case(stored.problem_key)
        setting = Setting(case, Graph(case), self._registry, stored.opening["key"])
        today = date.fromisoformat(stored.opening["today"])
        return self._extended(Checkpoint(id, setting, History(), today), stored.turns)

    def delete(self, id: str, forget: Forget) -> None:
        """Remove the investigation from the store and from memory."""
        self._checkpoints.drop(id)
        self.store.delete(id, forget)

    def _extended(self, checkpoint: Checkpoint, turns: Sequence[StoredTurn]) -> Checkpoint:
        """The checkpoint with more turns. Any that were stored whole are now stored as changes."""
        document = checkpoint.stored.document if checkpoint.stored else None
        records, packed = [], []
        for turn in turns:
            before, document = document, unpack(document, turn.document)
            records.append(load_record(document))
            if not is_packed(turn.document):
                packed.append(replace(turn, document=_checked_pack(before, document)))
        assert document is not None
        if packed:
            with suppress(StoreUnavailable):  # Both forms read the same, so it can wait.
                self.store.rewrite(checkpoint.id, packed)
        history = _replayed(checkpoint, records, document.get("tallies"))
        setting = checkpoint.setting.in_language(records[-1].turn.language)
        # A copy, since a caller may modify the Turn that shares parts of it.
        stored = replace(turns[-1], document={**document, "turn": copied(document["turn"])})
        checkpoint = replace(checkpoint, setting=setting, history=history, stored=stored)
        return self._checkpoints.put(checkpoint.id, checkpoint)

    def _case(self, key: str) -> Case:
        case = self._cases.get(key) or Case(load_problem(self.store.problem(key)))
        return self._cases.put(key, case)

    def _dump(self, case: Case) -> tuple[str, dict[str, Any]]:
        if case not in self._dumps:
            problem = dump_problem(case.source)
            self._dumps[case] = (hashlib.sha256(json.dumps(problem).encode()).hexdigest(), problem)
        return self._dumps[case]


def _tallies(trail: Trail) -> Document:
    """The part of a trail that its latest snapshots do not give."""
    return {
        name: dict(value) if isinstance(value, Mapping) else value
        for name, value in trail._asdict().items()
        if name not in ("latest", "steps")
    }


def _replayed(checkpoint: Checkpoint, records: list[Record], tallies: Document | None) -> History:
    """The history with more records. Given the tallies, only the latest snapshots are read."""
    assessed = [index for index, record in enumerate(records) if not record.is_aside]
    first = min(assessed[-RECENT_STEPS - 1 :], default=0) if tallies else 0
    history, case = checkpoint.history, checkpoint.setting.case
    for index, record in enumerate(records):
        if (fallback := record.fallback) and fallback.unknown is None and record.turn.goals:
            unknown = case.lacking.unknown(history.state.after(record.change).facts)
            record = replace(record, fallback=replace(fallback, unknown=unknown))
        history = history.replaying(record, assessed=index >= first)
    return replace(history, trail=history.trail._replace(**tallies or {}))


def _checked_pack(before: Document | None, document: Document) -> Document:
    """A change that is to replace the only copy of a turn, so it is read back first."""
    packed = pack(before, document)
    return packed if to_json(unpack(before, packed)) == to_json(document) else document
