"""Alembic runs this file, on the connection that `migrate` hands it."""

from alembic import context

from scorekeeper.store.models import Base

context.configure(
    context.config.attributes["connection"], target_metadata=Base.metadata, render_as_batch=True
)
context.run_migrations()
