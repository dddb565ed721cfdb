from scorekeeper.league.meeting_results import meeting_results
from scorekeeper.league.ranking import Ranking
from tests.league.results import NAMES, day, game

SEASON = (
    game(13, id="one", ba=900, cd=700)
    + game(13, id="two", c=300, e=100, x=950, early=True)
    + game(6, f=5000)
    + game(a=1)
)


def test_a_meeting_places_members_by_their_average_game():
    results = meeting_results(SEASON, NAMES, Ranking(("average",)), day(13))
    assert [
        (p.place, p.player, p.total, p.average, p.wins, p.points, p.game_ids) for p in results.placings
    ] == [
        (1, "Ada", 900, 900, 1, 3, ("one",)),
        (1, "Ben", 900, 900, 1, 3, ("one",)),
        (2, "Dev", 700, 700, 0, 2, ("one",)),
        (3, "Cleo", 1000, 500, 0, 1, ("one", "two")),
        (4, "Émile", 100, 100, 0, 0, ("two",)),
    ]
    assert [result.player_id for result in results.high] == ["a", "b"]


def test_a_table_that_ran_out_of_time_is_placed_by_its_points_a_round():
    played = game(13, a=4000, b=3600) + game(13, c=3300, d=2400, rounds=3, early=True)
    placings = meeting_results(played, NAMES, Ranking(), day(13)).placings
    assert [(p.player, p.average) for p in placings] == [
        ("Cleo", 1100),
        ("Ada", 1000),
        ("Ben", 900),
        ("Dev", 800),
    ]


def test_a_game_that_does_not_count_takes_no_place():
    results = meeting_results(SEASON, NAMES, Ranking(count_ended_early=False), day(13))
    assert [placing.place for placing in results.placings] == [1, 1, 2, 2]


def test_a_date_with_no_game_has_no_places():
    assert meeting_results(SEASON, NAMES, Ranking(), day(7)).placings == ()


def test_equals_are_listed_by_name_and_not_by_id():
    results = meeting_results(game(13, ab=900), {"a": "Zoe", "b": "Ben"}, Ranking(), day(13))
    assert (results.date, [placing.player_id for placing in results.placings]) == (day(13), ["b", "a"])
