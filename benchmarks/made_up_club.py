"""A seeded game file: one season of made-up games, with every round's tallies."""

import datetime
import json
import random
from pathlib import Path

from scorekeeper.club.demo import made_up_round
from scorekeeper.exchange.rule_file import presets

SEASON = "Benchmark"


def write_games(path: Path, players: int, games: int) -> None:
    """Four in five players come to each weekly meeting."""
    chance, rules = random.Random(players), presets()["topeka"]
    names = [f"Player {number:03}" for number in range(players)]
    records: list[dict[str, object]] = []
    date = datetime.date(2020, 1, 7)
    while len(records) < games:
        came = chance.sample(names, players // 5 * 4)
        for seat in range(0, len(came), 4):
            rounds = [[tally.as_data() for tally in made_up_round(rules, n, 2, chance)] for n in range(1, 5)]
            sides = [came[seat : seat + 2], came[seat + 2 : seat + 4]]
            records.append(
                {"format": 1, "rules": "topeka", "date": str(date), "sides": sides, "rounds": rounds}
            )
        date += datetime.timedelta(weeks=1)
    path.write_text(json.dumps(records[:games]), encoding="utf-8")
