"""The sinks, the lexicon and a model's readings, for replicas to share.

Turns are in format 2 from here on. Earlier ones are rewritten when their investigation is next
opened, and not here, so that a large database is not kept from its servers meanwhile.
"""

from alembic import op
from sqlalchemy import BigInteger, Column, DateTime, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for sink in ("teaching_questions", "teaching_proposals"):
        op.create_table(
            sink,
            Column("key", Text, primary_key=True),
            Column("about", Text, nullable=False),
            Column("item", Text, nullable=False),
            Column("size", Integer, nullable=False),
            Column("seen", BigInteger, nullable=False),
            Column("last_seen", DateTime, nullable=False),
        )
    op.create_table(
        "lessons",
        Column("kind", Text, primary_key=True),
        Column("word", Text, primary_key=True),
        Column("meaning", Text, nullable=False),
        Column("taught", BigInteger, nullable=False),
    )
    op.create_table(
        "readings",
        Column("about", Text, primary_key=True),
        Column("request", Text, primary_key=True),
        Column("reply", Text, nullable=False),
        Column("created_at", DateTime, nullable=False),
    )
    op.create_table("adopted", Column("key", Text, primary_key=True))
