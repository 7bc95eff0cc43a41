"""The tables as this release knows them. `migrations/` brings a database to this shape."""

from __future__ import annotations

import json
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
)
from sqlalchemy.types import TypeDecorator

from askfirst.storage.records import Encoded, to_json


class AnyText(TypeDecorator[str]):
    """Text kept as escaped ASCII, since databases refuse NUL and lone surrogates."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return None if value is None else value.encode("unicode_escape").decode("ascii")

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return None if value is None else value.encode("ascii").decode("unicode_escape")


class JsonText(TypeDecorator[Any]):
    """JSON kept as ASCII text. PostgreSQL's jsonb would refuse NUL, and reorder keys."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return str(value) if isinstance(value, Encoded) else to_json(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else json.loads(value)


class UtcTime(TypeDecorator[datetime]):
    """An instant kept in UTC with no zone, since SQLite has none."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


metadata = MetaData()

problems = Table(
    "problems",
    metadata,
    Column("key", AnyText, primary_key=True),
    Column("document", JsonText, nullable=False),
)

investigations = Table(
    "investigations",
    metadata,
    Column("id", AnyText, primary_key=True),
    Column("title", AnyText, nullable=False),
    Column("problem_key", AnyText, ForeignKey("problems.key"), nullable=False, index=True),
    Column("opening", JsonText, nullable=False),
    Column("created_at", UtcTime, nullable=False, index=True),
)

turns = Table(
    "turns",
    metadata,
    Column(
        "investigation_id",
        AnyText,
        ForeignKey("investigations.id", ondelete="CASCADE"),
        primary_key=True,
    ),
    Column("number", Integer, primary_key=True),
    Column("terminal", AnyText, nullable=False),
    Column("document", JsonText, nullable=False),
    Column("created_at", UtcTime, nullable=False),
)

questions, proposals = (
    Table(
        name,
        metadata,
        Column("key", Text, primary_key=True),
        Column("about", Text, nullable=False),
        Column("item", JsonText, nullable=False),
        Column("size", Integer, nullable=False),
        Column("seen", BigInteger, nullable=False),
        Column("last_seen", UtcTime, nullable=False),
    )
    for name in ("teaching_questions", "teaching_proposals")
)
"""The two sinks. `about`, here and in `readings`, is the digest of the problem's text."""

lessons = Table(
    "lessons",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("word", AnyText, primary_key=True),
    Column("meaning", AnyText, nullable=False),
    Column("taught", BigInteger, nullable=False),
)

readings = Table(
    "readings",
    metadata,
    Column("about", Text, primary_key=True),
    Column("request", Text, primary_key=True),
    Column("reply", AnyText, nullable=False),
    Column("created_at", UtcTime, nullable=False),
)

adopted = Table("adopted", metadata, Column("key", Text, primary_key=True))
