"""Adds the stamps by which copies are merged. What was done before is stamped from the log, more coarsely."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_COLUMNS = ("kind", "key", "field", "id")


def upgrade() -> None:
    op.create_table(
        "stamps",
        *(sa.Column(name, sa.String(), nullable=False) for name in _COLUMNS),
        sa.PrimaryKeyConstraint(*_COLUMNS, name="pk_stamps"),
    )
    op.execute(
        "INSERT INTO stamps (kind, key, field, id)"
        " SELECT 'games', game_id, '*', id FROM changes WHERE game_id IS NOT NULL AND kind NOT IN ('round', 'join')"
        " UNION SELECT 'games', games.id, '*', changes.id FROM games JOIN changes ON changes.id = games.revision"
        " WHERE changes.kind = 'import undone'"
        " UNION SELECT '*', '*', '*', id FROM changes WHERE game_id IS NULL AND kind <> 'join'"
    )
