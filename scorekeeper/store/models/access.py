"""Pairing links and the devices that they let in. Only the hash of a token is kept."""

import datetime

from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.models.base import Base, Flag, Id, Moment


class _Pass(Base):
    __abstract__ = True

    id: Mapped[Id]
    token_hash: Mapped[str] = mapped_column(unique=True)
    role: Mapped[str]
    # No foreign key: devices outlive a restore, which may take their game away.
    game_id: Mapped[str | None]
    revoked: Mapped[Flag]
    created_at: Mapped[Moment]


class Link(_Pass):
    __tablename__ = "links"

    expires_at: Mapped[datetime.datetime | None]


class Device(_Pass):
    __tablename__ = "devices"

    name: Mapped[str]
    link_id: Mapped[str]
