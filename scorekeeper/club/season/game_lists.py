"""The games behind a figure."""

import datetime
from collections.abc import Sequence

from scorekeeper.club.play.game_views import GameView, games_where
from scorekeeper.club.records.lookup import Missing
from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.club.season.player_records import credited_to
from scorekeeper.club.season.players import names_in, person_in
from scorekeeper.club.season.standings import results_where
from scorekeeper.game import limits
from scorekeeper.game.names import side_name
from scorekeeper.league.results import by_side, oldest_first
from scorekeeper.reports.figures import day
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game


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
