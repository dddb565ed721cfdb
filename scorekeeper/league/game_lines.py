"""A finished game in one line: who sat together, and what each side scored."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scorekeeper.game.names import side_name
from scorekeeper.league.results import WIN, Result, by_side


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
