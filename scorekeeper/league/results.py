"""What a finished game gave each player, and the ways in which results are grouped and added up."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from scorekeeper.game.names import alphabetical, side_name

WIN = 840
"""The parts that a win is stored in. Any number of sides up to eight divides it exactly."""


class Result(NamedTuple):
    """One player's part in one finished game.

    `win` is in parts of `WIN`, or None with no known opponent. `rounds` is 0 where only the total is known.
    `above_table` is how far `total` is above the average of the game's sides, also in parts of `WIN`.
    """

    player_id: str
    game_id: str
    side: int
    date: datetime.date | None
    total: int
    win: int | None
    rounds: int
    ended_early: bool
    above_table: int = 0


def beside_their_tables(results: Sequence[Result]) -> list[Result]:
    """With `above_table` worked out. Every side of each game must be among them."""
    tables: dict[str, dict[int, int]] = defaultdict(dict)
    for result in results:
        tables[result.game_id][result.side] = result.total
    averages = {game: WIN * sum(sides.values()) // len(sides) for game, sides in tables.items()}
    return [Result(*result[:-1], WIN * result.total - averages[result.game_id]) for result in results]


def by_side(results: Iterable[Result]) -> dict[tuple[str, int], list[Result]]:
    """The results of each side, by game id and side."""
    sides = defaultdict(list)
    for result in results:
        sides[result.game_id, result.side].append(result)
    return dict(sides)


def by_player(results: Iterable[Result]) -> dict[str, list[Result]]:
    players = defaultdict(list)
    for result in results:
        players[result.player_id].append(result)
    return dict(players)


def date_order(date: datetime.date | None) -> datetime.date:
    """A sort key. A game with no date counts as played before the first meeting."""
    return date or datetime.date.min


def oldest_first(results: Iterable[Result]) -> list[Result]:
    """Games of one date stay in the order given."""
    return sorted(results, key=lambda result: date_order(result.date))


AVERAGES: dict[str, Callable[[Result], tuple[int, int]]] = {
    "average": lambda result: (result.total, 1),
    "round_average": lambda result: (result.total, result.rounds),
    "above_table": lambda result: (result.above_table, WIN),
}
"""What a game adds to the numerator and to the denominator of each kind of average."""


def average(results: Iterable[Result], kind: str = "average") -> Fraction:
    return Fraction(*map(sum, zip(*map(AVERAGES[kind], results), strict=True)))


def fairer_by_round(results: Sequence[Result]) -> bool:
    """Whether some game ended early, and every game's rounds are known."""
    return any(result.ended_early for result in results) and all(result.rounds for result in results)


def games_won(results: Iterable[Result]) -> Fraction:
    """A win shared by n sides counts as 1/n."""
    return Fraction(sum(result.win or 0 for result in results), WIN)


class SideLine(NamedTuple):
    name: str
    total: int
    win: int | None

    @property
    def outcome(self) -> str:
        if self.win is None:
            return "No opponent known"
        return "Won" if self.win == WIN else "Shared the win" if self.win else "Lost"


class GameLine(NamedTuple):
    """`sides` is by position, as in `Result.side`."""

    sides: dict[int, SideLine]
    ended_early: bool


def game_lines(results: Iterable[Result], names: Mapping[str, str]) -> dict[str, GameLine]:
    """By game id, in the order given. `names` must have everyone, guests too."""
    lines: dict[str, GameLine] = {}
    for (game_id, position), seats in by_side(results).items():
        first = seats[0]
        side = SideLine(side_name([names[seat.player_id] for seat in seats]), first.total, first.win)
        lines.setdefault(game_id, GameLine({}, first.ended_early)).sides[position] = side
    return lines


def members_of(team_id: str) -> list[str]:
    """The ids of a team's players. A player's own id gives that player alone."""
    return team_id.split("+")


def team_id_of(players: Iterable[str]) -> str:
    return "+".join(sorted(players))


def in_name_order(players: Iterable[str], names: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(sorted(players, key=lambda player: (alphabetical(names[player]), player)))


def as_teams(results: Iterable[Result], names: Mapping[str, str]) -> tuple[list[Result], dict[str, str]]:
    """Results and names with a team in each player's place.

    Any two or more of the players in `names` who made up a side are a team, and the game is theirs.
    """
    theirs, teams = [], {}
    for side in by_side(results).values():
        seated = {result.player_id for result in side if result.player_id in names}
        if len(seated) < 2:
            continue
        team_id = team_id_of(seated)
        if team_id not in teams:
            teams[team_id] = side_name(names[player] for player in in_name_order(seated, names))
        theirs.append(side[0]._replace(player_id=team_id))
    return theirs, teams
