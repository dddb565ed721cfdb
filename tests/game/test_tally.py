import pytest

from scorekeeper.game.record import read_round
from scorekeeper.game.refusal import Refused
from scorekeeper.game.tally import Tally, add_up, read_tally
from tests.game.made_up import TOPEKA, rules_with


@pytest.mark.parametrize(
    "data",
    [
        {},
        {"clean": 3, "dirty": 1000, "melded": 685, "left": -35, "went_out": True},
        {"melded": [400, 285], "left": {"joker": 1, "8-K": 3}},
        {"adjustment": -50, "note": "Drew out of turn"},
        {"points": 0},
        {"melded": [0] * 19 + [1_000_000], "left": {"K": 0}, "note": "x" * 500},
        {"points": -340, "went_out": True, "note": "From the old pad"},
    ],
)
def test_a_tally_comes_back_as_it_was_entered(data):
    tally = read_tally(TOPEKA, data)
    assert tally.as_data() == data
    assert Tally.from_data(data) == tally


def test_blanks_and_zeros_are_left_out_and_a_spreadsheet_s_whole_number_is_taken():
    assert read_tally(TOPEKA, {"clean": 2.0, "dirty": 0, "left": None}) == Tally({"clean": 2})


def test_a_book_s_key_may_be_spelled_as_its_rule_file_spells_it():
    rules = rules_with(books={"Sevens": {"points": 1500}})
    assert read_tally(rules, {"Sevens": 1}) == Tally({"sevens": 1})


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        (685, 685),
        (-35, 35),
        ([400, 285], 685),
        ([-20, 15], 35),
        ([], 0),
        ({"joker": 2, "8-K": 31, "3": 4}, 410),
    ],
)
def test_card_points_add_up_in_each_form(cards, points):
    assert add_up(TOPEKA, cards) == points


@pytest.mark.parametrize(
    ("data", "key", "message"),
    [
        (
            {"claen": 1},
            "claen",
            '^"claen" is not something that the Topeka rules count. Did you mean "clean"',
        ),
        ({"Melded": 1}, "Melded", 'Did you mean "melded"'),
        ({"clean": 1, "Clean": 2}, "clean", '^"Clean" is given twice'),
        ({"clean": -1}, "clean", "can't be negative"),
        ({"clean": 2.5}, "clean", '"2.5" is not a whole number.$'),
        ({"clean": True}, "clean", "not a whole number"),
        ({"clean": "2"}, "clean", "without quotes"),
        ({"clean": 1001}, "clean", "most is 1,000"),
        ({"melded": -1}, "melded", "can't be negative"),
        ({"melded": [10, -5]}, "melded", "can't be negative"),
        ({"melded": float("nan")}, "melded", "not a whole number"),
        ({"melded": 1_000_001}, "melded", "too large"),
        ({"melded": [5] * 21}, "melded", "too many piles"),
        ({"melded": {"K" + " " * n: 1 for n in range(21)}}, "melded", "too many piles"),
        ({"melded": {"4-K": 50}}, "melded", '"4-K" have different values'),
        ({"left": {"X": 1}}, "left", "not a card"),
        ({"left": {"K": -1}}, "left", "can't be negative"),
        ({"went_out": 1}, "went_out", 'true or false, not "1"'),
        ({"adjustment": -1_000_001}, "adjustment", "too large"),
        ({"note": "x" * 501}, "note", "up to 500"),
        ({"note": 5}, "note", "text"),
        ({"points": 3150, "clean": 3}, "points", 'so "clean" can.t stand beside'),
    ],
)
def test_an_error_is_refused_at_its_key(data, key, message):
    with pytest.raises(Refused, match=message) as refusal:
        read_tally(TOPEKA, data)
    assert refusal.value.path == (key,)


@pytest.mark.parametrize(
    ("data", "message", "path"),
    [
        ([{}], "list of 2 tallies", ()),
        ({}, "list of 2 tallies", ()),
        ([{}, 5], 'side 2: A tally looks like .*, not "5"', (1,)),
        ([{}, {"dirty": -1}], "side 2: Dirty books", (1, "dirty")),
        (
            [{"went_out": True}, {"points": 5, "went_out": True}],
            "^Sides 1 and 2 both went out",
            (1, "went_out"),
        ),
    ],
)
def test_a_round_has_a_tally_for_each_side_and_at_most_one_side_out(data, message, path):
    with pytest.raises(Refused, match=message) as refusal:
        read_round(TOPEKA, 2, data)
    assert refusal.value.path == path
