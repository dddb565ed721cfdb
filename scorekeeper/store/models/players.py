"""The people who play."""

from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.models.base import Base, Flag, Id


class Player(Base):
    """A merge only sets `merged_into_id`, always to a player who is not merged, and leaves the seats alone."""

    __tablename__ = "players"

    id: Mapped[Id]
    name: Mapped[str]
    name_key: Mapped[str] = mapped_column(unique=True)
    former_names: Mapped[list[Any]] = mapped_column(default=list)
    guest: Mapped[Flag]
    active: Mapped[bool] = mapped_column(default=True)
    merged_into_id: Mapped[str | None] = mapped_column(ForeignKey("players.id"))
    stays_at_table: Mapped[int | None]


class PartnerWish(Base):
    """Two players who are always, or never, to be partners. Standing partners may have a name."""

    __tablename__ = "partner_wishes"

    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True)
    other_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True)
    together: Mapped[bool]
    team_name: Mapped[str | None]
