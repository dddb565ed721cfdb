"""The honors follow each change."""

from datetime import date

import pytest

from scorekeeper.club.people.roster_changes import save_player
from scorekeeper.club.play.games import bin_game
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.season.results import honor_won, honors_of, pick_honors
from tests.meeting import ids
from tests.table import play, save, totals

pytestmark = pytest.mark.usefixtures("club")


def beats(winner, loser, points):
    return play(*[totals(points, 0)] * 4, sides=[[winner], [loser]], date=date(2026, 1, 6))


def won(key):
    honor = honor_won(current_season(), key)
    return honor.figure, [winner.name for winner in honor.winners]


def test_the_honors_count_the_latest_rounds_of_finished_games():
    first = beats("Ada", "Ben", 500)
    play(totals(9000, 0), sides=[["Ada"], ["Ben"]])
    assert won("best_round") == (500, ["Ada"])
    beats("Cleo", "Dev", 600)
    assert won("best_round") == (600, ["Cleo"])
    save(first, 2, totals(700, 0))
    assert won("best_round") == (700, ["Ada"])
    bin_game(first)
    assert won("best_round") == (600, ["Cleo"])


def test_the_honors_follow_a_change_that_touches_no_game():
    beats("Ada", "Ben", 500)
    assert won("best_game") == (2000, ["Ada"])
    save_player(ids()["Ada"], "Ada", guest=True, active=True, stays_at_table=None)
    assert won("best_game") == (0, ["Ben"])
    pick_honors(current_season().id, ["attendance"])
    assert [honor.key for honor in honors_of(current_season()).won] == ["attendance"]


def test_a_corrected_game_keeps_its_place_among_the_games_of_its_day():
    first, *_ = (beats("Ada", "Ben", points) for points in (100, 200, 300, 400))
    assert won("most_improved") == (800, ["Ada"])
    save(first, 1, totals(300, 0))
    assert won("most_improved") == (700, ["Ada"])
