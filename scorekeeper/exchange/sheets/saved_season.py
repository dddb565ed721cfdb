"""The layout that a season is saved in: a row for each side of each round."""

import datetime
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field

from scorekeeper.exchange.sheets import limits
from scorekeeper.exchange.sheets.grid import Row
from scorekeeper.exchange.sheets.roles import tally_keys
from scorekeeper.game.names import name_key
from scorekeeper.game.record import GameRecord
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import score_game, score_round
from scorekeeper.game.tally import Tally, add_up
from scorekeeper.league.ranking import Ranking

Cell = str | int | float | datetime.date | None
_Cells = dict[str, Cell]

_MEANINGS = {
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
_OPTIONAL = {
    "Guests": "Which of the players are guests",
    "Ranking": "How the season is ranked, written out once",
    "Partners": "Which sides play together in each round",
    "Team": "The name of the side's team",
}
PLAYER = re.compile(r"Player \d+")
_ANY_RULES = {
    "melded": "Card points",
    "left": "Cards left",
    "went_out": "Went out",
    "adjustment": "Adjustment",
}


@dataclass
class SeasonSettings:
    """What the standings depend on besides the games. `guests` and the keys of `teams` hold name keys."""

    ranking: Ranking | None = None
    guests: set[str] = field(default_factory=set)
    teams: dict[frozenset[str], str] = field(default_factory=dict)


def tally_columns(rules: Rules) -> dict[str, str]:
    """A heading for each tally key that no other column of these rules can have."""
    labels = [rules.label(key).casefold() for key in rules.counted]
    taken = {heading.casefold() for heading in (*_MEANINGS, *_OPTIONAL, *_ANY_RULES.values())}

    def heading(key: str) -> str:
        label = rules.label(key)
        clash = labels.count(label.casefold()) > 1 or label.casefold() in taken or "[" in label
        return f"{label} [{key}]" if clash or PLAYER.fullmatch(label.capitalize()) else label

    return {key: _ANY_RULES.get(key) or heading(key) for key in tally_keys(rules)}


def season_rows(games: Sequence[GameRecord], settings: SeasonSettings) -> Iterator[list[Cell]]:
    """The headings, and then the rows. Rounds past a game's end are left out."""
    written = {key: _in_full(rules) for key, rules in {id(game.rules): game.rules for game in games}.items()}
    names: dict[str, str] = {}
    tallies: dict[str, dict[str, str]] = {}
    for game in games:
        if (full := written[id(game.rules)]) not in names:
            name, copy = game.rules.name, 1
            while name in names.values():
                name = f"{game.rules.name} ({(copy := copy + 1)})"
            names[full], tallies[full] = name, tally_columns(game.rules)
    seats = max((size for game in games for size in game.side_sizes), default=1)
    headings = ["Game", "Date", "Round", "Side", *(f"Player {seat + 1}" for seat in range(seats)), "Score"]
    headings += dict.fromkeys(its[key] for its in tallies.values() for key in its if key not in _ANY_RULES)
    headings += [*_ANY_RULES.values(), "Note", "Status", "Rules", "Game id", "Rules in full"]
    needed = {"Partners": any(game.partners for game in games), "Team": settings.teams}
    headings += (heading for heading in _OPTIONAL if needed.get(heading, True))
    yield [*headings]
    once = {key: key for key in names}
    once |= {"Ranking": json.dumps(asdict(settings.ranking))} if settings.ranking else {}
    for number, game in enumerate(games, 1):
        full = written[id(game.rules)]
        for cells in _game_cells(game, tallies[full], settings):
            cells |= {"Game": number, "Rules": names[full], "Rules in full": once.pop(full, None)}
            cells["Ranking"] = once.pop("Ranking", None)
            yield [cells.get(heading) for heading in headings]


def _in_full(rules: Rules) -> str:
    data = rules.as_data()
    if len(json.dumps(data)) > limits.CELL_LENGTH:
        data.pop("notes", None)
    return json.dumps(data)


def _game_cells(game: GameRecord, headings: dict[str, str], settings: SeasonSettings) -> Iterator[_Cells]:
    score = score_game(game)
    status = "ended early" if score.ended_early else "finished" if score.finished else "unfinished"
    rounds = (("+".join(str(at + 1) for at in side) for side in sides) for sides in game.partners or ())
    partners = " / ".join(map(" v ".join, rounds)) or None
    for number in range(1, max(len(score.rounds), 1) + 1):
        for side, players in enumerate(game.sides):
            seats = {f"Player {seat}": name for seat, name in enumerate(players, 1)}
            # Guests go by their columns' headings, as a name might hold the semicolon.
            guests = (seat for seat in seats if settings.guests and name_key(seats[seat]) in settings.guests)
            cells: _Cells = {"Date": game.date, "Side": side + 1, "Status": status, "Game id": game.id}
            cells |= {**seats, "Guests": "; ".join(guests) or None, "Partners": partners}
            if settings.teams:
                cells["Team"] = settings.teams.get(frozenset(map(name_key, players)))
            if score.rounds:
                cells |= {"Round": number, "Score": game.rules.sit_out}
                if tally := game.shared_out(number, game.rounds[number - 1])[side]:
                    cells["Score"] = score_round(game.rules, tally, number).total
                    cells |= _tally_cells(game.rules, tally, headings)
            elif game.totals is not None:
                cells["Score"] = game.totals[side]
            yield cells


def _tally_cells(rules: Rules, tally: Tally, headings: dict[str, str]) -> _Cells:
    cells: _Cells = {"Note": tally.note or None, "Went out": "yes" if tally.went_out else None}
    if tally.points is not None:
        return cells
    figures = {key: tally.counts.get(key, 0) for key in rules.counted}
    figures |= {"melded": add_up(rules, tally.melded), "left": add_up(rules, tally.left)}
    cells["Adjustment"] = tally.adjustment or None
    return cells | {headings[key]: figure for key, figure in figures.items()}


def lacking(headings: Row) -> list[str]:
    """The columns that a saved season has, and these don't."""
    there = {cell.casefold() for cell in headings}
    return [heading for heading in (*_MEANINGS, "Player 1") if heading.casefold() not in there]


def meaning(heading: str) -> str:
    other = "Who played" if PLAYER.fullmatch(name := heading.capitalize()) else "Part of the round's tally"
    return (_MEANINGS | _OPTIONAL).get(name, other)
