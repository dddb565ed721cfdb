"""Cuts a file's worksheets into plain tables. Every cell stays in its row and column, so messages can name it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from scorekeeper.exchange.sheets.choices import EVERY_WORKSHEET, Answer, Choices, Unclear
from scorekeeper.exchange.sheets.dates import MONTHS, date_within, month_within, written_date
from scorekeeper.exchange.sheets.entries import Findings
from scorekeeper.exchange.sheets.grid import Grid, Row, check_size
from scorekeeper.exchange.sheets.headings import read_heading
from scorekeeper.exchange.sheets.numbers import figure_in, number_in
from scorekeeper.exchange.sheets.recognize import recognize
from scorekeeper.exchange.sheets.roles import IGNORE
from scorekeeper.exchange.sheets.saved_season import lacking
from scorekeeper.exchange.sheets.table import Table, find_header, kind_of_cells, stacked
from scorekeeper.exchange.truncation import FEW, a_few
from scorekeeper.game.refusal import Refused, did_you_mean, quoted
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import listed

_ROWS = re.compile(r"(?:(.+?) ?[:!] ?)?((?:\d{1,6}(?: ?[-–] ?\d{1,6})?(?:[, ]+|$))+)")
_NAMES = {"player", "team"}


def wanted_grids(grids: list[Grid], choices: Choices, found: Findings) -> list[Grid]:
    """Without the worksheets that are hidden or left out, and with the rows that are left out emptied."""
    by_name = {grid.name: grid for grid in grids}

    def named(name: str, choice: str) -> Grid:
        if name not in by_name:
            hint = did_you_mean(name, (grid.name[:40] for grid in grids[:20] if grid.name))
            raise Refused(f"There is no worksheet {quoted(name)}. {hint}".strip(), (choice,))
        return by_name[name]

    if choices.worksheet not in (None, EVERY_WORKSHEET) and grids[0].name:
        grids = [named(choices.worksheet or "", "worksheet")]
    grids = [grid for grid in grids if grid.name not in choices.leave_out]
    if shown := [grid for grid in grids if not grid.hidden]:
        found.warnings += [f'Worksheet "{g.name}" was left out, as it is hidden.' for g in grids if g.hidden]
    if not (grids := shown or grids[:1]):
        raise Refused("Every worksheet is left out. Keep at least one.", ("leave_out",))
    for item in (item for item in choices.leave_out if item not in by_name):
        if not (given := _ROWS.fullmatch(item[:1000].strip())):
            named(item, "leave_out")
        elif not given[1] and grids[1:]:
            like = quoted(f"{grids[0].name}: 7")
            raise Refused(f"Say which worksheet the rows are in, like {like}.", ("leave_out",))
        else:
            grid = named(given[1] or grids[0].name, "leave_out")
            by_name[grid.name] = _without_rows(grid, given[2])
    found.warnings += [f'Worksheet "{grid.name}" {remark}' for grid in grids for remark in grid.remarks]
    return [by_name[grid.name] for grid in grids]


def _without_rows(grid: Grid, spans: str) -> Grid:
    """A date stays, as the rows below may take it."""
    rows, pairs = list(grid.rows), re.findall(r"(\d+)(?: ?[-–] ?(\d+))?", spans)
    for at in {at for one, last in pairs for at in range(len(rows))[max(int(one) - 1, 0) : int(last or one)]}:
        rows[at] = tuple(cell if written_date(cell) else "" for cell in rows[at])
    return replace(grid, rows=rows)


def tables_of(grid: Grid, rules: Rules, choices: Choices) -> list[Table]:
    """At least one. Their columns have no roles yet."""

    def header_of(part: Grid) -> int:
        given = choices.header_row
        return find_header(part) if given is None else min(given, len(grid.rows)) - 1

    header = header_of(grid)
    lists = _side_by_side(grid, header) if header >= 0 and choices.layout in (None, "sides") else []
    whole = choices.layout == "games" or (header >= 0 and not lacking(grid.rows[header]))
    parts = [(part, header) for part in lists or [grid] * bool(whole)]
    parts = parts or [(part, header_of(part)) for part in _apart_from_standings(grid)]
    tables = [table for part in parts for table in _tables_under(*part, rules, choices)]
    for table in tables:
        table.roles = [IGNORE] * grid.width
        if tables[1:]:
            first = next((at for at, heading in enumerate(table.headings) if heading), 0)
            row = table.header if table.header >= 0 else table.body.start
            table.where = f"{grid.place(row, first)}: The table"
        elif grid.name:
            table.where = f'Worksheet "{grid.name}"'
    return tables


def _tables_under(grid: Grid, header: int, rules: Rules, choices: Choices) -> list[Table]:
    first = Table(grid, header, range(header + 1, len(grid.rows)), rules, choices)
    _make_dates_whole(first)
    if choices.layout == "season" or (choices.layout is None and not lacking(first.headings)):
        first.layout = "season"
        return [first]
    # The headings that follow are known by what these ones mean, down to the first gap.
    gap = next((at for at in first.body[4:] if not any(grid.rows[at])), len(grid.rows))
    first.body = range(first.body.start, gap)
    recognize(first, choices.model_copy(update={"score": None, "columns": {}}))
    first.body = range(first.body.start, len(grid.rows))
    tables = list(stacked(first))
    tables[0].found.warnings += [*first.found.warnings, *_doubts_about(first)]
    return tables


def _doubts_about(table: Table) -> Iterator[str]:
    dated = table.having("date") or table.dates or any(map(date_within, table.titles))
    for at in table.having("year", "meeting"):
        if not dated and read_heading(table.headings[at]).kind in ("year", "date"):
            yield (
                f"{table.called(at)} alone gives no date, so it only tells the games apart. "
                'A "Date" column would give them one.'
            )
    if 0 < len(lost := lacking(table.headings)) <= 2:
        yield (
            f"This looks like a saved season that has lost {listed(map(quoted, lost))}, so it was read like any "
            "other sheet. To get the very same games, put every column back."
        )
    # A long list is folded to fit a page as "Name, Score" several times, with gaps.
    blocks = _repeated(table.headings) if table.layout == "games" and not table.choices.layout else []
    if blocks and blocks[0].stop < blocks[1].start:
        kinds = [read_heading(text).kind for text in table.headings[: blocks[0].stop] if text]
        if kinds == ["player", "score"]:
            yield (
                "The names in each row were read as playing against each other. "
                "If these are separate lists, put one under the other."
            )


def with_games(tables: list[Table], choices: Choices, found: Findings) -> list[Table]:
    """The tables that hold games. Where worksheets' layouts differ, one may only repeat another, so ask."""
    chosen = [table for table in tables if table.has_games] or tables[:1]
    layouts = {table.grid.name: table.layout for table in reversed(chosen)}
    if choices.worksheet is None and len(set(layouts.values())) > 1:
        names = list(reversed(layouts))
        answers = [Answer(name, f"Only {quoted(name)}") for name in names[:FEW]]
        raise Unclear(
            f"The worksheets {a_few(map(quoted, names))} are laid out differently, "
            "and may hold the same games. Which should be read?",
            "worksheet",
            [*answers, Answer(EVERY_WORKSHEET, "All of them")],
        )
    for table in tables:
        # The lists for days still to come have headings and no scores.
        has_figures = any(number_in(cell) for row in table.sample() for cell in row)
        if table not in chosen and (has_figures or table.grid.name not in layouts):
            found.warnings.append(f"{table.where} was left out, as no games were found in it.")
    return chosen


