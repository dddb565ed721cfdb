import os

import pytest
from playwright.sync_api import expect

from scorekeeper.club.access.pairing import make_link
from scorekeeper.club.play.games import bin_game, end_game_early
from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.rules import read_rules
from tests.browser.downloads import fetched
from tests.browser.finger import Finger
from tests.browser.screens import TABLETS, assert_easy_to_use
from tests.running_app import RunningApp
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, PACHUNKA, TOPEKA, pdf_pages, play, save, totals

NAMES = ["Ada", "Zoë O'Brien-Núñez", "Cleo", "Dev"]


def start(page):
    page.get_by_role("link", name="Just a game").click()
    page.wait_for_load_state()
    for seat, name in zip(page.locator("[data-seat]").all(), NAMES, strict=True):
        seat.fill(name)
    page.get_by_role("radio", name="Topeka").check()
    page.get_by_role("button", name="Start the game").click()


def test_near_a_race_s_end_the_counts_bring_the_other_side_into_sight(page):
    race = read_rules(TOPEKA.as_data() | {"name": "Race", "rounds": None, "target": 10_000})
    page.goto(f"/games/{play(totals(7000, 6000), rules=race)}/ask/out")
    expect(page.get_by_label("Ada & Ben")).to_be_hidden()
    for row, count in (("count_clean", 3), ("count_dirty", 3), ("side", 0), ("side1_clean", 6)):
        page.locator(f"[name={row}][value='{count}']").tap()
    expect(page.locator(".stakes .margin")).to_contain_text("beat yours by 500 or more")
    expect(page.get_by_text("Showing for Ada & Ben")).to_be_hidden()
    assert_easy_to_use(page, "should we go out")
    page.goto("/rules/sevens/first-game")
    assert_easy_to_use(page)


def printed(page, link):
    return pdf_pages(fetched(page, page.get_by_role("link", name=link).get_attribute("href")))


def test_a_newcomer_plays_a_whole_game_and_prints_the_leaderboard(tablet):
    page = tablet(token=make_link())
    assert_easy_to_use(page, "home empty")
    start(page)
    finger = Finger(page)
    for number in range(1, 5):
        page.get_by_role("link", name=f"Enter hand {number}").tap()
        page.wait_for_load_state()
        finger.fill_in(KNOWN_ROUND_TYPED)
        finger.press(f"Save hand {number}")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ada & Zoë O'Brien-Núñez win")
    assert_easy_to_use(page, "scoreboard finished")
    assert "Total 12,600 5,340" in printed(page, "Print the score sheet")[0]
    page.get_by_role("link", name="See the leaderboard").tap()
    (sheet,) = printed(page, "Print the leaderboard")
    assert "1 Zoë O'Brien-Núñez 12,600" in sheet
    assert "3 Dev 5,340" in sheet


def test_a_whole_game_is_played_with_scripts_off(tablet):
    page = tablet(token=make_link(), java_script_enabled=False)
    start(page)
    for number in range(1, 5):
        page.get_by_role("link", name=f"Enter hand {number}").click()
        expect(page.locator(".keypad")).to_be_hidden()
        for name, text in KNOWN_ROUND_TYPED.items():
            if name != "out":
                page.locator(f"[name='{name}']").fill(text)
        page.get_by_role("radio", name="Ada").check()
        page.get_by_role("button", name=f"Save hand {number}").click()
    expect(page.locator(".totals .total")).to_have_text(["12,600", "5,340"])


def test_a_browser_too_old_for_the_modules_gets_the_plain_form(page):
    page.add_init_script("CSS.supports = () => false")
    page.goto(f"/games/{play()}/rounds/1")
    expect(page.locator(".keypad")).to_be_hidden()
    expect(page.locator("#side0-count_clean")).to_have_attribute("inputmode", "numeric")
    assert_easy_to_use(page, "round plain")


