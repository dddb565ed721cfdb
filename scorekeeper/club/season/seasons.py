"""Adding, changing, checking, closing and reopening a season."""

import datetime
import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from scorekeeper.club.people.players import all_players, likely_duplicates
from scorekeeper.club.play.game_views import games_where
from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.lookup import fetch
from scorekeeper.club.records.seasons import (
    SeasonPlan,
    SeasonView,
    final_of,
    make_current,
    require_open,
    season_called,
    season_named,
    unused_name,
    view_season,
)
from scorekeeper.club.records.seasons import current_season as current_season  # Promised at this path.
from scorekeeper.club.season.standings import leaderboard, results_where
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.refusal import Refused, quoted, within
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import Result
from scorekeeper.league.standings import prize_ties
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Game, Meeting, Season

_MOST_GAMES_SHOWN = 12
_PRIZES = 3
_LOWER_IF_CUT_SHORT = ("average", "total", "place_points")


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


class Checklist:
    """What could put a prize in the wrong hands. The lists of games stop at `_MOST_GAMES_SHOWN`."""

    def __init__(self, season: SeasonView, today: datetime.date) -> None:
        ours = (Game.season_id == season.id, ~Game.binned)
        inside = Game.date.between(season.starts_on or datetime.date.min, season.ends_on or datetime.date.max)
        with reading() as session:
            held = {date for date in session.scalars(select(Game.date).where(*ours).distinct()) if date}
            unplayed = sorted(_meeting_dates(session, season, held, today) - held)
            results, board = results_where(session, season, *ours), leaderboard(season, teams=season.as_teams)
            self.open_game_count = session.scalar(select(func.count(Game.id)).where(*ours, ~Game.finished))
            self.open_games = games_where(*ours, ~Game.finished, most=_MOST_GAMES_SHOWN)
            self.stray_games = games_where(*ours, ~inside, most=_MOST_GAMES_SHOWN)
        self.meetings_held, played = len(held), Counter(result.player_id for result in results)
        self.missing_meetings = [date for date in unplayed if date <= today]
        self.meetings_to_come = [date for date in unplayed if date > today]
        self.duplicates = [(a, b) for a, b in likely_duplicates() if played[a.id] or played[b.id]]
        self.regular_guests = [p for p in all_players() if p.guest and played[p.id] >= max(2, len(held) / 2)]
        self.winners = [line for line in board.standings if line.rank and line.rank <= _PRIZES]
        self.ties, minimum = prize_ties(board.standings, _PRIZES), board.ranking.min_games or 0
        self.seldom_came = [line for line in self.winners if minimum <= 1 and line.games * 2 < len(held)]
        self.cut_short, self.mixed = _cut_short(results, board.ranking), board.notices

    @property
    def clear(self) -> bool:
        meetings = self.missing_meetings or self.meetings_to_come
        games = self.open_games or self.stray_games or self.cut_short or self.mixed
        players = self.duplicates or self.seldom_came or self.regular_guests
        return not (meetings or games or players or self.ties)


def _cut_short(results: Sequence[Result], ranking: Ranking) -> int:
    """Games that ended early, where their fewer rounds cost their players in the ranking."""
    if not ranking.count_ended_early or ranking.rank_by[0] not in _LOWER_IF_CUT_SHORT:
        return 0
    longest = max((result.rounds if result.ended_early else math.inf for result in results), default=0)
    return len({result.game_id for result in results if result.ended_early and result.rounds < longest})


def _meeting_dates(
    session: Session, season: SeasonView, held: set[datetime.date], today: datetime.date
) -> set[datetime.date]:
    """Where the season lacks a first or last day, its games give one."""
    dates = set(session.scalars(select(Meeting.date).where(Meeting.season_id == season.id)))
    first = season.starts_on or min(held, default=None)
    if season.pattern and first:
        dates.update(season.pattern.dates(first, season.ends_on or max(held, default=today)))
    return dates
