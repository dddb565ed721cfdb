"""A file's game and how it came out, in little enough memory to keep for thousands of games."""

from dataclasses import replace
from functools import lru_cache

from scorekeeper.game.names import name_key
from scorekeeper.game.record import GameRecord
from scorekeeper.game.scoring import GameScore

_key = lru_cache(maxsize=4096)(name_key)


class ScoredGame:
    """`score` has its totals and winners, but no rounds. `names` are the players' name keys, by side."""

    def __init__(self, record: GameRecord, score: GameScore, place: str) -> None:
        self.record, self.place, self.rounds_counted = record, place, len(score.rounds)
        self.score = replace(score, rounds=(), running=())
        self.names = tuple(tuple(map(_key, side)) for side in record.sides)
