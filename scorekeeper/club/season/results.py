"""What lies behind the standings: each meeting, the race, each player's season and the games of a figure."""

import datetime
from collections.abc import Sequence

from sqlalchemy import ColumnElement, func, select

from scorekeeper.club.play.game_views import GameView, games_where
from scorekeeper.club.records.cache import until_a_change
from scorekeeper.club.records.lookup import Missing
from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.club.season.standings import (
    ALL_TIME,
    Leaderboard,
    Names,
    counting,
    in_season,
    leaderboard,
    names_in,
    person_id_in,
    person_in,
    results_revision,
    results_where,
    team_names_in,
)
from scorekeeper.game import limits
from scorekeeper.game.names import side_name
from scorekeeper.league.meeting_results import MeetingResults
from scorekeeper.league.player_record import PlayerRecord
from scorekeeper.league.results import Result, as_teams, by_side, game_lines, oldest_first
from scorekeeper.league.standings import Race
from scorekeeper.reports.figures import day
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, Player, Seat, Side


def days_played(season: SeasonView) -> dict[datetime.date, int]:
    """How many games were finished on each date, the latest first."""
    query = select(Game.date, func.count()).where(in_season(season), counting()).group_by(Game.date)
    with reading() as session:
        return dict(sorted(((date, games) for date, games in session.execute(query) if date), reverse=True))


def _entrants(season: SeasonView, games: ColumnElement[bool]) -> tuple[list[Result], dict[str, str]]:
    """The results and names of those whom the season ranks: its players, or its teams."""
    with reading() as session:
        results, (_, names) = results_where(session, season, games), names_in(session, season)
        named = team_names_in(session, season)
    if season.as_teams:
        results, names = as_teams(results, names)
    return results, names | named


def meeting_day(season: SeasonView, date: datetime.date) -> MeetingResults:
    return MeetingResults(*_entrants(season, in_season(season) & (Game.date == date)), season.ranking)


@until_a_change(revision=results_revision)
def race_of(season: SeasonView) -> Race:
    return Race(*_entrants(season, in_season(season)), season.ranking)


def games_by_id(game_ids: Sequence[str]) -> list[GameView]:
    """In the order given."""
    return sorted(games_where(Game.id.in_(game_ids)), key=lambda game: game_ids.index(game.id))


def games_together(
    season: SeasonView,
    player_ids: Sequence[str],
    *,
    on: datetime.date | None = None,
    as_of: datetime.date | None = None,
) -> tuple[str, list[str]]:
    """A title for the finished games that one player, or several as partners, played, and their ids by date."""
    if len(player_ids) > limits.PLAYERS_ON_A_SIDE:
        raise Missing("No side has that many players.")
    with reading() as session:
        wanted = [person_in(session, season, player_id) for player_id in player_ids]
        everyone, _ = names_in(session, season)
        title = side_name(everyone[player_id] for player_id in wanted)
        results = results_where(session, season, credited_to(wanted[0], season))
    if on:
        title, results = f"{title} on {day(on)}", [r for r in results if r.date == on]
    elif as_of:
        title, results = f"{title} up to {day(as_of)}", [r for r in results if not r.date or r.date <= as_of]
    sides = by_side(oldest_first(results)).items()
    return title, [game for (game, _), side in sides if {seat.player_id for seat in side}.issuperset(wanted)]


class PlayerSeason:
    """`standing` is None for a guest, and before a game counts. `lines` has each game of `record` by its id."""

    def __init__(self, board: Leaderboard, player_id: str, results: Sequence[Result], names: Names) -> None:
        everyone, ranked = names
        self.id, self.name, self.guest = player_id, everyone[player_id], player_id not in ranked
        self.season, self.ranking = board.season, board.ranking
        self.standing = next((line for line in board.standings if line.player_id == player_id), None)
        self.record = PlayerRecord(results, everyone, board.ranking, player_id)
        played = {result.game_id for result in self.record.games}
        self.lines = game_lines((result for result in results if result.game_id in played), everyone)


def credited_to(player_id: str, season: SeasonView) -> ColumnElement[bool]:
    """The season's games that are credited to this player, or to a record merged into theirs."""
    records = select(Player.id).where(person_id_in(season) == player_id)
    seated = select(Side.game_id).join(Side.seats).where(Seat.player_id.in_(records), Seat.credited)
    theirs = Game.id.in_(seated)
    # Adding nothing to the id makes SQLite start from the player's few seats, not the season's many games.
    return theirs if season.id == ALL_TIME else theirs & (Game.season_id + "" == season.id)


def player_season(season: SeasonView, player_id: str) -> PlayerSeason:
    with reading() as session:
        player_id, names = person_in(session, season, player_id), names_in(session, season)
        results = results_where(session, season, credited_to(player_id, season))
    return PlayerSeason(leaderboard(season, quick=True), player_id, results, names)
