"""The store of investigations: each is a Problem, an opening, and turns that are only added to."""

from __future__ import annotations

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from sqlalchemy import (
    URL,
    BindParameter,
    Column,
    ColumnElement,
    Connection,
    Executable,
    Text,
    and_,
    bindparam,
    delete,
    exists,
    func,
    insert,
    literal_column,
    null,
    select,
    union_all,
)
from sqlalchemy.exc import IntegrityError

from askfirst.errors import TurnTaken, UnknownInvestigation
from askfirst.storage.backends import backend_for
from askfirst.storage.connections import Connections
from askfirst.storage.records import Document, StoredInvestigation, StoredTurn, Summary
from askfirst.storage.tables import investigations, problems, to_json, turns

FILE_NAME = "investigations.db"
PURGE_BATCH = 200
"""A purge deletes this many investigations in each transaction, so that replies get a turn."""

Forget: TypeAlias = Callable[[set[str]], None]
"""Takes the titles of the Problems being removed. If it raises, their investigations stay."""

_ADD_INVESTIGATION = insert(investigations)
# A turn's document comes encoded, so that other writers do not wait while it is.
_ENCODED = bindparam("json", type_=Text)
_ADD_TURN = insert(turns).values(document=_ENCODED)
_EXISTS = select(investigations.c.id).where(investigations.c.id == bindparam("id"))
_HOLD_PROBLEM = (
    select(problems.c.key)
    .where(problems.c.key == bindparam("problem_key"))
    .with_for_update(read=True, key_share=True)
)


def _begin_in_one_statement() -> Executable:
    """Adds an investigation and its first turn if their problem is stored, and else nothing."""

    def given(*columns: Column[Any]) -> list[BindParameter[Any]]:
        return [bindparam(column.name, type_=column.type) for column in columns]

    its, held = investigations.c, _HOLD_PROBLEM.cte()
    opened = (its.id, its.title, its.opening, its.created_at)
    begun = (
        insert(investigations)
        .from_select([*opened, its.problem_key], select(*given(*opened), held.c.key))
        .returning(its.id, its.created_at)
        .cte()
    )
    first = (turns.c.number, turns.c.terminal)
    return (
        insert(turns)
        .from_select(
            [turns.c.investigation_id, turns.c.created_at, *first, turns.c.document],
            select(begun, *given(*first), _ENCODED),
        )
        .returning(turns.c.number)
    )


_BEGIN = _begin_in_one_statement()
# One statement, so one round trip and one consistent view: the investigation, then its turns.
_LOAD = union_all(
    select(
        literal_column("0").label("number"),
        investigations.c.title,
        investigations.c.opening,
        investigations.c.problem_key,
        investigations.c.created_at,
    ).where(investigations.c.id == bindparam("id")),
    select(turns.c.number, turns.c.terminal, turns.c.document, null(), null()).where(
        turns.c.investigation_id == bindparam("id"), turns.c.number > bindparam("after")
    ),
).order_by("number")


