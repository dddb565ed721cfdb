"""Turns untidy shapes into plain tables. Every cell stays in its row and column, so messages can name it."""

import re
from dataclasses import replace
from itertools import pairwise

from scorekeeper.exchange.sheets.dates import MONTHS, month_within
from scorekeeper.exchange.sheets.grid import Grid, check_size
from scorekeeper.exchange.sheets.headings import read_heading
from scorekeeper.exchange.sheets.numbers import figure_in
from scorekeeper.exchange.sheets.table import kind_of_cells
from scorekeeper.game.refusal import quoted

_NAMES = {"player", "team"}


def with_whole_dates(grid: Grid, header: int, warnings: list[str]) -> Grid:
    """A day's number becomes a date by the "Month" beside it, or else by the month in the title."""
    at = {read_heading(text).words: column for column, text in enumerate(grid.rows[header]) if text}
    month, day = at.get("month", at.get("mo")), at.get("date", at.get("day"))
    title = next(filter(None, map(month_within, grid.titles(header))), "")
    if day is None or (month is None and not title):
        return grid
    in_month, _, in_year = title.partition(" ") if month is None else ("", "", "")
    rows = list(grid.rows[: header + 1])
    for row in grid.rows[header + 1 :]:
        if month is not None and row[month]:
            in_month = _month_name(row[month])
        is_day = in_month and re.fullmatch(r"\d\d?(st|nd|rd|th)?", row[day])
        date = f"{in_month} {row[day]} {in_year}".strip()
        rows.append((*row[:day], date, *row[day + 1 :]) if is_day else row)
    if month is None and rows != grid.rows:
        warnings.append(f"The figures under {quoted(grid.rows[header][day])} were read as days of {title}.")
    return replace(grid, rows=rows)


def _month_name(text: str) -> str:
    return MONTHS[int(text) - 1] if re.fullmatch(r"0?[1-9]|1[0-2]", text) else text


def side_by_side(grid: Grid, header: int) -> list[Grid]:
    """Lists that stand beside each other, each with its own date or week, each as a grid.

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


def apart_from_standings(grid: Grid) -> list[Grid]:
    """The grid, cut before a list of names and figures that is not part of the rows on its left."""
    columns = list(zip(*grid.rows[:300], strict=True))
    left: set[int] = set()
    pairs: set[tuple[str, str]] = set()
    for at, (names, figures) in enumerate(pairwise(columns)):
        rows = [row for row, cell in enumerate(figures) if figure_in(cell) is not None]
        top = next((row for row in range(rows[0] - 1, -1, -1) if figures[row]), 0) if rows else 0
        name, figure = read_heading(names[top]), read_heading(figures[top])
        listed = [names[row] for row in rows]
        if rows and name.kind in ("", *_NAMES) and kind_of_cells(listed) == "text":
            gap = next((column for column in (at - 1, at - 2) if column > 0 and not any(columns[column])), 0)
            signs = bool(gap) + (len(left ^ set(rows)) > 0) + ((name.kind, figure.kind) not in pairs)
            if (
                (left if gap else left & set(rows[:4]))
                and signs > 1
                and not name.marks
                and len(set(listed)) == len(listed)
            ):
                return [
                    _only(grid, 0, set(part)) for part in (range(gap or at), range(gap or at, grid.width))
                ]
            pairs.add((name.kind, figure.kind))
        # A row with several days in it holds no second side.
        pairs = set() if figure.kind == "game_score" else pairs
        if figure.kind not in ("date", "year", "aside"):
            left |= {row for row in rows if abs(figure_in(figures[row]) or 0) > 99}
    return [grid]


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
    below = (tuple(cell if at in columns else "" for at, cell in enumerate(row)) for row in grid.rows[top:])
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
