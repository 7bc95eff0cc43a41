"""Problems, investigations and their turns."""

from alembic import op
from sqlalchemy import Column, DateTime, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "problems",
        Column("key", Text, primary_key=True),
        Column("document", Text, nullable=False),
    )
    op.create_table(
        "investigations",
        Column("id", Text, primary_key=True),
        Column("title", Text, nullable=False),
        Column("problem_key", Text, ForeignKey("problems.key"), nullable=False, index=True),
        Column("opening", Text, nullable=False),
        Column("created_at", DateTime, nullable=False, index=True),
    )
    op.create_table(
        "turns",
        Column(
            "investigation_id",
            Text,
            ForeignKey("investigations.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        Column("number", Integer, primary_key=True),
        Column("terminal", Text, nullable=False),
        Column("document", Text, nullable=False),
        Column("created_at", DateTime, nullable=False),
    )
