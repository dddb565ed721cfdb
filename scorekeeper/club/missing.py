"""Looks a record up by its id, or says that the club has none."""

from typing import TypeVar

from sqlalchemy.orm import Session
from sqlalchemy.orm.interfaces import ORMOption

from scorekeeper.game.refusal import Refused
from scorekeeper.store.models import Base

Row = TypeVar("Row", bound=Base)


class Missing(Refused):
    """The club has no such game, season or player."""


def fetch(session: Session, table: type[Row], row_id: str, *options: ORMOption) -> Row:
    row = session.get(table, row_id, options=options) if row_id.isprintable() else None
    if row is None:
        raise Missing(f"That {table.__name__.lower()} is not in this club's scores.")
    return row
