"""Seasons. There is always a current one, so a game needs no set-up."""

import datetime
import re
from dataclasses import asdict, dataclass, field
from itertools import count

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from scorekeeper.club.changes import record_change
from scorekeeper.club.missing import Missing, fetch
from scorekeeper.club.season.final import Final, final_of
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.refusal import Refused, did_you_mean, quoted, within
from scorekeeper.league.meeting_pattern import MeetingPattern
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Game, Season, new_id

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
        return view_season(_current(session) or season_named(session, _unused_name(session)))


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


def save_season(
    season_id: str | None,
    name: str,
    ranking: Ranking,
    *,
    current: bool,
    plan: SeasonPlan | None = None,
    follows: str | None = None,
) -> str:
    """Begin a season, or change its settings. It prints the honors of the season that it `follows`."""
    with writing() as session, within("", "name"):
        namesake = _named(session, name)
        if namesake and namesake.id != season_id:
            raise Refused(f"There is already a season named {quoted(namesake.name)}.")
        season = fetch(session, Season, season_id) if season_id else season_named(session, name)
        require_open(season)
        season.name, season.name_key, season.ranking = tidy_name(name), name_key(name), asdict(ranking)
        if plan:
            season.starts_on, season.ends_on, season.rules_key = plan.starts_on, plan.ends_on, plan.rules_key
            season.pattern = asdict(plan.pattern) if plan.pattern else None
        if follows:
            season.honors = fetch(session, Season, follows).honors
        if current:
            _make_current(session, season)
        record_change(session, "season", f"Saved the settings of {season.name}")
        return season.id


def next_season_name(season: SeasonView) -> str:
    """A name that is free: "2025–26" is followed by "2026–27"."""
    name = re.sub(r"[0-9]+", lambda number: f"{int(number[0]) + 1:0{len(number[0])}}", season.name)
    with reading() as session:
        return _unused_name(session) if _named(session, name) else name


def successor_of(season_id: str) -> SeasonView | None:
    """Where new games go once this season is closed, or None if a season must be begun for them."""
    with reading() as session:
        season = fetch(session, Season, season_id)
        open_ones = select(Season).where(~Season.closed, Season.id != season.id)
        # A later season with games in it is most likely an old year that was imported.
        waiting = (Season.created_at > season.created_at) & Season.id.not_in(select(Game.season_id))
        query = open_ones.where(Season.current | waiting).order_by(Season.current.desc(), Season.created_at)
        found = session.scalar(query.limit(1))
        return view_season(found) if found else None


def close_season(season_id: str, next_name: str | None = None) -> None:
    """Lock a season. If new games then have nowhere to go, the next season begins from its settings."""
    with writing() as session:
        season = fetch(session, Season, season_id)
        if season.closed:
            return
        if successor := successor_of(season.id):
            _make_current(session, session.get_one(Season, successor.id))
        else:
            view = view_season(season)
            name = next_season_name(view) if next_name is None else next_name
            plan = SeasonPlan(pattern=view.pattern, rules_key=view.rules_key)
            save_season(None, name, view.ranking, current=True, plan=plan, follows=season.id)
        _set_closed(session, season, True)


def reopen_season(season_id: str) -> None:
    """It can be changed again. New games go on going where they went."""
    with writing() as session:
        season = fetch(session, Season, season_id)
        if season.closed:
            _set_closed(session, season, False)


def _set_closed(session: Session, season: Season, closed: bool) -> None:
    season.closed = closed
    season.final = asdict(final_of(session, season.id)) if closed else None
    change = record_change(session, "season", f"{'Closed' if closed else 'Reopened'} {season.name}")
    # A scoreboard that is being watched gains or loses its buttons.
    session.execute(update(Game).where(Game.season_id == season.id).values(revision=change.id))


def _make_current(session: Session, season: Season) -> None:
    session.execute(update(Season).values(current=Season.id == season.id))


def _unused_name(session: Session) -> str:
    taken = set(session.scalars(select(Season.name_key)))
    names = (FIRST_SEASON if number == 1 else f"Season {number}" for number in count(len(taken) + 1))
    return next(name for name in names if name_key(name) not in taken)


def _named(session: Session, name: str) -> Season | None:
    return session.scalar(select(Season).where(Season.name_key == name_key(name)))


def _current(session: Session) -> Season | None:
    return session.scalar(select(Season).where(Season.current, ~Season.closed))
