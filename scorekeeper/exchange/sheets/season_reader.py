"""Reads a saved season back into its games."""

import json
import re

from scorekeeper.exchange.sheets.dates import written_date
from scorekeeper.exchange.sheets.entries import Findings, Side, Sketch, TallyData
from scorekeeper.exchange.sheets.numbers import number_in, read_mark, read_number
from scorekeeper.exchange.sheets.saved_season import PARTNERS, PLAYER, is_season, tally_columns
from scorekeeper.exchange.sheets.season_settings import GUESTS, RANKING
from scorekeeper.exchange.sheets.table import Table
from scorekeeper.game.partners import LineUp, read_partners
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rules import Rules, read_rules

_ENDED_EARLY = {"finished": False, "unfinished": False, "ended early": True}


def _meant(text: str) -> object:
    return date[:3] if (date := written_date(text)) else text.casefold()


class SeasonReader:
    """Games keep the rules that are written in the sheet. Any that has none takes `rules`."""

    def __init__(self, table: Table, rules: Rules, found: Findings) -> None:
        if not is_season(table.headings):
            raise Refused("This sheet does not have the columns of a saved season.", ("layout",))
        self.table, self.grid, self.found = table, table.grid, found
        self.at = {heading.capitalize(): at for at, heading in enumerate(table.headings)}
        self.at |= {heading: at for at, heading in enumerate(table.headings)}
        self.seats = sorted({at for heading, at in self.at.items() if PLAYER.fullmatch(heading)})
        self.rules = {"": rules}
        for row in table.body:
            if self._text(row, "Rules in full") and not table.is_heading_again(self.grid.rows[row]):
                self.rules[self._text(row, "Rules")] = self._read_rules(row)
        self.tallies = {name: tally_columns(its) for name, its in self.rules.items()}

    def _text(self, row: int, heading: str) -> str:
        return self.grid.rows[row][self.at[heading]] if heading in self.at else ""

    def _read_rules(self, row: int) -> Rules:
        try:
            return read_rules(json.loads(self._text(row, "Rules in full")))
        except (ValueError, RecursionError):
            place = self.grid.place(row, self.at["Rules in full"])
            raise place.refusal("These rules are damaged. Save the season again.") from None

    def read(self) -> None:
        games: dict[int, tuple[Sketch, dict[str, Side], int]] = {}
        ids: set[str | None] = set()
        for row in self.table.body:
            cells = self.grid.rows[row]
            players = tuple(cells[at] for at in self.seats if cells[at])
            if self.table.is_heading_again(cells) or not (players or self._text(row, "Side")):
                continue
            if (number := self._game_number(row)) not in games:
                sketch = self._sketch(row)
                # Rows that were copied to make another game bring the first one's id along.
                sketch.id = None if sketch.id in ids else sketch.id
                ids.add(sketch.id)
                games[number] = (sketch, {}, row)
            _, sides, first = games[number]
            self._require_as_in(first, row)
            side = sides.setdefault(self._text(row, "Side"), Side(players, self.grid.place(row)))
            if side.players != players:
                raise self.grid.place(row).refusal(f"These players are not the ones in row {side.place.row}.")
            self._add_score(row, side)
            self._read_settings(row)
        for sketch, sides, first in games.values():
            sketch.sides = [sides[number] for number in sorted(sides)]
            sketch.partners = self._partners(first, sketch.sides)
            self.found.sketches.append(sketch)

    def _partners(self, row: int, sides: list[Side]) -> list[LineUp] | None:
        # A rule set's own extra may have had this heading before the column existed.
        if "v" not in (text := self._text(row, PARTNERS).lower()):
            return None
        given = [
            [[int(at) - 1 for at in re.findall(r"[0-9]{1,9}", side)] for side in line_up.split("v")]
            for line_up in text.split("/")
        ]
        try:
            return read_partners(given, [len(side.players) for side in sides])
        except Refused:
            raise self.grid.place(row, self.at[PARTNERS]).refusal(
                'Give each round by the numbers of its sides, of one player each, such as "1+2 v 3+4 / 1+3 v 2+4".'
            ) from None

    def _game_number(self, row: int) -> int:
        """A row without one would be cut off from its game."""
        at = self.at["Game"]
        if (number := number_in(self.grid.rows[row][at])) is None:
            raise self.grid.place(row, at).refusal("This must be the number of the row's game, such as 1.")
        return number

    def _require_as_in(self, first: int, row: int) -> None:
        """A game's first row speaks for it, so an edit to a later one alone would pass unseen."""
        for heading in ("Date", "Status", "Rules", PARTNERS):
            text, above = self._text(row, heading), self._text(first, heading)
            if text and text != above and _meant(text) != _meant(above):
                raise self.grid.place(row, self.at[heading]).refusal(
                    f"{quoted(text)} is not what row {first + 1} has for this game. "
                    "Make it the same in all of the game's rows."
                )

    def _read_settings(self, row: int) -> None:
        cells, settings = self.grid.rows[row], self.found.settings
        if (at := self.at.get(GUESTS)) is not None and cells[at]:
            players = {self.table.headings[seat].capitalize(): cells[seat] for seat in self.seats}
            settings.read_guests(cells[at], players, self.grid.place(row, at))
        if (at := self.at.get(RANKING)) is not None and cells[at]:
            settings.read_ranking(cells[at], self.grid.place(row, at))

    def _rules_name(self, row: int) -> str:
        if (name := self._text(row, "Rules")) not in self.rules:
            raise self.grid.place(row, self.at["Rules"]).refusal(
                f'The rules {quoted(name)} are not written out under "Rules in full". '
                "Put them back, or empty this column to use the rules that you choose."
            )
        return name

    def _sketch(self, row: int) -> Sketch:
        status, date = self._text(row, "Status"), self._text(row, "Date")
        if status and status.lower() not in _ENDED_EARLY:
            message = f'{quoted(status)} is not "finished", "unfinished" or "ended early".'
            raise self.grid.place(row, self.at["Status"]).refusal(message)
        date = date and self.found.date_at(date, self.grid.place(row, self.at["Date"]))
        rules = self.rules[self._rules_name(row)]
        return Sketch([], date, rules, _ENDED_EARLY.get(status.lower()), self._text(row, "Game id") or None)

    def _add_score(self, row: int, side: Side) -> None:
        place = self.grid.place(row, self.at["Score"])
        number = read_number(self.grid, row, self.at["Round"]) or 0
        points = read_number(self.grid, row, self.at["Score"])
        if number in side.scores or number < 0:
            raise self.grid.place(row).refusal(
                "This round is wrong, or is here twice. Correct it or take it out."
            )
        tally = self._tally(row) if number else {}
        if tally.keys() - {"went_out", "note"}:
            side.totals += [] if points is None else [(number, points, place)]
            side.scores[number] = ({key: value for key, value in tally.items() if value}, place)
        elif points is not None:
            side.scores[number] = (tally | {"points": points}, place)

    def _tally(self, row: int) -> TallyData:
        tally: TallyData = {"note": self._text(row, "Note")}
        for key, heading in self.tallies[self._rules_name(row)].items():
            at = self.at.get(heading, self.at.get(heading.capitalize()))
            if at is not None and self.grid.rows[row][at]:
                tally[key] = (read_mark if key == "went_out" else read_number)(self.grid, row, at)
        return tally
