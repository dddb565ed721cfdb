from dataclasses import replace

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.answers import could_reach_target, stakes
from scorekeeper.game.record import GameRecord, rotation
from scorekeeper.game.scoring import score_game, score_round
from scorekeeper.game.tally import Tally
from tests.made_up_rules import rule_sets
from tests.table import PAIRS, TOPEKA, totals

POINTS = st.integers(0, 900)


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(list(presets().values())) | rule_sets(), st.integers(2, 4), st.data())
def test_the_margin_and_the_difference_in_card_points_make_the_final_lead(rules, sides, data):
    rules = rules.model_copy(update={"rounds": 2, "target": None, "tie": "shared"})
    before = [data.draw(st.integers(-500, 5000)) for _ in range(sides)]
    counts = [{key: data.draw(st.integers(0, 6)) for key in rules.books} for _ in range(sides)]
    side = data.draw(st.integers(0, sides - 1))
    game = GameRecord(rules, tuple((f"A{n}", f"B{n}") for n in range(sides)), (totals(*before),))
    at_stake = stakes(game, side, counts)

    tallies = [Tally(held, data.draw(POINTS), data.draw(POINTS), n == side) for n, held in enumerate(counts)]
    cards = [tally.melded * (rules.melded != "none") - tally.left for tally in tallies]
    final = [was + score_round(rules, tally, 2).total for was, tally in zip(before, tallies, strict=True)]
    assert len(at_stake.rivals) == sides - 1
    for rival in at_stake.rivals:
        other = int(rival.name[1])
        assert at_stake.margin(rival) + cards[side] - cards[other] == final[side] - final[other]
    staying_in = before[side] + score_round(rules, replace(tallies[side], went_out=False), 2).total
    assert at_stake.going_out == final[side] - staying_in


def test_a_red_three_costs_only_a_side_that_has_a_partner():
    assert stakes(GameRecord(TOPEKA, PAIRS), 0, [{}, {}]).red_three == 300
    assert stakes(GameRecord(TOPEKA, (("Ada",), ("Ben",))), 0, [{}, {}]).red_three == 0


def test_changing_partners_are_compared_by_the_one_ahead_and_with_whoever_sits_out():
    rounds = (totals(100, 200), totals(10, 20), totals(1, 2), totals(1000, 3000))
    game = GameRecord(TOPEKA, tuple((name,) for name in "ABCDE"), rounds, partners=rotation(5))
    assert score_game(game).totals == (1111, 122, 3210, 1202, 3021)
    at_stake = stakes(game, 0, [{"clean": 1}, {}])
    assert (at_stake.ours.name, at_stake.ours.total) == ("C", 3810)
    assert [(rival.name, at_stake.margin(rival), rival.plays) for rival in at_stake.rivals] == [
        ("E", 789, True),
        ("A", 2699, False),
    ]


def test_a_race_could_end_once_the_books_and_their_cards_could_reach_the_target():
    race = TOPEKA.model_copy(update={"rounds": None, "target": 10_000})
    # Two clean books, going out, and fourteen cards of 50: 1,000 + 100 + 700.
    assert could_reach_target(GameRecord(race, PAIRS, (totals(0, 8200),)), {"clean": 2})
    assert not could_reach_target(GameRecord(race, PAIRS, (totals(0, 8195),)), {"clean": 2})
