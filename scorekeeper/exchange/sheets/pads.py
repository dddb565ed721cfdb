"""Reads score pads: the sides' names, a row for each round, perhaps a total, and then the next pad."""

import re
from itertools import pairwise, starmap
from statistics import median

from scorekeeper.exchange.sheets.choices import Answer, Unclear
from scorekeeper.exchange.sheets.dates import date_within
from scorekeeper.exchange.sheets.entries import Side, Sketch, TallyData
from scorekeeper.exchange.sheets.headings import is_side_label, read_heading, round_number, summary_kind
from scorekeeper.exchange.sheets.numbers import is_absent, is_figure, number_in, read_number
from scorekeeper.exchange.sheets.players import player_heading
from scorekeeper.exchange.sheets.rows import read_tally_cell
from scorekeeper.exchange.sheets.table import Table
from scorekeeper.game import limits

_LABELLED = re.compile(r"(?i)(?:we|they|us|them|(?:team|side) ?\w)(?: ?[:=] ?| [-–] | ?\()(.+?)\)?")


def read_pads(table: Table) -> None:
    """Pads may stand side by side, each with its own column of rounds on its left."""
    labels, width = table.having("round"), table.grid.width
    spans = list(starmap(range, pairwise([*labels, width]))) if len(labels) > 1 else [range(width)]
    if not labels and not table.choices.layout:
        # Bare rows of scores are one game's rounds, unless they are too many or too high for that.
        rows = [table.grid.rows[at] for at in table.body if at not in table.summary_rows]
        scores = [number for row in rows for at in table.scored if (number := number_in(row[at]))]
        if sum(map(any, rows)) > (table.rules.rounds or limits.ROUNDS) or (scores and median(scores) > 4_000):
            question = f"{table.where}: The rows have no dates or numbers. Are they games or rounds?"
            answers = [Answer("players_across", "Each row is a game"), Answer("pad", "Each row is a round")]
            raise Unclear(question, "layout", answers)
        table.warn("The rows have no dates or numbers, so each was read as one round of a game.")
    for span in spans:
        _Pads(table, span).read()


class _Pads:
    def __init__(self, table: Table, span: range) -> None:
        self.table, self.grid, self.found, self.span = table, table.grid, table.found, span
        self.label = next((at for at in table.having("round") if at in span), None)
        self.columns = [at for at in table.having("player_score") if at in span]
        self.lines: set[str] = set()
        self.names: dict[int, tuple[str, ...]] = {}
        self.sides: dict[int, Side] = {}
        self.names_are_fresh, self.labelled, self.number = False, False, 0
        date = date_within(self.grid.name)
        self.date = date and self.found.date_at(date, self.grid.place(0))

    def read(self) -> None:
        for at in range(self.table.top, self.table.body.stop):
            row = self.grid.rows[at]
            label = "" if self.label is None else row[self.label]
            cells = [row[column] for column in self.columns if not is_absent(row[column])]
            has_figures = at > self.table.header and any(map(is_figure, cells))
            summary = summary_kind(label) or self.table.summary_rows.get(at)
            summary = summary or ("total" if read_heading(label).kind == "running" else "")
            # Bare points, as under "Books" or "Bonus", are kept as an adjustment.
            key = "adjustment" if read_heading(label).kind == "part" else ""
            key = self.table.tally_key(label) or key
            if summary == "other":
                continue
            if self.names and key and at > self.table.header:
                self._tally_line(at, label, key)
            elif has_figures or (self.names and ((cells and summary) or round_number(label))):
                self._scores(at, label, bool(summary))
            else:
                self._top(at, label)

    def _tally_line(self, at: int, label: str, key: str) -> None:
        """One line of a round's tally. A line that comes again begins the next round."""
        if not self.sides:
            self._begin(at)
        if label in self.lines or not self.number:
            self.number, self.lines = self.number + 1, set()
        self.lines.add(label)
        self.names_are_fresh, self.labelled = False, True
        for column, side in self.sides.items():
            if not is_absent(text := self.grid.rows[at][column]) or (text and key == "went_out"):
                tally, _ = side.scores.setdefault(self.number, ({}, self.grid.place(at, column)))
                self._add_to(tally, at, column, key)

    def _add_to(self, tally: TallyData, at: int, column: int, key: str) -> None:
        figure, counted = number_in(self.grid.rows[at][column]) or 0, self.table.rules.counted
        if "points" in tally and key not in counted:
            # Under a round's score, a line adds to it. A tick for going out adds nothing.
            if key != "went_out" or figure > 1:
                figure = read_number(self.grid, at, column) or 0
                tally["points"] += -abs(figure) if key == "left" else figure
            return
        each = abs(counted[key].points) if key in counted else 0
        value = read_tally_cell(self.table, at, column, key, in_points=50 <= each <= abs(figure))
        tally[key] = value if key == "went_out" else tally.get(key, 0) + value

    def _top(self, at: int, label: str) -> None:
        """A row between pads: a date, a title, or names."""
        row = self.grid.rows[at]
        dated = [column for column in self.span if date_within(row[column])]
        for column in dated[:1]:
            self.date = self.found.date_at(date_within(row[column]), self.grid.place(at, column))
        cells = {c: row[c] for c in self.columns if c not in dated and not is_absent(row[c])}
        lone_partner = self.names_are_fresh and label and at > self.table.header
        if cells and (len(cells) >= min(2, len(self.columns)) or lone_partner):
            self._add_names(at, cells, label)

    def _add_names(self, at: int, cells: dict[int, str], label: str) -> None:
        if not self.names_are_fresh or not any(self.grid.rows[at - 1]):
            self.names = {}
        for column, text in cells.items():
            text = inner[1] if (inner := _LABELLED.fullmatch(text)) else player_heading(text)
            above = tuple(name for name in self.names.get(column, ()) if not is_side_label(name))
            if above and (is_side_label(text) or read_heading(text).kind == "score"):
                continue
            names = self.table.players.split(text, self.grid.place(at, column), team=True)
            # Two rows of lone names are the two partners. Anything else above the names was a title.
            partner = len(names) == 1 and at > self.table.header - 2 and bool(label or len(above) == 1)
            self.names[column] = (above if partner else ()) + names
        self.names_are_fresh, self.sides, self.number, self.labelled = True, {}, 0, False

    def _scores(self, at: int, label: str, is_total: bool) -> None:
        self.names_are_fresh = False
        given = {c: points for c in self.columns if (points := read_number(self.grid, at, c)) is not None}
        if is_total or (not label and self.sides and self.labelled):
            for column, side in self.sides.items():
                if column in given:
                    beside = self.number if self.lines else -self.number
                    side.totals.append((beside, given[column], self.grid.place(at, column)))
            return
        number = round_number(label) if label else self.number + 1
        if not number:
            raise self.grid.refusal(at, self.label or 0, 'is not a round. Write it like "Round 2".')
        if number <= self.number or not self.sides:
            self._begin(at)
        self.number, self.labelled, self.lines = number, bool(label), set()
        for column, points in given.items():
            if column not in self.sides:
                raise self.grid.refusal(at, column, "has no name above it. Add the name.")
            self.sides[column].scores[number] = ({"points": points}, self.grid.place(at, column))

    def _begin(self, at: int) -> None:
        self.sides = {column: Side(names, self.grid.place(at)) for column, names in self.names.items()}
        self.lines = set()
        if self.sides:
            self.found.sketches.append(Sketch(list(self.sides.values()), self.date))
