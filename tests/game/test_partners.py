import json
from collections import Counter
from itertools import combinations, permutations

import pytest

from scorekeeper.exchange.game_file import game_as_data, read_game_file
from scorekeeper.game.record import GameRecord, rotation
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rule_card.sections import rule_card
from scorekeeper.game.scoring import score_game
from tests.game.made_up import TOPEKA, rules_with
from tests.table import FIVE, FIVE_PARTNERS, FIVE_ROUNDS, FIVE_TOTALS, totals


def game(rules=TOPEKA, played=5):
    rounds = tuple(totals(*points) for points in FIVE_ROUNDS[:played])
    return GameRecord(rules, tuple(map(tuple, FIVE)), rounds, partners=FIVE_PARTNERS)


def read(**changes):
    return read_game_file(json.dumps(game_as_data(game()) | changes).encode(), None).games[0]


@pytest.mark.parametrize(("people", "sits_out"), [(4, 0), (5, 1)])
def test_a_rotation_has_each_pair_once_and_rests_everyone_alike(people, sits_out):
    rounds = rotation(people)
    assert sorted(tuple(pair) for sides in rounds for pair in sides) == list(combinations(range(people), 2))
    assert all(len({*one, *other}) == 4 for one, other in rounds)
    played = Counter(person for sides in rounds for pair in sides for person in pair)
    assert played == dict.fromkeys(range(people), len(rounds) - sits_out)


def test_each_person_gets_their_sides_score_in_any_order_of_people():
    assert (score_game(game()).totals, score_game(game()).winners) == (FIVE_TOTALS, (3,))
    for order in permutations(range(5)):
        assert score_game(game().reordered(order)).totals == tuple(FIVE_TOTALS[at] for at in order)


def test_sitting_out_scores_what_the_rules_give():
    rules = rules_with(sit_out=500)
    assert score_game(game(rules, played=2)).totals == (2750, 3950, 2100, 1700, 2600)
    assert "If partners change, sitting out a round scores 500." in rule_card(rules)[0].sentences


def test_the_game_runs_for_its_partners_rounds_whatever_the_rules_say():
    rules = rules_with(rounds=2, target=1000, meld={"minimum": [50, 90], "then_add": 30})
    score = score_game(game(rules, played=4))
    assert (score.finished, score.next_meld) == (False, (180, 180))


@pytest.mark.parametrize(
    ("whose", "melds"), [("higher", (120, 120)), ("lower", (90, 50)), ("average", (90, 50))]
)
def test_the_rules_say_whose_score_sets_the_opening_meld(whose, melds):
    # Ada (1,850) and Cleo (1,200) average 1,525. Ben (1,850) and Edna (0) average 925.
    rules = rules_with(meld={"by_score": [[0, 50], [1000, 90], [1800, 120]], "whose_score": whose})
    assert score_game(game(rules, played=1)).next_meld == melds
    assert any(f"the {whose} of their scores" in line for part in rule_card(rules) for line in part.sentences)


def test_an_average_lies_between_the_two_scores():
    rules = rules_with(meld={"by_score": [[0, 50], [1500, 90], [1800, 120]], "whose_score": "average"})
    assert score_game(game(rules, played=1)).next_meld == (90, 50)


def test_a_game_file_keeps_the_partners():
    assert read() == game()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"partners": "yes"}, "partners: List who plays in each of 1 to 100 rounds"),
        ({"partners": []}, "partners: List who plays"),
        ({"partners": [[0, 1], [2, 3]]}, "partners, round 1: A round has two sides or more"),
        ({"partners": [[[0, 1]]]}, "partners, round 1: A round has two sides or more"),
        ({"partners": [[[0], [1]], [[0, 5], [1]]]}, 'round 2: People are numbered from 0 to 4, so "5" is'),
        ({"partners": [[["Ada"], [True]]]}, '"Ada" is nobody'),
        ({"partners": [[[0, 1], [1, 2]]]}, "Person 1 plays twice"),
        ({"partners": FIVE_PARTNERS[:4]}, 'round 5: The game ended after round 4 by its "partners"'),
        ({"sides": [["Ada", "Gus"], *FIVE[1:]]}, "each of the game's sides is one person"),
        ({"rounds": [[{}] * 5]}, "round 1: A round is a list of 2 tallies"),
    ],
)
def test_bad_partners_are_refused_with_their_place(changes, message):
    with pytest.raises(Refused) as refusal:
        read(**changes)
    assert message in refusal.value.message
