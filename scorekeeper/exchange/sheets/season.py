"""The layout that a season is saved in: a row for each side of each round."""

import datetime
import json
import re
from collections.abc import Iterator, Sequence

from scorekeeper.exchange.sheets import limits
from scorekeeper.exchange.sheets.entries import Draft, Findings, Side, TallyData
from scorekeeper.exchange.sheets.grid import Row
from scorekeeper.exchange.sheets.numbers import read_mark, read_number
from scorekeeper.exchange.sheets.roles import tally_keys
from scorekeeper.exchange.sheets.season_settings import GUESTS, RANKING, SeasonSettings
from scorekeeper.exchange.sheets.table import Table
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rules import Rules, read_rules
from scorekeeper.game.scoring import score_game
from scorekeeper.game.tally import Tally, add_up

Cell = str | int | float | datetime.date | None

MEANINGS = {
    "Game": "Which game it was",
    "Date": "The date of the game",
    "Round": "Which round it was; blank where only the result is known",
    "Side": "Which side of the game",
    "Score": "The score",
    "Note": "A note on the round",
    "Status": "Whether the game was finished",
    "Rules": "The rules that it was played by",
    "Game id": "Tells this game from any other",
    "Rules in full": "The rules themselves, written out once",
}
_OPTIONAL = {GUESTS: "Which of the players are guests", RANKING: "How the season is ranked, written out once"}
_PLAYER = re.compile(r"Player \d+")
_ENDED_EARLY = {"finished": False, "unfinished": False, "ended early": True}
_ANY_RULES = {
    "melded": "Card points",
    "left": "Cards left",
    "went_out": "Went out",
    "adjustment": "Adjustment",
}


def _tally_headings(rules: Rules) -> dict[str, str]:
    """A heading for each tally key that no other column of these rules can have."""
    labels = [rules.label(key).casefold() for key in rules.counted]
    taken = {heading.casefold() for heading in (*MEANINGS, *_OPTIONAL, *_ANY_RULES.values())}

    def heading(key: str) -> str:
        label = rules.label(key)
        clash = labels.count(label.casefold()) > 1 or label.casefold() in taken or "[" in label
        return f"{label} [{key}]" if clash or _PLAYER.fullmatch(label.capitalize()) else label

    return {key: _ANY_RULES.get(key) or heading(key) for key in tally_keys(rules)}


def season_rows(games: Sequence[GameRecord], settings: SeasonSettings) -> Iterator[list[Cell]]:
    """The headings, and then the rows. Rounds past a game's end are left out."""
    written = {
        id(rules): _in_full(rules) for rules in {id(game.rules): game.rules for game in games}.values()
    }
    names: dict[str, str] = {}
    tallies: dict[str, dict[str, str]] = {}
    for game in games:
        if (full := written[id(game.rules)]) not in names:
            name, copy = game.rules.name, 1
            while name in names.values():
                name = f"{game.rules.name} ({(copy := copy + 1)})"
            names[full], tallies[full] = name, _tally_headings(game.rules)
    seats = max((size for game in games for size in game.side_sizes), default=1)
    counted = {
        heading: None for its in tallies.values() for key, heading in its.items() if key not in _ANY_RULES
    }
    headings = [
        *("Game", "Date", "Round", "Side", *(f"Player {seat + 1}" for seat in range(seats)), "Score"),
        *(*counted, *_ANY_RULES.values(), "Note", "Status", "Rules", "Game id", "Rules in full"),
        *_OPTIONAL,
    ]
    yield [*headings]
    unwritten, ranking = set(names), settings.ranking_cell()
    for number, game in enumerate(games, 1):
        full = written[id(game.rules)]
        for cells in _game_cells(game, tallies[full], settings):
            cells |= {
                "Game": number,
                "Rules": names[full],
                "Rules in full": full if full in unwritten else None,
                RANKING: ranking,
            }
            unwritten.discard(full)
            ranking = None
            yield [cells.get(heading) for heading in headings]


def _in_full(rules: Rules) -> str:
    data = rules.as_data()
    if len(json.dumps(data)) > limits.CELL_LENGTH:
        data.pop("notes", None)
    return json.dumps(data)


