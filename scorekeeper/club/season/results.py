"""What lies behind the standings: each meeting, the race, each player's season and the games of a figure."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select

from scorekeeper.club.play.game_views import GameView, games_where
from scorekeeper.club.records.cache import until_a_change
from scorekeeper.club.records.lookup import Missing
from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.club.season.standings import (
    ALL_TIME,
    Leaderboard,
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
from scorekeeper.league.meeting_results import MeetingResults, meeting_results
from scorekeeper.league.player_record import PlayerRecord, player_record
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import GameLine, Result, as_teams, by_side, game_lines, oldest_first
from scorekeeper.league.standings import Race, Standing, race
from scorekeeper.reports.figures import day
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, Player, Seat, Side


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


@dataclass(frozen=True)
class PlayerSeason:
    """`standing` is None for a guest, and before a game counts. `lines` has each game of `record` by its id."""

    id: str
    name: str
    guest: bool
    season: SeasonView
    ranking: Ranking
    """The leaderboard's, which is settled."""
    standing: Standing | None
    record: PlayerRecord
    lines: dict[str, GameLine]


def credited_to(player_id: str, season: SeasonView) -> ColumnElement[bool]:
    """The season's games that are credited to this player, or to a record merged into theirs."""
    records = select(Player.id).where(person_id_in(season) == player_id)
    seated = select(Side.game_id).join(Side.seats).where(Seat.player_id.in_(records), Seat.credited)
    theirs = Game.id.in_(seated)
    # Adding nothing to the id makes SQLite start from the player's few seats, not the season's many games.
    return theirs if season.id == ALL_TIME else theirs & (Game.season_id + "" == season.id)


def player_season(season: SeasonView, player_id: str) -> PlayerSeason:
    with reading() as session:
        player_id = person_in(session, season, player_id)
        results = results_where(session, season, credited_to(player_id, season))
        everyone, ranked = names_in(session, season)
    board = leaderboard(season, quick=True)
    return _put_together(board, player_id, results, everyone, guest=player_id not in ranked)


def ranked_players_seasons(season: SeasonView) -> list[PlayerSeason]:
    """As `player_season`, for everyone in the standings."""
    with reading() as session:
        results, board = results_where(session, season, in_season(season)), leaderboard(season, quick=True)
        everyone, _ = names_in(session, season)
    by_game: dict[str, list[Result]] = defaultdict(list)
    theirs: dict[str, list[Result]] = defaultdict(list)
    for result in results:
        by_game[result.game_id].append(result)
    for game in by_game.values():
        for player_id in {result.player_id for result in game}:
            theirs[player_id] += game
    return [
        _put_together(board, line.player_id, theirs[line.player_id], everyone) for line in board.standings
    ]


def _put_together(
    board: Leaderboard,
    player_id: str,
    results: Sequence[Result],
    everyone: Mapping[str, str],
    *,
    guest: bool = False,
) -> PlayerSeason:
    standing = next((line for line in board.standings if line.player_id == player_id), None)
    record, lines = player_record(results, everyone, board.ranking, player_id), game_lines(results, everyone)
    return PlayerSeason(
        player_id, everyone[player_id], guest, board.season, board.ranking, standing, record, lines
    )
