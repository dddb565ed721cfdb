"""One player's season: where they stand, and every game behind it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from scorekeeper.club.people.roster import every_name, person
from scorekeeper.club.season.seasons import SeasonView
from scorekeeper.club.season.standings import ALL_TIME, in_season, leaderboard, results_where
from scorekeeper.league.game_lines import GameLine, game_lines
from scorekeeper.league.player_record import PlayerRecord, player_record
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
    standing: Standing | None
    record: PlayerRecord
    lines: dict[str, GameLine]


def credited_to(player_id: str, season: SeasonView) -> ColumnElement[bool]:
    """The season's games that are credited to this player, or to a record merged into theirs."""
    records = select(Player.id).where((Player.id == player_id) | (Player.merged_into_id == player_id))
    seated = select(Side.game_id).join(Side.seats).where(Seat.player_id.in_(records), Seat.credited)
    theirs = Game.id.in_(seated)
    # Adding nothing to the id makes SQLite start from the player's few seats, not the season's many games.
    return theirs if season.id == ALL_TIME else theirs & (Game.season_id + "" == season.id)


def player_season(season: SeasonView, player_id: str) -> PlayerSeason:
    with reading() as session:
        player = person(session, player_id)
        results = results_where(session, credited_to(player.id, season))
        everyone = every_name(session)
        standing = next((line for line in leaderboard(season).standings if line.player_id == player.id), None)
        return _put_together(season, player, standing, results, everyone)


def ranked_players_seasons(season: SeasonView) -> list[PlayerSeason]:
    """As `player_season`, for everyone in the standings."""
    with reading() as session:
        players = {player.id: player for player in session.scalars(select(Player))}
        results, standings = results_where(session, in_season(season)), leaderboard(season).standings
    everyone = {player.id: player.name for player in players.values()}
    by_game: dict[str, list[Result]] = defaultdict(list)
    theirs: dict[str, list[Result]] = defaultdict(list)
    for result in results:
        by_game[result.game_id].append(result)
    for game in by_game.values():
        for player_id in {result.player_id for result in game}:
            theirs[player_id] += game
    return [
        _put_together(season, players[line.player_id], line, theirs[line.player_id], everyone)
        for line in standings
    ]


def _put_together(
    season: SeasonView,
    player: Player,
    standing: Standing | None,
    results: Sequence[Result],
    everyone: Mapping[str, str],
) -> PlayerSeason:
    record, lines = player_record(results, everyone, season.ranking, player.id), game_lines(results, everyone)
    return PlayerSeason(player.id, player.name, player.guest, season, standing, record, lines)