def _game_cells(
    game: GameRecord, headings: dict[str, str], settings: SeasonSettings
) -> Iterator[dict[str, Cell]]:
    score = score_game(game)
    status = "ended early" if score.ended_early else "finished" if score.finished else "unfinished"
    for number in range(len(score.rounds) or 1):
        for side, players in enumerate(game.sides):
            cells: dict[str, Cell] = {
                "Date": game.date,
                "Side": side + 1,
                "Status": status,
                "Game id": game.id,
                GUESTS: settings.guests_cell(players),
            }
            cells |= {f"Player {seat}": name for seat, name in enumerate(players, 1)}
            if score.rounds:
                cells |= {"Round": number + 1, "Score": score.rounds[number][side].total}
                cells |= _tally_cells(game.rules, game.rounds[number][side], headings)
            elif game.totals is not None:
                cells["Score"] = game.totals[side]
            yield cells


def _tally_cells(rules: Rules, tally: Tally, headings: dict[str, str]) -> dict[str, Cell]:
    cells: dict[str, Cell] = {"Note": tally.note or None, "Went out": "yes" if tally.went_out else None}
    if tally.points is not None:
        return cells
    figures = {key: tally.counts.get(key, 0) for key in rules.counted}
    figures |= {"melded": add_up(rules, tally.melded), "left": add_up(rules, tally.left)}
    cells["Adjustment"] = tally.adjustment or None
    return cells | {headings[key]: figure for key, figure in figures.items()}


def is_season(headings: Row) -> bool:
    return {heading.casefold() for heading in (*MEANINGS, "Player 1")} <= {
        cell.casefold() for cell in headings
    }


def meaning(heading: str) -> str:
    name = heading.capitalize()
    return (MEANINGS | _OPTIONAL).get(name) or (
        "Who played" if _PLAYER.fullmatch(name) else "Part of the round's tally"
    )


class SeasonReader:
    """Games keep the rules that are written in the sheet. Any that has none takes `rules`."""

    def __init__(self, table: Table, rules: Rules, found: Findings) -> None:
        if not is_season(table.headings):
            raise Refused("This sheet does not have the columns of a saved season.", ("layout",))
        self.table, self.grid, self.found = table, table.grid, found
        self.at = {heading.capitalize(): at for at, heading in enumerate(table.headings)}
        self.at |= {heading: at for at, heading in enumerate(table.headings)}
        self.seats = sorted({at for heading, at in self.at.items() if _PLAYER.fullmatch(heading)})
        self.rules = {"": rules}
        for row in table.body:
            if self._text(row, "Rules in full") and not table.is_heading_again(self.grid.rows[row]):
                self.rules[self._text(row, "Rules")] = self._read_rules(row)
        self.tallies = {name: _tally_headings(its) for name, its in self.rules.items()}

    def _text(self, row: int, heading: str) -> str:
        return self.grid.rows[row][self.at[heading]]

    def _read_rules(self, row: int) -> Rules:
        try:
            return read_rules(json.loads(self._text(row, "Rules in full")))
        except (ValueError, RecursionError):
            place = self.grid.place(row, self.at["Rules in full"])
            raise place.refusal("These rules are damaged. Save the season again.") from None

    def read(self) -> None:
        games: dict[str, tuple[Draft, dict[str, Side]]] = {}
        ids: set[str | None] = set()
        for row in self.table.body:
            cells = self.grid.rows[row]
            players = tuple(cells[at] for at in self.seats if cells[at])
            if self.table.is_heading_again(cells) or not (players or self._text(row, "Side")):
                continue
            if (number := self._text(row, "Game")) not in games:
                draft = self._draft(row)
                # Rows that were copied to make another game bring the first one's id along.
                draft.id = None if draft.id in ids else draft.id
                ids.add(draft.id)
                games[number] = (draft, {})
            sides = games[number][1]
            side = sides.setdefault(self._text(row, "Side"), Side(players, self.grid.place(row)))
            if side.players != players:
                raise self.grid.place(row).refusal(f"These players are not the ones in row {side.place.row}.")
            self._add_score(row, side)
            self._read_settings(row)
        for draft, sides in games.values():
            draft.sides = [sides[number] for number in sorted(sides)]
            self.found.drafts.append(draft)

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

    def _draft(self, row: int) -> Draft:
        status, date = self._text(row, "Status"), self._text(row, "Date")
        if status and status.lower() not in _ENDED_EARLY:
            message = f'{quoted(status)} is not "finished", "unfinished" or "ended early".'
            raise self.grid.place(row, self.at["Status"]).refusal(message)
        date = date and self.found.date_at(date, self.grid.place(row, self.at["Date"]))
        rules = self.rules[self._rules_name(row)]
        return Draft([], date, rules, _ENDED_EARLY.get(status.lower()), self._text(row, "Game id") or None)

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
