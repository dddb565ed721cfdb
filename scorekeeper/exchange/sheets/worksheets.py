"""Looks over each worksheet of a file, and chooses the ones to read."""

from dataclasses import dataclass, field

from scorekeeper.exchange.sheets.choices import EVERY_WORKSHEET, Answer, Choices, Unclear
from scorekeeper.exchange.sheets.dates import date_within
from scorekeeper.exchange.sheets.entries import Findings
from scorekeeper.exchange.sheets.grid import Grid, letter
from scorekeeper.exchange.sheets.headings import read_heading
from scorekeeper.exchange.sheets.numbers import number_in, refuse_error
from scorekeeper.exchange.sheets.recognise import recognise
from scorekeeper.exchange.sheets.reshaping import may_be_two_lists, side_by_side, with_whole_dates
from scorekeeper.exchange.sheets.roles import IGNORE, Column, in_words
from scorekeeper.exchange.sheets.saved_season import about_lost_columns, is_season, meaning
from scorekeeper.exchange.sheets.score_columns import check_columns
from scorekeeper.exchange.sheets.table import NoScores, Table, find_header, kind_of_cells, stacked
from scorekeeper.exchange.truncation import FEW, a_few
from scorekeeper.game.refusal import Refused, did_you_mean, quoted
from scorekeeper.game.rules import Rules


@dataclass
class Worksheet:
    """A worksheet's tables, at least one, and what is already known to be wrong with it."""

    tables: list[Table]
    warnings: list[str] = field(default_factory=list)
    refusal: Refused | None = None
    lists: list[Table] = field(default_factory=list)
    """Where lists stand side by side, all of them, even those with no games."""

    @property
    def name(self) -> str:
        return self.tables[0].grid.name

    @property
    def has_games(self) -> bool:
        return not isinstance(self.refusal, NoScores)

    def columns(self, rules: Rules) -> tuple[Column, ...]:
        """How each column that holds anything was read."""
        found: dict[int, Column] = {}
        for table in self.lists or self.tables[:1]:
            sample, sides = table.sample(), max(role.side for role in table.roles)
            for at, (heading, role) in enumerate(zip(table.headings, table.roles, strict=True)):
                examples = tuple(quoted(cell)[1:-1] for cell in [row[at] for row in sample if row[at]][:3])
                if (heading or examples) and at not in found:
                    words = meaning(heading) if table.layout == "season" else in_words(role, rules, sides)
                    found[at] = Column(letter(at), heading[:100], str(role), words, examples)
        return tuple(found[at] for at in sorted(found))


def look_at(grid: Grid, rules: Rules, choices: Choices) -> Worksheet:
    header = find_header(grid) if choices.header_row is None else min(choices.header_row, len(grid.rows)) - 1
    if header < 0:
        return _look_under(grid, header, rules, choices)
    if choices.layout in (None, "sides") and (lists := side_by_side(grid, header)):
        return _look_at_lists(lists, header, rules, choices)
    sheet = _look_under(grid, header, rules, choices)
    if choices.layout is None and sheet.tables[0].layout == "games" and may_be_two_lists(grid, header):
        sheet.warnings.append(
            "The names in each row were read as playing against each other. "
            "If these are separate lists, put one under the other."
        )
    return sheet


def _look_at_lists(lists: list[tuple[Grid, range]], header: int, rules: Rules, choices: Choices) -> Worksheet:
    sheets, left_out = [], []
    for grid, columns in lists:
        others = {letter(at) for _, block in lists if block != columns for at in block}
        its_own = {key: role for key, role in choices.columns.items() if key not in others}
        one = _look_under(grid, header, rules, choices.with_answer("columns", its_own))
        sheets.append(one)
        # The lists for days still to come have headings and no scores.
        if not one.has_games and any(number_in(row[at]) for row in one.tables[0].sample() for at in columns):
            left_out.append(
                f"The list in columns {letter(columns[0])} to {letter(columns[-1])} was left out, "
                "as no names with scores were found in it."
            )
    read = [one for one in sheets if one.has_games] or sheets[:1]
    return Worksheet(
        [table for one in read for table in one.tables],
        [warning for one in read for warning in one.warnings] + left_out,
        next((one.refusal for one in read if one.refusal), None),
        [one.tables[0] for one in sheets],
    )


def _look_under(grid: Grid, header: int, rules: Rules, choices: Choices) -> Worksheet:
    warnings: list[str] = []
    grid = with_whole_dates(grid, header, warnings) if header >= 0 else grid
    first = Table(grid, header, range(header + 1, len(grid.rows)), roles=[IGNORE] * grid.width)
    sheet = Worksheet([first], warnings)
    if choices.layout == "season" or (choices.layout is None and is_season(first.headings)):
        first.layout = "season"
        return sheet
    sheet.warnings += about_lost_columns(first.headings)
    try:
        left_out = recognise(first, rules, choices)
        for at in left_out:
            refuse_error(first.headings[at], grid.place(header, at))
        sheet.warnings += [
            f"The figures under {first.called(at)} were not counted: "
            f"the {rules.name} rules have no place for them."
            for at in left_out
        ]
        _check_for_figures(first)
        sheet.warnings += _about_part_dates(first)
        check_columns(first, choices)
        if first.layout != "pad" and len(tables := list(stacked(first))) > 1:
            tables[0].body = range(header + 1, tables[0].body.stop)
            for table in tables:
                recognise(table, rules, choices)
            sheet.tables = tables
    except Refused as refusal:
        sheet.refusal = refusal
    return sheet


def _about_part_dates(table: Table) -> list[str]:
    dated = table.having("date") or table.dates or any(map(date_within, table.titles))
    return [
        f"{table.called(at)} alone gives no date, so it only tells the games apart. "
        'A "Date" column would give them one.'
        for at in table.having("year", "meeting")
        if not dated and read_heading(table.headings[at]).kind in ("year", "date")
    ]


def _check_for_figures(table: Table) -> None:
    sample = table.sample()
    figured = table.scored + table.having("total")
    if table.scored and not any(kind_of_cells([row[at] for row in sample]) for at in figured):
        raise NoScores("No games were found: there are no scores under the headings.")


def choose_worksheets(
    sheets: list[Worksheet], names: tuple[str, ...], choices: Choices, found: Findings
) -> list[Worksheet]:
    """All that hold games. Where their layouts differ, one may only repeat another, so ask."""
    if not sheets:
        wanted = choices.worksheet or ""
        hint = did_you_mean(wanted, (name[:40] for name in names[:20]))
        raise Refused(f"There is no worksheet {quoted(wanted)}. {hint}", ("worksheet",))
    if any(sheet.tables[0].layout == "season" for sheet in sheets):
        sheets = [sheet for sheet in sheets if sheet.name != "Standings"] or sheets
    chosen = [sheet for sheet in sheets if sheet.has_games and not sheet.tables[0].grid.hidden] or sheets[:1]
    if choices.worksheet is None and len({sheet.tables[0].layout for sheet in chosen}) > 1:
        answers = [Answer(sheet.name, f"Only {quoted(sheet.name)}") for sheet in chosen[:FEW]]
        raise Unclear(
            f"The worksheets {a_few(quoted(sheet.name) for sheet in chosen)} are laid out differently, "
            "and may hold the same games. Which should be read?",
            "worksheet",
            [*answers, Answer(EVERY_WORKSHEET, "All of them")],
        )
    for sheet in sheets:
        if not any(sheet is other for other in chosen):
            why = "it is hidden" if sheet.has_games else "no games were found in it"
            found.warnings.append(f'Worksheet "{sheet.name}" was left out, as {why}.')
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
