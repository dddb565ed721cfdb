"""One player's season: where they stand, and every game behind it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.club.season.players import names_in, person_id_in, person_in
from scorekeeper.club.season.standings import ALL_TIME, Leaderboard, in_season, leaderboard, results_where
from scorekeeper.league.game_lines import GameLine, game_lines
from scorekeeper.league.player_record import PlayerRecord, player_record
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import Result
from scorekeeper.league.standings import Standing
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, Player, Seat, Side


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
