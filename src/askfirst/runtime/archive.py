"""Investigations in a store, behind a cache that never stands in for it.

A read asks the store for the turns that the cache lacks, and a write fails if it was stale, so
any process can take any turn.
"""

from __future__ import annotations

import hashlib
import json
import threading
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import field, replace
from datetime import date, datetime
from itertools import accumulate, product, takewhile
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from askfirst import forgetting
from askfirst.asking.families import Registry
from askfirst.assessment.trail import RECENT_STEPS, Trail
from askfirst.errors import StoreUnavailable
from askfirst.investigation.case import Case
from askfirst.investigation.history import History
from askfirst.investigation.pipeline import Setting
from askfirst.investigation.turn import copied
from askfirst.problem.codec import dump_problem, load_problem
from askfirst.readonly import readonly
from askfirst.runtime.documents import dump_record, load_record
from askfirst.runtime.lanes import Lane, is_from_a_client, require
from askfirst.runtime.serving import with_goals, withholds
from askfirst.storage.deltas import FORMAT, Link, change_to, is_packed, pack, repack, unpack
from askfirst.storage.records import Document, StoredTurn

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
    link: Link = field(default_factory=Link)
    """The latest stored document, of which the next is a change."""
    stored_at: datetime | None = None
    path: object = None
    """Set while its turns are those that other interviews have too."""


class Draft(NamedTuple):
    """A turn as it is to be stored, and how it differs from the one before."""

    document: Document
    change: bytes


def draft_latest(link: Link, history: History) -> Draft:
    """The latest turn, which comes after the one that `link` holds."""
    document = dump_record(history.records[-1])
    document["tallies"] = _tallies(history.trail)
    return Draft(document, change_to(link, document))


