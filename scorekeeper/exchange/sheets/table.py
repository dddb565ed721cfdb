"""Finds the tables of a worksheet: where the headings are, and what kind of thing stands under each."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from scorekeeper.exchange.sheets.choices import Choices, Layout
from scorekeeper.exchange.sheets.dates import SERIAL, date_within, written_date
from scorekeeper.exchange.sheets.entries import Findings
from scorekeeper.exchange.sheets.grid import Grid, Row, letter
from scorekeeper.exchange.sheets.headings import read_heading, round_number, summary_kind, tally_keys_by
from scorekeeper.exchange.sheets.numbers import figure_in, is_absent, is_figure, number_in
from scorekeeper.exchange.sheets.players import Players
from scorekeeper.exchange.sheets.roles import Role
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rules import Rules

_TOP = 30
_SAMPLE = 300


class NoScores(Refused):
    """A worksheet holds no games. Beside others that do, it is passed over."""


@dataclass(eq=False)
class Table:
    """The rows of `body` under the headings in row `header` (-1 for none), counted from 0."""

    grid: Grid
    header: int
    body: range
    rules: Rules
    choices: Choices
    top: int = 0
    """The first row of its titles."""
    layout: Layout = "sides"
    roles: list[Role] = field(default_factory=list)
    dates: dict[int, tuple[str, int, int]] = field(default_factory=dict)
    """For a column that is one day's scores, the date as it is written, and its row and column."""
    unplaced: set[int] = field(default_factory=set)
    """The columns that may hold points, yet are left out."""
    summary_rows: dict[int, str] = field(default_factory=dict)
    """For each row that sums up others, "total" or "other"."""
    where: str = "The sheet"
    found: Findings = field(default_factory=Findings)
    refusal: Refused | None = None

    def __post_init__(self) -> None:
        self.players, self.tally_key = Players(self.choices, self.found.warnings), tally_keys_by(self.rules)

    @property
    def has_games(self) -> bool:
        return bool(self.found.doubts) or not isinstance(self.refusal, NoScores)

    @property
    def is_log(self) -> bool:
        """Whether its scores have dates, game numbers or opponents, as standings do not."""
        numbered = any(re.search(r"\d", self.headings[at]) for at in self.having("game_score", "round_score"))
        kept = self.having("date", "game", "table", "round", "meeting") or self.dates or numbered
        return self.has_games and bool(kept or self.layout == "games" or any(map(date_within, self.titles)))

    @property
    def headings(self) -> Row:
        return self.grid.rows[self.header] if self.header >= 0 else ("",) * self.grid.width

    @property
    def titles(self) -> list[str]:
        """The text above its headings, nearest first, and then the worksheet's name."""
        above = self.grid.rows[max(self.header - 5, self.top) : max(self.header, 0)]
        return [*(" ".join(filter(None, row)) for row in reversed(above)), self.grid.name]

    @property
    def scored(self) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role.is_scored]

    @property
    def labels(self) -> list[int]:
        """The columns that say whose scores a row holds, or of which game."""
        return self.having("date", "year", "meeting", "game", "table", "name", "round")

    def having(self, *kinds: str, side: int | None = None) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role.kind in kinds and side in (None, role.side)]

    def warn(self, message: str) -> None:
        self.found.warnings.append(message)

    def called(self, column: int) -> str:
        heading = self.headings[column]
        return quoted(heading) if heading else f"column {letter(column)}"

    def is_heading_again(self, row: Row) -> bool:
        pairs = zip(row, self.headings, strict=True)
        return self.header >= 0 and all(cell.casefold() == heading.casefold() for cell, heading in pairs)

    def sample(self) -> list[Row]:
        """The first rows, without the empty ones and those that sum up or head the others."""
        rows = (self.grid.rows[at] for at in self.body)
        plain = (row for row in rows if any(row) and not self.is_heading_again(row))
        return [row for row in islice(plain, _SAMPLE) if not any(map(summary_kind, filter(None, row)))]


def kind_of_cells(cells: list[str]) -> str:
    """What most of a column's cells are: "number", "date", "round", "game", "text", or "" for nothing."""
    counts = Counter(_kind_of_cell(cell) for cell in cells if not is_absent(cell))
    return max(("number", "date", "round", "game", "text"), key=counts.__getitem__) if counts else ""


