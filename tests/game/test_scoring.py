from random import Random

import pytest

from scorekeeper.game.record import GameRecord
from scorekeeper.game.scoring import Line, score_game, score_round
from scorekeeper.game.tally import Tally, read_tally
from tests.game.made_up import PACHUNKA, TOPEKA, rules_with

OUT = {"clean": 3, "dirty": 3, "melded": 685, "left": 35, "went_out": True}
CAUGHT = {"clean": 2, "dirty": 1, "melded": 420, "left": 85, "red_threes": 1}
FANCY = rules_with(
    extras={"laid": {"points": 100, "when": {"clean": 1}, "otherwise": -100}},
    bonuses={
        "pair": {"points": 40, "when": {"clean": 1, "dirty": 2}, "repeats": True},
        "many": {"points": 1000, "when": {"clean+dirty": 5}},
        "flourish": {"points": 7, "when": {"went_out": True, "laid": 1}},
    },
    go_out={"bonus": [100, 200]},
)
RACE = rules_with(rounds=None, target=1000, meld={"by_score": [[0, 50], [500, 90], [900, 120]]})
EITHER = rules_with(rounds=2, target=1000)
PLAY_OFF = rules_with(rounds=2, target=1000, tie="extra_round")


def total(rules, data, number=1):
    return score_round(rules, read_tally(rules, data), number).total


def played(rules, *rounds, sides=2, **known):
    tallies = tuple(tuple(Tally(points=points) for points in scores) for scores in rounds)
    return score_game(GameRecord(rules, tuple((name,) for name in "ABC"[:sides]), tallies, **known))


@pytest.mark.parametrize(
    ("rules", "data", "points"),
    [
        (TOPEKA, OUT, 1500 + 900 + 100 + 685 - 35),
        (TOPEKA, CAUGHT, 1000 + 300 - 300 + 420 - 85),
        (PACHUNKA, OUT, 1500 + 600 + 200 + 685 - 35),
        (PACHUNKA, CAUGHT | {"perfect_deal": 2}, 1000 + 200 - 300 + 400 + 420 - 85),
        (TOPEKA, {"left": -35}, -35),
        (TOPEKA, {"melded": {"joker": 2, "8-K": 31}, "left": {"A": 1, "4": 3}}, 100 + 310 - 20 - 15),
        (TOPEKA, {"adjustment": -50}, -50),
        (TOPEKA, {"points": 3150, "went_out": True}, 3150),
        (rules_with(melded="none"), OUT, 1500 + 900 - 35),
        (rules_with(melded="outside_books"), OUT, 1500 + 900 + 685 - 35),
        (FANCY, {"laid": 2}, -200),
        (FANCY, {"laid": 2, "clean": 1}, 200 + 500),
        (FANCY, {"clean": 1, "dirty": 3}, 500 + 900 + 40),
        (FANCY, {"clean": 1, "dirty": 4}, 500 + 1200 + 40 + 1000),
        (FANCY, {"clean": 5, "dirty": 5}, 2500 + 1500 + 80 + 1000),
        (FANCY, {"laid": 1, "went_out": True}, -100 + 100 + 7),
    ],
)
def test_a_round_is_books_extras_bonuses_and_cards_less_what_is_left(rules, data, points):
    assert total(rules, data) == points


def test_each_point_has_a_line_and_nothing_else_has():
    assert score_round(TOPEKA, read_tally(TOPEKA, CAUGHT)).lines == (
        Line("clean", "Clean books", 1000, 2),
        Line("dirty", "Dirty books", 300, 1),
        Line("red_threes", "Red threes caught", -300, 1),
        Line("melded", "Cards on the table", 420),
        Line("left", "Cards left", -85),
    )


def test_bonuses_going_out_and_an_adjustment_have_lines_too():
    tally = Tally({"clean": 2, "dirty": 4}, went_out=True, adjustment=-50)
    assert score_round(FANCY, tally).lines[2:] == (
        Line("bonus:pair", "Pair", 80, 2),
        Line("bonus:many", "Many", 1000),
        Line("went_out", "Going out", 100),
        Line("adjustment", "Adjustment", -50),
    )


def test_a_round_of_which_only_the_total_is_known_is_one_line():
    assert score_round(TOPEKA, Tally(points=0)).lines == (Line("points", "Hand total", 0),)


def test_a_go_out_bonus_by_round_repeats_its_last_entry():
    assert [total(FANCY, {"went_out": True}, number) for number in (1, 2, 3)] == [100, 200, 200]
    game = GameRecord(FANCY, (("Ada",),), ((Tally(went_out=True),),) * 3)
    assert score_game(game).running == ((100,), (300,), (500,))


def any_round(chance):
    counts = (chance.randint(0, most) for most in (6, 12, 2, 2000))
    return *counts, chance.randint(-900, 900), chance.randint(-900, 900), chance.random() < 0.5


