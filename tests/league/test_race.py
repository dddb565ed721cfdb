from scorekeeper.league.race import season_race
from scorekeeper.league.ranking import Ranking
from tests.league.results import NAMES, day, game

SEASON = game(20, c=900, d=50) + game(6, a=300, b=200, c=100) + game(13, b=400, a=100)
BY_TOTAL = Ranking(("total",))


def test_the_race_has_each_rank_and_figure_after_each_meeting():
    race = season_race(SEASON + game(a=5), NAMES, BY_TOTAL)
    assert (race.measure, race.dates) == ("total", (day(6), day(13), day(20)))
    assert [(runner.player, runner.ranks, runner.figures) for runner in race.runners] == [
        ("Cleo", (3, 3, 1), (100, 100, 1000)),
        ("Ben", (2, 1, 2), (200, 600, 600)),
        ("Ada", (1, 2, 3), (305, 405, 405)),
        ("Dev", (None, None, 4), (None, None, 50)),
    ]


def test_the_race_drops_a_game_when_a_better_one_comes():
    race = season_race(SEASON, NAMES, Ranking(("total",), best=1))
    assert (race.runners[1].player_id, race.runners[1].figures) == ("b", (200, 400, 400))
