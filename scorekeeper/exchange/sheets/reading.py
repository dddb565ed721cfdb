"""Reads a whole file, and reports how far it got.

Where the refusal is `Unclear`, ask, and read again with `choices.with_answer(refusal.choice, answer.value)`.
Names are spelled one way throughout a file, and are matched to no roster. Two equal games stay two.
"""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.exchange.progress import draining
from scorekeeper.exchange.scored_game import ScoredGame
from scorekeeper.exchange.sheets import limits
from scorekeeper.exchange.sheets.choices import Answer, Choices, Layout, Unclear, summary_answer
from scorekeeper.exchange.sheets.dates import read_dates
from scorekeeper.exchange.sheets.delimited import read_delimited
from scorekeeper.exchange.sheets.entries import Claim, Findings
from scorekeeper.exchange.sheets.grid import Grid, letter
from scorekeeper.exchange.sheets.grouping import group
from scorekeeper.exchange.sheets.headings import is_side_label
from scorekeeper.exchange.sheets.numbers import refuse_error
from scorekeeper.exchange.sheets.odd_scores import question_scores, report_repeats, settle_scores
from scorekeeper.exchange.sheets.pads import read_pads
from scorekeeper.exchange.sheets.players import best_spellings, keys_of, look_alikes
from scorekeeper.exchange.sheets.recognize import recognize
from scorekeeper.exchange.sheets.records import make_game
from scorekeeper.exchange.sheets.roles import Column, in_words
from scorekeeper.exchange.sheets.rows import RowReader
from scorekeeper.exchange.sheets.saved_season import SeasonSettings, meaning
from scorekeeper.exchange.sheets.score_columns import check_columns
from scorekeeper.exchange.sheets.season_reader import SeasonReader
from scorekeeper.exchange.sheets.summaries import set_summaries_aside, without_summary_tables
from scorekeeper.exchange.sheets.table import Table
from scorekeeper.exchange.sheets.workbook import OLE, ZIP, read_workbook
from scorekeeper.exchange.sheets.worksheets import tables_of, wanted_grids, with_games
from scorekeeper.exchange.truncation import a_few
from scorekeeper.game.names import name_key
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rules import Rules

_MOST_WARNINGS = 200


class PlayerTotal(NamedTuple):
    """A player's games and points as they were read, and as the sheet's own summaries give them."""

    name: str
    games: int
    total: int
    own_games: int | None
    own_total: int | None

    @property
    def differs(self) -> bool:
        return self.own_games not in (None, self.games) or self.own_total not in (None, self.total)


@dataclass
class Reading:
    """The games of a file, or the `refusal` that stopped it and no games. The rest is as far as it got.

    `layout` and `columns` describe the first table that is read, or the one where reading stopped.
    """

    games: tuple[ScoredGame, ...] = ()
    players: tuple[PlayerTotal, ...] = ()
    warnings: tuple[str, ...] = ()
    refusal: Refused | None = None
    worksheets: tuple[str, ...] = ()
    """The names of all the worksheets. Text has none."""
    layout: Layout | None = None
    columns: tuple[Column, ...] = ()
    settings: SeasonSettings = field(default_factory=SeasonSettings)


def read_sheet(
    content: bytes, rules: Rules, choices: Choices | None = None, roster: Set[str] = frozenset()
) -> Reading:
    """Read a file, or pasted cells. `roster` has the club's name keys. Bad input is returned as `refusal`."""
    choices = choices or Choices()
    reading, found = Reading(), Findings()
    try:
        grids = _grids(content)
        reading.worksheets = tuple(grid.name for grid in grids if grid.name)
        tables = [t for grid in wanted_grids(grids, choices, found) for t in tables_of(grid, rules, choices)]
        tables = _chosen_tables(tables, choices, roster, found, reading)
        titles = " ".join(title for table in tables for title in table.titles)
        found.dates = read_dates(found.date_cells, choices, titles, found.warnings, grids[0].from_1904)
        if reading.layout != "season":
            question_scores(found, choices)
        report_repeats(found)
        _spell_alike(found)
        sketches = draining("Reading the games", found.sketches)
        reading.games = tuple(make_game(sketch, rules, choices, found) for sketch in sketches)
        reading.settings, reading.players = found.settings, _totals(reading.games, found.claims)
        if not reading.games and reading.layout != "season":
            raise Refused("No games were found: there are no scores under the headings.")
    except Refused as refusal:
        reading.refusal = refusal
    warnings = list(dict.fromkeys(found.warnings))
    if (more := len(warnings) - _MOST_WARNINGS) > 1:
        warnings[_MOST_WARNINGS:] = [f"There are {more:,} more warnings like these."]
    reading.warnings = tuple(warnings)
    return reading


