"""A season's standings, from the cached totals of its finished games."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from scorekeeper.club.seasons import SeasonView
from scorekeeper.league.standings import Ranking, Result, Standing, rank_players
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, Player, Seat, Side


@dataclass(frozen=True)
class Leaderboard:
    season: SeasonView
    ranking: Ranking
    standings: list[Standing]
    games: int


def results_where(session: Session, *conditions: ColumnElement[bool]) -> list[Result]:
    """One result for each credited player of each game that counts."""
    player_id = func.coalesce(Player.merged_into_id, Player.id)
    query = (
        select(
            player_id,
            Game.id,
            Side.position,
            Game.date,
            Side.total,
            Side.win,
            Game.rounds_counted,
            Game.ended_early,
        )
        .select_from(Game)
        .join(Game.sides)
        .join(Side.seats)
        .join(Seat.player)
        .where(Game.finished, ~Game.binned, Side.total.is_not(None), Seat.credited, *conditions)
    )
    return list(map(Result._make, session.connection().execute(query)))


def ranked_names(session: Session) -> dict[str, str]:
    """By player id. Guests play without being ranked."""
    return dict(session.execute(select(Player.id, Player.name).where(~Player.guest)).all())


def leaderboard(season: SeasonView, ranking: Ranking | None = None) -> Leaderboard:
    """The standings under the season's own ranking, or under another."""
    ranking = ranking or season.ranking
    with reading() as session:
        results, names = results_where(session, Game.season_id == season.id), ranked_names(session)
    games = {result.game_id for result in results if ranking.count_ended_early or not result.ended_early}
    return Leaderboard(season, ranking, rank_players(results, names, ranking), len(games))