def test_without_pango_print_opens_the_browser_s_dialog_on_the_same_sheet(unpaired, club, tmp_path, capfd):
    play(*[KNOWN_ROUND] * 4)
    (tmp_path / "weasyprint.py").write_text('print("ALARM")\nraise OSError("cannot load library libpango")')
    with RunningApp(club, env=os.environ | {"PYTHONPATH": str(tmp_path)}) as app:
        page = unpaired()
        page.add_init_script("window.print = () => (window.dialogs = (window.dialogs ?? 0) + 1)")
        page.goto(app.link)
        page.get_by_role("link", name="Leaderboard").tap()
        page.get_by_role("link", name="Print the leaderboard").tap()
        page.wait_for_function("() => window.dialogs === 1")
        (sheet,) = pdf_pages(page.pdf())
        page.get_by_role("link", name="Back").tap()
        expect(page.get_by_role("link", name="Print the leaderboard")).to_be_visible()
        app.process.terminate()
        said = app.process.stdout.read() + capfd.readouterr().err
    assert "1 Ada 12,600" in sheet
    assert not any(word in sheet + said for word in ("Back", "ango", "ALARM"))


@pytest.mark.parametrize("size", [TABLETS[0], TABLETS[-1]])
def test_a_game_of_known_players_starts_in_six_touches(tablet, size):
    end_game_early(play(totals(1, 2)))
    page = tablet(size)
    page.goto("/")
    finger = Finger(page, may_scroll=size != TABLETS[0])
    finger.press("Start a new game")
    page.wait_for_url("**/new")
    for name in ("Ada", "Dev", "Ben", "Cleo", "Start the game"):
        finger.press(name)
    expect(page.locator(".totals h2")).to_have_text(["Ada & Dev", "Ben & Cleo"])
    assert finger.touches == 6


def test_the_scoreboard_follows_another_device_and_says_when_it_cannot(page):
    game_id = play()
    page.goto(f"/games/{game_id}")
    save(game_id, 1, KNOWN_ROUND)
    expect(page.locator(".totals .total")).to_have_text(["3,150", "1,335"])
    assert_easy_to_use(page, "scoreboard")
    page.context.set_offline(True)
    expect(page.get_by_text("No connection")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("No connection")).to_be_hidden()


def test_the_meld_answer_follows_each_touch(page):
    page.goto(f"/games/{play(*[totals(0, 0)] * 3)}")
    page.get_by_role("link", name="May I lay this down?").tap()
    page.wait_for_load_state()
    finger = Finger(page)
    page.locator("[name=side][value='0']").tap()
    page.locator("[name=opened][value=no]").tap()
    for card in ("8", "K", "4", "joker", "4", "9", "K", "8", "2", "4"):
        finger.touch(page.locator(f".deck [value='{card}']"))
    expect(page.locator("#answer")).to_contain_text("Not yet: 125 points 25 short of 150.")
    expect(page.locator(".set").last).to_have_text("Take away 9")
    assert_easy_to_use(page, "ask meld")
    for card in ("9", "2"):
        finger.touch(page.locator(f".deck [value='{card}']"))
    expect(page.locator(".verdict h2")).to_have_text("Yes: 165 points")
    page.reload()
    page.locator(".verdict [value='joker']").tap()
    # With two wild cards left, one of the three pairs stays in the hand: 15 + 2 × (20 + 20).
    expect(page.locator(".verdict h2")).to_have_text("Not yet: 95 points")


def test_that_a_side_has_opened_is_remembered_for_it_alone(page):
    page.goto(f"/games/{play()}/ask/meld?cards=5 5 5")
    verdict, yes = page.locator(".verdict h2"), page.locator("[name=opened][value=yes]")
    yes.tap()
    expect(verdict).to_have_text("Yes: 15 points")
    page.locator("[name=side][value='0']").tap()
    page.locator("[name=side][value='1']").tap()
    expect(verdict).to_have_text("Yes, if you have opened")
    page.get_by_role("link", name="Scoreboard").tap()
    expect(page.get_by_role("link", name="Enter hand 1")).to_be_visible()
    page.go_back()
    expect(yes).not_to_be_checked()
    page.locator("[name=side][value='0']").tap()
    expect(yes).to_be_checked()
    page.locator("[name=opened][value=no]").tap()
    expect(verdict).to_have_text("Not yet: 15 points")


