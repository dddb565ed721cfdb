"""Lets a meeting have a closing time."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("meetings", sa.Column("closes_at", sa.Time()))
