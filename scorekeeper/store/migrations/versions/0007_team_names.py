"""Lets standing partners have a name."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("partner_wishes", sa.Column("team_name", sa.String()))
