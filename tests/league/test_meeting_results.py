from scorekeeper.league.ranking import Ranking
from scorekeeper.league.standings import MeetingResults
from tests.league.results import NAMES, game

DAY = game(13, id="one", ba=900, cd=700) + game(13, id="two", c=300, e=100, x=950, early=True)


def test_a_meeting_places_members_by_their_average_game():
    results = MeetingResults(DAY, NAMES, Ranking(("average",)))
    assert [(p.place, p.player, p.average, p.wins, p.points, p.seats) for p in results.placings] == [
        (1, "Ada", 900, 1, 3, (("one", 0),)),
        (1, "Ben", 900, 1, 3, (("one", 0),)),
        (2, "Dev", 700, 0, 2, (("one", 1),)),
        (3, "Cleo", 500, 0, 1, (("one", 1), ("two", 0))),
        (4, "Émile", 100, 0, 0, (("two", 1),)),
    ]
    assert [result.player_id for result in results.high] == ["a", "b"]


def test_a_table_that_ran_out_of_time_is_placed_by_its_points_a_round():
    played = game(13, a=4000, b=3600) + game(13, c=3300, d=2400, rounds=3, early=True)
    placings = MeetingResults(played, NAMES, Ranking()).placings
    assert [(p.player, p.average) for p in placings] == [
        ("Cleo", 1100),
        ("Ada", 1000),
        ("Ben", 900),
        ("Dev", 800),
    ]


def test_a_game_that_does_not_count_takes_no_place():
    results = MeetingResults(DAY, NAMES, Ranking(count_ended_early=False))
    assert [placing.place for placing in results.placings] == [1, 1, 2, 2]


def test_a_date_with_no_game_has_no_places():
    assert MeetingResults([], NAMES, Ranking()).placings == []


def test_equals_are_listed_by_name_and_not_by_id():
    results = MeetingResults(game(13, ab=900), {"a": "Zoe", "b": "Ben"}, Ranking())
    assert [placing.player_id for placing in results.placings] == ["b", "a"]