class Store:
    """Investigations in SQLite or PostgreSQL. Threads and processes may share one database.

    Each method raises StoreUnavailable if the database is down, or is from a newer release.
    """

    def __init__(self, url: str | URL) -> None:
        self._backend = backend_for(url)
        self._connections = Connections(self._backend)

    @classmethod
    def in_directory(cls, data_dir: str | Path) -> Store:
        """The SQLite store of a data directory."""
        return cls(URL.create("sqlite", database=str(Path(data_dir, FILE_NAME))))

    def create(
        self,
        id: str,
        *,
        title: str,
        problem: Document,
        problem_key: str,
        opening: Document,
        turn: StoredTurn,
    ) -> None:
        """Commit a new investigation and its first turn. A problem is kept once for each key."""
        now = datetime.now(UTC)
        key, first = {"problem_key": problem_key}, _turn_row(id, turn, now)
        row = {"id": id, "title": title, "opening": opening, "created_at": now, **key}

        def work(connection: Connection) -> None:
            if self._backend.chains_inserts and connection.scalar(_BEGIN, row | first):
                return
            with self._connections.transaction(connection):
                if connection.scalar(_HOLD_PROBLEM, key) is None:
                    new = {"key": problem_key, "document": problem}
                    connection.execute(self._backend.add_problem, new)
                connection.execute(_ADD_INVESTIGATION, row)
                connection.execute(_ADD_TURN, first)

        self._connections.run(work)

    def append(self, id: str, turn: StoredTurn) -> None:
        """Commit a turn. Of two writers of one number, the second gets TurnTaken."""
        row = _turn_row(id, turn, datetime.now(UTC))

        def work(connection: Connection) -> None:
            try:
                with self._backend.writing:
                    connection.execute(_ADD_TURN, row)
            except IntegrityError:
                if connection.scalar(_EXISTS, {"id": id}) is None:
                    raise _unknown(id) from None
                raise TurnTaken(f"Another reply to turn {turn.number - 1} came first.") from None

        self._connections.run(work)

    def load(self, id: str, *, after: int = 0) -> StoredInvestigation:
        """An investigation, with its turns whose number is above `after`."""
        wanted = {"id": id, "after": after}
        rows = self._connections.run(lambda connection: connection.execute(_LOAD, wanted).all())
        if not rows:
            raise _unknown(id)
        _, title, opening, problem_key, created_at = rows[0]
        later = tuple(StoredTurn(*row[:3]) for row in rows[1:])
        return StoredInvestigation(id, title, problem_key, opening, created_at, later)

    def problem(self, problem_key: str) -> Document:
        """The Problem that an investigation was started with."""
        query = select(problems.c.document).where(problems.c.key == problem_key)
        document: Document | None = self._connections.run(lambda c: c.scalar(query))
        if document is None:
            raise UnknownInvestigation("The investigation has been deleted.")
        return document

    def summaries(self) -> list[Summary]:
        """Every investigation, the most recently active first."""
        its, every = investigations.c, turns.alias().c
        latest = select(func.max(every.number)).where(every.investigation_id == its.id)
        query = (
            select(its.id, its.title, turns.c.number, turns.c.terminal)
            .add_columns(its.created_at, turns.c.created_at)
            .join(turns)
            .where(turns.c.number == latest.scalar_subquery())
            .order_by(turns.c.created_at.desc(), its.id)
        )
        return self._connections.run(lambda c: [Summary(*row) for row in c.execute(query)])

    def delete(self, id: str, forget: Forget | None = None) -> None:
        """Remove an investigation, and its Problem if no other has it."""
        if not self._connections.run(partial(self._remove, investigations.c.id == id, forget)):
            raise _unknown(id)

    def purge(self, before: datetime, forget: Forget | None = None) -> int:
        """Remove the investigations whose latest turn is older than `before`, and count them."""
        its = investigations.c
        used_since = exists().where(
            turns.c.investigation_id == its.id, turns.c.created_at >= before
        )
        stale = and_(its.created_at < before, ~used_since)
        return self._connections.run(partial(self._remove, stale, forget))

    def ping(self) -> None:
        """Return only if the database answers."""
        self._connections.run(lambda connection: connection.scalar(_EXISTS, {"id": ""}))

    def close(self) -> None:
        """Close the idle connections. Using the store again opens new ones."""
        self._backend.engine.dispose()

    def _remove(
        self, which: ColumnElement[bool], forget: Forget | None, connection: Connection
    ) -> int:
        its, removed = investigations.c, 0
        next_batch = select(its.id, its.problem_key, its.title).where(which).limit(PURGE_BATCH)
        while batch := connection.execute(next_batch).all():
            ids, keys, _ = zip(*batch, strict=True)
            theirs = problems.c.key.in_(keys)
            unused = ~exists().where(its.problem_key == problems.c.key)
            with self._connections.transaction(connection):
                # Otherwise two deletes could each leave a problem for the other's investigation.
                hold = select(problems.c.key).where(theirs).order_by("key").with_for_update()
                connection.execute(hold).all()
                gone = connection.execute(delete(investigations).where(its.id.in_(ids), which))
                removed += gone.rowcount
                last = set(connection.scalars(select(problems.c.key).where(theirs, unused)))
                connection.execute(delete(problems).where(problems.c.key.in_(last)))
                if forget and last:
                    forget({title for _, key, title in batch if key in last})
        if removed:
            self._backend.scrub(connection)
        return removed


def _turn_row(id: str, turn: StoredTurn, now: datetime) -> dict[str, object]:
    return {
        "investigation_id": id,
        "number": turn.number,
        "terminal": turn.terminal,
        "json": to_json(turn.document),
        "created_at": now,
    }


def _unknown(id: str) -> UnknownInvestigation:
    return UnknownInvestigation(f"No investigation has the id {id[:80]!r}.")
