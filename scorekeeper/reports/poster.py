"""Results for the notice board, and the type size at which they fill one page.

A browser prints the same page as WeasyPrint, so the size is calculated, from the measurements in `poster.css`.
"""

import datetime
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.reports.printing import Sheet

# In points, inside the margins. The width is A4's, which is the narrower.
_HEIGHTS, _WIDTH, _HALF = {"letter": 696, "a4": 746}, 515, 248
_TYPE_SIZES = (32, 28, 24, 22, 20, 18, 16, 14, 13, 12, 11, 10)
_AIR = (56, 36, 24, 18, 15, 12, 10, 8, 6, 5, 4, 3, 2, 1, 0)
_FROM_ACROSS_A_ROOM, _LARGE_PRINT, _OVER_SEVERAL_PAGES = 16, 22, 14
_IN_ONE_COLUMN, _MOST_SET_LARGE = 24, 6
_LEADING, _ROW_LEADING, _TOP, _SMALL, _REGULAR = 1.15, 1.05, 1.35, 0.75, 0.94
_BOLD_EMS = {"ijl.,:' ·": 0.31, "frtI-()": 0.38, "csvxyzL": 0.52, "aehknou": 0.56, "bdgpq": 0.6, "mMW%": 0.9}
_NARROWEST_NAME = 6


@dataclass(frozen=True)
class Row:
    """`moved` is the ranks gained or lost. `needs` is the games that a player with no rank is short."""

    rank: int | None
    name: str
    figures: Sequence[str]
    id: str = ""
    moved: int = 0
    new: bool = False
    needs: int = 0


@dataclass(frozen=True)
class Table:
    """The first of `headings` is the figure that ranks. `unranked` heads the rows that have no rank."""

    who: str
    headings: Sequence[str]
    rows: Sequence[Row]
    unranked: str = ""

    @property
    def shows_movement(self) -> bool:
        return any(row.moved or row.new for row in self.rows)

    @property
    def top(self) -> int:
        """How many rows are set large: the first three ranks, or fewer if that would be too many, or everyone."""
        counts = (sum(0 < (row.rank or 0) <= last for row in self.rows) for last in (3, 2, 1))
        return next((count for count in counts if count <= min(_MOST_SET_LARGE, len(self.rows) - 1)), 0)


@dataclass(frozen=True)
class Poster:
    """`news` is pairs of a label and its words. `line` is the scorekeeper's own. `as_of` is None for today."""

    title: str
    details: str
    table: Table
    news: Sequence[tuple[str, str]] = ()
    line: str = ""
    foot: Sequence[str] = ()
    corrected: str = ""
    as_of: datetime.date | None = None


def poster_sheet(poster: Poster, title: str, club_name: str, paper: str, *, large: bool = False) -> Sheet:
    """One page if that can be read. Large print takes as many as it needs."""
    around = _around(poster, club_name) * (2 if large else 1)
    fit = _fit(poster, _HEIGHTS[paper] - around, _LARGE_PRINT if large else 0)
    parts, size, air = fit or ([poster.table.rows], _LARGE_PRINT if large else _OVER_SEVERAL_PAGES, 4)
    values = {"poster": poster, "parts": parts, "size": size, "air": air, "large": large}
    return Sheet(title, "poster.html", values, stylesheet="poster", numbered=fit is None)


def _fit(poster: Poster, room: float, smallest: int) -> tuple[list[Sequence[Row]], int, int] | None:
    """The rows in one part, or the top and two columns; the type size; and the points to add to each row."""
    table, rows = poster.table, poster.table.rows
    layouts = [[rows]]
    if len(rows) > _IN_ONE_COLUMN:
        middle = (len(rows) + table.top + 1) // 2
        layouts.append([rows[: table.top], rows[table.top : middle], rows[middle:]])
    for size in (size for size in _TYPE_SIZES if size >= smallest):
        for parts in layouts:
            first = _measured(table, parts[0], size, _WIDTH, table.top)
            halves = [_measured(table, part, size, _HALF, 0) for part in parts[1:]]
            height = first.height + max((half.height for half in halves), default=0)
            wrapped = sum(part.wrapped for part in (first, *halves))
            if height <= room and (size <= _FROM_ACROSS_A_ROOM or wrapped <= max(1, len(rows) // 10)):
                down = len(parts[0]) + max(map(len, parts[1:]), default=0)
                return parts, size, next(air for air in _AIR if height + air * down <= room)
    return None


@dataclass(frozen=True)
class _Measured:
    height: float
    wrapped: int = 0


def _measured(table: Table, rows: Sequence[Row], size: int, width: float, top: int) -> _Measured:
    sizes = [size * (_TOP if at < top else 1) for at in range(len(rows))]
    largest = max(sizes, default=size)
    width -= 1.6 * largest + table.shows_movement * (2.6 * _SMALL * size + 6)
    for column, heading in enumerate(table.headings):
        cells = (
            _ems(row.figures[column]) * (_SMALL * size if column else own)
            for row, own in zip(rows, sizes, strict=True)
        )
        width -= max([11 * _ems(heading), *cells]) + 8
    if width < _NARROWEST_NAME * size:
        return _Measured(math.inf)
    # With no rank there is no movement, and the words about games take that column too.
    spare = table.shows_movement * 2.6 * _SMALL
    lines = [
        _lines(
            row.name,
            (width / own - (bool(row.needs) and 6.6 * _SMALL - spare)) / (_REGULAR if own == size else 1),
        )
        for row, own in zip(rows, sizes, strict=True)
    ]
    height = sum(count * own * _ROW_LEADING + 0.75 for count, own in zip(lines, sizes, strict=True))
    headings = 20 + 24 * any(row.needs for row in rows)
    return _Measured(height + headings + 6 * top, sum(count > 1 for count in lines))


def _around(poster: Poster, club_name: str) -> float:
    """The height of all but the table."""

    def height(text: str, size: float, width: float = _WIDTH) -> float:
        return _lines(text, width / size) * size * _LEADING if text else 0

    beside_the_cards = _WIDTH - 100
    heading = height(club_name or "Hand", 15, beside_the_cards) + height(poster.title, 28, beside_the_cards)
    heading += height(f"{poster.details} · Final, as of September 30, 2026", 11, beside_the_cards) + 10
    news = max(
        (height(words, 14, _WIDTH / len(poster.news) - 20) + 29 for _, words in poster.news), default=0
    )
    line = height(poster.line, 14) + 6 * bool(poster.line)
    return heading + news + line + 5 + sum(height(words, 10) for words in (poster.corrected, *poster.foot))


def _ems(text: str) -> float:
    """About how wide it is in bold type."""
    return sum(
        next((width for letters, width in _BOLD_EMS.items() if letter in letters), None)
        or (1.1 if letter > "\u2e7f" else 0.64 if letter.isdigit() else 0.7)
        for letter in text
    )


def _lines(text: str, ems: float) -> int:
    lines, used = 1, 0.0
    for word in re.findall(r"[^ -]*[ -]|[^ -]+", text):
        if used and used + _ems(word.rstrip()) > ems:
            lines, used = lines + 1, 0
        broken = int(_ems(word.rstrip()) // ems)
        lines, used = lines + broken, used + _ems(word) - broken * ems
    return lines
