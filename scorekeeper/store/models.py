"""The tables. They hold what was entered and cached totals, and do no arithmetic."""

import datetime
import secrets
from typing import Annotated, Any

from sqlalchemy import JSON, BigInteger, ForeignKey, Index, MetaData, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship


def new_id() -> str:
    """Random, so that two copies of a club never hand out the same one."""
    return secrets.token_hex(10)


def now() -> datetime.datetime:
    """Moments are stored in UTC without a zone. A game's date is a calendar date, and never comes from here."""
    return datetime.datetime.now(datetime.UTC).replace(tzinfo=None)


Id = Annotated[str, mapped_column(primary_key=True, default=new_id)]
Moment = Annotated[datetime.datetime, mapped_column(default=now)]
Flag = Annotated[bool, mapped_column(default=False)]


class Base(DeclarativeBase):
    # SQLite can alter a constraint only if it has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map = {dict[str, Any]: JSON(none_as_null=True), list[Any]: JSON(none_as_null=True)}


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


class RuleVersion(Base):
    """A rule file's content, never changed. Games point here, so editing a rule set can't move a score."""

    __tablename__ = "rule_versions"

    id: Mapped[Id]
    digest: Mapped[str] = mapped_column(unique=True)
    content: Mapped[dict[str, Any]]


class RuleSet(Base):
    """A name under which the group keeps its own rules."""

    __tablename__ = "rule_sets"

    id: Mapped[Id]
    name_key: Mapped[str] = mapped_column(unique=True)
    version_id: Mapped[str] = mapped_column(ForeignKey("rule_versions.id"))
    former_version_ids: Mapped[list[Any]] = mapped_column(default=list)
    retired: Mapped[Flag]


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
    sat_out: Mapped[int | None]
    """Cached. The rounds that it sat out for nothing, which its points a round leave out."""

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


class _Pass(Base):
    """A pairing link, or a device that one let in. Only the hash of its token is kept."""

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


class Draft(Base):
    """A form that is being filled in. It is no record, and goes into no backup or export."""

    __tablename__ = "drafts"

    key: Mapped[str] = mapped_column(primary_key=True)
    fields: Mapped[dict[str, Any]]


class DraftSender(Base):
    """One opening of one form, and the last of its edits that has been applied."""

    __tablename__ = "draft_senders"

    id: Mapped[Id]
    last_edit: Mapped[int] = mapped_column(BigInteger)
    created_at: Mapped[Moment]
