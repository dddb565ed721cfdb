import json
import re

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.club.play.game_views import corrections_where, get_game
from scorekeeper.exchange.rule_file import presets
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, PAIRS, TOPEKA, pdf_pages, play, save, totals


def board(keeper, *rounds, **game):
    game_id = play(*rounds, **game)
    keeper.open(f"/games/{game_id}")
    return game_id


def test_it_says_who_leads_and_what_the_next_round_takes(keeper):
    board(keeper, KNOWN_ROUND)
    assert keeper.text_of("h1") == ["Hand 2 of 4"]
    assert keeper.text_of(".totals section") == [
        "Ada & Ben 3,150 Ahead by 1,815",
        "Cleo & Dev 1,335 1,815 behind",
    ]
    assert keeper.text_of(".felt dd") == [
        "90",
        "Piles pass to the right",
        "3 clean books and 3 dirty books",
    ]


def test_every_round_is_broken_down(keeper):
    board(keeper, KNOWN_ROUND, totals(10, -20))
    assert keeper.text_of("#round-1 .breakdown > div:last-child p") == [
        "Cleo & Dev 1,335",
        "Clean books × 2 1,000",
        "Dirty books × 1 300",
        "Red threes caught × 1 −300",
        "Cards on the table 420",
        "Cards left −85",
    ]
    assert keeper.text_of("#round-2 .cell") == ["Ada & Ben 10 3,160 so far", "Cleo & Dev −20 1,315 so far"]
    assert keeper.text_of(".which") == ["", "Hand 1", "Hand 2", "Hand 3", "Hand 4", "Total"]


def test_in_a_race_each_side_has_its_own_meld(keeper):
    board(keeper, totals(2500, -400), rules=presets()["race-to-10000"])
    assert keeper.text_of(".meld dd") == ["90 Ada & Ben", "50 Cleo & Dev"]


@pytest.mark.parametrize(("last", "headline"), [((1, 0), "Ada & Ben win"), ((0, 0), "The win is shared")])
def test_the_end_names_the_winner_and_draws_the_game(keeper, last, headline):
    board(keeper, *[totals(100, 100)] * 3, totals(*last))
    assert keeper.text_of("h1") == [headline]
    assert len(keeper.html.select(".plot circle")) == 2 * 5


def test_the_last_save_is_undone_and_put_back(keeper):
    board(keeper, totals(1, 2), totals(10, 20))
    assert keeper.press("Undo hand").text_of(".totals .total") == ["1", "2"]
    assert keeper.press("Put hand 2 back").text_of(".totals .total") == ["11", "22"]


def test_a_stale_undo_says_why_it_did_nothing(keeper):
    save(board(keeper, totals(1, 2)), 2, totals(10, 20))
    keeper.press("Undo hand")
    assert "nothing was undone" in keeper.text_of(".problem")[0]
    assert keeper.text_of(".totals .total") == ["11", "22"]


def test_a_correction_shows_who_and_why_and_the_earlier_version_comes_back(keeper):
    game_id = board(keeper, KNOWN_ROUND)
    keeper.follow("Correct hand 1").press(
        "Save hand", {"side0-melded": "700", "by": "Ben", "why": "A 15 was missed"}
    )
    assert keeper.text_of("#round-1 .which") == ["Hand 1 Corrected"]
    assert "By Ben Why: A 15 was missed" in keeper.follow("See every change").text
    keeper.press("Bring this version back").press("Save hand")
    assert get_game(game_id).record.rounds == (KNOWN_ROUND,)


def test_a_game_is_ended_early_and_played_on(keeper):
    board(keeper, totals(1, 2))
    assert keeper.press("End the game now").text_of("h1") == ["Cleo & Dev win"]
    assert keeper.press("Play on").text_of("h1") == ["Hand 2 of 4"]


def test_a_game_goes_to_the_bin_and_comes_out(keeper):
    game_id = board(keeper, totals(1, 2))
    keeper.press("Put the game in the bin")
    assert "Ada" not in keeper.open("/").text
    assert "Enter hand 2" in keeper.open(f"/games/{game_id}").press("Take it out").text


def test_a_rematch_swaps_partners(keeper):
    board(keeper, *[totals(1, 2)] * 4)
    assert keeper.press("New partners").text_of(".totals h2") == ["Ada & Cleo", "Dev & Ben"]


def test_an_unfinished_game_is_the_first_thing_on_the_home_page(keeper):
    game_id = play(totals(1, 2))
    play(*[totals(1, 2)] * 4)
    assert keeper.open("/").html.select_one("main a")["href"] == f"/games/{game_id}"


