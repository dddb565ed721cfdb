"""Reads a whole file, and reports how far it got."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from scorekeeper.exchange.outcome import Outcome
from scorekeeper.exchange.progress import draining
from scorekeeper.exchange.sheets import limits
from scorekeeper.exchange.sheets.choices import EVERY_WORKSHEET, Choices, Layout
from scorekeeper.exchange.sheets.dates import read_dates
from scorekeeper.exchange.sheets.delimited import read_delimited
from scorekeeper.exchange.sheets.entries import Findings, Sketch
from scorekeeper.exchange.sheets.grid import Grid, Place
from scorekeeper.exchange.sheets.grouping import group
from scorekeeper.exchange.sheets.headings import is_side_label
from scorekeeper.exchange.sheets.pads import read_pads
from scorekeeper.exchange.sheets.players import best_spellings, look_alikes
from scorekeeper.exchange.sheets.records import make_record
from scorekeeper.exchange.sheets.roles import Column
from scorekeeper.exchange.sheets.rows import RowReader
from scorekeeper.exchange.sheets.running import settle_running
from scorekeeper.exchange.sheets.score_columns import check_columns
from scorekeeper.exchange.sheets.season_reader import SeasonReader
from scorekeeper.exchange.sheets.season_settings import SeasonSettings
from scorekeeper.exchange.sheets.workbook import is_workbook, read_workbook
from scorekeeper.exchange.sheets.worksheets import Worksheet, choose_worksheets, look_at, report_repeats
from scorekeeper.exchange.truncation import a_few
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rules import Rules

_MOST_WARNINGS = 200


@dataclass(frozen=True)
class SheetGame:
    record: GameRecord
    outcome: Outcome
    place: Place


@dataclass
class Reading:
    """The games of a file, or the `refusal` that stopped it and no games. The rest is as far as it got.

    `worksheet`, `header_row`, `layout` and `columns` describe the first worksheet that is read,
    or the one where reading stopped.
    """

    games: tuple[SheetGame, ...] = ()
    warnings: tuple[str, ...] = ()
    refusal: Refused | None = None
    worksheets: tuple[str, ...] = ()
    """The names of all the worksheets. Text has none."""
    worksheet: str = ""
    header_row: int = 0
    layout: Layout | None = None
    columns: tuple[Column, ...] = ()
    settings: SeasonSettings = field(default_factory=SeasonSettings)


def read_sheet(content: bytes, rules: Rules, choices: Choices | None = None) -> Reading:
    """Read a file, or pasted cells. Bad input is returned as `refusal`, not raised."""
    choices = choices or Choices()
    reading, found = Reading(), Findings()
    try:
        grids = _grids(content)
        reading.worksheets = tuple(grid.name for grid in grids if grid.name)
        sheets = [
            look_at(grid, rules, choices)
            for grid in grids
            if choices.worksheet in (None, EVERY_WORKSHEET, grid.name) or not grid.name
        ]
        if shown := next((sheet for sheet in sheets if sheet.has_games), sheets[0] if sheets else None):
            _describe(reading, shown, rules)
        sheets = choose_worksheets(sheets, reading.worksheets, choices, found)
        _describe(reading, sheets[0], rules)
        for sheet in sheets:
            with _showing(reading, sheet, rules):
                _sketch_games(sheet, rules, choices, found)
        titles = " ".join(title for sheet in sheets for title in sheet.tables[0].titles)
        found.dates = read_dates(found.date_cells, choices, titles, found.warnings)
        report_repeats(found)
        _spell_alike(found)
        reading.games = tuple(
            SheetGame(*make_record(sketch, rules, choices, found), sketch.place)
            for sketch in draining("Reading the games", found.sketches)
        )
        reading.settings = found.settings
        if not reading.games and reading.layout != "season":
            raise Refused("No games were found: there are no scores under the headings.")
    except Refused as refusal:
        reading.refusal = refusal
    warnings = list(dict.fromkeys(found.warnings))
    if len(warnings) > _MOST_WARNINGS + 1:
        warnings[_MOST_WARNINGS:] = [
            f"There are {len(warnings) - _MOST_WARNINGS:,} more warnings like these."
        ]
    reading.warnings = tuple(warnings)
    return reading


def _grids(content: bytes) -> list[Grid]:
    if len(content) > limits.FILE_BYTES:
        raise Refused(
            f"This is larger than {limits.FILE_BYTES // 10**6} MB. Copy the scores to a smaller file."
        )
    grids = read_workbook(content) if is_workbook(content) else [read_delimited(content)]
    if not any(grid.rows for grid in grids):
        raise Refused("This is empty. Check that it is the right file, and that it was saved.")
    return [grid for grid in grids if grid.rows]


@contextmanager
def _showing(reading: Reading, sheet: Worksheet, rules: Rules) -> Iterator[None]:
    try:
        yield
    except Refused:
        _describe(reading, sheet, rules)
        raise


def _describe(reading: Reading, sheet: Worksheet, rules: Rules) -> None:
    table = sheet.tables[0]
    reading.worksheet, reading.header_row, reading.layout = table.grid.name, table.header + 1, table.layout
    reading.columns = sheet.columns(rules)


def _sketch_games(sheet: Worksheet, rules: Rules, choices: Choices, found: Findings) -> None:
    if sheet.refusal:
        raise sheet.refusal
    found.warnings += sheet.warnings
    for table in sheet.tables:
        if table.layout == "season":
            SeasonReader(table, rules, found).read()
            continue
        check_columns(table, choices)
        start = len(found.sketches)
        if table.layout == "pad":
            read_pads(table, rules, choices, found)
        else:
            group(RowReader(table, rules, choices, found).entries(), table, rules, choices, found)
        sketches = _with_scores(found.sketches[start:], found)
        settle_running(table, sketches, choices.running)
        found.sketches[start:] = _with_scores(sketches, found)
        names = {name: None for sketch in sketches for side in sketch.sides for name in side.players}
        if unnamed := next(filter(is_side_label, names), None):
            found.warnings.append(
                f"The sheet does not say who {quoted(unnamed)} were, so that is taken as a name."
            )


def _with_scores(sketches: list[Sketch], found: Findings) -> list[Sketch]:
    """Without the sides that were absent. A side that has only a total has that as its result."""
    for sketch in sketches:
        only_totals = not any(side.scores for side in sketch.sides)
        for side in sketch.sides:
            taken = side.totals[0][1] if only_totals and side.totals else 0
            unused = [] if side.scores else [total for total in side.totals if total[1] not in (0, taken)]
            if taken:
                side.scores[0] = ({"points": taken}, side.totals[0][2])
            for _, given, place in unused[:1]:
                outcome = f"Only their first total, {taken:,}, counts" if taken else "They are left out"
                found.warnings.append(
                    f"{place}: {side.name} has a total of {given:,} here, but no scores that make it up. {outcome}."
                )
        sketch.sides = [side for side in sketch.sides if side.scores]
    return [sketch for sketch in sketches if sketch.sides]


def _spell_alike(found: Findings) -> None:
    sides = [side for sketch in found.sketches for side in sketch.sides]
    spellings = best_spellings(name for side in sides for name in side.players)
    # A saved season has its names from a roster, where these are known to be different people.
    if any(sketch.rules is None for sketch in found.sketches):
        for names in look_alikes(spellings.values()):
            found.warnings.append(f"{a_few(map(quoted, names))} were read as different players.")
    for side in sides:
        side.players = tuple(spellings[name] for name in side.players)
