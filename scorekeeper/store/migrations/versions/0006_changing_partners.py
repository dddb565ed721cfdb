"""Adds who plays with whom in each round, for games whose partners change."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    with op.batch_alter_table("games") as games:
        games.add_column(sa.Column("partners", sa.JSON(none_as_null=True), nullable=True))
