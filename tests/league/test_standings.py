import json
from dataclasses import asdict
from fractions import Fraction

import pytest

from scorekeeper.game.refusal import Refused
from scorekeeper.league.ranking import MEASURES, Ranking
from scorekeeper.league.standings import Ranker, prize_ties
from tests.league.results import NAMES, game, rank_players


def ranks(results, **settings):
    return [(line.rank, line.player_id) for line in rank_players(results, NAMES, Ranking(**settings))]


def figures(results, measure, **settings):
    return {
        line.player_id: line.measure(measure) for line in rank_players(results, NAMES, Ranking(**settings))
    }


def test_each_player_is_credited_with_the_whole_total_of_their_side():
    results = game(ab=900, cd=700) + game(ac=400, bd=500) + game(ad=300, bc=300)
    ben = rank_players(results, NAMES, Ranking())[0]
    assert (ben.rank, ben.player, ben.games, ben.total, ben.best) == (1, "Ben", 3, 1700, 900)
    assert (ben.average, ben.wins, ben.win_rate) == (Fraction(1700, 3), Fraction(5, 2), Fraction(5, 6))


def test_equals_share_a_rank_and_are_listed_by_name():
    assert ranks(game(c=900, fe=500, a=100)) == [(1, "c"), (2, "e"), (2, "f"), (4, "a")]


def test_a_later_measure_breaks_a_tie():
    results = game(a=500, c=600) + game(b=500, d=100)
    assert ranks(results) == [(1, "c"), (2, "b"), (3, "a"), (4, "d")]


@pytest.mark.parametrize("base", [10_000, 10**17])
def test_averages_are_compared_exactly(base):
    results = [*game(ab=base), *game(ab=base), *game(a=base + 1), *game(b=base + 2)]
    assert ranks(results, rank_by=["average"]) == [(1, "b"), (2, "a")]


@pytest.mark.parametrize(
    ("measure", "leader"),
    [("average", "b"), ("total", "a"), ("wins", "a"), ("win_rate", "b"), ("best", "c"), ("games", "a")],
)
def test_each_measure_has_its_own_leader(measure, leader):
    results = game(a=500, c=0) + game(a=500, d=0) + game(a=100, c=900) + game(b=800, d=0)
    first, second, *_ = ranks(results, rank_by=[measure])
    assert (first, second[0]) == ((1, leader), 2)


def test_a_game_with_one_side_is_left_out_of_wins_and_win_rate():
    results = game(a=900) + game(a=500, b=100) + game(c=700)
    assert figures(results, "wins") == {"a": 1, "b": 0, "c": 0}
    assert figures(results, "win_rate") == {"a": 1, "b": 0, "c": 0}


def test_players_short_of_the_minimum_follow_in_order_with_no_rank():
    results = game(a=100, b=100, c=900) + game(a=100, c=900) + game(a=100, d=950)
    assert ranks(results, min_games=3) == [(1, "a"), (None, "d"), (None, "c"), (None, "b")]
    assert figures(results, "games_needed", min_games=2) == {"a": 0, "b": 1, "c": 0, "d": 1}


def test_best_n_games_decide_only_total_and_average():
    results = game(a=100, b=50) + game(a=700, b=50) + game(a=400, c=500)
    ada = next(line for line in rank_players(results, NAMES, Ranking(best=2)) if line.player == "Ada")
    assert (ada.total, ada.average, ada.games, ada.wins, ada.round_average) == (1100, 550, 3, 2, 100)
    assert figures(results, "average", best=2)["c"] == 500


def test_a_season_can_leave_out_games_that_ended_early():
    results = game(a=900, b=100, early=True) + game(a=300, c=500)
    assert figures(results, "total") == {"a": 1200, "b": 100, "c": 500}
    assert figures(results, "total", count_ended_early=False) == {"a": 300, "c": 500}


def test_guests_and_players_with_no_game_are_not_listed():
    assert ranks(game(x=900, a=100)) == [(1, "a")]
    assert ranks([]) == []


def test_points_a_round_are_fair_to_a_game_cut_short():
    results = game(a=900, rounds=3, early=True) + game(b=1000) + game(a=500)
    assert figures(results, "round_average") == {"a": 200, "b": 250}


def test_points_a_round_leave_out_games_of_totals_alone():
    results = game(a=9000, b=8000, d=8500, rounds=0) + game(a=400, c=-400)
    assert figures(results, "round_average") == {"a": 100, "b": None, "c": -100, "d": None}
    assert ranks(results, rank_by=["round_average", "total"]) == [(1, "a"), (2, "c"), (3, "d"), (4, "b")]


def test_partners_share_a_place_and_no_place_is_skipped():
    results = game(13, ab=900, cd=700) + game(13, e=600, f=500) + game(27, f=900, a=100)
    assert figures(results, "place_points") == {"a": 5, "b": 3, "c": 2, "d": 2, "e": 1, "f": 3}


def test_a_second_game_does_not_buy_a_place():
    results = game(13, a=500, b=700) + game(13, a=501, c=500)
    assert figures(results, "place_points", place_points=[6, 4, 3]) == {"b": 6, "a": 4, "c": 3}


def test_guests_and_undated_games_take_no_place():
    assert figures(game(13, x=900, a=100) + game(b=900), "place_points") == {"a": 3, "b": 0}


