"""Forms that are being filled in. They are no record, and go into no backup or export."""

from typing import Any

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.models.base import Base, Id, Moment


class Draft(Base):
    __tablename__ = "drafts"

    key: Mapped[str] = mapped_column(primary_key=True)
    fields: Mapped[dict[str, Any]]


class DraftSender(Base):
    """One opening of one form, and the last of its edits that has been applied."""

    __tablename__ = "draft_senders"

    id: Mapped[Id]
    last_edit: Mapped[int] = mapped_column(BigInteger)
    created_at: Mapped[Moment]
