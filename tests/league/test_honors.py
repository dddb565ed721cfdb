from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.rules import read_rules
from scorekeeper.game.tally import Tally
from scorekeeper.league.honors import RoundDetail, honor_titles, round_details, season_honors, usual_honors
from scorekeeper.league.ranking import Ranking
from tests.league.results import NAMES, game

TOPEKA = presets()["topeka"]
TITLES = honor_titles([TOPEKA])

DETAILED = (
    game(6, id="1", ba=900, cd=700)
    + game(13, id="2", ac=500, bd=600)
    + game(20, id="3", ab=100, cd=200)
    + game(27, id="4", ab=5000, cd=200, rounds=0)
)
DETAILS = [
    RoundDetail("1", 0, 1, 400, True, {"clean": 3}),
    RoundDetail("1", 1, 1, 700, False, {"clean": 1, "red_threes": 2}),
    RoundDetail("1", 0, 2, 500, True, {"clean": 1}),
    RoundDetail("1", 1, 2, 0, False, {}),
    RoundDetail("2", 0, 1, 300, False, {"clean": 2}),
    RoundDetail("2", 1, 1, 200, False, {"red_threes": 1}),
    RoundDetail("2", 0, 2, 200),
    RoundDetail("2", 1, 2, 400, True),
    RoundDetail("3", 0, 1, 100),
    RoundDetail("3", 1, 1, 200),
    RoundDetail("binned", 0, 1, 9999, True, {"clean": 9}),
]


def honor(key, results, details=(), **settings):
    found = season_honors(results, details, NAMES, Ranking(**settings), {key: TITLES[key]})
    return found[0] if found else None


def won(*arguments, **settings):
    found = honor(*arguments, **settings)
    return found and (found.figure, [(winner.name, "".join(winner.game_ids)) for winner in found.winners])


def test_every_book_and_extra_has_an_honor_under_a_stable_key():
    assert list(honor_titles([TOPEKA]).items()) == [
        ("best_game", "Best game"),
        ("best_round", "Best round"),
        ("most:clean", "Most clean books"),
        ("most:dirty", "Most dirty books"),
        ("most:red_threes", "Most red threes caught"),
        ("times_out", "Most times out"),
        ("most_improved", "Most improved"),
        ("best_partnership", "Best partnership"),
        ("attendance", "Best attendance"),
        ("booby_prize", "Booby prize"),
    ]
    initials = read_rules(TOPEKA.as_data() | {"extras": {"rv": {"label": "RV bonuses", "points": 5}}})
    assert honor_titles([initials])["most:rv"] == "Most RV bonuses"
    sevens = read_rules(TOPEKA.as_data() | {"books": {"sevens": {"points": 1500}}, "go_out": {}})
    assert honor_titles([sevens])["most:sevens"] == "Most books of sevens"
    assert honor_titles([TOPEKA, presets()["pachunka"]])["most:clean"] == "Most clean books or clean sets"


def test_honors_that_nobody_won_are_left_out():
    keys = [found.key for found in season_honors(game(6, a=5, b=4), [], NAMES, Ranking(), TITLES)]
    assert keys == ["best_game", "booby_prize"]
    assert season_honors([], [], NAMES, Ranking(), TITLES) == []


def test_the_best_game_is_shared_by_equal_sides_and_never_goes_to_a_guest():
    results = (
        game(9, id="2", ba=900, cx=900) + game(6, id="1", ab=900, y=1000) + game(id="3", d=899, e=1, f=1)
    )
    assert won("best_game", results) == (900, [("Ada & Ben", "12"), ("Cleo", "2")])


def test_a_game_that_does_not_count_wins_nothing_but_attendance():
    results = game(6, id="1", a=900, early=True) + game(13, id="2", a=100, b=200)
    assert won("best_game", results, count_ended_early=False) == (200, [("Ben", "2")])
    assert won("attendance", results, count_ended_early=False) == (2, [("Ada", "12")])


def test_the_booby_prize_is_for_the_lowest_whole_game():
    results = game(id="1", a=-50, b=10, early=True) + game(id="2", cd=300, e=400)
    assert won("booby_prize", results) == (300, [("Cleo & Dev", "2")])


def test_the_best_round_says_that_it_misses_games_of_totals_alone():
    assert won("best_round", DETAILED, DETAILS) == (700, [("Cleo & Dev", "1")])
    assert (
        honor("best_round", DETAILED, DETAILS).covers == "Covers 3 of 4 games. The rest lack scores by round."
    )
    assert honor("best_round", DETAILED[:12], DETAILS).covers == ""


def test_books_and_threes_are_added_up_for_each_player():
    assert won("most:clean", DETAILED, DETAILS) == (6, [("Ada", "12")])
    assert won("most:red_threes", DETAILED, DETAILS) == (3, [("Dev", "12")])
    assert won("most:dirty", DETAILED, DETAILS) is None
    covers = honor("most:clean", DETAILED, DETAILS).covers
    assert covers == "Covers 1 of 4 games, and part of 1. The rest lack full tallies."


def test_a_round_of_totals_tells_who_went_out_only_if_it_marks_someone():
    assert won("times_out", DETAILED, DETAILS) == (3, [("Ben", "12")])
    covers = honor("times_out", DETAILED, DETAILS).covers
    assert covers == "Covers 2 of 4 games. The rest lack a record of who went out."


