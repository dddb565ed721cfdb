"""Reads a table row by row into entries, by the roles of its columns."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator

from scorekeeper.exchange.progress import tracked
from scorekeeper.exchange.sheets.dates import date_within, with_year
from scorekeeper.exchange.sheets.entries import Entry, Side, TallyData
from scorekeeper.exchange.sheets.grid import Row
from scorekeeper.exchange.sheets.headings import read_heading, round_number, summary_kind
from scorekeeper.exchange.sheets.numbers import is_absent, number_in, read_mark, read_number, refuse_error
from scorekeeper.exchange.sheets.pairing import SCORE_PAIR
from scorekeeper.exchange.sheets.players import keys_of, player_heading
from scorekeeper.exchange.sheets.table import Table
from scorekeeper.exchange.truncation import shortened
from scorekeeper.game.names import name_key
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.tally import read_tally_value

_KINDS_USED = ("date", "year", "table", "round", "team", "opponents", "partner", "total")
_DITTO = ('"', "''", "〃", "ditto", "same")
NEXT_ROUND = -1
"""Stands for a round's number where the sheet gives none: the rows are the rounds, in order."""


class RowReader:
    """A blank date, game, table or round means the one above, as under a merged cell."""

    def __init__(self, table: Table) -> None:
        self.table, self.grid, self.found = table, table.grid, table.found
        self.sides = sorted({role.side for role in table.roles})
        self.figures = {side: _Figures(table, side) for side in self.sides}
        self.names = {n: table.having("name", side=n) + table.having("partner", side=n) for n in self.sides}
        self.surnames = {side: table.having("surname", side=side) for side in self.sides}
        self.of = {kind: table.having(kind) for kind in _KINDS_USED}
        self.keys = table.having("year", "meeting", "game", "table")
        self.across, self.days = table.having("player_score"), table.having("game_score")
        self.figured, self.labels = table.scored + self.of["total"], table.labels
        self.above: dict[int, str] = {}
        self.last_players: dict[int, tuple[str, ...]] = {}
        titles = [] if self.of["date"] or table.dates else table.titles
        date = next(filter(None, map(date_within, titles)), "")
        self.date = date and self.found.date_at(date, self.grid.place(max(table.header - 1, 0)))
        self.breaks = 0
        self.seated: dict[Hashable, tuple[str, ...]] = {}
        self.rows_seen: dict[Row, int] = {}

    def entries(self) -> Iterator[Entry]:
        for at in tracked("Reading the rows", self.table.body):
            row = self.grid.rows[at]
            if not any(row) or self.table.is_heading_again(row) or at in self.table.summary_rows:
                self.breaks += 1
            elif self._holds_scores(at, row):
                self._check_commas(at, row)
                self._fill_down(at, row)
                yield from self._across(at, row) if self.across else self._sides(at, row)

    def _holds_scores(self, at: int, row: Row) -> bool:
        """False for a note, a line of units or a date that heads the rows below. A typo is a score."""
        nameless = self.names[1] and not self.of["round"] and not any(map(row.__getitem__, self.names[1]))
        if nameless and {number_in(row[column]) for column in self.figured if row[column]} == {0}:
            return False
        if any(number_in(row[column]) is not None for column in self.figured):
            return True
        filled = [cell for cell in row if cell]
        stray = self.across and any(re.match(r"\d", row[c]) and not date_within(row[c]) for c in self.across)
        if len(filled) == 1 and number_in(filled[0]) is None and not stray:
            self.breaks += 1
            if date := date_within(filled[0]):
                self.date = self.found.date_at(date, self.grid.place(at, row.index(filled[0])))
            return False
        cells = [row[column] for column in self.figured if not is_absent(row[column])]
        if len(filled) == 1 and any(abs(number_in(row[c]) or 0) > 99 for c in self.table.having("name")):
            fault = "stands where a name should. Move it or take it out."
            raise self.grid.refusal(at, row.index(filled[0]), fault)
        if at == self.table.body.start and not any(re.search(r"\d", cell) for cell in filled):
            return len(cells) == 1 and any(row[column][:1].isupper() for column in self.labels)
        return bool(stray) or any(row[c] and not summary_kind(row[c]) for c in self.labels)

    def _check_commas(self, at: int, row: Row) -> None:
        widths = self.grid.typed_widths
        if not widths or self.table.header < 0 or widths[at] <= widths[self.table.header]:
            return
        for column in range(len(row) - 1):
            if re.fullmatch(r"-?\d{1,3},\d{3}", split := f"{row[column]},{row[column + 1]}"):
                message = f"The comma in {quoted(split)} cuts it into two cells. Take the comma out."
                raise self.grid.place(at, column).refusal(message)

    def _fill_down(self, at: int, row: Row) -> None:
        for column in self.keys + self.of["round"]:
            if (text := row[column]) and text != self.above.get(column) and text not in _DITTO:
                if (number := number_in(text)) is None:
                    refuse_error(text, self.grid.place(at, column))
                self.above[column] = text if number is None or "-" in text else str(number)
        for column in self.of["date"]:
            if (text := row[column]) and text.lower() not in _DITTO:
                known = not is_absent(text) and text.lower() not in ("?", "unknown", "no date")
                self.date = self._date_at(text, at, column) if known else ""

    def _date_at(self, text: str, at: int, column: int) -> str:
        for year in self.of["year"]:
            text = with_year(text, self.above[year].zfill(2) if year in self.above else "")
        return text if text == self.date else self.found.date_at(text, self.grid.place(at, column))

    def _round(self, at: int) -> int | None:
        """The round's number, 0 for a game's total, and None where rows are not rounds."""
        for column in self.of["round"]:
            text = self.above.get(column, "")
            number = 0 if summary_kind(text) == "total" else round_number(text) or None
            if number is None:
                raise self.grid.place(at, column).refusal(f"{quoted(text)} is not the number of a round.")
            return number
        return None

    def _key(self, more: Hashable) -> Hashable:
        return "\n".join([self.above.get(column, "") for column in self.keys]).casefold(), more

    def _across(self, at: int, row: Row) -> Iterator[Entry]:
        number = self._round(at)
        for column in self.across:
            if (points := read_number(self.grid, at, column)) is not None:
                heading, place = player_heading(self.table.headings[column]), self.grid.place(at, column)
                if not heading:
                    raise self.grid.refusal(at, column, "has no name above it. Put one at the top.")
                side = Side(self.table.players.split(heading, place, team=False), place)
                side.scores[number or 0] = ({"points": points}, place)
                yield Entry(side, self.date, self._key(None if number else at))

    def _sides(self, at: int, row: Row) -> Iterator[Entry]:
        number = self._round(at)
        sides = []
        for which in self.sides:
            side = Side(self._players(at, row, which), self.grid.place(at))
            self.figures[which].read(at, number, side)
            scored = side.scores or side.totals or any(number_in(row[column]) for column in self.days)
            if scored and not side.players:
                side.players = self._players_above(at, which, number)
            self.last_players[which] = side.players or self.last_players.get(which, ())
            sides.append(side)
        if self.days:
            yield from self._days(at, number, sides[0])
            return
        match = self._match(at, row, sides, number) if len(sides) > 1 or self.of["opponents"] else None
        team = " ".join(map(row.__getitem__, self.of["team"])).casefold()
        for side in sides:
            if side.scores or side.totals:
                teller = name_key(side.players[0]) if len(sides) == 1 and (team or self.of["partner"]) else ""
                yield Entry(side, self.date, self._key(match), team, teller, self.breaks)
            elif side.players and number is None and (self.of["table"] or any(s.scores for s in sides)):
                self.found.warn(side.place, f"There is no score for {side.name}, so they are left out.")

    def _match(self, at: int, row: Row, sides: list[Side], number: int | None) -> Hashable:
        """What the rows of one game share, where a row names the opponents too."""
        everyone = [name for side in sides for name in side.players]
        everyone += self._split(at, row, self.of["opponents"])
        if len(seated := keys_of(tuple(everyone))) < len(everyone):
            ((twice, _),) = Counter(map(name_key, everyone)).most_common(1)
            name = shortened(next(name for name in everyone if name_key(name) == twice))
            raise sides[0].place.refusal(
                f"{name} is in this game twice. If they are two people, add an initial."
            )
        return seated if number is not None or len(sides) == 1 else at

    def _days(self, at: int, number: int | None, whole: Side) -> Iterator[Entry]:
        played = 0
        for column in self.days:
            if (points := read_number(self.grid, at, column)) is not None:
                place, date = self.grid.place(at, column), self.date
                if column in self.table.dates:
                    date = self._date_at(*self.table.dates[column])
                players = whole.players or self._players_above(at, 1, number)
                side, played = Side(players, place, {number or 0: ({"points": points}, place)}), played + 1
                yield Entry(side, date, self._key(column))
        first = self.rows_seen.setdefault(self.grid.rows[at], at)
        if first != at and played > 1 and self.table.dates:
            repeat = f"This repeats row {first + 1}, and both are counted. If it is a copy, take it out."
            self.found.warn(whole.place, repeat)

    def _split(self, at: int, row: Row, columns: list[int]) -> list[str]:
        names: list[str] = []
        for column in columns:
            if not is_absent(row[column]) and row[column] not in _DITTO:
                heading = read_heading(self.table.headings[column])
                team = heading.kind == "team" or bool(heading.marks and not heading.kind)
                names += self.table.players.split(row[column], self.grid.place(at, column), team=team)
        return names

    def _players(self, at: int, row: Row, side: int) -> tuple[str, ...]:
        cells = (side, *map(row.__getitem__, self.names[side] + self.surnames[side]))
        if cells not in self.seated:
            names = self._split(at, row, self.names[side])
            for seat, column in enumerate(self.surnames[side][: len(names)]):
                refuse_error(row[column], self.grid.place(at, column))
                names[seat] = f"{names[seat]} {row[column]}".strip()
            self.seated[cells] = tuple(names)
        return self.seated[cells]

    def _players_above(self, at: int, side: int, number: int | None) -> tuple[str, ...]:
        if number not in (None, 1) and self.last_players.get(side):
            return self.last_players[side]
        place = self.grid.place(at, self.names[side][0])
        raise place.refusal("There is a score here, but no name. Add the name.")


