"""Looks over each worksheet of a file, and chooses the ones to read."""

import re
from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.exchange.sheets.choices import EVERY_WORKSHEET, Answer, Choices, Unclear
from scorekeeper.exchange.sheets.dates import date_within, written_date
from scorekeeper.exchange.sheets.entries import Findings
from scorekeeper.exchange.sheets.grid import Grid
from scorekeeper.exchange.sheets.headings import read_heading
from scorekeeper.exchange.sheets.numbers import number_in
from scorekeeper.exchange.sheets.recognize import recognize
from scorekeeper.exchange.sheets.reshaping import (
    apart_from_standings,
    may_be_two_lists,
    side_by_side,
    with_whole_dates,
)
from scorekeeper.exchange.sheets.roles import IGNORE
from scorekeeper.exchange.sheets.saved_season import about_lost_columns, is_season
from scorekeeper.exchange.sheets.table import Table, find_header, stacked
from scorekeeper.exchange.truncation import FEW, a_few
from scorekeeper.game.refusal import Refused, did_you_mean, quoted
from scorekeeper.game.rules import Rules

_ROWS = re.compile(r"(?:(.+?) ?[:!] ?)?((?:\d{1,6}(?: ?[-–] ?\d{1,6})?(?:[, ]+|$))+)")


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
            raise Refused(
                f"Say which worksheet the rows are in, like {quoted(f'{grids[0].name}: 7')}.", ("leave_out",)
            )
        else:
            grid = named(given[1] or grids[0].name, "leave_out")
            spans = [
                (int(one), int(last or one)) for one, last in re.findall(r"(\d+)(?: ?[-–] ?(\d+))?", given[2])
            ]
            # A date stays, as the rows below may take it.
            rows = [
                tuple(cell * bool(written_date(cell)) for cell in row)
                if any(a <= n <= z for a, z in spans)
                else row
                for n, row in enumerate(grid.rows, 1)
            ]
            by_name[grid.name] = replace(grid, rows=rows)
    found.warnings += [remark for grid in grids for remark in grid.remarks]
    return [by_name[grid.name] for grid in grids]


def tables_of(grid: Grid, rules: Rules, choices: Choices) -> list[Table]:
    """At least one. Their columns have no roles yet."""

    def header_of(part: Grid) -> int:
        return (
            find_header(part) if choices.header_row is None else min(choices.header_row, len(grid.rows)) - 1
        )

    header = header_of(grid)
    lists = side_by_side(grid, header) if header >= 0 and choices.layout in (None, "sides") else []
    whole = choices.layout == "games" or (header >= 0 and is_season(grid.rows[header]))
    parts = [(part, header) for part in lists or [grid] * bool(whole)]
    parts = parts or [(part, header_of(part)) for part in apart_from_standings(grid)]
    tables = [table for part in parts for table in _tables_under(*part, rules, choices)]
    for table in tables:
        table.roles = [IGNORE] * grid.width
        if tables[1:]:
            first = next((at for at, heading in enumerate(table.headings) if heading), 0)
            table.where = (
                f"{grid.place(table.header if table.header >= 0 else table.body.start, first)}: The table"
            )
        elif grid.name:
            table.where = f'Worksheet "{grid.name}"'
    return tables


def _tables_under(grid: Grid, header: int, rules: Rules, choices: Choices) -> list[Table]:
    warnings: list[str] = []
    grid = with_whole_dates(grid, header, warnings) if header >= 0 else grid
    first = Table(grid, header, range(header + 1, len(grid.rows)))
    if choices.layout == "season" or (choices.layout is None and is_season(first.headings)):
        first.layout = "season"
        return [first]
    # The headings that follow are known by what these ones mean, down to the first gap.
    gap = next((at for at in first.body[4:] if not any(grid.rows[at])), len(grid.rows))
    first.body = range(first.body.start, gap)
    recognize(first, rules, choices.model_copy(update={"score": None, "columns": {}}))
    first.body = range(first.body.start, len(grid.rows))
    tables = list(stacked(first))
    tables[0].found.warnings += [*warnings, *about_lost_columns(first.headings), *_about_part_dates(first)]
    if choices.layout is None and first.layout == "games" and header >= 0 and may_be_two_lists(grid, header):
        tables[0].found.warnings.append(
            "The names in each row were read as playing against each other. "
            "If these are separate lists, put one under the other."
        )
    return tables


def _about_part_dates(table: Table) -> Iterator[str]:
    dated = table.having("date") or table.dates or any(map(date_within, table.titles))
    for at in table.having("year", "meeting"):
        if not dated and read_heading(table.headings[at]).kind in ("year", "date"):
            yield (
                f"{table.called(at)} alone gives no date, so it only tells the games apart. "
                'A "Date" column would give them one.'
            )


def with_games(tables: list[Table], choices: Choices, found: Findings) -> list[Table]:
    """The tables that hold games. Where worksheets' layouts differ, one may only repeat another, so ask."""
    chosen = [table for table in tables if table.has_games] or tables[:1]
    layouts = {table.grid.name: table.layout for table in reversed(chosen)}
    if choices.worksheet is None and len(set(layouts.values())) > 1:
        names = list(reversed(layouts))
        raise Unclear(
            f"The worksheets {a_few(map(quoted, names))} are laid out differently, "
            "and may hold the same games. Which should be read?",
            "worksheet",
            [
                *(Answer(name, f"Only {quoted(name)}") for name in names[:FEW]),
                Answer(EVERY_WORKSHEET, "All of them"),
            ],
        )
    for table in tables:
        # The lists for days still to come have headings and no scores.
        blank = table.grid.name in layouts and not any(
            number_in(cell) for row in table.sample() for cell in row
        )
        if table not in chosen and not blank:
            found.warnings.append(f"{table.where} was left out, as no games were found in it.")
    return chosen


def report_repeats(found: Findings) -> None:
    """Warn where a game of one worksheet stands in another too."""
    first_in: dict[object, str] = {}
    for sketch in found.sketches if len({sketch.place.worksheet for sketch in found.sketches}) > 1 else []:
        sides = frozenset(
            (side.players, repr([tally for tally, _ in side.scores.values()])) for side in sketch.sides
        )
        here = sketch.place.worksheet
        if (there := first_in.setdefault((found.dates.get(sketch.date), sides), here)) != here:
            found.warnings.append(
                f'Worksheet "{here}" repeats games of "{there}", and both are counted. '
                "If it is a copy, choose one worksheet."
            )
