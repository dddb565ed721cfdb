"""How a season went: each meeting's results, and the race from one to the next."""

import datetime
from dataclasses import dataclass

from sqlalchemy import func, select

from scorekeeper.club.records.cache import until_a_change
from scorekeeper.club.records.lookup import Missing
from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.club.season.players import names_in, team_names_in
from scorekeeper.club.season.standings import counting, in_season, results_revision, results_where
from scorekeeper.league.game_lines import GameLine, game_lines
from scorekeeper.league.meeting_results import MeetingResults, meeting_results
from scorekeeper.league.race import Race, race
from scorekeeper.league.teams import as_teams
from scorekeeper.reports.figures import day
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game


@dataclass(frozen=True)
class MeetingDay:
    """`games` has every finished game by its id, guests' too. `unfinished` counts those still being played."""

    results: MeetingResults
    games: dict[str, GameLine]
    unfinished: int


def days_played(season: SeasonView) -> dict[datetime.date, int]:
    """How many games were finished on each date, the latest first."""
    query = select(Game.date, func.count()).where(in_season(season), counting()).group_by(Game.date)
    with reading() as session:
        return dict(sorted(((date, games) for date, games in session.execute(query) if date), reverse=True))


def meeting_day(season: SeasonView, date: datetime.date) -> MeetingDay:
    that_day = in_season(season) & (Game.date == date)
    with reading() as session:
        results = results_where(session, season, that_day)
        everyone, names = names_in(session, season)
        unfinished = session.scalar(select(func.count(Game.id)).where(that_day, ~Game.finished, ~Game.binned))
        named = team_names_in(session, season)
    if not results:
        raise Missing(f"No game of {day(date)} has been finished in this season.")
    games = game_lines(results, everyone)
    if season.as_teams:
        results, names = as_teams(results, names)
    return MeetingDay(meeting_results(results, names | named, season.ranking, date), games, unfinished or 0)


@until_a_change(revision=results_revision)
def race_of(season: SeasonView) -> Race:
    with reading() as session:
        results, (_, names) = results_where(session, season, in_season(season)), names_in(session, season)
        named = team_names_in(session, season)
    if season.as_teams:
        results, names = as_teams(results, names)
    return race(results, names | named, season.ranking)
