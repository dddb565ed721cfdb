from scorekeeper.league.race import season_race, standings_as_of
from scorekeeper.league.standings import Ranking
from tests.league.results import NAMES, day, game

SEASON = game(20, c=900, d=50) + game(6, a=300, b=200, c=100) + game(13, b=400, a=100)
BY_TOTAL = Ranking(("total",))


def lines(results, ranking=BY_TOTAL, date=None):
    return [(s.player_id, s.rank, s.moved) for s in standings_as_of(results, NAMES, ranking, date)]


def test_movement_is_since_the_meeting_before_even_for_those_absent():
    assert lines(SEASON) == [("c", 1, 2), ("b", 2, -1), ("a", 3, -1), ("d", 4, None)]


def test_standings_as_of_a_date_include_that_day_and_nothing_later():
    assert lines(SEASON, date=day(13)) == [("b", 1, 1), ("a", 2, -1), ("c", 3, 0)]
    assert lines(SEASON, date=day(12)) == [("a", 1, None), ("b", 2, None), ("c", 3, None)]
    assert lines(SEASON, date=day(5)) == []


def test_a_player_who_has_just_qualified_has_not_moved():
    assert lines(SEASON, Ranking(("total",), 2))[:2] == [("c", 1, None), ("b", 2, -1)]


def test_undated_games_come_before_every_meeting():
    assert lines(SEASON + game(f=250), date=day(6))[:2] == [("a", 1, None), ("f", 2, -1)]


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
    assert (race.runners[1].player, race.runners[1].figures) == ("Ben", (200, 400, 400))
