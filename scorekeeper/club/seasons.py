"""Seasons. There is always a current one, so a game needs no set-up."""

import datetime
from dataclasses import asdict, dataclass
from itertools import count

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from scorekeeper.club.changes import record_change
from scorekeeper.club.missing import Missing, fetch
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.refusal import Refused, did_you_mean, quoted, within
from scorekeeper.league.meeting_pattern import MeetingPattern
from scorekeeper.league.standings import Ranking
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Season, new_id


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
    honours: tuple[str, ...] | None = None
    """The honours that the club prints. None until it has picked."""

    @property
    def as_teams(self) -> bool:
        return self.ranking.as_teams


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
        None if season.honours is None else tuple(season.honours),
    )


def all_seasons() -> list[SeasonView]:
    """The current one first, then the newest."""
    with reading() as session:
        seasons = session.scalars(select(Season).order_by(Season.current.desc(), Season.created_at.desc()))
        return [view_season(season) for season in seasons]


def get_season(season_id: str) -> SeasonView:
    with reading() as session:
        return view_season(fetch(session, Season, season_id))


def find_season(name: str) -> SeasonView:
    with reading() as session:
        if season := _named(session, name):
            return view_season(season)
        hint = did_you_mean(name, session.scalars(select(Season.name)))
    raise Missing(f"There is no season named {quoted(name)}. {hint}".strip())


def current_season() -> SeasonView:
    """The season that new games go to. A club that has none is given one."""
    with reading() as session:
        if season := _current(session):
            return view_season(season)
    with writing() as session:
        names = ("First season" if number == 1 else f"Season {number}" for number in count(1))
        season = _current(session) or season_named(session, next(n for n in names if not _named(session, n)))
        return view_season(season)


def season_named(session: Session, name: str) -> Season:
    """The season of this name, which is added if the club lacks it."""
    if season := _named(session, name):
        return season
    season = Season(id=new_id(), name=tidy_name(name), name_key=name_key(name), current=not _current(session))
    session.add(season)
    record_change(session, "season", f"Began the season {season.name}")
    session.flush()
    return season


def require_open(season: Season) -> None:
    if season.closed:
        raise Refused(f"The season {quoted(season.name)} is closed. Reopen it to change anything in it.")


def save_season(season_id: str | None, name: str, ranking: Ranking, *, current: bool) -> str:
    """Begin a season, or change one's name and ranking."""
    with writing() as session, within("", "name"):
        namesake = _named(session, name)
        if namesake and namesake.id != season_id:
            raise Refused(f"There is already a season named {quoted(namesake.name)}.")
        season = fetch(session, Season, season_id) if season_id else season_named(session, name)
        require_open(season)
        season.name, season.name_key, season.ranking = tidy_name(name), name_key(name), asdict(ranking)
        if current:
            session.execute(update(Season).values(current=Season.id == season.id))
        record_change(session, "season", f"Set how {season.name} is ranked")
        return season.id


def _named(session: Session, name: str) -> Season | None:
    return session.scalar(select(Season).where(Season.name_key == name_key(name)))


def _current(session: Session) -> Season | None:
    return session.scalar(select(Season).where(Season.current, ~Season.closed))
