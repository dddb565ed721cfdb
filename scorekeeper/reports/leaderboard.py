"""The season's leaderboard."""

from collections.abc import Sequence

from scorekeeper.league.standings import Ranking, Standing
from scorekeeper.reports.printing import Sheet


def leaderboard_sheet(season_name: str, standings: Sequence[Standing], ranking: Ranking, games: int) -> Sheet:
    values = {"season_name": season_name, "standings": standings, "ranking": ranking, "games": games}
    return Sheet(f"{season_name} leaderboard", "leaderboard.html", values)