def _kind_of_cell(cell: str) -> str:
    if is_figure(cell):
        return "number"
    if written_date(cell):
        return "date"
    if figure_in(cell) is not None:
        return "number"
    if round_number(cell) is not None:
        return "round"
    is_game = read_heading(cell).kind == "game_score" and any(map(str.isdigit, cell))
    return "game" if is_game else "text"


def find_header(grid: Grid) -> int:
    """The row that is most like headings, above the first that holds scores; -1 if there is none."""
    top = list(islice((at for at, row in enumerate(grid.rows) if any(row)), _TOP))
    widest = max((sum(map(bool, grid.rows[at])) for at in top), default=0)
    best, most = -1, 0.0
    for at in top:
        cells = [cell for cell in grid.rows[at] if cell]
        kinds = [read_heading(cell).kind for cell in cells]
        undated = (cell for cell in cells if not written_date(cell.removesuffix(".0")))
        numbers = [number for number in map(number_in, undated) if number is not None]
        numbers = [] if _are_headings(numbers, kinds) else numbers
        is_full = len(cells) > 2 or len(cells) >= widest - 1 or most > 3
        if is_full and any(abs(number) > 99 for number in numbers):
            break
        weight = sum(2 if kind else 1 for kind in kinds)
        if not numbers and len(cells) > 1 and weight > most:
            best, most = at, weight
    return best


def _are_headings(numbers: list[int], kinds: list[str]) -> bool:
    """Whether figures can head columns: games 1, 2, 3, opening melds, or unformatted dates."""
    first = min(numbers, default=0)
    counting = len(numbers) > 1 and first > 0 and sorted(numbers) == list(range(first, first + len(numbers)))
    melds = len(numbers) > 2 and numbers == sorted(set(numbers)) and first >= 30 and numbers[-1] <= 250
    named = bool({"player", "team"} & set(kinds))
    dates = all(SERIAL.fullmatch(str(number)) for number in numbers)
    bare = counting and len(kinds) <= len(numbers) + 2 and len(numbers) > 2
    return bare or (named and (counting or melds or dates))


def stacked(first: Table) -> Iterator[Table]:
    """The table cut wherever new headings begin: the next month's dates, a changed roster, or standings."""
    grid, header, start, top = first.grid, first.header, first.header + 1, 0
    rounds, names = first.having("round") if first.layout == "pad" else [], first.having("name")
    anchors = [at for at in first.having("date", "name", "game", "meeting") if first.headings[at]][:1]
    days, scored, labels = first.having("game_score"), first.scored, {""}
    totals: dict[str, int] = {}
    for at in first.body:
        row = grid.rows[at]
        again = any(row[column].casefold() == first.headings[column].casefold() for column in anchors)
        again |= sum(number_in(row[column]) is None and bool(date_within(row[column])) for column in days) > 1
        labels.update(row[column] for column in rounds)
        below = grid.rows[at + 1] if at + 1 in first.body else ()
        has_figures = any(is_figure(cell) or figure_in(cell) for cell in row)
        if not has_figures and sum(not is_absent(cell) for cell in row) > 1 and any(map(is_figure, below)):
            kinds = {read_heading(cell).kind for cell in row}
            again |= bool(kinds & {"player", "team"} and kinds & {"total", "score", "aside"})
            # In other words, they are known by the gap above and by being no row of this table.
            away = all(row[column] for column in names) and all(is_absent(row[column]) for column in scored)
            foreign = "player" in kinds or not away
            foreign &= not any(below[column] in labels or round_number(below[column]) for column in rounds)
            dated = any(written_date(cell) and figure_in(cell) is None for cell in row + below)
            again |= foreign and sum(map(bool, grid.rows[at - 1])) < 2 and not dated
        if again and at > max(start, first.body.start) and row != grid.rows[header]:
            yield Table(grid, header, range(start, at), first.rules, first.choices, top)
            full = (n for n in range(at - 1, start - 1, -1) if sum(map(bool, grid.rows[n])) > 1)
            top = next(full, start - 1) + 1
            header, start = at, at + 1
        elif days and names and header >= 0:
            # Standings with no headings begin with a player's own total, after a gap.
            scores = [number for column in days if (number := number_in(row[column]))]
            total = totals.setdefault(row[names[0]], sum(scores) if scores[1:] else 0)
            if total and total in scores and sum(map(bool, grid.rows[at - 1])) < 2:
                yield Table(grid, header, range(start, at), first.rules, first.choices, top)
                header, start, top = -1, at, at
    yield Table(grid, header, range(start, first.body.stop), first.rules, first.choices, top)
