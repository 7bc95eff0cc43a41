"""Alembic migrations. A new one goes in `versions/`, and its id at the end of REVISIONS."""

from __future__ import annotations

from pathlib import Path
from threading import Lock

from sqlalchemy import Connection, column, inspect, select, table

REVISIONS = ("0001", "0002")
"""Oldest first. Listed here so that a current database is recognised without loading Alembic."""

_ALEMBIC = Lock()
"""Alembic keeps the running migration in module globals."""


def revisions_of(connection: Connection) -> tuple[str, ...]:
    """What the database says it is at: nothing if it is new, and otherwise one revision."""
    if not inspect(connection).has_table("alembic_version"):
        return ()
    versions = table("alembic_version", column("version_num"))
    return tuple(connection.scalars(select(versions)))


def upgrade(connection: Connection) -> None:
    """Run the migrations that the database lacks, inside the caller's transaction."""
    with _ALEMBIC:
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
        command.upgrade(config, "head")
