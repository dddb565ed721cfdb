import pytest
from playwright.sync_api import expect

from scorekeeper.club.play.game_views import get_game
from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.rules import read_rules
from tests.browser.finger import Finger, fill_at_once
from tests.browser.screens import PHONE, TABLETS, assert_easy_to_use, resize
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, PACHUNKA, TOPEKA, play


def open_round(page, **game):
    game_id = play(**game)
    page.goto(f"/games/{game_id}/rounds/1")
    page.evaluate("document.fonts.ready")
    return game_id


def box(page, name):
    return page.locator(f"[name='{name}']")


def said(page, name):
    return page.locator(f"#{name}-said")


@pytest.mark.parametrize("size", TABLETS)
@pytest.mark.parametrize(
    ("rules", "totals"),
    [(TOPEKA, ["3,150", "1,335"]), (PACHUNKA, ["2,950", "1,235"])],
    ids=["topeka", "pachunka"],
)
def test_a_round_takes_nineteen_touches_and_no_scrolling(tablet, size, rules, totals):
    page = tablet(size)
    game_id = open_round(page, rules=rules)
    finger = Finger(page)
    finger.fill_in(KNOWN_ROUND_TYPED)
    expect(page.locator(".side .head .figure")).to_have_text(totals)
    assert page.evaluate("[scrollY, document.documentElement.scrollHeight]") == [0, size[1]]
    finger.press(f"Save {rules.round_name(1)}")
    expect(page.locator(".totals .total")).to_have_text(totals)
    assert finger.touches == 19
    assert get_game(game_id).record.rounds == (KNOWN_ROUND,)


def test_long_names_are_whole_and_both_sides_stay_level(tablet):
    page = tablet(TABLETS[0])
    open_round(page, sides=[["Norma Jean Castellano", "Peggy Fitzgerald"], ["Al", "Bo"]])
    fill_at_once(page, KNOWN_ROUND_TYPED)
    expect(page.locator("#side0-total")).to_have_text("3,150")
    for size in TABLETS:
        resize(page, size)
        name = page.locator("#side0-name")
        assert name.evaluate("h => h.scrollWidth <= h.clientWidth && h.scrollHeight <= h.clientHeight + 2")
        first, second = (box(page, f"side{side}-melded").bounding_box()["y"] for side in range(2))
        assert first == pytest.approx(second, abs=1)


def test_a_phone_takes_the_sides_in_turn(tablet):
    page = tablet(PHONE)
    game_id = open_round(page)
    finger = Finger(page, may_scroll=True)
    finger.fill_in(KNOWN_ROUND_TYPED)
    finger.press("Save hand 1")
    expect(page.locator(".totals .total")).to_have_text(["3,150", "1,335"])
    assert finger.touches == 21
    assert get_game(game_id).record.rounds == (KNOWN_ROUND,)


@pytest.mark.parametrize("size", TABLETS[:2])
def test_six_books_and_four_extras_need_no_scrolling_on_a_tablet(tablet, size):
    data = presets()["sevens"].as_data()
    data["books"]["aces"], data["extras"]["perfect_deal"] = {"points": 1000}, {"points": 100}
    rules = read_rules(data)
    assert (len(rules.books), len(rules.extras)) == (6, 4)
    page = tablet(size)
    game_id = open_round(page, rules=rules)
    finger = Finger(page)
    finger.fill_in({"side0-count_aces": "2", "side1-count_red_threes_laid": "4"} | KNOWN_ROUND_TYPED)
    expect(page.locator("#side0-others")).to_contain_text("Books of aces +2,000")
    if size == TABLETS[0]:  # It tries every size itself.
        assert_easy_to_use(page, "round of many kinds")
    finger.press("Save round 1")
    # The known round with a caught red three at 500, two books at 1,000 and four threes at 100.
    expect(page.locator(".totals .total")).to_have_text(["5,150", "1,535"])
    assert get_game(game_id).record.rounds[0][1].counts["red_threes_laid"] == 4


def test_the_system_keyboard_stays_away_from_every_number(page):
    open_round(page)
    assert page.evaluate("isSecureContext") is False
    assert set(page.locator("[data-number]").evaluate_all("boxes => boxes.map(box => box.inputMode)")) == {
        "none"
    }


def test_a_real_keyboard_alone_enters_a_round(page):
    game_id = open_round(page)
    for keys in ("685", "35", "420", "85"):
        page.keyboard.type(keys)
        page.keyboard.press("Enter")
    page.keyboard.press("Space")
    box(page, "side0-count_clean").focus()
    page.keyboard.type("3")
    for typed in ("3", "", "", "", "", "2", "1", "1"):
        page.keyboard.press("Tab")
        page.keyboard.type(typed)
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator(".totals .total")).to_have_text(["3,150", "1,335"])
    assert get_game(game_id).record.rounds == (KNOWN_ROUND,)


