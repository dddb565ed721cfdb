"""Tells a row of totals or averages from a row of scores, and checks its adding up."""

from collections import Counter

from scorekeeper.exchange.sheets.dates import written_date
from scorekeeper.exchange.sheets.entries import Findings
from scorekeeper.exchange.sheets.grid import Row
from scorekeeper.exchange.sheets.headings import summary_kind
from scorekeeper.exchange.sheets.numbers import number_in
from scorekeeper.exchange.sheets.table import Table


class SummingRows:
    """`scores` takes each row of scores as it is read. They are added up only once a row may be their sum."""

    def __init__(self, table: Table, running: bool | None, found: Findings) -> None:
        self.table, self.found = table, found
        self.labels, self.scored = table.labels, table.scored
        self.names = table.having("name", "partner")
        self.rounds = [] if table.having("player_score") else table.having("round")
        self.checked = [] if running else table.having("player_score", "game_score")
        self.scores: list[Row] = []
        self.totals_seen = 0
        self._added = 0
        self._since_total: Counter[int] = Counter()
        self._in_all: Counter[int] = Counter()

    def sums_up(self, at: int, row: Row) -> bool:
        for column in self.rounds:
            if summary_kind(row[column]) == "total":
                return not any(row[column] for column in self.names)
        named = [cell for column in self.labels if (cell := row[column]) and number_in(cell) is None]
        if named and (not any(map(summary_kind, named)) or _names_a_player(row, named)):
            return False
        kinds = [summary_kind(cell) for cell in row if cell and number_in(cell) is None]
        if not any(kinds) and (any(row[column] for column in self.labels) or not self._is_column_sum(row)):
            return False
        if "total" in kinds or not any(kinds):
            self._check(at, row)
        return True

    def _add_up(self) -> None:
        for row in self.scores[self._added :]:
            figures = {column: number_in(row[column]) or 0 for column in self.scored}
            self._since_total.update(figures)
            self._in_all.update(figures)
        self._added = len(self.scores)

    def _is_column_sum(self, row: Row) -> bool:
        self._add_up()
        filled = [column for column in self.scored if row[column]]
        return len(self.scores) > 1 and any(
            sum(number_in(row[column]) == sums[column] for column in filled) > len(filled) / 2
            for sums in (self._since_total, self._in_all)
        )

    def _check(self, at: int, row: Row) -> None:
        self._add_up()
        for column in self.checked:
            if (given := number_in(row[column])) is not None and given != self._in_all[column]:
                parts = (self._since_total or self._in_all)[column]
                self.found.compare(
                    self.table.headings[column], given, parts, self.table.grid.place(at, column)
                )
        self._since_total.clear()
        self.totals_seen += 1


def _names_a_player(row: Row, named: list[str]) -> bool:
    """A player may be called Best or Low. Their row has a date."""
    return not any(summary_kind(cell) == "total" for cell in named) and any(map(written_date, row))
