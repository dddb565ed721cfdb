"""Finds a record by its id, and makes the ids that must come out the same each time."""

import hashlib
from functools import lru_cache
from typing import Any, TypeVar

from sqlalchemy import Select, bindparam, select
from sqlalchemy.orm import Session
from sqlalchemy.orm.interfaces import ORMOption

from scorekeeper.game.refusal import Refused
from scorekeeper.store.models import Base

Row = TypeVar("Row", bound=Base)


class Missing(Refused):
    """The club has no such game, season or player."""


@lru_cache(maxsize=64)
def _by_id(table: Any, options: tuple[ORMOption, ...]) -> Select[Any]:
    """Building a query takes as long as running it."""
    return select(table).where(table.id == bindparam("id")).options(*options)


def fetch(session: Session, table: type[Row], row_id: str, *options: ORMOption) -> Row:
    row: Row | None = session.identity_map.get(session.identity_key(table, row_id))
    if row is None and row_id.isprintable():
        row = session.scalars(_by_id(table, options), {"id": row_id}).unique().one_or_none()
    if row is None:
        raise Missing(f"That {table.__name__.lower()} is not in this club's scores.")
    return row


def fingerprint(text: str, length: int = 20) -> str:
    """At the usual length it looks like any other id."""
    return hashlib.sha256(text.encode()).hexdigest()[:length]
