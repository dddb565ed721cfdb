"""Finds a season. There is always a current one, so a game needs no set-up."""

import datetime
from dataclasses import dataclass, field
from itertools import count

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.final import Final
from scorekeeper.club.records.lookup import Missing, fetch
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.refusal import Refused, did_you_mean, quoted
from scorekeeper.league.meeting_pattern import MeetingPattern
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Season, new_id

FIRST_SEASON = "First season"


_LONGEST_YEARS = 20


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