def _make_dates_whole(table: Table) -> None:
    """A day's number becomes a date by the "Month" beside it, or else by the month in the title."""
    grid, header = table.grid, table.header
    at = {read_heading(text).words: column for column, text in enumerate(table.headings) if text}
    month, day = at.get("month", at.get("mo")), at.get("date", at.get("day"))
    title = next(filter(None, map(month_within, table.titles)), "")
    if day is None or (month is None and not title):
        return
    in_month, _, in_year = title.partition(" ") if month is None else ("", "", "")
    rows = list(grid.rows[: header + 1])
    for row in grid.rows[header + 1 :]:
        if month is not None and row[month]:
            is_number = re.fullmatch(r"0?[1-9]|1[0-2]", row[month])
            in_month = MONTHS[int(row[month]) - 1] if is_number else row[month]
        is_day = in_month and re.fullmatch(r"\d\d?(st|nd|rd|th)?", row[day])
        date = f"{in_month} {row[day]} {in_year}".strip()
        rows.append((*row[:day], date, *row[day + 1 :]) if is_day else row)
    if month is None and rows != grid.rows:
        table.warn(f"The figures under {table.called(day)} were read as days of {title}.")
    table.grid = replace(grid, rows=rows)


def _side_by_side(grid: Grid, header: int) -> list[Grid]:
    """Lists that stand beside each other, each with its own date or week, each as a grid.

    Columns to the left of the first list, such as the players' names, belong to all of them.
    """
    blocks = _repeated(grid.rows[header])
    kinds = {read_heading(grid.rows[header][at]).kind for at in blocks[0]} if blocks else set()
    if not kinds & {"score", "total"} or "round" in kinds:
        return []
    above = (row for row in range(max(header - 2, 0), header) if _heads_each(grid, row, blocks))
    top = next(above, header) if kinds & _NAMES else header
    if top == header and "date" not in kinds:
        return []
    check_size(len(grid.rows), grid.width, copies=len(blocks))
    return [_only(grid, top, {*range(blocks[0].start), *block}) for block in blocks]


def _apart_from_standings(grid: Grid) -> list[Grid]:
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
            beside = left if gap else left & set(rows[:4])
            if beside and signs > 1 and not name.marks and len(set(listed)) == len(listed):
                cut = gap or at
                return [_only(grid, 0, set(part)) for part in (range(cut), range(cut, grid.width))]
            pairs.add((name.kind, figure.kind))
        # A row with several days in it holds no second side.
        pairs = set() if figure.kind == "game_score" else pairs
        if figure.kind not in ("date", "year", "aside"):
            left |= {row for row in rows if abs(figure_in(figures[row]) or 0) > 99}
    return [grid]


def _repeated(headings: Row) -> list[range]:
    """The columns of each repeat of the same headings, such as "Name, Score" or "Date 1, Score 1"."""
    words = [re.sub(r" \d+$", "", read_heading(text).words) for text in headings]
    first = next((word for word in words if word and words.count(word) > 1), None)
    starts = [at for at, word in enumerate(words) if word == first]
    if not starts:
        return []
    length = max(at for at in range(starts[0], starts[1]) if words[at]) + 1 - starts[0]
    alike = len({tuple(words[start : start + length]) for start in starts}) == 1
    return [range(start, start + length) for start in starts] if alike else []


def _heads_each(grid: Grid, row: int, blocks: list[range]) -> bool:
    titles = (read_heading(" ".join(filter(None, grid.rows[row][b.start : b.stop]))) for b in blocks)
    return all(title.kind == "game_score" or re.fullmatch(r"table \d+", title.words) for title in titles)


def _only(grid: Grid, top: int, columns: set[int]) -> Grid:
    below = (tuple(cell if at in columns else "" for at, cell in enumerate(row)) for row in grid.rows[top:])
    return replace(grid, rows=[*grid.rows[:top], *below])
