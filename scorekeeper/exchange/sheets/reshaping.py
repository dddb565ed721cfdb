"""Turns two untidy shapes into plain tables. Every cell stays in its row and column, so messages can name it."""

import re
from dataclasses import replace

from scorekeeper.exchange.sheets.dates import MONTHS, written_date
from scorekeeper.exchange.sheets.grid import Grid, check_size
from scorekeeper.exchange.sheets.headings import read_heading

_NAMES = {"player", "team"}


def with_whole_dates(grid: Grid, header: int) -> Grid:
    """A date that is spread over "Year", "Month" and "Day" is put together in the day's column."""
    at = {read_heading(text).words: column for column, text in enumerate(grid.rows[header])}
    year, month = at.get("year", at.get("yr")), at.get("month", at.get("mo"))
    day = at.get("date", at.get("day"))
    if day is None or (year is None and month is None):
        return grid
    rows = [list(row) for row in grid.rows]
    in_year = in_month = ""
    for row in rows[header + 1 :]:
        if year is not None and row[year]:
            in_year = row[year] if re.fullmatch(r"(\d\d){1,2}", row[year]) else ""
        if month is not None and row[month]:
            in_month = _month_name(row[month])
        if in_month and re.fullmatch(r"\d\d?(st|nd|rd|th)?", row[day]):
            row[day] = f"{in_month} {row[day]} {in_year}".strip()
        elif in_year and (written := written_date(row[day])) and written.year is None:
            row[day] = f"{row[day].removesuffix('.')}{'/' if written.either_way else ' '}{in_year}"
    return replace(grid, rows=rows)


def _month_name(text: str) -> str:
    return MONTHS[int(text) - 1] if re.fullmatch(r"0?[1-9]|1[0-2]", text) else text


def side_by_side(grid: Grid, header: int) -> list[Grid]:
    """Lists that stand beside each other, each with its own date or week, as a grid each. Otherwise none.

    Columns to the left of the first list, such as the players' names, belong to all of them.
    """
    blocks = _repeated(grid, header)
    kinds = {read_heading(grid.rows[header][at]).kind for at in blocks[0]} if blocks else set()
    if not kinds & {"score", "total"} or "round" in kinds:
        return []
    above = (row for row in range(max(header - 2, 0), header) if _heads_each(grid, row, blocks))
    top = next(above, header) if kinds & _NAMES else header
    if top == header and "date" not in kinds:
        return []
    check_size(len(grid.rows), grid.width, copies=len(blocks))
    return [_only(grid, top, {*range(blocks[0].start), *block}) for block in blocks]


def _repeated(grid: Grid, header: int) -> list[range]:
    """The columns of each repeat of the same headings, such as "Name, Score" or "Date 1, Score 1"."""
    words = [re.sub(r" \d+$", "", read_heading(text).words) for text in grid.rows[header]]
    first = next((word for word in words if word and words.count(word) > 1), None)
    starts = [at for at, word in enumerate(words) if word == first]
    if not starts:
        return []
    length = max(at for at in range(starts[0], starts[1]) if words[at]) + 1 - starts[0]
    alike = len({tuple(words[start : start + length]) for start in starts}) == 1
    return [range(start, start + length) for start in starts] if alike else []


def _heads_each(grid: Grid, row: int, blocks: list[range]) -> bool:
    titles = [" ".join(filter(None, grid.rows[row][block.start : block.stop])) for block in blocks]
    return all(
        read_heading(title).kind == "game_score" or re.fullmatch(r"table \d+", read_heading(title).words)
        for title in titles
    )


def _only(grid: Grid, top: int, columns: set[int]) -> Grid:
    below = ([cell if at in columns else "" for at, cell in enumerate(row)] for row in grid.rows[top:])
    return replace(grid, rows=[*grid.rows[:top], *below])


def may_be_two_lists(grid: Grid, header: int) -> bool:
    """Whether a table is only "Name, Score" several times with gaps, as a long list is folded to fit a page."""
    blocks = _repeated(grid, header)
    return (
        bool(blocks)
        and blocks[0].stop < blocks[1].start
        and not any(grid.rows[header][: blocks[0].start])
        and [read_heading(grid.rows[header][at]).kind for at in blocks[0]] == ["player", "score"]
    )
