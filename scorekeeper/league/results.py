"""What a finished game gave each player, and the ways in which results are grouped and added up."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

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
