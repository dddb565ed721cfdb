"""Moves the answers that imports and merges remember out of what undoes them."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_CHANGES = sa.table(
    "changes", sa.column("id", sa.String), sa.column("kind", sa.String), sa.column("undo", sa.JSON)
)
_TOPICS = {
    "import": {"names": "name in a file"},
    "join": {"same": "id", "twins": "duplicate", "seen": "duplicate seen"},
}


def upgrade() -> None:
    remembered = op.create_table(
        "remembered",
        sa.Column("change_id", sa.String(), nullable=False),
        sa.Column("topic", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("value", sa.JSON(none_as_null=True), nullable=False),
        sa.ForeignKeyConstraint(["change_id"], ["changes.id"], name="fk_remembered_change_id"),
        sa.PrimaryKeyConstraint("change_id", "topic", "key", name="pk_remembered"),
    )
    database = op.get_bind()
    for change_id, kind, undo in database.execute(
        sa.select(_CHANGES).where(_CHANGES.c.kind.in_(_TOPICS))
    ).all():
        if not isinstance(undo, dict):
            continue
        for old, topic in _TOPICS[kind].items():
            for key, value in undo.pop(old, {}).items():
                database.execute(
                    remembered.insert().values(change_id=change_id, topic=topic, key=key, value=[value])
                )
        database.execute(_CHANGES.update().where(_CHANGES.c.id == change_id).values(undo=undo or sa.null()))
