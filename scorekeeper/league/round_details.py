"""As much of each round as the honours need."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.game.record import GameRecord
from scorekeeper.game.scoring import score_game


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


def round_details(game_id: str, game: GameRecord) -> list[RoundDetail]:
    """The details of a game's rounds up to its end. A game of totals alone has none."""
    return [
        RoundDetail(
            game_id, side, number, score.total, tally.went_out, tally.counts if tally.points is None else None
        )
        for number, (scores, tallies) in enumerate(zip(score_game(game).rounds, game.rounds, strict=False), 1)
        for side, (score, tally) in enumerate(zip(scores, tallies, strict=True))
    ]
