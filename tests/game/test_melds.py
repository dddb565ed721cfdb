import pytest

from scorekeeper.game.cards import read_cards
from scorekeeper.game.melds import best_meld, check_meld
from scorekeeper.game.refusal import Refused
from tests.game.made_up import PACHUNKA, TOPEKA, rules_with

PLAIN = rules_with()
WILD_SETS = rules_with(meld={"wild_sets": True, "max_wilds": 1})
THREES = rules_with(meld={"threes": ["black3"]})
HALF = rules_with(meld={"wild_share": "half"})
THIRD = rules_with(meld={"wild_share": "third"})


def sets_of(text):
    return tuple(read_cards(cards) for cards in text.split("/") if cards)


@pytest.mark.parametrize(
    ("rules", "sets", "points"),
    [
        (TOPEKA, "4 4 4/K K joker/8 8 2", 125),
        (TOPEKA, "4 4 4 2/K K 2 joker", 125),
        (TOPEKA, "9 9 9 9 9 9 9 9 9", 90),
        (TOPEKA, "K K K 2/ ", 50),
        (PACHUNKA, "A A A", 60),
        (PACHUNKA, "K K K/7 7 7 7", 50),
        (PACHUNKA, "K K joker", 70),
        (PACHUNKA, "5 5 5 5 2 2 2", 80),
        (HALF, "K K 2 2", 60),
        (THIRD, "K K K K 2 2", 80),
        (PLAIN, "4 4 2 2 2 2", 90),
        (WILD_SETS, "2 2 joker", 90),
        (THREES, "3 3 joker", 50),
    ],
)
def test_legal_sets_that_reach_the_minimum_may_be_laid_down(rules, sets, points):
    answer = check_meld(rules, sets_of(sets), 50)
    assert (answer.legal, answer.points, answer.reasons) == (True, points, ())


@pytest.mark.parametrize(
    ("rules", "sets", "reason"),
    [
        (TOPEKA, "", "An opening meld needs at least one set"),
        (TOPEKA, "K K joker/8 8 2", "One set needs three natural cards"),
        (TOPEKA, "K K K K 2 2 2", "K K K K 2 2 2: a set may hold at most two wild cards"),
        (PLAIN, "A A", "A A: a set needs at least three cards"),
        (PLAIN, "A", "A: a set needs at least three cards"),
        (PLAIN, "A 2 2", "A 2 2: a set needs at least two natural cards"),
        (WILD_SETS, "A 2 2", "A 2 2: a set needs at least two natural cards"),
        (PLAIN, "A A K", "A A K: a set is of one rank, but this has aces and kings"),
        (PLAIN, "2 2 2", "2 2 2: wild cards alone are not a set"),
        (PLAIN, "3 3 3", "black3 black3 black3: threes are never melded"),
        (THREES, "r3 r3 r3", "red3 red3 red3: red threes are never melded"),
        (rules_with(meld={"threes": ["red3", "black3"]}), "3 3 r3", "a set is of one color"),
        (PACHUNKA, "8 8 2 2", "a set needs more natural cards than wild cards"),
        (HALF, "8 8 2 2 2", "at most half of a set may be wild cards"),
        (THIRD, "8 8 8 2 2", "at most a third of a set may be wild cards"),
        (WILD_SETS, "8 8 8 2 2", "at most one wild card"),
        (rules_with(meld={"max_wilds": 0}), "8 8 2", "a set may hold no wild cards"),
        (PLAIN, "K K K/K K 2", "Two sets of kings: an opening meld may have only one"),
        (WILD_SETS, "2 2 2/* * *", "Two sets of wild cards"),
        (rules_with(meld={"wild_sets": True, "natural_set": True}), "2 2 2", "three natural cards"),
    ],
)
def test_each_broken_rule_has_its_reason(rules, sets, reason):
    answer = check_meld(rules, sets_of(sets), 0)
    assert not answer.legal
    assert len(answer.reasons) == 1
    assert reason in answer.reasons[0]


def test_every_reason_is_given_and_every_card_is_counted():
    answer = check_meld(TOPEKA, sets_of("K K joker/A 5 2/5 5"), 150)
    assert (answer.points, answer.needs) == (125, 150)
    assert answer.reasons == (
        "A 5 2: a set is of one rank, but this has aces and fives",
        "5 5: a set needs at least three cards",
        "One set needs three natural cards",
        "25 short of 150",
    )


