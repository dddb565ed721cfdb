"""The layout that a season is saved in: a row for each side of each round."""

import datetime
import json
import re
from collections.abc import Iterator, Sequence

from scorekeeper.exchange.sheets import limits
from scorekeeper.exchange.sheets.grid import Row
from scorekeeper.exchange.sheets.roles import tally_keys
from scorekeeper.exchange.sheets.season_settings import GUESTS, RANKING, SeasonSettings
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import quoted
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import score_game, score_round
from scorekeeper.game.tally import Tally, add_up
from scorekeeper.game.words import listed

Cell = str | int | float | datetime.date | None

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
_OPTIONAL = {GUESTS: "Which of the players are guests", RANKING: "How the season is ranked, written out once"}
PARTNERS = "Partners"
"""A column only of seasons in which some game's partners change."""
PLAYER = re.compile(r"Player \d+")
_ANY_RULES = {
    "melded": "Card points",
    "left": "Cards left",
    "went_out": "Went out",
    "adjustment": "Adjustment",
}


def tally_columns(rules: Rules) -> dict[str, str]:
    """A heading for each tally key that no other column of these rules can have."""
    labels = [rules.label(key).casefold() for key in rules.counted]
    taken = {heading.casefold() for heading in (*_MEANINGS, *_OPTIONAL, PARTNERS, *_ANY_RULES.values())}

    def heading(key: str) -> str:
        label = rules.label(key)
        clash = labels.count(label.casefold()) > 1 or label.casefold() in taken or "[" in label
        return f"{label} [{key}]" if clash or PLAYER.fullmatch(label.capitalize()) else label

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
            names[full], tallies[full] = name, tally_columns(game.rules)
    seats = max((size for game in games for size in game.side_sizes), default=1)
    counted = {
        heading: None for its in tallies.values() for key, heading in its.items() if key not in _ANY_RULES
    }
    headings = [
        *("Game", "Date", "Round", "Side", *(f"Player {seat + 1}" for seat in range(seats)), "Score"),
        *(*counted, *_ANY_RULES.values(), "Note", "Status", "Rules", "Game id", "Rules in full"),
        *_OPTIONAL,
        *([PARTNERS] if any(game.partners for game in games) else []),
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
    partners = " / ".join(
        " v ".join("+".join(str(at + 1) for at in side) for side in sides) for sides in game.partners or ()
    )
    for number in range(1, max(len(score.rounds), 1) + 1):
        for side, players in enumerate(game.sides):
            cells: dict[str, Cell] = {
                "Date": game.date,
                "Side": side + 1,
                "Status": status,
                "Game id": game.id,
                GUESTS: settings.guests_cell(players),
                PARTNERS: partners or None,
            }
            cells |= {f"Player {seat}": name for seat, name in enumerate(players, 1)}
            if score.rounds:
                cells |= {"Round": number, "Score": game.rules.sit_out}
                if tally := game.shared_out(number, game.rounds[number - 1])[side]:
                    cells["Score"] = score_round(game.rules, tally, number).total
                    cells |= _tally_cells(game.rules, tally, headings)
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
    return not _lacking(headings)


def _lacking(headings: Row) -> list[str]:
    there = {cell.casefold() for cell in headings}
    return [heading for heading in (*_MEANINGS, "Player 1") if heading.casefold() not in there]


def about_lost_columns(headings: Row) -> list[str]:
    """A warning, if this is a saved season but for a column or two."""
    if not 0 < len(lost := _lacking(headings)) <= 2:
        return []
    return [
        f"This looks like a saved season that has lost {listed(map(quoted, lost))}, so it was read like any "
        "other sheet. To get the very same games, put every column back."
    ]


def meaning(heading: str) -> str:
    name = heading.capitalize()
    return (_MEANINGS | _OPTIONAL | {PARTNERS: "Which sides play together in each round"}).get(name) or (
        "Who played" if PLAYER.fullmatch(name) else "Part of the round's tally"
    )