class Recent(Generic[_Item]):
    """The items most recently put."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._items: dict[Hashable, _Item] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> _Item | None:
        return self._items.get(key)

    def put(self, key: Hashable, item: _Item) -> _Item:
        with self._lock:
            self._items.pop(key, None)
            self._items[key] = item
            if len(self._items) > self._size:
                del self._items[next(iter(self._items))]
        return item

    def held(self) -> list[Any]:
        with self._lock:
            return [*self._items]

    def drop(self, key: Hashable) -> None:
        with self._lock:
            self._items.pop(key, None)


class Archive:
    """Turns checkpoints into the store's documents and back."""

    def __init__(self, store: Store, registry: Registry, config: object) -> None:
        self.store = store
        self._registry, self._config = registry, config
        self._checkpoints: Recent[Checkpoint] = Recent(CACHED_INVESTIGATIONS)
        self._cases: Recent[Case] = Recent(CACHED_PROBLEMS)
        self._from_clients: Recent[bool] = Recent(CACHED_INVESTIGATIONS)
        self._dumps: WeakKeyDictionary[Case, tuple[str, dict[str, Any]]] = WeakKeyDictionary()

    def commit(self, checkpoint: Checkpoint, draft: Draft) -> Checkpoint:
        """Store the latest turn. TurnTaken if another writer has stored one with its number."""
        history, case = checkpoint.history, checkpoint.setting.case.original
        latest = history.records[-1]
        change, link = pack(checkpoint.link, *draft)
        turn = StoredTurn(len(history.records), latest.turn.terminal.value, change)
        if turn.number > 1:
            self.store.append(checkpoint.id, turn, follows=checkpoint.stored_at)
        else:
            key, problem = self._dump(case)
            if case.problem.origin == "open":
                key += checkpoint.id  # The sinks quote its notes, so its delete must reach them.
            opening = {
                "format": FORMAT,
                "key": checkpoint.setting.key,
                "today": str(checkpoint.today),
            }
            if is_from_a_client(case.problem):
                opening["from_a_client"] = True
            self.store.create(
                checkpoint.id,
                title=case.problem.title,
                problem=problem,
                problem_key=key,
                opening=opening,
                turn=turn,
            )
            self._cases.put(key, case)
        checkpoint = replace(checkpoint, link=link, stored_at=turn.created_at)
        return self._checkpoints.put(checkpoint.id, checkpoint)

    def open(self, id: str, at: int | None = None) -> Checkpoint:
        """The investigation as the store has it now or, if that is at hand, as of turn `at`."""
        checkpoint = self._checkpoints.get(id)
        if checkpoint:
            if len(checkpoint.history.records) == at:
                return checkpoint
            turns = self.store.load(id, after=len(checkpoint.history.records) - 1).turns
            if turns and _is_latest(turns[0], checkpoint):
                return self._extended(checkpoint, turns[1:]) if turns[1:] else checkpoint
        if self._from_clients.get(id):
            require(Lane.CASE)
        stored = self.store.load(id)
        if stored.opening.get("from_a_client"):
            self._from_clients.put(id, True)
            require(Lane.CASE)
        case = self._case(stored.problem_key)
        setting = Setting(case, self._registry, stored.opening["key"])
        today = date.fromisoformat(stored.opening["today"])
        return self._extended(Checkpoint(id, setting, History(), today), stored.turns)

    def delete(self, id: str, forget: Forget) -> None:
        """Remove the investigation from the store and from memory."""
        self.store.delete(id, forget)
        self.sweep()

    def sweep(self, ids: Iterable[str] = ()) -> set[str]:
        """Let go of all that any process has deleted, and say which of `ids` are gone too."""
        caches: list[Recent[Any]] = [self._checkpoints, self._cases]
        gone = self.store.missing({*ids, *(key for cache in caches for key in cache.held())})
        for cache, key in product(caches, gone):
            cache.drop(key)
        if gone:
            forgetting.forget()
        return gone

    def _extended(self, checkpoint: Checkpoint, turns: Sequence[StoredTurn]) -> Checkpoint:
        """The checkpoint with more turns. Any that were stored whole are now stored as changes."""
        links = [*accumulate((turn.document for turn in turns), unpack, initial=checkpoint.link)]
        history = self._replayed(checkpoint, [link.document for link in links[1:]])
        if whole := [*takewhile(lambda turn: not is_packed(turn.document), turns)]:
            changes = repack(checkpoint.link, (turn.document for turn in whole))
            packed = [
                replace(turn, document=new) for turn, new in zip(whole, changes, strict=False)
            ]
            with suppress(StoreUnavailable):  # Both forms read the same, so it can wait.
                self.store.rewrite(checkpoint.id, packed)
        latest, window = links[-1]
        checkpoint = replace(
            checkpoint,
            setting=checkpoint.setting.in_language(history.records[-1].turn.language),
            history=history,
            # A copy, since a caller may modify the Turn that shares parts of it.
            link=Link({**latest, "turn": copied(latest["turn"])}, window),
            stored_at=turns[-1].created_at,
            path=None,
        )
        return self._checkpoints.put(checkpoint.id, checkpoint)

    def _replayed(self, checkpoint: Checkpoint, documents: list[Document]) -> History:
        """The history with more records. Given the tallies, only the latest snapshots are read."""
        records, tallies = [*map(load_record, documents)], documents[-1].get("tallies", {})
        if tallies.keys() != _tallies(Trail()).keys():
            tallies = {}  # Another release counted other things.
        assessed = [index for index, record in enumerate(records) if not record.is_aside]
        first = min(assessed[-RECENT_STEPS - 1 :], default=0) if tallies else 0
        history, case = checkpoint.history, checkpoint.setting.case
        for index, record in enumerate(records):
            if withholds(record, self._config, self._registry):
                record = with_goals(case, record, history.state)
            history = history.replaying(record, assessed=index >= first)
        return replace(history, trail=history.trail._replace(**tallies))

    def _case(self, key: str) -> Case:
        case = self._cases.get(key) or Case(load_problem(self.store.problem(key)))
        return self._cases.put(key, case)

    def _dump(self, case: Case) -> tuple[str, dict[str, Any]]:
        if case not in self._dumps:
            problem = dump_problem(case.source)
            self._dumps[case] = (hashlib.sha256(json.dumps(problem).encode()).hexdigest(), problem)
        return self._dumps[case]


def _is_latest(turn: StoredTurn, checkpoint: Checkpoint) -> bool:
    """False if the database has gone back to a backup, or the turn has since been rewritten."""
    was_packed = bool(checkpoint.link.window)
    return turn.created_at == checkpoint.stored_at and is_packed(turn.document) == was_packed


def _tallies(trail: Trail) -> Document:
    """The part of a trail that its latest snapshots do not give."""
    return {
        name: dict(value) if isinstance(value, Mapping) else value
        for name, value in trail._asdict().items()
        if name not in ("latest", "steps")
    }
