import pytest

from scorekeeper.game.rules.warnings import rule_warnings
from tests.made_up_rules import small_rules

ONE_A_RANK = {"book": {"one_per_rank": True}}
WILD = {"books": {"wild": {"points": 1500}}, "meld": {"wild_sets": True}}
SEVENS = {"books": {"sevens": {"points": 1500, "made_of": "7"}}}
CAUGHT = {"extras": {"red_threes": {"label": "Red threes caught", "points": -300}}}
DEAL = {"extras": {"perfect_deal": {"points": 100, "most": "players"}}, "sides": {"sizes": 2, "most": 2}}


def needs(condition):
    return {"go_out": {"needs": condition}}


def bonus(when):
    return {"bonuses": {"big": {"points": 300, "when": when}}}


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        (
            ONE_A_RANK | needs({"clean": 6, "dirty": 6}),
            "12 books, but one book a rank allows only 11",
        ),
        (ONE_A_RANK | needs([{"clean": 1}, {"clean+dirty": 12}]), "allows only 11"),
        (ONE_A_RANK | SEVENS | needs({"sevens": 2}), "one book a rank allows only 1"),
        ({"books": {"clean": {"most": 2}}} | needs({"clean": 3}), "allows only 2"),
        ({"decks": 1} | needs({"clean": 1}), "playing with 1 deck allows none"),
        ({"decks": 2} | needs({"clean+dirty": 15}), "105 cards in books"),
        (
            ONE_A_RANK | {"go_out": {"needs_by_players": {"6": {"clean": 12}}}},
            "With 6 players, nobody can go out",
        ),
        (DEAL | {"go_out": {"needs_by_players": {"6": {}}}}, "never seat 6"),
        (DEAL | bonus({"perfect_deal": 3}), "one for each player allows only 2"),
        (CAUGHT | {"decks": 3} | bonus({"red_threes": 7}), "3 decks can’t supply"),
        (bonus({"went_out": 2}), "going out 2 times"),
        ({"books": WILD["books"]}, "“Wild books” can never be made"),
        ({"meld": {"max_wilds": 0}}, "“Dirty books” can never be made"),
        ({"books": {"threes": {"points": 9}}}, "threes may not be melded"),
        (
            {"books": {"reds": {"points": 9, "made_of": "red3"}}, "meld": {"threes": "black3"}},
            "red threes may not be melded",
        ),
        ({"books": {"clean": {"points": -500}}}, "takes points away"),
        ({"meld": {"minimum": [50, 9000]}}, "the best 30 cards make 1,500"),
        ({"meld": {"minimum": [50] * 5}}, "given for 5 rounds, but the game has only 4"),
        (
            {"target": 5000, "meld": {"minimum": None, "by_score": [[0, 50], [5000, 90]]}},
            "90 is never needed",
        ),
        (DEAL | {"decks": 1, "deal": {"piles": [11, 11]}}, "4 players takes 88 cards"),
        ({"extras": {"red_threes_caught": {"points": 300}}}, "minus sign"),
        (CAUGHT | {"cards": {"red3": 100}}, "not counted twice"),
        ({"sides": {"sizes": 1}, "go_out": {"ask_partner": True}}, "plays alone"),
        ({"books": {"clean": {"when": {"went_out": 2}}}}, "can never score in full"),
        (
            {"extras": {"cut": {"points": 5, "when": {"went_out": 2}}}},
            "a round allows only 1",
        ),
        (
            {"books": {"clean": {"most": 1}}} | needs({"clean": 2}),
            "takes 2 clean books, but the",
        ),
        # Four decks have 16 sevens, which make two books.
        (SEVENS | {"decks": 4} | needs({"sevens": 3}), "4 decks allows only 2"),
        (ONE_A_RANK | needs({"clean": 1, "clean+dirty": 12}), "takes 12 books"),
        (ONE_A_RANK | needs({"clean+dirty": 7, "dirty": 6, "clean": 6}), "takes 12 books"),
        ({"meld": {"minimum": 1500, "then_add": 5}}, "1,515 is out of reach"),
        (
            {"decks": 1, "deal": {"piles": [13, 14]}},
            "54 cards, which leaves none to draw from 1 deck of 54.",
        ),
        (DEAL | {"go_out": {"needs_by_players": {"3": {}}}}, "seat 3 players,"),
        ({"extras": {"threes_held": {"points": 1}}}, "minus sign"),
        ({"extras": {"cut": {"points": 5, "label": "Cards left"}}}, "Rename one"),
        ({"books": {"dirty": {"label": "clean books"}}}, "Rename one"),
    ],
)
def test_a_rule_that_cannot_work_is_pointed_out_once(changes, text):
    [warning] = rule_warnings(small_rules(**changes))
    assert text in warning


@pytest.mark.parametrize(
    "changes",
    [
        ONE_A_RANK | needs({"clean": 6, "dirty": 5}),
        ONE_A_RANK | needs({"clean": 6, "clean+dirty": 11}),
        ONE_A_RANK | WILD | needs({"clean": 11, "wild": 1}),
        CAUGHT | {"decks": 4} | bonus({"red_threes": 8}),
        CAUGHT | {"cards": {"red3": 100}, "meld": {"threes": "red3"}},
        DEAL | {"decks": 2, "deal": {"piles": [11, 11]}} | bonus({"perfect_deal": 2}),
        {"extras": {"red_threes_laid": {"points": 100}}},
        {"tie": "extra_round", "meld": {"minimum": [50] * 5}},
        {"meld": {"minimum": [50, 90, 120, 1500]}},
        {"rounds": None, "target": 5000, "meld": {"minimum": 1500, "then_add": 5}},
        {"target": 5000, "meld": {"minimum": None, "by_score": [[0, 50], [4995, 90]]}},
        {"target": 5000, "tie": "extra_round", "meld": {"minimum": None, "by_score": [[0, 50], [5000, 90]]}},
        SEVENS | {"decks": 4} | needs({"sevens": 2}),
        {"decks": 7} | needs({"clean+dirty": 50}),
        {"sides": {"sizes": 2}} | needs({"clean": 3}),
        DEAL | {"go_out": {"needs_by_players": {"4": {}}}},
        {"books": {"fours": {"points": 0}}, "extras": {"threes_held": {"points": 0}}},
    ],
)
def test_a_rule_that_only_just_works_raises_no_warning(changes):
    assert rule_warnings(small_rules(**changes)) == ()