def test_ties_in_the_prize_places_are_found():
    standings = rank_players(game(a=900, bc=800, de=700), NAMES, Ranking())
    assert [[line.player for line in tie] for tie in prize_ties(standings)] == [["Ben", "Cleo"]]
    assert len(prize_ties(standings, prizes=4)) == 2
    assert prize_ties(rank_players(game(ab=900), NAMES, Ranking(min_games=2))) == []


def test_a_ranking_round_trips_through_json():
    ranking = Ranking(tuple(MEASURES), 4, 6, False, (6, 4, 3))
    assert Ranking(**json.loads(json.dumps(asdict(ranking)))) == ranking


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("rank_by", [], "at least one"),
        ("rank_by", ["avrage"], '"avrage" is not a measure. Did you mean "average"'),
        ("min_games", -1, "negative"),
        ("best", 0, "1 or more"),
        ("place_points", [], "first place down"),
        ("place_points", [1, 2, 3], "first place down"),
        ("place_points", [3, 2, -1], "below 0"),
    ],
)
def test_bad_settings_are_refused_at_their_field(field, value, words):
    with pytest.raises(Refused, match=words) as refusal:
        Ranking(**{field: value})
    assert refusal.value.path == (field,)


def test_a_ranking_says_how_it_works():
    assert (
        Ranking().settled(1, [1], by_round=False).in_words()
        == "Ranked by average points a game, then wins, then total points."
    )
    assert Ranking(("place_points", "round_average"), 2, 1, False).in_words() == (
        "Ranked by points for places at meetings, then average points a round. "
        "Places at a meeting go by the day's average and earn 3, 2 and 1. "
        "Points a round leave out games of which only the total is known. "
        "Total and average use each player's best 1 game. It takes 2 games to be ranked. "
        "Games that ended early don't count."
    )


def test_no_minimum_and_a_place_worth_nothing_are_allowed():
    assert figures(game(6, a=9, b=8), "place_points", min_games=0, place_points=[1, 0]) == {"a": 1, "b": 0}


def test_a_player_with_no_points_a_round_follows_one_whose_rounds_lost_points():
    results = game(a=9000, rounds=0) + game(b=-8, rounds=1)
    assert ranks(results, rank_by=["round_average"]) == [(1, "b"), (2, "a")]
    assert figures(results, "round_average") == {"a": None, "b": -8}


def test_averages_too_near_for_a_float_still_take_different_places():
    results = game(13, a=10**17, b=10**17) + game(13, a=10**17 + 1)
    assert figures(results, "place_points") == {"a": 3, "b": 2}


def test_the_prizes_are_the_first_three_ranks():
    def ties(**totals):
        return [tie[0].rank for tie in prize_ties(rank_players(game(**totals), NAMES, Ranking()))]

    assert (ties(a=9, b=8, cd=7), ties(a=9, b=8, c=7, de=6)) == ([3], [])


def test_equals_are_listed_by_name_and_not_by_id():
    assert [line.player_id for line in rank_players(game(ab=9), {"a": "Zoe", "b": "Ben"}, Ranking())] == [
        "b",
        "a",
    ]


@pytest.mark.parametrize(
    ("dates", "games", "minimum"),
    [(0, [], 1), (0, [9, 9], 1), (2, [2, 2], 1), (3, [3, 3], 2), (11, [1, 9, 11], 6), (11, [1, 2, 4, 11], 4)],
)
def test_the_default_minimum_is_half_the_dates_but_at_most_the_median(dates, games, minimum):
    assert Ranking().settled(dates, games, by_round=False).min_games == minimum


@pytest.mark.parametrize(
    ("more", "ranking", "lead"),
    [
        ([], Ranking(), "round_average"),
        (game(20, a=4000, rounds=0), Ranking(), "average"),
        ([], Ranking(count_ended_early=False), "average"),
        ([], Ranking(("average", "wins", "total")), "average"),
    ],
)
def test_points_a_round_lead_by_default_once_a_game_ends_early_if_all_rounds_are_known(more, ranking, lead):
    results = game(6, a=4000) + game(6, b=3300, rounds=3, early=True) + more
    ranker = Ranker(NAMES, ranking)
    standings = ranker.after(results)
    assert ranker.settled().rank_by == (lead, "wins", "total")
    assert (standings[0].player == "Ben") == (lead == "round_average")


SEASON = game(20, c=900, d=50) + game(6, a=300, b=200, c=100) + game(13, b=400, a=100)


def moves(results, minimum=1):
    return [
        (s.player_id, s.rank, s.moved) for s in rank_players(results, NAMES, Ranking(("total",), minimum))
    ]


def test_movement_is_since_the_meeting_before_even_for_those_absent():
    assert moves(SEASON) == [("c", 1, 2), ("b", 2, -1), ("a", 3, -1), ("d", 4, None)]


def test_a_player_who_has_just_qualified_has_not_moved():
    assert moves(SEASON, 2)[:2] == [("c", 1, None), ("b", 2, -1)]


def test_undated_games_come_before_every_meeting():
    assert moves(game(6, a=300, b=200) + game(f=250))[:2] == [("a", 1, None), ("f", 2, -1)]