def test_the_other_answers_follow_each_touch(page):
    page.goto(f"/games/{play(rules=PACHUNKA)}")
    for question, choices in (
        ("May we go out?", {"count_clean": "2", "count_dirty": "3", "in_foot": "yes"}),
        ("May I take the pile?", {"top": "K", "matching": "2"}),
        ("May I add this card?", {"card": "wild", "naturals": "3"}),
    ):
        page.get_by_role("link", name=question).tap()
        expect(page.get_by_role("heading", level=1)).to_have_text(question)
        page.wait_for_load_state()
        for name, value in choices.items():
            page.locator(f"[name={name}][value='{value}']").tap()
        expect(page.locator(".verdict h2")).to_have_text("Yes")
        assert_easy_to_use(page)
    page.get_by_role("link", name="Rule card").tap()
    page.wait_for_url("**/rules")
    assert_easy_to_use(page)


def test_the_largest_table_and_the_longest_names_fit_at_the_larger_text_size(page):
    kinds = {
        "books": {f"kind{n}": {"points": 500} for n in range(6)},
        "extras": {f"x{n}": {"points": 5} for n in range(4)},
    }
    sides = [
        ["Wolfeschlegelsteinhausenbergerdorff", "Zoë O'Brien-Núñez"],
        *([f"Player {n}"] for n in range(7)),
    ]
    rules = read_rules(TOPEKA.as_data() | kinds | {"go_out": {}})
    game_id = play(totals(-10000, *range(100_000, 100_007)), sides=sides, rules=rules)
    page.goto("/")
    page.get_by_role("button", name="Larger text").tap()
    expect(page.get_by_role("button", name="Smaller text")).to_be_visible()
    for name, path in (
        ("home", "/"),
        ("scoreboard", f"/games/{game_id}"),
        ("round", f"/games/{game_id}/rounds/1"),
    ):
        page.goto(path)
        assert_easy_to_use(page, f"{name} largest")


def test_larger_text_keeps_both_sides_in_view_with_no_gap_above_the_keypad(tablet, site):
    page = tablet((768, 950))
    page.context.add_cookies([{"name": "text-size", "value": "large", "url": site}])
    page.goto(f"/games/{play()}/rounds/1")
    expect(page.get_by_role("button", name="Cleo & Dev")).to_be_in_viewport()
    row, dock = (page.locator(part).bounding_box() for part in ("[data-last-row]", "[data-dock]"))
    assert row["y"] + row["height"] >= dock["y"]


def test_the_remaining_pages_are_easy_to_use(page, unpaired, site):
    game_id = play(KNOWN_ROUND)
    save(game_id, 1, totals(5, 10), by="Ada", why="From the pad")
    bin_game(game_id)
    for path in (
        f"/games/{game_id}",
        f"/games/{game_id}/history",
        "/more",
        "/connect",
        "/nothing",
    ):
        page.goto(path)
        assert_easy_to_use(page)
    stranger = unpaired()
    stranger.goto(site)
    assert_easy_to_use(stranger)


def test_no_presets_rule_card_scrolls_on_the_smallest_tablet(tablet):
    page = tablet(TABLETS[-1])
    for name, rules in presets().items():
        page.goto(f"/games/{play(rules=rules)}/ask/rules")
        page.get_by_role("link", name="Scoring").tap()
        expect(page.get_by_role("heading", name="Scoring")).to_be_in_viewport()
        expect(page.get_by_role("heading", name="Card values")).to_be_in_viewport()
        page.evaluate("document.fonts.ready")
        assert page.evaluate("document.documentElement.scrollHeight") == TABLETS[-1][1], name


def test_a_wrong_name_is_put_right_by_touch(page):
    play(sides=[["Gus"], ["Hazel"]])
    page.goto(f"/games/{play(KNOWN_ROUND)}/players")
    assert_easy_to_use(page)
    for name in ("Ben", "Gus", "Save the players"):
        Finger(page).press(name)
    expect(page.locator(".totals h2")).to_have_text(["Ada & Gus", "Cleo & Dev"])
