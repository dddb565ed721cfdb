import datetime
import re
from collections import Counter
from random import Random

import pytest

from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.printing.season_sheets import Pack, slips_of
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.season.standings import leaderboard
from tests.table import pdf_pages, play, totals

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Edna", "Fay", "Gil", "Hal", "Ida"]


def day(number):
    return datetime.date(2026, 1, number)


def finish(sides, scores, number):
    play(totals(*scores), *[totals(*[0] * len(scores))] * 3, sides=sides, date=day(number))


def checks(games, number, bests, moved):
    """For each wording, whether it holds of these (day, score, best other score), given the figure in it."""
    before, today = [g for g in games if g[0] < number], [g for g in games if g[0] == number]
    scores, best, won = (
        [g[1] for g in before],
        max(g[1] for g in today),
        [g[1] > g[2] for g in before + today],
    )
    won_today = any(won[len(before) :])
    return {
        "Nobody had a higher score today.": lambda: best == max(bests),
        "You scored more than N others today.": lambda n: n == sum(other < best for other in bests),
        "Your best game of the season so far.": lambda: best > max(scores),
        "That makes N wins in a row.": lambda n: won[-n:] == [True] * n and won[-n - 1 : -n] != [True],
        "You won today.": lambda: won_today,
        "Your first win of the season.": lambda: won_today and all(g[1] < g[2] for g in before),
        "You moved up N place.": lambda n: n == moved == 1,
        "You moved up N places.": lambda n: n == moved,
        "Your season is under way.": lambda: not before,
        "You beat your own average today.": lambda: best * len(scores) > sum(scores),
        "You scored N more than last time.": lambda n: n == best - scores[-1] > 0,
        "Your best game this season is N.": lambda n: n == max(best, *scores) > 0,
        "You have played N games this season.": lambda n: n == len(before + today),
    }


@pytest.mark.parametrize("seed", range(3))
def test_every_slips_fact_is_true_of_the_games(club, seed):
    rng, played, said = Random(seed), {name: [] for name in NAMES}, Counter()
    for number in (*range(1, 9), 8):
        came = rng.sample(NAMES, 7)
        for sides in ([came[:2], came[2:4]], [[one] for one in came[4:]]):
            scores = [500 * rng.randint(-3, 9) for _ in sides]
            finish(sides, scores, number)
            for at, side in enumerate(sides):
                for name in side:
                    played[name].append((number, scores[at], max(scores[:at] + scores[at + 1 :])))
    ranks = {}
    for number in range(1, 9):
        today = {name: scores for name in NAMES if (scores := [g[1] for g in played[name] if g[0] == number])}
        was, board = ranks, leaderboard(current_season(), as_of=day(number))
        ranks = {line.player: line.rank for line in board.standings}
        slips = slips_of(current_season(), day(number))
        assert {slip.name: slip.scores for slip in slips} == today
        for slip in slips:
            assert slip.standing.rank == ranks[slip.name]
            moved = was[slip.name] - ranks[slip.name] if was.get(slip.name) and ranks[slip.name] else None
            wording = re.sub(r"\d[\d,]*", "N", slip.fact)
            figures = [int(found.replace(",", "")) for found in re.findall(r"\d[\d,]*", slip.fact)]
            holds = checks(played[slip.name], number, list(map(max, today.values())), moved)[wording]
            assert holds(*figures), slip
            said[wording] += 1
    assert len(said) > 5


def test_slips_print_four_to_a_page_and_a_guest_gets_one(club):
    add_players(["<b>Zoë</b>"], guests=True)
    finish([["Ada", "Ben"], ["Cleo", "Dev"]], [9150, 7420], 6)
    finish([["<b>Zoë</b>"], ["W" * 80], ["Fay"]], [5000, 4000, 3000], 6)
    first, second = pdf_pages(Pack(current_season()).printout(["slips"]).as_pdf())
    assert "<b>Zoë</b> Your score 5,000 Your first win of the season." in first + second
    assert re.search(
        "Ada Your score 9,150 ?Number 1 on the leaderboard Nobody had a higher score today", first
    )
    assert (first.count("Your score"), second.count("Your score")) == (4, 3)
