"""A season as a workbook or a CSV file that imports again."""

from typing import Literal

from sqlalchemy import select

from scorekeeper.club.records.games import WHOLE_GAME, record_of
from scorekeeper.club.records.seasons import find_season
from scorekeeper.club.season.standings import leaderboard, names_in, person_id_in, team_names_in
from scorekeeper.exchange.sheets.saved_season import SeasonSettings
from scorekeeper.exchange.sheets.writing import write_csv, write_workbook
from scorekeeper.game.names import name_key
from scorekeeper.league.results import members_of
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, Player

_AT_A_TIME = 500


def export_season(season_name: str, kind: Literal["xlsx", "csv"]) -> bytes:
    """Every game that is not in the bin, the oldest first. The workbook has the standings too."""
    with reading() as session:
        season = find_season(season_name)
        in_order = (Game.date.nulls_first(), Game.created_at, Game.id)
        ids = session.scalars(
            select(Game.id).where(Game.season_id == season.id, ~Game.binned).order_by(*in_order)
        ).all()
        board = leaderboard(season) if kind == "xlsx" else None
        everyone, ranked = names_in(session, season)
        people = set(session.scalars(select(person_id_in(season)).select_from(Player)))
        guests = {name_key(everyone[guest]) for guest in people - ranked.keys()}
        teams = {
            frozenset(name_key(everyone[player]) for player in members_of(team)): name
            for team, name in team_names_in(session, season).items()
        }
        settings = SeasonSettings(season.ranking, guests, teams)
    games = []
    # A whole season's rows at once would take many times the memory of its records, and keep saves waiting.
    for start in range(0, len(ids), _AT_A_TIME):
        some = select(Game).where(Game.id.in_(ids[start : start + _AT_A_TIME])).order_by(*in_order)
        with reading() as session:
            games += [
                record_of(session, game) for game in session.scalars(some.options(*WHOLE_GAME)).unique()
            ]
    if board is None:
        return write_csv(games, settings)
    return write_workbook(games, board.standings, settings, board.ranking.rank_by)