class _Figures:
    """One side's figures in a row: a score, several rounds, or a whole tally."""

    def __init__(self, table: Table, side: int) -> None:
        self.table, self.grid, self.rules, self.side = table, table.grid, table.rules, side
        self.added, self.taken = table.having("score", side=side), table.having("penalty", side=side)
        self.totals = table.having("total", side=side)
        self.pairs = table.having("both_scores")
        self.rounds = table.having("round_score", side=side)
        numbers = {at: read_heading(table.headings[at]).number for at in self.rounds}
        if len(set(numbers.values())) == len(numbers):
            self.rounds.sort(key=numbers.__getitem__)
        roles = enumerate(table.roles)
        self.tally = {at: role.tally_key for at, role in roles if role.tally_key and role.side == side}
        self.in_points: set[int] = set()
        self.values: dict[tuple[int, str], int | bool] = {}
        for at, key in self.tally.items():
            # A column may say 1500 where it means three books of 500.
            if key in self.rules.counted and (each := abs(self.rules.counted[key].points)) >= 50:
                figures = [figure for row in table.sample() if (figure := number_in(row[at]))]
                if sum(figure % each == 0 for figure in figures) > len(figures) / 2:
                    self.in_points.add(at)
                    table.warn(
                        f"The figures under {table.called(at)} were read as points, {each:,} for each, not as how many."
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
                    raise self.grid.refusal(at, column, 'is not two scores, like "9150-7420".')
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
            if (cell := (column, row[column])) not in self.values:
                self.values[cell] = read_tally_cell(self.table, at, column, key, column in self.in_points)
            if value := self.values[cell]:
                tally[key] = value if key == "went_out" else tally.get(key, 0) + value
        return tally


def read_tally_cell(table: Table, row: int, column: int, key: str, in_points: bool) -> int | bool:
    """One figure of a tally. With `in_points`, 1500 means three books of 500."""
    grid, rules = table.grid, table.rules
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
        raise grid.refusal(row, column, f"can't be right. {refusal.message}") from None
    return abs(value) if key == "left" else value