@pytest.mark.parametrize("seed", range(30))
def test_the_lines_add_up_to_the_total_of_the_rules(seed):
    clean, dirty, laid, melded, left, adjustment, out = any_round(Random(seed))
    tally = Tally({"clean": clean, "dirty": dirty, "laid": laid}, melded, left, out, adjustment)
    counted = 500 * clean + 300 * dirty + laid * (100 if clean else -100)
    bonuses = 40 * min(clean, dirty // 2) + 1000 * (clean + dirty >= 5) + 7 * (out and laid > 0)
    score = score_round(FANCY, tally)
    wanted = counted + bonuses + 100 * out + melded - abs(left) + adjustment
    assert sum(line.points for line in score.lines) == score.total == wanted


@pytest.mark.parametrize(
    ("rules", "rounds", "counted", "winners"),
    [
        (TOPEKA, [(2, 1)] * 3, 3, None),
        (TOPEKA, [(2, 1)] * 4, 4, (0,)),
        (TOPEKA, [(-2, -1)] * 4, 4, (1,)),
        (TOPEKA, [(5, 5)] * 4, 4, (0, 1)),
        (RACE, [(999, 0)], 1, None),
        (RACE, [(1000, 0)], 1, (0,)),
        (RACE, [(900, 0), (100, 1005)], 2, (1,)),
        (RACE, [(0, 1000), (5000, 0)], 1, (1,)),
        (RACE, [(0, 0)] * 101, 100, (0, 1)),
        (EITHER, [(1000, 0)], 1, (0,)),
        (EITHER, [(1, 0)] * 3, 2, (0,)),
        (PLAY_OFF, [(5, 0)], 1, None),
        (PLAY_OFF, [(5, 5)] * 3, 3, None),
        (PLAY_OFF, [(5, 5), (5, 5), (0, 5), (50, 0)], 3, (1,)),
        (rules_with(target=1000, tie="extra_round"), [(1000, 1000), (-50, -20)], 2, (1,)),
    ],
)
def test_a_game_ends_at_its_last_round_or_its_target_and_later_rounds_do_not_count(
    rules, rounds, counted, winners
):
    score = played(rules, *rounds)
    assert [tuple(side.total for side in scores) for scores in score.rounds] == rounds[:counted]
    assert score.totals == tuple(map(sum, zip(*rounds[:counted], strict=True)))
    assert (score.finished, score.winners) == (winners is not None, winners or ())
    assert (score.next_meld is None) == score.finished


def test_a_tie_for_second_place_needs_no_extra_round():
    assert played(PLAY_OFF, (9, 5, 5), (0, 0, 0), sides=3).winners == (0,)


@pytest.mark.parametrize(
    ("rules", "rounds", "melds"),
    [
        (TOPEKA, [], (50, 50)),
        (TOPEKA, [(0, 0)] * 3, (150, 150)),
        (RACE, [(499, 500)], (50, 90)),
        (RACE, [(-5, 400), (0, 500)], (50, 120)),
        (rules_with(meld={"minimum": [50, 90], "then_add": 30}), [(0, 0)] * 3, (150, 150)),
        (rules_with(meld={"minimum": [50, 90]}), [(0, 0)] * 3, (90, 90)),
    ],
)
def test_the_next_meld_follows_the_round_or_each_side_s_score(rules, rounds, melds):
    assert played(rules, *rounds).next_meld == melds


def test_the_lead_is_over_the_next_side():
    score = played(TOPEKA, (100, 400, 250), sides=3)
    assert (score.leaders, score.lead, score.winners) == ((1,), 150, ())


def test_a_game_ended_early_goes_to_the_side_ahead():
    score = played(TOPEKA, (1, 2), ended_early=True)
    assert (score.finished, score.ended_early, score.winners) == (True, True, (1,))


def test_a_game_played_to_its_end_did_not_end_early():
    assert not played(TOPEKA, *[(1, 2)] * 4, ended_early=True).ended_early


def test_a_game_with_no_score_has_no_winner():
    score = played(TOPEKA, ended_early=True)
    assert (score.has_score, score.winners) == (False, ())


def test_an_old_record_with_only_its_totals_is_a_finished_game():
    score = played(TOPEKA, totals=(7420, 9150))
    assert (score.finished, score.winners, score.rounds, score.next_meld) == (True, (1,), (), None)
    assert (score.running, score.ended_early) == ((), False)


def test_a_score_whose_opponents_are_unknown_has_no_winner():
    score = played(TOPEKA, sides=1, totals=(9150,))
    assert (score.finished, score.winners, score.lead) == (True, (), 0)


def test_a_game_under_way_has_not_ended_early():
    assert not played(TOPEKA, (1, 2)).ended_early


def test_something_counted_keeps_its_line_when_it_scores_nothing():
    rules = rules_with(extras={"laid": {"points": 100, "when": {"clean": 1}}})
    assert score_round(rules, Tally({"laid": 2})).lines == (Line("laid", "Laid", 0, 2),)
