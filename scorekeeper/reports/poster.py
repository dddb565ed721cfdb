"""Results for the notice board, and the type size at which they fill one page.

A browser prints the same page as WeasyPrint, so the size is calculated, from the measurements in `poster.css`.
"""

import datetime
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from scorekeeper.reports.printing import Sheet

# In points, inside the margins. The width is A4's, which is the narrower.
_HEIGHTS, _WIDTH, _HALF = {"letter": 696, "a4": 746}, 515, 248
_TYPE_SIZES = (32, 28, 24, 22, 20, 18, 16, 14, 13, 12, 11, 10)
_AIR = (56, 36, 24, 18, 15, 12, 10, 8, 6, 5, 4, 3, 2, 1, 0)
_FROM_ACROSS_A_ROOM, _IN_TWO_COLUMNS, _LARGE_PRINT, _OVER_SEVERAL_PAGES = 16, 12, 22, 14
_IN_ONE_COLUMN, _MOST_SET_LARGE = 24, 6
_LEADING, _ROW_LEADING, _TOP, _SMALL, _REGULAR = 1.15, 1.05, 1.35, 0.75, 0.94
_BOLD_EMS = {
    "ijl.,:' ·": 0.31,
    "frtI-()": 0.38,
    "csvxyzL": 0.52,
    "aehknou": 0.56,
    "bdgpq": 0.6,
    "mMWOQ%": 0.9,
}
_NARROWEST_NAME = 6
_SURELY = 0.96
"""The share of its column that a name is counted on to fill before it breaks."""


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
    beneath: str = ""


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
    """One page if that can be read. Large print is a clear step larger, on as many pages as it needs."""
    around, size = _around(poster, club_name), _OVER_SEVERAL_PAGES
    fit = _fit(poster.table, _HEIGHTS[paper] - around, 0)
    if large:
        wanted = max(_LARGE_PRINT, 1.2 * fit.size if fit else 0)
        size = min((each for each in _TYPE_SIZES if each >= wanted), default=_TYPE_SIZES[0])
        fit = _fit(poster.table, _HEIGHTS[paper] - 2 * around, size)
    layout = fit or _Layout([poster.table.rows], size, air=4)
    values = {"poster": poster, "layout": layout, "large": large}
    return Sheet(title, "poster.html", values, stylesheet="poster", numbered=fit is None)


@dataclass(frozen=True)
class _Layout:
    """`parts` is all the rows, or the top and two columns. `air` is the points added to each row."""

    parts: Sequence[Sequence[Row]]
    size: int
    level: bool = False
    """Whether the top is no larger than the rest."""
    air: int = 0


def _layouts(table: Table) -> Iterator[_Layout]:
    """The best first."""
    rows, middle = table.rows, (len(table.rows) + table.top + 1) // 2
    for size in _TYPE_SIZES:
        yield _Layout([rows], size)
        if len(rows) > _IN_ONE_COLUMN:
            yield _Layout([rows[: table.top], rows[table.top : middle], rows[middle:]], size)
        elif size == _FROM_ACROSS_A_ROOM:
            yield _Layout([rows], size, level=True)


def _fit(table: Table, room: float, smallest: int) -> _Layout | None:
    for layout in _layouts(table):
        first, *halves = layout.parts
        height, broken = _measured(table, first, layout, _WIDTH, table.top)
        columns = [_measured(table, rows, layout, _HALF, 0) for rows in halves]
        height += max((tall for tall, _ in columns), default=0)
        # Large type is not worth many broken names.
        allowed = 0 if layout.size > _LARGE_PRINT else max(1, len(table.rows) // 10)
        tidy = broken + sum(breaks for _, breaks in columns) <= allowed
        modest = layout.size <= (_IN_TWO_COLUMNS if halves else _FROM_ACROSS_A_ROOM)
        if layout.size >= smallest and height <= room and (tidy or modest):
            down = len(first) + max(map(len, halves), default=0)
            return replace(layout, air=next(air for air in _AIR if height + air * down <= room))
    return None


def _measured(
    table: Table, rows: Sequence[Row], layout: _Layout, width: float, top: int
) -> tuple[float, int]:
    """The height of these rows, and how many times their names break."""
    size = layout.size
    sizes = [size * (_TOP if at < top and not layout.level else 1) for at in range(len(rows))]
    largest = max(sizes, default=size)
    width -= 1.6 * largest + table.shows_movement * (2.9 * _SMALL * size + 8)
    for column, heading in enumerate(table.headings):
        cells = (
            _ems(row.figures[column]) * (_SMALL * size if column else own)
            for row, own in zip(rows, sizes, strict=True)
        )
        width -= max([11 * _ems(heading), *cells]) + 8
    if width < _NARROWEST_NAME * size:
        return math.inf, 0
    lines = [
        _lines(row.name, _SURELY * width / own / (1 if at < top else _REGULAR))
        for at, (row, own) in enumerate(zip(rows, sizes, strict=True))
    ]
    height = sum(count * own * _ROW_LEADING + 0.75 for count, own in zip(lines, sizes, strict=True))
    small = _SMALL * size
    beneath = sum(_lines(row.beneath, _SURELY * width / small) for row in rows if row.beneath)
    height += beneath * small * _ROW_LEADING
    headings = 20 + 24 * any(row.needs for row in rows)
    return height + headings + (2 if layout.level else 6) * top, sum(lines) - len(lines)


def _around(poster: Poster, club_name: str) -> float:
    """The height of all but the table."""

    def height(text: str, size: float, width: float = _WIDTH) -> float:
        return _lines(text, width / size) * size * _LEADING if text else 0

    beside_the_cards = _WIDTH - 100
    heading = height(club_name or "Hand", 15, beside_the_cards) + height(poster.title, 28, beside_the_cards)
    heading += height(f"{poster.details} · Final, as of September 30, 2026", 11, beside_the_cards) + 10
    boxes = zip(poster.news, (0.58, 0.42) if len(poster.news) > 1 else (1,), strict=False)
    news = max((height(words, 14, _WIDTH * share - 20) + 29 for (_, words), share in boxes), default=0)
    line = height(poster.line, 14) + 6 * bool(poster.line)
    foot = height(poster.corrected, 10) + sum(height(words, 10, _WIDTH / _REGULAR) for words in poster.foot)
    return heading + news + line + 5 + foot


def _ems(text: str) -> float:
    """About how wide it is in bold type."""
    return sum(
        next((width for letters, width in _BOLD_EMS.items() if letter in letters), None)
        or (1.1 if letter > "\u2e7f" else 0.64 if letter in "0123456789BEFJKPRSTVZ" else 0.7)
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
