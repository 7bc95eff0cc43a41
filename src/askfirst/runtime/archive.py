"""Investigations in a store, behind a cache that never stands in for it.

A read asks the store for the turns that the cache lacks, and a write fails if it was stale, so
any process can take any turn.
"""

from __future__ import annotations

import hashlib
import json
import threading
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from askfirst.asking.families import Registry
from askfirst.investigation.case import Case
from askfirst.investigation.graph import Graph
from askfirst.investigation.history import History
from askfirst.investigation.pipeline import Setting
from askfirst.problem.codec import dump_problem, load_problem
from askfirst.readonly import readonly
from askfirst.runtime.documents import FORMAT, dump_record, load_record
from askfirst.storage.records import StoredTurn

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

    def commit(self, checkpoint: Checkpoint) -> None:
        """Store the latest turn. TurnTaken if another writer has stored one with its number."""
        records, case = checkpoint.history.records, checkpoint.setting.case.original
        latest = records[-1]
        turn = StoredTurn(len(records), latest.turn.terminal.value, dump_record(latest))
        if turn.number > 1:
            self.store.append(checkpoint.id, turn)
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
        self._checkpoints.put(checkpoint.id, checkpoint)

    def open(self, id: str, at: int | None = None) -> Checkpoint:
        """The investigation as the store has it now or, if that is at hand, as of turn `at`."""
        checkpoint = self._checkpoints.get(id)
        if checkpoint and len(checkpoint.history.records) == at:
            return checkpoint
        stored = self.store.load(id, after=len(checkpoint.history.records) if checkpoint else 0)
        records = [load_record(turn.document) for turn in stored.turns]
        if checkpoint is None:
            case = self._case(stored.problem_key)
            setting = Setting(case, Graph(case), self._registry, stored.opening["key"])
            checkpoint = Checkpoint(
                id, setting, History(), date.fromisoformat(stored.opening["today"])
            )
        for record in records:
            checkpoint = replace(checkpoint, history=checkpoint.history.replaying(record))
        setting = checkpoint.setting.in_language(checkpoint.history.records[-1].turn.language)
        return self._checkpoints.put(id, replace(checkpoint, setting=setting))

    def delete(self, id: str, forget: Forget) -> None:
        """Remove the investigation from the store and from memory."""
        self._checkpoints.drop(id)
        self.store.delete(id, forget)

    def _case(self, key: str) -> Case:
        case = self._cases.get(key) or Case(load_problem(self.store.problem(key)))
        return self._cases.put(key, case)

    def _dump(self, case: Case) -> tuple[str, dict[str, Any]]:
        if case not in self._dumps:
            problem = dump_problem(case.source)
            self._dumps[case] = (hashlib.sha256(json.dumps(problem).encode()).hexdigest(), problem)
        return self._dumps[case]
