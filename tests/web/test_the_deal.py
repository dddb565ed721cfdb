from scorekeeper.club.play.game_views import get_game
from scorekeeper.game.rules import read_rules
from tests.table import PACHUNKA, play, save, totals

CARDS = {f"side{side}-{kind}": "0" for side in (0, 1) for kind in ("melded", "left")} | {"out": "nobody"}


def note(browser, game_id, number=1, **fields):
    touch = {"side": "Cleo & Dev", "key": "perfect_deal", "was": "0", "now": "1"}
    token = browser.open(f"/games/{game_id}").value("csrf_token")
    return browser.post(f"/games/{game_id}/rounds/{number}/dealt", touch | fields | {"csrf_token": token})


def test_one_touch_shows_on_the_scoreboard_and_arrives_in_the_form(keeper):
    game_id = play(rules=PACHUNKA, sides=[["Ada", "Ben"], ["Cleo", "Dev"]])
    revision = get_game(game_id).revision
    assert note(keeper, game_id).text_of(".dealt") == ["Ada & Ben Pick up 22?", "Cleo & Dev Pick up 22 ✓"]
    assert get_game(game_id).revision != revision
    keeper.follow("Go on with round 1").press("Save round", CARDS)
    assert keeper.text_of(".totals .total") == ["0", "200"]
    assert keeper.text_of(".dealt b") == []


def test_the_same_touch_counts_once_and_can_be_added_to_or_taken_back(keeper, device):
    game_id = play(rules=PACHUNKA)
    note(keeper, game_id)
    assert note(device(), game_id).text_of(".dealt b") == ["Pick up 22 ✓"]
    keeper.press("One more")
    assert note(keeper, game_id).text_of(".dealt b") == ["Pick up 22 × 2 ✓"]
    assert "One more" not in keeper.text
    keeper.press("Take back").press("Take back")
    assert keeper.follow("Enter round 1").value("side1-count_perfect_deal") == ""


def test_a_late_touch_changes_no_saved_round_and_a_note_outlasts_an_undo(keeper):
    game_id = play(totals(5, 10), rules=PACHUNKA)
    assert "nothing was noted" in note(keeper, game_id, 1).text
    note(keeper, game_id, 2).press("Undo round 1")
    assert keeper.text_of(".dealt b") == []
    save(game_id, 1, totals(5, 15))
    assert keeper.open(f"/games/{game_id}").text_of(".dealt b") == ["Pick up 22 ✓"]


def test_only_rules_with_such_a_bonus_offer_it(keeper):
    extras = {"lift": {"points": 50, "at_deal": True}, "cut": {"points": 50, "at_deal": False}}
    extras |= {"misdeal": {"points": 5}, "bad_deal": {"points": -50}}
    assert read_rules(PACHUNKA.as_data() | {"extras": extras}).dealt_extras == ["lift"]
    assert keeper.open(f"/games/{play()}").text_of(".dealt") == []
