"""How well each measure finds the skill of made-up players, in a club whose tables are seldom alike."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from statistics import correlation, mean

from scorekeeper.game.rules.parts import Sides
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import WIN, Result, beside_their_tables
from scorekeeper.league.seating.shapes import table_shapes
from scorekeeper.league.standings import Ranker

SEASONS, MEETINGS, MEMBERS, CUT_SHORT = 300, 20, 14, 0.2
PAIRS_ROUND = 2200
CLUBS = ((1, False), (0.65, False), (0.5, False), (0.65, True))
"""What someone alone scores as a share of a pair's points, and whether the same five take the odd table."""
SKILL, LENGTH, LUCK = 0.15, 0.25, 0.55
"""Standard deviations, as shares of the mean round: of a player, of a whole table's round, and of one side's."""
MEASURES = ("average", "round_average", "total", "win_rate", "place_points", "above_table")


def season(rng: Random, skill: dict[str, float], alone: float, habit: bool) -> Iterator[Result]:
    for meeting in range(1, MEETINGS + 1):
        came = rng.sample(list(skill), rng.randint(10, MEMBERS))
        came.sort(key=lambda player: habit and player in list(skill)[:5])
        drawn, date = iter(came), datetime.date.fromordinal(meeting)
        for table, shape in enumerate(table_shapes(len(came), Sides())):
            sides = [list(islice(drawn, size)) for size in shape]
            rounds = rng.choice((2, 3)) if rng.random() < CUT_SHORT else 4
            length = sum(rng.gauss(1, LENGTH) for _ in range(rounds))
            totals = []
            for side in sides:
                own = sum(rng.gauss(mean(map(skill.get, side)), LUCK) for _ in range(rounds))
                totals.append(round(PAIRS_ROUND * (alone if len(side) == 1 else 1) * (length + own)))
            for position, (side, total) in enumerate(zip(sides, totals, strict=True)):
                win = WIN // totals.count(total) * (total == max(totals))
                for player in side:
                    yield Result(player, f"{meeting}/{table}", position, date, total, win, rounds, rounds < 4)


def opponents_beaten(results: Sequence[Result]) -> dict[str, float]:
    """The other candidate, which the app does not offer."""
    tables, beaten = defaultdict(dict), defaultdict(list)
    for result in results:
        tables[result.game_id][result.side] = result.total
    for result in results:
        others = (total for side, total in tables[result.game_id].items() if side != result.side)
        beaten[result.player_id] += ((result.total > total) + (result.total == total) / 2 for total in others)
    return {player: mean(shares) for player, shares in beaten.items()}


def spearman(figures: dict[str, float], skill: dict[str, float]) -> float:
    def ranks(values: list[float]) -> list[float]:
        return [sum((other < value) + (other == value) / 2 for other in values) for value in values]

    return correlation(ranks(list(figures.values())), ranks([skill[player] for player in figures]))


def ranking_figures() -> Iterator[tuple[str, str]]:
    """The mean of `SEASONS` seasons. Each measure meets the same games."""
    found = defaultdict(lambda: defaultdict(list))
    for club in CLUBS:
        for rng in map(Random, range(SEASONS)):
            skill = {f"p{number}": rng.gauss(0, SKILL) for number in range(MEMBERS)}
            results = beside_their_tables(list(season(rng, skill, *club)))
            lines = Ranker({player: player for player in skill}, Ranking()).after(results)
            figures = {key: {line.player_id: line.measure(key) for line in lines} for key in MEASURES}
            for key, by_player in (figures | {"opponents beaten": opponents_beaten(results)}).items():
                found[key][club].append(spearman(by_player, skill))
    for key, by_club in found.items():
        yield key, "   ".join(f"{mean(seasons):.2f}" for seasons in by_club.values())
