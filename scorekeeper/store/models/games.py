"""Games: who sat where, and every version of every round."""

import datetime
from typing import Any

from sqlalchemy import BigInteger, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from scorekeeper.store.models.base import Base, Flag, Id, Moment, new_id
from scorekeeper.store.models.club import Change
from scorekeeper.store.models.players import Player
from scorekeeper.store.models.seasons import Season


class Game(Base):
    __tablename__ = "games"
    __table_args__ = (
        Index(None, "season_id", "date"),
        Index(None, "finished", "binned", "date", "created_at"),
    )

    id: Mapped[Id]
    season_id: Mapped[str] = mapped_column(ForeignKey("seasons.id"))
    rule_version_id: Mapped[str] = mapped_column(ForeignKey("rule_versions.id"))
    date: Mapped[datetime.date | None]
    stop_after: Mapped[int | None]
    """The round after which time is up. The game has ended early once that many are saved."""
    partners: Mapped[list[Any] | None]
    """Where partners change, the sides that play each round, by the positions of their people."""
    binned: Mapped[Flag]
    meeting_id: Mapped[str | None] = mapped_column(ForeignKey("meetings.id"), index=True)
    table_number: Mapped[int | None]
    sitting: Mapped[int | None]
    """1 for a meeting's first games, 2 for its second."""
    import_id: Mapped[str | None] = mapped_column(index=True)
    """The change that imported it."""
    import_identity: Mapped[dict[str, Any] | None]
    """Its date, sides and totals as imported, by which a later import knows it."""
    created_at: Mapped[Moment] = mapped_column(index=True)

    # Cached from the tallies, in the transaction that stores them.
    finished: Mapped[Flag]
    ended_early: Mapped[Flag]
    rounds_counted: Mapped[int] = mapped_column(default=0)
    revision: Mapped[str] = mapped_column(default=new_id)

    season: Mapped[Season] = relationship()
    sides: Mapped[list["Side"]] = relationship(order_by="Side.position")
    versions: Mapped[list["RoundVersion"]] = relationship(order_by="RoundVersion.serial")


class Side(Base):
    __tablename__ = "sides"
    __table_args__ = (UniqueConstraint("game_id", "position"),)

    id: Mapped[Id]
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"))
    position: Mapped[int]
    given_total: Mapped[int | None] = mapped_column(BigInteger)
    """Set where only the game's result is known."""
    total: Mapped[int | None] = mapped_column(BigInteger)
    """Cached. None until the game has a score."""
    win: Mapped[int | None]
    """Cached, in 840ths. None until the game is over, and where no opponent is known."""

    seats: Mapped[list["Seat"]] = relationship(order_by="(Seat.position, Seat.from_round)")


class Seat(Base):
    """A substitute adds a row at the same position. Exactly one row at each position is credited."""

    __tablename__ = "seats"

    id: Mapped[Id]
    side_id: Mapped[str] = mapped_column(ForeignKey("sides.id"), index=True)
    position: Mapped[int]
    player_id: Mapped[str] = mapped_column(ForeignKey("players.id"), index=True)
    from_round: Mapped[int] = mapped_column(default=1)
    credited: Mapped[bool] = mapped_column(default=True)

    player: Mapped[Player] = relationship()


class RoundVersion(Base):
    """A round's tallies as they were entered, or None where a save was taken back."""

    __tablename__ = "round_versions"
    __table_args__ = (UniqueConstraint("game_id", "number", "version"),)

    id: Mapped[Id]
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"))
    number: Mapped[int]
    version: Mapped[int]
    serial: Mapped[int]
    """Its place among all the saves of its game. A laptop's clock is no guide to that."""
    save_id: Mapped[str] = mapped_column(unique=True, default=new_id)
    tallies: Mapped[list[Any] | None]
    change_id: Mapped[str] = mapped_column(ForeignKey("changes.id"))

    change: Mapped[Change] = relationship()
