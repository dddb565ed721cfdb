"""The standings as a table, for the screen and for paper, and any poster as a picture or an email."""

from bisect import bisect
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, pairwise
from urllib.parse import quote, urlencode

from scorekeeper.game.words import counted, ended, listed
from scorekeeper.league.ranking import CHOICES, Ranking
from scorekeeper.league.standings import MeetingResults, Standing
from scorekeeper.reports.figures import percent, points, shares, signed
from scorekeeper.reports.poster import Poster, Row, Table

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
_LONGEST_ADDRESS = 2000
"""Windows hands no more than this to a mail program."""


def measure_in_figures(value: int | Fraction | None, measure: str) -> str:
    if value is None:
        return "–"
    if measure == "win_rate":
        return percent(Fraction(value))
    return {"wins": shares, "above_table": signed}.get(measure, points)(value)


def _deciding(standings: Sequence[Standing], ranking: Ranking) -> list[str]:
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
    say: Callable[[str], str] = str,
) -> Table:
    """The columns that decide the ranks, and `also` these."""
    columns = list(dict.fromkeys([*_deciding(standings, ranking), *(key for key in HEADINGS if key in also)]))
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
    return Table("Team" if teams else "Player", [say(HEADINGS[key]) for key in columns], rows, unranked)


def meeting_table(results: MeetingResults, ranking: Ranking, say: Callable[[str], str]) -> Table:
    several = any(len(placing.seats) > 1 for placing in results.placings)
    lead = HEADINGS[results.kind] if several or results.kind != "average" else "Score"
    shown = [lead, *["Wins"] * several, *["Points"] * ("place_points" in ranking.rank_by)]
    rows = []
    for player_id, name, one in results.together():
        average = measure_in_figures(one.average, results.kind)
        figures = {lead: average, "Wins": shares(one.wins), "Points": str(one.points)}
        rows.append(Row(one.place, name, [figures[heading] for heading in shown], player_id))
    return Table("Players", [*map(say, shown)], rows)


def how_ranked(ranking: Ranking) -> str:
    """In one sentence. The minimum of games heads those who are short of it."""
    places = f" ({listed(ranking.place_points)})"
    clauses = [
        ", then ".join(CHOICES[key] + places * (key == "place_points") for key in ranking.rank_by),
        f"counting each player's best {counted(ranking.best, 'game')}" if ranking.best else "",
        "" if ranking.count_ended_early else "without games that ended early",
    ]
    return f"Ranked by {', '.join(filter(None, clauses))}."


@dataclass(frozen=True)
class Sending:
    poster: Poster
    club_name: str

    @property
    def subject(self) -> str:
        return ": ".join(filter(None, (self.club_name, self.poster.title)))

    @property
    def picture(self) -> dict[str, object]:
        """For `static/js/picture.js`."""
        poster, table = self.poster, self.poster.table
        return {
            "name": self.subject,
            "club": self.club_name or "Hand & Foot",
            "title": poster.title,
            "details": poster.details,
            "heading": table.headings[0],
            "top": table.top,
            "unranked": table.unranked,
            "rows": [
                [row.rank, row.name, row.figures[0], "New" if row.new else row.moved] for row in table.rows
            ],
            "news": [*poster.news, *([("", poster.line)] if poster.line else [])],
        }

    @property
    def email(self) -> str:
        """With as many rows as a mail program will take."""
        counts = range(len(self.poster.table.rows) + 1)
        if len(whole := self._address(counts[-1])) <= _LONGEST_ADDRESS:
            return whole
        fit = bisect(counts[:-1], _LONGEST_ADDRESS, key=lambda count: len(self._address(count)))
        return self._address(max(0, fit - 1))

    def _address(self, count: int) -> str:
        fields = {"subject": self.subject, "body": self._text(count)}
        return f"mailto:?{urlencode(fields, safe=':,()', quote_via=quote)}"

    def _text(self, count: int) -> str:
        """A line for each row, with no columns to fall out of line in a mail program's type."""
        poster, table = self.poster, self.poster.table
        lines = [poster.title, poster.details]
        for ranked, rows in groupby(table.rows[:count], lambda row: row.rank is not None):
            lines += ["", f"{table.headings[0]}:" if ranked else ended(table.unranked), *map(_line, rows)]
        if count < len(table.rows):
            lines.append(f"and {len(table.rows) - count} more")
        lines += ["", *(f"{label}: {words}" for label, words in poster.news), poster.line]
        return "\r\n".join(lines).strip()


def _line(row: Row) -> str:
    moved = (
        " (new)" if row.new else f" ({'up' if row.moved > 0 else 'down'} {abs(row.moved)})" * bool(row.moved)
    )
    return f"{f'{row.rank}. ' if row.rank else ''}{row.name}: {row.figures[0]}{moved}"
