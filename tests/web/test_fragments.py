"""A part of a page that is kept between requests never shows anything stale, nor another table's typing."""

from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, PACHUNKA, play, totals


def test_one_table_s_folded_boxes_never_show_on_another_s_form(keeper):
    first, second = (f"/games/{play()}/rounds/1" for _ in range(2))
    keeper.open(first).press("Save hand", KNOWN_ROUND_TYPED | {"side0-add": "5o"})
    assert keeper.value("side0-add") == "5o"
    assert "not a whole number" in keeper.text_of("#side0-add-said")[0]
    keeper.open(second)
    assert (keeper.value("side0-add"), keeper.text_of("#side0-add-said")) == ("", [""])
    assert keeper.open(first).value("side0-add") == "5o"


def test_the_folded_boxes_follow_each_game_s_own_rules(keeper):
    keeper.open(f"/games/{play()}/rounds/1")
    assert "Cards on the board: how many of each?" not in keeper.text
    keeper.open(f"/games/{play(rules=PACHUNKA)}/rounds/1")
    assert "Cards on the board: how many of each?" in keeper.text


def test_the_leaderboard_is_drawn_again_when_a_game_ends(keeper):
    play(*[KNOWN_ROUND] * 4)
    assert keeper.open("/leaderboard").text_of("tbody tr")[0] == "1 Ada 12,600 1 12,600"
    play(*[totals(100, 0)] * 4)
    assert keeper.open("/leaderboard").text_of("tbody tr")[0] == "1 Ada 6,500 2 13,000"