def test_piles_and_counts_by_card_are_added_up_and_come_back_as_entered(page):
    game_id = open_round(page)
    finger = Finger(page, may_scroll=True)
    fill_at_once(page, KNOWN_ROUND_TYPED | {"side0-melded": "", "side1-left": ""})
    finger.type("side0-melded", "400+285")
    expect(page.locator("#side0-melded-line")).to_have_text("+685")
    finger.touch(page.locator(".side summary").nth(1))
    finger.fill_in({"side1-left_joker": "1", "side1-left_8-K": "3", "side1-left_4-7": "1"})
    expect(page.locator("#side1-left-line")).to_have_text("−85")
    assert_easy_to_use(page, "round counted by card")
    finger.press("Save hand 1")
    expect(page.locator(".totals .total")).to_have_text(["3,150", "1,335"])
    first, second = get_game(game_id).record.rounds[0]
    assert (first.melded, second.left) == ([400, 285], {"joker": 1, "8-K": 3, "4-7": 1})

    finger.open_round(1)
    finger.press("Correct hand 1")
    expect(box(page, "side0-melded")).to_have_value("400+285")
    expect(box(page, "side1-left_8-K")).to_be_visible()
    expect(box(page, "side1-left_8-K")).to_have_value("3")


def test_six_is_one_touch_and_any_more_is_typed(page):
    open_round(page)
    finger = Finger(page)
    finger.count(0, "clean", 6)
    finger.count(0, "dirty", 12)
    finger.count(1, "clean", 1)
    finger.keys("900")
    expect(page.locator("#side0-count_clean-line")).to_have_text("+3,000")
    expect(page.locator("#side0-count_dirty-line")).to_have_text("+3,600")
    expect(box(page, "side1-melded")).to_have_value("900")


def test_the_first_digit_replaces_what_a_box_held_but_plus_and_erase_go_on_from_it(page):
    open_round(page)
    finger = Finger(page)
    finger.fill_in({"side0-melded": "683", "side0-left": "35"})
    finger.fill_in({"side0-melded": "400", "side0-left": "+10"})
    finger.type("side0-melded", ["erase", "5"])
    expect(box(page, "side0-melded")).to_have_value("405")
    expect(box(page, "side0-left")).to_have_value("35+10")


@pytest.mark.parametrize(
    ("slip", "beside", "words"),
    [
        ({"side1-count_clean": "500"}, "side1-count_clean", "500 is the points for 1 clean book"),
        ({"side0-melded": "683"}, "side0-melded", "Did you mean 685?"),
        ({"side0-melded": "85"}, "side0-melded", "210"),
        ({"side0-count_clean": "2"}, "out", "3 clean books"),
    ],
)
def test_a_slip_is_questioned_beside_its_field_before_saving(page, slip, beside, words):
    open_round(page)
    fill_at_once(page, KNOWN_ROUND_TYPED | dict.fromkeys(slip, ""))
    Finger(page).fill_in(slip)
    expect(said(page, beside)).to_contain_text(words)


def test_fix_it_aims_the_keypad_at_the_slip(page):
    open_round(page)
    finger = Finger(page, may_scroll=True)
    fill_at_once(page, KNOWN_ROUND_TYPED | {"side0-melded": "683"})
    finger.press("Save hand 1")
    expect(page.get_by_role("heading", name="Is this right?")).to_be_visible()
    assert_easy_to_use(page, "round questioned")
    finger.press("Fix it")
    finger.keys("685")
    finger.press("Save hand 1")
    expect(page.locator(".totals .total")).to_have_text(["3,150", "1,335"])


def test_save_anyway_scores_the_round_as_given(page):
    open_round(page)
    finger = Finger(page, may_scroll=True)
    fill_at_once(page, KNOWN_ROUND_TYPED | {"side0-melded": "683"})
    finger.press("Save hand 1")
    finger.press("Save anyway")
    expect(page.locator(".totals .total")).to_have_text(["3,148", "1,335"])


def test_blank_card_points_are_asked_for_until_they_are_given(page):
    game_id = open_round(page)
    finger = Finger(page, may_scroll=True)
    assert_easy_to_use(page, "round empty")
    finger.fill_in({"side0-melded": "685", "side0-left": "35", "side1-melded": "420"})
    assert_easy_to_use(page, "round typing")
    finger.press("Save hand 1")
    expect(said(page, "side1-left")).to_contain_text("Cards left is blank")
    assert_easy_to_use(page, "round refused")
    finger.keys("0")
    expect(said(page, "side1-left")).to_be_empty()
    expect(said(page, "out")).to_contain_text("Choose the side that went out")
    assert get_game(game_id).record.rounds == ()


def test_a_question_leaves_who_went_out_where_it_is(page):
    open_round(page, rules=PACHUNKA)
    out, question = page.locator("#out"), said(page, "side1-melded")
    for size in (*TABLETS, PHONE):
        resize(page, size)
        box(page, "side1-melded").fill("425")
        expect(question).to_be_empty()
        page.evaluate("document.activeElement.blur()")
        out.scroll_into_view_if_needed()
        before = out.bounding_box()["y"]
        # Without the focus, as after a pause: the question comes while the finger is on its way.
        fill_at_once(page, {"side1-melded": "423", "side0-count_clean": ""})
        expect(question).to_contain_text("come in fives")
        assert out.bounding_box()["y"] == pytest.approx(before, abs=1), size