def test_most_improved_sets_the_later_half_against_the_earlier():
    totals = {5: (700, 100), 1: (100, 900), 2: (200, 900), 3: (9000, 900), 4: (400, 100)}
    results = [result for on, (a, b) in totals.items() for result in game(on, id=str(on), a=a, b=b)]
    results += game(1, c=0) + game(2, c=0) + game(3, c=5000) + game(4, c=5000, early=True) + game(c=5000)
    assert won("most_improved", results) == (400, [("Ada", "1245")])
    assert won("most_improved", results, min_games=5) is not None
    assert won("most_improved", results, min_games=6) is None
    assert won("most_improved", results + game(6, a=0, early=True), min_games=6) == (400, [("Ada", "1245")])


def test_most_improved_takes_four_games_and_a_gain():
    results = [result for on in (1, 2, 3, 4) for result in game(on, id=str(on), a=on // 3, b=5)]
    assert won("most_improved", results) == (1, [("Ada", "1234")])
    assert won("most_improved", results[1::2]) is None
    assert won("most_improved", results[2:]) is None


def test_the_best_partnership_needs_two_games_together():
    results = game(id="1", ab=500, cd=700) + game(id="2", ab=600, ce=100)
    assert won("best_partnership", results) == (550, [("Ada & Ben", "12")])
    assert won("best_partnership", results + game(id="3", de=9000)) is None


def test_a_tie_is_honored_only_among_three_or_fewer_who_are_half_of_the_players_at_most():
    everyone = game(6, a=1, b=1, c=1, d=1, e=1, f=1)
    assert won("attendance", everyone) is None
    assert won("attendance", everyone + game(13, a=1, b=1, c=1))[0] == 2
    assert won("attendance", everyone + game(13, a=1, b=1, c=1, d=1)) is None
    assert won("attendance", everyone[:5] + game(13, a=1, b=1, c=1)) is None


def test_no_honor_for_losing_points_is_given_unless_it_is_picked():
    assert TITLES.keys() - usual_honors([TOPEKA]) == {"booby_prize", "most:red_threes"}


def test_attendance_counts_meetings_not_games():
    results = game(6, id="1", a=1, b=1) + game(6, id="2", a=1) + game(id="3", b=1, c=1, d=1)
    found = honor("attendance", results)
    assert won("attendance", results) == (1, [("Ada", "12"), ("Ben", "1")])
    assert (found.unit, found.covers) == ("meeting", "Covers 2 of 3 games. The rest lack a date.")


def test_a_round_of_totals_alone_has_no_counts():
    played = (Tally({"clean": 2}, melded=100, went_out=True), Tally(points=-40))
    assert round_details("g", TOPEKA, 1, played) == [
        RoundDetail("g", 0, 1, 1200, True, {"clean": 2}),
        RoundDetail("g", 1, 1, -40, False, None),
    ]


def test_each_honor_says_what_its_figure_counts():
    results = [*DETAILED, *game(28, ab=9000, c=1), *game(29, a=3), *game(a=3)]
    found = {each.title: each for each in season_honors(results, DETAILS, NAMES, Ranking(), TITLES)}
    assert {title: each.unit for title, each in found.items()} == {
        **dict.fromkeys(["Best game", "Best round", "Booby prize"], "points"),
        **dict.fromkeys(["Most clean books", "Most red threes caught"], "in all"),
        "Most times out": "times",
        "Most improved": "more points a game",
        "Best partnership": "points a game together",
        "Best attendance": "meetings",
    }
    assert found["Best game"].winners[0].player_ids == ("a", "b")
    assert found["Most improved"].covers == "Covers 6 of 7 games. The rest lack a date."
    assert honor("times_out", DETAILED, DETAILS[:1]).unit == "time"
    assert honor("most:clean", DETAILED[:4], DETAILS).covers == ""


def test_a_substitute_came_to_the_meeting_but_needs_a_game_of_their_own_for_an_honor():
    own = game(6, id="1", a=1, b=2)
    stood_in = game(13, id="2", ac=1) + game(20, c=1) + game(27, c=1)
    [found] = season_honors(own, [], NAMES, Ranking(), {"attendance": "Best attendance"}, stood_in)
    assert (found.figure, [(winner.name, winner.game_ids) for winner in found.winners]) == (
        2,
        [("Ada", ("1", "2"))],
    )


def test_a_round_s_total_has_the_go_out_bonus_of_its_own_round():
    rules = read_rules(TOPEKA.as_data() | {"go_out": {"bonus": [100, 200]}})
    assert round_details("g", rules, 2, [Tally(went_out=True)])[0].total == 200


def test_one_side_s_full_tally_tells_who_went_out_of_that_round():
    details = [RoundDetail("1", 0, 1, 400, True, {}), RoundDetail("1", 1, 1, 0)]
    details += [RoundDetail("1", 0, 2, 400, False, {}), RoundDetail("1", 1, 2, 0)]
    assert honor("times_out", DETAILED[:4], details).covers == ""
    details += [RoundDetail("1", 0, 3, 400), RoundDetail("1", 1, 3, 0)]
    assert "0 of 1 game, and part of 1." in honor("times_out", DETAILED[:4], details).covers


def test_a_partnership_is_of_two_or_more_members_and_any_size_needs_two_games():
    results = (
        game(id="1", abc=900, dx=800) + game(id="2", dx=800) + game(id="3", ab=901) + game(id="4", ba=903)
    )
    assert won("best_partnership", results) == (902, [("Ada & Ben", "34")])
    assert won("best_partnership", results + game(id="5", cab=1000)) == (950, [("Ada, Ben & Cleo", "15")])


def test_an_honor_can_be_won_with_no_points():
    assert won("booby_prize", game(id="1", a=0, b=5, c=0, d=5)) == (0, [("Ada", "1"), ("Cleo", "1")])
