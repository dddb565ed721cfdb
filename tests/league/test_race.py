from scorekeeper.league.ranking import Ranking
from scorekeeper.league.standings import Race
from tests.league.results import NAMES, day, game

SEASON = game(20, c=900, d=50) + game(6, a=300, b=200, c=100) + game(13, b=400, a=100)
BY_TOTAL = Ranking(("total",), 1)


def test_the_race_has_each_rank_and_figure_after_each_meeting():
    race = Race(SEASON + game(a=5), NAMES, BY_TOTAL)
    assert (race.measure, race.dates) == ("total", (day(6), day(13), day(20)))
    assert [(runner.player, runner.ranks, runner.figures) for runner in race.runners] == [
        ("Cleo", (3, 3, 1), (100, 100, 1000)),
        ("Ben", (2, 1, 2), (200, 600, 600)),
        ("Ada", (1, 2, 3), (305, 405, 405)),
        ("Dev", (None, None, 4), (None, None, 50)),
    ]


def test_the_race_drops_a_game_when_a_better_one_comes():
    race = Race(SEASON, NAMES, Ranking(("total",), best=1))
    assert (race.runners[1].player_id, race.runners[1].figures) == ("b", (200, 400, 400))


def test_the_race_has_the_ranks_that_were_posted_each_day_and_figures_of_one_measure():
    season = (
        game(6, a=800, b=400, f=4000) + game(13, a=800, b=400) + game(20, a=100, b=1000, rounds=1, early=True)
    )
    race = Race(season, NAMES, Ranking())
    assert race.measure == "round_average"
    assert [(runner.player, runner.ranks, runner.figures[0]) for runner in race.runners] == [
        ("Ben", (3, 3, 1), 100),
        ("Ada", (2, 2, 2), 200),
        ("Fay", (1, 1, None), 1000),
    ]
