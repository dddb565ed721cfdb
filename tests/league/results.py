"""Made-up results. A player's id is one letter, and a side is its letters: "ab" is Ada and Ben."""

import datetime
from itertools import count

from scorekeeper.league.results import WIN, Result, beside_their_tables
from scorekeeper.league.standings import Ranker

NAMES = {"a": "Ada", "b": "Ben", "c": "Cleo", "d": "Dev", "e": "Émile", "f": "Fay"}
_ids = count()


def day(number):
    return datetime.date(2026, 1, number)


def game(on=None, *, id=None, rounds=4, early=False, **totals):
    """`game(13, ab=900, cd=700)` was played on 13 January."""
    id = id or f"game{next(_ids)}"
    top = max(totals.values())
    share = WIN // list(totals.values()).count(top)
    results = [
        Result(player, id, side, on and day(on), total, win, rounds, early)
        for side, (players, total) in enumerate(totals.items())
        for win in [None if len(totals) == 1 else share * (total == top)]
        for player in players
    ]
    return beside_their_tables(results)


def rank_players(results, names, ranking):
    return Ranker(names, ranking).after(results)
