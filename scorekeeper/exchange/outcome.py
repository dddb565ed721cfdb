"""How a game came out, in little enough memory to keep for thousands of games."""

from dataclasses import replace
from typing import NamedTuple

from scorekeeper.game.scoring import GameScore


class Outcome(NamedTuple):
    """`score` has its totals and winners, but no rounds."""

    score: GameScore
    rounds_counted: int


def outcome_of(score: GameScore) -> Outcome:
    return Outcome(replace(score, rounds=(), running=()), len(score.rounds))
