"""As much of each round as the honors need."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.game.partners import LineUp, line_up
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import score_round
from scorekeeper.game.tally import Tally


class RoundDetail(NamedTuple):
    """One side's part in one round that counts. `side` is as in `Result`, and `number` is from 1.

    `counts` holds the books and extras by key, or is None where only the round's total is known.
    """

    game_id: str
    side: int
    number: int
    total: int
    went_out: bool = False
    counts: Mapping[str, int] | None = None


def round_details(
    game_id: str, rules: Rules, number: int, tallies: Sequence[Tally], partners: list[LineUp] | None = None
) -> list[RoundDetail]:
    """One for each of the game's sides that played the round."""
    details = []
    for sides, tally in zip(line_up(partners, len(tallies), number), tallies, strict=True):
        counts = tally.counts if tally.points is None else None
        total = score_round(rules, tally, number).total
        details += [RoundDetail(game_id, side, number, total, tally.went_out, counts) for side in sides]
    return details
