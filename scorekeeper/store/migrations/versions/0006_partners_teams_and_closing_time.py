"""Adds a game's changing partners, a name for standing partners, and a meeting's closing time."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("games", sa.Column("partners", sa.JSON(none_as_null=True)))
    op.add_column("sides", sa.Column("sat_out", sa.Integer()))
    op.add_column("partner_wishes", sa.Column("team_name", sa.String()))
    op.add_column("meetings", sa.Column("closes_at", sa.Time()))
