"""The standings as a table, for the screen and for paper."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import pairwise

from scorekeeper.game.words import counted, listed
from scorekeeper.league.ranking import CHOICES, Ranking
from scorekeeper.league.standings import Standing
from scorekeeper.reports.figures import percent, points, shares, signed
from scorekeeper.reports.poster import Row, Table

HEADINGS = {
    "games": "Games",
    "wins": "Wins",
    "win_rate": "Won",
    "place_points": "Points",
    "total": "Total",
    "average": "Average",
    "round_average": "Per round",
    "above_table": "Above table",
    "best": "Best",
}
USUAL_COLUMNS = ("games", "wins", "total", "average", "best")


def measure_in_figures(value: int | Fraction | None, measure: str) -> str:
    if value is None:
        return "–"
    if measure == "win_rate":
        return percent(Fraction(value))
    return {"wins": shares, "above_table": signed}.get(measure, points)(value)


def deciding(standings: Sequence[Standing], ranking: Ranking) -> list[str]:
    """The first measure, and any later one that broke a tie."""
    used = {
        next((key for key in ranking.rank_by if above.measure(key) != below.measure(key)), None)
        for above, below in pairwise(line for line in standings if line.rank)
    }
    return [key for key in ranking.rank_by if key in used or key == ranking.rank_by[0]]


def table_of(
    standings: Sequence[Standing],
    ranking: Ranking,
    also: Collection[str] = USUAL_COLUMNS,
    teams: bool = False,
) -> Table:
    """The columns that decide the ranks, and `also` these."""
    columns = list(dict.fromkeys([*deciding(standings, ranking), *(key for key in HEADINGS if key in also)]))
    ranked_before = any(line.moved is not None for line in standings)
    rows = [
        Row(
            line.rank,
            line.player,
            [measure_in_figures(line.measure(key), key) for key in columns],
            line.player_id,
            moved=line.moved or 0,
            new=ranked_before and line.rank is not None and line.moved is None,
            needs=line.games_needed,
            beneath=line.members,
        )
        for line in standings
    ]
    unranked = f"Not ranked yet: it takes {counted(ranking.min_games or 1, 'game')}"
    return Table("Team" if teams else "Player", [HEADINGS[key] for key in columns], rows, unranked)


def how_ranked(ranking: Ranking) -> str:
    """In one sentence. The minimum of games heads those who are short of it."""
    places = f" ({listed(ranking.place_points)})"
    clauses = [
        ", then ".join(CHOICES[key] + places * (key == "place_points") for key in ranking.rank_by),
        f"counting each player's best {counted(ranking.best, 'game')}" if ranking.best else "",
        "" if ranking.count_ended_early else "without games that ended early",
    ]
    return f"Ranked by {', '.join(filter(None, clauses))}."
