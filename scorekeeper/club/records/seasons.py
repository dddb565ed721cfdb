"""Finds a season, and what it keeps once closed. There is always a current one, so a game needs no set-up."""

import datetime
from dataclasses import dataclass, field
from itertools import count

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.lookup import Missing, fetch
from scorekeeper.club.records.roster import Roster, team_names
from scorekeeper.club.records.settings import club_settings
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.refusal import Refused, did_you_mean, quoted
from scorekeeper.league.meeting_pattern import MeetingPattern
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import members_of
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Game, Season, Seat, Side, new_id

FIRST_SEASON = "First season"


_LONGEST_YEARS = 20


@dataclass(frozen=True)
class Final:
    """It round-trips through `asdict` and JSON, so `closed_on` is YYYY-MM-DD.

    `names` and `guests` are of those who had a seat, by id. `merged` leads to them from their other records.
    Each of `teams` is a partnership's own name, and its players' ids.
    """

    closed_on: str
    club_name: str
    names: dict[str, str]
    guests: list[str]
    merged: dict[str, str]
    teams: list[tuple[str, list[str]]] = field(default_factory=list)

    def __post_init__(self) -> None:
        datetime.date.fromisoformat(self.closed_on)

    @property
    def date(self) -> datetime.date:
        return datetime.date.fromisoformat(self.closed_on)


def final_of(session: Session, season_id: str) -> Final:
    seated = select(Seat.player_id).join(Side).join(Game).where(Game.season_id == season_id).distinct()
    roster = Roster(session)
    people = {record: roster.by_id(record) for record in sorted(session.scalars(seated))}
    return Final(
        club_today().isoformat(),
        club_settings().club_name,
        names={player.id: player.name for player in people.values()},
        guests=sorted({player.id for player in people.values() if player.guest}),
        merged={record: player.id for record, player in people.items() if record != player.id},
        teams=[(name, members_of(team)) for team, name in team_names(session).items()],
    )


@dataclass(frozen=True)
class SeasonPlan:
    """When a season is played, and by which rules unless a game says otherwise."""

    starts_on: datetime.date | None = None
    ends_on: datetime.date | None = None
    pattern: MeetingPattern | None = None
    rules_key: str | None = None

    def __post_init__(self) -> None:
        if self.starts_on and self.ends_on:
            if self.ends_on < self.starts_on:
                raise Refused("The last day can't come before the first.", ("ends_on",))
            if self.ends_on.year - self.starts_on.year > _LONGEST_YEARS:
                raise Refused(f"A season lasts up to {_LONGEST_YEARS} years. Check both years.", ("ends_on",))

    @property
    def meetings(self) -> list[datetime.date]:
        """None are known without a pattern and both dates."""
        if self.pattern and self.starts_on and self.ends_on:
            return self.pattern.dates(self.starts_on, self.ends_on)
        return []


@dataclass(frozen=True)
class SeasonView:
    id: str
    name: str
    ranking: Ranking
    current: bool
    closed: bool
    rules_key: str | None
    starts_on: datetime.date | None = None
    ends_on: datetime.date | None = None
    pattern: MeetingPattern | None = None
    honors: tuple[str, ...] | None = None
    """The honors that the club prints. None until it has picked."""
    final: Final | None = field(default=None, hash=False)

    @property
    def as_teams(self) -> bool:
        return self.ranking.as_teams

    @property
    def plan(self) -> SeasonPlan:
        return SeasonPlan(self.starts_on, self.ends_on, self.pattern, self.rules_key)


def view_season(season: Season) -> SeasonView:
    return SeasonView(
        season.id,
        season.name,
        Ranking(**season.ranking),
        season.current,
        season.closed,
        season.rules_key,
        season.starts_on,
        season.ends_on,
        MeetingPattern(**season.pattern) if season.pattern else None,
        None if season.honors is None else tuple(season.honors),
        Final(**season.final) if season.final else None,
    )


def all_seasons() -> list[SeasonView]:
    """The current one first, then the newest."""
    with reading() as session:
        seasons = session.scalars(select(Season).order_by(Season.current.desc(), Season.created_at.desc()))
        return [view_season(season) for season in seasons]


def open_seasons() -> dict[str, str]:
    """Their names by id, in the same order."""
    return {season.id: season.name for season in all_seasons() if not season.closed}


def get_season(season_id: str) -> SeasonView:
    with reading() as session:
        return view_season(fetch(session, Season, season_id))


def find_season(name: str) -> SeasonView:
    with reading() as session:
        if season := season_called(session, name):
            return view_season(season)
        hint = did_you_mean(name, session.scalars(select(Season.name)))
    raise Missing(f"There is no season named {quoted(name)}. {hint}".strip())


def current_season() -> SeasonView:
    """The season that new games go to. A club that has none is given one."""
    with reading() as session:
        if season := current_row(session):
            return view_season(season)
    with writing() as session:
        return view_season(current_row(session) or season_named(session, unused_name(session)))


def season_named(session: Session, name: str) -> Season:
    """The season of this name, which is added if the club lacks it."""
    if season := season_called(session, name):
        return season
    season = Season(
        id=new_id(), name=tidy_name(name), name_key=name_key(name), current=not current_row(session)
    )
    session.add(season)
    record_change(session, "season", f"Began the season {season.name}")
    session.flush()
    return season


def require_open(season: Season) -> None:
    if season.closed:
        raise Refused(f"The season {quoted(season.name)} is closed. Reopen it to change anything in it.")


def make_current(session: Session, season: Season) -> None:
    session.execute(update(Season).values(current=Season.id == season.id))


def unused_name(session: Session) -> str:
    taken = set(session.scalars(select(Season.name_key)))
    names = (FIRST_SEASON if number == 1 else f"Season {number}" for number in count(len(taken) + 1))
    return next(name for name in names if name_key(name) not in taken)


def season_called(session: Session, name: str) -> Season | None:
    return session.scalar(select(Season).where(Season.name_key == name_key(name)))


def current_row(session: Session) -> Season | None:
    return session.scalar(select(Season).where(Season.current, ~Season.closed))