@pytest.mark.parametrize(
    ("rules", "hand", "sets", "kept", "points"),
    [
        (TOPEKA, "4 4 4 K K joker 9 Q", "K K joker/4 4 4", "Q 9", 85),
        (TOPEKA, "4 4 4 K K A A 2", "A A 2/4 4 4", "K K", 75),
        (TOPEKA, "4 4 4 2 2 joker", "4 4 4 joker 2", "2", 85),
        (TOPEKA, "4 4 4 K K 2 2", "K K 2 2/4 4 4", "", 75),
        (PACHUNKA, "4 4 4 K K 2 2", "K K 2/4 4 4 2", "", 75),
        (PACHUNKA, "4 4 4 K K K K 2 3 3 3", "K K K K/4 4 4 2", "3 3 3", 75),
        (WILD_SETS, "4 4 2 2 2", "2 2 2", "4 4", 60),
        (WILD_SETS, "A A 2 2 2 2", "A A 2/2 2 2", "", 120),
        (THREES, "3 3 3 A A A", "A A A/3 3 3", "", 60),
        (THREES, "3 3 joker r3", "3 3 joker", "r3", 50),
    ],
)
def test_the_best_meld_shows_its_sets_and_what_stays_in_the_hand(rules, hand, sets, kept, points):
    answer = best_meld(rules, read_cards(hand), 50)
    assert (answer.sets, answer.kept, answer.points) == (sets_of(sets), read_cards(kept), points)
    assert answer.legal


def test_a_best_meld_below_the_minimum_says_how_far():
    answer = best_meld(TOPEKA, read_cards("K K K 9"), 90)
    assert (answer.legal, answer.points, answer.reasons) == (False, 30, ("60 short of 90",))


@pytest.mark.parametrize(
    ("rules", "hand", "reason"),
    [
        (TOPEKA, "A A K K joker joker", "One set needs three natural cards"),
        (TOPEKA, "", "One set needs three natural cards"),
        (PACHUNKA, "A K 2 2 3 3 3", "No set yet: it takes three cards of one rank, or two with a wild card"),
        (rules_with(meld={"max_wilds": 0}), "A A 2", "No set yet: it takes three cards of one rank"),
    ],
)
def test_a_hand_with_no_opening_scores_nothing_and_says_why(rules, hand, reason):
    answer = best_meld(rules, read_cards(hand), 0)
    assert (answer.points, answer.sets, answer.kept, answer.reasons) == (0, (), read_cards(hand), (reason,))


def test_a_hand_has_at_most_thirty_cards():
    assert best_meld(TOPEKA, read_cards("K " * 30), 50).points == 300
    with pytest.raises(Refused, match="31 cards"):
        best_meld(TOPEKA, read_cards("K " * 31), 50)


def test_a_meld_has_at_most_two_hundred_cards():
    assert check_meld(TOPEKA, sets_of("K " * 100 + "/" + "Q " * 100), 50).legal
    with pytest.raises(Refused, match="201 cards"):
        check_meld(TOPEKA, sets_of("K " * 100 + "/" + "Q " * 101), 50)


def test_two_mixed_up_sets_are_not_also_called_two_sets_of_a_rank():
    assert check_meld(PLAIN, sets_of("A A K/A A K"), 0).reasons == (
        "A A K: a set is of one rank, but this has aces and kings",
    )


@pytest.mark.parametrize("hand", ["A K", "A A 2"])
def test_a_hand_with_no_opening_is_short_by_the_whole_meld(hand):
    answer = best_meld(TOPEKA, read_cards(hand), 90)
    assert (answer.points, answer.needs) == (0, 90)


def test_a_spare_wild_card_goes_to_the_shortest_set_so_that_the_longest_stays_clean():
    assert best_meld(PACHUNKA, read_cards("4 4 4 4 4 A A A 2"), 50).sets == sets_of("A A A 2/4 4 4 4 4")


@pytest.mark.parametrize(
    ("rules", "sets", "legal"),
    [
        (TOPEKA, "K K joker", True),
        (TOPEKA, "K joker 2", False),
        (TOPEKA, "5 5 5 5 5 5 5/5 5 5", False),
        (PACHUNKA, "5 5 5 5 5 5 5/5 5 5", True),
        (PACHUNKA, "5 5 5/5 5 5", False),
        (PLAIN, "5 5 5/5 5 5", True),
    ],
)
def test_once_a_side_has_opened_any_legal_set_will_do(rules, sets, legal):
    answer = check_meld(rules, sets_of(sets), 150, opened=True)
    assert (answer.legal, answer.needs) == (legal, 0)
