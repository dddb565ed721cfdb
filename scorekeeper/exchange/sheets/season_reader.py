"""Reads a saved season back into its games."""

import json
import re
from contextlib import suppress

from scorekeeper.exchange.sheets.dates import written_date
from scorekeeper.exchange.sheets.entries import Side, Sketch, TallyData
from scorekeeper.exchange.sheets.numbers import number_in, read_mark, read_number
from scorekeeper.exchange.sheets.saved_season import PLAYER, lacking, tally_columns
from scorekeeper.exchange.sheets.table import Table
from scorekeeper.game import limits
from scorekeeper.game.names import name_key, tidy_text
from scorekeeper.game.record import LineUp, read_partners
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rules import read_rules
from scorekeeper.league.ranking import Ranking

_ENDED_EARLY = {"": None, "finished": False, "unfinished": False, "ended early": True}
_LARGEST = 10**6


def _meant(text: str) -> object:
    return date[:3] if (date := written_date(text)) else text.casefold()


class SeasonReader:
    """Games keep the rules that are written in the sheet. Any that has none takes the table's."""

    def __init__(self, table: Table) -> None:
        if lacking(table.headings):
            raise Refused("This sheet does not have the columns of a saved season.", ("layout",))
        self.grid, self.found, self.rules = table.grid, table.found, {"": table.rules}
        self.rows = [row for row in table.body if not table.is_heading_again(table.grid.rows[row])]
        self.at = {heading.capitalize(): at for at, heading in enumerate(table.headings)}
        self.seats = [heading for heading in self.at if PLAYER.fullmatch(heading)]
        self.at |= {heading: at for at, heading in enumerate(table.headings)}
        for row in self.rows:
            try:
                if written := self._text(row, "Rules in full"):
                    self.rules[self._text(row, "Rules")] = read_rules(json.loads(written))
            except (ValueError, RecursionError):
                raise self._fault(
                    row, "Rules in full", "These rules are damaged. Save the season again."
                ) from None
        self.tallies = {name: tally_columns(its) for name, its in self.rules.items()}

    def _text(self, row: int, heading: str) -> str:
        return self.grid.rows[row][self.at[heading]] if heading in self.at else ""

    def _fault(self, row: int, heading: str, message: str) -> Refused:
        return self.grid.place(row, self.at[heading] if heading else None).refusal(message)

    def read(self) -> None:
        games: dict[int, list[int]] = {}
        for row in self.rows:
            if any(self._text(row, heading) for heading in ("Side", *self.seats)):
                if (number := number_in(self._text(row, "Game"))) is None:
                    raise self._fault(row, "Game", "This must be the number of the row's game, such as 1.")
                games.setdefault(number, []).append(row)
                self._read_settings(row)
        ids: set[str | None] = set()
        for sketch in map(self._game, games.values()):
            # Rows that were copied to make another game bring the first one's id along.
            sketch.id = None if sketch.id in ids else sketch.id
            ids.add(sketch.id)
            self.found.sketches.append(sketch)

    def _game(self, rows: list[int]) -> Sketch:
        first, by_number = rows[0], dict[str, Side]()
        date, status, rules = (self._text(first, heading) for heading in ("Date", "Status", "Rules"))
        if status.lower() not in _ENDED_EARLY:
            raise self.grid.refusal(
                first, self.at["Status"], 'is not "finished", "unfinished" or "ended early".'
            )
        if rules not in self.rules:
            lack = f'The rules {quoted(rules)} are not written out under "Rules in full". Put them back'
            raise self._fault(
                first, "Rules", f"{lack}, or empty this column to use the rules that you choose."
            )
        for row in rows:
            # A game's first row speaks for it, so an edit to a later one alone would pass unseen.
            for heading in ("Date", "Status", "Rules", "Partners"):
                if (text := self._text(row, heading)) and _meant(text) != _meant(self._text(first, heading)):
                    fault = f"is not what row {first + 1} has for this game. Make it the same in all"
                    raise self.grid.refusal(row, self.at[heading], f"{fault} of the game's rows.")
            players = tuple(filter(None, (self._text(row, seat) for seat in self.seats)))
            side = by_number.setdefault(self._text(row, "Side"), Side(players, self.grid.place(row)))
            if side.players != players:
                raise self._fault(row, "", f"These players are not the ones in row {side.place.row}.")
            self._add_score(row, side, self.tallies[rules])
        date = date and self.found.date_at(date, self.grid.place(first, self.at["Date"]))
        sides, game_id = [by_number[n] for n in sorted(by_number)], self._text(first, "Game id") or None
        partners = self._partners(first, sides)
        return Sketch(sides, date, self.rules[rules], _ENDED_EARLY[status.lower()], game_id, partners)

    def _partners(self, row: int, sides: list[Side]) -> list[LineUp] | None:
        # A rule set's own extra may have had this heading before the column existed.
        if "v" not in (text := self._text(row, "Partners").lower()):
            return None
        rounds = (line_up.split("v") for line_up in text.split("/"))
        given = [[[int(at) - 1 for at in re.findall(r"[0-9]{1,9}", side)] for side in its] for its in rounds]
        with suppress(Refused):
            return read_partners(given, [len(side.players) for side in sides])
        how = "Give each round by the numbers of its sides, of one player each"
        raise self._fault(row, "Partners", f'{how}, such as "1+2 v 3+4 / 1+3 v 2+4".')

    def _read_settings(self, row: int) -> None:
        for seat in filter(None, map(str.strip, self._text(row, "Guests").split(";"))):
            if seat.capitalize() not in self.seats or not (name := self._text(row, seat.capitalize())):
                fault = f'{quoted(seat)} is not a player of this row. Write it like "Player 2".'
                raise self._fault(row, "Guests", fault)
            self.found.settings.guests.add(name_key(name))
        if team := tidy_text(self._text(row, "Team"))[: limits.NAME_LENGTH]:
            players = filter(None, (self._text(row, seat) for seat in self.seats))
            self.found.settings.teams[frozenset(map(name_key, players))] = team
        if cell := self._text(row, "Ranking"):
            with suppress(ValueError, TypeError, AttributeError, RecursionError):
                self.found.settings.ranking = ranking = Ranking(**json.loads(cell))
                numbers = (ranking.min_games or 0, ranking.best or 0, *ranking.place_points)
                flags = (ranking.count_ended_early, ranking.as_teams)
                if all(type(n) is int and n <= _LARGEST for n in numbers) and {*map(type, flags)} == {bool}:
                    return
            raise self._fault(
                row, "Ranking", "This ranking is damaged. Empty the cell, or save the season again."
            )

    def _add_score(self, row: int, side: Side, headings: dict[str, str]) -> None:
        place = self.grid.place(row, self.at["Score"])
        number = read_number(self.grid, row, self.at["Round"]) or 0
        points = read_number(self.grid, row, self.at["Score"])
        if number in side.scores or number < 0:
            raise self._fault(row, "", "This round is wrong, or is here twice. Correct it or take it out.")
        tally: TallyData = {"note": self._text(row, "Note")} if number else {}
        for key, heading in headings.items() if number else ():
            at = self.at.get(heading, self.at.get(heading.capitalize()))
            if at is not None and self.grid.rows[row][at]:
                tally[key] = (read_mark if key == "went_out" else read_number)(self.grid, row, at)
        if tally.keys() - {"went_out", "note"}:
            side.totals += [] if points is None else [(number, points, place)]
            side.scores[number] = ({key: value for key, value in tally.items() if value}, place)
        elif points is not None:
            side.scores[number] = (tally | {"points": points}, place)
