"""The season's leaderboard: for the notice board, in large print, and as plain text."""

import datetime
import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from scorekeeper.game.words import counted
from scorekeeper.league.ranking import MEASURES, Ranking
from scorekeeper.league.standings import Standing
from scorekeeper.reports.figures import percent, points, shares
from scorekeeper.reports.printing import Printout, Sheet

_HEADINGS = {
    "games": "Games",
    "wins": "Wins",
    "win_rate": "Won",
    "place_points": "Place points",
    "total": "Total",
    "average": "Average",
    "round_average": "Per round",
    "best": "Best",
}
_USUAL_COLUMNS = ("games", "wins", "total", "average", "best")
_ON_ONE_PAGE = 40

# In points. Letter is the shorter paper and A4 the narrower, so what fits these fits both.
_HEIGHT, _WIDTH, _HEADING = 704, 515, 72
_TYPE_SIZES = (18, 16, 14, 13, 12, 11, 10, 9)
_OVER_SEVERAL_PAGES = 13
# In ems, erring on the wide side.
_LETTER, _RANK, _MOVED = 0.56, 3.2, 4.6
_NARROWEST_NAME = 12


def measure_in_figures(value: int | Fraction | None, measure: str) -> str:
    if value is None:
        return "–"
    if measure == "win_rate":
        return percent(Fraction(value))
    return shares(value) if measure == "wins" else points(value)


def _movement_in_words(moved: int | None) -> str:
    return f"{'up' if moved > 0 else 'down'} {abs(moved)}" if moved else ""


@dataclass(frozen=True)
class Row:
    line: Standing
    figures: list[str]
    moved: str
    needs: str


@dataclass(frozen=True)
class Table:
    """What `templates/shared/standings.html` draws. `lead` is the place in `headings` of the first measure."""

    headings: list[str]
    rows: list[Row]
    lead: int
    shows_movement: bool


def table_of(standings: Sequence[Standing], ranking: Ranking, usual: Sequence[str] = _USUAL_COLUMNS) -> Table:
    """The `usual` columns, and any other that the season is ranked by."""
    return _table(standings, [key for key in _HEADINGS if key in (*usual, *ranking.rank_by)], ranking)


def _table(standings: Sequence[Standing], columns: Sequence[str], ranking: Ranking) -> Table:
    rows = [
        Row(
            line,
            [measure_in_figures(line.measure(key), key) for key in columns],
            _movement_in_words(line.moved),
            f"needs {counted(line.games_needed, 'more game')}" if line.games_needed else "",
        )
        for line in standings
    ]
    headings = [_HEADINGS[key] for key in columns]
    return Table(headings, rows, columns.index(ranking.rank_by[0]), any(row.moved for row in rows))


def how_ranked(ranking: Ranking) -> str:
    return ranking.in_words()


@dataclass(frozen=True)
class Posting:
    """A leaderboard to post. `as_of` is None for today's. `corrected` and `notices` are whole sentences."""

    season_name: str
    standings: Sequence[Standing]
    ranking: Ranking
    games: int
    teams: bool = False
    as_of: datetime.date | None = None
    corrected: str = ""
    notices: Sequence[str] = ()

    @property
    def foot(self) -> str:
        return " ".join([how_ranked(self.ranking), *self.notices])


def leaderboard_sheet(posting: Posting, *, large: bool = False) -> Sheet:
    """Large print keeps only the games played and the first measure."""
    if large:
        columns = list(dict.fromkeys(("games", posting.ranking.rank_by[0])))
        table, size = (
            replace(_table(posting.standings, columns, posting.ranking), shows_movement=False),
            "large",
        )
    else:
        table, size = _fitted(posting)
    title = f"{posting.season_name} leaderboard{' in large print' if large else ''}"
    return Sheet(title, "leaderboard.html", {"posting": posting, "table": table, "size": size})


def _fitted(posting: Posting) -> tuple[Table, str]:
    """The largest type that keeps to one page. Below 11 points, columns that decide no rank give way first."""
    whole = table_of(posting.standings, posting.ranking)
    narrow = table_of(posting.standings, posting.ranking, usual=("games",))
    tries = [(whole, size) for size in _TYPE_SIZES if size >= 11]
    if len(posting.standings) <= _ON_ONE_PAGE:
        tries += [(narrow, size) for size in _TYPE_SIZES if size <= 11]
    for table, size in tries:
        if _height(posting, table, size) <= _HEIGHT:
            return table, str(size)
    roomy = _name_width(whole, _OVER_SEVERAL_PAGES) >= _NARROWEST_NAME
    return whole, str(_OVER_SEVERAL_PAGES if roomy else 11)


def _name_width(table: Table, size: int) -> int:
    """In letters, beside the other columns."""
    columns = zip(table.headings, *(row.figures for row in table.rows), strict=True)
    figures = sum(0.6 * max(len(word) for cell in cells for word in cell.split()) + 0.7 for cells in columns)
    return int((_WIDTH / size - figures - _RANK - _MOVED * table.shows_movement) / _LETTER)


def _height(posting: Posting, table: Table, size: int) -> float:
    width = _name_width(table, size)
    if width < _NARROWEST_NAME:
        return math.inf
    # A player with no rank has not moved, so the name spreads over that column too.
    spread = width + int(_MOVED / _LETTER) * table.shows_movement
    lines = sum(
        len(textwrap.wrap(f"{row.line.player} {row.needs}", spread if row.needs else width))
        for row in table.rows
    )
    lines += 1 + any(" " in heading for heading in table.headings)
    padding = 0.5 * size if size > 13 else 0
    foot = len(textwrap.wrap(posting.foot, 100)) * 12.5 + 6
    heading = _HEADING + 24 * (len(posting.season_name) // 42) + 16 * bool(posting.corrected)
    return heading + lines * 1.2 * size + (len(table.rows) + 1) * (padding + 0.5) + foot


def leaderboard_text(posting: Posting, printout: Printout) -> str:
    """A line for each player, with no columns to fall out of line in a newsletter's type."""
    lead = posting.ranking.rank_by[0]
    title = ": ".join(filter(None, (printout.club_name, posting.season_name)))
    lines = [
        title,
        f"Leaderboard after {counted(posting.games, 'game')}. {printout.dated(posting.as_of)}.",
    ]
    lines += [*filter(None, [posting.corrected]), f"{MEASURES[lead].capitalize()}:", ""]
    for row in _table(posting.standings, [lead], posting.ranking).rows:
        place = f"{row.line.rank}. " if row.line.rank else ""
        asides = ", ".join(filter(None, (counted(row.line.games, "game"), row.moved, row.needs)))
        lines.append(f"{place}{row.line.player}: {row.figures[0]} ({asides})")
    return "\n".join([*lines, "", posting.foot])