def _grids(content: bytes) -> list[Grid]:
    if len(content) > limits.FILE_BYTES:
        megabytes = limits.FILE_BYTES // 10**6
        raise Refused(f"This is larger than {megabytes} MB. Copy the scores to a smaller file.")
    grids = read_workbook(content) if content.startswith((ZIP, OLE)) else [read_delimited(content)]
    if not any(grid.rows for grid in grids):
        raise Refused("This is empty. Check that it is the right file, and that it was saved.")
    return [grid for grid in grids if grid.rows]


def _chosen_tables(
    every: list[Table], choices: Choices, roster: Set[str], found: Findings, reading: Reading
) -> list[Table]:
    """Read every table by itself, and gather the findings of those that hold games."""
    if any(table.layout == "season" for table in every):
        every = [table for table in every if table.grid.name != "Standings"] or every
    for table in every:
        try:
            _sketch_games(table, roster)
        except Refused as refusal:
            table.refusal, table.found.sketches = refusal, []
    tables = without_summary_tables(every, found)
    first = min(tables, key=lambda table: (not table.has_games, not table.is_log, not table.refusal))
    _describe(reading, first, every)
    for table in (tables := with_games(tables, choices, found)):
        found.add(table.found)
        # A line in doubt may be the cause of a refusal, so that question comes first.
        if table.refusal and not table.found.doubts:
            _describe(reading, table, every)
            raise table.refusal
    if found.doubts:
        (_, label, where), before = max(found.doubts), f"{choices.summaries}; " if choices.summaries else ""
        yes = Answer(before + summary_answer(label, True), "It sums up others")
        no = Answer(before + summary_answer(label, False), "These are real scores")
        raise Unclear(f"{where} may only sum up other scores. Which is it?", "summaries", [yes, no])
    return tables


def _describe(reading: Reading, shown: Table, tables: list[Table]) -> None:
    reading.layout = shown.layout
    columns: dict[int, Column] = {}
    for table in (t for t in tables if (t.grid.name, t.header) == (shown.grid.name, shown.header)):
        sample, sides = table.sample(), max(role.side for role in table.roles)
        for at, (heading, role) in enumerate(zip(table.headings, table.roles, strict=True)):
            examples = tuple(quoted(cell)[1:-1] for cell in [row[at] for row in sample if row[at]][:3])
            if heading or examples:
                words = meaning(heading) if table.layout == "season" else in_words(role, table.rules, sides)
                columns.setdefault(at, Column(letter(at), heading[:100], str(role), words, examples))
    reading.columns = tuple(columns[at] for at in sorted(columns))


def _sketch_games(table: Table, roster: Set[str]) -> None:
    found = table.found
    if table.layout == "season":
        SeasonReader(table).read()
        return
    recognize(table, table.choices)
    check_columns(table)
    set_summaries_aside(table, roster)
    check_columns(table)
    for at in sorted(table.unplaced):
        refuse_error(table.headings[at], table.grid.place(table.header, at))
        why = f"the {table.rules.after_the} have no place for them"
        found.warnings.append(f"The figures under {table.called(at)} were not counted: {why}.")
    if table.layout == "pad":
        read_pads(table)
    else:
        group(RowReader(table).entries(), table)
    settle_scores(table)
    for side in found.sides:
        if side.totals and side.totals[-1][0] <= 0:
            found.claims += [Claim(key, "total", side.totals[-1][1], 1) for key in keys_of(side.players)]
    names = dict.fromkeys(name for side in found.sides for name in side.players)
    for name in list(filter(is_side_label, names))[:1]:
        found.warnings.append(f"The sheet does not say who {quoted(name)} were, so that is taken as a name.")


def _totals(games: tuple[ScoredGame, ...], claims: list[Claim]) -> tuple[PlayerTotal, ...]:
    scores, said = defaultdict(list), defaultdict(list)
    for game in games:
        for side, total in zip(game.record.sides, game.score.totals, strict=True):
            for name in side:
                scores[name].append(total)
    for claim in dict.fromkeys(claims):
        said[claim.key, claim.measure].append(claim)

    def own(name: str, measure: str) -> int | None:
        """One claim that covers all the player's games, or else the largest ones that together do."""
        left, total = sum(map(bool, scores[name])), 0
        for claim in sorted(said[name_key(name), measure], key=lambda claim: -claim.games):
            if 0 < claim.games <= left:
                left, total = left - claim.games, total + claim.given
        return None if left or not total else total

    lines = (PlayerTotal(n, len(s), sum(s), own(n, "games"), own(n, "total")) for n, s in scores.items())
    return tuple(sorted(lines, key=lambda line: (not line.differs, -line.total)))


def _spell_alike(found: Findings) -> None:
    spellings = best_spellings(name for side in found.sides for name in side.players)
    # A saved season has its names from a roster, where these are known to be different people.
    if any(sketch.rules is None for sketch in found.sketches):
        for names in look_alikes(spellings.values()):
            found.warnings.append(f"{a_few(map(quoted, names))} were read as different players.")
    for side in found.sides:
        side.players = tuple(spellings[name] for name in side.players)
