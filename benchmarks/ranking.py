"""Times the standings and what is built on them, over 10,000 made-up games.

Run: python -m benchmarks.ranking
"""

import datetime
import time
from collections.abc import Callable
from random import Random

from scorekeeper.league.honors import honor_titles, season_honors
from scorekeeper.league.near_names import near_duplicates, similar_names
from scorekeeper.league.race import RunningRace
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import WIN, Result
from scorekeeper.league.standings import rank_players

PLAYERS, MEETINGS, TABLES = 400, 250, 40


def made_up_names(rng: Random) -> dict[str, str]:
    def word() -> str:
        return "".join(rng.choice("bdklmnrst") + rng.choice("aeiou") for _ in range(3)).title()

    return {str(number): f"{word()} {word()}" for number in range(PLAYERS)}


def made_up_results(players: list[str], rng: Random) -> list[Result]:
    results = []
    for meeting in range(MEETINGS):
        date = datetime.date(2020, 1, 7) + datetime.timedelta(weeks=meeting)
        present = rng.sample(players, 4 * TABLES)
        for table in range(TABLES):
            totals = rng.sample(range(4_000, 16_000, 5), 2)
            for side in (0, 0, 1, 1):
                win = WIN * (totals[side] == max(totals))
                results.append(
                    Result(present.pop(), f"{date}/{table}", side, date, totals[side], win, 4, False)
                )
    return results


def milliseconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)


def main() -> None:
    rng = Random(0)
    names = made_up_names(rng)
    results = made_up_results(list(names), rng)
    works: dict[str, Callable[[], object]] = {
        "standings": lambda: rank_players(results, names, Ranking()),
        "the whole race": lambda: RunningRace().after(results, names, Ranking()),
        "honors, from totals alone": lambda: season_honors(results, [], names, Ranking(), honor_titles([])),
        "near-duplicates in the roster": lambda: near_duplicates(names),
        "names like one being typed": lambda: similar_names("Ida K.", names),
    }
    print(f"{len(results):,} results, {PLAYERS} players, {MEETINGS} meetings. CPU time, best of three.\n")
    for title, work in works.items():
        print(f"| {title} | {min(milliseconds(work) for _ in range(3)):,.0f} ms |")


if __name__ == "__main__":
    main()
