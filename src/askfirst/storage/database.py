"""The store of investigations: each is a Problem, an opening, and turns that are only added to."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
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
    type_coerce,
    union_all,
    update,
)
from sqlalchemy.exc import IntegrityError

from askfirst.errors import TurnTaken, UnknownInvestigation
from askfirst.storage.backends import backend_for
from askfirst.storage.connections import Connections
from askfirst.storage.group_commit import GroupCommit
from askfirst.storage.records import (
    Document,
    StoredInvestigation,
    StoredTurn,
    Summary,
    digest,
    to_json,
)
from askfirst.storage.tables import (
    UtcTime,
    investigations,
    problems,
    proposals,
    questions,
    readings,
    turns,
)

FILE_NAME = "investigations.db"
PURGE_BATCH = 200
"""A purge deletes this many investigations in each transaction, so that replies get a turn."""

Forget: TypeAlias = Callable[[set[str]], None]
"""Takes the titles of the Problems being removed. If it raises, their investigations stay."""

_ADD_INVESTIGATION = insert(investigations)
# A turn's document comes encoded, so that other writers do not wait while it is.
_ENCODED = bindparam("json", type_=Text)
_ADD_TURN = insert(turns).values(document=_ENCODED)
_NEW_TURN = {
    **{each.name: bindparam(each.name, type_=each.type) for each in turns.c},
    "document": _ENCODED,
}
# A turn is stored as a change, so it is added only after the very turn that it changes.
_APPEND = (
    insert(turns)
    .from_select(
        list(_NEW_TURN),
        select(*_NEW_TURN.values()).where(
            turns.c.investigation_id == _NEW_TURN["investigation_id"],
            turns.c.number == bindparam("before"),
            turns.c.created_at
            == func.coalesce(bindparam("follows", type_=UtcTime), turns.c.created_at),
        ),
    )
    .execution_options(preserve_rowcount=True)
)
_IS_STORED = select(turns.c.number).where(*(turns.c[n] == new for n, new in _NEW_TURN.items()))
_REWRITE = (
    update(turns)
    .where(turns.c.investigation_id == bindparam("id"), turns.c.number == bindparam("at"))
    .where(turns.c.created_at == bindparam("made"))
    .where(type_coerce(turns.c.document, Text).startswith('{"format":1'))
    .values(document=_ENCODED)
)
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
    select(turns.c.number, turns.c.terminal, turns.c.document, null(), turns.c.created_at).where(
        turns.c.investigation_id == bindparam("id"), turns.c.number > bindparam("after")
    ),
).order_by("number")


class Store:
    """Investigations in SQLite or PostgreSQL. Threads and processes may share one database.

    Each method raises StoreUnavailable if the database is down, or is from a newer release.
    """

    def __init__(self, url: str | URL) -> None:
        self._backend = backend_for(url)
        self.connections = Connections(self._backend)
        self._together = GroupCommit(self.connections)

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
        key, first = {"problem_key": problem_key}, _turn_row(id, turn)
        row = {"id": id, "title": title, "opening": opening, "created_at": turn.created_at, **key}

        def add(connection: Connection) -> bool:
            if connection.scalar(_HOLD_PROBLEM, key) is None:
                new = {"key": problem_key, "document": problem}
                connection.execute(self._backend.add_problem, new)
            connection.execute(_ADD_INVESTIGATION, row)
            connection.execute(_ADD_TURN, first)
            return True

        def work(connection: Connection) -> None:
            try:
                if self._backend.chains_inserts and connection.scalar(_BEGIN, row | first):
                    return
                with self.connections.transaction(connection):
                    add(connection)
            except IntegrityError:
                if connection.scalar(_IS_STORED, first) is None:
                    raise

        if not (self._backend.has_one_writer and self._together(add)):
            self.connections.run(work)

    def append(self, id: str, turn: StoredTurn, *, follows: datetime | None = None) -> None:
        """Commit a turn, after the one made at `follows`. Of two rivals, one gets TurnTaken."""
        row = _turn_row(id, turn) | {"before": turn.number - 1, "follows": follows}

        def add(connection: Connection) -> bool:
            return bool(connection.execute(_APPEND, row).rowcount)

        def work(connection: Connection) -> None:
            with suppress(IntegrityError), self._backend.queued(connection):
                if add(connection):
                    return
            # If this is a retry after a lost acknowledgement, the turn in the way is this one.
            if connection.scalar(_IS_STORED, row) is None:
                if connection.scalar(_EXISTS, {"id": id}) is None:
                    raise _unknown(id)
                raise TurnTaken(f"Another reply to turn {turn.number - 1} came first.")

        if not (self._backend.has_one_writer and self._together(add)):
            self.connections.run(work)

    def rewrite(self, id: str, packed: Iterable[StoredTurn]) -> None:
        """Replace these turns of format 1 with others that read the same: all, or none."""
        rows = [
            {"id": id, "at": turn.number, "made": turn.created_at, "json": to_json(turn.document)}
            for turn in packed
        ]

        def work(connection: Connection) -> None:
            with self.connections.transaction(connection):
                # Taken first, as a delete does, so that the two cannot deadlock over the turns.
                connection.execute(_EXISTS.with_for_update(key_share=True), {"id": id}).all()
                # Each is a change to the one before, so two writers' rows must not be mixed.
                if not all(connection.execute(_REWRITE, row).rowcount for row in rows):
                    connection.rollback()

        self.connections.run(work)

    def load(self, id: str, *, after: int = 0) -> StoredInvestigation:
        """An investigation, with its turns whose number is above `after`."""
        wanted = {"id": id, "after": after}
        rows = self.connections.run(lambda connection: connection.execute(_LOAD, wanted).all())
        if not rows:
            raise _unknown(id)
        _, title, opening, problem_key, created_at = rows[0]
        later = tuple(StoredTurn(row[0], row[1], row[2], row.created_at) for row in rows[1:])
        return StoredInvestigation(id, title, problem_key, opening, created_at, later)

    def problem(self, problem_key: str) -> Document:
        """The Problem that an investigation was started with."""
        query = select(problems.c.document).where(problems.c.key == problem_key)
        document: Document | None = self.connections.run(lambda c: c.scalar(query))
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
        return self.connections.run(lambda c: [Summary(*row) for row in c.execute(query)])

    def delete(self, id: str, forget: Forget | None = None) -> None:
        """Remove an investigation, and its Problem and its text if no other has that Problem."""
        if not self._remove(investigations.c.id == id, forget):
            raise _unknown(id)

    def purge(self, before: datetime, forget: Forget | None = None) -> int:
        """Remove the investigations whose latest turn is older than `before`, and count them."""
        its = investigations.c
        used_since = exists().where(
            turns.c.investigation_id == its.id, turns.c.created_at >= before
        )
        return self._remove(and_(its.created_at < before, ~used_since), forget)

    def missing(self, keys: set[str]) -> set[str]:
        """Those that are neither a stored investigation's id nor a stored Problem's key."""
        if not keys:
            return set()
        query = union_all(
            *(select(c).where(c.in_(keys)) for c in (investigations.c.id, problems.c.key))
        )
        return keys - self.connections.run(lambda connection: set(connection.scalars(query)))

    def ping(self) -> None:
        """Return only if the database answers."""
        self.connections.run(lambda connection: connection.scalar(_EXISTS, {"id": ""}))

    def close(self) -> None:
        """Close the idle connections. Using the store again opens new ones."""
        self._backend.engine.dispose()

    def _remove(self, which: ColumnElement[bool], forget: Forget | None) -> int:
        its, run = investigations.c, self.connections.run
        next_batch = select(its.id, its.problem_key, its.title).where(which).limit(PURGE_BATCH)
        removed: set[str] = set()

        def remove_batch(connection: Connection) -> bool:
            if not (batch := connection.execute(next_batch).all()):
                return False
            ids, keys, _ = zip(*batch, strict=True)
            theirs = problems.c.key.in_(keys)
            unused = ~exists().where(its.problem_key == problems.c.key)
            with self.connections.transaction(connection):
                # Otherwise two deletes could each leave a problem for the other's investigation.
                hold = select(problems.c.key).where(theirs).order_by("key").with_for_update()
                connection.execute(hold).all()
                gone = delete(investigations).where(its.id.in_(ids), which).returning(its.id)
                # Noted before the commit, whose acknowledgement may be lost.
                removed.update(connection.scalars(gone))
                last = set(connection.scalars(select(problems.c.key).where(theirs, unused)))
                connection.execute(delete(problems).where(problems.c.key.in_(last)))
                if texts := {title for _, key, title in batch if key in last}:
                    about = [*map(digest, texts)]
                    for table in (questions, proposals, readings):
                        connection.execute(delete(table).where(table.c.about.in_(about)))
                    if forget:
                        forget(texts)
            return True

        while run(remove_batch):
            pass
        if removed:
            run(self._backend.scrub)
        return len(removed)


def _turn_row(id: str, turn: StoredTurn) -> dict[str, object]:
    return {
        "investigation_id": id,
        "number": turn.number,
        "terminal": turn.terminal,
        "json": to_json(turn.document),
        "created_at": turn.created_at,
    }


def _unknown(id: str) -> UnknownInvestigation:
    return UnknownInvestigation(f"No investigation has the id {id[:80]!r}.")
