"""Adding, changing, closing and reopening a season."""

import re
from dataclasses import asdict

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.final import final_of
from scorekeeper.club.records.lookup import fetch
from scorekeeper.club.records.seasons import (
    SeasonPlan,
    SeasonView,
    make_current,
    require_open,
    season_called,
    season_named,
    unused_name,
    view_season,
)
from scorekeeper.club.records.seasons import current_season as current_season  # Promised at this path.
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.refusal import Refused, quoted, within
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Game, Season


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
        namesake = season_called(session, name)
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
            make_current(session, season)
        record_change(session, "season", f"Saved the settings of {season.name}")
        return season.id


def rank_within_tables(season_id: str) -> None:
    with writing() as session:
        season = view_season(fetch(session, Season, season_id))
        if season.ranking.rank_by[0] != "above_table":
            save_season(season.id, season.name, season.ranking.within_tables(), current=False)


def next_season_name(season: SeasonView) -> str:
    """A name that is free: "2025–26" is followed by "2026–27"."""
    name = re.sub(r"[0-9]+", lambda number: f"{int(number[0]) + 1:0{len(number[0])}}", season.name)
    with reading() as session:
        return unused_name(session) if season_called(session, name) else name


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
            make_current(session, session.get_one(Season, successor.id))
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
