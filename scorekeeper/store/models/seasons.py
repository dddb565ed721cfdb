"""Seasons and their meetings."""

import datetime
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.models.base import Base, Flag, Id, Moment


class Season(Base):
    __tablename__ = "seasons"

    id: Mapped[Id]
    name: Mapped[str]
    name_key: Mapped[str] = mapped_column(unique=True)
    ranking: Mapped[dict[str, Any]] = mapped_column(default=dict)
    closed: Mapped[Flag]
    current: Mapped[Flag]
    starts_on: Mapped[datetime.date | None]
    ends_on: Mapped[datetime.date | None]
    pattern: Mapped[dict[str, Any] | None]
    rules_key: Mapped[str | None]
    honors: Mapped[list[Any] | None]
    created_at: Mapped[Moment]
    final: Mapped[dict[str, Any] | None]
    """While it is closed: the day, and the club's name and players as they were then."""


class Meeting(Base):
    __tablename__ = "meetings"
    __table_args__ = (UniqueConstraint("season_id", "date"),)

    id: Mapped[Id]
    season_id: Mapped[str] = mapped_column(ForeignKey("seasons.id"))
    date: Mapped[datetime.date]
    closed: Mapped[Flag]
    closes_at: Mapped[datetime.time | None]
    """By the club's own clock."""


class Attendance(Base):
    __tablename__ = "attendance"

    meeting_id: Mapped[str] = mapped_column(ForeignKey("meetings.id"), primary_key=True)
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), primary_key=True)
    present: Mapped[bool] = mapped_column(default=True)