def test_names_and_notes_stay_text_on_pages_and_paper(keeper):
    name = '<b>Bob</b> "{{7*7}}" <img src=file:///etc/passwd>'
    board(keeper, sides=[[name, "Ben"], ["Zoë O'Brien-Núñez"]])
    keeper.follow("Enter hand 1").press("Save hand", KNOWN_ROUND_TYPED | {"side1-note": "<i>late</i>"})
    assert keeper.text_of(".totals h2")[0] == f"{name} & Ben"
    assert keeper.html.select("main b, main i, main img") == []
    (page,) = pdf_pages(keeper.follow("Print the score sheet").response.data)
    assert all(text in page for text in ("<b>Bob</b>", "{{7*7}}", "Zoë O'Brien-Núñez", "<i>late</i>"))


@pytest.mark.parametrize(
    "path", ["/games/nothing", "/games/nothing/rounds/1", "/games/%00", "/seasons/nothing", "/no"]
)
def test_what_does_not_exist_gets_a_plain_page(keeper, path):
    keeper.open(path)
    assert keeper.status == 404
    assert "Go to the home page" in keeper.text


def test_a_result_kept_as_totals_alone_is_corrected_and_its_sheet_says_so(keeper, club, tmp_path):
    game = {"format": 1, "rules": "topeka", "sides": PAIRS, "totals": [9150, 7420]}
    (tmp_path / "old.json").write_text(json.dumps(game))
    CliRunner().invoke(main, ["import", str(tmp_path / "old.json"), "--season", "Old", "--data", str(club)])
    keeper.open("/").follow("9,150").follow("Correct the totals")
    assert keeper.press("Save the totals", {"totals-1": "9,2oo"}).value("totals-1") == "9,2oo"
    assert keeper.press("Save the totals", {"totals-1": "9,200"}).text_of("h1") == ["Cleo & Dev win"]
    (page,) = pdf_pages(keeper.follow("Print the score sheet").response.data)
    assert "orrected" in page
    assert "Total 9,150 9,200" in page


def test_a_round_typed_but_not_saved_is_pointed_out_when_the_game_is_ended(keeper):
    board(keeper, totals(1, 2))
    keeper.follow("Enter hand 2").press("Scoreboard", KNOWN_ROUND_TYPED).press("End the game now")
    assert "Hand 2 was typed, but not saved." in keeper.text
    assert keeper.follow("Look at it").value("side0-melded") == "685"


def test_only_a_correction_that_differs_is_pointed_out_as_unsaved(keeper):
    board(keeper, KNOWN_ROUND)
    assert "already saved, as 3,150 and 1,335" in keeper.follow("Correct hand 1").text
    assert "not saved" not in keeper.press("Scoreboard").text
    keeper.follow("Correct hand 1").press("Scoreboard", {"side0-left": "40"})
    assert "A change to hand 1 was typed, but not saved." in keeper.text


def test_a_game_that_was_ended_and_then_lost_its_last_round_can_still_be_played_on(keeper):
    board(keeper, totals(1, 2), totals(3, 4))
    keeper.press("End the game now").press("Undo hand 2").press("Play on")
    assert keeper.text_of("h1") == ["Hand 2 of 4"]


def test_a_round_is_marked_corrected_only_while_it_differs_from_its_first_save(keeper):
    game_id = play(*[totals(10, 20)] * 4)

    def marks():
        return keeper.open(f"/games/{game_id}").text_of(".round .mark"), corrections_where().game_ids

    keeper.open(f"/games/{game_id}").press("Undo hand 4").press("Put hand 4 back")
    assert marks() == ([], set())
    save(game_id, 2, totals(15, 20))
    assert marks() == (["Corrected"], {game_id})
    keeper.press("Undo this change")
    assert marks() == ([], set())
    keeper.press("Undo this change")
    assert marks() == (["Corrected"], {game_id})


@pytest.mark.parametrize("rules", [TOPEKA, TOPEKA.unmarked()], ids=["today's", "as release 1.0.0 stored it"])
def test_a_group_that_says_hand_never_reads_round(keeper, rules):
    game = f"/games/{play(KNOWN_ROUND, totals(5, 5), rules=rules)}"
    for page in ("", "/rounds/1", "/rounds/3", "/history", "/ask/meld", "/ask/rules", "/sheet?browser"):
        assert re.findall(r".{20}\brounds?\b.{20}", keeper.open(game + page).text, re.IGNORECASE) == []
        assert keeper.status == 200


def test_rules_whose_name_says_rules_do_not_say_it_twice(keeper):
    for name, caption in (("Cabin rules", "Cabin rules"), ("Ours", "Our rules")):
        board(keeper, rules=TOPEKA.model_copy(update={"name": name}))
        assert keeper.text_of(".foot .caption")[0].startswith(f"{caption} · ")
