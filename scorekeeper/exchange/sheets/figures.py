"""Reads one side's figures from a row: a score, several rounds, or a whole tally."""

import re

from scorekeeper.exchange.sheets.entries import Findings, Side, TallyData
from scorekeeper.exchange.sheets.grid import Grid
from scorekeeper.exchange.sheets.headings import read_heading
from scorekeeper.exchange.sheets.numbers import is_absent, number_in, read_mark, read_number
from scorekeeper.exchange.sheets.pairing import SCORE_PAIR
from scorekeeper.exchange.sheets.table import Table
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import read_tally_value

NEXT_ROUND = -1
"""Stands for a round's number where the sheet gives none: the rows are the rounds, in order."""


class Figures:
    def __init__(self, table: Table, rules: Rules, side: int, found: Findings) -> None:
        self.grid, self.rules, self.side = table.grid, rules, side
        self.added, self.taken = table.having("score", side=side), table.having("penalty", side=side)
        self.totals = table.having("total", side=side)
        self.pairs = table.having("both_scores")
        self.rounds = table.having("round_score", side=side)
        numbers = {at: read_heading(table.headings[at]).number for at in self.rounds}
        if len(set(numbers.values())) == len(numbers):
            self.rounds.sort(key=numbers.__getitem__)
        roles = enumerate(table.roles)
        self.tally = {at: role.tally_key for at, role in roles if role.tally_key and role.side == side}
        self.in_points = {at for at, key in self.tally.items() if _holds_points(table, at, key, rules)}
        self.values: dict[tuple[int, str], int | bool] = {}
        for at in sorted(self.in_points):
            found.warnings.append(
                f"The figures under {table.called(at)} were read as points, "
                f"{abs(rules.counted[self.tally[at]].points):,} for each, not as how many."
            )

    def read(self, at: int, number: int | None, side: Side) -> None:
        """Add what a row holds to a side. `number` is the row's round, 0 for its total, or None."""
        row = self.grid.rows[at]
        for column in self.totals:
            if (given := number_in(row[column])) is not None:
                beside = NEXT_ROUND if number is None and self.tally else number or 0
                side.totals.append((beside, given, self.grid.place(at, column)))
        for index, column in enumerate(self.rounds, 1):
            if (points := read_number(self.grid, at, column)) is not None:
                side.scores[index] = ({"points": points}, self.grid.place(at, column))
        points = self._points(at) if self.pairs or self.added or self.taken else None
        place = self.grid.place(at, self.added[0] if self.added else None)
        if number == 0:
            side.totals += [] if points is None else [(0, points, place)]
        elif points is not None:
            side.scores[number or 0] = ({"points": points}, place)
        elif not all(map(is_absent, map(row.__getitem__, self.tally))):
            side.scores[number or NEXT_ROUND] = (self._tally(at), place)
        elif not side.scores and (self.added or self.rounds):
            # A total with no parts is the result, so a slip in it is no absence.
            for column in (column for column in self.totals if re.search(r"[#\d]", row[column])):
                read_number(self.grid, at, column)

    def _points(self, at: int) -> int | None:
        for column in self.pairs:
            if not is_absent(text := self.grid.rows[at][column]):
                pair = SCORE_PAIR.fullmatch(text)
                if not pair or self.side > 2 or (points := number_in(pair[self.side])) is None:
                    raise self.grid.place(at, column).refusal(
                        f'{quoted(text)} is not two scores, like "9150-7420".'
                    )
                return points
        added = [read_number(self.grid, at, column) for column in self.added]
        taken = [read_number(self.grid, at, column) for column in self.taken]
        if all(number is None for number in added + taken):
            return None
        return sum(filter(None, added)) - sum(map(abs, filter(None, taken)))

    def _tally(self, at: int) -> TallyData:
        tally: TallyData = {}
        row = self.grid.rows[at]
        for column, key in self.tally.items():
            # A column has few different figures, so each is checked only once.
            if (value := self.values.get(cell := (column, row[column]))) is None:
                value = self.values[cell] = read_tally_cell(
                    self.grid, at, column, self.rules, key, in_points=column in self.in_points
                )
            if value:
                tally[key] = value if key == "went_out" else tally.get(key, 0) + value
        return tally


def read_tally_cell(
    grid: Grid, row: int, column: int, rules: Rules, key: str, *, in_points: bool
) -> int | bool:
    """One figure of a tally. With `in_points`, 1500 means three books of 500."""
    if key == "went_out":
        return read_mark(grid, row, column, rules.go_out.bonus)
    value = read_number(grid, row, column) or 0
    try:
        if in_points:
            value, over = divmod(abs(value), each := abs(rules.counted[key].points))
            if over:
                raise Refused(f"Each is worth {each:,}.")
        read_tally_value(rules, key, value)
    except Refused as refusal:
        message = f"{quoted(grid.rows[row][column])} can't be right. {refusal.message}"
        raise grid.place(row, column).refusal(message) from None
    return abs(value) if key == "left" else value


def _holds_points(table: Table, column: int, key: str, rules: Rules) -> bool:
    """Whether a column says 1500 where it means three books of 500."""
    if key not in rules.counted or (each := abs(rules.counted[key].points)) < 50:
        return False
    numbers = [number for row in table.sample() if (number := number_in(row[column]))]
    return sum(number % each == 0 for number in numbers) > len(numbers) / 2
