"""The club's settings, and the log of what was done."""

from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.models.base import Base, Flag, Id, Moment


class Setting(Base):
    __tablename__ = "settings"

    key: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Change(Base):
    """One action. `device` is a name, not a key, since exports leave devices out."""

    __tablename__ = "changes"

    id: Mapped[Id]
    at: Mapped[Moment] = mapped_column(index=True)
    kind: Mapped[str]
    summary: Mapped[str]
    game_id: Mapped[str | None] = mapped_column(ForeignKey("games.id"), index=True)
    device: Mapped[str] = mapped_column(default="")
    by: Mapped[str] = mapped_column(default="")
    why: Mapped[str] = mapped_column(default="")
    undo: Mapped[dict[str, Any] | None]
    undone: Mapped[Flag]


class Remembered(Base):
    """An answer that was given in an import or a merge, such as whom a name in a file means."""

    __tablename__ = "remembered"

    change_id: Mapped[str] = mapped_column(ForeignKey("changes.id"), primary_key=True)
    topic: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[list[Any]]
    """A list of one."""


class Stamp(Base):
    """One change to one field of a record. A copy that holds the stamp has seen that change.

    `kind` is the record's table. A `field` of "*" stands for all of them, and a `key` of "*" for all but games.
    """

    __tablename__ = "stamps"

    kind: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    field: Mapped[str] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
