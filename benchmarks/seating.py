"""Measures the seating over made-up seasons, beside random seating."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, islice, product
from random import Random
from statistics import mean

from scorekeeper.game.rules.parts import Sides
from scorekeeper.league.seating.seats import seat_players
from scorekeeper.league.seating.shapes import table_shapes
from scorekeeper.league.seating.wishes import Table

SEEDS = 30

Season = list[Sequence[Table]]
Seater = Callable[[list[str], Season, str], Sequence[Table]]


def searched(present: list[str], earlier: Season, seed: str) -> Sequence[Table]:
    return seat_players(present, Sides(), earlier, seed=seed)


def by_lot(present: list[str], earlier: Season, seed: str) -> Sequence[Table]:
    drawn = iter(Random(seed).sample(present, len(present)))
    return [[list(islice(drawn, size)) for size in shape] for shape in table_shapes(len(present), Sides())]


def roster(members: int) -> list[str]:
    return [f"p{number:02}" for number in range(members)]


def play(seater: Seater, members: int, meetings: int, attending: float, seed: int) -> Season:
    """Each member comes to each meeting with the chance `attending`."""
    rng = Random(seed)
    season: Season = []
    for meeting in range(meetings):
        present = [player for player in roster(members) if rng.random() < attending]
        season.append(seater(present, season, f"{seed}/{meeting}"))
    return season


def beyond(allowed: int, pairs: Iterable[Iterable[str]]) -> int:
    return sum(max(0, times - allowed) for times in Counter(map(frozenset, pairs)).values())


def figures(season: Season) -> tuple[int, int, int]:
    """Partnerships after a pair's first, oppositions after its second, and the spread of odd-table turns."""
    tables = [table for meeting in season for table in meeting]
    partners = (pair for table in tables for side in table for pair in combinations(side, 2))
    opponents = (pair for table in tables for sides in combinations(table, 2) for pair in product(*sides))
    turns: dict[str, int] = {}
    for table in tables:
        for player in (player for side in table for player in side):
            turns[player] = turns.get(player, 0) + ([len(side) for side in table] != [2, 2])
    return beyond(1, partners), beyond(2, opponents), max(turns.values()) - min(turns.values())


def seating_figures() -> Iterator[tuple[str, str]]:
    """The mean, and the worst, of `SEEDS` seasons."""
    clubs = [(regulars, regulars - 1, 1.0) for regulars in (12, 16, 20, 13)] + [(24, 24, 0.75)]
    for (members, meetings, attending), seater in product(clubs, (searched, by_lot)):
        seasons = [figures(play(seater, members, meetings, attending, seed)) for seed in range(SEEDS)]
        cells = (f"{mean(column):.1f} ({max(column)})" for column in zip(*seasons, strict=True))
        yield f"{members} players, {meetings} meetings, {seater.__name__}", "   ".join(cells)
    began = time.process_time()
    repeats = figures(play(searched, 60, 59, 1, 0))[0]
    yield "60 players, 59 meetings", f"{repeats}; {(time.process_time() - began) / 59:.2f} s of CPU a meeting"
